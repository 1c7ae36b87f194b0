"""One run of lines and effects on its way to the mixer. Later sentences are rendered while earlier ones play."""

import threading
from collections.abc import Callable, Iterable, Iterator, Sequence

from facilitator.audio import Clip
from facilitator.room.live.messages import Hush, Order, Progress, Say
from facilitator.speech import Line, Speech

SENTENCE_GAP_S = 0.22
LINE_GAP_S = 0.32
EFFECT_GAP_S = 0.1


class Recital:
    def __init__(
        self,
        parts: Sequence[tuple[int, Speech]],
        render: Callable[[Speech], Iterable[Clip]],
        send: Callable[[Order], None],
        numbers: Iterator[int],
    ) -> None:
        """`parts` are numbered by their place in the whole speech; `numbers` is shared by all recitals."""
        self._send = send
        self._lock = threading.Lock()
        self._places: dict[int, int] = {}
        self._rendered = self._stopped = False
        threading.Thread(target=self._render, args=(parts, render, numbers), name="recital", daemon=True).start()

    def place(self, progress: Progress) -> int | None:
        """The place of the part that is sounding, or that sounded last."""
        return self._places.get(progress.begun)

    def over(self, progress: Progress) -> bool:
        with self._lock:
            return self._rendered and progress.done >= max(self._places, default=0)

    def stop(self) -> None:
        with self._lock:
            self._stopped = True
            self._send(Hush())

    def _render(
        self, parts: Sequence[tuple[int, Speech]], render: Callable[[Speech], Iterable[Clip]], numbers: Iterator[int]
    ) -> None:
        gap = 0.0
        try:
            for place, part in parts:
                for clip in render(part):
                    with self._lock:
                        if self._stopped:
                            return
                        number = next(numbers)
                        self._places[number] = place
                        self._send(Say(number, clip, gap))
                    gap = SENTENCE_GAP_S
                if gap:
                    gap = LINE_GAP_S if isinstance(part, Line) else EFFECT_GAP_S
        finally:
            self._rendered = True
