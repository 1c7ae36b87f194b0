"""Hosting improv: learning voices, running scenes, and the wrenches and appeals that break into them."""

from collections.abc import Sequence
from dataclasses import replace
from math import ceil

from facilitator import events
from facilitator.cards.deck import Deck
from facilitator.games.common import Draw, Drawn, Fact, Move, Refusal
from facilitator.games.improv import moves
from facilitator.games.improv.rules import wrench_refusal
from facilitator.games.improv.state import PITCH_IT, Improv
from facilitator.games.ledger import Ledger
from facilitator.hearing.observations import Activity, Expectation, Observation, Sound, Utterance, Voiceprint
from facilitator.host import call_outs, listening
from facilitator.host.answers import NOBODY, read_card
from facilitator.host.commands import Command, Hearer, Interruption
from facilitator.host.dealer import effect_of
from facilitator.host.game_host import GameHost
from facilitator.host.improv import ImprovScript, introduction
from facilitator.host.introductions import Introduction, Progress
from facilitator.host.outputs import Answered, Bookmark, Cue, Playback
from facilitator.host.questions import Kind, OwnCards, Question, buttons
from facilitator.host.stage import Stage, scene_rules
from facilitator.host.wording import counted
from facilitator.referee import calls
from facilitator.referee.voices import Voices
from facilitator.speech import Effect, Line

WARNING_S = 10
EXTRA_TIME_S = 2
TYPED_INTRODUCTION = 5
"""Words that end an introduction when they are typed, there being no voice to learn."""


