"""What every host does: route what it hears, give its attention, pause, and stop."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from dataclasses import replace

from facilitator.hearing.observations import PLAUSIBLE, Activity, Expectation, Observation, Sound, Utterance
from facilitator.host import listening
from facilitator.host.dialogue import Dialogue
from facilitator.host.offers import Offer
from facilitator.host.outputs import Output
from facilitator.host.pieces import Pieces
from facilitator.host.questions import Question
from facilitator.host.wording import Wording
from facilitator.language.grammar import FUNCTION_WORDS
from facilitator.language.words import tokens
from facilitator.speaking.speech import Line
from facilitator.understanding.interruptions import ATTENTION, Command, Hearer, Interruption
from facilitator.views.events import Clock, Heard, Tableau

ATTENTION_S, LONGEST_ATTENTION_S = 3.5, 10


class Host(ABC):
    hears_voices = False
    """Whether voiceprints are worth computing."""
    saved = False

    def __init__(self, wake: str, commands: tuple[Command, ...]) -> None:
        self.wake, self.commands = wake, commands
        self.talk = Dialogue(lambda: self.wording)
        self.now = 0.0
        self.over = False
        self.paused = False
        self.wants_words = False
        """A ruling is due: pass on every word spoken so far, then call `rule`."""
        self._attention: tuple[float, float] | None = None
        """When it was given, and when speech was last heard."""
        self._pieces = Pieces()
        self._shown: Tableau | None = None

    @abstractmethod
    def begin(self) -> None: ...

    @abstractmethod
    def proceed(self, *, full: bool = False) -> None:
        """Ask what is due or let play run. `full` after a digression, when a bare "Ben?" would puzzle."""

    @abstractmethod
    def tableau(self) -> Tableau: ...

    @property
    def names(self) -> tuple[str, ...]:
        return ()

    @property
    def wording(self) -> Wording:
        return Wording(self.wake)

    @property
    def hearer(self) -> Hearer:
        return Hearer(
            self.wake,
            self.commands,
            self.names,
            asking=self.talk.open is not None,
            attentive=self._attention is not None,
            applies=self.can,
        )

    @property
    def question(self) -> Question | None:
        return self.talk.open.question if self.talk.open else None

    @property
    def asking(self) -> dict[str, object] | None:
        return self.question.fields if self.question else None

    @property
    def floor(self) -> str | None:
        return None

    @property
    def turn(self) -> str | None:
        """Who is being waited for."""
        return self.floor or (self.question.player if self.question else None)

    @property
    def undoing(self) -> str:
        """What "undo" would take back, if anything."""
        return ""

    def clock(self) -> Clock:
        return Clock(0, 0, running=False)

    def expectation(self) -> Expectation:
        asked = self.talk.open
        if asked is None or (self.paused and not asked.aside):
            return listening.for_question(None, self.hearer, 0)
        return listening.for_question(asked.question, self.hearer, asked.id)

    def offers(self) -> Iterable[Offer]:
        """Its own buttons, beside those that `prompts` gives every host."""
        return ()

    def foresee(self) -> list[str]:
        """Lines that may be needed next, likeliest first."""
        return [self.wording.text("attention")]

    def drain(self) -> list[Output]:
        """All that is to be done since the last call."""
        if not self.talk.out:
            return []
        outputs: list[Output] = []
        for output in (*self.talk.out, self.tableau()):
            if isinstance(output, Tableau):
                output = replace(output, paused=self.paused)
                if output == self._shown:
                    continue
                self._shown = output
            outputs.append(output)
        self.talk.out = []
        return outputs

    def observe(self, observation: Observation, *, leftover: bool = False) -> None:
        """`leftover` marks speech that began before the host last talked."""
        if self.over:
            return
        if isinstance(observation, Utterance):
            self._hear(observation)
        elif isinstance(observation, Activity):
            self.now = observation.end
            self._pass_time(observation)

    def interrupted_at(self, utterance: Utterance) -> float | None:
        """A cue's words are known before they are spoken, so a command in them can stop the clock on time."""
        found = self.hearer.find(utterance)
        return utterance.words[found.start].start if found else None

    def remark(self, text: str) -> None:
        self.hold(self.now)
        self.talk.out.append(Line(text))
        self.carry_on()

    def fault(self, reason: str) -> None:
        self.remark(reason)

    def mended(self) -> None:
        self.remark(self.wording.text("mended"))

    def carry_on(self) -> None:
        """Go back to what was interrupted."""
        if self.talk.open and self.talk.open.aside:
            self.talk.again()
        elif not self.paused:
            self.proceed(full=True)

    def amend(self, utterance: Utterance, *, woken: bool) -> bool:
        """Whether this corrects the answer before, rather than giving the next."""
        return False

    # A host with scenes has more to do at these moments.
    def hold(self, at: float) -> None: ...  # noqa: B027
    def story(self, utterance: Utterance) -> None: ...  # noqa: B027
    def rule(self, *, heard_all: bool) -> None: ...  # noqa: B027
    def talked_over(self) -> None: ...  # noqa: B027
    def stand_still(self, start: float, end: float) -> None: ...  # noqa: B027

    def _pass_time(self, activity: Activity) -> None:
        if self._attention is None:
            if not self.paused:
                self.talk.wait(activity)
            return
        given, heard = self._attention
        self._attention = given, self.now if activity.sound == Sound.SPEECH else heard
        if self.now - self._attention[1] >= ATTENTION_S or self.now - given >= LONGEST_ATTENTION_S:
            self._attention = None
            self.carry_on()

    def _hear(self, piece: Utterance) -> None:
        if piece.words:
            self.talk.out.append(Heard(piece.text, piece.finished))
        utterance, found = self._pieces.add(piece, self.hearer, self.talk.open)
        if self._pieces.incomplete:
            return
        if self.paused and not found and tokens(utterance.text) == ["resume"]:
            found = replace(self.hearer, attentive=True).find(utterance)
        attended = self._attention is not None and bool(utterance.words)
        if attended:
            self._attention = None
        found = found or self._unprompted_query(utterance)
        if found and not (self._may_answer(found) and self._answers(utterance, found.rest, found)):
            if found.start:
                before = utterance.words[: found.start]
                self.story(replace(utterance, words=before, end=before[-1].end, finished=True))
            self.hold(utterance.words[found.start].start)
            self.obey(found)
        elif not found and not self._answers(utterance, utterance.text):
            self.story(utterance)
            if attended and not self.question:
                self.carry_on()

    def _unprompted_query(self, utterance: Utterance) -> Interruption | None:
        """Outside a scene, a question about the game needs no wake word."""
        asked = self.question
        if not asked or self.paused or asked.sample or not utterance.finished or utterance.confidence < PLAUSIBLE:
            return None
        if self.talk.open and utterance.question != self.talk.open.id:
            return None  # The end of a story is no question.
        found = self.hearer.gist(utterance, utterance.text, woken=False)
        if not found or asked.any_words:
            return found
        # "What about B?" is a vote, and "can you move Ben to B?" a correction.
        claims = asked.claims(utterance.text, utterance.speaker)
        return None if claims and claims.values and claims.sure else found

    def _may_answer(self, found: Interruption) -> bool:
        """So that "Referee, skip" answers a question that offers "skip"."""
        question = self.question
        if not found.woken:
            return False
        if found.command == ATTENTION or (found.loose and not (question and question.any_words)):
            return True
        return (
            found.command in self.commands
            and question is not None
            and tokens(found.rest) in map(tokens, question.answers())
        )

    def _answers(self, utterance: Utterance, text: str, found: Interruption | None = None) -> bool:
        asked, woken = self.talk.open, found is not None
        if not text or (asked is None and not woken) or (self.paused and not woken and not (asked and asked.aside)):
            return False
        answer = replace(utterance, words=utterance.words[-len(text.split()) :])
        timely = woken or (asked is not None and utterance.question == asked.id)
        clear = answer.finished and answer.confidence >= PLAUSIBLE
        if timely and clear and not (asked and asked.aside) and self.amend(answer, woken=woken):
            return True
        if found and found.paraphrased and not found.command.informs:
            return False  # "Knock off the last two" is no token.
        if found and found.left:
            answer = replace(answer, words=answer.words[-found.left :])  # Nor is "back up one".
        return asked is not None and (asked.aside or not self.paused) and self.talk.hear(answer, woken=woken)

    def can(self, command: Command) -> bool:
        return isinstance(self, command.on)

    def obey(self, found: Interruption) -> None:
        if self.can(found.command):
            found.command.effect(self, found)
        else:
            self.tell(self.wording("not_now"))

    def tell(self, *lines: Line) -> None:
        self.talk.out += lines
        self.carry_on()

    def attend(self, rest: str) -> None:
        self.talk.say("unknown_command" if set(tokens(rest)) - FUNCTION_WORDS or len(tokens(rest)) > 2 else "attention")
        self._attention = self.now, self.now

    def pause(self) -> None:
        self.talk.say("still_paused" if self.paused else "paused")
        self.paused = True

    def resume(self) -> None:
        if self.paused:
            self.talk.say("resumed")
        self.paused = False
        self.carry_on()

    def undo(self, count: int = 1) -> None:
        self.tell(self.wording("nothing_to_undo"))

    def help(self) -> None:
        if self.paused:
            return self.talk.say("help_paused")
        easier = [Line(self.question.easier(self.wording), interruptible=True)] if self.question else []
        return self.tell(*easier, self.wording.explain("help_commands"), *self.more_help())

    def more_help(self) -> Iterable[Line]:
        return ()

    def rules(self) -> Iterable[Line]:
        return ()

    def in_play(self) -> Iterable[Line]:
        """What "repeat" says before the question."""
        return ()
