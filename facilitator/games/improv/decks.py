"""The cards of the improv game."""

from facilitator.cards.deck import Deck, WrenchEffect
from facilitator.language.words import tokens

_EFFECTS = {
    WrenchEffect.SILENT: "no talking|no speaking|no words|without words|without talking|silent|mime",
    WrenchEffect.DISGUISE: "whisper|whispering|sing|singing|accent|voice|opera|shout|shouting|rap",
}


def effect_of(text: str) -> WrenchEffect | None:
    """A wrench from someone's own box carries no marking, so its words must tell."""
    said = f" {' '.join(tokens(text))} "
    return next((effect for effect, signs in _EFFECTS.items() if any(f" {s} " in said for s in signs.split("|"))), None)


NOUNS = Deck("nouns", terse=True)
LEAD_INS = Deck("lead-ins", chatty=True)
WRENCHES = Deck("wrenches", "(?:monkey)?wrench", effect_of=effect_of, chatty=True)
STYLES = Deck("styles")
"""Suggestions for round 2's "you pick"."""
