"""The words for a table's league and its own cards."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import islice, pairwise

from facilitator.hearing.observations import Talk, Utterance
from facilitator.language.amounts import NUMERAL, amount_at
from facilitator.language.general import GENERAL
from facilitator.language.grammar import FUNCTION_WORDS, PREPOSITIONS, PRONOUNS
from facilitator.language.nouns import stem
from facilitator.language.words import Reading, tokens
from facilitator.understanding import waking
from facilitator.understanding.context import Command, Context, query
from facilitator.understanding.intents import SPEAKER, Request, Sureness
from facilitator.understanding.outline import Outline, outline
from facilitator.understanding.questions import Question

_DAYS_AGO = {"tonight|today|this evening": 0, "yesterday|last night": 1, "last week": 7, "week before|fortnight": 14}
_AROUND_A_CARD = (
    r":(?= (?P<words>.+))",
    r"\b(?:add|put|make|turn) (?!(?:in )?(?:an?|another|our|th\w+) (?:\w+ )?KIND)"
    r"(?=(?P<words>.{1,300}?)(?: (?:to|in|into|on|as))? (?:the|a|our) KIND(?:,? please)?\W*$)",
    r"\bKIND(?: (?:to|for|in) (?:the|our) KIND| of our own| please)*+"
    r"(?=(?: about| for|,? (?:(?:that|which|it) )?(?:say|read)\w*)?+(?P<words>\W.+))",
)
"""Each ends where the request breaks off for the card's words. KIND is a word for a card or a deck."""


def dictated(utterance: Utterance, context: Context) -> Request | None:
    """A card to add. Only the words around it are read as a request, so that its own can be anything."""
    text, decks = utterance.text, context.regulars.decks
    for pattern in _AROUND_A_CARD if decks else ():
        for found in islice(re.finditer(pattern.replace("KIND", _kind(decks)), text, re.IGNORECASE), 3):
            before, after = len(text[: found.end()].split()), len(text[: found.end("words")].split())
            frame = replace(utterance, words=utterance.words[:before] + utterance.words[after:])
            asked = waking.find(frame, context)
            if asked and asked.request.command == "add card" and asked.request.sureness > Sureness.DOUBTFUL:
                words = _trimmed(found["words"])
                name = "" if set(tokens(words)) <= {*PRONOUNS, *PREPOSITIONS, "one"} else words
                return asked.request.but(name=name, woken=True, start=asked.start)
    return None


def _kind(decks: Sequence[str]) -> str:
    names = (re.sub("e?s$", "", deck).replace("-", ".?") for deck in decks)
    return rf"(?:card|deck|pack|{'|'.join(names)})e?s?\b"


def _trimmed(words: str) -> str:
    return re.sub(r"^[\"“'‘]([^\"”]*)[\"”'’]\.?$", r"\1", words.strip(" ,:;–—-").removeprefix(". "))


@dataclass(frozen=True)
class WordsQuestion(Question):
    kind, talk, any_words, typed, sample = "words", Talk.FREE, True, True, True

    def parse(self, text: str, speaker: str | None) -> Reading[str] | None:
        withdrawn = re.fullmatch(
            "(no )?(no|nothing|nobody|never mind|cancel( that)?|forget it)", " ".join(tokens(text))
        )
        return Reading("" if withdrawn else _trimmed(text))


def _which_deck(request: Request, said: Outline, context: Context) -> Request:
    words = (*said.words, *map("".join, pairwise(said.words)))
    return request.but(deck=next((str(deck) for deck in context.regulars.decks if any(map(deck.is_called, words))), ""))


def _which_card(request: Request, said: Outline, context: Context) -> Request:
    """By its telling words, among the table's own and those that this game has dealt."""
    told = {stem(word) for word in set(tokens(said.text)) - FUNCTION_WORDS - GENERAL - {"card", "one"}}
    cards = [(str(deck), card.text) for deck, card in context.played if request.command != "restore card"]
    cards += [(card.deck, card.text) for card in context.regulars.cards]
    shared = {card: len(told & set(map(stem, tokens(card[1])))) for card in reversed(cards)}
    best = max(shared, key=shared.__getitem__, default=None)
    return request.but(deck=best[0], name=best[1]) if best and shared[best] else request


def _who_and_when(request: Request, said: Outline, context: Context) -> Request | None:
    """`number` is about how many days ago, and `step` asks for the last game alone. The player may be absent."""
    prize = said.find(r"(won|win|winning) the (?P<what>\w+)", asserted=False)
    if prize and context.learnt and prize.found["what"] not in context.learnt.requests.words:  # "The football".
        return None
    days = next((days for words, days in reversed(_DAYS_AGO.items()) if said.find(words, asserted=False)), None)
    if cue := said.find(rf"{NUMERAL} (?P<unit>day|week|month)s? (ago|back)", asserted=False):
        days = (amount_at(said.words, cue.span().start) or (1, 0))[0] * {"day": 1, "week": 7}.get(cue.found["unit"], 30)
    named = outline(said.text, context.regulars.league.players).players()
    player = request.player or next(iter(named), SPEAKER if said.find("i|ive|my", asserted=False) else None)
    return request.but(player=player, number=days, step=bool(said.find("(last|previous) (game|one)", asserted=False)))


def commands(decks: Sequence[str]) -> tuple[Command, ...]:
    return (
        Command("add card", rf"add (an?|another|our own|to the) (\w+ )?{_kind(decks)}", _which_deck),
        Command("never again", "never again(( for)? [a-z])?", _which_card, prompted=True, open_ended=True),
        Command("remove card", "remove our last card", _which_card),
        Command("restore card", "bring (that|the) card back", _which_card),
        query("list cards", phrases="(list|what are) our cards"),
        query("last winner", phrases="who won last (week|time)", slots=_who_and_when),
        query("league", phrases="(the )?league( table)?", slots=_who_and_when),
        query("streak"),
        query("record"),
        query("easy cards", phrases="easy cards"),
        query("usual cards", phrases="(the )?usual cards"),
    )
