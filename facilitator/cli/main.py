"""The entry point: choose a command, and turn every failure into a line and an exit status."""

import argparse
import io
import os
import signal
import sys
from collections.abc import Sequence
from contextlib import suppress
from importlib import import_module
from typing import NoReturn

from facilitator import __version__
from facilitator.plumbing.errors import BadInput, FacilitatorError

COMMANDS = {
    "play": "play a game with a speaker and a microphone",
    "resume": "go on with the latest saved game, or a named one",
    "demo": "hear a recorded game",
    "check": "test the microphone, the speaker and the room",
    "cards": "list, add, retire and print cards",
    "league": "show or export who has won what, or forget a player",
    "models": "list and download models",
    "replay": "test mode: play a game from recorded audio",
    "hear": "show what a clip is taken for",
}


class Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise BadInput(f"{message} (see `{self.prog} --help`)")


def run(argv: Sequence[str]) -> int:
    parser = Parser(
        prog="facilitator",
        description="A voice host for party games. "
        "With no command it asks aloud what to play, and takes the options of `play`.",
    )
    parser.add_argument("-V", "--version", action="version", version=f"%(prog)s {__version__}")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND")
    parsers = {
        name: commands.add_parser(name, help=does, description=f"{does.capitalize()}.")
        for name, does in COMMANDS.items()
    }
    if not argv or (argv[0].startswith("-") and argv[0] not in ("-h", "--help", "-V", "--version")):
        argv = ["play", *argv]
    if argv[0] not in COMMANDS:
        parser.parse_args(argv)
    # Only the command in hand is imported, to keep the first word prompt.
    command = import_module(f"facilitator.cli.{argv[0]}")
    command.configure(parsers[argv[0]])
    args = parser.parse_args(argv)
    if getattr(args, "wait", False):  # It has no other end, so being asked to stop is no failure.
        signal.signal(signal.SIGTERM, lambda *_: sys.exit(0))
    return int(command.run(args))


def limit_threads() -> None:
    """Small matrices gain nothing from more threads, and the idle ones would spin."""
    for variable in ("OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS"):
        os.environ.setdefault(variable, "1")


def write_any_text() -> None:
    """A file or a pipe gets UTF-8, not Windows' code page, and what a terminal cannot show is no error."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            chosen = stream.isatty() or os.environ.get("PYTHONIOENCODING")
            stream.reconfigure(encoding=stream.encoding if chosen else "utf-8", errors="backslashreplace")


def main() -> NoReturn:
    limit_threads()
    write_any_text()
    for name in ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK"):
        if hasattr(signal, name):
            signal.signal(getattr(signal, name), signal.default_int_handler)
    try:
        status = run(sys.argv[1:])
        sys.stdout.flush()
    except FacilitatorError as error:
        status = _fail(str(error), error.status)
    except KeyboardInterrupt:
        status = _fail("interrupted", 1)
    except SystemExit as stop:
        status = int(stop.code or 0)
    except BrokenPipeError:
        status = 1
    except Exception as error:
        if os.environ.get("FACILITATOR_DEBUG"):
            raise
        status = _fail(f"{type(error).__name__}: {error} (FACILITATOR_DEBUG=1 shows where)", 1)
    with suppress(OSError, ValueError):
        sys.stdout.flush()
    # Everything is saved and closed by now. A recogniser stuck in native code must not hold up the exit.
    os._exit(status)


def _fail(message: str, status: int) -> int:
    line = "".join(char if char.isprintable() or char == "\n" else "?" for char in message)
    with suppress(OSError):
        print(f"facilitator: {line}", file=sys.stderr, flush=True)
    return status
