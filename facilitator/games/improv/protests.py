"""Telling an argument about the last ejection from the start of the next story, by the examples of each."""

import numpy as np

from facilitator.games.improv.host.host import ImprovHost
from facilitator.hearing.observations import Utterance

PROTEST, PLAYING_ON = "challenge", ("none story", "none cheering")
ANYONES = 0.25
"""The chance that words were the opener's, with nothing to go by."""
_NEEDED = (0.01, ANYONES, 0.5), (0.15, 0.5, 1.0)
"""By that chance, how like a protest they must be. A story may open with "I had hardly begun"."""


def is_protest(host: ImprovHost, utterance: Utterance, openers: float) -> bool:
    """Whoever is not the opener has no story to begin, so the surer that is, the less the words must show."""
    if not (host.learnt and utterance.words):
        return False
    chances = host.learnt.requests.chances(utterance.text, host.names)
    protest, playing_on = chances[PROTEST], sum(chances[label] for label in PLAYING_ON)
    if utterance.speaker not in (None, host.state.round.opener):
        return playing_on < 0.5
    return protest > max(playing_on, float(np.interp(openers, *_NEEDED)))
