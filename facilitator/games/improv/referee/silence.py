"""How long the holder has been silent, and whether that can be sworn to."""

from math import inf

from facilitator.games.improv.referee.calls import Turn
from facilitator.games.improv.referee.floor.guesses import Seating
from facilitator.games.improv.referee.soundtrack import Soundtrack
from facilitator.games.improv.referee.story import Story
from facilitator.games.improv.referee.voices.voices import IDENTIFIED, Voices
from facilitator.hearing.observations import Sound

MURMUR_S = 0.6
"""This much that might have been a very soft voice makes a silence doubtful."""
MASKING_DB = 12.0
"""With the players less than this above the background, the softest of them can go unheard for seconds."""
THEIRS = 0.25
"""The chance of being a survivor's from which talk ends a silence."""


class Silence:
    def __init__(self, seating: Seating, soundtrack: Soundtrack, story: Story, voices: Voices) -> None:
        self._seating, self._soundtrack, self._story, self._voices = seating, soundtrack, story, voices
        self.talked_over = -inf
        self._judged: dict[tuple[float, float, int], float] = {}

    def began(self, earliest: float, at: float) -> float:
        """When the silence that reaches to `at` began."""
        earliest = max(earliest, self._story.last_word(self._seating.rules.survivors, at))
        return self._soundtrack.last_sound(min(earliest, at), at, lambda start, end: self._theirs(start, end) < THEIRS)

    def doubtful(self, turn: Turn, spoken: bool, began: float, at: float) -> bool:
        """Whether the holder may have spoken, or handed on, without its being heard."""
        track = self._soundtrack
        return (
            # A second of talk since then shows who has the floor, whatever was said under the host's voice.
            (self.talked_over >= turn.start and track.seconds(Sound.SPEECH, self.talked_over, at) < 1)
            or track.margin < MASKING_DB
            or track.murmur(began, at) >= MURMUR_S
            or any(self._theirs(*span) > 1 - IDENTIFIED for span in track.talk(began, at))
            or (not spoken and any(map(self._story.may_count, turn.words)))
        )

    def _theirs(self, start: float, end: float) -> float:
        """The chance that any of this talk was a survivor's, and not a heckle, a song or other people's chat."""
        rules = self._seating.rules
        if cue := self._story.cued(start + 0.1, end - 0.1):
            if cue.speaker not in rules.onlookers or cue.end <= end - 0.1:
                return 1.0
            return 0.0 if cue.start < start + 0.1 else self._theirs(start, cue.start - 0.1)
        if end - start > 2:
            return max(self._theirs(start, (start + end) / 2), self._theirs((start + end) / 2, end))
        if not self._voices.within(start, end):
            # A scrap too short for a print goes with the talk just before it.
            start -= 1
        if not self._voices.within(start, end):
            return 1.0
        if (key := (start, end, self._voices.observed)) not in self._judged:
            chances = self._voices.chances(start, end, rules.players, disguised=rules.disguised)
            self._judged[key] = sum(chances[player] for player in rules.survivors)
        return self._judged[key]
