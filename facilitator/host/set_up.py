"""The spoken set-up: which game, who is playing, whose cards, and whether to teach."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, fields, replace
from typing import Any

from facilitator.hearing.observations import PLAUSIBLE, Observation, Talk, Utterance, Word
from facilitator.host.definition import Game
from facilitator.host.host import Host
from facilitator.host.name_questions import NicknameQuestion
from facilitator.host.questions import ChoiceQuestion, Question, ReadyQuestion, YesNoQuestion, buttons
from facilitator.host.wording import Wording
from facilitator.language.amounts import spoken
from facilitator.language.phrasing import counted, listed
from facilitator.language.words import Reading
from facilitator.lines.set_up import LINES
from facilitator.plumbing.errors import BadInput
from facilitator.rules.plan import Plan
from facilitator.speaking.speech import Line
from facilitator.understanding.assent import CARRY_ON, STOP
from facilitator.understanding.interruptions import Command
from facilitator.understanding.length import Length, about, read_length
from facilitator.understanding.names import new_names, sounds_like, usable
from facilitator.views.events import Button, Heard, Seat, Tableau

_CARDS = {
    "app": ("you deal", "you", "deal", "app", "yours", "no cards", "none", "dont have", "havent"),
    "table": ("our cards", "our", "ours", "own", "table", "printed", "box", "boxed", "we have cards", "we do",
              "we deal", "well deal", "we will deal", "i deal", "ill deal", "we can deal"),
}  # fmt: skip
_ORDINALS = ("first", "second", "third", "fourth", "fifth")
_AFTER_SEATING = ("cards", "teach", "set")
_AGAIN = "again|play again|rematch|one more|another|another game|another one|same again"
_AFRESH = "new game|a new one|start again|start over|start afresh|something else"
_STAND_INS = ("one", "two", "three", "four")


class GameQuestion(ChoiceQuestion):
    kind = "game"

    def easier(self, say: Wording) -> str:
        return say.text("easier_game", games=say.text("or").join(map(self.in_words, self.options)))


class DealerQuestion(ChoiceQuestion):
    kind = "cards"


class PlayersQuestion(Question):
    kind, talk, any_words, typed = "players", Talk.FREE, True, True

    def parse(self, text: str, speaker: str | None) -> Reading[tuple[str, ...]] | None:
        return new_names(text, several=True)

    def in_words(self, value: tuple[str, ...]) -> str:
        return ", ".join(value)


@dataclass(frozen=True)
class Memory:
    """What earlier evenings left behind."""

    unfinished: Plan | None = None
    group: tuple[str, ...] = ()


class SetUpHost(Host):
    """Asks for whatever `given` lacks. When it is over, `answers` holds the rest, unless the table quit."""

    def __init__(
        self,
        wake: str,
        commands: tuple[Command, ...],
        games: Mapping[str, Game],
        given: Mapping[str, Any],
        memory: Memory,
    ) -> None:
        super().__init__(wake, commands)
        self.answers: dict[str, Any] = {}
        """In the order given, so that undo can drop the last."""
        self.complete = self._length_told = False
        self._asked = ""
        self._in_words: dict[str, str] = {}
        self._games, self._given, self._memory = games, given, memory

    @property
    def wording(self) -> Wording:
        return Wording(self.wake, own=LINES)

    @property
    def known(self) -> dict[str, Any]:
        return {**self._given, **self.answers}

    @property
    def players(self) -> tuple[str, ...]:
        known = self.known
        named = self._memory.group if known.get("same_group") else known.get("players", ())
        return tuple(known.get(f"nickname {seat}", name) for seat, name in enumerate(named))

    @property
    def plan(self) -> Plan:
        """As far as it is known, once the game is."""
        kind = self._games[self.known["game"]].rules.plan
        known = {**self.known, "players": self.players or _STAND_INS}
        plan = kind(**{field.name: known[field.name] for field in fields(kind) if field.name in known})
        return self.answers["length"].fit(plan) if "length" in self.answers else plan

    @property
    def undoing(self) -> str:
        return self._in_words[next(reversed(self.answers))] if self.answers else ""

    def begin(self) -> None:
        self.talk.say("hello")
        self.proceed()

    def tableau(self) -> Tableau:
        return Tableau(seats=tuple(Seat(player, 0) for player in self.players))

    def proceed(self, *, full: bool = False) -> None:
        due = self._due()
        self.talk.open = None
        if "length" in self.answers and not self._length_told and (due is None or due[0] in _AFTER_SEATING):
            self._tell_length()
        if due is None:
            self.over = self.complete = True
        else:
            self.talk.ask(due[1], self._taker(*due), full=full and due[0] == self._asked)
            self._asked = due[0]

    def observe(self, observation: Observation, *, leftover: bool = False) -> None:
        """How long the table has is taken whenever it is said, so that nobody need be asked."""
        if isinstance(observation, Utterance) and observation.finished and not (self.paused or self.over):
            found = read_length(observation.text)
            if found and observation.confidence >= PLAUSIBLE:
                return self._take_length(observation, *found)
        return super().observe(observation)

    def _take_length(self, utterance: Utterance, length: Length, otherwise: str) -> None:
        self.answers.pop("length", None)
        self.answers["length"], self._length_told = length, False
        self._in_words["length"] = self.wording.text("what_length")
        asked = self.talk.open
        self.talk.out.append(Heard(utterance.text))
        words = tuple(Word(text, utterance.start, utterance.end) for text in otherwise.split())
        # The rest may answer the question: "improv, but we've only got twenty minutes".
        rest = replace(utterance, words=words)
        if asked and words and asked.question.understand(rest) and self.talk.hear(rest):
            return None
        if not ("game" in self.known and self.players):
            self.talk.say("length_noted")
        return self.proceed(full=True)

    def _tell_length(self) -> None:
        plan, self._length_told = self.plan, True
        rounds = plan.schedule()
        counted_up = rounds == tuple(range(1, len(rounds) + 1))
        key = "rounds_counted" if counted_up else "rounds_listed" if rounds[1:] else "round_listed"
        what = self.wording.text(key, count=counted(len(rounds), "round"), rounds=listed(map(spoken, rounds)))
        self.talk.say("length_fitted", rounds=what, minutes=about(plan.minutes()))

    def undo(self, count: int = 1) -> None:
        if not self.answers:
            return super().undo()
        what = [self._in_words[self.answers.popitem()[0]] for _ in range(min(count, len(self.answers)))]
        self.talk.say("undone", what=listed(what))
        return self.proceed()

    def rules(self) -> Iterable[Line]:
        return [Line(" ".join(game.wording().text("in_brief") for game in self._games.values()), interruptible=True)]

    def in_play(self) -> Iterable[Line]:
        return map(Line, self._kit()) if isinstance(self.question, ReadyQuestion) else ()

    def _due(self) -> tuple[str, Question] | None:
        known, memory, text = self.known, self._memory, self.wording.text
        if memory.unfinished and "resume" not in known:
            game, players = (
                self._games[memory.unfinished.game].wording().text("title"),
                listed(memory.unfinished.players),
            )
            return "resume", YesNoQuestion(
                text("ask_unfinished", game=game, players=players), agree=CARRY_ON, decline=_AFRESH
            )
        if known.get("resume"):
            return None
        if "game" not in known:
            return "game", self._which_game()
        if "players" not in self._given and (due := self._due_of_players()):
            return due
        if "cards" not in known:
            return "cards", DealerQuestion(text("ask_cards"), buttons=buttons("you deal", "our cards"), options=_CARDS)
        if "teach" not in known:
            return "teach", YesNoQuestion(
                text("ask_teach"), agree="teach us", decline="we know it|we know the rules|skip"
            )
        if "set" not in known:
            kit, plan = self._kit()[:1] if "cards" in self.answers else self._kit(), self.plan
            open = plan.shorter() and not {"length", "rounds"} & set(known)
            offer = [text("offer_shorter", minutes=about(plan.minutes()))] if open else []
            answers = buttons("ready", *["a short game"] * len(offer))
            return "set", ReadyQuestion(" ".join([*kit, *offer, text("ask_set")]), text("ask_set"), buttons=answers)
        return None

    def _kit(self) -> list[str]:
        """What to fetch, and then what to do with any cards of the table's own."""
        chosen = self._games[self.known["game"]]
        dealing = chosen.script.dealing(len(self.players), chosen.wording()) if self.known["cards"] == "table" else None
        return [chosen.wording().text("need"), *filter(None, [dealing])]

    def _which_game(self) -> Question:
        games, text = list(self._games.values()), self.wording.text
        return GameQuestion(
            text("ask_game", games=text("or").join(game.wording().text("name") for game in games)),
            buttons=tuple(Button(game.wording().text("title"), game.called[0]) for game in games),
            options={game.name: (*game.called, *_ORDINALS[place : place + 1]) for place, game in enumerate(games)},
        )

    def _due_of_players(self) -> tuple[str, Question] | None:
        known, text, players = self.known, self.wording.text, self.players
        if self._memory.group and "same_group" not in known:
            return "same_group", YesNoQuestion(
                text("ask_same_group", players=listed(self._memory.group)),
                agree="same|same again|same people",
                decline="different|new players",
            )
        if not players:
            return "players", PlayersQuestion(text("ask_players"))
        for seat, name in enumerate(players):
            if f"nickname {seat}" not in known and self._unhearable(name, players[:seat]):
                other = sounds_like(name, (*players[:seat], self.wake)) if usable(name) else None
                asking = text("ask_other_nickname" if other else "ask_nickname", seat=spoken(seat + 1), other=other)
                return f"nickname {seat}", NicknameQuestion(asking, player=name)
        if not known.get("same_group") and "players_right" not in known:
            return "players_right", YesNoQuestion(text("ask_players_right", players=listed(players)))
        return None

    def _unhearable(self, name: str, earlier: tuple[str, ...]) -> bool:
        return not usable(name) or sounds_like(name, (*earlier, self.wake)) is not None

    def _taker(self, key: str, question: Question) -> Callable[[Any], None]:
        def take(answer: Any) -> None:
            self.answers[key], self._in_words[key] = answer, question.in_words(answer)
            if key == "players_right" and not answer:
                self.answers = {k: v for k, v in self.answers.items() if not k.startswith(("players", "nickname"))}
                self.talk.missed(PlayersQuestion())
            elif key == "cards":
                self.talk.out += map(Line, self._kit()[1:])
            elif isinstance(question, GameQuestion | PlayersQuestion | NicknameQuestion) and (
                reason := self._objection(key)
            ):
                del self.answers[key]
                self.talk.say("players_refused", reason=reason)
                self.talk.missed(question)
            self.proceed()

        return take

    def _objection(self, key: str) -> str:
        players = self.players
        seat = int(key.split()[1]) if key.startswith("nickname") else None
        if seat is not None and self._unhearable(players[seat], players[:seat]):
            return self.wording.text("nickname_refused", name=players[seat])
        try:
            # A name that is too long or taken twice is mended with a nickname, so only the count matters here.
            if key == "game":
                self.plan.schedule()  # Not every option suits every game.
            else:
                self._games[self.known["game"]].rules.plan.check_count(len(players))
        except BadInput as error:
            return str(error)
        return ""


class RematchHost(Host):
    def __init__(self, wake: str, commands: tuple[Command, ...], result: Tableau) -> None:
        super().__init__(wake, commands)
        self.again = False
        self._result = result

    def begin(self) -> None:
        self.proceed()

    def proceed(self, *, full: bool = False) -> None:
        self.talk.ask(
            YesNoQuestion(self.wording.text("ask_rematch"), agree=f"{CARRY_ON}|{_AGAIN}", decline=STOP), self._take
        )

    def tableau(self) -> Tableau:
        return self._result

    @property
    def wording(self) -> Wording:
        return Wording(self.wake, own=LINES)

    def observe(self, observation: Observation, *, leftover: bool = False) -> None:
        super().observe(observation)
        # A table that has walked away should not be left with an open microphone.
        self.over |= self.talk.ignored

    def _take(self, again: bool) -> None:
        self.again, self.over = again, True
        if not again:
            self.talk.say("quit")
