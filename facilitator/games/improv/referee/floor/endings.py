"""The words that end a turn or a pitch, told from the same words as part of the story.

A closing phrase is the player's own when nothing before it needs it. "It went wrong pass" is complete without its
last word; "I let it pass", "a mountain pass" and "on your mark" are not.
"""

import re
from collections.abc import Sequence
from enum import IntEnum
from typing import NamedTuple

from facilitator.language.grammar import ADVERBS, FUNCTION_WORDS
from facilitator.language.nouns import stem
from facilitator.language.words import any_of, lexicon

NAME = "@"
"""Stands for a player's name among the words."""
MOST_WORDS = 12


class Break(IntEnum):
    """What comes before a word."""

    NONE = 0
    CLAUSE = 1
    SENTENCE = 2


class Term(NamedTuple):
    text: str
    """Plain."""
    before: Break
    player: str | None = None
    capital: bool = False
    possessive: bool = False


class Ending(NamedTuple):
    length: int
    to: str | None
    meant: bool
    """Otherwise the story needs these words."""


_I = "(?:i|ill|im|i will|i am|im gonna|im going to|let me|lets)"
_THATS = "(?:thats|that is|that was|this is|there(?:s| is| you have))"
_HAND = f"(?:{_I} )?(?:pass|passing|hand|handing)"
_THANKS = "(?:thanks|thank you)(?: all| very much| so much)?"
_FINISHED = f"""
    (i think |i guess )?(im|i am|were|we are|thats me|ive|i have) (all )?(done|finished)( here| talking)?
    {_THATS} (about )?(it|all|everything) (from me|for me|for now|folks|ive got|i got|i have)
    {_THATS} all (i have|ive got) to say( about (that|it))?
"""
_HANDS_ON = any_of(f"""
    (its |it is )?(your|@s|someone elses|somebody elses) (turn|go)
    (its |it is )?all yours
    (the )?(floor|stage|mic|story)(s| is) (all )?(yours|@s)
    (youre|you are|@s|@ is) (up|up next|next|on)
    (its )?(back|on|over|back over|across) to (you|@)
    onto (you|@)
    next (player|person|one|up|is @)
    {_HAND}( it| this| that| the floor| the baton| the mic)?( over| on| back| along)? to (you|@)
    {_HAND} ((it |this )?(on|over|along)|the floor|the baton)
    {_I} (pass|passing)
    (you |you can |can you |someone |somebody )?(take it away|take over|take it from t?here)
    (its )?(up to you|time for @)
    @ help me( out)?( here)?
    you (take it|finish it|next)
    youre it
    (you|@|someone else|somebody else)( can)? (go|go next)
    (you|@) (go on|go ahead|go for it|carry on|continue)
    (and )?@ (can|will) (tell you the rest|take it from t?here|take over|finish( it| the story)?)
    (go|go on|go ahead|go for it|off you go|carry on|continue|tag) @
    {_FINISHED}
""")
_CLOSES = any_of(f"""
    ({_THATS}|(that|this) (concludes|ends|wraps up))( the end of)? (my|the|our) (\\w+ )?(pitch|presentation|idea)
    end of (my )?pitch
    (my )?pitch (is )?(over|done|finished|complete)
    thats a wrap
    mic drop
    (i have|ive|ive got) nothing (more|else) to (add|say)
    (i think )?(ive|i have) said enough
    you (can|may) vote
    i rest my case
    {_I} (pass|stop there|leave it there)
    {_THANKS} for (listening|your time|your attention)
    {_FINISHED}
""")
_CLOSES_A_CLAUSE = f"(?:{_THANKS}(?: and good ?(?:night|bye))?|the end|all done|any questions|scene)"
_CLOSES_A_SENTENCE = f"{_THATS} (?:about |pretty much )?(?:it|all|everything|me)"
"""Often said of the product: "you plug it in, and that's it"."""
_FRIENDS = "mate|buddy|pal|dude|guys|folks|people|everyone|everybody|dears?|darlings?|love|friends?|sir|@"
_TAGS = f"(?: (?:please|now|then|thanks|thank you|i think|i guess|from t?here|vote for me|{_FRIENDS}))*"

