"""What is asked before and between games."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from facilitator.hearing.observations import Talk
from facilitator.language.grammar import NEGATIONS, parse
from facilitator.language.words import Reading, tokens
from facilitator.understanding.assent import CARRY_ON, STOP, yes_or_no
from facilitator.understanding.names import new_names
from facilitator.understanding.questions import Question

_DEALERS = {
    "app": ("you deal", "you", "deal", "app", "yours", "no cards", "none", "dont have", "havent"),
    "table": ("our cards", "our", "ours", "own", "table", "printed", "box", "boxed", "we have cards", "we do",
              "we deal", "well deal", "we will deal", "i deal", "ill deal", "we can deal"),
}  # fmt: skip
_AGAIN = "again|play again|rematch|one more|another|another game|another one|same again"
_OTHER = ("other game", "other one", "different game", "different one", "something else", "something different")


@dataclass(frozen=True)
class ChoiceQuestion(Question):
    options: Mapping[str, Sequence[str]] = field(default_factory=dict)
    """For each answer, the phrases that tell it. The first is how the host says it."""

    def parse(self, text: str, speaker: str | None) -> Reading[str] | None:
        words = tokens(text)
        said = f" {' '.join(words)} "
        spans = [
            (said.rfind(wanted), said.rfind(wanted) + len(wanted), value)
            for value, phrases in self.options.items()
            for phrase in phrases
            if (wanted := f" {' '.join(tokens(phrase))} ") in said
        ]
        # "We deal" is not "deal".
        found = sorted(s for s in spans if not any(o[0] <= s[0] and s[1] <= o[1] and o[:2] != s[:2] for o in spans))
        found = [
            span
            for span in found
            if not NEGATIONS & set(said[: span[0]].split()[-3:]) or "dont" in said[span[0] : span[1]]
        ]
        if not found or len(words) > 14:
            return None
        return Reading(found[-1][2], sure=len({value for *_, value in found}) == 1)

    def in_words(self, value: str) -> str:
        return self.options[value][0]


class GameQuestion(ChoiceQuestion):
    kind = "game"


@dataclass(frozen=True)
class DealerQuestion(ChoiceQuestion):
    kind = "cards"

    choices: tuple[str, ...] = tuple(_DEALERS)
    options: Mapping[str, Sequence[str]] = field(default_factory=_DEALERS.copy)


class PlayersQuestion(Question):
    kind, talk, any_words, typed = "players", Talk.FREE, True, True

    def parse(self, text: str, speaker: str | None) -> Reading[tuple[str, ...]] | None:
        return new_names(text, several=True)

    def in_words(self, value: tuple[str, ...]) -> str:
        return ", ".join(value)


@dataclass(frozen=True)
class RematchQuestion(Question):
    """Its answer is yes, no, or the name of another game."""

    kind, sounds_like, droppable = "confirm", "game", True

    games: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    played: str = ""

    def parse(self, text: str, speaker: str | None) -> Reading[Any] | None:
        others = [name for name in self.games if name != self.played]
        options = {name: (*called, *_OTHER * (others == [name])) for name, called in self.games.items()}
        named = ChoiceQuestion(options=options).parse(text, speaker)
        return named or yes_or_no(parse(text), f"{CARRY_ON}|{_AGAIN}", STOP)

    def in_words(self, value: bool | str) -> str:
        return self.games[value][0] if isinstance(value, str) else "yes" if value else "no"
