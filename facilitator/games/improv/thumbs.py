"""Thumbs as people count them: "two up", "one against", "everyone but Ben", "just Di"."""

import re
from collections.abc import Iterator, Sequence
from itertools import zip_longest

from facilitator.language import grammar
from facilitator.language.general import GENERAL
from facilitator.language.grammar import Parsed
from facilitator.language.words import any_of, lexicon, name_at
from facilitator.understanding import numbers
from facilitator.understanding.mentions import Frame, Mention, longest
from facilitator.understanding.names import spoken_to

FRAME = Frame(
    words=lexicon("thumb thumbs count counting see votes vote total people lonely measly solid big hands convinced"),
    foreign=lexicon("at in by until till before after past since want need"),
    counts=True,
)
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
    ups?|yes|yeses|yesses|ayes?|in favou?r|for( it)?$|for(?= \w+ against| and)|in the air|(at|to) the (ceiling|sky)
    believers?|fans?|buyers?|takers?|(happy )?customers?
    (like[ds]?|love[ds]?|bought|buy|buying|would buy|approve[ds]?|sold|convinced|impressed|in)
    &( it| that| the pitch| one)?
""")
_DOWN = any_of("""
    downs?|nos?|noes|dissenters?|nays?|against( it)?|(at|to) the (floor|ground)|hate[ds]?( it| that)?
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


def counts(sentence: Parsed, voters: Sequence[str], most: int) -> Iterator[Mention]:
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
            if words[m.start - 2 : m.start] != ("out", "of") and words[m.start : m.end + 1] != ("all", "right")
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
