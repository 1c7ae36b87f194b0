"""Undo and redo."""

from dataclasses import dataclass
from itertools import pairwise, takewhile
from typing import TYPE_CHECKING, Any

from facilitator.host.outputs import Answered
from facilitator.language.phrasing import listed
from facilitator.rules.ledger import Ledger, Retraction
from facilitator.rules.shape import Discarded
from facilitator.speaking.speech import Line
from facilitator.views.events import Happening, Round, Scores, Tableau

if TYPE_CHECKING:
    from facilitator.host.game_host import GameHost


@dataclass(frozen=True)
class Revision:
    before: Ledger[Any]
    after: Ledger[Any]
    what: str

    def leads_to(self, ledger: Ledger[Any]) -> bool:
        """Whether no answer has been given or taken back since."""
        return ledger.answers == self.after.answers and ledger.entries[: len(self.after.entries)] == self.after.entries


class Revisions:
    """What can be put back is kept in memory only: a resumed game has nothing to redo."""

    def __init__(self, host: "GameHost[Any]") -> None:
        self._host = host
        self._undone: list[Revision] = []
        self._batch = 1
        self._corrected: list[Revision] = []

    @property
    def undoing(self) -> str:
        """What `undo(1)` would take back, if anything."""
        host, place = self._host, self._host.ledger.last()
        if host.talk.open and host.talk.open.aside:
            return host.wording.text("what_question")
        if self._corrected and self._corrected[-1].leads_to(host.ledger):
            return self._corrected[-1].what
        return "" if place is None else host.script.taken_back(host.ledger.entries[place].facts[0], host.wording)

    @property
    def redoing(self) -> str:
        ready = self._undone and self._undone[-1].leads_to(self._host.ledger)
        return listed(undone.what for undone in self._undone[-self._batch :]) if ready else ""

    def undo(self, count: int) -> None:
        host, say = self._host, self._host.wording
        asked, before = host.talk.open, host.ledger
        words = f"{host.wake} undo" + f" {count}" * (count > 1)
        host.talk.out.append(Answered(asked.question.fields if asked else {}, words))
        if asked and asked.aside:
            # What is being confirmed or asked after is not in the game yet, so dropping it is the undo.
            host.talk.say("never_mind")
        elif count == 1 and self._corrected and self._corrected[-1].leads_to(before):
            correction = self._corrected.pop()
            self.become(correction.before, say("undone", what=correction.what))
            self._undone.append(Revision(before, correction.before, correction.what))
        elif places := self._last_answers(count):
            taken = [host.script.taken_back(before.entries[place].facts[0], say) for place in places]
            what = listed(taken)
            if isinstance(host.retract(places[-1], say("undone", what=what)), Discarded):
                host.talk.out += host.script.cards_in_play(host.state, host.wording)
            # One at a time, so that "redo one" can put back less than was taken.
            steps = [before, *(before.after(Retraction(place)) for place in places)]
            self._undone += (Revision(*pair, each) for pair, each in zip(pairwise(steps), taken, strict=True))
            self._batch = len(places)
        else:
            host.talk.say("nothing_to_undo")
        host.paused = False
        host.proceed(full=True)

    def redo(self, count: int | None) -> None:
        """With no count, all that the last undo took."""
        count, self._batch = count or self._batch, 1
        host, ledger, what = self._host, self._host.ledger, list[str]()
        while len(what) < count and self._undone and self._undone[-1].leads_to(ledger):
            undone = self._undone.pop()
            ledger = undone.before
            what.append(undone.what)
        if not what:
            return host.tell(host.wording("nothing_to_redo"))
        played = host.state.played
        self.become(ledger, host.wording("redone", what=listed(reversed(what))))
        if host.state.played != played:
            host.talk.out += host.script.cards_in_play(host.state, host.wording)
        host.paused = False
        return host.proceed(full=True)

    def correct(self, ledger: Ledger[Any]) -> None:
        host = self._host
        self._corrected.append(Revision(host.ledger, ledger, host.wording.text("what_correction")))
        self.become(ledger, host.wording("amended"))

    def become(self, ledger: Ledger[Any], line: Line) -> None:
        """Take back what the other ledger lacks, and add what it has."""
        host, out = self._host, self._host.talk.out
        pairs = zip(host.ledger.entries, ledger.entries, strict=False)
        keep = sum(1 for _ in takewhile(lambda pair: pair[0] == pair[1], pairs))
        scores, said = host.script.scores(host.state), len(out)
        if keep < len(host.ledger.entries):
            host.retract(keep, line)
            # The game only passes through that state, so it is not shown.
            out[said:] = [output for output in out[said:] if not isinstance(output, Scores | Tableau)]
        else:
            out.append(line)
        if len(host.ledger.entries) > keep:  # The host has noted something of its own since.
            out.append(Retraction(keep))
        for entry, state in zip(ledger.entries[keep:], ledger.states[keep:], strict=False):
            out.append(entry)
            for fact in entry.facts:
                before, state = state, ledger.rules.apply(state, fact)
                told = host.script.narrate(fact, before, state, host.wording)
                out += (o for o in told if isinstance(o, Round) or (isinstance(o, Happening) and o.report().headline))
        host.ledger = ledger
        host.revised()
        if host.script.scores(host.state) != scores:
            out.append(Scores(host.script.scores(host.state)))

    def _last_answers(self, count: int) -> list[int]:
        """Their places, newest first."""
        ledger, places = self._host.ledger, list[int]()
        while len(places) < count and (place := ledger.last()) is not None:
            places.append(place)
            ledger = ledger.after(Retraction(place))
        return places
