"""What an utterance comes to, once each answer in it is judged, given an owner and weighed against the others."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise
from typing import Any

from facilitator.language import grammar
from facilitator.language.grammar import Parsed
from facilitator.language.words import CORRECTIONS, Reading, lexicon, tokens
from facilitator.understanding.amending import Amends, amending
from facilitator.understanding.leaning import Lean
from facilitator.understanding.mentions import Frame, Mention, Stance, longest
from facilitator.understanding.owners import REST, UNSAID, Answerers, excepted, find_owners, find_people
from facilitator.understanding.siding import siding
from facilitator.understanding.stance import judge_all, masked, outside_stock_phrases
from facilitator.understanding.surroundings import PICKING, strays

_SECOND_THOUGHT = CORRECTIONS | lexicon("make change fine joking kidding raise")
_LISTING = lexicon("or and then maybe perhaps a an the um uh er hmm")
_WITHDRAWAL = lexicon("no nope nah wait scratch")
_WITHDRAWING = _WITHDRAWAL | lexicon("hang hold on that actually um er oh hmm sorry not thats too much")


@dataclass(frozen=True)
class Claims:
    values: Mapping[str, Any] = field(default_factory=dict)
    """By player, or `UNSAID`. Empty for an attempt at an answer that came to none."""
    sure: bool = True
    amends: Amends = Amends.NO
    denied: tuple[Any, ...] = ()


def read_claims(sentence: Parsed, found: Sequence[Mention], frame: Frame, answerers: Answerers) -> Claims | None:
    """None is chatter."""
    mentions = _names_first(sentence, longest(outside_stock_phrases(sentence, found)), answerers.names)
    people = find_people(sentence, mentions, answerers)
    mentions = [m for m in mentions if not any(p.start <= m.start and m.end <= p.end for p in people)]
    words = masked(sentence, mentions, [(person.start, person.end) for person in people])
    stances = judge_all(sentence, words, mentions, frame)

    def having(*wanted: Stance) -> list[Mention]:
        return [mention for mention, stance in zip(mentions, stances, strict=True) if stance in wanted]

    denied = tuple(mention.value for mention in having(Stance.DENIED))
    meant, chosen, doubtful = having(Stance.CHOSEN, Stance.ASSERTED), having(Stance.CHOSEN), having(Stance.DOUBTFUL)
    sure, meant = bool(meant), meant or doubtful
    if not (meant or denied) and all(isinstance(mention.value, Lean) for mention in mentions):
        return Claims(side.value, side.sure) if (side := siding(sentence, people, frame, answerers)) else None
    if (
        len(meant) == 1
        and meant[0].everyday
        and meant[0] not in chosen
        and _among_other_talk(sentence, words, meant[0], frame)
    ):
        return None
    if not meant:
        return Claims(denied=denied) if denied else None
    repeats = [m.value for m in meant] == [*answerers.earlier.values()][
        -1:
    ] and answerers.speaker not in answerers.pending[:1]
    if repeats and _remarks_on_it(sentence, words, meant[0]):
        return None
    if _withdrawn(words, meant[-1]):
        return None
    owners = find_owners(sentence, words, mentions, meant, people, answerers)
    claims = _settle(sentence.words, words, meant, owners, people, answerers, chosen)
    # A list with a hole in it would put votes in the wrong seats.
    sure = sure and (len(claims.values) < 3 or any(owners) or len(meant) == len(mentions))
    # A later answer that could not be made out may be the one that was meant.
    later = [mention for mention in doubtful if mention.start > meant[-1].end]
    sure = sure and not any(m.value != meant[-1].value and not isinstance(m.value, Lean) for m in later)
    sure = sure and not _half_corrected(words[meant[-1].end :], frame)
    spoken = [mask if mask in ("N", "X") else word for mask, word in zip(words, sentence.words, strict=True)]
    amends = amending([*spoken[: meant[0].end], *(word for word in spoken[meant[0].end :] if word == "instead")])
    if UNSAID in claims.values and answerers.earlier.get(answerers.speaker or UNSAID) in denied:
        amends = Amends.YES
    elif answerers.earlier and [*answerers.earlier.values()][-1] in denied and "not" in words[meant[0].end :]:
        # "Four, not five" just after a five was read back. "Not B, C" may be the next player's own.
        amends = max(amends, Amends.PERHAPS if amends == Amends.NO else Amends.YES)
    return Claims(
        claims.values,
        sure and claims.sure and not _replies_to_a_guest(sentence, words, meant[0], frame),
        amends,
        denied,
    )


def read_in_order(sentence: Parsed, found: Sequence[Mention], frame: Frame) -> Reading[tuple[Any, ...]] | None:
    """Every value that is meant and not then corrected, for an answer that is a list."""
    mentions = longest(outside_stock_phrases(sentence, found))
    words = masked(sentence, mentions)
    meant: list[Mention] = []
    sure = True
    for mention, stance in zip(mentions, judge_all(sentence, words, mentions, frame), strict=True):
        if stance not in (Stance.DENIED, Stance.IDLE):
            gap = set(words[meant[-1].end : mention.start]) if meant else set()
            sure = sure and stance != Stance.DOUBTFUL and mention.sure and not gap & {"or", "between"}
            meant = [*meant[: -1 if gap & _SECOND_THOUGHT else None], mention]
    if not meant or _withdrawn(words, meant[-1]):
        return None
    return Reading(tuple(mention.value for mention in meant), sure)


def _names_first(sentence: Parsed, mentions: Sequence[Mention], names: Sequence[str]) -> list[Mention]:
    """A word that is a player's name is the name beside another answer, and by itself is worth a question."""
    spelt = [tuple(tokens(name)) for name in names]
    others = [
        mention
        for mention in mentions
        if mention.of_players or sentence.words[mention.start : mention.end] not in spelt
    ]
    return others or [replace(mention, sure=False) for mention in mentions[-1:]]


