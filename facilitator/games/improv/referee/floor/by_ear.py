"""Turning how the talk sounds, and where it comes from, into evidence about the floor."""

from collections.abc import Callable
from dataclasses import replace
from math import inf

from facilitator.games.improv.referee.floor.belief import Timeline
from facilitator.games.improv.referee.floor.evidence import SLICE_S, Evidence, Slice, Voice
from facilitator.games.improv.referee.floor.guesses import Seating
from facilitator.games.improv.referee.voices.places import MOST_MOVED, STILLEST
from facilitator.games.improv.referee.voices.voices import Voices
from facilitator.hearing.observations import Voiceprint

UNSETTLED_S = 1.2
"""For so long, later talk can change whether a slice began a new speaker's."""
ONE_MOVE_S = 0.7
"""Slices this close show the same move, which is put at the likeliest of them."""
AT_AN_ONSET = 5.0
"""How many times likelier that is after a pause."""
FIRST_WEIGHT, HALF_WEIGHT_S, LEAST_WEIGHT = 0.65, 1.5, 0.25
"""Prints overlap, and those of an unmoved speaker share their errors, so each counts for less than the one before."""
AUDIT_S, AUDIT_SLICES, WRONG_SEAT = 1.0, 8, -3.5
"""How often, and over how much talk, a speaker is checked against their seat; and the score that shows a change."""


class ByEar:
    def __init__(self, seating: Seating, timeline: Timeline, voices: Voices, opener: str, now: float) -> None:
        self._seating, self._timeline, self._voices = seating, timeline, voices
        self._prints_read, self._bearings_read = voices.observed, voices.places.latest
        self._odds: dict[float, float] = {}
        self._opener: str | None = opener
        self._audited = self._opened = now

    def skip(self) -> None:
        self._prints_read = self._voices.observed

    def read(self, since: float, until: float, ignored: Callable[[float], bool]) -> None:
        """Take in what is new, of the talk from `since` to `until`."""
        if (latest := self._voices.places.latest) > self._bearings_read:
            self._weigh_moves(max(since - 0.01, self._bearings_read - UNSETTLED_S), since, until)
            self._bearings_read = latest
        for voiceprint in self._voices.latest(self._prints_read):
            at = (voiceprint.start + voiceprint.end) / 2
            if voiceprint.start >= since - 0.1 and not ignored(at) and (voice := self._voice(at, voiceprint)):
                self._timeline.add(voice)
        self.skip()
        if latest > self._audited + AUDIT_S and self._seats_changed(since, latest):
            self._voices.places.forget()
            self._timeline.revise(self._opened, inf, self._rescored)

    def _voice(self, at: float, voiceprint: Voiceprint) -> Voice | None:
        rules = self._seating.rules
        if not self._seating.audible:
            return None
        still = 0.0
        for piece in reversed(self._timeline.between(at - HALF_WEIGHT_S / LEAST_WEIGHT, at)):
            if isinstance(piece, Slice):
                if piece.moved >= 1:
                    break
                still += SLICE_S
        weight = FIRST_WEIGHT * max(LEAST_WEIGHT, 1 / (1 + still / HALF_WEIGHT_S))
        weight = weight if self._voices.places.ready else 1.0
        likelihoods = self._voices.likelihoods(voiceprint, rules.players, disguised=rules.disguised)
        weighed = {player: fit**weight for player, fit in likelihoods.items()}
        return Voice(at, voiceprint, weighed) if weighed else None

    def _rescored(self, evidence: Evidence) -> Evidence | None:
        return self._voice(evidence.at, evidence.voiceprint) if isinstance(evidence, Voice) else evidence

    def _weigh_moves(self, start: float, since: float, until: float) -> None:
        """For the slices from `start` on, and those near enough to share a move with them."""
        slices = [piece for piece in self._timeline.between(start - 2 * ONE_MOVE_S, inf) if isinstance(piece, Slice)]
        for piece in slices:
            if piece.at > start:
                self._odds[piece.at] = self._voices.places.moved(piece.at, since, until)
        ranks = {piece.at: self._odds.get(piece.at, 1.0) * (AT_AN_ONSET if piece.onset else 1) for piece in slices}

        def weighed(piece: Evidence) -> Evidence:
            if not isinstance(piece, Slice) or piece.at not in ranks:
                return piece
            peak = ranks[piece.at] == max(rank for at, rank in ranks.items() if abs(at - piece.at) <= ONE_MOVE_S)
            moved = max(STILLEST, min(self._odds.get(piece.at, 1.0), MOST_MOVED if peak else 1.0))
            return piece if moved == piece.moved else replace(piece, moved=moved)

        self._timeline.revise(start - ONE_MOVE_S, inf, weighed)

    def _seats_changed(self, since: float, now: float) -> bool:
        """Whether someone who is known for other reasons has just been talking from another's seat."""
        slices = [piece for piece in self._timeline.between(since - 0.01, now) if isinstance(piece, Slice)]
        if len(slices) < AUDIT_SLICES:
            return False
        opening = since == self._opened and len(slices) < 2 * AUDIT_SLICES
        opener, self._opener, self._audited = self._opener if opening else None, None, now
        slices = slices[:AUDIT_SLICES] if opener else slices[-AUDIT_SLICES:]
        if any(piece.moved >= 1 for piece in slices[2:]):
            return False
        start, end = slices[0].at, slices[-1].at + SLICE_S
        by_voice = None if self._seating.rules.disguised else self._voices.recognise(start, end)
        return self._voices.places.scores(start, end).get(by_voice or opener or "", 0.0) < WRONG_SEAT
