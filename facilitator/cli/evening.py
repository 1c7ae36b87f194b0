"""A live table: the sound card, the keyboard, the terminal and the board, open for as many games as it plays."""

import argparse
import sys
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from queue import SimpleQueue
from typing import cast

from facilitator.cli import options, session
from facilitator.cli.first_run import prepare
from facilitator.cli.session import Table, part_in
from facilitator.games.catalogue import make_plan
from facilitator.host.inputs import Equipment
from facilitator.host.rematch import Rematch
from facilitator.loop.loop import Hosting, Loop
from facilitator.models import encoder
from facilitator.plumbing import paths
from facilitator.plumbing.errors import BadInput
from facilitator.room.live.keyboard import read_keyboard
from facilitator.room.live.room import LiveRoom
from facilitator.room.protocol import Posted, Remark
from facilitator.speaking.speaker import Speaker
from facilitator.store import saves
from facilitator.store.config import Config
from facilitator.store.journal import Journal
from facilitator.store.memory import MemoryFile
from facilitator.views.board.server import PORT, Board
from facilitator.views.board.sharing import qr
from facilitator.views.events import Notice


@dataclass(frozen=True)
class Evening:
    loop: Loop
    board: Board
    speaker: Speaker
    plain: bool
    engine: str
    terminal: bool
    """Whether a person can read standard output."""
    flags: Sequence[str]
    """Those that a resumed game needs, to be as this one is."""

    def play(self, table: Table, save: Path | None = None, *, rematches: bool = False) -> None:
        from wakepy import keep  # Slow to import, so it is left until the voice is loading.

        loop, memory = self.loop, table.memory
        while True:
            self.speaker.cast(part_in(table.plan.game, plain=self.plain))
            journal = table.journal or Journal.create(save or saves.new_path(table.plan.game), table.plan)
            # Nobody touches the machine in a hands-free game.
            with closing(journal), keep.presenting(on_fail="pass"), ExitStack() as after:
                after.callback(memory.keep_lines, table.tonight.used)
                saves.remember(journal.path)
                self.board.begin(str(journal.path.resolve()))
                loop.performer.show(Notice(f"Saving to {journal.path}"))
                host = session.host_game(loop, replace(table, journal=journal, plain=self.plain), self.flags)
            result = loop.conversation.patter.dress(host.tableau(), host.ledger)
            rematch = session.rematch_host(host, result, table.tonight)
            answered = rematches and host.state.over and loop.run(Hosting(rematch))
            if not (answered and (game := cast(Rematch, loop.host).chosen)):
                return
            ledger = session.new_game(make_plan(session.next_plan(host, game)))
            table, save = session.lay_table(ledger, None, memory=memory), None


def memory_for(args: argparse.Namespace) -> MemoryFile:
    """A seeded evening neither reads nor leaves a trace."""
    return MemoryFile.open() if args.seed is None else MemoryFile()


@contextmanager
def open_evening(args: argparse.Namespace, config: Config, game: str | None, memory: MemoryFile) -> Iterator[Evening]:
    if args.port is not None and args.port not in range(65536):
        raise BadInput(f"there is no port {args.port}: use 0 to 65535")
    voice, plain = args.voice or config.voice, args.plain or config.plain
    engine = prepare(args.engine or config.engine, game, voice, plain=plain)
    inbox: SimpleQueue[Posted] = SimpleQueue()
    remarks: SimpleQueue[str] = SimpleQueue()
    with ExitStack() as stack:
        # First, because its voice takes the longest to load.
        rate = config.rate if args.rate is None else args.rate
        speaker = Speaker(voice, rate, remarks.put, part_in(game, plain=plain))
        stack.callback(speaker.close)
        microphone, output = args.microphone or config.microphone, args.speaker or config.speaker
        room = LiveRoom(speaker, inbox, microphone=microphone, output=output)
        stack.callback(room.close)
        port = PORT if args.port is None else args.port
        board = Board(inbox, share=args.share, port=port, note=paths.data_dir() / "board.json")
        url = board.start()
        stack.callback(board.close)
        view = stack.enter_context(session.standard_output(args.json))
        loop = stack.enter_context(closing(Loop(room, [view, board], engine, live=True, remarks=remarks)))
        loop.performer.tune = _tuner(speaker, memory, paced=args.rate is not None)
        loop.performer.remember = memory.keep
        loop.performer.show(Notice(f"The board is at {url}"))
        loop.performer.share = partial(_share, board, loop)
        if args.share and not loop.performer.share():
            loop.performer.show(Notice("There is no network to share the board on."))
        room.watched = lambda: board.watched
        terminal = sys.stdout.isatty() and not args.json
        loop.equipment = lambda: Equipment(
            terminal or board.watched,
            bool(room.devices.microphone),
            bool(vars(args).get("record")),
            board.guests.phones,
        )
        # The room's first word is why it has no microphone, which the table should hear before any question.
        if not room.devices.microphone and isinstance(lack := room.listen(), Remark):
            loop.performer.announce(lack.text, aloud=lack.aloud)
        read_keyboard(inbox)
        threading.Thread(target=encoder.embed, args=(["hello"],), name="encoder", daemon=True).start()
        yield Evening(loop, board, speaker, plain, engine, terminal, options.to_resume(args))


def _tuner(speaker: Speaker, memory: MemoryFile, *, paced: bool) -> Callable[[int, int], bool]:
    """The voice starts as it was left, but for a pace that an option has set."""
    steps = {name: int(memory.settings(name).get("", 0)) for name in ("louder", "faster")}
    steps["faster"] *= not paced
    speaker.tune(**steps)

    def tune(louder: int, faster: int) -> bool:
        if done := speaker.tune(louder, faster):
            steps[name := "louder" if louder else "faster"] += louder + faster
            memory.keep_settings(name, {"": steps[name]})
        return done

    return tune


def _share(board: Board, loop: Loop) -> bool:
    if url := board.share():
        loop.performer.show(Notice(f"Phones join at {url}"))
        loop.performer.show(Notice(qr(url)))
    return bool(url)