def _remarks_on_it(sentence: Parsed, words: Sequence[str], mention: Mention) -> bool:
    """Whether the last answer is only being repeated back: "ooh, five, get you"."""
    clause = sentence.clause_at(mention.start)
    bare = set(words[clause.start : clause.end]) <= grammar.ASIDES | {"X", "a", "only", "just"}
    return (
        bare
        and bool(
            any(each.question_mark for each in sentence.clauses)
            or grammar.ADDRESSEE & set(words)
            or {"wow", "ooh", "whoa", "really"} & set(words)
        )
        and not grammar.SELF & set(words)
    )


def _among_other_talk(sentence: Parsed, words: Sequence[str], mention: Mention, frame: Frame) -> bool:
    """As in "that's my phone, it's nothing": everyday words with only "it's" around them are part of that talk."""
    clause = sentence.clause_at(mention.start)
    own = set(words[clause.start : clause.end])
    leads = not clause.start and own == {"the", "X"}
    if {"you", "your"} & set(words) and not (leads or (grammar.SELF | PICKING | frame.choosing) & own):
        return True
    return (
        frame.counts
        and not (grammar.SELF | frame.words | {"lets"}) & own
        and bool(own & {"its", "were", "thats"})
        and bool(strays(words, frame))
    )


def _withdrawn(words: Sequence[str], last: Mention) -> bool:
    after = set(words[last.end :])
    return bool(after & _WITHDRAWAL) and after <= _WITHDRAWING


def _half_corrected(after: Sequence[str], frame: Frame) -> bool:
    """As in "three, sorry, who": a correction whose new answer was misheard."""
    return len(after) == 2 and after[0] in ("sorry", "no", "wait", "actually") and bool(strays(after[1:], frame))


