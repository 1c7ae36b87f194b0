"""Finding a command or a shout in what was said, even in the middle of a story."""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

from facilitator.hearing.observations import PLAUSIBLE, Utterance, Word
from facilitator.language import grammar
from facilitator.language.sounds import is_wake, likeness
from facilitator.language.words import ASKING, CORRECTIONS, FILLERS, any_of, lexicon, name_at, tokens
from facilitator.understanding.context import Command, Context, Shout
from facilitator.understanding.intents import SPEAKER, Request, Sureness, sure_if
from facilitator.understanding.meaning import DENIED
from facilitator.understanding.mentions import longest
from facilitator.understanding.outline import LONGEST_REQUEST, PLAYER, Outline, guessing, outline
from facilitator.understanding.topics import ABOUT

ATTENTION = "attention"
"""The wake word alone."""
NOT_UNDERSTOOD, NO_ANSWER = "not understood", "no answer"
"""With words that came to nothing, and with a question that did."""
NOT_MEANT = "not meant"
"""With a command that was denied, or only asked about."""
UNCLEAR = (ATTENTION, NOT_UNDERSTOOD, NO_ANSWER, NOT_MEANT)
_LONGEST_PHRASING = 12
_POLITE = "|".join(FILLERS | lexicon("can could would you we i lets just have get"))
_ADDRESSING = ASKING - {"who", "is", "has", "did"} | lexicon("whose i im we you please that thats she he")
_HAILS = FILLERS | lexicon("hey hi hello yo excuse me sorry wait mister")
_CLOSERS = FILLERS | lexicon(
    "that it this now again for me us a an the second sec minute moment bit thank you there here"
)
_THEIRS = lexicon("his her their the")
_DETERMINERS = lexicon("the a an my your his her our their its this that every no some any old new of as to")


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


class _Said(NamedTuple):
    """An utterance as plain words, each with the place of the written word that it came from."""

    utterance: Utterance
    words: list[str]
    places: list[int]

    def written(self, at: int) -> str:
        return self.utterance.words[self.places[at]].text

    def after(self, end: int) -> Sequence[Word]:
        return self.utterance.words[self.places[end - 1] + 1 :][: 2 * LONGEST_REQUEST]

    def lead_in(self, at: int, leading: frozenset[str]) -> int:
        """Words such as "hey" and "I throw a" belong to the request, so that they cannot move the floor."""
        earliest = max(0, at - LONGEST_REQUEST)
        while at > earliest and self.words[at - 1] in leading:
            at -= 1
        return at

    def around(self, start: int, end: int) -> tuple[list[str], list[str]]:
        """The rest of the clause before and after these words."""
        near = range(max(0, start - LONGEST_REQUEST), min(end + LONGEST_REQUEST, len(self.words)))
        stops = [at + 1 for at in near if self.written(at)[-1] in ",.!?;:…"]
        first = max((stop for stop in stops if stop <= start), default=near.start)
        last = min((stop for stop in stops if stop >= end), default=near.stop)
        return self.words[first:start], self.words[end:last]


def find(utterance: Utterance, context: Context) -> Found | None:
    """The first request."""
    pairs = [(token, at) for at, word in enumerate(utterance.words) for token in tokens(word.text)]
    said = _Said(utterance, [token for token, _ in pairs], [at for _, at in pairs])
    words, wake = said.words, tokens(context.wake)
    if context.attentive and not is_wake(words[:1], context.wake):
        text = _text(utterance.words[: 2 * LONGEST_REQUEST])
        found = _exactly(text, context)
        if found := _better(found if found and found.spare <= 3 else None, text, context):
            return found
    unclear = None
    for at in range(len(words)):
        for shout in context.shouts:
            if (size := shout.length_at(words, at)) and shout.meant(*said.around(at, at + size)):
                start = said.places[said.lead_in(at, _HAILS | shout.leading | set(wake))]
                return Found(_shouted(shout, said.after(at + size), context), start, len(utterance.words))
        ends = (end for end in (at + len(wake), at + len(wake) + 1) if end <= len(words))
        if not unclear and (end := next((end for end in ends if is_wake(words[at:end], context.wake)), 0)):
            found = _woken(said, at, end, context)
            if found and found.request.command not in (ATTENTION, NOT_UNDERSTOOD, NO_ANSWER, "about"):
                return found
            unclear = found  # A shout may follow.
    return unclear


