"""What the host remembers from game to game, so that its lines last an evening and none is heard twice."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from math import ceil

from facilitator.host.character.definition import Details
from facilitator.host.league import standings
from facilitator.language.phrasing import listed
from facilitator.rules.regulars import League
from facilitator.views.events import Standing

GAMES_AN_EVENING = 3
RUSTY_AFTER_DAYS = 15


@dataclass
class Tonight:
    league: League = field(default_factory=League)
    used: list[str] = field(default_factory=list)
    """The quips, remarks and awards that have been heard."""
    earlier: list[str] = field(default_factory=list)
    """Those of other evenings, the oldest first."""

    def practice(self, game: str, players: Sequence[str]) -> int:
        """How often the newest of these people has played it lately."""
        played = (self.league.of(player) for player in players)
        return min(sum(r.game == game and (r.days_ago or 0) <= RUSTY_AFTER_DAYS for r in each) for each in played)

    def standings(self, players: Sequence[str]) -> tuple[Standing, ...]:
        """There are none until two of these people have played twice."""
        table = standings(self.league, players, tonight=True)
        return table if sum(standing.games > 1 for standing in table) > 1 else ()


class Repertoire:
    """One game's share of the lines."""

    def __init__(self, tonight: Tonight) -> None:
        self._tonight = tonight
        self._taken: Counter[tuple[str, ...]] = Counter()

    def offer(self, lines: tuple[str, ...], details: Details) -> str:
        """The freshest of these, filled in. Empty once this game has had its share of them."""
        line = self._freshest(lines) if self._taken[lines] < ceil(len(lines) / GAMES_AN_EVENING) else ""
        return line.format(**{name: listed(v) if isinstance(v, tuple) else v for name, v in details.items()})

    def take(self, lines: tuple[str, ...]) -> None:
        """Use up the one on offer."""
        self._taken[lines] += 1
        self._tonight.used.append(self._freshest(lines))

    def _freshest(self, lines: tuple[str, ...]) -> str:
        """Of those not heard tonight, one never heard, or else the one heard longest ago."""
        unused, earlier = (line for line in lines if line not in self._tonight.used), self._tonight.earlier
        return min(unused, key=lambda line: earlier.index(line) if line in earlier else -1, default="")
