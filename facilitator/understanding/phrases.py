"""A reply in any words, such as a prop, less the words that only carry it."""

import re
from collections.abc import Iterator, Sequence
from itertools import takewhile
from typing import NamedTuple

from facilitator.language import grammar
from facilitator.language.words import (
    CORRECTIONS,
    CRIES,
    EXCLAMATIONS,
    FILLERS,
    Reading,
    any_of,
    lexicon,
    name_at,
    whole_words,
)
from facilitator.understanding.surroundings import CHOOSING

LONGEST_PHRASE, LONGEST_SURE = 14, 8
"""In words."""

_NOISES = (
    FILLERS
    | CORRECTIONS - {"no", "wait"}
    | (CRIES - lexicon("man dude god lord hell yo"))
    | lexicon("but and now maybe just")
)
_PRESENTING = lexicon(
    """is its thats heres mines ones props slips accents styles be being are youre were everyones everybodys says say
    said reads got have has drew drawn pulled picked pick choose chose want fancy vote go going thinking do does doing
    use try make give wrote written put stuck left working playing talk talks talking speak speaks speaking sound
    sounds sounding act acts acting tell telling pretend pretending looks about decided settled hear hearing"""
)
"""The verbs that a phrase follows: "it says", "I want you all talking"."""
_LEADING = _PRESENTING | CHOOSING | (grammar.FUNCTION_WORDS - grammar.NEGATIONS) | lexicon(
    """prop slip paper accent style emotion expression one round scene someone somebody someones somebodys everyone
    everybody need needs hear see love"""
)  # fmt: skip
_AFTER_THE_VERB = re.compile(
    any_of(r"""
        (with|for|on|down|here|ourselves|out(?! of))
        to(?= (whisper|shout|sing|rap|mumble|cry|rhyme))
        (you|them|us|me|everyone|everybody)( all)?|all|your best
        (it|this|the (story|whole thing))(?= (like|as|in|with|all|an?|very|super|\w+ly)\b| \w+$)
    """)
    + " "
)
_LABEL = whole_words(r"""
    (the|our|my|this) \w+ for \w+( \w+)??(?= (is|will) )
    (the |our )?(\w+ )?(slip|prop|object|item|accent)(?= is )
    \w+( has)?(?= (written|wrote) )
    (i|ive|we|weve) \w+ed (up with|out)(?= an? )
    (i|we) (demand|request|nominate|suggest|propose)
""")
"""Strange words that a lead may open with: "the prop for this evening is", "Ben's written"."""
_TAGS = any_of("""
    please|thanks|then|apparently|maybe|dear|instead
    i think|i guess|or something|(written )?on it|this time|for everyone
""")
_TAIL = re.compile(rf"(?:\W+(?:{_TAGS}))*\W*$", re.IGNORECASE)
_TAKING_BACK = whole_words(r"""
    ^(no|sorry|wait)$|misread( it)?|no (wait|sorry)|(wait|sorry) no
    (?<=\w )(?<!with )(?<!has )(?<!got )(?<!have )no(?= \w+$)
    i mean|scratch that|actually|hang on|hold on
""")
_OBJECTING = re.compile(r"(no|nah|nope) (thats|its|too) (?!an? |the |like )")
"""The reason for a change of mind: "happy, no that's dull, furious"."""
_HAS_A_VERB = re.compile(r"^(\w+ )?\w+['’]s (\w+ing$|(at|in|on|here|gone|got|not)\b)")
"""As "the dog's barking" has, and "a dog's collar" has not."""
_MANNER = lexicon("like as in with")
_ARTICLES = lexicon("a an the my")
_NO_THING = lexicon("to no so too getting out")
_PARTICLES = lexicon("here there on off up down")
"""A phrase that ends in one is the rest of an errand: "put the light on"."""
_OTHERS = lexicon("he hes she shes they theyre there theres")
_CLAUSE_WORDS = (
    grammar.AUXILIARIES - {"can", "will", "may", "be", "being"}
    | grammar.PRONOUNS - {"my", "his", "her", "our"}
    | grammar.NEGATIONS
    | grammar.ADDRESSEE
    | lexicon("hang wait hold needs wants")
)
_REMARKS = EXCLAMATIONS | grammar.FUNCTION_WORDS | CORRECTIONS | lexicon(
    """better best funnier harder easier fun ready easy brilliant perfect classic see second sec minute moment hard
    tough tricky hang hold scratch own"""
)  # fmt: skip


