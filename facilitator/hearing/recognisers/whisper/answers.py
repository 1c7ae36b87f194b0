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
_BLIND = 0.2
"""Added to each one's belief in what the other heard. They share an encoder, so neither is a fresh witness."""


def expected(labels: Odds, hints: Hints) -> Odds:
    """The head's odds, given the question: of each expected phrase that it knows, and of `OTHER` for all the rest."""
    phrases = {spelling(phrase): phrase for phrase in (*hints.commands, *hints.alone, *hints.answers)}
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
    phrases = (*odds, *calls(hints.commands), *hints.alone, *(answer for answer in hints.answers if not amount(answer)))
    phrases = tuple(each for each in phrases if each != OTHER and spelling(each))

    def joint(phrase: str, by_whisper: float) -> float:
        # What the head has never heard a person say, it may well take for something else.
        unheard = phrase not in odds or phrase.lower() in SYNTHETIC
        return odds.get(phrase, 0.0) * (by_whisper + _BLIND) + unheard * odds[OTHER] * by_whisper

    # To score a phrase to its end takes a pass of the decoder, so only the three best openings are followed up.
    hopes = sorted({(joint(phrase, look.opening(phrase)), phrase) for phrase in phrases}, reverse=True)[:3]
    whole = {phrase: look.odds(phrase) for hope, phrase in hopes if hope > max(hopes[0][0], odds[OTHER] / 10) / 10}
    scores = {phrase: joint(phrase, whole.get(phrase, 0.0)) for phrase in phrases}
    own = look.first_sounds(max(scores, key=scores.__getitem__)) if scores else set()
    rivals = (chance / 2 for sound, chance in look.openings.items() if sound and sound not in own)
    # Whisper spreads its doubt over countless spellings, so only a share of it counts against a phrase.
    rest = max(_UNEXPECTED * max(1 - sum(whole.values()), _UNEXPECTED), *rivals, 0.0)
    total = sum(scores.values()) + (odds[OTHER] + _BLIND) * rest
    return {phrase: score / total for phrase, score in scores.items()}
