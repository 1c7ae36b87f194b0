"""Hosting improv: opening its scenes, and turning the referee's calls into moves."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from math import ceil
from typing import Any, NamedTuple, Self, TypeVar

from facilitator.games.improv import decks
from facilitator.games.improv.events import Buzzer, Floor
from facilitator.games.improv.offers import offers
from facilitator.games.improv.questions import FloorQuestion
from facilitator.games.improv.referee import calls
from facilitator.games.improv.rules import moves
from facilitator.games.improv.rules.appeals import charges
from facilitator.games.improv.rules.state import NOUNS_A_TURN, PITCH_IT, PROPS, Improv
from facilitator.games.improv.script import introduction
from facilitator.games.improv.shouts import hesitation, monkey_wrench
from facilitator.host.dialogue import proceed
from facilitator.host.game_host import GameHost, commit
from facilitator.host.host import Next, Proposal, then
from facilitator.host.inputs import Equipment
from facilitator.host.modes import Asking, Idle, InScene
from facilitator.host.offers import Offer
from facilitator.host.outputs import Answered, Bookmark, Cue
from facilitator.language.phrasing import counted, listed
from facilitator.rules.shape import Move, NewCard, Readied, Refusal
from facilitator.speaking.speech import Effect, Line
from facilitator.understanding.attention import Attention
from facilitator.understanding.context import Shout
from facilitator.understanding.questions import Question, ReadyQuestion

WARNING_S = 10
A_START = 4
"""Words of story after which a card has been played."""
AT_A_TIME = 3
"""As many nouns as anyone can keep in their head while telling a story."""
LAUGHTER_LINGERS_S, AFTER_LAUGHTER_S, AFTER_AN_ARGUMENT_S = 1.0, 0.6, 2.0

Hosted = TypeVar("Hosted", bound="ImprovHost")


class Staging(NamedTuple):
    id: int
    """Marks the utterances that began in this scene."""
    scene: int
    of: tuple[object, ...]
    """A scene is refereed afresh when any of this changes."""


@dataclass(frozen=True, kw_only=True)
class ImprovHost(GameHost[Improv]):
    staging: Staging | None = None
    told: int = 0
    """Words of story since the last card was read."""
    evidence: calls.Evidence = calls.Evidence()  # noqa: RUF009, since it is frozen
    """What the referee had when play last stopped."""
    last_words: calls.Quote | None = None
    """Before the last call."""
    forgotten: frozenset[str] = frozenset()
    """By identity, those whose voices a resumed game must learn again, since none is stored."""
    opening: bool = False
    """A scene has been opened after an ejection, and its opener has not begun."""
    lull: bool = False
    """The next scene waits for laughter to die down, and needs no "ready"."""
    resumed: bool = False
    """The table has yet to say that it is there."""
    no_screen: bool = False
    """The table has said so. A terminal counts as one, though its laptop may be across the room."""

    @property
    def floor(self) -> str | None:
        return self.state.scene.holder if self.state.scene and self.scene_id and not self.question else None

    @property
    def scene_id(self) -> int | None:
        """Of the scene that is under way, running or not."""
        return self.staging.id if self.staging and self.staging.of == _staged(self) else None

    @property
    def shouts(self) -> tuple[Shout, ...]:
        state, holder = self.state, self.floor
        cards = self.script.dealer.decks[decks.WRENCHES]
        wrench = monkey_wrench(cards, own_box=state.own_box, dealt=bool(state.held))
        return (wrench, hesitation(holder)) if holder and "hesitation" in charges(state) else (wrench,)

    @property
    def open_to_protest(self) -> bool:
        return self.state.plan.protests and (self.lull or (self.opening and bool(self.floor)))

    def offers(self) -> Iterable[Offer]:
        return offers(self)

    def equipped(self, equipment: Equipment) -> Self:
        return super().equipped(replace(equipment, screen=equipment.screen and not self.no_screen))

    def allows(self, move: Move) -> bool:
        played = isinstance(move, NewCard) and self.scene_id and self.told >= A_START
        return not played and super().allows(move)

    def greet(self) -> Next[Self]:
        host = yield from super().greet()
        learnt = (player for player, learnt in host.state.introduced.items() if learnt)
        return replace(host, forgotten=frozenset(map(host.state.identity, learnt)), resumed=bool(host.ledger.entries))

    def catch_up(self) -> Next[Self]:
        host = yield from commit(self, [Readied()] * self.lull, undoable=False)
        return (yield from GameHost.catch_up(replace(host, lull=False)))

    def due(self) -> Question | None:
        if forgotten := _to_relearn(self):
            question = introduction(forgotten, self.state, self.wording)
            return replace(question, text=question.full)
        waits = self.resumed and isinstance(self.ledger.step, moves.Play)
        return ReadyQuestion(self.wording.text("ask_ready", 0)) if waits else super().due()

    def take(self, answer: Any) -> Proposal[Self]:
        if player := _to_relearn(self):
            rest = self.forgotten - {self.state.identity(player)} if answer == "skip" else frozenset()
            return Proposal(proceed(replace(self, forgotten=rest)))
        host = replace(self, resumed=False)
        match self.ledger.step, self.mode:
            case step, _ if self.lull or isinstance(step, moves.Play):
                return Proposal(proceed(host))
            case moves.AskFloor(reason), _ if self.state.plays(answer):
                return Proposal(eject(host, answer, reason))
            case moves.AskThumbs() as step, Asking() as asked:
                proposed = self.script.moves(self.state, step, answer)
                if not isinstance(proposed, Refusal) and isinstance(proposed[0], moves.Thumbed):
                    return Proposal(_count(host, asked, proposed))
        return GameHost.take(host, answer)

    def play(self) -> Next[Self]:
        state, say = self.state, self.wording
        if self.deaf or not state.scene:
            yield say("waiting_to_hear")
            return replace(self, mode=Idle())
        holder, pitching = state.scene.holder, state.round.number == PITCH_IT
        if self.scene_id:
            yield from [say("carry_on", player=holder)] * (state.clock > 0)
            return replace(self, mode=InScene())
        begun, nouns = state.clock < state.full_clock, nouns_aloud(self, holder)
        yield from [time_left(self)] * begun + nouns
        key = "carry_on" if begun else "go_pitch" if pitching else "go"
        # Their name has only just been said, with their nouns.
        again = begun or (self.staging and self.staging.scene == state.scenes)
        named = nouns or (pitching and state.plan.cards == "app" and not (again or state.wrench))
        yield from (say(f"{key}_unnamed" if named else key, player=holder), Floor(holder))
        id = self.serial + 1
        opening = bool(state.round.ejected) and not begun
        staging = Staging(id, state.scenes, _staged(self))
        return replace(self, mode=InScene(), serial=id, staging=staging, told=0, opening=opening)

    def called(self, call: object) -> Next[Self]:
        say = self.wording
        match call:
            case calls.Noted(news, told):
                told += self.told
                begun = told >= A_START or (told and any(isinstance(move, moves.Passed) for move in news))
                return commit(replace(self, told=told, opening=self.opening and not begun), news, undoable=False)
            case calls.Protest():
                return _hold(self)
            case calls.Stopped(evidence):
                mode = Idle() if isinstance(self.mode, InScene) else self.mode
                return then(replace(self, evidence=evidence, mode=mode))
            case calls.FloorPassed(player, by_pause=True):
                return then(self, Cue(say("name_cue", player=player)))
            case calls.NounsWanted(player):
                return then(self, *nouns_aloud(self, player))
            case calls.Nudge(player, fillers):
                return then(self, say("nudge_fillers" if fillers else "nudge", player=player))
            case calls.Misdirected(player):
                return then(self, Cue(say("already_out", player=player)))
            case calls.Tick(left):
                return then(self, Cue(Effect.WARNING if left == WARNING_S else Effect.TICK))
            case calls.TimeUp():
                return then(self, Buzzer())
            case calls.Ejection() | calls.Doubt() | calls.PitchOver():
                return end_scene(self, call)
            case calls.MoreTalkWanted():
                return then(self, say("voice_more"))
            case calls.VoiceHeard():
                return _introduced(self, call)
        return then(self)


def few_nouns(host: ImprovHost, player: str) -> list[Line]:
    round = host.state.round
    left = round.hand(player).left[:AT_A_TIME]
    return [host.wording("hand", player=player, nouns=listed(left))] if left and round.number in NOUNS_A_TURN else []


def nouns_aloud(host: ImprovHost, player: str) -> list[Line]:
    return [] if host.script.equipment.screen else few_nouns(host, player)


def time_left(host: ImprovHost) -> Line:
    if not host.state.scene:
        return host.wording("no_clock")
    return host.wording("time_left", seconds=counted(ceil(host.state.clock - 0.01), "second").capitalize())


def bookmark(host: Hosted) -> Next[Hosted]:
    """A call is being made, which may be challenged."""
    return then(replace(host, last_words=host.evidence.last_words), Bookmark())


def end_scene(host: Hosted, call: calls.Ejection | calls.Doubt | calls.PitchOver) -> Next[Hosted]:
    host = yield from bookmark(host)
    match call:
        case calls.Ejection(player, reason):
            yield Answered({"kind": FloorQuestion.kind}, player)
            return (yield from eject(host, player, reason, empty_room=not host.evidence.anyone_spoke))
        case calls.Doubt(reason, suspects):
            host = yield from commit(host, [moves.Doubted(reason, suspects)], undoable=False)
        case calls.PitchOver():
            host = yield from commit(host, [moves.Pitched(host.state.round.opener)], undoable=host.state.clock > 0)
    return (yield from proceed(host))


def eject(host: Hosted, player: str, reason: str, *, empty_room: bool = False) -> Next[Hosted]:
    """An ejection gets its moment. Live, the laugh comes after the verdict, so the host always listens for one."""
    state, call = host.state, moves.KnockedOut(player, reason)
    goes_on = len(state.round.survivors) > 2
    leads_in = goes_on and state.plan.cards == "app" and state.number != PROPS
    lull = leads_in and (host.script.equipment.microphone or host.now - host.laughed < LAUGHTER_LINGERS_S)
    host = yield from commit(host, [call, moves.Adjourned()] if goes_on and (empty_room or lull) else [call])
    if empty_room and goes_on:
        yield host.wording("adjourned")
    elif lull and isinstance(host.due(), ReadyQuestion):
        return _hushed(replace(host, lull=True), AFTER_LAUGHTER_S)
    return (yield from proceed(host))


def _hold(host: Hosted) -> Next[Hosted]:
    host = yield from commit(host, [moves.Adjourned()] * (not host.lull), undoable=False)
    return _hushed(replace(host, lull=False, opening=False), AFTER_AN_ARGUMENT_S)


def _hushed(host: Hosted, seconds: float) -> Hosted:
    """The table is busy with the last call, so only a plain "ready" is meant for the host."""
    id, question = host.serial + 1, host.due() or ReadyQuestion()
    return replace(host, serial=id, mode=Asking(question=question, id=id, attention=Attention(drift=1), hush=seconds))


def _count(host: Hosted, asked: Asking, thumbs: Sequence[Move]) -> Next[Hosted]:
    """Thumbs come on each other's heels, so the question stays open and is not put again."""
    host = yield from commit(host, thumbs)
    return replace(host, mode=Asking(question=host.due() or asked.question, id=asked.id))


def _staged(host: ImprovHost) -> tuple[object, ...]:
    state = host.state
    if state.scene is None or state.scene.doubt:
        return ()
    return host.rewrites, state.scenes, state.round.survivors, state.present


def _to_relearn(host: ImprovHost) -> str | None:
    """Someone who is away is asked when they are back."""
    state = host.state
    if not (host.forgotten and state.plan.voices) or state.played_out or state.too_few or state.number == PITCH_IT:
        return None
    waiting = (player for player in state.arrivals if state.identity(player) in host.forgotten)
    return next((player for player in waiting if player in state.present and state.introduced.get(player)), None)


def _introduced(host: Hosted, heard: calls.VoiceHeard) -> Next[Hosted]:
    if _to_relearn(host):
        yield host.wording("voice_learnt")
        host = replace(host, forgotten=host.forgotten - {host.state.identity(heard.player)})
    else:
        host = yield from commit(host, [moves.Introduced(heard.player, heard.learnt)])
    if heard.alike:
        yield host.wording("voices_alike", player=heard.player, other=heard.alike)
    return (yield from proceed(host))
