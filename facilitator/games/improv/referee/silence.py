"""How long the holder has been silent, and whether that can be sworn to."""

from functools import partial
from math import inf

from facilitator.games.improv.referee.calls import Turn
from facilitator.games.improv.referee.floor.guesses import Seating
from facilitator.games.improv.referee.soundtrack import Soundtrack
from facilitator.games.improv.referee.story import Story
from facilitator.games.improv.referee.voices.voices import Voices
from facilitator.hearing.observations import Sound

MURMUR_S = 0.9
"""This much that might have been a very soft voice makes a silence doubtful."""
HEARD_AGAIN_S = 1.0
"""Talk after which whatever was said under the host's voice no longer matters."""
PIECE_S, SCRAP_S = 1.5, 1.0
"""Talk is given a name in pieces this long. One too short for that is heard with this much on either side."""
SNATCHES_S, SPOKEN_S = 1.2, 1.5
"""So much stray sound does not end a silence, once the holder has talked for long enough to be told from it."""
DISTANT_DB = 7.0
"""Talk that never comes this near the holder's usual level, and is not known for theirs, is other people's chat."""


class Silence:
    def __init__(self, seating: Seating, soundtrack: Soundtrack, story: Story, voices: Voices) -> None:
        self._seating = seating
        self._soundtrack = soundtrack
        self._story = story
        self._voices = voices
        self.talked_over = -inf

    def began(self, holder: str, earliest: float, at: float) -> float:
        """When the silence that reaches to `at` began."""
        earliest = max(earliest, self._story.last_word(self._seating.rules.survivors, at))

        def not_theirs(start: float, end: float) -> bool:
            return self._background(holder, (start, end), earliest, at) or self._heckling(start, end)

        return self._soundtrack.last_sound(min(earliest, at), at, not_theirs)

    def doubtful(self, turn: Turn, spoken: bool, began: float, at: float) -> bool:
        """Whether the holder may have spoken, or handed on, without its being heard."""
        heard_since = self._soundtrack.seconds(Sound.SPEECH, self.talked_over, at)
        if self.talked_over >= turn.start and heard_since < HEARD_AGAIN_S:
            return True
        talk = self._soundtrack.talk(began, at)
        if self._soundtrack.masking(at) or any(self._background(turn.player, span, turn.start, at) for span in talk):
            return True
        words_without_talk = not spoken and any(map(self._story.may_count, turn.words))
        return words_without_talk or self._soundtrack.murmur(began, at) >= MURMUR_S

    def _background(self, holder: str, span: tuple[float, float], since: float, at: float) -> bool:
        """Whether this was probably a snatch of a song, a scrap of a longer heckle, or other people's chat."""
        rules, identify = self._seating.rules, partial(self._voices.identify, players=self._seating.players)
        places, talked = self._voices.places, partial(self._soundtrack.seconds, Sound.SPEECH)
        if talked(span[0], at) <= SNATCHES_S and talked(since, span[0]) >= SPOKEN_S and places.stray(*span):
            return True
        if rules.disguised:
            return False
        scrap = rules.onlookers and span[1] - span[0] < PIECE_S and not identify(*span)
        if scrap and identify(span[0] - SCRAP_S, span[1] + SCRAP_S) in rules.onlookers:
            return True
        return places.softer(holder, *span) >= DISTANT_DB and not self._voices.resembles(holder, *span)

    def _heckling(self, start: float, end: float) -> bool:
        """Whether all of this talk was surely an onlooker's."""
        onlookers = self._seating.rules.onlookers
        if cue := self._story.cued(start + 0.1, end - 0.1):
            earlier = cue.start < start + 0.1 or self._heckling(start, cue.start - 0.1)
            return cue.speaker in onlookers and cue.end > end - 0.1 and earlier
        if self._seating.rules.disguised or not onlookers:
            return False
        pieces = max(1, round((end - start) / PIECE_S))
        step = (end - start) / pieces
        spans = ((start + n * step, start + (n + 1) * step) for n in range(pieces))
        return all(self._voices.identify(*span, self._seating.players) in onlookers for span in spans)
