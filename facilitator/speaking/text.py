"""A line as it is written, to the sentences that a voice is given."""

import re
import textwrap
import unicodedata

from facilitator.speaking.notation import in_words

LONGEST = 130
"""Characters in one piece. Piper needs, and keeps, over a megabyte for each in its longest sentence."""

# Brackets open phoneme codes in Piper, espeak and macOS, and tags in Windows; the rest would be read out by name.
_NOT_SPOKEN = frozenset("[]{}<>\\|*_^~`")
# NFKC would make "LegoTM" of "Lego™", and eleven halves of "1½".
_PLAIN = str.maketrans("‘’′“”″", "'''\"\"\"", "™℠") | {ord(part): f" {part}" for part in "½⅓⅔¼¾⅛"}
_AFTER_THE_LETTER = "and or for is was it has had gets got wins takes beats ties from with to too then again by"

# Each of these mends something that espeak, which also spells words out for Piper, was seen to get wrong.
_RESPELLINGS = [
    (re.compile(pattern), replacement)
    for pattern, replacement in [
        (r"\.{4,}", "..."),
        (r" ?\.{3}[\"']?(?:$| (?=[A-Z]))", ",\n"),  # A lead-in is left hanging, and what follows starts afresh.
        (r"^\.{3} ?", ""),
        (r" ?\.{3} ?| [-–] | ?— ?| \(|\) ", ", "),
        (r",(?: ,)+", ","),
        # Before another word, the letter A is taken for the article.
        (rf"(?<![\w'-])A(?= (?:{_AFTER_THE_LETTER.replace(' ', '|')})\b(?!-))", "eigh"),
        (r"\b([Ss]tatement|[Pp]ick(?:s|ed)?|[Vv]ote[sd]?|chose) A(?= )", r"\1 eigh"),
        (r"\b([Ii])mprov\b", r"\1m-prov"),
        (r"\b([Ss])hh+\b", r"\1hush"),
    ]
]
# A gap for the players to fill. Marks round a word, as in "_very_" or "__bold__", only stress it.
_BLANK = re.compile(
    r"__[^\W_][^_]*(?<! )__(?!_)|((?<![^\W_])(?<!_ )_(?: _)*+(?!\w)|_{2,}|\[ *+\.*+ *+\]|(?<= )-{4,}(?!\w))"
)
_SENTENCE_END = re.compile(r"\n|(?:(?<=[.!?])|(?<=[.!?][\"')]))(?<!\b[a-zA-Z]\.[a-zA-Z]\.) (?=eigh |[^a-z])")


def sentences(text: str) -> list[str]:
    """Plain words, in pieces that can be rendered and cached one by one."""
    text = _BLANK.sub(_blank, unicodedata.normalize("NFKC", text.translate(_PLAIN)))
    text = "".join(map(_spoken, in_words(" ".join(text.split()))))
    text = " ".join(text.split())
    for pattern, replacement in _RESPELLINGS:
        text = pattern.sub(replacement, text)
    pieces = (piece for sentence in _SENTENCE_END.split(text) for piece in _shortened(sentence))
    return [piece for piece in pieces if any(map(str.isalnum, piece))]


def _blank(match: re.Match[str]) -> str:
    return " blank" + " " * match.string[match.end() : match.end() + 1].isalnum() if match[1] else match[0]


def _spoken(character: str) -> str:
    category = unicodedata.category(character)
    if category == "Cf" or character == "\ufe0f":  # A soft hyphen or a joiner sits inside a word.
        return ""
    if character == "°":
        return " degrees "
    return " " if character in _NOT_SPOKEN or category[0] == "C" or category in ("So", "Sk") else character


def _shortened(sentence: str) -> list[str]:
    pieces, at = [], 0
    while len(sentence) - at > LONGEST and (comma := sentence.rfind(", ", at + LONGEST // 4, at + LONGEST)) > 0:
        pieces.append(sentence[at : comma + 1])
        at = comma + 2
    return pieces + textwrap.wrap(sentence[at:], LONGEST)
