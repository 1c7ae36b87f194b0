"""Choosing a device by part of its name."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from facilitator.plumbing.errors import BadInput

CUT_NAME = 30
"""MME, Windows' usual sound system, cuts names to 31 characters. The last may be a space, which is dropped."""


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
    raw: bool = False
    """The system can be asked to leave out its gain control and noise suppression. Only WASAPI's can."""


def with_whole_names(devices: Sequence[Device]) -> list[Device]:
    """A name that was cut short is completed from another sound system's list, where only one name there fits."""

    def whole(cut: Device) -> Device:
        others = (other.name for other in devices if other.system != cut.system)
        fitting = {name for name in others if name.startswith(cut.name) and len(cut.name) in (CUT_NAME, CUT_NAME + 1)}
        return replace(cut, name=fitting.pop()) if len(fitting) == 1 else cut

    return [whole(device) for device in devices]


def unprocessed(devices: Sequence[Device], microphone: Device) -> Device | None:
    """The same microphone under a sound system that can give its raw signal."""
    same = [device for device in devices if device.raw and device.name == microphone.name]
    return same[0] if len(same) == 1 else None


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
