"""Matching heard words to wanted ones by sound as well as spelling."""

import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache

import jellyfish

from facilitator.language.everyday import COMMON

_LETTERS = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "ð": "th", "þ": "th", "æ": "ae", "œ": "oe", "ı": "i"})

_RESPELLINGS = [
    (re.compile(pattern), sound)
    for pattern, sound in (
        (r"^(?:kn|gn)", "n"),
        (r"^wr", "r"),
        (r"^wh", "w"),
        (r"^x", "z"),
        (r"x", "ks"),
        (r"ph", "f"),
        (r"igh", "I"),
        (r"(?<=[aeiou])gh", ""),
        (r"ch(?=[rl])|ck|kh|q(?!u)", "k"),
        (r"qu", "kw"),
        (r"t?ch|cz", "C"),
        (r"sc?h|sz", "S"),
        (r"th", "T"),
        (r"s?c(?=[eiy])|z", "s"),
        (r"c", "k"),
        (r"dg|dj", "j"),
        (r"(?<=[^aeiou])h|h(?![aeiouy])", ""),
        (r"^([^aeiouy]+)(?:ye?|ie?|ai)$", r"\1I"),
        (r"ee|ea|ie$|ey$|(?<=[^aeiou])y", "i"),
        (r"oo|ou|ew|ue$", "u"),
        (r"au|aw(?![aeiou])", "o"),
        (r"ay|ai|ey|ei|ae", "A"),
        (r"(?<![aeiou])a([^aeiouy])e$", r"A\1"),
        (r"(?<![aeiou])i([^aeiouy])e$", r"I\1"),
        (r"oa|oe$|ow$", "o"),
        (r"(?<=[aeiouAI])([^aeiouAI]+)e$", r"\1"),
        (r"(.)\1+", r"\1"),
    )
]
_MISLEADING = """
sean:shawn shaun:shawn siobhan:shivon niamh:neev saoirse:seersha aoife:eefa caoimhe:keeva eoin:owen oisin:osheen
sinead:shinayd seamus:shaymus tadhg:tige ciaran:keeran cian:keean geoff:jef geoffrey:jefry stephen:steven leigh:lee
hugh:hew thomas:tomas phoebe:feebee chloe:klowee zoe:zowee michael:mikel jose:hosay juan:wan jorge:horhay
joaquin:wakeen javier:havier julio:hoolio guillermo:geeyermo ximena:heemena jacques:zhak francois:franswa
guillaume:geeyom yves:eev nguyen:nwin xiao:shao xin:shin xi:shee qing:ching qi:chee zhang:jang bjorn:byorn
johan:yohan jurgen:yurgen wojciech:voytek grzegorz:gzhegosh krzysztof:kshishtof rhys:rees sian:shan
"""
_SAID_AS = dict(pair.split(":") for pair in _MISLEADING.split())
"""Names that English spelling rules get wrong."""
_VOWELS = "aeiouAIy"
_NEAR = ("pb", "td", "kg", "fv", "fT", "tT", "sS", "SC", "Cj", "jg", "mn", "lr", "vw", "vb", "jy", "Ck")


@lru_cache(maxsize=4096)
def plain(word: str) -> str:
    """Lower case, without accents or punctuation. Spaces between words stay."""
    folded = unicodedata.normalize("NFKD", word).casefold().translate(_LETTERS)
    return " ".join("".join(char for char in folded if char.isalnum() or char.isspace()).split())


def likeness(heard: str, wanted: str) -> float:
    """From 0 to 1: 1 for the same spelling, 0.95 for the same sound, about 0.8 for one near miss in a short word."""
    first, second = _joined([heard]), _joined([wanted])
    if not first or not second:
        return 0.0
    if first == second:
        return 1.0
    spelling = 1 - jellyfish.damerau_levenshtein_distance(first, second) / max(len(first), len(second))
    first, second = _sound(heard), _sound(wanted)
    sound = 1 - _distance(first, second) / max(len(first), len(second), 1)
    return 0.95 * max(sound, (sound + spelling) / 2, 0.0)


