"""Which command or question some words ask for: a set phrase if they are one, or else the nearest by example."""

import re
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from facilitator.language.grammar import NEGATIONS
from facilitator.language.sounds import likeness
from facilitator.language.words import CORRECTIONS, FILLERS, any_of, lexicon
from facilitator.understanding.changes import together
from facilitator.understanding.context import Command, Context
from facilitator.understanding.intents import SPEAKER, Request, Sureness, sure_if
from facilitator.understanding.meaning import DENIED
from facilitator.understanding.mentions import longest
from facilitator.understanding.outline import LONGEST_REQUEST, PLAYER, Outline, guessing
from facilitator.understanding.topics import ABOUT

ATTENTION = "attention"
"""The wake word alone."""
NOT_UNDERSTOOD, NO_ANSWER = "not understood", "no answer"
"""With words that came to nothing, and with a question that did."""
NOT_MEANT = "not meant"
"""With a command that was denied, or only asked about."""
UNCLEAR = (ATTENTION, NOT_UNDERSTOOD, NO_ANSWER, NOT_MEANT)
_LONGEST_PHRASE = 12
_NOISES = FILLERS | CORRECTIONS
_POLITE = _NOISES | lexicon("can could would you we i lets just have get")
_CLOSERS = FILLERS | lexicon(
    "that it this now again for me us a an the second sec minute moment bit thank you there here"
)


class Found(NamedTuple):
    request: Request
    start: int = 0
    """The place of its first word in the utterance."""
    rest: int = 0
    """The place of the first word after the wake word."""
    loose: bool = False
    """Not all the words were the command's, so they may be an answer or a correction instead."""
    spare: int = 0
    """How many of the last words may be an answer."""
    ends_sentence: bool = True


def exactly(said: Outline, context: Context) -> Found | None:
    """The command that these words, or their first clause, spell out."""
    fits = [(size, command) for command in context.commands for size in _sizes(command, said)]
    for size, command in sorted(fits, key=lambda fit: -fit[0]):
        own, left = said.part(range(size)), said.words[size:]
        loose = not set(left) <= _CLOSERS
        # In a scene the storyteller may talk on over it.
        ends = not loose or size in said.starts or (" ".join(own.words).endswith(command.name) and not context.question)
        if ends and (request := _filled(command, own if loose else said, context)):
            if not command.informs and (said.withdrawn(size) or not own.orders(command.name)):
                request = Request(NOT_MEANT)
            elif request.sureness > Sureness.DOUBTFUL and _pattern(
                command.documented or command.phrases, _NOISES
            ).fullmatch(" ".join(word for word in own.words if word not in FILLERS)):
                request = request.but(sureness=Sureness.DOCUMENTED)
            closes = not left or own.text.endswith((".", "!", "?"))
            return Found(request, loose=loose, spare=len(left), ends_sentence=closes)
    misheard = (name for name in context.prompted if 0 < len(said.words) <= 2 and likeness(said.text, name) >= 0.8)
    return next((Found(Request(name)) for name in misheard), None)


def in_any_words(said: Outline, exact: Found | None, context: Context) -> Found | None:
    """`exact` is what they were found to spell out."""
    found = _better(said, exact, context)
    joints = (at for at, word in enumerate(said.words) if at and (word == "and" or at in said.starts))
    for at in joints if _combines(found, context) else ():
        parts = (said.part(span) for span in (range(at), range(at + (said.words[at] == "and"), len(said.words))))
        halves = (_better(part, exactly(part, context), context) for part in parts if len(part.words) > 1)
        whose = [each.request for each in halves if each and _combines(each, context)]
        if len(whose := [each for each in whose if each.player or each.name]) == 2 and (both := together(*whose)):
            return Found(both.but(sureness=min(Sureness.UNDERSTOOD, *(each.sureness for each in whose))))
    return found


def question_in(said: Outline, context: Context) -> Request | None:
    """A question about the game, put without the wake word. It takes more to break into a conversation."""
    found = _by_meaning(guessing(said), context, woken=False)
    if not (found and context.command(found.request.command).asks):
        return None
    signs = said.asks + (found.request.sureness > Sureness.DOUBTFUL)
    return found.request.but(sureness=Sureness.UNDERSTOOD) if signs > context.attention.drifted else None


