"""What the rest of its clause says of a possible answer.

Words that are about something in the world are strays, and where a stray stands tells what the talk is about: "the
taxi is at seven", "seven miles", but "a big fat seven".
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import dropwhile

from facilitator.language import grammar
from facilitator.language.general import GENERAL
from facilitator.language.words import lexicon, whole_words
from facilitator.understanding.leaning import Lean
from facilitator.understanding.mentions import Frame, Mention, Stance

CHOOSING = lexicon(
    """go goes going went gone pick picks picked picking choose chooses chose chosen choosing take takes taking took put
    puts putting play plays played playing make makes making made try trying use used using give gave giving opt opted
    opting plump plumped plumping settle settled stick sticking stuck lock locked locking select selected decided landed
    laid lay mark write book chuck throw threw throwing pop stump call keep want wants fancy prefer mean meant change
    changed changing switch switching switched swap answer answers choice choices looks seems turns turned comes came
    ended end appears seem show showing lemme sided gimme leaning knock lump shoving swapped chucked popped slapped slap
    whack bung going gunning rolling roll ride riding drop dropped dumped dump shove toss tossed cast entered submit
    submitted placed place doing did do"""
)
PICKING = lexicon(
    """pick picks picked picking choose chooses chose chosen choosing opt opted opting plump plumped plumping settle
    settled select selected decided say make lets"""
)
_HAVING = lexicon("got get gets have has had holding")
_PLAIN = (
    grammar.FUNCTION_WORDS - grammar.ADDRESSEE - grammar.WH_WORDS
    | CHOOSING
    | _HAVING
    | lexicon(
        """fix correct except apart besides wait hang hold scratch correction mistake wrong misheard heard bad final
        last scrap looked checked one time course end turn thank way fact thoughts thought behalf worth"""
    )
)
APPROVAL = lexicon("fine good ok okay great perfect plenty enough do does works work sounds seems feels suits fair")
_EVERYDAY_VERBS = lexicon(
    """pay paid cost costs turn turning turned weigh owe earn need order ordered eat ate drink drank buy bought score
    scored live leave lend borrow save find found miss sleep wait count tip charge charged spend bring"""
)
_AFTER_A_NUMBER = grammar.FUNCTION_WORDS | APPROVAL | lexicon("N wait make hang hold final scratch against worse")
_NUMBERED = lexicon(
    "size page channel level age aged room floor flat chapter season episode grade year platform gate mark half"
)
_NAMED_BY_LETTER = lexicon("plan vitamin type grade class flat gate block row hepatitis cardi mel exhibit side size")
_INTENDING = lexicon("ill id lets well wed gonna can could will shall should N")
_PAST = lexicon("was were had got did went came took")
_THIRD_PARTIES = lexicon("he hes she shes they theyre theyve people")
_POSSESSIVES = lexicon("my our his her their these those")
SIGNS_OF_THE_WORLD = _THIRD_PARTIES | _POSSESSIVES | _EVERYDAY_VERBS | lexicon("was were had went love like")
_CLAIMED = whole_words("(gets?|has|is|its|thats|was|be) (my (vote|pick|choice|answer|bet)|the one for me)|that one$")
_FELT = whole_words(r"^(\w+ly |just )?((drive|wind|make|send|kill|(?!reminds)\w\w\w+s) me|(do|does|gets?) my)")
"""What a thing does to the speaker: "drives me up the wall"."""
_CHOOSER = re.compile(r"\b(?:i|im|ill|id|ive|we|well|were|lets|mine|mines|N|make it)\b")


def strays(words: Sequence[str], frame: Frame) -> list[int]:
    return [
        at for at, word in enumerate(words) if not _plain(word, frame) and word not in GENERAL and not _adverb(word)
    ]


def _adverb(word: str) -> bool:
    return len(word) > 5 and word.endswith("ly") and word != "family"


def _plain(word: str, frame: Frame) -> bool:
    return word in _PLAIN or word in frame.words or word in frame.verdicts or word in ("N", "X")


def without_determiners(left: list[str]) -> list[str]:
    """Less "a big fat" or "my lucky"."""
    for at in range(len(left) - 1, max(len(left) - 5, -1), -1):
        if left[at] in grammar.DETERMINERS - {"your", "that", "this"} or (left[at] == "that" and at == 0):
            unknown = [word for word in left[at + 1 :] if word not in GENERAL and word not in _PLAIN]
            # In "the babysitter charges", they are no adjectives.
            verb = any(
                word in _EVERYDAY_VERBS or word.endswith("s")
                for word in unknown[1:] or unknown[-1:] * (left[at] != "a")
            )
            return left if verb and unknown[-1] == left[-1] else left[:at]
        if left[at] in _PLAIN - grammar.ADVERBS - GENERAL - {"round"} or left[at] == "N":
            break
    return left


@dataclass(frozen=True)
class Surroundings:
    """The rest of a mention's clause."""

    mention: Mention
    frame: Frame
    core: list[str]
    """What comes before, less any determiner and adjectives."""
    determiner: str
    label: str
    """The word just before it."""
    right: list[str]
    """What follows, up to the next mention."""
    beyond: list[str]

    @property
    def governor(self) -> str:
        return next((word for word in reversed(self.core) if word not in grammar.ADVERBS), "")

    def stance(self) -> Stance:
        said_after = "" if self.frame.counts or grammar.NEGATIONS & set(self.right) else " ".join(self.right)
        if _CLAIMED.search(said_after):
            return Stance.CHOSEN
        if _FELT.search(said_after) and not self.core and self.frame.choosing:
            return Stance.ASSERTED
        if self._names_something_else():
            return Stance.IDLE
        if (said_of_it := self._predicate()) is not None:
            return said_of_it
        if self._counts_something() or self._compound():
            return Stance.IDLE
        if self._chosen():
            return Stance.CHOSEN
        before, after = strays(self.core, self.frame), strays(self.right + self.beyond, self.frame)
        if not before and self.right[:1] == ["and"] and _CHOOSER.fullmatch("".join(self.right[1:2])):
            return Stance.ASSERTED  # The rest is another clause.
        return self._despite(before, after) if before or after else Stance.ASSERTED

    def _names_something_else(self) -> bool:
        frame, core, governor, determiner = self.frame, self.core, self.governor, self.determiner
        if frame.counts and self.label in _NUMBERED:
            return True
        if not frame.counts and self.right[:1] in (["they"], ["theyve"], ["theyd"]):
            return True  # "The first one they've had."
        if (frame.foreign - grammar.FUNCTION_WORDS) & set(self.right[:3]):
            return True  # "Ann is the oldest."
        if governor in ("number", "about", "around") and core[-2:-1] != ["its"] and len(core) > 1:
            governor = core[-2]
        if (
            (governor in frame.foreign and "goes" not in core and not (self.mention.marked and determiner == "a"))
            or grammar.ADDRESSEE & set(core[-3:]) - {"you"}
            or (core[:1] == ["you"] and not {"can", "could", "better", "may"} & set(core))
        ):
            return True
        if frame.counts and (core[-2:] == ["out", "of"] or (core == ["of"] and determiner == "my")):
            return True  # The whole that it is part of.
        if governor in ("in", "at") and {"was", "were"} & set(core[-2:]):
            return True  # "We were in A and E."
        if not frame.held and governor in _HAVING and not {"lets", "let", "lemme", "ill", "well", "can"} & set(core):
            return True
        if governor in ("love", "like") and grammar.PRONOUNS & set(core) - {"id"} and self.mention.everyday:
            return "id" not in core and not {"feel", "looks"} & set(core)
        # "I stepped on a brick", "have a cookie", "my phone".
        return self.mention.everyday and (
            (determiner in ("a", "an", "some", "another") and governor in _HAVING | CHOOSING | grammar.COPULAS)
            or (governor in ("want", "wants", "fancy", "need") and not determiner)
            or determiner in ("my", "his", "her", "our", "these", "those")
            or governor in ("i", "we", "he", "she", "theres", "theyre")
            or (governor == self.label == "to" and not CHOOSING & set(core))
        )

    def _predicate(self) -> Stance | None:
        """Where it is the subject: "B is the worst", but "B is a close second"."""
        frame = self.frame
        right = list(dropwhile(lambda word: word in frame.words - frame.verdicts, self.right))
        verbs = (
            grammar.AUXILIARIES
            | grammar.NEGATIONS - {"not"}
            | frame.verdicts
            | APPROVAL - grammar.ASIDES
            | {"ought", "should"}
        )
        if not right or right[0] not in verbs or self._chosen():
            return None
        if grammar.NEGATIONS & set(right) or "too" in right[:3]:
            return Stance.DENIED
        if frame.verdicts & set(right) and not strays(self.core, frame):
            return Stance.ASSERTED
        approving = (frame.words | APPROVAL | grammar.SELF | {"N", "it"}) & set(right) or len(right) == 1
        odd = strays([*self.core, *right], frame)
        mine = (
            self.mention.marked
            and {"me", "my", "mine"} & set(right)
            and len(odd) < 2
            and right[0] not in grammar.COPULAS
        )
        if (approving and not odd) or mine:
            return Stance.ASSERTED
        # Several of a card's own words, and a view of them: "empty fortune cookies are a crime".
        quoted = self.mention.everyday and not self._one_word and right[0] in ("is", "are") and len(odd) < 3
        return Stance.DOUBTFUL if quoted and not grammar.PREPOSITIONS & set(right) else Stance.IDLE

    def _counts_something(self) -> bool:
        """As in "seven miles" or "one of these days"."""
        frame, right = self.frame, self.right
        if right[1:2] and right[0] in GENERAL and right[1] in frame.words:
            return False  # "Three whole points."
        if frame.counts and right[:1] == ["way"]:
            return True
        if not frame.counts or not right or right[0] in frame.words:
            return False
        if right[0] in ("a", "an") and strays(right[1:2], frame):
            return True  # "Half a slice", "fifteen an hour".
        if right[0] == "for" and right[1:2] in (["a"], ["an"]) and strays(right[2:3], frame) and not self.core:
            return True  # A price.
        if right[0] == "of" and not (self.beyond and set(right) <= {"of", "my", "the"}):
            return not self.mention.marked and not ({"N"} | frame.words) & set(right)
        follows = right[0] in _AFTER_A_NUMBER | frame.verdicts
        return not follows and not (self.mention.marked and _plain(right[0], frame))

    def _compound(self) -> bool:
        """As in "the A and E" or "her USB C": a letter takes "the" only by itself, and no adjective."""
        single = self.mention.marked and self._one_word
        about_more = bool(strays(self.right + self.beyond, self.frame))
        return (
            single
            and not self.frame.counts
            and (self.determiner in ("her", "his", "our", "their") or (self.determiner == "the" and about_more))
        )

    def _chosen(self) -> bool:
        """Whatever came before, "I'll go with" starts afresh."""
        odd = strays(self.core, self.frame)
        rest = self.core[odd[-1] + 1 :] if odd else self.core
        verbs = (PICKING | self.frame.choosing) & set(rest)
        return bool(
            verbs and (not odd or _CHOOSER.search(" ".join(rest))) and not _THIRD_PARTIES & set(rest) - {"she", "shes"}
        )

    def _about_the_world(self, before: list[int], after: list[int]) -> bool:
        """Whether the strays stand where talk of other things has them: as its subject, its verb or its setting."""
        core, right, mention = self.core, self.right + self.beyond, self.mention
        if len(before) + len(after) > 3:
            return True
        if after:
            lead = set(right[: after[0]])
            # "In March", "to the garden centre". But "B for banana" spells a letter.
            placed = lead & (grammar.PREPOSITIONS - {"for", "with"}) or ("for" in lead and len(after) > 1)
            acts = not core and (grammar.COPULAS | _HAVING) & set(right) and not grammar.PRONOUNS & lead
            counted = after[0] == 0 and (isinstance(mention.value, Lean) or not mention.marked or self._one_word)
            if acts or counted or (placed and not (mention.marked and self.frame.counts)):
                return True
            if not before and not self._own and right[after[-1]].endswith("ed"):
                return True  # "The second one I've spilled."
        if not before:
            return False
        first = core[before[0]]
        if self.mention.marked and self.frame.counts and self._one_word and self.governor == "with":
            return False  # "I bring up the rear with a one."
        if first in _EVERYDAY_VERBS and not {"afford", "happy"} & set(core):
            return True
        if before[-1] == len(core) - 1 and not self.determiner and mention.marked and self._one_word:
            return first in _NAMED_BY_LETTER or len(before) > 1 or not self._own  # "Vitamin C."
        subject = set(core[: before[0]])
        theirs = subject & _THIRD_PARTIES or (_POSSESSIVES & subject and not subject & self.frame.words)
        if theirs or (first in grammar.ERRANDS and not subject - grammar.ASIDES):
            return True
        verbs = core[before[0] :]
        if _PAST & set(verbs) or (self.governor == "of" and self.determiner):
            return True  # "The taxi was thirty", "a glass of the red".
        # An answer is put last, so whatever the subject, one that ends the clause is worth a question.
        return not self._own and bool(set(right) - self.frame.words - grammar.FUNCTION_WORDS or mention.everyday)

    def _despite(self, before: list[int], after: list[int]) -> Stance:
        """Strays that show no other subject leave it an answer, or worth a question."""
        core, mention = self.core, self.mention
        if self._about_the_world(before, after):
            return Stance.IDLE
        if mention.everyday and not (self._own and (not before or self.governor in ("for", "with"))):
            return Stance.IDLE
        if before and not self._own and (grammar.COPULAS | _HAVING) & set(core[before[0] :]):
            return Stance.DOUBTFUL
        if mention.marked or (self.frame.counts and self.frame.held and self.determiner == "my"):
            return Stance.ASSERTED
        if not before:
            # A tail such as "because I am a coward".
            return Stance.ASSERTED if self._own or (not core and len(after) < 2) else Stance.DOUBTFUL
        intends = (_INTENDING | {"i", "im"}) & set(core[: before[0]]) and not core[before[0]].endswith(("ed", "s"))
        intends = intends and not _HAVING & set(core)
        plain = len(before) == 1 and not (after or self.frame.held or self.determiner)
        return Stance.ASSERTED if intends and plain and self.governor not in grammar.COPULAS else Stance.DOUBTFUL

    @property
    def _own(self) -> bool:
        """Whether a player is the subject."""
        odd = strays(self.core, self.frame)
        return bool(_CHOOSER.search(" ".join(self.core[: odd[0]] if odd else self.core))) or "me" in self.core

    @property
    def _one_word(self) -> bool:
        return self.mention.end - self.mention.start == 1
