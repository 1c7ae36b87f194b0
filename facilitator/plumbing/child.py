"""One of our modules run in a process of its own, for native code that may crash, hang or print.

Pickled messages go to it on standard input and come back on standard output. It ends when its input does, so it
never outlives the game.
"""

import os
import pickle
import signal
import subprocess
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path
from queue import SimpleQueue
from typing import IO, Any, cast

Receive = Callable[[], Any]
Reply = Callable[[object], None]


class Child:
    """The parent's end. Only `replies` can block for long, whatever the child does."""

    def __init__(self, module: str) -> None:
        path = filter(None, [str(Path(__file__).parents[2]), os.environ.get("PYTHONPATH")])
        self.process = subprocess.Popen(
            [sys.executable, "-P", "-m", module],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            env=os.environ | {"PYTHONPATH": os.pathsep.join(path), "OPENBLAS_NUM_THREADS": "1"},
        )
        self._unsent: SimpleQueue[object] = SimpleQueue()
        self.send = self._unsent.put
        threading.Thread(target=self._write, name=module, daemon=True).start()

    def replies(self) -> Iterator[Any]:
        """Until the child ends."""
        with cast(IO[bytes], self.process.stdout) as pipe, suppress(EOFError, OSError, pickle.UnpicklingError):
            while True:
                yield pickle.load(pipe)

    def close(self) -> None:
        self.send(None)
        self.process.kill()
        with suppress(subprocess.TimeoutExpired):
            self.process.wait(1)

    def _write(self) -> None:
        with suppress(OSError), cast(IO[bytes], self.process.stdin) as pipe:
            for message in iter(self._unsent.get, None):
                pickle.dump(message, pipe)
                pipe.flush()


def serve(work: Callable[[Receive, Reply], None]) -> None:
    """The child's end. It exits when `work` returns or any thread fails, with no clean-up, since that may hang."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the game, which may still have a goodbye to say.
    threading.excepthook = lambda _: os._exit(1)
    sys.excepthook = lambda *_: os._exit(1)
    # The pipes move out of native code's way. It may print, and on Windows a library that looks at standard input
    # as it loads would wait behind our read.
    incoming, outgoing = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    for descriptor in 0, 1:
        os.dup2(os.open(os.devnull, os.O_RDWR), descriptor)
    received: SimpleQueue[object] = SimpleQueue()
    writing = threading.Lock()

    def read() -> None:
        while True:
            received.put(pickle.load(incoming))

    def reply(message: object) -> None:
        with writing:
            pickle.dump(message, outgoing)
            outgoing.flush()

    threading.Thread(target=read, daemon=True).start()
    work(received.get, reply)
    os._exit(0)
