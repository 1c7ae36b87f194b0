"""Improv's referee: it follows the conversation, learns the voices, and keeps a stage for each scene."""

from collections.abc import Sequence

from facilitator.games.improv.host.host import ImprovHost
from facilitator.games.improv.protests import ANYONES, is_protest
from facilitator.games.improv.questions import VoiceQuestion
from facilitator.games.improv.referee import calls
from facilitator.games.improv.referee.introductions import TYPED_WORDS, Introduction, Progress
from facilitator.games.improv.referee.stage import Stage, scene_rules
from facilitator.games.improv.referee.voices.voices import Voices
from facilitator.games.improv.rules.state import PITCH_IT
from facilitator.hearing.observations import Activity, Bearing, Observation, Utterance, Voiceprint
from facilitator.host.modes import InScene
from facilitator.host.referee import Networks, Referee
from facilitator.views.events import Clock


class ImprovReferee(Referee):
    hears_voices = True

    def __init__(self, host: ImprovHost, networks: Networks) -> None:
        self._host = host
        self._voices = Voices(networks)
        self._stage: Stage | None = None
        self._introduction: Introduction | None = None

    def follow(self, host: ImprovHost) -> None:
        before, self._host, state = self._host.state, host, host.state
        if state is not before:
            if before.arrivals != state.arrivals:
                self._voices.rename(dict(zip(before.arrivals, state.arrivals, strict=False)))
            else:
                for taken_back in before.introduced.keys() - state.introduced.keys():
                    self._voices.forget(taken_back)
        if self._stage and self._stage.id != host.scene_id:
            self._stage = None
        if isinstance(host.mode, InScene) and host.scene_id:
            self._stage = self._stage or Stage(host, self._voices)
            self._stage.run(host)
        question = host.asked.question if host.asked else None
        player = question.player if isinstance(question, VoiceQuestion) else None
        if not (self._introduction and self._introduction.player == player):
            self._introduction = Introduction(player) if player else None

    def clock(self) -> Clock:
        state = self._host.state
        if self._stage:
            return Clock(self._stage.scene.seconds_left, state.full_clock, self._stage.scene.running)
        return Clock(state.clock, state.full_clock, False) if state.scene else super().clock()

    def story_due(self) -> tuple[Sequence[str], int] | None:
        holder = self._host.floor
        return (self._host.state.round.hand(holder).left, self._stage.id) if self._stage and holder else None

    def speaker(self, start: float, end: float) -> str | None:
        return self._voices.identify(start, end, self._host.state.present)

    def likely_calls(self) -> Sequence[object]:
        round = self._host.state.round
        if not self._host.floor or round.number == PITCH_IT:
            return [calls.PitchOver()] * bool(self._host.floor)
        players = round.survivors
        return [
            *(calls.NounsWanted(player) for player in players if player != self._host.floor),
            *(calls.FloorPassed(player, by_pause=True) for player in players),
            *(calls.Ejection(player, "timer") for player in players),
            calls.Doubt("timer", players[:2]),
            *(call for player in players for call in (calls.Ejection(player, "hesitation"), calls.Nudge(player))),
        ]

    def observe(self, observation: Observation, *, leftover: bool) -> Sequence[object]:
        if isinstance(observation, Voiceprint | Bearing):
            self._voices.observe(observation)
        elif isinstance(observation, Activity) and self._stage:
            return self._passed_on(self._stage.observe(self._host, observation, leftover=leftover))
        elif isinstance(observation, Activity) and self._introduction and not leftover:
            progress = self._introduction.observe(observation)
            self.wants_words |= progress is Progress.DONE
            return [calls.MoreTalkWanted()] * (progress is Progress.TOO_SHORT)
        return ()

    def story(self, utterance: Utterance) -> Sequence[object]:
        host = self._host
        in_time = host.open_to_protest and utterance.question == (host.asked.id if host.asked else host.scene_id)
        if in_time and is_protest(host, utterance, self._openers(utterance)):
            return [calls.Protest()]
        if self._stage and utterance.question == self._stage.id:
            return self._passed_on(self._stage.story(self._host, utterance))
        return self._introduced() if utterance.exact and len(utterance.words) >= TYPED_WORDS else ()

    def hold(self, at: float) -> Sequence[object]:
        return self._stage.hold(self._host, at) if self._stage else ()

    def rule(self, *, heard_all: bool) -> Sequence[object]:
        self.wants_words = False
        if self._stage and self._stage.scene.running:
            return self._passed_on(self._stage.rule(self._host, heard_all=heard_all))
        return self._introduced() if self._introduction and self._introduction.done else ()

    def stand_still(self, start: float, end: float) -> None:
        if self._stage and self._stage.scene.running:
            self._stage.scene.stop(start)
            self._stage.scene.start(end)

    def talked_over(self) -> None:
        if self._stage:
            self._stage.scene.talked_over()

    def _openers(self, utterance: Utterance) -> float:
        """The chance that this was said in the voice of whoever opens the scene."""
        state, span = self._host.state, (utterance.start, utterance.end)
        opener = state.round.opener
        if utterance.exact or not (self._voices.knows(opener) and self._voices.within(*span)):
            return ANYONES
        return self._voices.chances(*span, state.present, disguised=scene_rules(state).disguised)[opener]

    def _passed_on(self, made: Sequence[object]) -> Sequence[object]:
        self.wants_words |= calls.WordsNeeded() in made
        return made

    def _introduced(self) -> Sequence[object]:
        if not (talk := self._introduction):
            return ()
        learnt = talk.start is not None and self._voices.learn(talk.player, talk.start, self._host.now)
        return [calls.VoiceHeard(talk.player, learnt, self._voices.alike(talk.player) if learnt else None)]