def question_in(text: str, context: Context) -> Request | None:
    """A question about the game, put without the wake word. It takes more to break into a conversation."""
    found = _by_meaning(text, context, woken=False)
    if not (found and named(found.request.command, context).asks):
        return None
    signs = asks(text) + (found.request.sureness > Sureness.DOUBTFUL)
    return found.request.but(sureness=Sureness.UNDERSTOOD) if signs > context.attention.drifted else None


def _woken(said: _Said, at: int, end: int, context: Context) -> Found | None:
    """The wake word stands from `at` to `end`."""
    utterance, words, first = said.utterance, said.words, said.lead_in(at, _HAILS)
    start = said.places[first]
    previous = utterance.words[start - 1].text if start else context.before
    opens, called = not previous or previous[-1] in ".!?…", said.written(end - 1)[-1] in ",!:"
    in_story = not opens and "".join(tokens(previous)) in _DETERMINERS
    while end < min(len(words), at + LONGEST_REQUEST) and is_wake(words[end : end + 1], context.wake):
        end += 1
    rest, text = said.places[end - 1] + 1, _text(said.after(end))
    found = _exactly(text, context)
    addressed = called or context.question is not None or bool(_ADDRESSING & set(words[end : end + 1]))
    if (opens or called) and not in_story and utterance.finished:
        better = _better(found, text, context)
        found = better if addressed or (better and better.request.sureness > Sureness.DOUBTFUL) else found
    if found and (not in_story or (called and found.ends_sentence)):
        return found._replace(start=start, rest=rest)
    hailed = end == len(words) or (first == 0 and len(words) - end <= (LONGEST_REQUEST if addressed else 2))
    alone = first == 0 and end == len(words) and not in_story
    if not ((opens or alone) and hailed and utterance.finished and utterance.confidence >= PLAUSIBLE):
        return None
    more = set(words[end:]) - grammar.FUNCTION_WORDS or len(words) - end > 2
    spare = len(utterance.words) - rest
    unclear = ATTENTION if not more else NO_ANSWER if asks(text) else NOT_UNDERSTOOD
    return Found(Request(unclear), start, rest, loose=True, spare=spare)


def _exactly(text: str, context: Context) -> Found | None:
    """The command that these words, or their first clause, spell out."""
    said = outline(text, context.names)
    fits = [(size, command) for command in context.commands for size in _sizes(command, said)] if said.words else []
    for size, command in sorted(fits, key=lambda fit: -fit[0]):
        own, left = said.part(range(size)), said.words[size:]
        loose = not set(left) <= _CLOSERS
        # In a scene the storyteller may talk on over it.
        if not loose or size in said.starts or (" ".join(own.words).endswith(command.name) and not context.question):
            request = (command.finder and command.finder(said)) or _filled(command, own if loose else said, context)
            if not command.informs and said.withdrawn(size):
                request = Request(NOT_MEANT)
            elif request.sureness > Sureness.DOUBTFUL and _documented(request, own, context):
                request = request.but(sureness=Sureness.DOCUMENTED)
            closes = not left or own.written[-1].endswith((".", "!", "?"))
            return Found(request, loose=loose, spare=len(left), ends_sentence=closes)
    for name in context.prompted if 0 < len(said.words) <= 2 else ():
        if likeness(" ".join(tokens(text)), name) >= 0.8:
            return Found(Request(name))
    opening, _, rest = text.partition(", ")
    return _exactly(rest, context) if rest and opening.lower() in CORRECTIONS else None  # "No, put it back."


def _sizes(command: Command, said: Outline) -> Iterator[int]:
    """Each number of the first words that ask for this command."""
    words = said.words[:_LONGEST_PHRASING]
    if command.finder and command.finder(said):
        yield len(said.words)
    elif command.phrases and (pattern := _politely(command.phrases)).match(" ".join(words)):
        yield from (size for size in range(1, len(words) + 1) if pattern.fullmatch(" ".join(words[:size])))


@cache
def _politely(lines: str) -> re.Pattern[str]:
    return re.compile(f"(?:(?:{_POLITE}) ){{0,3}}{any_of(lines)}")


