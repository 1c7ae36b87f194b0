"""Changing one earlier answer and keeping all that came after."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

from facilitator.host.dialogue import proceed, refuse, tell
from facilitator.host.game_host import G, GameHost, Revision, commit
from facilitator.host.host import Next, Proposal, Stakes, then
from facilitator.host.outputs import Answered
from facilitator.host.rewriting import become
from facilitator.language.amounts import spoken
from facilitator.rules.ledger import Entry, Ledger, Retraction
from facilitator.rules.shape import Finish, Move, Refusal
from facilitator.rules.table import FinishCalled, RoundDropped, RoundReplayed
from facilitator.speaking.speech import Line
from facilitator.understanding.context import PastAnswer
from facilitator.understanding.intents import Correction, Sureness
from facilitator.understanding.owners import UNSAID

REACH = 12
"""In answers: a round of eight votes, its cards and its "ready"."""
_TOO_LATE = Refusal("too_late_to_amend")


class _Revised(NamedTuple):
    ledger: Ledger[Any]
    told: list[Line]
    warning: str


def recent(host: GameHost[Any]) -> Iterator[PastAnswer]:
    """Newest first, with everyone under the name that they have now."""
    ledger, now, say = host.ledger, host.state, host.wording
    answers = [n for n in ledger.last_answers(4 * REACH) if not ledger.entries[n].facts[0].stands_alone][:REACH]
    for place in answers:
        if values := host.script.answers_in(ledger.as_named_now(ledger.entries[place].facts[0], place)):
            state = ledger.as_named_now(ledger.states[place], place)
            question = host.script.question(state, ledger.rules.next_step(state), say)
            if question and question.amendable:
                closed = state.mid_round and (now.number, now.mid_round) != (state.number, True)
                yield PastAnswer(
                    place,
                    question,
                    {owner or question.player or UNSAID: value for owner, value in values.items()},
                    question.round or state.number,
                    newest=place == answers[0],
                    bygone=closed and not isinstance(ledger.step, Finish),
                )


def answers_since(host: GameHost[Any], player: str) -> int | None:
    """How many answers must be taken back to ask this player again."""
    place = next((given.place for given in recent(host) if player in given.values), None)
    return None if place is None else sum(entry.undoable for entry in host.ledger.entries[place:])


def correct(host: G, correction: Correction) -> Proposal[G]:
    say, past = host.wording, list(recent(host))
    changed: dict[str, tuple[PastAnswer, Any]] = {}
    for change in correction.changes:
        alike = (given for given in past if given.question.kind == change.kind and change.round in (None, given.round))
        if not (given := next((given for given in alike if change.player in given.values), None)):
            return Proposal(refuse(host, _TOO_LATE), Stakes.NONE)
        if _dropped(host.ledger, given.place):
            return Proposal(refuse(host, Refusal("round_was_dropped")), Stakes.NONE)
        changed |= {change.player: (given, change.value)} if given.values[change.player] != change.value else {}
    if not changed:
        return Proposal(tell(host, say("as_i_have_it")), Stakes.NONE)
    revised = _revised(host, changed)
    if isinstance(revised, Refusal):
        # A doubtful one was probably only a number in some other talk.
        meant = correction.sureness > Sureness.DOUBTFUL
        return Proposal(refuse(host, _TOO_LATE if revised.remedy else revised) if meant else then(host), Stakes.NONE)
    first = next(iter(changed.values()))[0]
    words = first.question.in_words(first.question.answer({owner: value for owner, (_, value) in changed.items()}))
    key, round = "_round" * first.bygone, spoken(first.round)
    noted = Answered(host.question.fields if host.question else {}, f"{host.wake}, I meant {words}")
    action = _amend(host, revised, noted, say(f"amended{key}", round=round), correction.ahead)
    check = revised.warning or say.text(f"ask_amend{key}", answer=words, round=round)
    return Proposal(action, Stakes.GRAVE if revised.warning else Stakes.MOVE, check)


def _amend(host: G, revised: _Revised, noted: Answered, line: Line, ahead: Mapping[str, Any]) -> Next[G]:
    yield noted
    revision = Revision(host.ledger, revised.ledger, host.wording.text("what_correction"))
    host = yield from become(replace(host, corrected=(*host.corrected, revision)), revised.ledger, line)
    yield from revised.told
    for player, value in ahead.items():
        asks = (host.state, host.ledger.step, {player: value})
        if not host.script.warning(*asks, host.wording) and not isinstance(moves := host.script.moves(*asks), Refusal):
            host = yield from commit(host, moves)
    return (yield from proceed(host, full=True))


def _dropped(ledger: Ledger[Any], place: int) -> bool:
    """Whether the round that this entry belongs to counts for nothing."""
    number = ledger.states[place].number
    since = [(entry.facts[0], state) for entry, state in zip(ledger.entries, ledger.states, strict=False)][place:]
    cut_short = (state for fact, state in since if isinstance(fact, RoundDropped | FinishCalled) and state.mid_round)
    return any(state.number == number for state in cut_short) or any(fact == RoundReplayed(number) for fact, _ in since)


def _revised(host: GameHost[Any], changed: Mapping[str, tuple[PastAnswer, Any]]) -> _Revised | Refusal:
    """The game played again from the first of these answers, with them changed."""
    old, script, say = host.ledger, host.script, host.wording
    first = min(given.place for given, _ in changed.values())
    ledger, told, warning = old.after(Retraction(first)), list[Line](), ""
    for place, entry in enumerate(old.entries[first:], first):
        step, was = ledger.step, old.rules.next_step(old.states[place])
        question, earlier = script.question(ledger.state, step, say), script.question(old.states[place], was, say)
        if type(step) is not type(was) or _whose(question) != _whose(earlier):
            return _TOO_LATE
        values = script.answers_in(entry.facts[0]) if question and question.amendable else {}
        then = dict(zip(old.state.arrivals, ledger.state.arrivals, strict=False))  # The names of the time.
        new = {then.get(owner, owner): value for owner, (given, value) in changed.items() if given.place == place}
        moves: Sequence[Move] | Refusal
        if entry.facts[0].stands_alone:
            moves = [entry.facts[0]]  # It may have closed a vote, which has to be counted again.
        elif question and values:
            answer = question.answer({owner or question.player or UNSAID: v for owner, v in values.items()} | new)
            moves = script.moves(ledger.state, step, answer)
            warning = warning or (script.warning(ledger.state, step, answer, say) if new else "")
        elif script.scores(old.states[place]) == script.scores(old.states[place + 1]):
            ledger = ledger.after(entry)
            continue
        else:
            return _TOO_LATE
        outcome = moves if isinstance(moves, Refusal) else script.play(ledger, moves, say, entry.undoable)
        if isinstance(outcome, Refusal):
            return outcome if new else _TOO_LATE
        told += _news(host, ledger.state, entry, outcome.ledger.entries[-1], place, corrected=bool(new))
        ledger = outcome.ledger
    return _Revised(ledger, told, warning)


def _whose(question: Any) -> object:
    return question and (question.topic, question.player)


def _news(host: GameHost[Any], state: Any, old: Entry, new: Entry, place: int, *, corrected: bool) -> Iterator[Line]:
    """The answer is read back, and a result or anything else that has changed is announced anew."""
    now, last = partial(host.ledger.as_named_now, place=place + 1), place == len(host.ledger.entries) - 1
    for at, fact in enumerate(new.facts):
        before, state = state, host.ledger.rules.apply(state, fact)
        differs = fact not in old.facts
        if (differs or fact.is_result) if at else corrected:
            outputs = host.script.narrate(now(fact), now(before), now(state), host.wording)
            lines = [line for line in outputs if isinstance(line, Line)]
            yield from lines if differs and (at or last) else lines[:1]
