"""Before anyone is ejected by ear, their turn is heard again as a whole.

The floor asks of each print only whose it is most like, so a run of narrow wins adds up to a false certainty. Pooled,
the same prints and bearings show whether the talk really is that player's. Distances and leads are those of `fit`.
"""

from bisect import bisect_right
from math import inf

from facilitator.games.improv.referee.floor.belief import Timeline, Trail, unwound
from facilitator.games.improv.referee.floor.evidence import Voice
from facilitator.games.improv.referee.floor.guesses import Seating
from facilitator.games.improv.referee.voices.fit import Match
from facilitator.games.improv.referee.voices.voices import Voices
from facilitator.hearing.observations import Voiceprint

NEAR, LEAD_PER_DISTANCE = 0.52, 0.5
"""The further beyond `NEAR` a turn lies from the player's voice, the more it must lead every rival's by."""
FAR, LONG_S = 1.05, 2.0
"""A turn this long and still this far off is in nobody's own voice. Only a clear seat can then vouch for it."""
CLEAR_SEAT = 0.4
WHERE_MOVES_ARE_HEARD = 0.2
"""So much of the distance is forgiven where the floor had more than voices to go on."""
ENDING_S, ENDING_LEAD = 2.2, 0.09
LAST_WORD_S, LAST_WORD_LEAD = 0.7, 0.05
LEAD_PER_SEAT_SCORE = 1 / 6
CHANCE_SEAT = 0.4
"""Someone who has shifted in their chair matches no seat, and a rival's may then lead by this much for no reason."""
OVERRULES = -0.35
"""A voice that trails by this much is not saved by its seat, which somebody else may have taken."""
DISGUISED_SHARE, DISGUISED_LEAD = 0.5, 0.2
"""How much a put-on voice's lead counts, and what it must come to with the seat's."""


class SecondLook:
    """Each question is about the turn in which `trail` ends. With no prints to go on, the answer is yes."""

    def __init__(self, seating: Seating, timeline: Timeline, voices: Voices) -> None:
        self._seating = seating
        self._timeline = timeline
        self._voices = voices

    def in_own_voice(self, trail: Trail) -> bool:
        prints = self._prints(trail)
        match = self._voices.match(prints, trail.holder, self._seating.rules.survivors)
        if match is None:
            return True
        seat = self._seat_lead(trail.holder, prints)
        if self._seating.rules.disguised:
            return self._lead(match, seat) >= DISGUISED_LEAD
        distance = match.distance - WHERE_MOVES_ARE_HEARD * self._voices.places.ready
        put_on = distance > FAR and prints[-1].end - prints[0].start > LONG_S and seat < CLEAR_SEAT
        return not put_on and self._lead(match, seat) >= LEAD_PER_DISTANCE * (distance - NEAR)

    def ends_in_own_voice(self, trail: Trail, *, cut_off: bool) -> bool:
        """If the sound was `cut_off` at the buzzer, the last word is all that could show a new voice."""
        prints = self._prints(trail)
        if cut_off and not self._leads(trail.holder, prints, LAST_WORD_S, LAST_WORD_LEAD):
            return False
        return self._leads(trail.holder, prints, ENDING_S, ENDING_LEAD)

    def _leads(self, player: str, prints: list[Voiceprint], seconds: float, lead: float) -> bool:
        last = [one for one in prints if (one.start + one.end) / 2 >= prints[-1].end - seconds]
        match = self._voices.match(last, player, self._seating.rules.survivors)
        return match is None or self._lead(match, self._seat_lead(player, last)) >= lead

    def _lead(self, match: Match, seat: float) -> float:
        if self._seating.rules.disguised:
            return DISGUISED_SHARE * match.lead + seat
        return match.lead if match.lead < OVERRULES else match.lead + max(seat, min(0.0, seat + CHANCE_SEAT))

    def _seat_lead(self, player: str, prints: list[Voiceprint]) -> float:
        scores = self._voices.places.scores(prints[0].start, prints[-1].end)
        rivals = [scores.get(other, 0.0) for other in self._seating.rules.survivors if other != player]
        return LEAD_PER_SEAT_SCORE * (scores.get(player, 0.0) - max(rivals))

    def _prints(self, trail: Trail) -> list[Voiceprint]:
        """All from the turn's start on, but for heckling."""
        changes = unwound(trail)
        times = [change.at for change in changes]
        return [
            piece.voiceprint
            for piece in self._timeline.between(trail.began - 0.01, inf)
            if isinstance(piece, Voice)
            and changes[bisect_right(times, piece.at) - 1].speaker not in self._seating.rules.onlookers
        ]