class ImprovHost(GameHost[Improv]):
    hears_voices = True

    def __init__(self, script: ImprovScript, ledger: Ledger[Improv], *, saved: bool) -> None:
        super().__init__(script, ledger, saved=saved)
        self.voices = Voices()
        self._stage: Stage | None = None
        self._opened: int | None = None
        """The entry that opened the scene on stage."""
        self._introduction = Introduction()
        self._forgotten = [
            p for p, learnt in self.state.introduced.items() if learnt and self.state.round.number < PITCH_IT
        ]
        """Whose voices a resumed game must learn again."""
        self._deaf = False
        """The microphone has failed, which holds a scene as a pause does."""
        self._last_words = ""

    @property
    def hearer(self) -> Hearer:
        return replace(super().hearer, wrenches=not self.paused)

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

    def prompt(self) -> events.Prompt:
        prompt, holder, round = super().prompt(), self.floor, self.state.round
        if not holder or self.paused:
            return prompt
        if round.number == PITCH_IT:
            return replace(prompt, answers=buttons("done"))
        others = [player for player in round.survivors if player != holder]
        if scene_rules(self.state).passing != calls.Passing.STARE:
            others = [others[round.survivors.index(holder) % len(others)]]
        label = self.wording.text
        return replace(
            prompt, answers=tuple(events.Button(label("pass_to", player=p), f"{self.wake} over to {p}") for p in others)
        )

    def foresee(self) -> list[str]:
        if not self.floor:
            return super().foresee()
        say, survivors = self.wording, self.state.round.survivors
        if self.state.round.number == PITCH_IT:
            return self.rehearse([moves.Pitched(self.floor)])
        rulings = [self.rehearse([moves.Ejected(player, "timer")]) for player in survivors]
        others = [say.text(key, player=p) for key in ("name_cue", "ejected_hesitation", "nudge") for p in survivors]
        return [
            *others[: len(survivors)],
            *(lines[0] for lines in rulings),
            say.text("ask_floor_timer"),
            *others,
            *rulings[0],
        ]

    def proceed(self, *, full: bool = False) -> None:
        state = self.state
        if state.scene is None or state.scene.doubt:
            self._stage = None
        if self._forgotten and not state.winners:
            self._introduction = Introduction()
            self.talk.ask(introduction(self._forgotten[0], state, self.wording), self._excuse, full=True)
            return
        if isinstance(self.ledger.step, moves.Introduce):
            self._introduction = Introduction()
            if not state.introduced and not full:
                self.talk.say("voices_why")
        super().proceed(full=full)
        if isinstance(self.ledger.step, moves.Play) and state.scene and not self._deaf:
            self._play(state.scene.holder)

    def _play(self, holder: str) -> None:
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
            self._say_time()
        key = "carry_on" if state.clock < state.full_clock else "go_pitch" if state.round.number == PITCH_IT else "go"
        self.talk.out += [self.wording(key, player=holder), events.Floor(holder)]

    def observe(self, observation: Observation, *, leftover: bool = False) -> None:
        super().observe(observation)
        if isinstance(observation, Voiceprint):
            self.voices.observe(observation)
        elif isinstance(observation, Activity) and self._stage:
            self._stage.anyone_spoke |= observation.sound != Sound.QUIET and not leftover
            self._take(self._stage.scene.observe(observation))
        elif isinstance(observation, Activity) and self._introducing and not leftover:
            match self._introduction.observe(observation):
                case Progress.TOO_SHORT:
                    self.talk.say("voice_more")
                case Progress.DONE:
                    self.wants_words = self._introduction.done = True

    def story(self, utterance: Utterance) -> None:
        if self._stage and utterance.question == self._stage.id:
            self._stage.anyone_spoke |= bool(utterance.words)
            self._take(self._stage.scene.story(utterance))
        elif self._introducing and utterance.exact and len(utterance.words) >= TYPED_INTRODUCTION:
            self._learn()

    def hold(self, at: float) -> None:
        if self._stage:
            self._stage.scene.stop(at)
            self._note(self._stage.progress(self.state, at, exactly=True))

    def rule(self) -> None:
        self.wants_words = False
        if self._stage and self._stage.scene.running:
            self._take(self._stage.scene.rule())
        elif self._introducing and self._introduction.done:
            self._learn()

    def talked_over(self) -> None:
        if self._stage:
            self._stage.scene.talked_over()

    def fault(self, reason: str) -> None:
        self._deaf = True
        self.remark(f"{reason} {self.wording.text('fault_in_scene')}" if self.floor else reason)

    def mended(self) -> None:
        self._deaf = False
        super().mended()

    def obey(self, found: Interruption, utterance: Utterance) -> None:
        # Whoever types "resume" with the microphone gone means to play on by keyboard.
        self._deaf &= found.command != Command.RESUME
        if found.command == Command.WRENCH:
            start = utterance.words[found.start].start
            by_voice = None if utterance.exact else self.voices.identify(start, min(utterance.end, start + 1.5))
            self._wrench(found.player or utterance.speaker or by_voice, found.rest)
        else:
            super().obey(found, utterance)

    def command(self, found: Interruption) -> None:
        stage, say = self._stage, self.wording
        match found.command:
            case Command.TIME if self.state.scene:
                self._say_time()
            case Command.HELP if self.floor:
                pitch = self.state.round.number == PITCH_IT
                self.talk.out.append(say.explain("help_pitch" if pitch else "help_scene"))
                self.talk.out += [] if wrench_refusal(self.state, None) else [say.explain("help_wrench")]
            case Command.MORE_TIME if found.player:
                seconds = found.number or self.state.allowances[found.player] + EXTRA_TIME_S
                return self.attempt(moves.Allowed(found.player, seconds))
            case Command.FLOOR if stage and self.floor and not self.paused:
                stage.scene.start(self.now)
                return self._take(stage.scene.hand_to(found.player, self.now))
            case Command.HESITATION | Command.NOUNS | Command.REPETITION if stage and self.floor:
                return self._call_out(call_outs.accuse(found.command, self.state, stage.scene, say))
            case Command.CHALLENGE:
                return self._challenge()
            case _:
                return super().command(found)
        return self.carry_on()

    def retract(self, place: int, line: Line) -> Fact:
        before = self.state
        fact = super().retract(place, line)
        self._stage = None
        if before.money != self.state.money:
            self.talk.say("return_chips")
        if isinstance(fact, moves.Introduced):
            self.voices.forget(fact.player)
        elif isinstance(fact, moves.Ejected):
            self._note([moves.Doubted(fact.reason)])
        return fact

    def _note(self, news: Sequence[Move]) -> None:
        if news:
            self.commit(news, undoable=False)

    def _say_time(self) -> None:
        self.talk.say("time_left", seconds=counted(ceil(self.clock().left - 0.01), "second").capitalize())

    def _take(self, made: Sequence[calls.Call]) -> None:
        stage, out = self._stage, self.talk.out
        if stage is None:
            return None
        for call in made:
            match call:
                case calls.Told(player, words):
                    self._note(stage.nouns(self.state, player, words))
                case calls.FloorPassed(player, by_pause):
                    out += [Cue(self.wording("name_cue", player=player))] if by_pause else []
                    self._note(stage.progress(self.state, self.now))
                case calls.Nudge(player, fillers):
                    self.talk.say("nudge_fillers" if fillers else "nudge", player=player)
                case calls.Tick(left):
                    out.append(Cue(Effect.WARNING if left == WARNING_S else Effect.TICK))
                case calls.TimeUp():
                    stage.buzzer = self.now
                    out.append(events.Buzzer())
                case calls.WordsNeeded():
                    self.wants_words = True
                case calls.Ejection() | calls.Doubt() | calls.PitchOver():
                    return self._end(stage, call)
        return self._note(stage.progress(self.state, self.now))

    def _end(self, stage: Stage, call: calls.Ejection | calls.Doubt | calls.PitchOver) -> None:
        self._note(stage.progress(self.state, self.now, exactly=True))
        self._bookmark(stage)
        match call:
            case calls.Ejection(player, reason):
                self.talk.out.append(Answered({"kind": Kind.FLOOR.value}, player))
                self.commit([moves.Ejected(player, reason), *([] if stage.anyone_spoke else [moves.Adjourned()])])
            case calls.Doubt(reason):
                self._note([moves.Doubted(reason)])
            case calls.PitchOver():
                self.commit([moves.Pitched(stage.scene.holder)], undoable=stage.scene.seconds_left > 0)
        self.proceed()

    def _bookmark(self, stage: Stage) -> None:
        spoken = [turn for turn in stage.scene.turns if turn.words]
        self._last_words = call_outs.quote(spoken[-1]) if spoken else ""
        self.talk.out.append(Bookmark())

    @property
    def _introducing(self) -> str | None:
        asked = self.question
        return asked.player if asked and asked.kind == Kind.VOICE and not self.paused else None

    def _learn(self) -> None:
        player, start = self._introducing or "", self._introduction.start
        learnt = start is not None and self.voices.learn(player, start, self.now)
        if self._forgotten:
            self._forgotten.remove(player)
            self.talk.say("voice_learnt")
        else:
            self.commit([moves.Introduced(player, learnt)])
        if learnt and (other := self.voices.alike(player)):
            self.talk.say("voices_alike", player=player, other=other)
        self.proceed()

    def _excuse(self, answer: str) -> None:
        self._forgotten = self._forgotten[1:] if answer == "skip" else []
        self.proceed()

    def _wrench(self, thrower: str | None, rest: str) -> None:
        if refusal := wrench_refusal(self.state, thrower):
            return self.refuse(refusal)
        if thrower:
            self.talk.out.append(Answered({"kind": Kind.THROWER.value}, thrower))
            return self.attempt(moves.Thrown(thrower), *self._wrench_named(rest))

        def take(player: str) -> None:
            return self.carry_on() if player == NOBODY else self._wrench(player, rest)

        say, armed = self.wording.text, [player for player in self.names if self.state.wrenches[player]]
        question = Question(
            Kind.THROWER,
            say("ask_thrower"),
            say("ask_thrower_full"),
            buttons=buttons(*armed, "nobody"),
            names=self.names,
        )
        return self.talk.ask(question, take, aside=True)

    def _wrench_named(self, rest: str) -> list[Move]:
        """The card, if the words after the shout name one. They may just as well be someone's story."""
        dealer = self.script.dealer
        question = dealer.question(self.state, Draw(Deck.WRENCHES), self.wording)
        reading = read_card(rest, replace(question, own_cards=OwnCards.IN_USE))
        if reading is None:
            return []
        own_box = self.state.plan.cards == "table" and any(card.number == 0 for _, card in self.state.played)
        if isinstance(reading.value, str) and not own_box and not (effect_of(rest) and len(rest.split()) <= 4):
            return []
        card = dealer.named(self.state, Deck.WRENCHES, reading.value)
        if isinstance(card, Refusal):
            self.talk.say(card.reason, **card.details)
            return []
        return [Drawn(Deck.WRENCHES, card)]

    def _call_out(self, accusation: call_outs.Accusation | Refusal) -> None:
        if isinstance(accusation, Refusal):
            return self.refuse(accusation)

        def uphold() -> None:
            if self._stage:
                self._bookmark(self._stage)
            self.attempt(moves.Ejected(accusation.player, "call-out"))

        self.talk.out += accusation.evidence
        return self.talk.confirm(self.wording.text("ask_uphold"), uphold, lambda: self.refuse(Refusal("not_upheld")))

    def _challenge(self) -> None:
        place, say = self.ledger.last(moves.Ejected), self.wording
        fact = None if place is None else self.ledger.entries[place].facts[0]
        if place is None or not isinstance(fact, moves.Ejected) or self.ledger.last_entry_with(moves.Pitched):
            return self.refuse(Refusal("no_challenge"))

        def overturn() -> None:
            self.retract(place, say("overturned"))
            self.paused = False
            self.proceed(full=True)

        self.talk.out.append(
            Playback(say("challenge_words", words=self._last_words) if self._last_words else say("challenge_silence"))
        )
        return self.talk.confirm(
            say.text("ask_stands", player=fact.player), lambda: self.refuse(Refusal("call_stands")), overturn
        )
