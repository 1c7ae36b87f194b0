"""Choosing a device by part of its name."""

from collections.abc import Sequence
from dataclasses import dataclass

from facilitator.plumbing.errors import BadInput


@dataclass(frozen=True)
class Device:
    """One direction of a sound device."""

    index: int
    name: str
    rate: int
    channels: int
    system: int = 0
    """PortAudio's host API, counted from the system's usual one. Windows lists each device under three or four."""
    default: bool = False
    latency: float = 0.0
    """The least at which it is expected to run without glitches. On Windows that is 90 ms."""


def names(devices: Sequence[Device]) -> tuple[str, ...]:
    """What a person can choose from: the devices of the first sound system that has any."""
    first = min((device.system for device in devices), default=0)
    return tuple(dict.fromkeys(device.name for device in devices if device.system == first))


def choose(devices: Sequence[Device], part: str | None, kind: str) -> Device | None:
    """The device with `part` in its name, or with no name given the default, if there is one."""
    if not part:
        return next((device for device in devices if device.default), None)
    wanted = part.strip().casefold()
    fitting = [device for device in devices if device.name.casefold() == wanted]
    fitting = fitting or [device for device in devices if wanted in device.name.casefold()]
    if not fitting:
        others = f"Choose from: {_listed(devices)}." if devices else f"No {kind} was found at all."
        raise BadInput(f'No {kind} has "{part}" in its name. {others}')
    if len(names(fitting)) > 1:
        raise BadInput(f'Several {kind}s have "{part}" in their name: {_listed(fitting)}. Give more of it.')
    return min(fitting, key=lambda device: device.system)


def _listed(devices: Sequence[Device]) -> str:
    return ", ".join(f'"{name}"' for name in names(devices))
