"""Thumbs as people count them ("two up", "everyone but Ben"), and as they give them one by one ("a no from me")."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import zip_longest
from typing import Any

from facilitator.games.improv.rules.state import SOMEONE
from facilitator.language import grammar
from facilitator.language.amounts import spoken
from facilitator.language.general import GENERAL
from facilitator.language.grammar import Parsed
from facilitator.language.words import Reading, any_of, lexicon, name_at
from facilitator.understanding import numbers
from facilitator.understanding.amending import Amends
from facilitator.understanding.claims import Claims, read_claims
from facilitator.understanding.leaning import Lean, leanings
from facilitator.understanding.mentions import Frame, Mention, longest
from facilitator.understanding.names import spoken_to
from facilitator.understanding.owners import UNSAID, Answerers
from facilitator.understanding.questions import SpottedQuestion

UP, DOWN = "up", "down"
FRAME = Frame(
    words=lexicon("thumb thumbs count counting see votes vote total people lonely measly solid big hands convinced"),
    foreign=lexicon("at in by until till before after past since want need"),
    counts=True,
)
_ONE_FRAME = replace(FRAME, words=FRAME.words | {"gets"}, choosing=lexicon("vote give giving"), counts=False)
_SMALL_WORDS = grammar.FUNCTION_WORDS - {UP, DOWN} | {"nope"}
_THEM = any_of(r"""
    of (us|them|you)|people|thumbs?|(of )?the (thumbs|table)
    out of \w+|of (the )?(three|four|five|six|seven|\d)
""")
_LINKS = "|".join(
    grammar.ADVERBS | lexicon(
        """is are was were has have had s got gave gives give giving said says say voted votes went put both a an it
        lone sole her him his their theirs hers the big thumb thumbs one ones who whos that with pointing going"""
    )
)  # fmt: skip
_UP = any_of(r"""
    ups?|yes|yeah|yep|yeses|yesses|ayes?|in favou?r|for( it)?$|for(?= \w+ against| and)
    in the air|(at|to) the (ceiling|sky)
    believers?|fans?|buyers?|takers?|(happy )?customers?
    (like[ds]?|love[ds]?|bought|buy|buying|would buy|approve[ds]?|sold|convinced|impressed|in)
    &( it| that| the pitch| one)?
""")
_DOWN = any_of("""
    downs?|nos?|nope|nah|noes|dissenters?|nays?|against( it)?|(at|to) the (floor|ground)|hate[ds]?( it| that)?
    (didnt|doesnt|dont|wouldnt|not|isnt|wasnt)( (like|buy|buying|up|convinced|sold|impressed))?( it| that)?
""")
_TAIL = re.compile(rf"(?: {_THEM})*(?:(?: (?:{_LINKS}))* (?:(?P<up>{_UP})|(?P<down>{_DOWN})))?\b")
_ALL = any_of(r"""
    all( (three|four|five|six|seven|\d))?|every(one|body)s?( else)?|every (single )?(one|thumb)
    the (rest|others|whole \w+|lot)|unanimous(ly)?|(a )?(clean sweep|full house)|full marks
""")
_NONE = any_of("""
    none|nobodys?|no ones?|no(?= thumbs| ups)|no takers|nothing|zilch|nada
    not (a single )?(one|thumb)|not a (soul|sausage)
