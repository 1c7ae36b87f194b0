"""What is remembered from one evening to the next: the league, the jokes heard, the cards, and a few settings."""

import re
import shutil
import sys
import time
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import astuple
from datetime import datetime, timedelta
from itertools import pairwise
from math import inf
from typing import Annotated, Any, Self
from uuid import uuid4

import msgspec

from facilitator.host.character.tonight import Tonight
from facilitator.plumbing import paths
from facilitator.plumbing.errors import BadInput
from facilitator.plumbing.text import decode, visible
from facilitator.rules.plan import folded
from facilitator.rules.regulars import League, OwnCard, Result
from facilitator.store.database import Change, Database

LONGEST_BREAK_S = 4 * 3600
"""Within one evening."""
DAWN = timedelta(hours=5)
"""An evening that begins after midnight belongs to the day before."""
_RESULT = "INSERT OR IGNORE INTO results VALUES (?, ?, ?, ?, ?, ?, ?)"


class MemoryFile(Database):
    @classmethod
    def open(cls, *, strict: bool = False) -> Self:
        """The user's, with whatever an earlier release has left. Taking that in twice would change nothing."""
        memory = cls(paths.data_dir() / "memory.db", strict=strict)
        for name, kind in (("history", _OldHistory), ("evening", _OldEvening)):
            path = paths.data_dir() / f"{name}.json"
            with suppress(OSError):
                try:
                    old: Any = msgspec.json.decode(decode(path.read_bytes()), type=kind, strict=False)
                except (BadInput, ValueError, msgspec.DecodeError, RecursionError) as error:
                    print(f"facilitator: {path} cannot be taken in ({error}); mend it or delete it", file=sys.stderr)
                    continue
                if memory.write(*old.changes()):
                    path.replace(path.with_suffix(".old.json"))
        return memory

    def tonight(self) -> Tonight:
        now, lines = time.time(), self.read("SELECT text, at FROM lines ORDER BY at, rowid")
        rows = self.read("SELECT * FROM results ORDER BY rowid")
        began = {-inf: -inf}
        for earlier, later in pairwise(sorted({-inf, now, *(row[-1] for row in (*rows, *lines))})):
            began[later] = began[earlier] if later - earlier < LONGEST_BREAK_S else later

        def days_ago(at: float) -> int | None:
            today, then = ((datetime.fromtimestamp(began[each]) - DAWN).date() for each in (now, at))
            return None if began[at] == began[now] else max(0, (today - then).days)

        league = League(tuple(Result(*row[:-1], days_ago=days_ago(row[-1])) for row in rows))  # type: ignore[misc]
        used = [text for text, at in lines if began[at] == began[now]]
        return Tonight(league, used, [text for text, at in lines if began[at] != began[now]])

    def cards(self) -> tuple[OwnCard, ...]:
        rows = self.read("SELECT * FROM cards ORDER BY rowid")
        return tuple(OwnCard(deck, text, number, bool(retired)) for deck, text, number, retired in rows)

    def seen(self) -> dict[tuple[str, str], int]:
        """The game in which each card last came up. One is known by its text, so a deck can be edited or swapped."""
        return {(deck, text): game for deck, text, game in self.read("SELECT * FROM seen")}

    def settings(self, name: str) -> dict[str, float]:
        """By player, the latest last. The whole table's is under no name."""
        rows = self.read("SELECT * FROM settings ORDER BY rowid")
        return {player: value for setting, player, value in rows if setting == name}

    def extra_time(self, league: League, players: Iterable[str]) -> dict[str, float]:
        """Under whichever of their names it was last given."""
        given = {folded(league.called(name)): seconds for name, seconds in self.settings("extra time").items()}
        return {player: seconds for player in players if (seconds := given.get(folded(league.called(player)), 0)) > 0}

    def keep(self, news: OwnCard | Sequence[Result] | Mapping[str, float]) -> None:
        if isinstance(news, OwnCard):
            untouched = "DELETE FROM cards WHERE NOT number AND NOT retired"
            self.write(("REPLACE INTO cards VALUES (?, ?, ?, ?)", astuple(news)), (untouched, ()))
        elif isinstance(news, Mapping):
            self.keep_settings("extra time", news)
        else:
            id, now = uuid4().hex, time.time()
            self.write(*((_RESULT, (id, r.game, r.player, r.won, r.score, r.formerly, now)) for r in news))

    def keep_seen(self, cards: Iterable[tuple[str, str]], game: int) -> None:
        self.write(*(("REPLACE INTO seen VALUES (?, ?, ?)", (deck, text.casefold(), game)) for deck, text in cards))

    def keep_lines(self, lines: Iterable[str]) -> None:
        now = time.time()
        self.write(*(("REPLACE INTO lines VALUES (?, ?)", (line, now)) for line in lines))

    def keep_settings(self, name: str, values: Mapping[str, float]) -> None:
        self.write(*(("REPLACE INTO settings VALUES (?, ?, ?)", (name, *each)) for each in values.items()))

    def rename(self, player: str, name: str) -> None:
        results, others = self._results_of(player), self.tonight().league.of(name)
        if others != results and {each.id for each in results} & {each.id for each in others}:
            raise BadInput(f"{player} and {name} have played in the same game, so they are not one person")
        renaming = "UPDATE results SET player = ?, formerly = '' WHERE id = ? AND player = ?"
        self.write(
            *((renaming, (name, each.id, each.player)) for each in results),
            *(("UPDATE OR REPLACE settings SET player = ? WHERE player = ?", (name, each.player)) for each in results),
        )

    def forget(self, player: str) -> list[OwnCard]:
        """Under every name that they have had, with the table's own cards that name them, which are returned."""
        results = self._results_of(player)
        names = {name for result in results for name in (result.player, result.formerly) if name}
        # With its capital, or forgetting Will would take every card that has a "will".
        naming = re.compile(rf"(?<!\w)({'|'.join(re.escape(name[0].upper() + name[1:]) for name in names)})(?!\w)")
        cards = [card for card in self.cards() if card.number and naming.search(card.text)]
        self.write(
            *(("DELETE FROM results WHERE id = ? AND player = ?", (each.id, each.player)) for each in results),
            *(("DELETE FROM settings WHERE player = ? COLLATE NOCASE", (name,)) for name in names),
            *(("DELETE FROM cards WHERE deck = ? AND text = ?", (card.deck, card.text)) for card in cards),
            *(("DELETE FROM seen WHERE deck = ? AND text = ?", card.key) for card in cards),
            ("REPLACE INTO settings VALUES ('forgotten', '', ?)", (time.time(),)),
        )
        for name in ("evening.old.json", "board.json"):
            (paths.data_dir() / name).unlink(missing_ok=True)
        shutil.rmtree(paths.cache_dir() / "speech", ignore_errors=True)  # The host has said their name.
        self.purge()
        return cards

    def _results_of(self, player: str) -> list[Result]:
        if results := (league := self.tonight().league).of(player):
            return results
        raise BadInput(f"{player[:40]!r} is not in the league, which has {', '.join(league.players) or 'nobody yet'}")


