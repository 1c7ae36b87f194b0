"""The network behind the floor's filter, which gives the chance that an ejection would be right."""

from collections.abc import Sequence

import numpy as np
import torch

from benchmarks.party.evening import Evening
from benchmarks.party.sitting import Habits, Ruling, Sitting
from facilitator.host.referee import Clues, Networks
from script.refereeing.fitting import Network, descend

VIEWS = ("now", "just now", "later", "turn", "ending", "last word", "going on")
AGAINST = ("unsure", "disputed", "twin")


def rulings(evening: Evening, networks: Networks, rng: np.random.Generator) -> list[Ruling]:
    """With the other networks as they are, and a verdict of no opinion."""

    def undecided(name: str, rows: Sequence[Clues]) -> list[float]:
        return [0.0] * len(rows) if name == "verdict" else networks(name, rows)

    return [ruling for ruling in Sitting(evening, Habits.any(rng), undecided, rng).rulings() if ruling.rows]


def fitted(examples: Sequence[Ruling]) -> Network:
    rising = [*VIEWS, *(f"{view} lead" for view in VIEWS)]
    network = Network([row for ruling in examples for row in ruling.rows], rising, AGAINST)
    truth = torch.tensor([float(player in one.fair) for one in examples for player in one.played.survivors])

    def loss() -> torch.Tensor:
        chosen = torch.randint(len(truth), (1024,))
        return torch.nn.functional.binary_cross_entropy_with_logits(network(network.examples[chosen]), truth[chosen])

    descend(loss, [network], 8000, decay=1e-4)
    return network
