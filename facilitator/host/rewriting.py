"""Changing what the ledger holds, and showing the table the difference."""

from dataclasses import replace
from typing import Any

from facilitator.host.game_host import G, commit
from facilitator.host.host import Next
from facilitator.rules.ledger import Entry, Ledger, Retraction
from facilitator.rules.shape import Discarded, Laid
from facilitator.speaking.speech import Line
from facilitator.views.events import Happening, Round, Scores


def retract(host: G, place: int, line: Line) -> Next[G]:
    """Take back this entry and all after it."""
    script, before, fact = host.script, host.state, host.ledger.entries[place].facts[0]
    host = yield from become(host, host.ledger.after(Retraction(place)), line)
    yield from script.putting_back(before, host.state, host.wording)
    if isinstance(fact, Discarded):
        yield from script.cards_in_play(host.state, host.wording)
    return (yield from commit(host, script.reopening(fact), undoable=False))


def become(host: G, ledger: Ledger[Any], line: Line) -> Next[G]:
    script, say = host.script, host.wording
    # What lies face down on a phone is its owner's alone to take back.
    if lost := sorted(host.state.laid.items() - ledger.state.laid.items()):
        ledger = ledger.after(Entry(tuple(Laid(who, about, picks) for (who, about), picks in lost), undoable=False))
    added = [change for change in ledger.since(host.ledger) if isinstance(change, Entry)]
    yield script.tableau(ledger.state, say)
    if script.scores(ledger.state) != script.scores(host.state):
        yield Scores(script.scores(ledger.state))
    yield line
    # Programs hear of rounds and ejections by events, so those that are put back are sent again.
    state = ledger.states[len(ledger.entries) - len(added)]
    for fact in (fact for entry in added for fact in entry.facts):
        before, state = state, ledger.rules.apply(state, fact)
        for output in script.narrate(fact, before, state, say):
            if isinstance(output, Round) or (isinstance(output, Happening) and output.report().headline):
                yield output
    return replace(host, ledger=ledger, rewrites=host.rewrites + 1)