""")
_VAGUE = lexicon("all every everyone everybody everyones everybodys none nobody nobodys no not nothing a both one")
_EXCEPT = r"(?:but|except|bar|apart from)(?: for)?"


@dataclass(frozen=True)
class ThumbsQuestion(SpottedQuestion):
    """Its answer is how many are up in all, or by voter, some that are `UP` or `DOWN`."""

    kind, public, amendable, together = "thumbs", ("max",), True, True
    frame = FRAME

    max: int = 0
    voters: tuple[str, ...] = ()
    given: Mapping[str, str] = field(default_factory=dict)
    """The thumbs that have come one by one so far."""

    def mentions(self, sentence: Parsed, speaker: str | None) -> Iterator[Mention]:
        return _counts(sentence, [name for name in self.names if name != self.player], self.max)

    def parse(self, text: str, speaker: str | None) -> Reading[Any] | None:
        if single := self._single(text, speaker):
            return Reading(single.values, single.sure) if single.values else None
        total, sides = super().parse(text, speaker), list(self.given.values())
        if not (total and sides):
            return total
        # It may count only those that were still to come.
        fits = sides.count(UP) <= total.value <= self.max - sides.count(DOWN)
        return Reading(total.value, total.sure and fits and not {"more", "another"} & set(grammar.parse(text).words))

    def claims(self, text: str, speaker: str | None = None) -> Claims | None:
        """Once the pitch is judged, one thumb put right changes the total."""
        if not (single := self._single(text, speaker)):
            return super().claims(text, speaker)
        if not single.values or (total := self.earlier.get(self.player or UNSAID)) is None:
            return None
        rest_up = total - list(self.given.values()).count(UP)
        rest = {0: DOWN, self.max - len(self.given): UP}.get(rest_up)
        changed = [side for voter, side in single.values.items() if self.given.get(voter, rest) != side]
        total += changed.count(UP) - changed.count(DOWN)
        return replace(single, values={UNSAID: total}, sure=single.sure and single.amends > Amends.NO)

    def _single(self, text: str, speaker: str | None) -> Claims | None:
        """By voter, the thumbs in words that give no total. The pitcher's own is left out."""
        sentence, waiting = grammar.parse(text), [voter for voter in self.voters if voter not in self.given]
        answerers = Answerers(self.names, waiting, self.given, speaker)
        bare = (bool(self.given) or self.max == 1) and not self.earlier
        sides = [*_sides(sentence, bare=bare), *leanings(sentence, self.names)]
        claims = read_claims(sentence, sides, _ONE_FRAME, answerers)
        if not (claims and claims.values) or _is_a_total(sentence, list(claims.values.values()), first=not self.given):
            return None
        if not (claims.sure or self.given) and super().claims(text, speaker):
            return None
        last = next(reversed(list(self.given)), "")
        again = claims.amends is Amends.YES and last.startswith(SOMEONE)
        own = speaker or (last if again else f"{SOMEONE}{len(self.given) + 1}")
        values = {voter or own: side for voter, side in claims.values.items()}
        return replace(claims, values={voter: side for voter, side in values.items() if voter != self.player})

    def answer(self, values: Mapping[str, Any]) -> Any:
        return values.get(self.player or UNSAID, dict(values))

    def in_words(self, value: Any) -> str:
        if not isinstance(value, Mapping):
            return str(value)
        each = ((side, "me" if voter.startswith(SOMEONE) else voter) for voter, side in value.items())
        return ", ".join(f"thumbs {side} from {voter}" for side, voter in each)

    def plain(self, value: Any) -> object:
        return value if isinstance(value, int) and value <= self.max else None

    def answers(self) -> tuple[str, ...]:
        return *map(spoken, range(self.max + 1)), "all", "none"

    def favoured(self) -> tuple[str, ...]:
        return "thumbs", UP, DOWN


def _sides(sentence: Parsed, *, bare: bool) -> Iterator[Mention]:
    """Words that give one thumb. A yes or no with no owner is one only if `bare`, when thumbs are going round."""
    words = sentence.words
    for side, pattern in ((UP, _UP), (DOWN, f"{_DOWN}|(?<=im )out")):
        for start, end, found in sentence.find(f"(?:thumbs? )?(?:{pattern})"):
            clause = sentence.clause_at(start)
            before = [word for word in words[clause.start : start] if word not in grammar.ASIDES]
            after = [word for word in words[end : clause.end] if word not in grammar.ADVERBS]
            owned = after[0] in ("from", "for") if after else before
            plain = bare and end == len(words) and not {"oh", "ooh"} & set(words)
            if before[-1:] != ["give"] and (owned or plain or found[0] not in _SMALL_WORDS):
                yield Mention(start, end, side)
    yield from (Mention(start, end, Lean()) for start, end, _ in sentence.find("^and (from|for) me$|^and mine$"))


def _is_a_total(sentence: Parsed, sides: Sequence[str], *, first: bool) -> bool:
    """As "two up" and "just Di" are. So is "Ben and Di are up", unless thumbs are already coming one by one."""
    if any(numbers.amounts(sentence, digits=True)) or any(sentence.find(f"only|just|lone|sole|couple|{_NONE}")):
        return True
    return first and (any(sentence.find(_ALL)) or (len(sides) > 1 and len(set(sides)) == 1))