def _documented(request: Request, said: Outline, context: Context) -> bool:
    command = named(request.command, context)
    words = " ".join(word for word in said.words if word not in FILLERS)
    return bool(re.fullmatch(any_of(command.documented or command.phrases), words))


def _better(exact: Found | None, text: str, context: Context) -> Found | None:
    """The manual's words come first. A question comes before a pattern that only lies within it."""
    if exact and not exact.loose and (exact.request.sureness is Sureness.DOCUMENTED or not asks(text)):
        return exact
    meant = _by_meaning(text, context, woken=True)
    if not (exact and meant):
        return exact or meant
    # In "Referee, hang on, what was B?" the question is the point.
    name = meant.request.command
    outweighs = (named(name, context).informs or exact.request.command == "pause") if exact.loose else name == "about"
    return meant if outweighs or (exact.loose and name == NOT_MEANT) else exact


def _by_meaning(text: str, context: Context, *, woken: bool) -> Found | None:
    if not (context.learnt and 0 < len(tokens(text)) <= LONGEST_REQUEST):
        return None
    said = guessing(outline(text, context.names))
    # Each name as it was heard, which may not be as it is spelt.
    heard = [written for word, written in zip(said.words, said.written, strict=True) if word == PLAYER]
    pick = context.learnt.requests.pick(text, names := [*context.names, *heard], woken=woken)
    if pick and pick.label.startswith(ABOUT) and not asks(text):  # "Stop laughing" only shares a topic's subject.
        pick = context.learnt.requests.pick(text, names, woken=False)
    if not pick:
        return None
    if pick.label == DENIED:
        return Found(Request(NOT_MEANT), loose=True)
    if pick.label.startswith(ABOUT):
        known = pick.label in context.learnt.topics and "about" in context.usable
        return Found(Request("about", name=pick.label, sureness=sure_if(pick.sure)), loose=True) if known else None
    if pick.label not in context.usable:
        return None
    command = named(pick.label, context)
    request = _filled(command, said, context)
    if command.informs:
        return Found(
            request.but(sureness=min(request.sureness, sure_if(pick.sure))), loose=True, spare=len(text.split())
        )
    # Where the command's own name is said, that is what must be meant. Otherwise any clause will do.
    # "Ann didn't use her nouns" has it only as a thing that is hers, and the "didn't" is the complaint.
    name, pairs = command.name.split()[0], enumerate(zip(said.words, ["", *said.words], strict=False))
    places = [at for at, (word, before) in pairs if word == name and before not in _THEIRS]
    if not any(map(said.asserts, places or said.starts)):
        return Found(Request(NOT_MEANT), loose=True)
    # To the encoder, "don't skip this round" is very like "skip this round".
    sure = (pick.sure or (places and name == command.name)) and grammar.NEGATIONS.isdisjoint(said.words)
    request = request.but(sureness=min(request.sureness, sure_if(sure)))
    own = request.player is None and said.own(range(len(said.words)))
    return Found(request.but(player=SPEAKER) if own else request, loose=True)


def asks(text: str) -> bool:
    sentence = grammar.parse(text)
    return any(each.question_mark or grammar.is_question(sentence.of(each)) for each in sentence.clauses)


def _filled(command: Command, said: Outline, context: Context) -> Request:
    cards = longest(list(context.cards(grammar.parse(" ".join(said.written)))))
    # A word of a card's own text counts only where no card is called by its label.
    labels = dict.fromkeys(card.value for card in [card for card in cards if not card.everyday] or cards)
    request = Request(command.name, player=next(iter(said.players()), None), cards=tuple(labels))
    return command.slots(request, said, context)


def _shouted(shout: Shout, rest: Sequence[Word], context: Context) -> Request:
    words, player = [" ".join(tokens(word.text)) for word in rest], None
    if words[:1] in (["from"], ["by"]) and (name := name_at(words, 1, context.names, loose=len(words) == 2)):
        player, rest = name[0], rest[1 + name[1] :]
    elif words[-2:-1] == ["from"] and (name := name_at(words, len(words) - 1, context.names)):
        player, rest = name[0], rest[:-2]
    return Request(shout.name, player=player, cards=shout.cards(_text(rest)))


def named(name: str, context: Context) -> Command:
    return next((command for command in context.commands if command.name == name), Command(name))


def _text(words: Sequence[Word]) -> str:
    return " ".join(word.text for word in words)