def find_name(words: Sequence[str], names: Sequence[str], *, loose: bool = False) -> str | None:
    """The player whose name these words are, all of them. `loose` is for when a name is the expected answer."""
    heard = _joined(words)
    if not heard:
        return None
    if exact := [name for name in names if _joined([name]) == heard]:
        return exact[0] if len(exact) == 1 else None
    if not loose and all(plain(word) in COMMON for word in words):
        return None
    text = " ".join(words)
    ranked = sorted(((max(likeness(text, form) for form in _forms(name)), name) for name in names), reverse=True)
    # One sound away from a short name is usually another word: "cross" is not Chris.
    if not ranked or ranked[0][0] < (0.6 if loose else 0.82 if len(heard) > 6 else 0.9):
        return None
    if len(ranked) > 1 and ranked[0][0] - ranked[1][0] < 0.1:
        return None
    # A neighbouring word must not be swallowed as part of a long name.
    score, name = ranked[0]
    if len(words) > 1 and max(likeness(" ".join(part), name) for part in (words[1:], words[:-1])) >= score:
        return None
    return name


def is_wake(words: Sequence[str], wake: str) -> bool:
    """Whether these words, all of them, are the wake word. "Referees" and "refereed" are only story."""
    heard, wanted = _joined(words), _joined([wake])
    if not heard or heard == wanted:
        return bool(heard)
    if heard.startswith(wanted) or heard.endswith(wanted) or all(plain(word) in COMMON for word in words):
        return False
    return likeness(" ".join(words), wake) >= 0.86


def hearable(name: str) -> bool:
    """Whether an English recogniser could write something that matches this name."""
    letters = _joined([name])
    if not re.fullmatch(r"[a-z]{2,24}", letters) or len(name.split()) > 3:
        return False
    sound = _sound(name)
    return len(letters) <= 3 or (bool(set(sound) & set(_VOWELS)) and not re.search(f"[^{_VOWELS}]{{5}}", sound))


def _forms(name: str) -> list[str]:
    """What a player may be called: "Mary Jane" also answers to "Mary"."""
    first, *rest = name.replace("-", " ").split() or [name]
    return [name, first] if rest and len(first) > 2 else [name]


def _joined(words: Sequence[str]) -> str:
    return "".join(map(plain, words)).replace(" ", "")


@lru_cache(maxsize=4096)
def _sound(text: str) -> str:
    """A rough pronunciation. Unlike Metaphone it keeps the vowels, which are all that parts "Dan" from "Dawn"."""
    sounds = []
    for word in plain(text).split():
        word = _SAID_AS.get(word, word)
        for pattern, sound in _RESPELLINGS:
            word = pattern.sub(sound, word)
        sounds.append(word)
    return re.sub(r"(.)\1+", r"\1", "".join(sounds))


def _distance(first: str, second: str) -> float:
    """Edit distance in which vowels and easily confused consonants cost less."""
    vowel = 0.35 if min(len(first), len(second)) > 5 else 0.5  # A long word's vowels are mostly unstressed.
    row = [0.0]
    for b in second:
        row.append(row[-1] + _gap(b))
    for a in first:
        above, row = row, [row[0] + _gap(a)]
        for index, b in enumerate(second):
            row.append(min(above[index] + _swap(a, b, vowel), above[index + 1] + _gap(a), row[index] + _gap(b)))
    return row[-1]


def _gap(sound: str) -> float:
    return 0.7 if sound in _VOWELS or sound == "h" else 1.0


def _swap(a: str, b: str, vowel: float) -> float:
    if a == b:
        return 0.0
    if a in _VOWELS and b in _VOWELS:
        return vowel
    return 0.5 if a + b in _NEAR or b + a in _NEAR else 1.0
