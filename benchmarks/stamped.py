"""`facilitator`, with a `stamp` event at each stage of a reply, for `benchmarks.round_trip`."""

import json
import os
import time
from collections.abc import Callable
from typing import Any

from facilitator.cli.main import limit_threads, main


def stamp(owner: type, method: str, name: str, details: Callable[..., dict[str, float]] = lambda *_: {}) -> None:
    original = getattr(owner, method)

    def stamped(self: object, *args: Any) -> Any:
        event = {"event": "stamp", "name": name, "at": time.monotonic(), **details(*args)}
        os.write(1, json.dumps(event).encode() + b"\n")
        return original(self, *args)

    setattr(owner, method, stamped)


if __name__ == "__main__":
    limit_threads()  # Before numpy is loaded.
    from facilitator.hearing.audio import RATE
    from facilitator.hearing.listener.segmenter import Segmenter
    from facilitator.hearing.listener.worker import Worker
    from facilitator.room.live.recital import Recital
    from facilitator.room.live.room import LiveRoom

    stamp(Worker, "submit", "clip", lambda x, _: {"quiet": (abs(x[::-1]) >= abs(x).max() / 20).argmax() / RATE})
    stamp(Segmenter, "finish", "taken")
    stamp(LiveRoom, "speak", "speak")
    stamp(Recital, "_say", "sent")
    main()
