"""Learning voices during play, from talk whose speaker is beyond doubt."""

from facilitator.games.improv.referee.calls import SceneRules
from facilitator.games.improv.referee.floor.belief import Timeline
from facilitator.games.improv.referee.floor.evidence import A_MOVE, Slice
from facilitator.games.improv.referee.voices.voices import Voices
from facilitator.hearing.observations import BEYOND_DOUBT

SETTLED_S = 4.0
"""Late words and commands can no longer change what is this old."""
LESSON_S = 1.0
MARGIN_S = 0.75
"""The speaker must be as certain just before and after, since a change of voice is noticed late."""


class Lessons:
    def __init__(self, voices: Voices, timeline: Timeline, now: float) -> None:
        self._voices = voices
        self._timeline = timeline
        self._reached = now

    def give(self, now: float, rules: SceneRules, *, ended: bool = False) -> None:
        if rules.silent:
            self.skip_to(now)
        while self._reached + LESSON_S <= now - (MARGIN_S if ended else SETTLED_S):
            start, end = self._reached, self._reached + LESSON_S
            self._reached = end
            speakers = {self._speaker(time) for time in (start, (start + end) / 2, end, end + MARGIN_S)}
            if len(speakers) == 1 and (speaker := speakers.pop()):
                self._voices.places.learn(speaker, start, end)
                if not rules.disguised:
                    self._voices.improve(speaker, start, end)

    def skip_to(self, now: float) -> None:
        """What was said during a break in play could be anyone's."""
        self._reached = now

    def _speaker(self, at: float) -> str | None:
        belief = self._timeline.belief(at)
        likeliest = max(belief, key=lambda guess: belief[guess][0])
        holder, turn = likeliest.holder, self._timeline.between(belief[likeliest][1].began + MARGIN_S, at)
        # Talk that moved in mid-turn may be the next player's, and learning it would confirm the mistake.
        if any(isinstance(piece, Slice) and piece.moved >= A_MOVE for piece in turn):
            return None
        own = (
            chance for guess, (chance, _) in belief.items() if guess.plain and guess.holder == guess.speaker == holder
        )
        return holder if sum(own) >= BEYOND_DOUBT else None
