"""A shout of "monkey wrench": who threw it, and which card it is."""

import re
from collections.abc import Sequence

from facilitator.cards.deck import Card
from facilitator.games.improv import decks
from facilitator.games.improv.decks import effect_of
from facilitator.games.improv.questions import ThrowerQuestion
from facilitator.games.improv.rules.moves import Thrown
from facilitator.games.improv.rules.play import wrench_refusal
from facilitator.games.improv.rules.state import Improv
from facilitator.host.game_host import GameHost
from facilitator.host.outputs import Answered
from facilitator.host.questions import buttons
from facilitator.language.grammar import ADDRESSEE, DETERMINERS, NEGATIONS, opening
from facilitator.language.sounds import likeness
from facilitator.language.words import CARRIERS, any_of, lexicon, tokens, whole_words
from facilitator.rules.shape import Draw, Drawn, Move, Refusal
from facilitator.understanding.interruptions import Command, Shout
from facilitator.understanding.names import NOBODY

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


def _wrench_at(words: Sequence[str], at: int) -> int:
    """How many words from here say "monkey wrench"; the plural is only talk about them."""
    if words[at] == "monkeywrench":
        return 1
    after = "".join(words[at + 1 : at + 2])
    if words[at] not in ("monkey", "monkeys", "monky", "munky"):
        return 0
    if after == "wrenches":
        return 2 * (list(words[max(at - 3, 0) : at]) == ["one", "of", "my"])
    return 2 * (after in ("ranch", "rinse", "rent", "range", "french", "wench") or likeness(after, "wrench") >= 0.75)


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


MONKEY_WRENCH = Shout(
    Command("monkey wrench", lambda host, found: host.wrench(found)),
    _wrench_at,
    _thrown,
    lexicon(
        "i im ill am throw throwing play playing use using have got want to in a my another id like going gonna "
        "let me think take heres its time for"
    ),
)


def throw(host: GameHost[Improv], thrower: str | None, rest: str) -> None:
    """`rest` is what followed the shout."""
    if refusal := wrench_refusal(host.state, thrower):
        host.refuse(refusal)
    elif thrower:
        host.talk.out.append(Answered({"kind": ThrowerQuestion.kind}, thrower))
        host.attempt(Thrown(thrower), *_card_named(host, rest))
    else:
        text, armed = host.wording.text, [player for player in host.state.present if host.state.wrenches[player]]
        question = ThrowerQuestion(
            text("ask_thrower"),
            text("ask_thrower_full"),
            buttons=buttons(*armed, "nobody"),
            names=host.names,
        )
        host.talk.ask(question, lambda who: host.carry_on() if who == NOBODY else throw(host, who, rest), aside=True)


def _quoted(rest: str, cards: Sequence[Card]) -> int | None:
    """The number of the one card that has these words in it: "no talking", "stand on one leg"."""
    words = tokens(rest)
    if (len(words) < 2 and not effect_of(rest)) or set(words) <= CARRIERS:
        return None
    numbers = [card.number for card in cards if f" {' '.join(words)} " in f" {' '.join(tokens(card.text))} "]
    return numbers[0] if len(numbers) == 1 else None


def _card_named(host: GameHost[Improv], rest: str) -> list[Move]:
    dealer, state = host.script.dealer, host.state
    reading = dealer.question(state, Draw(decks.WRENCHES), host.wording).parse(rest, None)
    named = reading.value if reading else None
    own_box = state.plan.cards == "table" and any(card.number == 0 for _, card in state.played)
    if not isinstance(named, int) and not (own_box and named):
        short = effect_of(rest) and len(rest.split()) <= SHORT_CARD
        named = _quoted(rest, dealer.decks[decks.WRENCHES]) or (rest.strip() if short else None)
    if named is None:
        return []
    card = dealer.named(state, decks.WRENCHES, named)
    if isinstance(card, Refusal):
        host.talk.say(card.reason, **card.details)
        return []
    return [Drawn(decks.WRENCHES, card)]
