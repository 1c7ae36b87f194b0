"""Short replies: which expected phrase a clip is, and how sure that is.

The trained head is believed when it has no doubt. Otherwise each phrase is weighed by the head and Whisper together:
against the other phrases, and against everything else that could have been said.
"""

from facilitator.hearing.recognisers.numbers import amount
from facilitator.hearing.recognisers.protocol import EVIDENT, Hints
from facilitator.hearing.recognisers.whisper.head import OTHER, SYNTHETIC
from facilitator.hearing.recognisers.whisper.phrases import Look, calls, spelling

Odds = dict[str, float]

_ELSE, _UNEXPECTED = 0.3, 0.1
"""A question makes its answers likelier than they were in training. What is left to `OTHER`, and to any other label."""
_BLIND = 0.03
"""The head or Whisper may be quite wrong, so each is lent this much of the other's belief."""


def expected(labels: Odds, hints: Hints) -> Odds:
    """The head's odds, given the question: of each expected phrase that it knows, and of `OTHER` for all the rest."""
    phrases = {spelling(phrase): phrase for phrase in (*hints.commands, *hints.answers)}
    any_amount = any(map(amount, hints.answers))
    odds = {OTHER: 0.0}
    for label, chance in labels.items():
        if label != OTHER and (spelling(label) in phrases or (any_amount and amount(label))):
            odds[phrases.get(spelling(label), label)] = chance
        else:
            odds[OTHER] += chance * (1 if not hints.answers else _ELSE if label == OTHER else _UNEXPECTED)
    total = sum(odds.values())
    return {phrase: chance / total for phrase, chance in odds.items()}


def evident(odds: Odds) -> str | None:
    return next((phrase for phrase, chance in odds.items() if chance >= EVIDENT and phrase != OTHER), None)


def weighed(odds: Odds, look: Look, hints: Hints) -> Odds:
    """The probability of each phrase. An amount that the head does not know is left to a transcript."""
    phrases = (*odds, *calls(hints.commands), *(answer for answer in hints.answers if not amount(answer)))
    chances = {each: 0.0 for each in phrases if each != OTHER and spelling(each)}

    def joint(phrase: str, by_whisper: float) -> float:
        # What the head has never heard a person say, it may well take for something else.
        by_head = odds.get(phrase, 0.0) + odds[OTHER] * (phrase not in odds or phrase.lower() in SYNTHETIC)
        return (by_head + _BLIND * by_whisper) * (by_whisper + _BLIND * odds.get(phrase, 0.0))

    # To score a phrase to its end takes a pass of the decoder, so only the three best openings are followed up.
    hopes = sorted(((joint(phrase, look.opening(phrase)), phrase) for phrase in chances), reverse=True)[:3]
    whole = {phrase: look.odds(phrase) for hope, phrase in hopes if hope >= max(hopes[0][0] / 10, _BLIND**2)}
    known = {sound for phrase in chances for sound in look.first_sounds(phrase)}
    others = (chance / 2 for sound, chance in look.openings.items() if sound and sound not in known)
    # Whisper spreads its doubt over countless spellings, so only a share of it counts against a phrase.
    rest = max(_UNEXPECTED * max(1 - sum(whole.values()), _UNEXPECTED), *others, 0.0)
    scores = {phrase: joint(phrase, chance) for phrase, chance in whole.items()}
    total = sum(scores.values()) + (odds[OTHER] + _BLIND * rest) * rest
    return chances | {phrase: score / total for phrase, score in scores.items()}
