"""Whose phone is whose, and what each may see. A guest is the random key that their browser made up."""

import re
import time
from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from itertools import product

from facilitator.room.protocol import PhoneClaimed, Slipped
from facilitator.views.board.address import Picks
from facilitator.views.board.taps import Refused, for_a_page
from facilitator.views.events import Item, Kit, PhoneRuling, Seat, Tableau

CLAIM_SECONDS = 180
"""A claim that the table never answers lapses, so that its phone gets its buttons back."""

_KEY = re.compile(r"[0-9a-f]{32}")
_FACE_DOWN = Item("")


@dataclass(frozen=True)
class _Claim:
    guest: str
    seat: Seat
    made: float


class Guests:
    def __init__(self, keep: Callable[[Picks], None]) -> None:
        """`keep` is given everyone's picks whenever they change."""
        self.game = ""
        self._keep = keep
        self._welcome = False
        self._picks = Picks()
        self._seats: dict[str, Seat] = {}
        """By identity."""
        self._pages: Counter[str] = Counter()
        self._last_held: dict[str, str] = {}
        self._last_claim: _Claim | None = None
        self._seats_when_said: dict[str, Mapping[str, Seat]] = {}

    @property
    def watching(self) -> bool:
        return bool(self._pages)

    @property
    def phones(self) -> tuple[str, ...]:
        """The players who have one, awake or not."""
        return tuple(sorted(self._picks.seats.values()))

    def welcome(self, picks: Picks) -> None:
        """The board is shared, so names can be picked. These were picked before the program was stopped."""
        self._welcome, self._picks = True, picks
        self.seated(tuple(self._seats.values()))

    def seated(self, seats: tuple[Seat, ...]) -> None:
        self._seats = {seat.identity: seat for seat in seats if seat.identity}
        if not (self._seats and self._welcome):
            return
        identities = self._picks.identities
        if self.game != self._picks.game:
            named = {seat.name: seat.identity for seat in seats}
            identities = {guest: named[name] for guest, name in self._picks.seats.items() if name in named}
            self._last_held, self._last_claim, self._seats_when_said = {}, None, {}
        self._settle(self.game, identities)

    def player(self, guest: str) -> str | None:
        return seat.name if (seat := self._seat_of(guest)) else None

    def kit(self, guest: str) -> Kit:
        return (seat.kit if (seat := self._seat_of(guest)) else None) or Kit()

    def claiming(self, guest: str) -> str | None:
        """The name that the table is being asked to give this guest."""
        return claim.seat.name if (claim := self._claim) and claim.guest == guest else None

    def attend(self, guest: str, pages: int) -> bool:
        """Count a page that has opened or closed. True if others can see the difference."""
        self._pages = self._pages + Counter({guest: pages})
        return guest in self._picks.identities

    def pick(self, guest: str, player: str) -> PhoneClaimed | None:
        """With no `player`, the guest goes back to watching. Returns what the table must be asked, if anything."""
        if not self._welcome or not _KEY.fullmatch(guest):
            raise Refused("Names are picked on a shared board.")
        seat = next((seat for seat in self._seats.values() if seat.name == player), None)
        if player and not seat:
            raise Refused("Nobody of that name is playing.")
        if seat and self._is_taken(seat, guest):
            raise Refused(f"{player} is on another phone.")
        if not (seat and self._needs_a_yes(seat, guest)):
            self._give(guest, seat)
            return None
        # One at a time, so that a yes cannot go to another phone than the one it was meant for.
        if claim := self._claim:
            raise Refused(f"The table is being asked about {claim.seat.name}'s phone.")
        self._last_claim = _Claim(guest, seat, time.monotonic())
        return PhoneClaimed(player)

    def rule(self, ruling: PhoneRuling) -> None:
        """The player may have been renamed since the claim, and the ruling may use either name."""
        claim = self._claim
        if claim and ruling.player in (claim.seat.name, self._seats.get(claim.seat.identity, claim.seat).name):
            self._last_claim = None
            if ruling.granted:
                self._give(claim.guest, claim.seat)

    def lay(self, guest: str, about: str, picks: tuple[str, ...]) -> Slipped:
        seat, slip = self._seat_of(guest), self.kit(guest).slip
        if not (seat and slip and slip.about == about):
            raise Refused("Too late: the game has moved on.")
        if picks and picks not in product(*([card.label for card in row] for row in slip.rows.values())):
            raise Refused("That is not one of the choices.")
        return Slipped(seat.identity, about, picks)

    def own(self, guest: str) -> dict[str, object] | None:
        """What this page alone is sent."""
        seats = self._seats.values()
        if not (self._welcome and any(seat.kit for seat in seats)):
            return None
        return {
            "player": self.player(guest),
            "kit": for_a_page(self.kit(guest)),
            "claiming": self.claiming(guest),
            "phones": self.phones,
            "taken": [seat.name for seat in seats if self._is_taken(seat, guest)],
            "asking": [seat.name for seat in seats if self._needs_a_yes(seat, guest)],
        }

    def sight(self, tableau: Tableau, guest: str) -> Tableau:
        """Secrets are stripped here alone: no kits, and a checklist face down if its owner has another phone."""
        checklist = tableau.checklist
        if any(seat.name == checklist.owner and self._rival(seat, guest) for seat in tableau.seats):
            checklist = replace(checklist, items=tuple(item if item.said else _FACE_DOWN for item in checklist.items))
        return replace(tableau, checklist=checklist, seats=tuple(replace(seat, kit=None) for seat in tableau.seats))

    def said(self, line: str) -> None:
        """A caption can outlast the names and hands that it speaks of."""
        self._seats_when_said[line] = self._seats

    def caption(self, line: str, guest: str) -> str:
        """Without the hand of any player in it who has another phone."""
        named = [seat for seat in self._seats_when_said.get(line, self._seats).values() if seat.name in line]
        for seat in named:
            for item in seat.kit.hand.items if seat.kit and self._rival(seat, guest) else ():
                line = line if item.said else re.sub(rf"(?<!\w){re.escape(item.text)}(?!\w)", "…", line)
        return line

    @property
    def _claim(self) -> _Claim | None:
        claim = self._last_claim
        return claim if claim and time.monotonic() - claim.made < CLAIM_SECONDS else None

    def _seat_of(self, guest: str) -> Seat | None:
        return self._seats.get(self._picks.identities.get(guest, ""))

    def _rival(self, seat: Seat, guest: str) -> str | None:
        """Any other guest who has this seat."""
        return next(
            (key for key, held in self._picks.identities.items() if held == seat.identity and key != guest), None
        )

    def _held(self, guest: str) -> str | None:
        """The last seat that this guest had."""
        return self._picks.identities.get(guest) or self._last_held.get(guest)

    def _is_taken(self, seat: Seat, guest: str) -> bool:
        """It is on another phone, which is connected. Only the phone that it was taken from may ask for it."""
        return self._rival(seat, guest) in self._pages and self._held(guest) != seat.identity

    def _needs_a_yes(self, seat: Seat, guest: str) -> bool:
        """It is another phone's, or holds another's secrets, or this phone could go from hand to hand."""
        held, kit = self._held(guest), seat.kit or Kit()
        browsing = held in self._seats and (kit.hand.items or kit.buttons)
        return bool(self._rival(seat, guest) or (held != seat.identity and (kit.used or browsing)))

    def _give(self, guest: str, seat: Seat | None) -> None:
        identity = seat.identity if seat else ""
        self._last_held |= self._picks.identities
        others = {key: held for key, held in self._picks.identities.items() if key != guest and held != identity}
        self._settle(self._picks.game, others | {guest: identity} if seat else others)

    def _settle(self, game: str, identities: dict[str, str]) -> None:
        names = {guest: self._seats[held].name for guest, held in identities.items() if held in self._seats}
        if (picks := Picks(game, identities, names)) != self._picks:
            self._picks = picks
            self._keep(picks)
