"""The closed classes of English words, and speech cut into clauses. Any word not listed here is about something."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache

from facilitator.language.words import CRIES, FILLERS, lexicon, respelt, tokens, whole_words

ASIDES = FILLERS - {"then"} | CRIES | lexicon(
    """cheers boom bam aye sure fine look listen anyway anyhow whatever like bro guys folks lads friends baby darling
    love sir sorry ta obvs sweetie honey pet"""
)  # fmt: skip
ADVERBS = lexicon(
    """just only even still also too again now then here there today tonight really very quite pretty rather fairly
    maybe perhaps probably definitely obviously absolutely totally clearly certainly surely honestly frankly truly
    actually easily sadly unfortunately regrettably apparently naturally simply literally basically seriously finally
    firmly personally reluctantly happily completely entirely deffo defo straight all much far way course instead
    indeed lowkey highkey legit proper always ahead def exactly already forever anyways"""
)
DETERMINERS = lexicon("a an the my his her our their your this that these those another some")
SELF = lexicon("i im ill id ive me my mine mines myself")
PRONOUNS = SELF | lexicon(
    """we were well wed weve us our ours he hes hell hed him his she shes shell shed her hers they theyre theyve them
    it its itll itd that thats thatd thatll this theres heres let lets"""
)
ADDRESSEE = lexicon("you youre youve youll youd your yours")
COPULAS = lexicon("is was are am be been being s")
AUXILIARIES = COPULAS | lexicon(
    "have has had do does did will would shall should can could may might must gotta gonna wanna hafta"
)
PREPOSITIONS = lexicon(
    "for to on of in at as from by with about into onto up down out off over around round through under across per"
)
CONJUNCTIONS = lexicon("and or but so because cause cos coz since though although if when while whereas plus unless")
NEGATIONS = lexicon(
    "not never dont doesnt didnt isnt wasnt arent werent cant cannot wont wouldnt couldnt shouldnt havent hasnt "
    "aint nor"
)
WH_WORDS = lexicon("who whos whod whose what whats whatd which where wheres why how hows when whens")
OPINIONS = lexicon("think thinking guess reckon suppose believe feel feeling afraid say saying said says know admit")
FUNCTION_WORDS = (
    ASIDES | ADVERBS | DETERMINERS | PRONOUNS | ADDRESSEE | AUXILIARIES | PREPOSITIONS | CONJUNCTIONS | NEGATIONS
    | WH_WORDS | OPINIONS | lexicon("no than any every each both either neither got get")
)  # fmt: skip
ERRANDS = lexicon(
    """pass hand get grab fetch bring turn move stop shut close open hurry stay sit come leave mind watch check tell
    keep help pour throw chuck budge scoot shush wake pay answer call put give lend"""
)
"""A clause that opens with one of these, and is about something else, is put to another guest."""

_INVERTED = lexicon(
    """is are was were do does did has have had can could will would should shall may am isnt arent wasnt dont didnt
    doesnt hasnt havent cant"""
)
_SUBJECTS = lexicon("i you we he she they it that this there those these anyone anybody someone somebody everyone")
_PUNCTUATION = re.compile(r"([,;:.!?…]+(?=[\s\"”]|$)|[—–…()]|\s-+\s)")
_PROPOSAL = whole_words("""
    (shall|can|could|may|should) (i|we)
    (can|could|would|will) you(?! (believe|imagine|see|hear))
    (can|could) (s?he|this be|everyone|everybody)
    (how|what) about
    why (not|dont we)
