"""`facilitator demo`: a bundled recording, played by the real host."""

import argparse
from contextlib import ExitStack, closing
from pathlib import Path
from queue import SimpleQueue

from facilitator.cli import options
from facilitator.cli.first_run import prepare
from facilitator.cli.session import part_in, recorded_engine, run_session, standard_output
from facilitator.games.catalogue import CATALOGUE, DEMO
from facilitator.hearing.ear import load_in_advance
from facilitator.plumbing import paths
from facilitator.plumbing.errors import FacilitatorError
from facilitator.room.live.room import LiveRoom
from facilitator.room.protocol import Room
from facilitator.room.tape.recording.aloud import RerunAloud
from facilitator.room.tape.recording.rerun import Rerun
from facilitator.room.tape.recording.session import read_session
from facilitator.speaking.speaker import Speaker
from facilitator.store.config import load_config
from facilitator.views.board.server import Board
from facilitator.views.events import Notice

ALOUD = "Four synthetic voices play a whole game, and the host hears them as it would hear you. Ctrl-C stops it."
SILENT = "There is no speaker, so here is the transcript of four synthetic voices playing a whole game."


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("game", nargs="?", choices=CATALOGUE, default=DEMO, help=f"{DEMO} if left out")
    parser.add_argument("--json", action="store_true", help="write events as JSON lines")
    options.add_host_options(parser)


def run(args: argparse.Namespace) -> int:
    folder = paths.bundled("recordings") / args.game
    if not (session := read_session(str(folder))):
        raise FacilitatorError(f"the recording in {folder} is missing; install the facilitator again")
    config = load_config()
    args.voice, args.plain = args.voice or config.voice, args.plain or config.plain
    prepare(recorded_engine(session), args.game, args.voice, plain=args.plain)
    with ExitStack() as stack:
        room = stack.enter_context(closing(_open_room(folder, args, stack)))
        if isinstance(room, RerunAloud):
            load_in_advance(recorded_engine(session))
        board = Board(None)
        url = board.start()
        stack.callback(board.close)
        view = stack.enter_context(standard_output(args.json))
        view.show(Notice(ALOUD if isinstance(room, RerunAloud) else SILENT), 0)
        view.show(Notice(f"The board is at {url}"), 0)
        return run_session(room, session, [view, board], plain=args.plain)


def _open_room(folder: Path, args: argparse.Namespace, stack: ExitStack) -> Room:
    config, kinds = load_config(), CATALOGUE[args.game].recorded
    with ExitStack() as sound:
        part = part_in(args.game, plain=args.plain)
        speaker = sound.enter_context(closing(Speaker(args.voice, config.rate, part=part)))
        live = sound.enter_context(closing(LiveRoom(speaker, SimpleQueue(), output=config.speaker, listening=False)))
        if not live.audible:
            return Rerun(folder, kinds)
        stack.enter_context(sound.pop_all())
        return RerunAloud(folder, kinds, live)
