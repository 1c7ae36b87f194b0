"""Improv's own events. Their class and field names are those of `--json`."""

from dataclasses import dataclass

from facilitator.views.events import Happening, Report

_REASONS = {"timer": "caught by the buzzer", "call-out": "called out", "conceded": "gave up"}


@dataclass(frozen=True)
class Floor(Happening):
    player: str

    def report(self) -> Report:
        return Report("Floor", self.player, "turn")


@dataclass(frozen=True)
class Buzzer(Happening):
    def report(self) -> Report:
        return Report("Clock", "Buzzer!", "alarm", "Time!")


@dataclass(frozen=True)
class Ejected(Happening):
    player: str
    reason: str

    def report(self) -> Report:
        why = _REASONS.get(self.reason, self.reason)
        return Report("Out", f"{self.player}: {why}", "alarm", f"{self.player} is out", why.capitalize())


@dataclass(frozen=True)
class Wrench(Happening):
    player: str
    text: str

    def report(self) -> Report:
        line = f"{self.text} (from {self.player})"
        return Report("Wrench", line, "twist", "Monkey wrench!", f"Thrown by {self.player}")