def _sizes(command: Command, said: Outline) -> Iterator[int]:
    """Each number of the first words that is one of this command's phrases."""
    words = said.words[:_LONGEST_PHRASE]
    if command.phrases and (pattern := _pattern(command.phrases, _POLITE)).match(" ".join(words)):
        yield from (size for size in range(1, len(words) + 1) if pattern.fullmatch(" ".join(words[:size])))


@cache
def _pattern(phrases: str, leading: frozenset[str]) -> re.Pattern[str]:
    return re.compile(f"(?:(?:{'|'.join(leading)}) ){{0,3}}{any_of(phrases)}")


def _combines(found: Found | None, context: Context) -> bool:
    return found is not None and context.command(found.request.command).combines


def _better(said: Outline, exact: Found | None, context: Context) -> Found | None:
    """The manual's words come first. A question comes before a phrase that only lies within it."""
    if exact and not exact.loose and (exact.request.sureness is Sureness.DOCUMENTED or not said.asks):
        return exact
    meant = _by_meaning(said, context, woken=True)
    if not (exact and meant):
        return exact or meant
    name = meant.request.command
    if not exact.loose:
        return meant if name == "about" else exact
    # In "Referee, hang on, what was B?" and "Referee, I'm done, I give up", the point comes after the phrase.
    command, other = context.command(name), name != exact.request.command
    outweighs = exact.request.command == "pause" or (other and meant.request.sureness > Sureness.DOUBTFUL)
    return meant if outweighs or command.informs or command.combines else exact


def _by_meaning(said: Outline, context: Context, *, woken: bool) -> Found | None:
    if not (context.learnt and 0 < len(said.words) <= LONGEST_REQUEST):
        return None
    # Each name as it was heard, which may not be as it is spelt.
    heard = [written for word, written in zip(said.words, said.written, strict=True) if word == PLAYER]
    pick = context.learnt.requests.pick(said.text, names := [*context.names, *heard], woken=woken)
    if pick and pick.label.startswith(ABOUT) and not said.asks:  # "Stop laughing" only shares a topic's subject.
        pick = context.learnt.requests.pick(said.text, names, woken=False)
    if not pick:
        return None
    if pick.label.startswith(ABOUT):
        known = pick.label in context.learnt.topics and "about" in context.usable
        return Found(Request("about", name=pick.label, sureness=sure_if(pick.sure)), loose=True) if known else None
    command = context.command(pick.label)
    if pick.label == DENIED or not (command.informs or said.orders(command.name)):
        return Found(Request(NOT_MEANT), loose=True)
    if not (request := _filled(command, said, context)) or request.command not in context.usable:
        return None
    sure = pick.sure or (command.name in said.words and not command.informs)
    if not (command.informs or NEGATIONS.isdisjoint(said.words)):
        # To the encoder, "don't skip this round" is very like "skip this round". "I can't, I'm out" holds without it.
        clauses = (said.part(said.clause(start)) for start in sorted(said.starts))
        rest = " ".join(clause.text for clause in clauses if NEGATIONS.isdisjoint(clause.words))
        sure = bool(rest) and context.learnt.requests.pick(rest, names, woken=True) == (pick.label, True)
    request = request.but(sureness=min(request.sureness, sure_if(sure)))
    return Found(request, loose=True, spare=len(said.text.split()) * command.informs)


def _filled(command: Command, said: Outline, context: Context) -> Request | None:
    cards, guess = longest(list(context.cards(said.sentence))), guessing(said)
    # A word of a card's own text counts only where no card is called by its label.
    labels = dict.fromkeys(card.value for card in [card for card in cards if not card.everyday] or cards)
    request = command.slots(
        Request(command.name, next(iter(guess.players()), None), cards=tuple(labels)), said, context
    )
    if request and request.player is None and not (command.informs or (request.name and command.combines)):
        return request.but(player=SPEAKER) if said.own(range(len(said.words))) else request
    return request.but(sureness=Sureness.DOUBTFUL) if request and request.player and not guess.sure else request
