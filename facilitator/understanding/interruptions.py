"""Finding a command or a shout in what was said, even in the middle of a story."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from facilitator.hearing.observations import PLAUSIBLE, Utterance, Word
from facilitator.language import grammar
from facilitator.language.sounds import is_wake, likeness
from facilitator.language.words import ASKING, FILLERS, any_of, lexicon, name_at, tokens
from facilitator.understanding import gists
from facilitator.understanding.mentions import Mention
from facilitator.understanding.outline import LONGEST_REQUEST, Outline, guessing, outline

RUN_ON_S = 0.7
_LONGEST_PHRASING = 12
_POLITE = "|".join(FILLERS | lexicon("can could would you we i lets just have get"))
_ADDRESSING = ASKING - {"who", "is", "has", "did"} | lexicon("whose i im we you please that thats she he")
HAILS = FILLERS | lexicon("hey hi hello yo excuse me sorry wait mister")
_CLOSERS = FILLERS | lexicon(
    "that it this now again for me us a an the second sec minute moment bit thank you there here"
)
_DETERMINERS = lexicon("the a an my your his her our their its this that every no some any old new of as to")


Reader = Callable[[Outline], Iterable[int]]
"""Gives each number of a request's first words that ask for a command."""


def phrased(lines: str) -> Reader:
    """For set phrases, which are known even when the storyteller talks on. A line is a pattern over an `Outline`."""
    pattern = f"(?:(?:{_POLITE}) ){{0,3}}{any_of(lines)}"

    def sizes(said: Outline) -> Iterator[int]:
        words = said.words[:_LONGEST_PHRASING]
        if re.match(pattern, " ".join(words)):
            yield from (size for size in range(1, len(words) + 1) if re.fullmatch(pattern, " ".join(words[:size])))

    return sizes


def whole(asked_for: Callable[[Outline], object]) -> Reader:
    """For a request whose details may be anywhere in it."""
    return lambda said: [len(said.words)] if asked_for(said) else []


@dataclass(frozen=True, eq=False)
class Command:
    name: str
    effect: "Callable[[Any, Interruption], None]"
    on: type = object
    """The hosts that can carry it out. Any other says that it does not apply."""
    reads: Reader = lambda _: ()
    gist: str = ""
    """Its key words in any order, as `gists` reads them. Weaker evidence than `reads`."""
    prompted: bool = True
    """The recogniser is told to expect its name."""
    open_ended: bool = False
    """More may follow its name, so a short pause does not end it."""
    informs: bool = False
    """It only tells the table something, so it can be understood more freely."""
    asks: bool = False
    """Put as a question, it needs no wake word outside a scene."""


@dataclass(frozen=True)
class Shout:
    """A command that needs no wake word, and may say whom it is from."""

    command: Command
    length_at: Callable[[Sequence[str], int], int]
    """How many words from this place on are the shout."""
    meant: Callable[[Sequence[str], Sequence[str]], bool]
    """From the words of its clause before and after it, whether it is shouted and not just spoken of."""
    leading: frozenset[str] = frozenset()


ATTENTION = Command("attention", lambda host, found: host.attend(found.rest), prompted=False)


@dataclass(frozen=True)
class Interruption:
    command: Command
    utterance: Utterance
    player: str | None = None
    """The first to be named."""
    start: int = 0
    """The place of its first word in the utterance. What comes before is story."""
    rest: str = ""
    """What was said after the wake word or the shout."""
    loose: bool = False
    """Not all the words were the command's, so they may be an answer instead."""
    left: int = 0
    """How many words came after a set phrase."""
    paraphrased: bool = False
    """It was known by its gist."""
    woken: bool = True


class _Read(NamedTuple):
    interruption: Interruption
    ends_sentence: bool


