"""An answer given only by taking a side: "add mine to Ann's", "count me in on that", "so did the rest of us"."""

import re
from collections.abc import Sequence
from typing import Any

from facilitator.language import grammar
from facilitator.language.words import Reading, lexicon, whole_words
from facilitator.understanding.mentions import Frame, Mention
from facilitator.understanding.owners import REST, UNSAID, Answerers
from facilitator.understanding.stance import masked
from facilitator.understanding.surroundings import strays

_JOINING = whole_words("""
    too|also|as well|same|with|what|both|another|the one|on this one
    count (me|us) in|add|team|join|side|in on|copy|stole
    so (did|has|have|do|does|am|is|was|are)|(?<=all )(did|have|do)$
    (?<=s )right|is right|good enough|great minds|read my mind|beat me|speaks for|twins
""")
_AT_ODDS = grammar.NEGATIONS | lexicon(
    "but than different opposite wrong wish should shouldve mad crazy surprise shame sorry"
)
_NO_STRAYS = lexicon("team pile lot whats you")
_POINTING = lexicon("that thats it so count her him")


def siding(
    sentence: grammar.Parsed, people: Sequence[Mention], frame: Frame, answerers: Answerers
) -> Reading[dict[str, Any]] | None:
    """By player, the answer that they side with."""
    words = masked(sentence, (), [(person.start, person.end) for person in people])
    said, text = set(words), " ".join(words)
    sources = [name for person in people for name in person.value if name in answerers.earlier]
    others = [name for person in people for name in person.value if name not in answerers.earlier]
    if {"us", "we"} & said and not ({"both", "two"} & said or others):
        others = [REST]
    asks = any(grammar.is_question(sentence.of(clause), clause.question_mark) for clause in sentence.clauses)
    if not answerers.earlier or len(sources) > 1 or _AT_ODDS & said or ("if" in said and "so" not in said):
        return None
    if asks and not re.search(r"good enough|\bso \w+ N", text):
        return None
    odd = strays([word for word in _JOINING.sub("", text).split() if word not in _NO_STRAYS], frame)
    joins = _JOINING.search(" ".join(sentence.words)) and ("you" not in said or {"me", "my"} & said)
    whose, what = (grammar.SELF | {"team", "one"}) & said or others, sources or REST in others or _POINTING & said
    sure = bool(joins and whose and what) and len(odd) <= ("copy" in said)
    # There are more idioms for it than can be listed, but each ties the speaker, or an answer, to the one before.
    tied = (grammar.SELF | frame.choosing) & said and (sources or {"hers", "his"} & said)
    if not sure and not (tied and len(odd) <= 2 and not (others or grammar.ADDRESSEE & said)):
        return None
    own = answerers.speaker if answerers.speaker and answerers.speaker in answerers.pending else UNSAID
    value = answerers.earlier[sources[0] if sources else list(answerers.earlier)[-1]]
    return Reading(dict.fromkeys(answerers.pending if REST in others else others or [own], value), sure)