def _counts(sentence: Parsed, voters: Sequence[str], most: int) -> Iterator[Mention]:
    """Each with the number of thumbs up that it implies."""
    words = sentence.words
    if words[-2:] == ("thats", "all") or any(sentence.find("count of|on three|after three")):
        return
    for start, end, found in sentence.find(r"(\w+) (?:to|versus) (\w+)(?:( against)| in favou?r| for)?"):
        sides = [m.value for m in numbers.amounts(sentence, digits=True) if m.start in (start, start + 2)]
        if len(sides) == 2 and sum(sides) == most:
            yield Mention(start, end, sides[bool(found[3])])
    for start, end, found in sentence.find(
        r"(?:thumbs? )?(up|down)(?: thumbs)? (?:all round|all around|across the board|from (?:everyone|all of us))"
    ):
        yield Mention(start, end, most * (found[1] == "up"))
    people = _people(sentence, voters)
    groups = [
        *numbers.amounts(sentence, digits=True),
        *numbers.idioms(sentence, {_ALL: most, _NONE: 0, "both|a couple(?: of)?": 2}),
        *people,
    ]
    groups = longest(
        [
            m
            for m in groups
            if words[m.start - 2 : m.start] != ("out", "of")
            # In "two, not one" the one is denied.
            and not (words[m.start : m.end] == ("not", "one") and groups[0].start < m.start)
        ]
    )
    sides = [(group, *_side(sentence, group)) for group in groups]
    # The "one" of "Cy is the only one" is Cy.
    sides = [side for side in sides if not any(group.end <= side[0].start < end for group, end, _ in sides)]
    # "And so is Di's."
    sides = [
        (g, end, sides[at - 1][2] if at and up is None and words[g.start - 2 : g.start - 1] == ("so",) else up)
        for at, (g, end, up) in enumerate(sides)
    ]
    ups = sum(group.value for group, _, up in sides if group in people and up is not False)
    downs = sum(group.value for group, _, up in sides if group in people and up is False)
    skip = None
    for (group, end, up), following in zip_longest(sides, sides[1:]):
        if group is skip:
            continue
        count, between = group.value, " ".join(words[end : following[0].start]) if following else ""
        rest = bool({"else", "rest", "others"} & set(words[group.start : group.end]))
        if following and count in (0, most) and re.fullmatch(_EXCEPT, between):
            skip, end = following[0], following[1]
            count, up = abs(count - skip.value), following[2] if up is None else up
        elif rest:
            continue
        elif group in people:
            others_up = any(u and {"else", "rest", "others"} & set(words[g.start : g.end]) for g, _, u in sides)
            count, up = (ups, True) if ups and not others_up else (downs, False)
        start = group.start - (words[group.start - 1 : group.start] in (("a",), ("we",)))
        vague = up is None and end == group.end and count in (0, most) and words[group.start] in _VAGUE
        if vague and words[group.start].endswith("s") and words[sentence.clause_at(end - 1).end - 1] in GENERAL:
            continue  # "Everyone's so quiet."
        yield Mention(
            start,
            end,
            most - count if up is False and count <= most else count,
            everyday=vague and len(words) > 4,
            marked=up is not None,
            of_players=group in people,
        )


def _people(sentence: Parsed, voters: Sequence[str]) -> list[Mention]:
    """Runs of names, each with how many it holds."""
    words, runs = sentence.words, list[Mention]()
    for at, word in enumerate(words):
        name = name_at(words[: sentence.clause_at(at).end], at, voters)
        me = word in ("me", "mine", "mines") or (word == "i" and words[at - 1 : at] == ("and",) and runs)
        if name or me:
            end = at + (name[1] if name else 1)
            if runs and re.fullmatch(r"(?:and)?", " ".join(words[runs[-1].end : at])):
                runs[-1] = Mention(runs[-1].start, end, runs[-1].value + 1)
            else:
                runs.append(Mention(at, end, 1))
    # A lone name is a count only with "just", a verdict or an exception.
    return [
        run
        for run in runs
        if (run.value > 1 and not spoken_to(sentence, run.start, run.end))
        or _side(sentence, run)[1] is not None
        or {"just", "only", "so", "but", "except", "bar", "from"} & set(words[max(run.start - 2, 0) : run.start])
        or words[run.end :] in (("alone",), ("only",))
        or len(words) == run.end - run.start
    ]


def _side(sentence: Parsed, group: Mention) -> tuple[int, bool | None]:
    """Where the words about this group end, and whether they say up."""
    clause = sentence.clause_at(group.end - 1)
    tail = _TAIL.match("".join(f" {word}" for word in sentence.words[group.end : clause.end]))
    if tail and (tail["up"] or tail["down"]):
        return group.end + tail[0].count(" "), bool(tail["up"])
    before = " ".join(sentence.words[clause.start : group.start])
    lead = re.search(r"\b(up|down|yes|no)(?: from| is| are|:)$", before)
    return group.end + (tail[0].count(" ") if tail else 0), lead[1] in ("up", "yes") if lead else None
