"""The details of a change to the table: who comes or goes, where they sit, a new name, the last round."""

import re
from collections.abc import Iterator, Sequence

from facilitator.language.amounts import NUMERAL, amount_at
from facilitator.language.grammar import FUNCTION_WORDS
from facilitator.language.words import any_of
from facilitator.understanding.context import Context
from facilitator.understanding.intents import Request, sure_if
from facilitator.understanding.names import NO_NAMES, could_be_name
from facilitator.understanding.outline import PLAYER, Cue, Outline

PRONOUNCED = r"(pronounced?( (@|it|my name|@ name))?|(@|name) (is said|sounds))( (like|as))? (?P<sound>.+?)( please)?$"
_NEIGHBOUR = any_of(r"""
    (?P<after>after|next to|beside|between|((to|on) the )?left of|behind|by|(on|to)(?= @ left)) @( left| and @)?
    (before|((to|on) the )?right of|ahead of|(on|to)(?= @ right)) @( right)?
""")


def chained(requests: Sequence[Request]) -> Request | None:
    return requests[0].but(then=chained(requests[1:])) if requests else None


def together(*chains: Request) -> Request | None:
    """Newcomers are seated before anyone leaves, so that the table is never short."""
    return chained(sorted((each for chain in chains for each in _links(chain)), key=lambda r: r.command == "leave"))


def _links(request: Request) -> Iterator[Request]:
    yield request
    yield from _links(request.then) if isinstance(request.then, Request) else ()


def leaving(request: Request, said: Outline, context: Context) -> Request | None:
    """ "Ann, Ben and Cy are leaving" is a list, and "thanks Ann, Di is leaving" is not."""
    cue = said.find(r"(@ )+and @", asserted=False) or said.find(r"@(?! @)", asserted=False)
    if cue and (seat := said.find(_NEIGHBOUR)) and cue.span().start in seat.span():
        return None  # "He's to the left of Ben."
    return chained([request.but(player=player) for player in said.players(cue.span())]) if cue else request


def arriving(request: Request, said: Outline, context: Context) -> Request | None:
    """A stranger joins, and a player is back, whichever word was used."""
    seat = said.find(_NEIGHBOUR, asserted=False)
    people = [at for at in range(len(said.words)) if not (seat and at in seat.span())]
    after = seat and _follows(seat, said)
    if names := _newcomers(said, context, people):
        joins = zip(names, [after, *names], strict=False)
        return chained([request.but(command="join", player=None, name=name, after=after and at) for name, at in joins])
    if players := said.players(people):
        return chained([request.but(command="back", player=player) for player in players])
    if request.command == "back":
        return request.but(command="all back") if said.find(r"every\w+|they\w*") else request
    return None if said.find("nobody|no one") else request.but(player=None, after=after)


def replacing(request: Request, said: Outline, context: Context) -> Request | None:
    leaver, names = request.player, _newcomers(said, context, range(len(said.words)))
    if not leaver:
        return None
    joining = request.but(command="join", player=None, name="".join(names[:1]), after=leaver)
    return joining.but(then=request.but(command="leave"))


def _follows(seat: Cue, said: Outline) -> str:
    """Whom a newcomer follows, clockwise."""
    first, *others = said.players(seat.span())
    before = said.names[said.names.index(first) - 1]
    return first if seat.span("after") and before not in others else before


def renaming(request: Request, said: Outline, context: Context) -> Request | None:
    """The new name may sound like a player's, even like the old one: "it's John, not Jon"."""
    players = [at for at, word in enumerate(said.words) if word == PLAYER and not said.find("me|my name")]
    old = sorted(players, key=lambda at: _written(said, [at]) != said.sentence.meant[at])[:1]
    player = next(iter(said.players(old)), None if said.players() else request.player)
    rest = [at for at in range(len(said.words)) if at not in old]
    alike = [name for at in rest if said.words[at] == PLAYER and (name := _written(said, [at])) != player]
    names = _newcomers(said, context, rest, any_word=True) or alike
    name = "".join(names[-1:])
    # "Call Ben a taxi" has capitals, and none for the taxi.
    sure = name in said.text or (said.text.islower() and could_be_name(name.lower()))
    return request.but(player=player, name=name, sureness=sure_if(sure)) if name or said.find(r"\w*names?") else None


def pronouncing(request: Request, said: Outline, context: Context) -> Request | None:
    if not (cue := said.find(PRONOUNCED)):
        return None
    sound = " ".join(filter(None, (said.written[at] for at in cue.span("sound")))).strip(',.!?"“”')
    return request.but(player=next(iter(said.players(range(cue.span("sound").start))), None), name=sound)


def last_round(request: Request, said: Outline, context: Context) -> Request:
    more = _number(said, rf"(?P<number>{NUMERAL}) more") or 2 * bool(said.find("couple"))
    return numbered(request, said, context).but(step=more or -bool(said.find("next")))


def numbered(request: Request, said: Outline, context: Context) -> Request:
    return request.but(number=_number(said, rf"round (?P<number>{NUMERAL})"))


def _number(said: Outline, pattern: str) -> int | None:
    cue = said.find(pattern, asserted=False)
    amount = cue and amount_at([cue.found["number"]], 0)
    return amount[0] if amount else None


def _newcomers(said: Outline, context: Context, places: Sequence[int], *, any_word: bool = False) -> list[str]:
    """Names of people not at the table: the words with capitals, or failing that those that no example has."""
    words, known = said.words, context.learnt.requests.words if context.learnt else frozenset()
    free = [at for at in places if words[at] != PLAYER and (words[at] == "will" or words[at] not in NO_NAMES)]
    free = [at for at in free if len(words[at]) > 1 and not amount_at(words, at)]
    strange = [at for at in free if words[at] not in known and words[at] not in FUNCTION_WORDS]
    # The rest of a name with a hyphen is written with its first word.
    marked = [at for at in free if not said.written[at][:1].islower() and (at or at in strange or words[at] == "will")]
    found = set(marked or [at for at in strange if could_be_name(words[at])] or strange * any_word)
    # "Mary Ann" and "Di B" are not Ann and Di, nor Mary and nobody.
    for at in (at for at in places if words[at] == PLAYER):
        near = (other for other in (at - 1, at + 1) if other in said.clause(at) and other in places)
        parts = {other for other in near if other in found or re.fullmatch(r"[B-HJ-Z]\W*", said.written[other])}
        found |= parts and parts | {at}
    runs: list[list[int]] = []
    for at in sorted(found):
        runs += [] if at - 1 in found and at not in said.starts else [[]]
        runs[-1].append(at)
    listed = len(runs) > 1 and "and" in words[runs[0][-1] : runs[-1][0]]
    return [_written(said, run) for run in (runs if listed or any_word else runs[:1]) if len(run) <= 2]


def _written(said: Outline, places: Sequence[int]) -> str:
    words = (re.sub(r"['’]s$", "", said.written[at].strip(',.!?;:"“”')) for at in places)
    return " ".join(word[0].upper() + word[1:] for word in words if word)
