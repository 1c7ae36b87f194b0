"""What someone asks for when the table changes: who comes or goes, a new name, an earlier end."""

import re
from collections.abc import Sequence
from functools import lru_cache

from facilitator.language.amounts import amount_at
from facilitator.language.everyday import COMMON
from facilitator.language.words import lexicon
from facilitator.understanding import change_cues as cues
from facilitator.understanding.intents import SPEAKER, Request, Sureness, sure_if
from facilitator.understanding.names import NO_NAMES, could_be_name
from facilitator.understanding.outline import LONGEST_REQUEST, PLAYER, Cue, Outline, guessing, outline

_SOMEONE = lexicon("someone somebody someones somebodys he she hes shes one")
_THINGS = lexicon("the a my our we were you it that lets")


@lru_cache(maxsize=16)
def read_changes(said: Outline) -> Request | None:
    """The first to be made, with the rest after it. "Di is off and Ed is joining" asks for two."""
    return chained(_best_reading(said))


def chained(requests: Sequence[Request]) -> Request | None:
    return requests[0].but(then=chained(requests[1:])) if requests else None


def _best_reading(said: Outline) -> tuple[Request, ...]:
    requests = _requests(said)
    if any(map(_says_who, requests)):
        return requests
    first = _requests(said.part(said.clause(0))) if len(said.starts) > 1 else ()
    if first and _sure(first[0]) and (first[0].player or first[0].command in ("finish", "skip round", "last round")):
        return first  # The rest is the reason: "Ben's off, his lift is here".
    guess = guessing(said)
    guessed = [each.but(sureness=sure_if(_sure(each) and guess.sure)) for each in _requests(guess) if each.player]
    return tuple(guessed) or requests


def _sure(request: Request) -> bool:
    return request.sureness > Sureness.DOUBTFUL


def _says_who(request: Request) -> bool:
    return bool(request.player or (request.name and _sure(request)))


def _requests(said: Outline) -> tuple[Request, ...]:
    if renaming := _pronouncing(said) or _renaming(said):
        return renaming
    for at in range(1, min(len(said.words), LONGEST_REQUEST)):
        if said.words[at] == "and" or at in said.starts:
            halves = [_seating(said.part(span)) for span in (range(at), range(at, len(said.words)))]
            if all(half and (half[0].player or half[0].name) for half in halves):
                return tuple(sorted((*halves[0], *halves[1]), key=lambda request: request.command == "leave"))
    seating = _seating(said)
    named = any(map(_says_who, seating))
    return seating if named else _ending(said) or seating


def skips(text: str, names: tuple[str, ...]) -> bool:
    """Whether a reply asks to pass over the question, as for someone who is not there to answer it."""
    whom = "(?: (?:it|her|him|them|hers|his|that|this|one|token|@|then|please))*$"
    return outline(text, names).find(f"skip{whom}") is not None


def _ending(said: Outline) -> tuple[Request, ...]:
    if said.players() or said.find("undo|redo|repeat|score|rules|card|cards|back", asserted=False):
        return ()
    if (cue := said.find(cues.LAST_ROUND)) and not said.find("skip|isnt|not", asserted=False):
        more = _number(said, cue.span("more"))
        numbered = said.find(r"round (?P<number>\S+)")
        number = numbered and _number(said, numbered.span("number"))
        if more is not None or not cue.span("more"):
            return (Request("last round", number=number or None, step=more or -bool(said.find("next"))),)
    if said.find(cues.FINISHING) and not said.find("(im|i am|ive|i have) finish\\w*|i finish"):
        return (Request("finish"),)
    if cue := said.find(cues.SKIPPING):
        return (
            Request(
                "skip round", number=_number(said, cue.span("number")), sureness=sure_if(cue.found[0] != "next round")
            ),
        )
    return ()


def _number(said: Outline, span: range) -> int | None:
    amount = amount_at([said.words[at] for at in span], 0)
    return amount[0] if amount else None


