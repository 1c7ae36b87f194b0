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

_DEALERS = {"app": ("you deal",), "table": ("our cards", "our own", "ours")}
_AGAIN = "again|play again|rematch|one more|another|another game|another one|same again"
_OTHER = ("other game", "other one", "different game", "different one", "something else", "something different")


@dataclass(frozen=True)
class ChoiceQuestion(Question):
    options: Mapping[str, Sequence[str]] = field(default_factory=dict)
    """For each answer, what it is called, first as the host says it. Other wordings go by examples."""

    def parse(self, text: str, speaker: str | None) -> Reading[str] | None:
        said = f" {' '.join(tokens(text))} "
        places = ((said.rfind(f" {' '.join(tokens(n))} "), v) for v, names in self.options.items() for n in names)
        found = [value for at, value in sorted(places) if at >= 0 and NEGATIONS.isdisjoint(said[:at].split()[-3:])]
        return Reading(found[-1], sure=len(set(found)) == 1) if found and len(said.split()) <= 14 else None

    def in_words(self, value: str) -> str:
        return self.options[value][0]


class GameQuestion(ChoiceQuestion):
    kind = "game"

    def parse(self, text: str, speaker: str | None) -> Reading[str] | None:
        """To turn down one game of two is to choose the other."""
        affirmed = " ".join(word for word in tokens(text) if word not in NEGATIONS)
        if (chosen := super().parse(text, speaker)) or not (refused := super().parse(affirmed, speaker)):
            return chosen
        left = [game for game in self.options if game != refused.value]
        return Reading(left[0], sure=refused.sure) if len(left) == 1 else None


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
