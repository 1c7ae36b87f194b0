"""After a game: the same again, another, or goodbye."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Self

from facilitator.host import commands
from facilitator.host.dialogue import proceed, tell
from facilitator.host.host import Effect, Host, Next, Proposal, after, then
from facilitator.host.modes import Over
from facilitator.host.wording import Wording
from facilitator.lines.set_up import LINES
from facilitator.speaking.speech import Line
from facilitator.understanding.intents import Request
from facilitator.understanding.questions import Question
from facilitator.understanding.set_up_questions import RematchQuestion
from facilitator.views.events import Tableau


@dataclass(frozen=True, kw_only=True)
class Rematch(Host):
    result: Tableau
    score: tuple[Line, ...]
    game: str
    games: Mapping[str, tuple[str, ...]]
    """What each is called."""
    objections: Mapping[str, str]
    """By game, why these players cannot play it."""
    chosen: str | None = None

    @property
    def wording(self) -> Wording:
        return Wording(self.wake, own=LINES)

    def tableau(self) -> Tableau:
        return self.result

    def due(self) -> Question:
        others = {name: called for name, called in self.games.items() if name != self.game}
        text = self.wording.text("ask_rematch")
        return RematchQuestion(text, choices=(True, *others, False), games=self.games, played=self.game)

    def take(self, answer: bool | str) -> Proposal[Self]:
        if answer is False:
            return Proposal(then(replace(self, mode=Over()), self.wording("quit")))
        game = self.game if answer is True else answer
        if reason := self.objections.get(game):
            return Proposal(after(self.wording("players_refused", reason=reason), proceed(self)))
        return Proposal(then(replace(self, mode=Over(), chosen=game)))


def _recap(host: Rematch, _: Request) -> Next[Rematch]:
    lines = host.result.recap
    return tell(host, Line(" ".join(lines), interruptible=True) if lines else host.wording("not_now"))


EFFECTS: dict[str, Effect] = {**commands.EFFECTS, "recap": _recap, "score": lambda host, _: tell(host, *host.score)}
