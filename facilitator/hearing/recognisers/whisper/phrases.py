"""How likely a short clip is to be one given phrase, however Whisper would spell it."""

import math
import zlib
from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache

from facilitator.hearing.recognisers.numbers import amount, rival
from facilitator.hearing.recognisers.protocol import Hints
from facilitator.hearing.recognisers.whisper.network import Decoded, Encoded, WhisperModel
from facilitator.language.sounds import plain

_SAME_SOUND = """
zero 0, one 1 won, two 2 to too, three 3, four 4 for fore, five 5, six 6, seven 7, eight 8 ate, nine 9, ten 10,
eleven 11, twelve 12, thirteen 13, fourteen 14, fifteen 15, sixteen 16, seventeen 17, eighteen 18, nineteen 19,
twenty 20, thirty 30, forty 40, fifty 50, sixty 60, seventy 70, eighty 80, ninety 90,
a eh ay, b be bee, c see sea si, no know, yes yeah yep, none nun, alpha alfa, charlie charley, okay ok
"""
_SPELLING = {word: group.split()[0] for group in _SAME_SOUND.split(",") for word in group.split()}
_MOST_HINTS = 30
_ANY_AMOUNT = ("50", "175", "30", "340", "85", "100", "260", "20", "415", "65", "110")
"""Amounts of every shape. A prompt of the usual wagers has Whisper cut the others down to them: 225 to 25."""
SECOND_THOUGHTS = ("oh no", "wait", "let me think")


@lru_cache(maxsize=4096)
def spelling(text: str) -> tuple[str, ...]:
    """The words of a text, written one way."""
    return tuple(_SPELLING.get(word, word) for word in plain(_in_figures(text).replace("-", " ")).split())


def sentence(phrase: str) -> str:
    return _in_figures(phrase[:1].upper() + phrase[1:])


def _in_figures(text: str) -> str:
    """An amount from ten up is one token in figures, so one step of the decoder weighs it against all the others."""
    return str(amount(text) or text)


def clarity(model: WhisperModel, decoded: Decoded) -> float:
    """The least share that any amount among these tokens has against those that it may be a mishearing of."""
    shares = [1.0]
    for token, step in zip(decoded.tokens, decoded.steps, strict=False):
        if heard := amount(model.text([token])):
            odds = [(amount(model.text([other])), chance) for other, chance in step.items()]
            own = sum(chance for other, chance in odds if other == heard)
            shares.append(own / (own + sum(chance for other, chance in odds if rival(heard, other))))
    return min(shares)


def prompt_for(hints: Hints, *, prose: bool = False) -> str:
    """Each answer as a sentence of its own, so that Whisper stops after one; shuffled, or it would count on.

    That would turn the other words of a sentence into answers too ("Seven. No. Eight. Six."), so for one it is `prose`.
    """
    listed = [answer for answer in hints.answers if not amount(answer)]
    answers = sorted(listed[:_MOST_HINTS], key=lambda answer: zlib.crc32(answer.encode()))
    answers += _ANY_AMOUNT if len(listed) < len(hints.answers) else ()
    others = [word for word in favoured(hints.words) if word not in answers]
    # Letters stay apart: in prose Whisper writes "be" and "see", or runs on through the alphabet.
    if prose and min(map(len, answers), default=0) > 1:
        answers = ["it could be " + ", ".join(answers), ", ".join(SECOND_THOUGHTS)]
    sentences = [*([", ".join(others)] if others else []), *calls(hints.commands), *answers]
    return " ".join(sentence(phrase) + "." for phrase in sentences)


def favoured(words: Sequence[str]) -> Sequence[str]:
    """A whole deck of nouns fits no prompt, and part of one would mislead: that leaves the names."""
    return words if len(words) <= _MOST_HINTS else [word for word in words[:_MOST_HINTS] if word[:1].isupper()]


def calls(commands: Sequence[str]) -> list[str]:
    """The commands that others do not begin: "referee" and "monkey wrench", but not "referee undo"."""
    return [command for command in commands if not any(command.startswith(other + " ") for other in commands)]


def wakes(commands: Sequence[str]) -> list[str]:
    """The calls that a command may follow: "referee", but not "monkey wrench"."""
    return [call for call in calls(commands) if any(other.startswith(call + " ") for other in commands)]


class Look:
    """The odds of any phrase being all that is in a short clip."""

    def __init__(self, model: WhisperModel, audio: Encoded, prompt: str) -> None:
        self._model, self._audio, self._prompt = model, audio, prompt
        self.openings = by_sound(model, model.decode(audio, prompt, (), 1).steps[0])
        """How the clip may begin."""

    def opening(self, phrase: str) -> float:
        """The probability that the clip starts as the phrase does, which costs nothing to find."""
        return sum(self.openings[each] for each in self.first_sounds(phrase))

    def first_sounds(self, phrase: str) -> set[tuple[str, ...]]:
        """Its first word, and its first token where that is less: the "Si" of Siobhan."""
        return {sound(self._model, self._model.tokens(sentence(phrase))[0]), spelling(phrase)[:1]}

    def odds(self, phrase: str) -> float:
        """The probability that the clip is this phrase and no more. Saying it again is Whisper's way to stop."""
        if not (opening := self.opening(phrase)):
            return 0.0
        tokens = self._model.tokens(sentence(phrase))
        forced = self._model.decode(self._audio, self._prompt, (*tokens, self._model.full_stop), 1)
        *within, stop, after = (by_sound(self._model, step) for step in forced.steps[1 : len(tokens) + 2])
        rest = math.prod(step[sound(self._model, token)] for token, step in zip(tokens[1:], within, strict=True))
        return opening * rest * stop[()] * (after[()] + after[sound(self._model, tokens[0])])


def by_sound(model: WhisperModel, step: dict[int, float]) -> defaultdict[tuple[str, ...], float]:
    """The odds of one step of the decoder, with all spellings of a word together."""
    sounds: defaultdict[tuple[str, ...], float] = defaultdict(float)
    for token, odds in step.items():
        sounds[sound(model, token)] += odds
    return sounds


def sound(model: WhisperModel, token: int) -> tuple[str, ...]:
    """Nothing for punctuation and the end."""
    return spelling(model.text([token]))