_LINKS = lexicon("and so but now then okay ok right alright anyway well yeah um uh er oh")
_DETERMINERS = lexicon("a an the my your his her our their its whose every each another no any some")
_SUBJECTS = lexicon("i we he she they who")
_HELPERS = lexicon(
    """to not never will would shall should can could may might must do does did cant cannot couldnt wont wouldnt
    dont doesnt didnt shouldnt ill id hell shell theyll itll gonna soon finally eventually barely"""
)
_BEING = lexicon(
    "am is are was were be been being isnt arent wasnt werent im its hes shes thats whos whats theyre youre"
)
_PREPOSITIONS = lexicon(
    """about above after against at before behind below beside between by for from in into like near of on onto past
    than through to towards under until upon with without except"""
)
_CONDITIONS = lexicon("if when whenever where wherever everywhere because that until unless once while since as")
_REPORTS = lexicon("said says say saying shouted yelled screamed whispered asked told thought knew cried like")
_TAKE_AN_OBJECT = _REPORTS | lexicon(
    """met meet saw see found find hit bit kissed hugged married phoned rang called call named texted blamed chased
    followed pushed punched kicked grabbed love loved hate hated tell ask help helped invited visited killed ate woke
    wait waited take took miss missed skip lost gave give brought bring sent get got"""
)
_MOVES = lexicon(
    """go goes going went come comes coming came walk walked walking ran run running drove flew swam jumped leaned
    turned looked moved rushed wandered crawled climbed rolled handed passed threw talk talked right straight"""
)
_DESCRIBE = lexicon(
    """good bad great terrible perfect big little small long short high low narrow steep old new free special first
    last final only own very dear poor lovely red black white golden quick fake lucky"""
)
_TITLES = lexicon("mr mrs miss ms dr doctor uncle aunt auntie cousin brother sister friend captain king queen saint")
_KINDS_OF_PASS = lexicon(
    """mountain alpine snowy rocky icy boarding bus rail travel ski lift season day week weekend annual hall press
    backstage vip guest visitor visitors access security parking gym festival park student staff entry forward back
    touchdown museum cinema zoo pool train tube swimming family"""
)
_EVERYDAY_NAMES = lexicon(
    """will may mark bill rose grace hope faith joy pat sue rob bob jack nick chip chuck drew dawn june april summer
    autumn daisy lily holly ivy iris violet poppy penny ruby amber pearl frank art ray sandy rich max grant wade cliff
    dean don harry carol robin hunter mike matt phil sky guy gene chase miles"""
)
_OF_A_PERSON = lexicon("poor little big old young dear silly")
_BECOMING = lexicon("got get gets getting felt looked seemed became all and")
_WHOLE_VERBS = frozenset(
    map(
        stem,
        lexicon(
            """explode collapse die vanish disappear appear arrive escape faint laugh cry scream sneeze smile wait
            happen end start stop begin began crash land melt burst snap slip trip jump panic survive fail work open
            close shatter erupt fall fell run ran go went come came leave left flee fled sink sank fly flew sleep slept
            win won lose lost freeze froze break broke swim swam sing sang dance bark roar agree shrug sigh rain quit"""
        ),
    )
)
"""They mostly have no object, so a name after one is the next player's."""
_ASKS = lexicon("what whats whatever who whos where wherever which")
_GETS_DONE = re.compile(
    r"\b(?:(?:gets?|getting|got|have|has|having|had|consider)(?: all| lots| more)?"
    r"(?: (?:the|your|my|their|that|those) \w+| it| things| stuff| everything| work)?|no harm)$"
)
_DEGREES = lexicon("well nearly almost half all than as and job nicely easily already ever just")
_LETS = lexicon("let lets letting watch watched watching felt help helped make makes")


def ending(tokens: Sequence[Term], *, pitch: bool) -> Ending | None:
    """The longest closing phrase that these words end in, preferring one that is meant."""
    found = [one for at in range(max(0, len(tokens) - MOST_WORDS), len(tokens)) if (one := _from(tokens, at, pitch))]
    return max(found, key=lambda one: one.meant, default=None)


def _from(tokens: Sequence[Term], at: int, pitch: bool) -> Ending | None:
    said = " ".join(_shape(token) for token in tokens[at:])
    opened, clause = _lead_in(tokens, at)
    first, last = tokens[at], clause[-1] if clause else ""

    def says(pattern: str) -> bool:
        return bool(re.fullmatch(pattern + _TAGS, said))

    if says(_CLOSES if pitch else f"(?:@ )?{_HANDS_ON}"):
        meant = not _needs_phrase(clause, first) and not (first.player and _needs_name(clause, first))
    elif pitch and (says(_CLOSES_A_CLAUSE) or says(_CLOSES_A_SENTENCE)):
        meant = opened >= (Break.CLAUSE if says(_CLOSES_A_CLAUSE) else Break.SENTENCE)
    elif says("pass"):
        meant = not _needs_pass(clause)
    elif pitch and says("(?:done|finished)"):
        meant = not clause if first.text == "finished" else not _needs_done(clause)
    elif not pitch and says("next"):
        needed = _DETERMINERS | _BEING | _HELPERS | {"happened", "happens", "came", "comes", "after", "go", "goes"}
        meant = last not in needed and not _ASKS & set(clause[-7:])
    elif not pitch and says("@"):
        meant = not _needs_name(clause, first)
    else:
        return None
    named = [token.player for token in tokens[at:] if token.player and not pitch]
    return Ending(len(tokens) - at, named[-1] if named else None, meant)


