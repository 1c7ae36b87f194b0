"""Whom an answer is said of: "Ann five", "C for both of us", "the rest of us A"."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from facilitator.language import grammar
from facilitator.language.grammar import Parsed
from facilitator.language.words import any_of, lexicon, name_at
from facilitator.understanding.amending import Amends, amending
from facilitator.understanding.mentions import Mention, longest

UNSAID = ""
"""The owner of an answer that was given for nobody in particular."""
REST = "*"

_GROUPS = any_of(r"""
    (the |all the )?(rest|others|remaining \w+|other (two|three|four|five|\d))( of (us|them|you))?
    every(one|body)s?( else)?|(all (\w+ )?|every (\w+ )?one |each (one )?)of (us|them)
    (we|were|weve|theyre|they) (\w+ )?all
    unanimous(ly)?|all round|across the board|the (whole|entire) tables?|^the table|clean sweep
    all (three|four|five)(?= \w)|all
""")
_BOTH = r"(?:we|were|weve) both|both of us|the two of us|us both|us two"
_EXCEPT = lexicon("except but apart besides bar")
_THIRD_PERSON = lexicon("he hes his she shes her hers")
_THEIRS = lexicon("token vote bet wager number answer")
_REPORTING = grammar.AUXILIARIES | lexicon("says said votes voted picked chose went with for got a an the on")
_LINKING = lexicon("for from one please it is anyway too then each apiece dollars")
_ALSO = grammar.AUXILIARIES | lexicon("N and too also so anyway both")


@dataclass(frozen=True)
class Answerers:
    """Whom an utterance may be speaking for."""

    names: Sequence[str] = ()
    pending: Sequence[str] = ()
    """Who has yet to answer, the one asked first."""
    earlier: Mapping[str, Any] = field(default_factory=dict)
    """The answers so far, in the order given."""
    speaker: str | None = None


def find_people(sentence: Parsed, mentions: Sequence[Mention], answerers: Answerers) -> list[Mention]:
    """Each with the players it stands for."""
    if not answerers.names:
        return []
    words, me = sentence.words, answerers.speaker if answerers.speaker in answerers.names else UNSAID
    found = [Mention(start, end, (REST,)) for start, end, _ in sentence.find(_GROUPS)]
    # "All" is the table only in "all B".
    found = [m for m in found if words[m.start : m.end] != ("all",) or any(other.start == m.end for other in mentions)]
    found += [
        Mention(start, end, (*answerers.pending[:2],), sure=len(answerers.pending) == 2)
        for start, end, _ in sentence.find(_BOTH)
    ]
    for at, word in enumerate(words):
        reports = "".join(words[at + 1 : at + 2]) in ("has", "says", "votes") and word not in grammar.FUNCTION_WORDS
        if name := name_at(words[: sentence.clause_at(at).end], at, answerers.names, loose=reports):
            found.append(Mention(at, at + name[1], (name[0],)))
        elif word in ("me", "mine", "mines", "myself", "i") and "and" in words[max(at - 1, 0) : at + 2]:
            found.append(Mention(at, at + 1, (me,)))
    return [
        person
        for person in longest(found)
        if not any(
            m.start < person.end and person.start < m.end and m.end - m.start >= person.end - person.start
            for m in mentions
        )
    ]


def find_owners(
    sentence: Parsed,
    words: Sequence[str],
    mentions: Sequence[Mention],
    meant: Sequence[Mention],
    people: Sequence[Mention],
    answerers: Answerers,
) -> list[list[str]]:
    """For each mention that is meant, those it is said of."""

    def listed(after: int) -> list[Mention]:
        """The people in "for Ann and Ben"."""
        run: list[Mention] = []
        for person in (person for person in people if person.start >= after):
            gap = list(words[run[-1].end if run else after : person.start])
            joined = gap == ["and"] or (not gap and any(c.start == person.start for c in sentence.clauses))
            chooses = any(
                m.start >= person.end
                and set(words[person.end : m.start]) <= _REPORTING
                and _unowned(m)
                and sentence.clause_at(m.start) == sentence.clause_at(person.start)
                for m in meant
            )
            if run and (not joined or chooses):
                break
            if (
                not run
                and not (gap and gap[-1] in ("for", "from") and set(gap) <= _LINKING)
                and not (not gap and (person.value == (REST,) or holds(person)) and not chooses)
            ):
                break
            run.append(person)
        return run

    def holds(person: Mention) -> bool:
        """As in "that's a six Ann's got there"."""
        clause = sentence.clause_at(person.start)
        rest = set(words[person.end : clause.end])
        return person.start > clause.start and bool(rest & _REPORTING) and rest <= _REPORTING | grammar.ADVERBS

    def _unowned(mention: Mention) -> bool:
        return list(words[mention.end : mention.end + 2]) not in (["for", "N"], ["from", "N"])

    owners: list[list[str]] = []
    taken: list[Mention] = []
    for mention in meant:
        clause = sentence.clause_at(mention.start)
        # In "Ben's three is really a four", the four is Ben's.
        passed = [m for m in mentions if m in meant or m.start < clause.start or words[m.start - 1] != "N"]
        since = max((other.end for other in passed if other.end <= mention.start), default=0)
        before = [
            person
            for person in people
            if since <= person.start < mention.start
            and person not in taken
            and (person.start >= clause.start or _only_names(words, sentence.clause_at(person.start)))
        ]
        if any(person.value == (REST,) for person in before):
            before = [person for person in before if not excepted(words, person, people)]
        if grammar.SELF & set(sentence.words[mention.start : mention.end]):
            before = []  # In "Ann, so did I" she is only spoken to.
        if before and {"i", "im", "ive", "ill", "id"} & set(words[before[-1].end : mention.start]):
            taken, before = [*taken, *before], []  # "Unlike Ann I went for C."
        mine = before or listed(mention.end)
        spoken_of = [p for p in people if p.end <= mention.start and p not in taken and p.value != (REST,)]
        lead = set(words[max(since, clause.start) : mention.start])
        if not mine and spoken_of and not grammar.SELF & lead:
            # "Fix Ann's token, it's a seven", "you've got Ann wrong, she had A".
            about = list(words[spoken_of[-1].end : spoken_of[-1].end + 1])
            if (
                lead & _THIRD_PERSON
                or (lead & {"it", "its"} and spoken_of[-1].end < since and grammar.NEGATIONS & set(words[:since]))
                or set(about) & _THEIRS
                or (amending(words[: mention.start]) == Amends.YES and about != ["wrong"] and "sorry" not in words)
            ):
                mine = spoken_of[-1:]
        taken += mine
        own = [name for person in mine for name in person.value]
        said = set(words[max(since, clause.start) : mention.start]) | (
            {"me"} if list(words[mention.end : mention.end + 2]) == ["for", "me"] else set()
        )
        first_person = (grammar.SELF & said and not grammar.OPINIONS - {"said", "say"} & said) or grammar.SELF & set(
            sentence.words[mention.start : mention.end]
        )
        # Someone who has had their turn, and talks of themself, means their own answer.
        again = answerers.speaker in answerers.earlier and not people and grammar.SELF & set(sentence.words)
        owners.append(
            own
            or (
                [answerers.speaker]
                if (first_person or again) and answerers.speaker in answerers.names and answerers.speaker
                else []
            )
        )
    # "B, and Ben too."
    for person in (person for person in people if person not in taken and not excepted(words, person, people)):
        clause = sentence.clause_at(person.start)
        place = sum(mention.end <= person.start for mention in meant) - 1
        since = meant[place].end
        tail = set(words[max(clause.start, since) : clause.end])
        also = tail & {"too", "also", "so", "anyway"}
        if place < 0 or not tail <= _ALSO:
            continue
        # A bare "and the rest" has been cut off before its own answer.
        whole = "and" not in tail or (person.value != (REST,) and words[since] != "and")
        # Someone who gives their own answer and then names a player who has had their turn is talking to them.
        theirs = answerers.speaker in answerers.pending or grammar.SELF & set(sentence.words)
        spoken_to = theirs and set(person.value) <= set(answerers.earlier)
        if also or (whole and meant[place] is meant[-1] and not spoken_to):
            owners[place] = [*(owners[place] or [UNSAID] * bool(also)), *person.value]
    return owners


def _only_names(words: Sequence[str], clause: grammar.Clause) -> bool:
    said = [word for word in words[clause.start : clause.end] if word != "X"]
    return set(said) <= _REPORTING | _EXCEPT | {"N", "and", "from", "as", "who", "were"}


def excepted(words: Sequence[str], person: Mention, people: Sequence[Mention]) -> bool:
    lead = [word for word in words[: person.start] if word not in ("N", "and", "for", "from")]
    return bool(lead) and lead[-1] in _EXCEPT and any(p.value == (REST,) and p.start < person.start for p in people)
