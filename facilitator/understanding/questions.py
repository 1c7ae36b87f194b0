"""A question to the table: how it is put, what to listen for, and what a reply comes to."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, ClassVar

from facilitator.hearing.observations import PLAUSIBLE, SURE, Talk, Utterance
from facilitator.language.grammar import Parsed, is_question, opening, parse
from facilitator.language.words import CORRECTIONS, Reading, tokens
from facilitator.understanding.amending import Amends, split_correction
from facilitator.understanding.assent import is_ready, yes_or_no
from facilitator.understanding.claims import Claims, read_claims
from facilitator.understanding.mentions import Frame, Mention
from facilitator.understanding.owners import UNSAID, Answerers

LONGEST_REPLY = 80
"""In words. Longer talk is never an answer, and this bounds the work of parsing it."""


@dataclass(frozen=True)
class Question:
    """Each kind is a subclass, kept with the game that asks it."""

    kind: ClassVar[str]
    public: ClassVar[tuple[str, ...]] = ()
    """The fields that events give beside `kind`, `player` and `round`."""
    sounds_like: ClassVar[str] = ""
    """The kind whose answers its own are learnt as, if not itself."""
    talk: ClassVar[Talk] = Talk.ANSWER
    any_words: ClassVar[bool] = False
    """Almost anything reads as an answer."""
    typed: ClassVar[bool] = False
    """The `choices` are not all the answers there are."""
    amendable: ClassVar[bool] = False
    together: ClassVar[bool] = False
    """Several players' answers in one breath make one move."""
    harmless: ClassVar[bool] = False
    """A wrong answer costs so little that a doubtful one is taken."""
    sample: ClassVar[bool] = False
    """It asks for talk to listen to, so no words are a failed answer."""
    patience: ClassVar[float] = 10
    """Quiet seconds before it is asked again."""
    droppable: ClassVar[bool] = False
    """A table that ignores it and its reminders has gone, and should not be left with an open microphone."""
    lapse: ClassVar[float | None] = None
    """Seconds after which no answer counts as yes, as does the end of the tape."""

    text: str = ""
    """As it is put in the flow of the game: "Ben?"."""
    full: str = ""
    """As it is put out of the blue: "Ben, what's your vote?". Empty where `text` will do."""
    player: str | None = None
    round: int | None = None
    """Where the question names one."""
    choices: tuple[Any, ...] = ()
    """The likeliest answers, which the board has buttons for."""
    names: tuple[str, ...] = ()
    """Everyone at the table, in seat order."""
    unless: str = ""
    """A command that the table may be clamouring for. Words that sound like it are talk, though any would do."""
    pending: tuple[str, ...] = ()
    """Where each player gives their own answer, those yet to, the one asked first."""

    @property
    def in_turn(self) -> bool:
        """It goes round the table, so people answer before they are asked."""
        return bool(self.pending)

    @property
    def recited(self) -> bool:
        """Its answer is read off a card that may sound like any talk. One that has a number is known to be a card."""
        return False

    @property
    def fields(self) -> dict[str, object]:
        """As `asked` and `idle` events give it."""
        values = {name: getattr(self, name) for name in ("kind", "player", "round", *self.public)}
        return {name: value for name, value in values.items() if value is not None}

    @property
    def topic(self) -> tuple[str, int | None]:
        """What it shares with the same question to the other players."""
        return self.kind, self.round

    def understand(self, utterance: Utterance) -> Reading[Any] | None:
        """None for words too doubtful to go by, and `sure` only where both the recogniser and the parsing are."""
        if not utterance.finished or (utterance.confidence < PLAUSIBLE and not self.sample):
            return None
        reading = self.read(utterance.text, utterance.speaker)
        return reading and Reading(reading.value, reading.sure and utterance.confidence >= SURE)

    def read(self, text: str, speaker: str | None = None) -> Reading[Any] | None:
        """None is chatter."""
        return self.parse(text, speaker) if 0 < len(tokens(text)) <= LONGEST_REPLY else None

    def parse(self, text: str, speaker: str | None) -> Reading[Any] | None:
        raise NotImplementedError

    def in_words(self, value: Any) -> str:
        """An answer in words that would be read as that answer again."""
        return str(value)

    def label(self, value: Any) -> str:
        words = self.in_words(value)
        return words[:1].upper() + words[1:]

    def doubt(self, value: Any) -> str:
        """The key of the line that checks a doubtful answer. With none, it must be said again."""
        return "was_that"

    def plain(self, value: Any) -> object:
        """As `hear` gives it: None for an answer that the game would refuse."""
        return self.in_words(value)

    def answers(self) -> tuple[str, ...]:
        """The legal short answers, for the recogniser."""
        return tuple(map(self.in_words, self.choices))

    def favoured(self) -> tuple[str, ...]:
        """Other words that the recogniser should expect."""
        return ()

    def complete(self, words: Sequence[str], value: Any) -> bool:
        """Whether nothing more can follow this answer, so that a short pause ends it."""
        return self.talk == Talk.ANSWER

    def attempted(self, text: str) -> bool:
        """Whether words that give no answer were plainly meant as one."""
        return False

    def claims(self, text: str, speaker: str | None = None) -> Claims | None:
        """The words as a possible correction of this question's answer."""
        amends, rest = split_correction(text)
        reading = self.read(rest, speaker) if amends == Amends.YES else None
        return Claims({UNSAID: reading.value}, reading.sure, amends) if reading else None

    def answer(self, values: Mapping[str, Any]) -> Any:
        """The answer that these players' values come to: a bare value if it is only the asked player's."""
        own = self.player or UNSAID
        return values[own] if list(values) == [own] and not self.together else dict(values)

    def by_player(self, answer: Any) -> Mapping[str, Any]:
        return answer if isinstance(answer, Mapping) else {self.player or UNSAID: answer}