def _shape(token: Term) -> str:
    return NAME + "s" * token.possessive if token.player else token.text


def _lead_in(tokens: Sequence[Term], at: int) -> tuple[Break, list[str]]:
    """The break before a phrase, looking past "and so", and the words of its clause that come before it."""
    start = at
    while start and not tokens[start].before:
        start -= 1
    clause = ["is" if token.possessive and token is tokens[at - 1] else token.text for token in tokens[start:at]]
    if not set(clause) <= _LINKS:
        return Break.NONE, clause
    if tokens[start].before is Break.CLAUSE and tokens[start - 1].text in _LINKS:
        return max(Break.CLAUSE, _lead_in(tokens, start - 1)[0]), []
    return tokens[start].before, []


def _needs_phrase(clause: list[str], first: Term) -> bool:
    if not clause:
        return False
    if first.text in ("over", "back", "on", "onto", "across") and _MOVES & set(clause[-2:]):
        return True
    if first.text == "you" and clause[-1] in ("there", "here"):
        return True
    if len(clause) > 1 and clause[-2] in ("told", "asked", "tell"):
        return True
    leads = _DETERMINERS | _SUBJECTS | _HELPERS | _BEING | _CONDITIONS | _TAKE_AN_OBJECT | _PREPOSITIONS - {"in", "on"}
    return clause[-1] in leads and clause[-2:] != ["with", "that"]


def _needs_pass(clause: list[str]) -> bool:
    if not clause:
        return False
    last = clause[-1]
    described = (last in _DESCRIBE or last.endswith(("ous", "ful", "ive"))) and _determined(clause, 4)
    leads = _DETERMINERS | _SUBJECTS | _HELPERS | _KINDS_OF_PASS - {"back"} | {"get", "got", "been", "or"}
    return last in leads or described or bool(_LETS & set(clause[-4:-1]))


def _needs_done(clause: list[str]) -> bool:
    needs = _BEING | _HELPERS | _DEGREES | {"ive", "weve", "youve"}
    return bool(clause) and (bool(_GETS_DONE.search(" ".join(clause))) or clause[-1] in needs)


def _needs_name(clause: list[str], name: Term) -> bool:
    if not clause:
        return False
    if name.text in _EVERYDAY_NAMES and not name.capital:
        helper = name.text in _HELPERS and clause[-1] in ("it", "you", "that", "this", "one", "nobody", "probably")
        if helper or _determined(clause, 2) or clause[-1] in _DESCRIBE:
            return True
    leads = _DETERMINERS | _SUBJECTS | _HELPERS | _BEING | _PREPOSITIONS | _TAKE_AN_OBJECT | _TITLES
    return clause[-1] in leads or clause[-1] in ("and", "or") or _wants_object(clause)


def _wants_object(clause: list[str]) -> bool:
    """Whether it ends in a verb, as "I tickled" does. "It exploded" and "I was tickled" are whole."""
    *before, last = clause
    while before and (before[-1] in ADVERBS or before[-1].endswith("ly")):
        before.pop()
    previous = "".join(before[-1:])
    if last in _OF_A_PERSON:
        return previous in _PREPOSITIONS | _TAKE_AN_OBJECT | _OF_A_PERSON or (bool(before) and _wants_object(before))
    if stem(last) in _WHOLE_VERBS or last in FUNCTION_WORDS or not before:
        return False
    if last.endswith("ed") and not last.endswith("eed") and len(last) > 4:
        return previous not in _BEING | _DETERMINERS | _PREPOSITIONS | _BECOMING
    return previous in _SUBJECTS | _HELPERS - {"to", "not"}


def _determined(clause: list[str], within: int) -> bool:
    """Whether a noun may still be due, after "a" or "my"."""
    return bool(_DETERMINERS & set(clause[-within:]))
