"""Telling story from the talk around it: fillers, laughs, heckles and having nothing to say.

Story brings something new into the scene. A remark has only small words, words about the game or the joke, and
echoes of what was just told.
"""

import re
from collections.abc import Sequence
from itertools import dropwhile

from facilitator.hearing.observations import Word
from facilitator.language.nouns import stem
from facilitator.language.sounds import plain
from facilitator.language.words import CRIES, lexicon, whole_words

LONGEST_WORDS = 12
"""Whoever says more than this is no longer heckling."""
SHORT_WORDS = 4

_FILLER = re.compile(r"u+[hm]+|e+r+m*|e+h+m*|a+h+m*|h*m{2,}|h+m+")
_LAUGH = re.compile(r"(?!he$)a?(h+[aeo]+)+h*|laugh(s|ing|ter)")
_CRIES = CRIES | lexicon("oh ooh no nope ok okay alright right well sorry please wait")
_SMALL = _CRIES | lexicon(
    """a about after again all already also am an and another any anyone anything are arent as at be been before being
    but by can cannot cant come comes coming could couldnt did didnt do does doesnt doing done dont else even ever
    everyone for from get gets getting give go goes going gone gonna got had has have havent having he her here hes
    him his how i id if ill im in is isnt it its ive just kind let lets like made make makes making many may maybe me
    might mine more most much my need never none not nothing now of off on one or our out over pretty quite really
    said say saying see she shes should so some somebody someone something sort still such take taken than that thats
    the their them then there theres these they theyre thing this those to too took up us use used very was wasnt way
    we were what whats when where which who whos whose why will with wont would you youd youll your youre yours
    youve"""
)
_ABOUT_THE_GAME = frozenset(
    map(
        stem,
        lexicon(
            """funny funniest hilarious brilliant amazing awesome genius great good best better nice lovely perfect
            cool clever classic epic fantastic wonderful incredible excellent bravo love hate terrible awful horrible
            bad worst worse boring lame weak stupid dumb silly ridiculous absurd crazy mad insane weird random gross
            disgusting rubbish nonsense true false wrong fair unfair cheat liar lie kidding joke serious seriously
            honestly literally actually totally absolutely definitely obviously exactly believe sense happen mean
            count stop hurry quick faster keep carry shut dying dead crying breathe goodness thanks thank story noun
            turn round game time know dunno idea clue think thought guess remember forgot forget stuck stumped hard
            difficult tough tricky impossible hang hold second sec moment minute help point course blank mind brain
            lost wrench"""
        ),
    )
)
_GOES_ON = lexicon("and but so then next suddenly meanwhile later luckily unfortunately until because")
_PAST = lexicon(
    """ran went came fell flew ate saw sat stood broke hit bit threw drove swam sank sang found left hid woke blew
    drank caught bought sold stole shot spoke slept wept won rode grew got"""
)
_IDIOMS = whole_words(r"drawing a blank|(clock|time)(s| is)? (running|ticking)|\w+ seconds( left)?|ran out|my monkey")
_COMMENTS = re.compile(
    r"(?:thats|that is|this is|that (?:doesnt|does not|cant|sounds|reminds)|sounds|what an?|youre|you are|youve"
    r"|dont (?:you|even)|(?:somebody|someone) should"
    r"|you (?:cant|already|just|said|always|never|stole|sound|look)|i (?:love|cant believe|bet|knew it)"
    r"|(?:why|how|where|who|what|when) (?:is|are|were|was|did|do|does|would|on earth)"
    r"|(?:is|was|are|were|did|do|does|can|could|has|have) (?:you|that|this|it|we|i|she|he|someone|anyone|somebody))\b"
    r"(?! (?:when|why|how|where)\b)"
)
"""Openings that speak to the teller or about the tale, whatever follows."""
_ADDRESSES_THE_TABLE = re.compile(r"you (?:see|know|wont|wouldnt|will never|would never|can imagine)\b")


def is_filler(word: Word) -> bool:
    return bool(_FILLER.fullmatch(plain(word.text)))


def is_story(word: Word) -> bool:
    return not (is_filler(word) or _LAUGH.fullmatch(plain(word.text)))


def news(words: Sequence[Word], known: Sequence[str]) -> list[str]:
    """The words that bring something in. `known` are words that do not."""
    said = _IDIOMS.sub("", " ".join(plain(word.text) for word in words if is_story(word))).split()
    old = {stem(word) for text in known for word in plain(text).split()} | _ABOUT_THE_GAME
    return [word for word in said if word not in _SMALL and stem(word) not in old]


def is_heckle(words: Sequence[Word], known: Sequence[str]) -> bool:
    """Whether someone who said this out of turn was only commenting."""
    said = list(dropwhile(_CRIES.__contains__, (plain(word.text) for word in words if is_story(word))))
    if not said or len(said) > LONGEST_WORDS:
        return not said
    new = news(words, known)
    if words[-1].text.endswith("?") or _COMMENTS.match(" ".join(said)):
        return True
    if said[0] in _GOES_ON:
        return not new and len(said) <= SHORT_WORDS
    if said[0] in ("you", "your", "dont") and not _ADDRESSES_THE_TABLE.match(" ".join(said)):
        return True
    if said[0] in ("that", "this", "ive"):
        return len(new) <= 1 or len(said) < SHORT_WORDS
    if len(said) >= LONGEST_WORDS // 2:
        return not new
    return len(new) <= 1 and not any(word in _PAST or word.endswith("ed") for word in new)
