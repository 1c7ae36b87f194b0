"""What the terminal says: transcript lines and the status area, as styled text. No I/O."""

import math
import unicodedata
from dataclasses import dataclass, replace

from rich.text import Text

from facilitator.views import events
from facilitator.views.events import Checklist, Clock, Event, Prompt, Seat, Tableau

LAST_SECONDS = 10
MOST_PIECES = 3
"""Unbroken talk is heard a few words at a time, and reads better joined up."""
_COLOURS = {"plain": "", "turn": "yellow", "gain": "green", "twist": "magenta", "alarm": "bold red"}
_DIRECTION_MARKS = {"LRE", "RLE", "LRO", "RLO", "PDF", "LRI", "RLI", "FSI", "PDI"}
_ASCII = dict(zip("‘’“”–—─·✓█░…", "''\"\"---|+#..", strict=True))


def printable(text: str, encoding: str) -> str:
    """One line that a terminal with this encoding will show as it is, and not obey."""
    if text.isascii() and text.isprintable():
        return text
    return "".join(_printable(character, encoding) for character in text)


def _printable(character: str, encoding: str) -> str:
    if unicodedata.category(character) in ("Cc", "Zl", "Zp"):
        return " "
    if unicodedata.bidirectional(character) in _DIRECTION_MARKS:
        return ""
    try:
        character.encode(encoding)
    except UnicodeEncodeError:
        unaccented = unicodedata.normalize("NFKD", character).encode("ascii", "ignore").decode()
        return _ASCII.get(character) or unaccented or "?"
    return character


@dataclass(frozen=True)
class TranscriptLine:
    """A transcript line. Its label stands in the margin."""

    label: str
    text: str
    style: str = ""


class TerminalText:
    """Follows the events, and words them for a terminal."""

    def __init__(self, encoding: str, *, has_status: bool) -> None:
        self._encoding = encoding
        self._has_status = has_status
        self._tableau = Tableau()
        self._prompt = Prompt(0)
        self._talk: list[str] = []
        self._clock = Clock(0, 0, running=False)

    def follow(self, event: Event) -> list[TranscriptLine]:
        """The lines that this event adds to the transcript."""
        entries = self._follow(event)
        if isinstance(event, events.Heard):
            self._talk.append(event.text)
            ended = event.finished or event.text.endswith((".", "!", "?")) or len(self._talk) == MOST_PIECES
        else:
            ended = bool(entries)
        if self._talk and ended:
            entries, self._talk = [TranscriptLine("Heard", " ".join(self._talk), "cyan"), *entries], []
        return [replace(entry, text=printable(entry.text, self._encoding)) for entry in entries]

    def _follow(self, event: Event) -> list[TranscriptLine]:
        match event:
            case events.Said(text):
                return [TranscriptLine("Host", text)]
            case events.Notice(text):
                return self._notice(text)
            case events.Round(number):
                return [TranscriptLine("", ""), TranscriptLine("", f"── Round {number} ──", "bold")]
            case events.Happening():
                report = event.report()
                return [TranscriptLine(report.label, report.text, _COLOURS[report.tone])]
            case events.Scores(scores):
                listed = " · ".join(f"{name} {self._amount(score)}" for name, score in scores.items())
                return [TranscriptLine("Scores", listed, "green")]
            case events.Finished(winners) if winners:
                return [TranscriptLine("Winner" if len(winners) == 1 else "Tie", " and ".join(winners), "bold green")]
            case Prompt():
                self._prompt = event
            case Clock():
                self._clock = event
            case Tableau():
                before, self._tableau = self._tableau, event
                return self._unspoken(before.checklist, event.checklist)
        return []

    def _notice(self, text: str) -> list[TranscriptLine]:
        if not set(text) <= set("█▀▄ \n"):
            return [TranscriptLine("", line, "dim") for line in text.splitlines()]
        # A QR code has to keep its colours in a light window, and is useless without its blocks.
        lines = text.splitlines()
        drawable = all(printable(line, self._encoding) == line for line in lines)
        return [TranscriptLine("", line, "bright_white on black") for line in lines if drawable]

    def _unspoken(self, before: Checklist, now: Checklist) -> list[TranscriptLine]:
        """What the host shows and does not say."""
        entries = []
        if now.note and now.note != before.note:
            entries.append(TranscriptLine("", now.note, "dim"))
        texts, last_texts = ([item.text for item in checklist.items] for checklist in (now, before))
        if texts and texts != last_texts and not self._has_status:
            entries.append(TranscriptLine(now.label, ", ".join(texts), "yellow"))
        return entries

    def status(self) -> list[list[Text]]:
        """The status area's paragraphs, each in parts. A short window keeps the first ones."""
        tableau, prompt = self._tableau, self._prompt
        items = [
            self._text(f"[✓] {item.text}", "green") if item.said else self._text(f"[ ] {item.text}", "bold")
            for item in tableau.checklist.items
        ]
        choices = " / ".join(button.label for button in prompt.answers) if prompt.text else ""
        paragraphs = [
            [self._text("PAUSED" if tableau.paused else "", "bold reverse"), *self._scene()],
            [self._text(prompt.text, "bold yellow"), self._text(choices and f"({choices})", "dim")],
            items,
            [self._text(f"{tag.label}: {tag.text}", _COLOURS[tag.tone]) for tag in tableau.tags],
            [*map(self._seat, tableau.seats)],
        ]
        return [list(filter(None, parts)) for parts in paragraphs if any(parts)]

    def rule(self, width: int) -> Text:
        """The line above the status area, which names the round."""
        tableau = self._tableau
        parts = (f"Round {tableau.round} of {tableau.rounds}" if tableau.round else tableau.game, tableau.title)
        heading = " · ".join([*filter(None, parts), "speak or type"])
        rule = self._text(f"── {heading} " + "─" * width, "dim")
        rule.truncate(width, overflow="crop")
        return rule

    def _scene(self) -> list[Text]:
        clock, floor = self._clock, self._tableau.floor
        parts = []
        if clock.total:
            seconds = math.ceil(max(clock.left, 0))
            full = min(10, math.ceil(10 * max(clock.left, 0) / clock.total))
            style = "dim" if not clock.running else "bold red" if seconds <= LAST_SECONDS else "bold"
            parts.append(self._text(f"{seconds:2} s {'█' * full}{'░' * (10 - full)}", style))
        if floor:
            parts.append(self._text(f"{floor} has the floor", "bold yellow"))
        return parts

    def _seat(self, seat: Seat) -> Text:
        note = " (out)" if seat.out else seat.badge and f" ({seat.badge})"
        return self._text(f"{seat.name} {self._amount(seat.score)}{note}", "dim" if seat.out else "")

    def _amount(self, score: int) -> str:
        return f"{self._tableau.unit.sign if self._tableau.unit else ''}{score}"

    def _text(self, text: str, style: str) -> Text:
        return Text(printable(text, self._encoding), style)
