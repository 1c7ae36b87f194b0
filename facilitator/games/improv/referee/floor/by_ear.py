"""Turning how the talk sounds, and where it comes from, into evidence about the floor."""

from collections.abc import Callable
from dataclasses import replace
from math import exp, inf

from facilitator.games.improv.referee.floor.belief import Timeline
from facilitator.games.improv.referee.floor.evidence import A_MOVE, SLICE_S, Evidence, Slice, Voice
from facilitator.games.improv.referee.floor.guesses import Seating
from facilitator.games.improv.referee.voices.voices import Voices
from facilitator.hearing.observations import Voiceprint
from facilitator.host.referee import Clues

UNSETTLED_S = 1.5
"""So much of the talk that follows a slice bears on whether it began a new speaker's."""
AUDIT_SLICES, WRONG_SEAT = 8, -0.22
"""Over how much talk a speaker is checked against their seat, and by how much it must trail to show a change."""


class ByEar:
    def __init__(self, seating: Seating, timeline: Timeline, voices: Voices, opener: str, now: float) -> None:
        self._seating, self._timeline, self._voices = seating, timeline, voices
        self._prints_read = self._prints_weighed = voices.observed
        self._opener: str | None = opener
        self._weighed = self._opened = now

    def skip(self) -> None:
        self._prints_read = self._voices.observed

    def read(self, since: float, ignored: Callable[[float], bool]) -> None:
        """Take in the new prints."""
        for voiceprint in self._voices.latest(self._prints_read):
            at = (voiceprint.start + voiceprint.end) / 2
            if voiceprint.start >= since - 0.1 and not ignored(at) and (voice := self._voice(at, voiceprint)):
                self._timeline.add(voice)
        self.skip()

    def weigh_moves(self, since: float, until: float, now: float, *, afresh: bool) -> None:
        """Going by the talk from `since` to `until`. Only now and then unless `afresh`, since the past is redone."""
        if self._prints_weighed == self._voices.observed or (now < self._weighed + UNSETTLED_S / 2 and not afresh):
            return

        def weighed(piece: Evidence) -> Evidence:
            if not isinstance(piece, Slice):
                return piece
            [odds] = self._voices.networks("move", [move_clues(self._voices, self._seating, piece, since, until)])
            return replace(piece, moved=exp(odds))

        self._timeline.revise(max(since, self._weighed - UNSETTLED_S), inf, weighed)
        self._weighed, self._prints_weighed = now, self._voices.observed
        if self._seats_changed(since, now):
            self._voices.places.rename({})
            self._timeline.revise(self._opened, inf, self._rescored)

    def _voice(self, at: float, voiceprint: Voiceprint) -> Voice | None:
        if not self._seating.audible:
            return None
        likelihoods = self._voices.likelihoods(
            voiceprint, self._seating.players, disguised=self._seating.rules.disguised
        )
        return Voice(at, voiceprint, likelihoods) if likelihoods else None

    def _rescored(self, evidence: Evidence) -> Evidence | None:
        return self._voice(evidence.at, evidence.voiceprint) if isinstance(evidence, Voice) else evidence

    def _seats_changed(self, since: float, now: float) -> bool:
        """Whether someone who is known for other reasons has just been talking from another's seat."""
        slices = [piece for piece in self._timeline.between(since - 0.01, now) if isinstance(piece, Slice)]
        if len(slices) < AUDIT_SLICES:
            return False
        opener, self._opener = self._opener if since == self._opened else None, None
        slices = slices[:AUDIT_SLICES] if opener else slices[-AUDIT_SLICES:]
        if any(piece.moved >= A_MOVE for piece in slices[2:]):
            return False
        span = slices[0].at, slices[-1].at + SLICE_S
        speaker = (not self._seating.rules.disguised and self._voices.identify(*span, by_seat=False)) or opener
        seats = self._voices.places.likeness(*span, self._seating.players)
        fits = {player: seat["ripple"] + seat.get("direction", 0) for player, seat in seats.items()}
        return speaker in fits and fits[speaker] - max(fits.values()) < WRONG_SEAT


def move_clues(voices: Voices, seating: Seating, talk: Slice, since: float, until: float) -> Clues:
    clues = voices.change(talk.at, since, min(until, talk.at + UNSETTLED_S))
    return clues | {"onset": talk.onset, "pause": talk.pause, "disguised": seating.rules.disguised}
