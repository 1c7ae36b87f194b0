"""Finding the places in a piece of talk where the floor is handed on, or may be."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from facilitator.games.improv.referee.calls import Passing, SceneRules
from facilitator.games.improv.referee.floor.endings import Break, Term, ending
from facilitator.hearing.observations import Utterance, Word
from facilitator.language.sounds import find_name, plain

PAUSE_S = 0.5
"""Between two words of one utterance, a pause that can end a turn."""
_POSSESSIVE = re.compile(r"['’]s\W*$")


@dataclass(frozen=True)
class Candidate:
    words: tuple[Word, ...]
    to: str | None
    ends_turn: bool
    """Otherwise it came in mid-sentence, or the sentence needed it."""


def candidates(
    utterance: Utterance, earlier: Sequence[Word], paused: Callable[[Word], bool], rules: SceneRules
) -> Iterator[Candidate]:
    """`earlier` are the words that ran on into this piece of talk, and `paused` is whether a pause followed a word."""
    words = utterance.words
    tokens, spans = _tokens((*earlier, *words), rules.players, timed=not utterance.exact)
    found: list[Candidate] = []
    for count, (_, stop) in enumerate(spans, 1):
        end = stop - len(earlier)
        last = end == len(words)
        if end <= 0 or (utterance.exact and not last):
            continue
        closing = ending(tokens[:count], pitch=rules.passing is Passing.PITCH)
        if not closing:
            continue
        first = count - closing.length
        stops = utterance.finished if utterance.exact else paused(words[end - 1])
        if not utterance.exact and tokens[first].before is Break.SENTENCE and _after(words[end - 1]) is Break.SENTENCE:
            # One "thank you" in the middle of a pitch does not close it.
            stops = rules.passing is not Passing.PITCH or closing.length == 1 or (last and stops)
        elif not last:
            stops |= words[end].start - words[end - 1].end >= PAUSE_S
        phrase = words[max(0, spans[first][0] - len(earlier)) : end]
        # "Your turn. Ben." hands on once.
        found = [other for other in found if other.words[-1] not in phrase or (other.ends_turn and not stops)]
        found.append(Candidate(phrase, closing.to, stops and closing.meant))
    yield from found


def _tokens(words: Sequence[Word], players: Sequence[str], *, timed: bool) -> tuple[list[Term], list[tuple[int, int]]]:
    """With each name as one token, and for each token the words that it came from."""
    tokens, spans, at = [], [], 0
    longest = max(2, *(len(player.split()) for player in players))
    while at < len(words):
        player, size = None, 1
        for length in range(min(longest, len(words) - at), 0, -1):
            texts = [word.text for word in words[at : at + length]]
            if player := find_name([*texts[:-1], _POSSESSIVE.sub("", texts[-1])], players):
                size = length
                break
        before = Break.SENTENCE if not at else _after(words[at - 1])
        if at and timed and words[at].start - words[at - 1].end >= PAUSE_S:
            before = Break.SENTENCE
        owns = bool(_POSSESSIVE.search(words[at + size - 1].text))
        if text := plain(words[at].text):
            tokens.append(Term(text, before, player, words[at].text[0].isupper(), owns))
            spans.append((at, at + size))
        at += size
    return tokens, spans


def _after(word: Word) -> Break:
    text = word.text.rstrip("\"'”’)")
    if text.endswith((".", "!", "?")) and not text.endswith(".."):
        return Break.SENTENCE
    return Break.CLAUSE if text.endswith((",", ";", ":", "-", "–", "—")) else Break.NONE
