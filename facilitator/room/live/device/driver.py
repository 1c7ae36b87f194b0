"""The process that holds the sound card. It takes orders, and replies with blocks.

It is a process because PortAudio can hang or abort when a device goes, lists devices only once, and prints to
standard error; and because here no model being loaded can keep the interpreter's lock from the audio callback.
"""

import contextlib
import os
import sys
import threading
import time

from facilitator.plumbing.child import Receive, Reply, serve
from facilitator.plumbing.errors import BadInput
from facilitator.room.live.device.choice import Device, choose, names, unprocessed
from facilitator.room.live.device.messages import BATCH_S, Devices, Wanted

URGENT_S = 1.0
"""Blocks go singly again once the buzzer is this near."""


def main(receive: Receive, reply: Reply) -> None:
    request: Wanted = receive()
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

    def obey() -> None:
        while True:
            streams.mixer.obey(receive())

    threading.Thread(target=obey, daemon=True).start()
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
        if streams.mixer.until_buzzer > URGENT_S:
            time.sleep(BATCH_S)
        reply(streams.blocks())


if __name__ == "__main__":
    if sys.platform != "win32":
        with contextlib.suppress(OSError):  # Where it is allowed, a busy machine then glitches less.
            os.nice(-10)
    serve(main)