class _OldHistory(msgspec.Struct):
    version: Annotated[int, msgspec.Meta(le=1)]
    seen: dict[str, dict[str, Annotated[int, msgspec.Meta(ge=0, le=10**15)]]]

    def changes(self) -> Iterator[Change]:
        for deck, cards in self.seen.items():
            yield from (("INSERT OR IGNORE INTO seen VALUES (?, ?, ?)", (deck, *card)) for card in cards.items())


class _OldGame(msgspec.Struct):
    game: str
    players: list[str]
    winners: list[str]


class _OldTonight(msgspec.Struct):
    games: list[_OldGame] = []
    used: list[str] = []
    earlier: list[str] = []


class _OldEvening(msgspec.Struct):
    at: Annotated[float, msgspec.Meta(ge=0, le=3e10)]
    tonight: _OldTonight
    version: Annotated[int, msgspec.Meta(le=1)] = 1

    def changes(self) -> Iterator[Change]:
        for place, each in enumerate(self.tonight.games):
            for player in each.players:
                won = player in each.winners
                yield _RESULT, (f"{self.at} {place}", each.game, visible(player), won, None, "", self.at)
        for lines, at in ((self.tonight.used, self.at), (self.tonight.earlier, 0)):
            yield from (("INSERT OR IGNORE INTO lines VALUES (?, ?)", (line, at)) for line in lines)
