"""A network with one hidden layer over named clues. `facilitator.store.networks` is the same on numpy."""

from collections.abc import Callable, Collection, Sequence

import numpy as np
import torch
from numpy.typing import NDArray
from torch import nn

from facilitator.host.referee import Clues

WIDTH = 24


class Network(nn.Module):
    """Its output can only rise with the `rising` clues and fall with the `falling`, so odd tables get sane answers."""

    def __init__(self, rows: Sequence[Clues], rising: Collection[str] = (), falling: Collection[str] = ()) -> None:
        super().__init__()
        torch.manual_seed(0)
        self.names = sorted(set().union(*rows))
        clues = np.array([[row.get(name, np.nan) for name in self.names] for row in rows], np.float32)
        self._range = np.nanquantile(clues, [0.001, 0.999], axis=0).astype(np.float32)
        clues = clues.clip(*self._range)
        self._usual, self._scale = np.nanmean(clues, axis=0), np.nanstd(clues, axis=0) + 1e-2
        self.examples = torch.tensor(np.nan_to_num((clues - self._usual) / self._scale))
        self._signs = torch.tensor([(name in rising) - (name in falling) for name in self.names])
        self.hidden, self.out = nn.Linear(len(self.names), WIDTH), nn.Linear(WIDTH, 1)
        with torch.no_grad():
            self.out.weight.abs_().mul_(0.3)
        self.constrain()

    def forward(self, clues: torch.Tensor) -> torch.Tensor:
        return self.out(self.hidden(clues).tanh())[..., 0]

    @torch.no_grad()
    def constrain(self) -> None:
        self.hidden.weight *= self.hidden.weight * self._signs >= 0
        self.out.weight.clamp_(0)

    def arrays(self, name: str) -> dict[str, NDArray[np.generic]]:
        """With the scaling folded in, and the output's bias as a unit that is always on."""
        hidden = self.hidden.weight.detach().numpy().T / self._scale[:, None]
        parts = {
            "usual": self._usual,
            "range": self._range,
            "hidden": np.pad(hidden, ((0, 0), (0, 1))),
            "bias": np.append(self.hidden.bias.detach().numpy() - self._usual @ hidden, 20),
            "out": np.append(self.out.weight.detach().numpy(), self.out.bias.item()),
        }
        return {f"{name} clues": np.array(self.names)} | {f"{name} {k}": v.astype(np.float32) for k, v in parts.items()}


def descend(loss: Callable[[], torch.Tensor], networks: Sequence[Network], steps: int, decay: float = 2e-4) -> None:
    parameters = [each for network in networks for each in network.parameters()]
    optimiser = torch.optim.Adam(parameters)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 2e-2, steps, pct_start=0.1)
    for _ in range(steps):
        optimiser.zero_grad()
        (loss() + decay * sum(network.hidden.weight.square().sum() for network in networks)).backward()
        nn.utils.clip_grad_norm_(parameters, 1)
        optimiser.step()
        schedule.step()
        for network in networks:
            network.constrain()