@dataclass(frozen=True)
class SpottedQuestion(Question):
    """Its answer is one of a known set, which is looked for in whatever is said around it."""

    frame: ClassVar[Frame] = Frame()
    trying: ClassVar[str] = ""
    """A pattern for words that set out to answer."""

    earlier: Mapping[str, Any] = field(default_factory=dict)
    """The answers that this one may lean on, in the order given."""

    def mentions(self, sentence: Parsed, speaker: str | None) -> Iterable[Mention]:
        raise NotImplementedError

    def claims(self, text: str, speaker: str | None = None) -> Claims | None:
        if len((sentence := parse(text)).words) > LONGEST_REPLY:
            return None
        answerers = Answerers(self.names, self.pending or (self.player or UNSAID,), self.earlier, speaker)
        claims = read_claims(sentence, list(self.mentions(sentence, speaker)), self.frame, answerers)
        if claims and claims.values and not self.pending:
            # One answer stands for the table, whoever it is said of.
            *_, last = values = list(claims.values.values())
            settled = values.count(last) == len(values) or bool(
                (CORRECTIONS | {"but", "changed"}) & set(sentence.words)
            )
            return replace(claims, values={UNSAID: last}, sure=claims.sure and settled)
        return claims

    def parse(self, text: str, speaker: str | None) -> Reading[Any] | None:
        claims, asked = self.claims(text, speaker), self.player or UNSAID
        values = {owner or asked: value for owner, value in claims.values.items()} if claims else {}
        values = {owner: value for owner, value in values.items() if owner in (asked, *self.pending)}
        return Reading(self.answer(values), claims.sure) if claims and values else None

    def in_words(self, value: Any) -> str:
        if isinstance(value, Mapping):
            return ", ".join(f"{each} for {player}" for player, each in value.items())
        return super().in_words(value)

    def attempted(self, text: str) -> bool:
        claims, words = self.claims(text), tokens(text)
        if claims and not claims.values:
            # "Not the brick" wants the rest of its answer, but "I didn't pick B" is only talk.
            return not claims.denied or bool({"not", "anything"} & set(opening(words)[:2]) and len(words) < 7)
        return bool(
            self.trying and not is_question(words, "?" in text) and re.fullmatch(self.trying, " ".join(opening(words)))
        )


@dataclass(frozen=True)
class ReadyQuestion(Question):
    kind, harmless, patience = "ready", True, 30

    choices: tuple[bool, ...] = (True,)

    def parse(self, text: str, speaker: str | None) -> Reading[bool] | None:
        return Reading(True) if is_ready(parse(text)) else None

    def in_words(self, value: bool) -> str:
        return "ready"

    def doubt(self, value: bool) -> str:
        return "ask_if_ready"


@dataclass(frozen=True)
class YesNoQuestion(Question):
    kind = "confirm"

    choices: tuple[bool, ...] = (True, False)
    agree: str = ""
    """Phrases, with bars between, that mean yes to this question: "keep playing" is no to another."""
    decline: str = ""

    def parse(self, text: str, speaker: str | None) -> Reading[bool] | None:
        return yes_or_no(parse(text), self.agree, self.decline)

    def in_words(self, value: bool) -> str:
        return "yes" if value else "no"

    def doubt(self, value: bool) -> str:
        return ""
