"""Whose phone is whose. A guest is the random key that their browser made up, which no other page is sent."""

import re
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import asdict, replace

from facilitator.views.board.taps import Refused
from facilitator.views.events import Hands, Noun, Tableau

_KEY = re.compile(r"[0-9a-f]{32}")
_FACE_DOWN = Noun("")


class Guests:
    def __init__(self, keep: Callable[[Mapping[str, str]], None]) -> None:
        """`keep` is given everyone's picks whenever they change."""
        self.hands = Hands()
        self._keep = keep
        self._welcome = False
        self._seats: dict[str, str] = {}
        self._pages: Counter[str] = Counter()
        self._players: Sequence[str] = ()

    def welcome(self, seats: Mapping[str, str]) -> None:
        """The board is shared, so names can be picked. These were picked before the game was stopped."""
        self._welcome, self._seats = True, dict(seats)

    def player(self, guest: str) -> str | None:
        return name if (name := self._seats.get(guest)) in self._players else None

    def attend(self, guest: str, pages: int) -> bool:
        """Count a page that has opened or closed. True if others can see the difference."""
        self._pages[guest] += pages
        self._pages = +self._pages
        return guest in self._seats

    def pick(self, guest: str, player: str) -> None:
        """With no `player`, the guest goes back to watching. A phone that has gone dark can be replaced."""
        if not self._welcome or not _KEY.fullmatch(guest):
            raise Refused("Names are picked on a shared board.")
        if player and player not in self._players:
            raise Refused("Nobody of that name is playing.")
        if player in self._taken(guest):
            raise Refused(f"{player} is on another phone.")
        self._seats = {key: name for key, name in self._seats.items() if key != guest and name != player}
        self._seats |= {guest: player} if player else {}
        self._keep(self._seats)

    def seated(self, players: Sequence[str]) -> None:
        """One name changed in its place is a rename, which the player's phone follows."""
        before, self._players = self._players, players
        changed = [(old, new) for old, new in zip(before, players, strict=False) if old != new]
        if len(before) == len(players) and len(changed) == 1 and changed[0][0] in self._seats.values():
            old, new = changed[0]
            self._seats = {key: new if name == old else name for key, name in self._seats.items() if name != new}
            self._keep(self._seats)

    def own(self, guest: str) -> dict[str, object] | None:
        """What this page alone is sent."""
        if not (self._welcome and self.hands.nouns):
            return None
        player = self.player(guest)
        nouns = [asdict(noun) for noun in self.hands.nouns.get(player or "", ())]
        return {"player": player, "nouns": nouns, "taken": self._taken(guest)}

    def sight(self, tableau: Tableau, guest: str) -> Tableau:
        """A speaker with a phone of their own keeps their nouns to it, until each is said."""
        if tableau.own_nouns and tableau.floor in self._seats.values() and tableau.floor != self.player(guest):
            return replace(tableau, nouns=tuple(noun if noun.said else _FACE_DOWN for noun in tableau.nouns))
        return tableau

    def caption(self, line: str, guest: str) -> str:
        """The same goes for a line that tells such a player their nouns."""
        for key, player in self._seats.items():
            for noun in self.hands.nouns.get(player, ()) if key != guest and player in line else ():
                line = line if noun.said else re.sub(rf"(?<!\w){re.escape(noun.text)}(?!\w)", "…", line)
        return line

    def _taken(self, guest: str) -> list[str]:
        return [name for key, name in self._seats.items() if key != guest and self._pages[key]]
