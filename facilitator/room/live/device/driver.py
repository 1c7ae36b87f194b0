"""The process that holds the sound card: orders come on standard input and blocks leave on standard output.

It is a process because PortAudio can hang or abort when a device goes, lists devices only once, and prints to
standard error; and because here no model being loaded can keep the interpreter's lock from the audio callback.
"""

import contextlib
import os
import pickle
import signal
import sys
import threading
from collections.abc import Callable
from typing import BinaryIO

from facilitator.plumbing.errors import BadInput
from facilitator.room.live.device.choice import Device, choose, names, unprocessed
from facilitator.room.live.device.messages import Block, Devices, Order, Wanted


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the game's to handle.
    if sys.platform != "win32":
        with contextlib.suppress(OSError):  # Where it is allowed, a busy machine then glitches less.
            os.nice(-10)
    # The pipes move out of native code's way. It may print, and on Windows a library that looks at standard input
    # as it loads would wait behind this thread's read.
    orders, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    for descriptor in 0, 1:
        os.dup2(os.open(os.devnull, os.O_RDWR), descriptor)
    request = pickle.load(orders)
    obey: list[Callable[[Order], None]] = []
    # Opening can hang, and the end of standard input must end this process even then.
    threading.Thread(target=_until_it_fails, args=(lambda: _serve(request, replies, obey),), daemon=True).start()
    while True:
        order = pickle.load(orders)
        obey[0](order)


def _serve(request: Wanted, replies: BinaryIO, obey: list[Callable[[Order], None]]) -> None:
    def reply(message: Devices | Block) -> None:
        pickle.dump(message, replies)
        replies.flush()

    try:
        from facilitator.room.live.device.streams import Streams, find_devices
    except OSError:
        reply(Devices(portaudio=False))
        return
    microphones, speakers = find_devices("input"), find_devices("output")
    misnamed: list[str] = []

    def pick(devices: list[Device], part: str | None, kind: str) -> Device | None:
        try:
            return choose(devices, part, kind)
        except BadInput as error:
            misnamed.append(str(error))
            return None

    microphone = pick(microphones, request.microphone, "microphone") if request.listening else None
    speaker = pick(speakers, request.speaker, "speaker") if request.speaking else None
    raw = unprocessed(microphones, microphone) if microphone and not request.plain else None
    streams = Streams(microphone, speaker, raw, duplex=not (raw or request.plain))
    obey.append(streams.mixer.obey)
    reply(
        Devices(
            microphone.name if microphone and streams.listening else None,
            speaker.name if speaker and streams.speaking else None,
            streams.mixer.rate,
            names(microphones),
            names(speakers),
            misnamed[0] if misnamed else None,
        )
    )
    while streams.listening or streams.speaking:
        reply(streams.next_block())


def _until_it_fails(work: Callable[[], None]) -> None:
    """Then leave without the interpreter's clean-up, in which sounddevice closes streams and may hang."""
    try:
        work()
    finally:
        os._exit(0)


if __name__ == "__main__":
    _until_it_fails(main)
