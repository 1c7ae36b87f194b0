"""The host's lines as text. With no speaker they come all at once, so those that had no time are kept on show."""

from dataclasses import dataclass

LATEST_LINES = 3
MOST_UNREAD = 12
FASTEST_SPEECH = 60
"""Characters a second, with room to spare: a line that gave way sooner was not spoken."""


@dataclass
class Captions:
    latest: tuple[str, ...] = ()
    """Since the prompt changed: "push in two greens" outlasts the question after it."""
    unread: tuple[str, ...] = ()
    """Those that were overtaken at once. They stay until the table has answered."""
    _began: float = 0.0
    _answered: bool = False
    _running_on: str = ""

    def said(self, text: str, now: float) -> None:
        if self._answered:
            self.unread, self._answered = (), False
        elif self.latest and now - self._began < len(self.latest[-1]) / FASTEST_SPEECH:
            self.unread = (*self.unread, self.latest[-1])[-MOST_UNREAD:]
        self.latest, self._began, self._running_on = (*self.latest, text)[-LATEST_LINES:], now, ""

    def heard(self, text: str, *, finished: bool) -> str:
        """With any piece that it runs on from. Chatter leaves the lines where they are, but a reply replaces them."""
        before, self._running_on, self._answered = self._running_on, "" if finished else text, True
        return f"{before} {text}".strip()

    def moved_on(self) -> None:
        self.latest = self.unread = ()
