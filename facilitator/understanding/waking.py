"""Finding the wake word or a shout in what was said, even in the middle of a story."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from facilitator.hearing.observations import PLAUSIBLE, Utterance, Word
from facilitator.language import grammar
from facilitator.language.sounds import is_wake
from facilitator.language.words import ASKING, FILLERS, lexicon, name_at, tokens
from facilitator.understanding import requests
from facilitator.understanding.context import Context, Shout
from facilitator.understanding.corrections import read_correction
from facilitator.understanding.intents import Request, Sureness
from facilitator.understanding.outline import LONGEST_REQUEST, outline
from facilitator.understanding.requests import ATTENTION, NO_ANSWER, NOT_UNDERSTOOD, Found

_ADDRESSING = ASKING - {"who", "is", "has", "did"} | lexicon("whose i im we you please that thats she he")
_HAILS = FILLERS | lexicon("hey hi hello yo excuse me sorry wait mister")
_DETERMINERS = lexicon("the a an my your his her our their its this that every no some any old new of as to")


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
        asked = outline(_text(utterance.words[: 2 * LONGEST_REQUEST]), context.names)
        exact = requests.exactly(asked, context)
        if found := requests.in_any_words(asked, exact if exact and exact.spare <= 3 else None, context):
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
            shouts = end < len(words) and any(shout.length_at(words, end) for shout in context.shouts)
            vague = found and found.request.command in (ATTENTION, NOT_UNDERSTOOD, NO_ANSWER, "about")
            if found and not (vague or (shouts and found.loose)):
                return found
            unclear = found  # A shout may follow.
    return unclear


def _woken(said: _Said, at: int, end: int, context: Context) -> Found | None:
    """The wake word stands from `at` to `end`."""
    utterance, words, first = said.utterance, said.words, said.lead_in(at, _HAILS)
    start = said.places[first]
    previous = utterance.words[start - 1].text if start else context.before
    opens, called = not previous or previous[-1] in ".!?…", said.written(end - 1)[-1] in ",!:"
    in_story = not opens and "".join(tokens(previous)) in _DETERMINERS
    while end < min(len(words), at + LONGEST_REQUEST) and is_wake(words[end : end + 1], context.wake):
        end += 1
    rest, asked = said.places[end - 1] + 1, outline(_text(said.after(end)), context.names)
    found = requests.exactly(asked, context)
    addressed = called or context.question is not None or bool(_ADDRESSING & set(words[end : end + 1]))
    if context.paused and not addressed:  # No question is open, but an answer can still be put right.
        addressed = bool(read_correction(replace(utterance, words=tuple(said.after(end))), context, woken=True))
    if (opens or called) and not in_story and utterance.finished:
        better = requests.in_any_words(asked, found, context)
        found = better if addressed or (better and better.request.sureness > Sureness.DOUBTFUL) else found
    if found and (not in_story or (called and found.ends_sentence)):
        return found._replace(start=start, rest=rest)
    hailed = end == len(words) or (first == 0 and len(words) - end <= (LONGEST_REQUEST if addressed else 2))
    alone = first == 0 and end == len(words) and not in_story
    if not ((opens or alone) and hailed and utterance.finished and utterance.confidence >= PLAUSIBLE):
        return None
    more = set(words[end:]) - grammar.FUNCTION_WORDS or len(words) - end > 2
    spare = len(utterance.words) - rest
    unclear = ATTENTION if not more else NO_ANSWER if asked.asks else NOT_UNDERSTOOD
    return Found(Request(unclear), start, rest, loose=True, spare=spare)


def _shouted(shout: Shout, rest: Sequence[Word], context: Context) -> Request:
    words, player = [" ".join(tokens(word.text)) for word in rest], None
    if words[:1] in (["from"], ["by"]) and (name := name_at(words, 1, context.names, loose=len(words) == 2)):
        player, rest = name[0], rest[1 + name[1] :]
    elif words[-2:-1] == ["from"] and (name := name_at(words, len(words) - 1, context.names)):
        player, rest = name[0], rest[:-2]
    return Request(shout.name, player=player, cards=shout.cards(_text(rest)))


def _text(words: Sequence[Word]) -> str:
    return " ".join(word.text for word in words)