def _replies_to_a_guest(sentence: Parsed, words: Sequence[str], first: Mention, frame: Frame) -> bool:
    """So "how old is he now? Seven" is asked about."""
    earlier = [clause for clause in sentence.clauses if clause.end <= first.start]
    return any(
        clause.question_mark
        and not (frame.words | grammar.SELF | {"X", "N"}) & set(words[clause.start : clause.end])
        and set(words[clause.start : clause.end]) - grammar.FUNCTION_WORDS
        for clause in earlier[-1:]
    )


def _settle(
    said: Sequence[str],
    words: Sequence[str],
    meant: Sequence[Mention],
    owners: Sequence[Sequence[str]],
    people: Sequence[Mention],
    answerers: Answerers,
    chosen: Sequence[Mention],
) -> Claims:
    gaps = [set(words[one.end : two.start]) for one, two in pairwise(meant)]
    in_seat_order = (
        not any(owners[1:])
        and (not owners[0] or (list(owners[0]) == [REST] and len(meant) == len(answerers.pending)))
        and not any(isinstance(m.value, Lean) for m in meant[:1])
        and all(gap <= {"and", "then", "a", "an"} for gap in gaps)
    )
    enough = len(meant) == len(answerers.pending) or len({repr(m.value) for m in meant}) > 1
    if (
        in_seat_order
        and enough
        and len(answerers.pending)
        >= len(meant)
        > (1 if len(answerers.pending) == 2 and gaps and "and" in gaps[0] else 2)
    ):
        owners = [[player] for player in answerers.pending[: len(meant)]]
    values: dict[str, Any] = {}
    last: Sequence[str] = [UNSAID]
    sure = all(person.sure for person in people)
    for mention, named, gap in zip(meant, owners, [set(), *gaps], strict=True):
        value = mention.value
        if isinstance(value, Lean):
            known = {**answerers.earlier, **values}
            # In "Ann and I picked the same", it is the same as Ann's.
            source = value.player or next(
                (owner for owner in named if owner in answerers.earlier), next(reversed(known), None)
            )
            if source not in known:
                continue
            value = value.change(known[source])
            if (
                len(named) == 1
                and named[0] in answerers.earlier
                and not mention.value.player
                and named[0] != answerers.speaker
            ):
                named = []  # In "Ann, same here" she is only spoken to.
        others = [player for player in answerers.pending if player not in values]
        if not named and "and" in gap and grammar.SELF & gap and UNSAID not in values and values and others:
            named, sure = others[:1], False  # In "Ann's got B and I've got C", someone else is speaking.
        last = named or last
        changed = any(values.get(owner, value) != value for owner in last)
        # Whatever comes between two answers, short of "or", is the reason for the second.
        reason = gap - _LISTING or CORRECTIONS & set(words[mention.end : mention.end + 2])
        stutters = mention.end - mention.start > 1 and said[mention.start - 1] == said[mention.start]
        spelt_out = isinstance(meant[meant.index(mention) - 1].value, Lean) and not isinstance(mention.value, Lean)
        outweighs = mention in chosen or reason or stutters or spelt_out or "raise" in said[mention.start : mention.end]
        if (
            changed
            and not gap & _SECOND_THOUGHT
            and not {"but", "me"} <= gap
            and mention not in chosen
            and any(other in chosen for other in meant[: meant.index(mention)])
        ):
            continue
        if changed and not outweighs and isinstance(mention.value, Lean) and mention.value.player:
            return Claims()
        confirms = not changed and all(owner in values for owner in last)
        settles = (confirms or mention in chosen) and len(values) == 1 and last[0] in values
        sure = mention.sure and (settles or (sure and (not changed or bool(outweighs))))
        values |= dict.fromkeys(last, value)
    if REST in values:
        spared = {name for person in people if excepted(words, person, people) for name in person.value}
        spared |= set(answerers.pending[:1]) if UNSAID in values else set()
        values = dict.fromkeys((p for p in answerers.pending if p not in spared), values.pop(REST)) | values
    return Claims(values, sure)