""")
_FRESH_SUBJECTS = lexicon("i im ive ill id its thats hes shes weve theyre he she they we lets")
_CALLS_FOR_MORE = (
    _INVERTED | AUXILIARIES | CONJUNCTIONS | WH_WORDS | OPINIONS | PREPOSITIONS - {"on", "in", "out", "up", "down"}
    | lexicon(
        """that than like then now maybe sure bet hope wish knew thought mean the an my one ones all everything
        anything whatever whichever most least thing way time much many long words nouns tokens card chip penny"""
    )
)  # fmt: skip
_TURNS = lexicon("but although though because cause cos coz since whereas unless except apart")


@dataclass(frozen=True)
class Clause:
    start: int
    end: int
    question_mark: bool = False


@dataclass(frozen=True)
class Parsed:
    """A recogniser may give no punctuation at all, so nothing may depend on a break being there."""

    words: tuple[str, ...]
    clauses: tuple[Clause, ...]
    written: tuple[str, ...]
    """Each word with its capitals and punctuation. A hyphened one is several words, and is written once."""
    meant: tuple[str, ...]
    """What a word stands for, where it has been put in place of others."""

    def clause_at(self, at: int) -> Clause:
        return next(clause for clause in self.clauses if at < clause.end)

    def of(self, clause: Clause) -> tuple[str, ...]:
        return self.words[clause.start : clause.end]

    def spliced(self, start: int, end: int, word: str = "", meant: str = "") -> "Parsed":
        """With one word, or none, in place of these."""
        size = bool(word)

        def moved(at: int) -> int:
            return at if at <= start else max(at, end) - end + start + size

        clauses = (Clause(moved(each.start), moved(each.end), each.question_mark) for each in self.clauses)
        return Parsed(
            (*self.words[:start], *[word] * size, *self.words[end:]),
            tuple(clause for clause in clauses if clause.start < clause.end),
            (*self.written[:start], *[" ".join(filter(None, self.written[start:end]))] * size, *self.written[end:]),
            (*self.meant[:start], *[meant] * size, *self.meant[end:]),
        )

    def find(self, pattern: str) -> Iterator[tuple[int, int, re.Match[str]]]:
        """Each run of whole words, within a clause, that the pattern matches."""
        for clause in self.clauses:
            text = " ".join(self.of(clause))
            for found in re.finditer(rf"\b(?:{pattern})\b", text):
                start = clause.start + text[: found.start()].count(" ")
                yield start, start + found[0].count(" ") + 1, found


@lru_cache(maxsize=64)
def parse(text: str) -> Parsed:
    words, written, clauses = list[str](), list[str](), list[Clause]()
    parts = _PUNCTUATION.split(respelt(text))
    unpunctuated = not any(parts[2::2])
    for part, mark in zip(parts[::2], [*parts[1::2], ""], strict=True):
        start = len(words)
        spelt = [
            (word, "" if at else whole) for whole in (part + mark).split() for at, word in enumerate(tokens(whole))
        ]
        written += (whole for _, whole in spelt)
        for word, _ in spelt:
            opens = word in _TURNS or (unpunctuated and word in _FRESH_SUBJECTS)
            if opens and len(words) > start and _opens_a_clause(word, words[start:]):
                clauses.append(Clause(start, len(words)))
                start = len(words)
            words.append(word)
        if len(words) > start:
            clauses.append(Clause(start, len(words), "?" in mark))
    return Parsed(tuple(words), tuple(clauses), tuple(written), ("",) * len(words))


def _opens_a_clause(word: str, before: Sequence[str]) -> bool:
    if word in _TURNS:
        # "Everyone but Ben" and "all of it but fifty" are one thought.
        whole = re.search(r"\b(?:every\w+|all|any\w+|nothing|lot|last$)\b", " ".join(before[-4:]))
        return not (whole and word in ("but", "except", "apart"))
    # With no commas to go by, a new subject starts afresh, unless the word before it calls for one.
    calls_for_more = before[-1] in _CALLS_FOR_MORE or before[-1].endswith("est") or list(before[-2:]) == ["if", "only"]
    return not calls_for_more and bool(opening(before))


def opening(words: Sequence[str]) -> Sequence[str]:
    """Without the noises that people start with."""
    skipped = ASIDES | {"and", "but", "wait", "hang", "hold", "on", "then", "now", "actually"}
    return next((words[at:] for at, word in enumerate(words) if word not in skipped), ())


def proposes(words: Sequence[str]) -> bool:
    """A question only in form: "shall we say fifty?"."""
    return bool(_PROPOSAL.match(" ".join(opening(words))))


def is_question(words: Sequence[str], question_mark: bool = False) -> bool:
    first, second = [*opening(words), "", ""][:2]
    if first in WH_WORDS or (first in ("anyone", "anybody") and second not in ("with", "who", "whos", "that")):
        return not (first == "what" and second in ("a", "an"))
    if (first, second) in (("do", "it"), ("do", "this"), ("do", "that"), ("have", "it"), ("had", "it"), ("were", "it")):
        return False
    if first in ("did", "does", "is", "has") and second not in FUNCTION_WORDS and len(opening(words)) > 2:
        return True  # "Did Ed join?"
    # Without its apostrophe, "we're" is "were".
    inverted = first in _INVERTED and second in _SUBJECTS and (first, second) != ("were", "there")
    return inverted or (first in _INVERTED - {"were"} and question_mark and bool(second))