def _pronouncing(said: Outline) -> tuple[Request, ...]:
    if not (cue := said.find(cues.PRONOUNCING)):
        return ()
    sound = " ".join(filter(None, (said.written[at] for at in cue.span("new")))).strip(',.!?"“”')
    before = range(cue.span("new").start)
    return (Request("pronounce", next(iter(said.players(before)), SPEAKER if said.own(before) else None), sound),)


def _renaming(said: Outline) -> tuple[Request, ...]:
    player = next(iter(said.players()), SPEAKER if said.own(range(len(said.words))) else None)
    for pattern in (*cues.RENAMINGS, *cues.PERHAPS_RENAMINGS):
        if player is not None and (cue := said.find(pattern)):
            span, plain = cue.span("new"), pattern in cues.RENAMINGS
            if (name := _name(said, span, expected=plain)) and not (player == SPEAKER and said.find(cues.JOINING)):
                others = said.players(range(span.start)) or said.players(range(span.stop, len(said.words)))
                sure = (plain and name.lower() not in COMMON) or any(word.startswith(name) for word in said.written)
                return (Request("rename", others[0] if others else player, name, sureness=sure_if(sure)),)
    if player is not None and (cue := said.find("names?|rename")):
        # However it is put, a player, the word "name" and one stranger can mean little else.
        later = " ".join(said.written[1:])
        written = [name for name in _strangers(said, cue, range(0)) if name in later]
        if len(written) == 1 and not said.find(f"{cues.JOINING}|{cues.NEIGHBOUR}"):
            return (Request("rename", player, written[0], sureness=Sureness.DOUBTFUL),)
    return (Request("rename", player),) if said.find(cues.RENAMING_SOMEONE) else ()


def _seating(said: Outline) -> tuple[Request, ...]:
    if (cue := said.find(cues.REPLACING)) and (leaver := said.players(cue.span())[0]):
        return *_arrivals(said, cue, cue.span(), leaver, sure=True), Request("leave", leaver)
    going = said.find(cues.LEAVING, whole=True)
    joining, returning = said.find(cues.JOINING), said.find(cues.RETURNING)
    # "Di is back from the kitchen", but "Di is off to the kitchen, back soon".
    coming = joining or returning
    if going and not (coming and coming.span().start < going.span().start):
        later = bool(said.find(cues.LATER, asserted=False)) and "back" not in said.words
        return tuple(Request("leave later" if later else "leave", player) for player in _subjects(said, going))
    if not coming or said.find("undo|redo|take|votes?|bets?|wagers?|tokens?|answers?", asserted=False):
        return ()
    if coming.found[0] == "add" and amount_at(said.words, coming.span().stop):
        return ()
    neighbour = said.find(cues.NEIGHBOUR)
    after = _seat(said.players(neighbour.span()), bool(neighbour.span("after")), said.names) if neighbour else None
    return _arrivals(said, coming, neighbour.span() if neighbour else range(0), after, sure=bool(joining))


def _subjects(said: Outline, cue: Cue) -> tuple[str | None, ...]:
    span = cue.span()
    upto = range(said.clause(span.start).start, span.stop)
    if said.players(span):
        return said.players(range(span.start, said.clause(span.start).stop)) if span.start else said.players(upto)
    if players := said.players(range(span.stop)):
        # "Ann, Ben and Cy are leaving" is a list, and "thanks Ann, Di is leaving" is not.
        return players if "and" in said.words[: span.start] else said.players(upto) or players[-1:]
    if said.own(upto):
        return (SPEAKER,)
    # "Someone is leaving" and "Xanthe is leaving" are worth a question. "Let's stop playing" is not about anyone.
    before = said.words[upto.start : span.start]
    someone = any(word in _SOMEONE or could_be_name(word) for word in before) and not _THINGS & set(before)
    return said.players() or ((None,) if someone else ())


def _seat(neighbours: tuple[str, ...], after: bool, names: tuple[str, ...]) -> str:
    """Whom a newcomer follows, clockwise."""

    def before(player: str) -> str:
        return names[names.index(player) - 1]

    if len(neighbours) == 2 and before(neighbours[0]) == neighbours[1]:
        return neighbours[1]
    return neighbours[0] if after else before(neighbours[0])


