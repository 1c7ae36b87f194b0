"""The commands that change the table. Each asks for whatever was left unsaid."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from facilitator.host.dialogue import proceed, refuse
from facilitator.host.game_host import G, GameHost, attempt, commit
from facilitator.host.host import Effect, Next, Proposal, Stakes
from facilitator.host.modes import Idle, Paused
from facilitator.host.outputs import Answered
from facilitator.host.policy import clarify, obey
from facilitator.language.amounts import spoken
from facilitator.language.phrasing import listed
from facilitator.rules import table
from facilitator.rules.shape import Fact, Finish, Proceed, Refusal
from facilitator.understanding.changes import chained
from facilitator.understanding.intents import Request, Sureness
from facilitator.understanding.name_questions import NicknameQuestion, WhoQuestion
from facilitator.understanding.names import NOBODY, sounds_like, usable
from facilitator.understanding.questions import Question


class Change(NamedTuple):
    fact: Fact
    words: str
    """Those that would ask for it again, for a recording."""
    check: str
    """The key of the line that reads it back."""
    stakes: Stakes = Stakes.WEIGHTY


class Unsaid(NamedTuple):
    slot: str
    question: Question


Reader = Callable[[Any, Request], Change | Unsaid | Refusal]


def who(host: GameHost[Any], key: str, among: Sequence[str]) -> Unsaid:
    return Unsaid("player", WhoQuestion(host.wording.text(key), choices=(*among, NOBODY), names=host.names))


def changing(read: Reader) -> Effect:
    return lambda host, request: _propose(host, request, read)


def _propose(host: G, request: Request, read: Reader) -> Next[G] | Proposal[G]:
    """All that one breath asked for is read back and made together, as far as nothing is left unsaid."""
    changes: list[Change] = []
    trial, rest = host, request
    while isinstance(change := read(trial, rest), Change):
        outcome = host.script.play(trial.ledger, [change.fact], host.wording)
        if isinstance(outcome, Refusal):
            change = outcome
            break
        changes.append(change)
        if not (isinstance(rest.then, Request) and rest.then.command in _READERS):
            return _together(host, changes, None)
        trial, read, rest = replace(trial, ledger=outcome.ledger), _READERS[rest.then.command], rest.then
    if changes:
        return _together(host, changes, rest)
    return refuse(host, change) if isinstance(change, Refusal) else clarify(host, request, *change)


def _together(host: G, changes: Sequence[Change], rest: Request | None) -> Proposal[G]:
    say, first = host.wording, changes[0]
    details: dict[str, Any] = {
        name: spoken(value) if name == "number" else value for name, value in vars(first.fact).items()
    }
    what = listed(host.script.taken_back(change.fact, say) for change in changes)
    check = say.text("ask_changes", what=what) if changes[1:] else say.text(first.check, **details)
    return Proposal(_make(host, changes, rest), max(change.stakes for change in changes), check)


def _make(host: G, changes: Sequence[Change], rest: Request | None) -> Next[G]:
    due = host.due()
    yield Answered(due.fields if due else {}, f"{host.wake} {' and '.join(change.words for change in changes)}")
    for change in changes:
        host = yield from commit(host, [change.fact])
    if isinstance(host.mode, Paused) and host.mode.for_players and (host.state.played_out or not host.state.too_few):
        host = replace(host, mode=Idle())
    if rest:
        return (yield from obey(host if host.paused else replace(host, mode=Idle()), rest))
    return (yield from proceed(host, full=True))


def _leave(host: GameHost[Any], request: Request) -> Change | Unsaid:
    if not (player := request.about):
        return who(host, "ask_who_leaves", host.state.present)
    return Change(table.Left(player), f"{player} is leaving", "ask_leave")


def sit_out(host: GameHost[Any], request: Request) -> Change | Unsaid:
    """Where nobody can be ejected, giving up may mean this."""
    change = _leave(host, request)
    return change._replace(stakes=Stakes.GRAVE) if isinstance(change, Change) else change


def _back(host: GameHost[Any], request: Request) -> Change | Unsaid | Refusal:
    away = host.state.away
    if not (request.about or len(away) == 1):
        return who(host, "ask_who_is_back", away) if away else Refusal("nobody_away")
    player = request.about or away[0]
    return Change(table.Returned(player), f"{player} is back", "ask_back")


def _all_back(host: G, request: Request) -> Next[G]:
    everyone = chained([request.but(command="back", player=player) for player in host.state.away])
    return obey(host, everyone or Request("resume"))


def _join(host: GameHost[Any], request: Request) -> Change | Unsaid:
    if len(host.names) < host.state.plan.most and (unsaid := _better_name(host, request, "", "ask_newcomer")):
        return unsaid
    words = f"{request.name} is joining" + (f" after {request.after}" if request.after else "")
    return Change(table.Joined(request.name, request.after), words, "ask_join")


def _rename(host: GameHost[Any], request: Request) -> Change | Unsaid:
    if not (player := request.about):
        return who(host, "ask_who_is_renamed", host.names)
    words = f"change {player}'s name to {request.name}"
    change = Change(table.Renamed(player, request.name), words, "ask_rename", Stakes.MOVE)
    return _better_name(host, request, player, "ask_new_name") or change


def _better_name(host: GameHost[Any], request: Request, own: str, key: str) -> Unsaid | None:
    """The question for a name that is missing, or could not be told by ear. One typed into a box is that name."""
    other = sounds_like(request.name, (*(player for player in host.names if player != own), host.wake))
    if request.name and (request.sureness is Sureness.TAPPED or (usable(request.name) and not other)):
        return None
    key = key if not request.name else "ask_other_name" if other else "ask_easier_name"
    return Unsaid("name", NicknameQuestion(host.wording.text(key, player=own, other=other), choices=(NOBODY,)))


def _pronounce(host: GameHost[Any], request: Request) -> Change | Unsaid:
    if not (player := request.about):
        return who(host, "ask_who_is_pronounced", host.names)
    return Change(table.Pronounced(player, request.name), f"{player} is pronounced {request.name}", "ask_pronounce")


def _last_round(host: GameHost[Any], request: Request) -> Change:
    state = host.state
    rounds = [number for number in state.plan.schedule() if number >= state.number]
    # "One more round" is this one, if it has barely begun.
    ahead = request.step - state.untouched if request.step > 0 else -request.step
    number = request.number or rounds[min(ahead, len(rounds) - 1)]
    return Change(table.LastRoundCalled(number), f"stop after round {number}", "ask_last_round")


def _skip_round(host: GameHost[Any], request: Request) -> Change | Refusal:
    if request.number not in (None, host.state.number):
        return Refusal("only_this_round")
    if host.state.next_round is None:
        return Change(table.RoundDropped(), "skip this round", "ask_skip_last", Stakes.GRAVE)
    return Change(table.RoundDropped(), "skip this round", "ask_skip")


def _replay_round(host: GameHost[Any], request: Request) -> Change:
    number = request.number or host.state.last_played
    return Change(table.RoundReplayed(number), f"play round {number} again", "ask_replay")


def _finish(host: G, request: Request) -> Next[G] | Proposal[G]:
    """It turns the secrets face up, so it is always checked, unless the host has just offered it."""
    state, step = host.state, host.ledger.step
    if isinstance(step, Finish):
        return attempt(host, Proceed())
    key = "ask_finish" if state.untouched or not state.mid_round else "ask_finish_early"
    stakes = Stakes.MOVE if isinstance(step, table.TooFew) and not host.paused else Stakes.GRAVE
    return _propose(host, request, lambda *_: Change(table.FinishCalled(), "finish the game", key, stakes))


_READERS: dict[str, Reader] = {
    "leave": _leave,
    "give up": sit_out,
    "leave later": lambda *_: Refusal("tell_me_then"),
    "back": _back,
    "join": _join,
    "rename": _rename,
    "pronounce": _pronounce,
    "last round": _last_round,
    "skip round": _skip_round,
    "replay round": _replay_round,
}
EFFECTS = {name: changing(read) for name, read in _READERS.items()} | {"all back": _all_back, "finish": _finish}
