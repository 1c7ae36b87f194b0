"""What the host remembers from one game of an evening to the next."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from facilitator.views.events import Standing


@dataclass(frozen=True)
class GamePlayed:
    game: str
    players: tuple[str, ...]
    winners: tuple[str, ...]


@dataclass
class Tonight:
    games: list[GamePlayed] = field(default_factory=list)
    used: list[str] = field(default_factory=list)
    """The quips, remarks and awards that have been heard."""
    earlier: list[str] = field(default_factory=list)
    """Those of other evenings, the oldest first."""

    def next_evening(self) -> "Tonight":
        return Tonight(earlier=[*(line for line in self.earlier if line not in self.used), *self.used])

    def fresh(self, lines: Iterable[str]) -> list[str]:
        """Those not heard tonight: first any never heard, then those heard longest ago."""
        unused = (line for line in lines if line not in self.used)
        return sorted(unused, key=lambda line: self.earlier.index(line) if line in self.earlier else -1)

    def rename(self, names: Mapping[str, str]) -> None:
        """So that earlier wins follow a player to a new name."""
        folded = {old.casefold(): new for old, new in names.items()}

        def renamed(players: Sequence[str]) -> tuple[str, ...]:
            return tuple(folded.get(player.casefold(), player) for player in players)

        self.games = [GamePlayed(each.game, renamed(each.players), renamed(each.winners)) for each in self.games]

    def practice(self, game: str, players: Sequence[str]) -> int:
        """How often the newest of these people has played it tonight."""
        return min(_times(player, (each.players for each in self.games if each.game == game)) for player in players)

    def standings(self, players: Sequence[str]) -> tuple[Standing, ...]:
        """Best first. There are none until two of these people have played twice."""
        table = [
            Standing(p, _times(p, (g.winners for g in self.games)), _times(p, (g.players for g in self.games)))
            for p in players
        ]
        regulars = sum(standing.games > 1 for standing in table)
        return tuple(sorted(table, key=lambda standing: -standing.wins)) if regulars > 1 else ()


def _times(player: str, groups: Iterable[Sequence[str]]) -> int:
    return sum(player.casefold() in map(str.casefold, group) for group in groups)