@dataclass(frozen=True)
class Hearer:
    wake: str
    commands: tuple[Command, ...]
    names: tuple[str, ...] = ()
    shouts: tuple[Shout, ...] = ()
    asking: bool = False
    """A question is open, so talk that starts with the wake word is no story."""
    attentive: bool = False
    """The host has just said "Yes?", so a command needs no wake word."""
    applies: Callable[[Command], bool] = lambda _: True
    lettered: Callable[[grammar.Parsed], Iterable[Mention]] = lambda _: ()
    """Finds the cards on the table, in a game where they go by letters."""

    @property
    def prompted(self) -> tuple[str, ...]:
        return tuple(command.name for command in self.commands if command.prompted)

    def find(self, utterance: Utterance, before: str = "") -> Interruption | None:
        """The first interruption. `before` is the word that ran into this utterance, if any did."""
        said = [(token, at) for at, word in enumerate(utterance.words) for token in tokens(word.text)]
        words, places = [token for token, _ in said], [at for _, at in said]
        if self.attentive and (found := self._command(utterance, utterance.text)) and found.interruption.left <= 3:
            return found.interruption
        if self.attentive and not is_wake(words[:1], self.wake) and (gist := self.gist(utterance, utterance.text)):
            return gist
        span = len(tokens(self.wake))
        for at in range(len(words)):
            for shout in self.shouts:
                if (size := shout.length_at(words, at)) and shout.meant(
                    *_around(utterance, words, places, at, at + size)
                ):
                    found_at = places[_lead_in(words, at, HAILS | shout.leading | set(tokens(self.wake)))]
                    rest = utterance.words[places[at + size - 1] + 1 :]
                    return self._shouted(Interruption(command=shout.command, utterance=utterance, start=found_at), rest)
            for size in (span, span + 1):
                if at + size <= len(words) and is_wake(words[at : at + size], self.wake):
                    if woken := self._woken(utterance, words, places, at, at + size, before):
                        shouted = any(s.length_at(words, n) for s in self.shouts for n in range(at + size, len(words)))
                        if woken.command != ATTENTION or not shouted:
                            return woken
                    break
        return None

    def gist(self, utterance: Utterance, text: str, *, woken: bool = True) -> Interruption | None:
        """The command that the words come to. Without the wake word, only a question about the game."""
        sentence = grammar.parse(text)
        asking = gists.asks(sentence)
        if not 0 < len(sentence.words) <= LONGEST_REQUEST or not (woken or asking):
            return None
        said = outline(gists.blanked(sentence, self.lettered(sentence)), self.names)
        said = guessing(said) if asking else said  # The answer names the player, so a wrong guess does no harm.
        usable = [command for command in self.commands if self.applies(command) and (woken or command.asks)]
        words = said.words if woken else gists.questions(said.sentence)
        known = tuple(command.gist for command in usable)
        words = words if gists.strays(said.words, known) else said.words
        strays = gists.strays(words, known) - (not woken and gists.names_a_piece(words) and grammar.is_question(words))
        fits = [
            (size + (0 if command.informs else 1 if asking else 3), self.commands.index(command))
            for command in usable
            if command.informs or gists.orders(sentence.words)
            if (size := gists.fit(command.gist, words, on_topic=strays <= woken * (3 if command.informs else 2)))
        ]
        if not fits:
            return None
        command, player = self.commands[max(fits)[-1]], next(iter(said.players()), None)
        return Interruption(command, utterance, player, rest=text, loose=True, paraphrased=True, woken=woken)

    def _woken(
        self, utterance: Utterance, words: list[str], places: list[int], at: int, end: int, before: str
    ) -> Interruption | None:
        first = _lead_in(words, at, HAILS)
        previous = utterance.words[places[first] - 1].text if places[first] else before
        opens = not previous or previous[-1] in ".!?…"
        called = utterance.words[places[end - 1]].text[-1] in ",!:"
        in_story = not opens and "".join(tokens(previous)) in _DETERMINERS
        while end < len(words) and is_wake(words[end : end + 1], self.wake):
            end += 1
        rest = " ".join(word.text for word in utterance.words[places[end - 1] + 1 :])
        found = self._command(utterance, rest)
        if (not found or found.interruption.loose) and (opens or called) and not in_story and utterance.finished:
            # In "Referee, hang on, what was B?" the question is the point.
            gist = self.gist(utterance, rest)
            if gist and (not found or gist.command.informs or found.interruption.command.name == "pause"):
                return replace(gist, start=places[first])
        if found and (not in_story or (called and found.ends_sentence)):
            return replace(found.interruption, start=places[first])
        addressed = called or self.asking or bool(_ADDRESSING & set(words[end : end + 1]))
        hailed = end == len(words) or (first == 0 and len(words) - end <= (LONGEST_REQUEST if addressed else 2))
        alone = first == 0 and end == len(words) and not in_story
        if (opens or alone) and hailed and utterance.finished and utterance.confidence >= PLAUSIBLE:
            return Interruption(command=ATTENTION, utterance=utterance, start=places[first], rest=rest)
        return None

    def _command(self, utterance: Utterance, text: str) -> _Read | None:
        """The command that these words, or their first clause, amount to."""
        said = outline(text, self.names)
        fits = [(size, command) for command in self.commands for size in command.reads(said)] if said.words else []
        for size, command in sorted(fits, key=lambda fit: -fit[0]):
            own, left = said.part(range(size)), said.words[size:]
            loose = not set(left) <= _CLOSERS
            # In a scene the storyteller may talk on over it.
            if not loose or size in said.starts or (" ".join(own.words).endswith(command.name) and not self.asking):
                found = Interruption(
                    command, utterance, next(iter(own.players()), None), rest=text, loose=loose, left=len(left)
                )
                return _Read(found, not left or own.written[-1].endswith((".", "!", "?")))
        for command in self.commands if 0 < len(said.words) <= 2 else ():
            if command.prompted and likeness(" ".join(tokens(text)), command.name) >= 0.8:
                return _Read(Interruption(command, utterance, rest=text), ends_sentence=True)
        return None

    def _shouted(self, found: Interruption, rest: Sequence[Word]) -> Interruption:
        words = [" ".join(tokens(word.text)) for word in rest]
        player = None
        if words[:1] in (["from"], ["by"]) and (name := name_at(words, 1, self.names, loose=len(words) == 2)):
            player, rest = name[0], rest[1 + name[1] :]
        elif words[-2:-1] == ["from"] and (name := name_at(words, len(words) - 1, self.names)):
            player, rest = name[0], rest[:-2]
        return replace(found, player=player, rest=" ".join(word.text for word in rest))


def lead_up(last: Utterance | None, utterance: Utterance) -> str:
    """The word that ran into this utterance, if the pause was too short to end a sentence."""
    if last is None or not last.words or utterance.exact or utterance.start - last.end >= RUN_ON_S:
        return ""
    return last.words[-1].text


def _around(
    utterance: Utterance, words: list[str], places: list[int], start: int, end: int
) -> tuple[list[str], list[str]]:
    """The rest of the clause before and after these words."""
    stops = [at + 1 for at, place in enumerate(places) if utterance.words[place].text[-1] in ",.!?;:…"]
    first = max((stop for stop in stops if stop <= start), default=0)
    return words[first:start], words[end : min((stop for stop in stops if stop >= end), default=len(words))]


def _lead_in(words: Sequence[str], at: int, leading: frozenset[str]) -> int:
    """Words such as "hey" and "I throw a" belong to the interruption, so that they cannot move the floor."""
    while at and words[at - 1] in leading:
        at -= 1
    return at
