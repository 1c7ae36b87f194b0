"""The commands that change the table. Each asks for whatever was left unsaid, and checks only what is in doubt."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any

from facilitator.hearing.observations import SURE, Utterance
from facilitator.host.game_host import GameHost
from facilitator.host.name_questions import NicknameQuestion, WhoQuestion
from facilitator.host.outputs import Answered
from facilitator.host.questions import YesNoQuestion, buttons
from facilitator.language.amounts import spoken
from facilitator.rules import table
from facilitator.rules.shape import Finish, GameState, Move, Proceed, Refusal
from facilitator.understanding.assent import CARRY_ON
from facilitator.understanding.changes import Request, read_changes
from facilitator.understanding.interruptions import Command, Interruption, whole
from facilitator.understanding.names import sounds_like, usable
from facilitator.understanding.outline import Outline, outline


def ask_who(host: GameHost[Any], key: str, among: Sequence[str], take: Callable[[str], None]) -> None:
    question = WhoQuestion(host.wording.text(key), buttons=buttons(*among, "nobody"), names=host.names)
    host.talk.ask(question, lambda player: take(player) if player else never_mind(host), aside=True)


def never_mind(host: GameHost[Any]) -> None:
    host.talk.open = None
    host.tell(host.wording("never_mind"))


def well_heard(utterance: Utterance) -> bool:
    return utterance.exact or utterance.confidence >= SURE


def make(host: GameHost[Any], move: Move, words: str, check: str = "", then: Callable[[], None] | None = None) -> None:
    """Make a move that nobody was asked for, once any `check` is agreed to. `words` would ask for it again."""
    if isinstance(refusal := host.ledger.rules.decide(host.state, move), Refusal):
        return host.refuse(refusal)
    due, was_waiting = host.script.question(host.state, host.ledger.step, host.wording), host.state.too_few

    def go() -> None:
        host.talk.out.append(Answered(due.fields if due else {}, f"{host.wake} {words}"))
        host.commit([move])
        host.table_changed()
        # People come and go during a pause, which ends only if it was for want of them, or the game has moved on.
        moved_on = isinstance(move, table.FinishCalled | table.RoundDropped) or host.state.played_out
        host.paused &= not (moved_on or (was_waiting and not host.state.too_few))
        host.talk.open = None
        (then or host.carry_on)()

    if check:
        return host.talk.confirm(YesNoQuestion(check, decline=CARRY_ON), go, lambda: never_mind(host))
    return go()


@dataclass(frozen=True)
class Changes:
    """What one utterance asked for, made in turn."""

    host: GameHost[Any]
    utterance: Utterance
    requests: Sequence[Request]

    def run(self) -> None:
        if not self.requests:
            return self.host.carry_on()
        request = self.requests[0]
        if request.later:
            return self.host.tell(self.host.wording("tell_me_then"))
        if request.player == "":
            request = replace(request, player=self.host.speaker_of(self.utterance))
        return _EFFECTS[request.kind](self, request)

    def leave(self, request: Request) -> None:
        if request.player is None:
            return self._ask_who("ask_who_leaves", self._state.present, request)
        return self._make(request, table.Left(request.player), f"{request.player} is leaving", "ask_leave")

    def back(self, request: Request) -> None:
        away = self._state.away
        if not (request.player or away):
            return self.host.refuse(Refusal("nobody_away"))
        if request.player is None and len(away) > 1:
            return self._ask_who("ask_who_is_back", away, request)
        player = request.player or away[0]
        return self._make(request, table.Returned(player), f"{player} is back", "ask_back")

    def all_back(self, request: Request) -> None:
        if not self._state.away:
            return self.host.resume()
        return self._instead(*(Request("back", player) for player in self._state.away))

    def join(self, request: Request) -> None:
        if len(self._state.players) < self._state.plan.most and (asking := self._name_trouble(request.name, "")):
            return self._ask_name(asking if request.name else self.host.wording.text("ask_newcomer"), request)
        words = f"{request.name} is joining" + (f" after {request.after}" if request.after else "")
        return self._make(request, table.Joined(request.name, request.after), words, "ask_join")

    def rename(self, request: Request) -> None:
        if (player := request.player) is None:
            return self._ask_who("ask_who_is_renamed", self._state.players, request)
        if asking := self._name_trouble(request.name, player):
            return self._ask_name(
                asking if request.name else self.host.wording.text("ask_new_name", player=player), request
            )
        words = f"change {player}'s name to {request.name}"
        return self._make(request, table.Renamed(player, request.name), words, "ask_rename")

    def last_round(self, request: Request) -> None:
        state = self._state
        rounds = [number for number in state.plan.schedule() if number >= state.number]
        # "One more round" is this one, if it has barely begun.
        ahead = request.more - state.untouched if request.more > 0 else -request.more
        number = request.number or rounds[min(ahead, len(rounds) - 1)]
        self._make(request, table.LastRoundCalled(number), f"stop after round {number}", "ask_last_round")

    def skip_round(self, request: Request) -> None:
        if request.number not in (None, self._state.number):
            return self.host.refuse(Refusal("only_this_round"))
        if self._state.next_round is None:
            return self._make(replace(request, sure=False), table.RoundDropped(), "skip this round", "ask_skip_last")
        return self._make(request, table.RoundDropped(), "skip this round", "ask_skip")

    def finish(self, request: Request) -> None:
        """It is always checked, since it turns the secrets face up."""
        if isinstance(self.host.ledger.step, Finish):
            return self.host.attempt(Proceed())
        key = "ask_finish" if self._state.untouched or not self._state.mid_round else "ask_finish_early"
        offered = isinstance(self.host.ledger.step, table.TooFew) and not self.host.paused
        return self._make(replace(request, sure=offered), table.FinishCalled(), "finish the game", key)

    @property
    def _state(self) -> GameState:
        state: GameState = self.host.state
        return state

    def _make(self, request: Request, change: table.TableChange, words: str, key: str) -> None:
        details: dict[str, Any] = {
            name: spoken(value) if isinstance(value, int) else value for name, value in vars(change).items()
        }
        check = "" if request.sure and well_heard(self.utterance) else self.host.wording.text(key, **details)
        make(self.host, change, words, check, replace(self, requests=self.requests[1:]).run)

    def _instead(self, *requests: Request) -> None:
        replace(self, requests=(*requests, *self.requests[1:])).run()

    def _answered(self, request: Request) -> None:
        """A reply to a question about it leaves no doubt that it was asked for."""
        replace(self, utterance=replace(self.utterance, confidence=1))._instead(replace(request, sure=True))

    def _ask_who(self, key: str, among: Sequence[str], request: Request) -> None:
        ask_who(self.host, key, among, lambda player: self._answered(replace(request, player=player)))

    def _ask_name(self, text: str, request: Request) -> None:
        def take(name: str) -> None:
            return self._answered(replace(request, name=name)) if name else never_mind(self.host)

        self.host.talk.ask(NicknameQuestion(text, buttons=buttons("never mind")), take, aside=True)

    def _name_trouble(self, name: str, own: str) -> str:
        """The question that gets a better name, if this one could not be told by ear."""
        others = [player for player in self._state.players if player != own]
        if other := name and sounds_like(name, (*others, self.host.wake)):
            return self.host.wording.text("ask_other_name", other=other)
        return "" if usable(name) else self.host.wording.text("ask_easier_name")


_EFFECTS: dict[str, Callable[[Changes, Request], None]] = {
    "leave": Changes.leave,
    "back": Changes.back,
    "all back": Changes.all_back,
    "join": Changes.join,
    "rename": Changes.rename,
    "last round": Changes.last_round,
    "skip round": Changes.skip_round,
    "finish": Changes.finish,
}
_PROMPTED = ("last round", "skip round", "finish")
"""The others mean nothing without a name."""


def _command(kind: str) -> Command:
    def asked_for(said: Outline) -> bool:
        return [request.kind for request in read_changes(said)[:1]] == [kind]

    def effect(host: GameHost[Any], found: Interruption) -> None:
        # With no reading, the words only sounded like the command's name.
        requests = read_changes(outline(found.rest, host.names)) or [Request(kind, sure=False)]
        Changes(host, found.utterance, requests).run()

    return Command(kind, effect, GameHost, whole(asked_for), prompted=kind in _PROMPTED, open_ended=True)


TABLE_COMMANDS = tuple(map(_command, _EFFECTS))
