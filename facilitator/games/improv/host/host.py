"""Hosting improv: running its scenes, with the referee's calls turned into moves."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from math import ceil

from facilitator.games.improv.events import Buzzer, Floor
from facilitator.games.improv.host import appeals, nouns, offers, wrenches
from facilitator.games.improv.host.introductions import Introductions
from facilitator.games.improv.host.stage import Stage, cast, scene_rules
from facilitator.games.improv.questions import FloorQuestion
from facilitator.games.improv.referee import calls
from facilitator.games.improv.referee.voices.voices import Voices
from facilitator.games.improv.rules import moves
from facilitator.games.improv.rules.play import wrench_refusal
from facilitator.games.improv.rules.state import PITCH_IT, Improv
from facilitator.games.improv.script import ImprovScript
from facilitator.hearing.observations import Activity, Bearing, Expectation, Observation, Sound, Utterance, Voiceprint
from facilitator.host import listening
from facilitator.host.game_host import GameHost
from facilitator.host.offers import Offer
from facilitator.host.outputs import Answered, Bookmark, Cue
from facilitator.language.phrasing import counted, listed
from facilitator.rules.ledger import Ledger
from facilitator.rules.shape import OUT_OF_TURN, Fact, Move, NewCard, Refusal
from facilitator.speaking.speech import Effect, Line
from facilitator.understanding.interruptions import Command, Hearer, Interruption
from facilitator.views import events

WARNING_S = 10
A_START = 4
"""Words of story after which a card has been played."""


class ImprovHost(GameHost[Improv]):
    hears_voices = True

    def __init__(
        self, script: ImprovScript, ledger: Ledger[Improv], commands: tuple[Command, ...], *, saved: bool
    ) -> None:
        super().__init__(script, ledger, commands, saved=saved)
        self.voices = Voices()
        self._arrivals = self.state.arrivals
        """The names that the voices go by."""
        self._stage: Stage | None = None
        self._opened: int | None = None
        """The entry that opened the scene on stage."""
        self._introductions = Introductions(self, self.voices)
        self._deaf = False
        """The microphone has failed, which holds a scene as a pause does."""
        self._last_turn: calls.Turn | None = None

    @property
    def hearer(self) -> Hearer:
        return replace(super().hearer, shouts=() if self.paused else (wrenches.MONKEY_WRENCH,))

    @property
    def floor(self) -> str | None:
        return self._stage.scene.holder if self._stage and not self.question else None

    def clock(self) -> events.Clock:
        if self._stage:
            return events.Clock(self._stage.scene.seconds_left, self.state.full_clock, self._stage.scene.running)
        return events.Clock(self.state.clock, self.state.full_clock, False) if self.state.scene else super().clock()

    def expectation(self) -> Expectation:
        if self._stage is None or not self.floor or self.paused or self.hearer.attentive:
            return super().expectation()
        return listening.for_story(self.hearer, self.state.round.hand(self.floor).left, self._stage.id)

    def offers(self) -> Iterable[Offer]:
        return offers.offers(self)

    def foresee(self) -> list[str]:
        if not self.floor:
            return super().foresee()
        say, survivors = self.wording, self.state.round.survivors
        if self.state.round.number == PITCH_IT:
            return self.rehearse([moves.Pitched(self.floor)])
        rulings = [self.rehearse([moves.KnockedOut(player, "timer")]) for player in survivors]
        others = [say.text(key, player=p) for key in ("name_cue", "ejected_hesitation", "nudge") for p in survivors]
        return [
            *(line.text for p in survivors if p != self.floor for line in nouns.aloud(self, p)),
            *others[: len(survivors)],
            *(line for lines in rulings for line in lines[:1]),
            say.text("ask_floor_timer", players=listed(survivors[:2], "or")),
            *others,
            *(line for lines in rulings[:1] for line in lines),
        ]

    def proceed(self, *, full: bool = False) -> None:
        state = self.state
        self.table_changed()
        if self._introductions.relearn(full):
            return
        super().proceed(full=full)
        if isinstance(self.ledger.step, moves.Play) and state.scene:
            self._play(state.scene.holder)

    def revised(self) -> None:
        self._stage = None

    def table_changed(self) -> None:
        state, stage = self.state, self._stage
        if stage and (state.scene is None or state.scene.doubt or stage.cast != cast(state)):
            self._stage = None
        if self._arrivals != state.arrivals:
            self.voices.rename(dict(zip(self._arrivals, state.arrivals, strict=False)))
            self._arrivals = state.arrivals

    def speaker_of(self, utterance: Utterance) -> str | None:
        if utterance.exact or (self.state.scene and scene_rules(self.state).disguised):
            return super().speaker_of(utterance)
        return self.voices.identify(max(utterance.start, utterance.end - 2), utterance.end, self.state.present)

    def in_play(self) -> Iterable[Line]:
        return [*super().in_play(), *(nouns.aloud(self, self.floor) if self.floor else ())]

    def _play(self, holder: str) -> None:
        if self._deaf:
            self.talk.say("waiting_to_hear")
            return
        state = self.state
        opened = self.ledger.last_entry_with(moves.SceneOpened, moves.SceneResumed)
        if self._stage and self._opened == opened:
            self._stage.scene.change(scene_rules(state))
            self._stage.scene.start(self.now)
            if self._stage.scene.seconds_left > 0:
                self.talk.say("carry_on", player=holder)
            return
        self._stage, self._opened = (
            Stage(state, holder, self.voices, self.script.dealer, self.now, next(self.talk.ids)),
            opened,
        )
        if state.clock < state.full_clock:
            self.talk.out.append(self.time_left())
        key = "carry_on" if state.clock < state.full_clock else "go_pitch" if state.round.number == PITCH_IT else "go"
        self.talk.out += nouns.aloud(self, holder)
        # Their name may have only just been said, with their nouns.
        named = [output.key for output in self.talk.out if isinstance(output, Line)][-1:] == ["hand"]
        self.talk.out += [self.wording(f"{key}_unnamed" if named else key, player=holder), Floor(holder)]

    def observe(self, observation: Observation, *, leftover: bool = False) -> None:
        super().observe(observation)
        if isinstance(observation, Voiceprint | Bearing):
            self.voices.observe(observation)
        elif isinstance(observation, Activity) and self._stage:
            self._stage.anyone_spoke |= observation.sound != Sound.QUIET and not leftover
            self._stage.prompter.observe(observation)
            self._take(self._stage.scene.observe(observation))
        elif isinstance(observation, Activity) and not leftover:
            self._introductions.observe(observation)

    def story(self, utterance: Utterance) -> None:
        if self._stage and utterance.question == self._stage.id:
            self._stage.anyone_spoke |= bool(utterance.words)
            self._take(self._stage.scene.story(utterance))
        elif utterance.exact:
            self._introductions.typed(utterance)

    def hold(self, at: float) -> None:
        if self._stage:
            self._stage.scene.stop(at)
            self._note(self._stage.progress(self.state, at, exactly=True))

    def rule(self, *, heard_all: bool) -> None:
        self.wants_words = False
        if self._stage and self._stage.scene.running:
            self._take(self._stage.scene.rule(heard_all=heard_all))
        else:
            self._introductions.finish()

    def stand_still(self, start: float, end: float) -> None:
        """The tape ran under the host's voice, and the clock must not."""
        if self._stage and self._stage.scene.running:
            self._stage.scene.stop(start)
            self._stage.scene.start(end)

    def talked_over(self) -> None:
        if self._stage:
            self._stage.scene.talked_over()

    def fault(self, reason: str) -> None:
        self._deaf = True
        super().fault(reason)

    def mended(self) -> None:
        self._deaf = False
        super().mended()

    def resume(self) -> None:
        # Whoever types "resume" with the microphone gone means to play on by keyboard.
        self._deaf = False
        super().resume()

    def help(self) -> None:
        if self.paused or not self.floor:
            return super().help()
        keys = ["help_pitch" if self.state.round.number == PITCH_IT else "help_scene"]
        keys += [] if wrench_refusal(self.state, None) else ["help_wrench"]
        return self.tell(*map(self.wording.explain, keys))

    def time_left(self) -> Line:
        if not self.state.scene:
            return super().time_left()
        return self.wording("time_left", seconds=counted(ceil(self.clock().left - 0.01), "second").capitalize())

    def allows(self, move: Move) -> bool:
        played = isinstance(move, NewCard) and self._stage is not None and self._stage.told >= A_START
        return not played and super().allows(move)

    def new_card(self, letter: str) -> None:
        if not self.allows(NewCard(letter)):
            return self.refuse(Refusal("no_new_card"))
        return super().new_card(letter)

    def wrench(self, found: Interruption) -> None:
        utterance = found.utterance
        start, thrower = utterance.words[found.start].start, found.player or utterance.speaker
        by_voice = (
            None
            if utterance.exact
            else self.voices.identify(start, min(utterance.end, start + 1.5), self.state.present)
        )
        if self._stage and not wrench_refusal(self.state, thrower):
            self._stage.told = 0
        wrenches.throw(self, thrower or by_voice, found.rest)

    def hand_over(self, player: str | None) -> None:
        if not (self._stage and self.floor) or self.paused:
            return self.refuse(OUT_OF_TURN)
        self._stage.scene.start(self.now)
        made = self._stage.scene.hand_to(player, self.now)
        # Unlike a pass in the story, one that is ordered is a call of the table's, which undo takes back.
        for move in self._stage.progress(self.state, self.now):
            self.commit([move], undoable=isinstance(move, moves.Passed))
        return self._take(made)

    def call_out(self, charge: str) -> None:
        if not ((stage := self._stage) and self.floor):
            return self.refuse(OUT_OF_TURN)
        return appeals.call_out(self, charge, stage.scene, lambda: self._bookmark(stage))

    def challenge(self) -> None:
        appeals.challenge(self, self._last_turn)

    def retract(self, place: int, line: Line) -> Fact:
        before = self.state
        fact = super().retract(place, line)
        self._stage = None
        self.table_changed()
        if before.round.takings != self.state.round.takings and before.money != self.state.money:
            self.talk.say("return_chips")
        if isinstance(fact, moves.Introduced):
            self.voices.forget(fact.player)
        elif isinstance(fact, moves.KnockedOut) and fact.reason != moves.CONCEDED:
            self._note([moves.Doubted(fact.reason)])
        return fact

    def _note(self, news: Sequence[Move]) -> None:
        if news:
            self.commit(news, undoable=False)

    def _take(self, made: Sequence[calls.Call]) -> None:
        stage, out = self._stage, self.talk.out
        if stage is None:
            return None
        for call in made:
            match call:
                case calls.Told(player, words):
                    stage.told += len(words)
                    self._note(stage.nouns(self.state, player, words))
                case calls.FloorPassed(player, by_pause):
                    out += [Cue(self.wording("name_cue", player=player))] if by_pause else []
                    self._note(stage.progress(self.state, self.now))
                    stage.prompter.floor_passed(player)
                case calls.Nudge(player) if player == stage.prompter.untold and nouns.aloud(self, player):
                    nouns.give(self, stage.scene, stage.prompter)
                case calls.Nudge(player, fillers):
                    self.talk.say("nudge_fillers" if fillers else "nudge", player=player)
                case calls.Misdirected(player):
                    out.append(Cue(self.wording("already_out", player=player)))
                case calls.Tick(left):
                    out.append(Cue(Effect.WARNING if left == WARNING_S else Effect.TICK))
                case calls.TimeUp():
                    stage.buzzer = self.now
                    out.append(Buzzer())
                case calls.WordsNeeded():
                    self.wants_words = True
                case calls.Ejection() | calls.Doubt() | calls.PitchOver():
                    return self._end(stage, call)
        self._note(stage.progress(self.state, self.now))
        if not self.wants_words and stage.prompter.is_time(stage.scene, self.now):
            nouns.give(self, stage.scene, stage.prompter)
        return None

    def _end(self, stage: Stage, call: calls.Ejection | calls.Doubt | calls.PitchOver) -> None:
        self._note(stage.progress(self.state, self.now, exactly=True))
        self._bookmark(stage)
        match call:
            case calls.Ejection(player, reason):
                self.talk.out.append(Answered({"kind": FloorQuestion.kind}, player))
                self.commit([moves.KnockedOut(player, reason), *([] if stage.anyone_spoke else [moves.Adjourned()])])
            case calls.Doubt(reason, suspects):
                self._note([moves.Doubted(reason, suspects)])
            case calls.PitchOver():
                self.commit([moves.Pitched(stage.scene.holder)], undoable=stage.scene.seconds_left > 0)
        self.proceed()

    def _bookmark(self, stage: Stage) -> None:
        self._last_turn = next((turn for turn in reversed(stage.scene.turns) if turn.words), None)
        self.talk.out.append(Bookmark())
