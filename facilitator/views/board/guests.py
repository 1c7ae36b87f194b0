"""Whose phone is whose, and what each may see. A guest is the random key that their browser made up."""

import re
import time
from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from itertools import product
from typing import NamedTuple

import msgspec

from facilitator.room.protocol import PhoneClaimed, Slipped
from facilitator.views.board.address import Address
from facilitator.views.board.taps import TOO_LATE, Refused, for_a_page
from facilitator.views.events import Item, Kit, PhoneRuling, Seat, Tableau

CLAIM_SECONDS = 180
"""A claim that the table never answers lapses, so that its phone gets its buttons back."""


class _Claim(NamedTuple):
    guest: str
    seat: Seat
    made: float


class Guests:
    def __init__(self, address: Address) -> None:
        self.game = ""
        self.welcome = False
        """The board is shared, so names can be picked."""
        self.pages: Counter[str] = Counter()
        """How many each guest has open."""
        self._address = address
        self._seats: dict[str, Seat] = {}
        """By identity."""
        self._last_held: dict[str, str] = {}
        self._last_claim: _Claim | None = None
        self._seats_when_said: dict[str, Iterable[Seat]] = {}

    @property
    def phones(self) -> tuple[str, ...]:
        """The players who have one, awake or not."""
        return tuple(sorted(self._address.note.seats.values())) if self.welcome else ()

    @property
    def claim(self) -> _Claim | None:
        """What the table is being asked about."""
        claim = self._last_claim
        return claim if claim and time.monotonic() - claim.made < CLAIM_SECONDS else None

    def seated(self, seats: tuple[Seat, ...]) -> None:
        self._seats = {seat.identity: seat for seat in seats if seat.identity}
        if not (self._seats and self.welcome):
            return
        picks, note = self._picks, self._address.note
        if self.game != note.game:
            named = {seat.name: seat.identity for seat in seats}
            picks = {guest: named[name] for guest, name in note.seats.items() if name in named}
            self._last_held, self._last_claim, self._seats_when_said = {}, None, {}
        self._keep(self.game, picks)

    def seat_of(self, guest: str) -> tuple[str | None, Kit]:
        """Their name and their kit."""
        seat = self._seats.get(self._picks.get(guest, ""))
        return (seat.name, seat.kit or Kit()) if seat else (None, Kit())

    def pick(self, guest: str, player: str) -> PhoneClaimed | None:
        """With no `player`, the guest goes back to watching. Returns what the table must be asked, if anything."""
        if not self.welcome or not re.fullmatch(r"[0-9a-f]{32}", guest):
            raise Refused("Names are picked on a shared board.")
        seat = next((seat for seat in self._seats.values() if seat.name == player), None)
        if player and not seat:
            raise Refused("Nobody of that name is playing.")
        if seat and self._is_taken(seat, guest):
            raise Refused(f"{player} is on another phone.")
        if not (seat and self._needs_a_yes(seat, guest)):
            self._give(guest, seat.identity if seat else "")
            return None
        # One at a time, so that a yes cannot go to another phone than the one it was meant for.
        if claim := self.claim:
            raise Refused(f"The table is being asked about {claim.seat.name}'s phone.")
        self._last_claim = _Claim(guest, seat, time.monotonic())
        return PhoneClaimed(player)

    def rule(self, ruling: PhoneRuling) -> None:
        """The player may have been renamed since the claim, and the ruling may use either name."""
        claim = self.claim
        if claim and ruling.player in (claim.seat.name, self._seats.get(claim.seat.identity, claim.seat).name):
            self._last_claim = None
            if ruling.granted:
                self._give(claim.guest, claim.seat.identity)

    def lay(self, guest: str, about: str, picks: tuple[str, ...]) -> Slipped:
        slip = self.seat_of(guest)[1].slip
        if not (slip and slip.about == about):
            raise Refused(TOO_LATE)
        if picks and picks not in product(*([card.label for card in row] for row in slip.rows.values())):
            raise Refused("That is not one of the choices.")
        return Slipped(self._picks[guest], about, picks)

    def sight(self, tableau: Tableau, guest: str) -> dict[str, object]:
        """Secrets are stripped here alone. A page gets its own kit, and a checklist face down if that is another's."""
        (player, kit), seats, checklist = self.seat_of(guest), tableau.seats, tableau.checklist
        if any(seat.name == checklist.owner and self._rival(seat, guest) for seat in seats):
            checklist = replace(checklist, items=tuple(item if item.said else Item("") for item in checklist.items))
        public = replace(tableau, checklist=checklist, seats=tuple(replace(seat, kit=None) for seat in seats))
        own = {
            "player": player,
            "kit": kit,
            "claiming": claim.seat.name if (claim := self.claim) and claim.guest == guest else None,
            "phones": self.phones,
            "taken": [seat.name for seat in seats if self._is_taken(seat, guest)],
            "asking": [seat.name for seat in seats if self._needs_a_yes(seat, guest)],
        }
        picking = self.welcome and any(seat.kit for seat in seats)
        return {"tableau": for_a_page(public), "own": for_a_page(own) if picking else None}

    def said(self, line: str) -> None:
        """A caption can outlast the names and hands that it speaks of."""
        self._seats_when_said[line] = self._seats.values()

    def caption(self, line: str, guest: str) -> str:
        """Without the hand of any player in it who has another phone."""
        for seat in [seat for seat in self._seats_when_said.get(line, self._seats.values()) if seat.name in line]:
            for item in seat.kit.hand.items if seat.kit and self._rival(seat, guest) else ():
                line = line if item.said else re.sub(rf"(?<!\w){re.escape(item.text)}(?!\w)", "…", line)
        return line

    @property
    def _picks(self) -> dict[str, str]:
        return self._address.note.identities if self.welcome else {}

    def _rival(self, seat: Seat, guest: str) -> str | None:
        """Any other guest who has this seat."""
        return next((key for key, held in self._picks.items() if held == seat.identity and key != guest), None)

    def _is_taken(self, seat: Seat, guest: str) -> bool:
        """It is on another phone, which is connected. Only the phone that it was taken from may ask for it."""
        return self._rival(seat, guest) in self.pages and self._last_held.get(guest) != seat.identity

    def _needs_a_yes(self, seat: Seat, guest: str) -> bool:
        """It is another phone's, or holds a phone's secrets, or this phone could go from hand to hand."""
        held, kit = self._picks.get(guest), seat.kit or Kit()
        browsing = (held or self._last_held.get(guest)) in self._seats.keys() - {seat.identity}
        secret = kit.used or (browsing and (kit.hand.items or kit.buttons))
        return bool(self._rival(seat, guest) or (secret and held != seat.identity))

    def _give(self, guest: str, identity: str) -> None:
        self._last_held |= self._picks
        others = {key: held for key, held in self._picks.items() if key != guest and held != identity}
        self._keep(self._address.note.game, others | {guest: identity} if identity else others)

    def _keep(self, game: str, picks: dict[str, str]) -> None:
        names = {guest: self._seats[held].name for guest, held in picks.items() if held in self._seats}
        note = msgspec.structs.replace(self._address.note, game=game, identities=picks, seats=names)
        if note != self._address.note:
            self._address.keep(note)
