"""What passes between the game and the process that holds the sound card."""

from dataclasses import dataclass

from facilitator.hearing.audio import RATE, Channels, Clip, Samples

BLOCKS_PER_S = 50
BLOCK_S = 1 / BLOCKS_PER_S
BLOCK = RATE // BLOCKS_PER_S
BATCH_S = 0.1
"""While a clock runs, blocks come in batches this long: waking for each costs more than the work on it."""


@dataclass(frozen=True)
class Wanted:
    """The first order. A name is part of a device's name; None is the system's default."""

    microphone: str | None = None
    speaker: str | None = None
    listening: bool = True
    speaking: bool = True
    plain: bool = False
    """Try neither the raw signal nor one stream in both directions. Either may open and then give nothing."""


@dataclass(frozen=True)
class Say:
    """Play this `gap` seconds after what was said before. Numbers only rise."""

    number: int
    clip: Clip
    gap: float = 0.0


@dataclass(frozen=True)
class Hush:
    """Fade out what is being said and drop what is queued."""


@dataclass(frozen=True)
class Overlay:
    """Play this at once, over anything else."""

    clip: Clip
    masks: bool


@dataclass(frozen=True)
class Alarm:
    """Sound the buzzer when the mixer's clock reads `at`. The clip need only be sent once."""

    at: float | None
    clip: Clip | None = None


Order = Say | Hush | Overlay | Alarm


@dataclass(frozen=True)
class Devices:
    """The reply to `Wanted`: the devices that work, by name."""

    microphone: str | None = None
    speaker: str | None = None
    rate: int = RATE
    """The speaker's."""
    microphones: tuple[str, ...] = ()
    speakers: tuple[str, ...] = ()
    misnamed: str | None = None
    """Why a name in `Wanted` does not pick out one device."""
    portaudio: bool = True


@dataclass(frozen=True)
class Playhead:
    """Where the mixer stood at the end of a block."""

    at: float = 0.0
    """The mixer's clock: seconds of sound made."""
    begun: int = 0
    done: int = 0
    """The last `Say.number` to have started, and to have ended."""
    masks: bool = False
    """The block holds sound that must not be taken for a player's: a voice or the buzzer, but not a tick."""


@dataclass(frozen=True, eq=False)
class Block:
    """20 ms in each direction, at `RATE`. The echo of `played` comes in later blocks."""

    heard: Samples | None
    played: Samples
    progress: Playhead
    latency: float = 0.0
    """Seconds until that echo, by the devices' own account. Bluetooth speakers and televisions understate it."""
    lost: float = 0.0
    """Seconds of the microphone that went missing before this block."""
    glitch: bool = False
    """Either direction skipped, so the echo's delay may have changed."""
    clipped: bool = False
    channels: Channels | None = None
