"""A game as the moves that made it. Resuming is a fold, and undoing drops the last of them."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property, reduce
from itertools import islice, takewhile
from typing import Generic, Self

from facilitator.rules.names import Record, renamed
from facilitator.rules.plan import Plan
from facilitator.rules.shape import Fact, Rules, State, Step
from facilitator.rules.table import Renamed


@dataclass(frozen=True)
class Entry:
    """One move with all that followed from it at once."""

    facts: tuple[Fact, ...]
    undoable: bool = True
    """An answer or a call. The rest, such as the floor passing, goes when the answer before it does."""


@dataclass(frozen=True)
class Retraction:
    keep: int
    """How many entries still stand."""


@dataclass(frozen=True)
class Ledger(Generic[State]):
    rules: Rules[State]
    entries: tuple[Entry, ...]
    states: tuple[State, ...]
    """One more than `entries`: the first is the state before any."""
    put_back: tuple[Entry, ...] = ()
    """Every entry ever taken back, in the order in which its cards lie on the pile again."""

    @classmethod
    def new(cls, rules: Rules[State], plan: Plan) -> Self:
        return cls(rules, (), (rules.start(plan),))

    @property
    def state(self) -> State:
        return self.states[-1]

    @property
    def step(self) -> Step:
        return self.rules.next_step(self.state)

    @cached_property
    def answers(self) -> int:
        return sum(entry.undoable for entry in self.entries)

    def after(self, change: Entry | Retraction) -> Self:
        if isinstance(change, Retraction):
            kept, put_back = self.entries[: change.keep], self.entries[change.keep :] + self.put_back
            return replace(self, entries=kept, states=self.states[: change.keep + 1], put_back=put_back)
        state = reduce(self.rules.apply, change.facts, self.state)
        return replace(self, entries=(*self.entries, change), states=(*self.states, state))

    def since(self, earlier: Self) -> tuple[Entry | Retraction, ...]:
        """The changes that lead from that ledger to this."""
        pairs = zip(earlier.entries, self.entries, strict=False)
        same = sum(1 for _ in takewhile(lambda pair: pair[0] is pair[1] or pair[0] == pair[1], pairs))
        return (*[Retraction(same)] * (same < len(earlier.entries)), *self.entries[same:])

    def facts(self, start: int = 0) -> list[Fact]:
        """Those of every entry from this place on, with everyone under the name that they have now."""
        facts, names = list[Fact](), dict[str, str]()
        for fact in (fact for entry in reversed(self.entries[start:]) for fact in reversed(entry.facts)):
            if isinstance(fact, Renamed):
                names = {**names, fact.player: names.get(fact.name, fact.name)}
            facts.append(renamed(fact, names))
        return facts[::-1]

    def as_named_now(self, record: Record, place: int) -> Record:
        """A fact of the entry at this place, or the state before it."""
        then, now = self.states[place].arrivals, self.state.arrivals
        return renamed(record, {old: new for old, new in zip(then, now, strict=False) if old != new})

    def last_answers(self, count: int, kind: type[Fact] = Fact) -> list[int]:
        """The places of the last answers or calls that began with this kind of fact, newest first."""
        places = (n for n, entry in self._backwards() if entry.undoable and isinstance(entry.facts[0], kind))
        return list(islice(places, count))

    def last(self, kind: type[Fact] = Fact) -> int | None:
        return next(iter(self.last_answers(1, kind)), None)

    def _backwards(self) -> Iterator[tuple[int, Entry]]:
        return zip(reversed(range(len(self.entries))), reversed(self.entries), strict=True)
