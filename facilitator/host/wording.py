"""Choosing among the host's lines."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from facilitator.language.phrasing import listed
from facilitator.lines.conversation import LINES, Lines
from facilitator.speaking.speech import Line


@dataclass(frozen=True)
class Wording:
    """Variants rotate with the game's progress and not by chance, so the next lines can be rendered ahead."""

    wake: str
    turn: int = 0
    own: Lines = field(default_factory=dict)
    """Those of the game or the set-up, which come before the shared ones."""
    learnt: int = 0
    """How often the table has played this game tonight. After once, a line gives way to its key plus `_learnt`."""

    def text(self, key: str, /, turn: int | None = None, **details: object) -> str:
        key = self._key(key)
        variants = self.own[key] if key in self.own else LINES[key]
        if not isinstance(variants, str):
            variants = variants[(self.turn if turn is None else turn) % len(variants)]
        return variants.format(wake=self.wake, **details)

    def __call__(self, key: str, /, turn: int | None = None, **details: object) -> Line:
        return Line(self.text(key, turn, **details), key=self._key(key), details={"wake": self.wake, **details})

    def explain(self, key: str) -> Line:
        return Line(self.text(key), interruptible=True)

    def standings(self, scores: Mapping[str, int]) -> str:
        """Highest first, with equal scores said once."""
        tiers = [
            (score, [p for p in scores if scores[p] == score]) for score in sorted(set(scores.values()), reverse=True)
        ]
        if len(tiers) == 1:
            return self.text("level", score=tiers[0][0])
        return " ".join(self.text("standing", players=listed(players), score=score) for score, players in tiers)

    def _key(self, key: str) -> str:
        return f"{key}_learnt" if self.learnt and f"{key}_learnt" in self.own else key


def tagged(line: str, *tags: str) -> tuple[str, ...]:
    """The line once for each tag, which takes the place of its percent sign."""
    return tuple(line.replace("%", tag) for tag in tags)