class _Part(NamedTuple):
    """Talk between two marks of punctuation."""

    words: Sequence[str]
    written: Sequence[str]
    asks: bool

    def after(self, at: int) -> "_Part":
        return _Part(self.words[at:], self.written[at:], self.asks)


def read_phrase(text: str, names: Sequence[str]) -> Reading[str] | None:
    """Any words will do, so all that can be left out is what sounds like talk among the players."""
    best, best_rank = None, 0
    chatting = due = False
    for part in _parts(grammar.parse(text)):
        back = list(_TAKING_BACK.finditer(said := " ".join(part.words)))
        if best and _OBJECTING.match(said):
            best_rank = 0
            continue
        if back and (best or back[-1].start()):
            # What was said before still stands if nothing takes its place.
            part, best_rank = part.after(len(said[: back[-1].end()].split())), 0
        part = part.after(len(list(takewhile(_NOISES.__contains__, part.words))))
        lead = _lead(part)
        led, due = bool(lead) or due, bool(lead) and lead == len(part.words)
        part = part.after(lead)
        phrase = _TAIL.sub("", " ".join(filter(None, part.written))).lstrip("(—–… ")
        words = grammar.parse(phrase).words
        if len(words) > LONGEST_PHRASE or set(words) <= _REMARKS:
            continue
        says_more = _HAS_A_VERB.search(phrase) or (led and (words[0] in _NO_THING or words[-1] in _PARTICLES))
        if says_more or _is_talk(words, names, part.asks and not led):
            chatting |= not best and not led and not set(words) <= _REMARKS | {"know", "got", "idea"}
            continue
        # A bare word after other talk is more of that talk.
        rank = 2 if led or words[0] in ("a", "an", "like") else int(not chatting)
        if rank > best_rank:
            phrase = phrase[0].lower() + phrase[1:] if words[0] in _ARTICLES | _MANNER else phrase
            best, best_rank = Reading(phrase, len(words) <= LONGEST_SURE), rank
    return best


def _parts(sentence: grammar.Parsed) -> Iterator[_Part]:
    """As clauses, but "a pirate but sad" is one."""
    start = 0
    for clause in sentence.clauses:
        following = sentence.words[clause.end : clause.end + 2]
        if following[:1] != ("but",) or _CLAUSE_WORDS & set(following):
            yield _Part(sentence.words[start : clause.end], sentence.written[start : clause.end], clause.question_mark)
            start = clause.end


def _lead(part: _Part) -> int:
    """How many of its first words only present the rest: small words, up to the last verb among them."""
    words = part.words
    for at, word in enumerate(words):
        if (
            word in ("talk", "speak", "sound", "act")
            and words[at - 1 : at] != ("you",)
            and _MANNER & {*words[at + 1 : at + 2]}
        ):
            return at + 1
    label = _LABEL.match(" ".join(words))
    at = len(label[0].split()) if label else 0
    small = [*words[:at], *takewhile(_LEADING.__contains__, words[at:])]
    verbs = [at for at, word in enumerate(small) if word in _PRESENTING and small[at - 1 : at] not in (["a"], ["an"])]
    verbs += [at for at, word in enumerate(small) if word == "like" and {"id", "wed", "looks"} & {*small[:at][-1:]}]
    verbs += [at for at, word in enumerate(small) if word == "lets" and not verbs]
    size = max(at, max(verbs, default=-1) + 1)
    asks = grammar.is_question(words, part.asks) and not grammar.proposes(words)
    if (
        not size
        or _OTHERS & set(words[:size])
        or " ".join(words[:2]) in ("give them", "put them", "put it", "thats my")
        or (asks and list(words[:2]) not in (["what", "ive"], ["what", "i"]))
    ):
        return 0
    while extra := _AFTER_THE_VERB.match(" ".join(words[size:])):
        size += extra[0].count(" ")
    return size


def _is_talk(words: Sequence[str], names: Sequence[str], question_mark: bool) -> bool:
    if words[0] in _MANNER:
        return False
    second = "".join(words[1:2])
    errand = words[0] in grammar.ERRANDS and (
        second in grammar.DETERMINERS | grammar.PRONOUNS | grammar.PREPOSITIONS
        or (len(words) > 2 and second.endswith("ing"))
    )
    head = [words[0], *takewhile(lambda word: word not in {"who", "whos", "that", "which", *_MANNER}, words[1:])]
    name = name_at(words, 0, names)
    return (
        errand
        or (words[0] == "no" and bool(second))
        or (name is not None and name[1] == len(words))
        or grammar.is_question(words, question_mark)
        or bool(_CLAUSE_WORDS & set(head))
    )
