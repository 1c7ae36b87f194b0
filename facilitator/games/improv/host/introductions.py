"""Listening to a player talk for long enough to learn their voice."""

from enum import Enum, auto

from facilitator.games.improv.questions import VoiceQuestion
from facilitator.games.improv.referee.voices.voices import Voices
from facilitator.games.improv.rules.moves import Introduce, Introduced
from facilitator.games.improv.rules.state import PITCH_IT, Improv
from facilitator.games.improv.script import introduction
from facilitator.hearing.observations import Activity, Sound, Utterance
from facilitator.host.game_host import GameHost

ENOUGH_S, LEAST_S, LONGEST_S = 7.0, 4.0, 12.0
BREATH_S, FINISHED_S = 0.25, 1.5
A_START_S = 1.5
"""Less speech than this is a cough or a "skip", and no introduction."""
TYPED_WORDS = 5
"""So many end an introduction when they are typed, there being no voice to learn."""


class Progress(Enum):
    LISTENING = auto()
    TOO_SHORT = auto()
    DONE = auto()


class Introduction:
    def __init__(self) -> None:
        self.start: float | None = None
        self._speech = self._quiet = 0.0
        self._urged = False

    def observe(self, activity: Activity) -> Progress:
        seconds = activity.end - activity.start
        if activity.sound == Sound.SPEECH:
            self.start = activity.start if self.start is None else self.start
            self._speech, self._quiet = self._speech + seconds, 0
        else:
            self._quiet += seconds
        if self.start is None:
            return Progress.LISTENING
        if self._speech < A_START_S:
            if self._quiet >= FINISHED_S:
                self.start, self._speech = None, 0
            return Progress.LISTENING
        # Wait for a breath, so as not to cut in on a word.
        if self._speech >= ENOUGH_S and self._quiet >= BREATH_S:
            return Progress.DONE
        if self._speech >= LEAST_S and (self._quiet >= FINISHED_S or activity.end - self.start >= LONGEST_S):
            return Progress.DONE
        if self._quiet < (2 * FINISHED_S if self._urged else FINISHED_S):
            return Progress.LISTENING
        urged, self._urged, self._quiet = self._urged, True, 0
        return Progress.DONE if urged else Progress.TOO_SHORT


class Introductions:
    """The host's side: at the start of a game, and again when one is resumed, since voices are never stored."""

    def __init__(self, host: GameHost[Improv], voices: Voices) -> None:
        self._host, self._voices = host, voices
        state = host.state
        self._to_relearn = {state.arrivals.index(player) for player, learnt in state.introduced.items() if learnt}
        """By place of arrival, which a new name does not change."""
        self._current = Introduction()
        self._heard_out = False

    def relearn(self, full: bool) -> bool:
        """Get ready for whatever is asked next. True if a forgotten voice has been asked for instead."""
        host = self._host
        self._current, self._heard_out = Introduction(), False
        if self._forgotten:
            host.talk.ask(introduction(self._forgotten[0], host.state, host.wording), self._excuse, full=True)
            return True
        if isinstance(host.ledger.step, Introduce) and not host.state.introduced and not full:
            host.talk.say("voices_why")
        return False

    def observe(self, activity: Activity) -> None:
        progress = self._current.observe(activity) if self._player else Progress.LISTENING
        if progress == Progress.TOO_SHORT:
            self._host.talk.say("voice_more")
        elif progress == Progress.DONE:
            self._host.wants_words = self._heard_out = True

    def typed(self, utterance: Utterance) -> None:
        self._heard_out |= len(utterance.words) >= TYPED_WORDS
        self.finish()

    def finish(self) -> None:
        host, player, start = self._host, self._player, self._current.start
        if not (player and self._heard_out):
            return
        learnt = start is not None and self._voices.learn(player, start, host.now)
        if self._forgotten:
            self._to_relearn.remove(host.state.arrivals.index(player))
            host.talk.say("voice_learnt")
        else:
            host.commit([Introduced(player, learnt)])
        if learnt and (other := self._voices.alike(player)):
            host.talk.say("voices_alike", player=player, other=other)
        host.proceed()

    @property
    def _forgotten(self) -> list[str]:
        """Someone who is away is asked when they are back."""
        state = self._host.state
        if state.played_out or state.too_few or state.round.number == PITCH_IT:
            return []
        learnt = (player for place, player in enumerate(state.arrivals) if place in self._to_relearn)
        return [player for player in learnt if player in state.present and state.introduced.get(player)]

    @property
    def _player(self) -> str | None:
        asked = self._host.question
        return asked.player if isinstance(asked, VoiceQuestion) and not self._host.paused else None

    def _excuse(self, answer: str) -> None:
        arrivals = self._host.state.arrivals
        self._to_relearn -= {arrivals.index(self._forgotten[0])} if answer == "skip" else set(range(len(arrivals)))
        self._host.proceed()