def _arrivals(said: Outline, cue: Cue, beside: range, after: str | None, *, sure: bool) -> tuple[Request, ...]:
    """`sure` is for words that can only mean coming to play. A pizza, too, "is here"."""
    everywhere = range(len(said.words))
    if said.find("(we|lets)( \\S+)? play") and not said.find("join\\w*|add|in"):
        return ()  # The table plays already.
    if players := [said.sentence.meant[at] for at in everywhere if said.words[at] == PLAYER and at not in beside]:
        strangers = [name for name in _strangers(said, cue, beside) if name in " ".join(said.written)]
        if not (strangers and sure):
            return tuple(Request("back", player) for player in dict.fromkeys(players))
    if not sure and said.find("everyone|everyones|everybody|everybodys|theyre|they"):
        return (Request("all back"),)
    aside = not sure and said.clause(cue.span().start).start > 1  # "Time out, pizza's here".
    if not aside and (strangers := _strangers(said, cue, beside)):
        seats = [after, *strangers[:-1]]
        return tuple(
            Request("join", name=name, after=after and seat, sureness=sure_if(sure))
            for name, seat in zip(strangers, seats, strict=True)
        )
    if said.find("back|returned|rejoin\\S*|again") and (own := said.own(everywhere) or said.find("s?hes|s?he")):
        return (Request("back", SPEAKER if own is True else None),)
    return (Request("join", after=after),) if (sure and not said.find("we|were|lets")) or "player" in said.words else ()


def _strangers(said: Outline, cue: Cue, beside: range) -> list[str]:
    """The names of people not at the table: words left over, in the places where a sentence has its people."""
    span, words = cue.span(), said.words
    inside = span[1:-1] if words[span[-1]] in ("in", "play") else span[:1] if words[span[0]].endswith("s") else range(0)
    verbs = lexicon("joins wants sits replaces takes returns is")
    free = [
        at
        for at, word in enumerate(words)
        if (at not in span or (at in inside and word not in verbs))
        and at not in beside
        and could_be_name(word)
        and not (word == "will" and at and at - 1 not in span and words[at - 1] not in NO_NAMES)
        and words[at - 1 : at] not in (("the",), ("a",), ("from",), ("of",), ("his",), ("her",))
    ]
    # Where the recogniser has marked some of them as names, the rest are not.
    free = [at for at in free if said.written[at][:1].isupper() or not said.written[at]] or free
    # "Mary Ann" and "Di B" are not Ann and Di, nor Mary and nobody.
    for at in (at for at, word in enumerate(words) if word == PLAYER and at not in beside):
        near = [other for other in (at - 1, at + 1) if other in said.clause(at) and other not in span]
        if parts := [other for other in near if other in free or re.fullmatch(r"[B-HJ-Z]\W*", said.written[other])]:
            free = sorted({*free, *parts, at})
    runs: list[range] = []
    for at in free:
        joins = runs and runs[-1].stop == at and at not in said.starts
        runs[-1:] = [range(runs[-1].start, at + 1)] if joins else [*runs[-1:], range(at, at + 1)]
    if len(runs) > 1 and "and" not in words[runs[0].stop : runs[-1].start]:
        runs = [min(runs, key=lambda run: (words[run.start - 1] not in ("called", "is"), abs(run.start - span.start)))]
    return [name for run in runs if (name := _name(said, run, expected=True))]


def _name(said: Outline, span: range, *, expected: bool) -> str:
    """As it was written. Where a name is `expected`, almost any word is one."""
    words = [said.words[at] for at in span]
    if len(words) > 2 or not all(word not in NO_NAMES if expected else could_be_name(word) for word in words):
        return ""
    if not expected and set(words) & {"alpha", "bravo", "charlie"}:
        return ""
    written = [re.sub(r"['’]s$", "", said.written[at].strip(',.!?;:"“”')) for at in span]
    return " ".join(word[0].upper() + word[1:] for word in written if word)
