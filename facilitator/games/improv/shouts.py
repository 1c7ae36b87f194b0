"""What needs no wake word in a scene: "monkey wrench", with any card that it names, and "hesitation!"."""

import re
from collections.abc import Sequence
from functools import partial

from facilitator.cards.deck import Card, WrenchEffect
from facilitator.games.improv.decks import WRENCHES, effect_of
from facilitator.language.amounts import place_in
from facilitator.language.grammar import ADDRESSEE, DETERMINERS, FUNCTION_WORDS, NEGATIONS, opening
from facilitator.language.nouns import stem
from facilitator.language.sounds import likeness
from facilitator.language.words import CARRIERS, any_of, lexicon, tokens, whole_words
from facilitator.understanding.card_question import CardQuestion
from facilitator.understanding.context import Shout

SHORT_CARD = 4
"""In words. "No talking" is a card wherever it is said; more than this may be someone's story."""
_DESCRIBING = whole_words(r"""
    \w+(y|ed|ing|ous|ish|ful|ic|al|en)
    big|old|new|little|huge|giant|small|large|red|blue|spare|last|first|steel|great|own
""")
_THROWING = whole_words(r"""
    (i|im|ill|id|let me|lets|time to)( \w+){0,3} (throw|throwing|chuck|chucking|play|playing|spend|spending
      |call|calling)
    &( in| down| one of)?$
""")
_OFFERING = any_of("""
    ((i think )?its )?time for|here(s| comes| is)|have|take|eat|incoming|thats|throwing( in)?
    (i think )?(this) (needs|calls for|deserves)
    im using|ill use|i have|ive got|(id like|i want|im going) to use
""")
_SPEAKING_OF = lexicon("say says said shout yell called no any should to could")
_DETAILS = lexicon("from by number card now please for at on")
_LEADING = lexicon(
    """i im ill am throw throwing play playing use using have got want to in a my another id like going gonna let me
    think take heres its time for"""
)


def monkey_wrench(cards: tuple[Card, ...] = (), *, own_box: bool = False, dealt: bool = False) -> Shout:
    """With `own_box`, the table holds cards that are not among these. With `dealt`, the host knows each hand."""
    return Shout("monkey wrench", _wrench_at, _thrown, _LEADING, partial(_card_named, cards, own_box, dealt))


def chosen(hand: Sequence[Card], named: int | str, deck: Sequence[Card]) -> Card | None:
    """By its number, its place or a telling word. None is a card of another hand, and words that fit none are a cry."""
    if isinstance(named, int):
        # Any card that forbids talking will do for "no talking".
        silent = any(card.number == named and card.effect == WrenchEffect.SILENT for card in deck)
        alike = [card for card in hand if silent and card.effect == WrenchEffect.SILENT]
        return next((card for card in hand if card.number == named), alike[0] if alike else None)
    words = tokens(named)
    if (place := place_in(words)) is not None:
        return hand[place] if place < len(hand) else None
    telling = {stem(word) for word in words if word not in CARRIERS | FUNCTION_WORDS}
    silent = effect_of(named) == WrenchEffect.SILENT
    return max(
        hand,
        key=lambda card: len(telling & {*map(stem, tokens(card.text))}) + (silent and card.effect == effect_of(named)),
    )


def hesitation(holder: str) -> Shout:
    """Not so "without hesitation" or "she hesitated", which are story."""
    name = " ".join(tokens(holder))
    ways = any_of(f"""
        ((thats|that was|i call|im calling) )?(a )?(hesitation )*X( hesitation| surely| there| (on |by )?{name})*
        ({name}( is|s)?|s?hes|youre?) X( there)?
    """)
    return Shout(
        "hesitation",
        lambda words, at: words[at] in ("hesitation", "hesitating", "hesitated"),
        lambda before, after: bool(re.fullmatch(ways, " ".join([*opening(before), "X", *after]))),
        lexicon(f"i call thats that was a is hes shes {name}"),
    )


def _wrench_at(words: Sequence[str], at: int) -> int:
    """How many words from here say "monkey wrench"; the plural is only talk about them."""
    after = "".join(words[at + 1 : at + 2])
    if words[at] != "monkey":
        return 0
    if after == "wrenches":
        return 2 * (list(words[max(at - 3, 0) : at]) == ["one", "of", "my"])
    return 2 * (likeness(after, "wrench") >= 0.75)


def _thrown(before: Sequence[str], after: Sequence[str]) -> bool:
    """Not so the tool in a story, or a warning to another player. Both are the rest of the shout's own clause."""
    thing = max((at for at, word in enumerate(before) if word in DETERMINERS and at >= len(before) - 3), default=None)
    if thing is None or not all(_DESCRIBING.fullmatch(word) for word in before[thing + 1 :]):
        return not _SPEAKING_OF & set(before[-1:])
    lead = " ".join(opening(before[:thing]))
    plain_end = not after or after[0] in _DETAILS or " ".join(after) in ("in", "i think", "i reckon", "then")
    if (
        not lead
        or re.fullmatch(_OFFERING, lead)
        or (lead.endswith((" time for", " heres", " well have")) and not after)
    ):
        return plain_end or "works" in after
    return bool(_THROWING.search(lead)) and not (NEGATIONS | ADDRESSEE | {"if"}) & set(before)


def _card_named(cards: tuple[Card, ...], own_box: bool, dealt: bool, rest: str) -> tuple[int | str, ...]:
    reading = CardQuestion(deck=WRENCHES, cards=cards, own_cards=own_box).read(rest)
    if reading and (own_box or reading.sure or isinstance(reading.value, int)):
        return (reading.value,)
    short = len(tokens(rest)) in range(1, SHORT_CARD + 1) and (dealt or effect_of(rest))
    named = (not own_box and _quoted(rest, cards)) or (short and rest.strip())
    return (named,) if named else ()


def _quoted(rest: str, cards: Sequence[Card]) -> int | None:
    """The number of the one card that has these words in it: "no talking", "stand on one leg"."""
    words = tokens(rest)
    if (len(words) < 2 and not effect_of(rest)) or set(words) <= CARRIERS:
        return None
    numbers = [card.number for card in cards if f" {' '.join(words)} " in f" {' '.join(tokens(card.text))} "]
    return numbers[0] if len(numbers) == 1 else None
