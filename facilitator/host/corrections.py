"""Changing one earlier answer and keeping all that came after: "hang on, Ann had C"."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import TYPE_CHECKING, Any

from facilitator.hearing.observations import SURE, Utterance
from facilitator.host.outputs import Answered, Output
from facilitator.host.questions import Question, SpottedQuestion
from facilitator.rules.ledger import Ledger, Retraction
from facilitator.rules.shape import Move, Refusal
from facilitator.rules.table import TableChange
from facilitator.speaking.speech import Line
from facilitator.understanding.amending import Amends
from facilitator.understanding.claims import Claims
from facilitator.understanding.owners import UNSAID

if TYPE_CHECKING:
    from facilitator.host.game_host import GameHost

REACH = 12
"""In answers: a round of eight votes, its cards and its "ready"."""
_TOO_LATE = Refusal("too_late_to_amend")


@dataclass(frozen=True)
class PastAnswer:
    """An answer in the ledger."""

    place: int
    question: Question
    values: Mapping[str, Any]
    """By player."""


def correct(host: "GameHost[Any]", utterance: Utterance, *, woken: bool) -> bool:
    """Whether the words were about an earlier answer."""
    recent, asked = list(_recent(host)), host.question
    for kind in dict.fromkeys(given.question.kind for given in recent):
        alike = [given for given in recent if given.question.kind == kind]
        open_too = asked if isinstance(asked, SpottedQuestion) and asked.kind == kind else None
        claims = (open_too or _as_answered(alike[0])).claims(utterance.text, utterance.speaker)
        if (
            claims
            and asked
            and not open_too
            and claims.amends < Amends.YES
            and (not claims.sure or (not asked.any_words and asked.read(utterance.text)))
        ):
            continue
        newest = alike[0].place == host.ledger.last()
        if claims and (targets := _targets(claims, alike, open_too, utterance.speaker, newest)):
            return _offer(host, utterance, claims, targets, open_too, woken)
    return False


def answers_since(host: "GameHost[Any]", player: str) -> int | None:
    """How many answers must be taken back to ask this player again."""
    place = next((given.place for given in _recent(host) if player in given.values), None)
    return None if place is None else sum(entry.undoable for entry in host.ledger.entries[place:])


def _as_answered(past: PastAnswer) -> Question:
    """So that "double it" has something to double."""
    question = past.question
    return (
        replace(question, earlier={**question.earlier, **past.values})
        if isinstance(question, SpottedQuestion)
        else question
    )


def _recent(host: "GameHost[Any]") -> Iterator[PastAnswer]:
    """Newest first."""
    ledger = host.ledger
    places = [place for place, entry in enumerate(ledger.entries) if entry.undoable][-REACH:]
    for place in reversed(places):
        if values := host.script.answers_in(ledger.as_named_now(ledger.entries[place].facts[0], place)):
            state = ledger.as_named_now(ledger.states[place], place)
            question = host.script.question(state, ledger.rules.next_step(state), host.wording)
            if question and question.amendable:
                yield PastAnswer(
                    place, question, {owner or question.player or UNSAID: v for owner, v in values.items()}
                )


def _targets(
    claims: Claims, alike: Sequence[PastAnswer], open_too: SpottedQuestion | None, speaker: str | None, newest: bool
) -> dict[str, tuple[PastAnswer, Any]]:
    """By player, the earlier answer that is meant and its new value."""
    targets: dict[str, tuple[PastAnswer, Any]] = {}
    for owner, value in claims.values.items():
        if owner == UNSAID:
            answered = any(speaker in given.values for given in alike[:8])
            if open_too and speaker == open_too.player:
                continue
            least = Amends.PERHAPS if open_too and not answered else Amends.HALTING
            if newest and not open_too and isinstance(last := alike[0].question, SpottedQuestion) and not last.pending:
                least = Amends.NO  # It stands for the whole table, so anyone may have second thoughts.
            if claims.amends < least or not (newest or (answered and not open_too)):
                continue
            owner = speaker if speaker and answered else list(alike[0].values)[-1]
        elif open_too and owner in open_too.pending:
            # Just after the last token on a card, "wait, Di had a six" is still about that card.
            least = Amends.YES if owner == open_too.player else Amends.HALTING
            if open_too.earlier or not newest or claims.amends < least:
                continue
        if given := next((given for given in alike if owner in given.values), None):
            this_time = not open_too or not open_too.earlier or owner in open_too.earlier
            # Someone with no token on this card can only mean the last that they gave.
            elsewhere = open_too and owner not in open_too.pending and claims.amends >= Amends.HALTING
            targets |= {owner: (given, value)} if this_time or elsewhere else {}
    return targets


def _offer(
    host: "GameHost[Any]",
    utterance: Utterance,
    claims: Claims,
    targets: Mapping[str, tuple[PastAnswer, Any]],
    open_too: SpottedQuestion | None,
    woken: bool,
) -> bool:
    changed = {owner: (given, value) for owner, (given, value) in targets.items() if given.values[owner] != value}
    ahead = {o: v for o, v in claims.values.items() if open_too and o in open_too.pending and o not in targets}
    if not changed:
        if ahead or claims.amends == Amends.NO:
            return False
        host.tell(host.wording("as_i_have_it"))
        return True
    revised = _revised(host, changed)
    if isinstance(revised, Refusal):
        if claims.amends == Amends.NO and not open_too:
            return False  # It was only a number in some other talk.
        host.refuse(_TOO_LATE if revised.remedy else revised)
        return True
    fields = host.asking or {}

    def change() -> None:
        host.talk.out.append(Answered(fields, f"{host.wake}, I meant {words}"))
        host.revisions.correct(revised[0])
        host.talk.out += revised[1]
        if open_too:
            host.early |= {
                open_too.place(owner): replace(open_too, player=owner).answer({owner: v}) for owner, v in ahead.items()
            }
        host.paused = False
        host.proceed(full=True)

    question = next(iter(changed.values()))[0].question
    words = question.in_words(question.answer({owner: value for owner, (_, value) in changed.items()}))
    # With no sign of a correction and the talk moved on, it may be only a remark about the last round.
    hinted = claims.amends >= (Amends.NO if open_too else Amends.HALTING) or woken or utterance.speaker in changed
    vague = UNSAID in claims.values and claims.amends == Amends.PERHAPS and open_too and not utterance.speaker
    if claims.sure and utterance.confidence >= SURE and hinted and not vague and not revised[2]:
        change()
    else:
        host.talk.confirm(revised[2] or host.wording.text("ask_amend", answer=words), change, host.carry_on)
    return True


def _revised(
    host: "GameHost[Any]", changed: Mapping[str, tuple[PastAnswer, Any]]
) -> tuple[Ledger[Any], list[Output], str] | Refusal:
    """The game with these answers changed, what to announce, and any warning to confirm first."""
    old, script, say = host.ledger, host.script, host.wording
    first = min(given.place for given, _ in changed.values())
    ledger, told, warning = old.after(Retraction(first)), list[Output](), ""
    for place, entry in enumerate(old.entries[first:], first):
        step, was = ledger.step, old.rules.next_step(old.states[place])
        question, earlier = script.question(ledger.state, step, say), script.question(old.states[place], was, say)
        if type(step) is not type(was) or (question and question.place()) != (earlier and earlier.place()):
            return _TOO_LATE
        values = script.answers_in(entry.facts[0]) if question and question.amendable else {}
        moves: Sequence[Move] | Refusal
        # By the names of the time.
        then = dict(zip(old.state.arrivals, ledger.state.arrivals, strict=False))
        new = {then.get(owner, owner): value for owner, (given, value) in changed.items() if given.place == place}
        if isinstance(entry.facts[0], TableChange):
            # It may have closed a vote, which has to be counted again.
            moves = [entry.facts[0]]
        elif question and values:
            answer = question.answer({owner or question.player or UNSAID: v for owner, v in values.items()} | new)
            moves = script.moves(ledger.state, step, answer)
        else:
            if script.scores(old.states[place]) != script.scores(old.states[place + 1]):
                return _TOO_LATE
            ledger = ledger.after(entry)
            continue
        outcome = moves if isinstance(moves, Refusal) else script.play(ledger, moves, say, entry.undoable)
        if isinstance(outcome, Refusal):
            return outcome if new else _TOO_LATE
        warning = warning or (script.warning(ledger.state, step, answer, say) if new else "")
        state = ledger.state
        for at, fact in enumerate(outcome.ledger.entries[-1].facts):
            before, state = state, ledger.rules.apply(state, fact)
            # The answer is read back, and a result that has changed is announced anew.
            if (new and not at) or (at and fact not in entry.facts):
                now = partial(old.as_named_now, place=place + 1)
                lines = [
                    line for line in script.narrate(now(fact), now(before), now(state), say) if isinstance(line, Line)
                ]
                told += lines if place == len(old.entries) - 1 or at else lines[:1]
        ledger = outcome.ledger
    return ledger, told, warning
