"""A live table: the sound card, the keyboard, the terminal and the board, open for as many games as it plays."""

import argparse
import sys
import threading
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from queue import SimpleQueue
from typing import cast

from facilitator.cli import options
from facilitator.cli.first_run import prepare
from facilitator.cli.session import (
    Table,
    host_game,
    lay_table,
    new_game,
    next_plan,
    part_in,
    rematch_host,
    standard_output,
)
from facilitator.games.catalogue import make_plan
from facilitator.host.character.tonight import Tonight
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
from facilitator.store import evenings, saves
from facilitator.store.config import Config
from facilitator.store.journal import Journal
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

        # As with the cards seen, a seeded game neither reads nor leaves a trace.
        remembered = table.history is not None
        tonight = evenings.recall() if remembered else Tonight()
        while True:
            self.speaker.cast(part_in(table.plan.game, plain=self.plain))
            journal = table.journal or Journal.create(save or saves.new_path(table.plan.game), table.plan)
            with closing(journal), ExitStack() as after:
                if remembered:
                    after.callback(evenings.remember, tonight)
                saves.remember(journal.path)
                after.enter_context(keep.presenting(on_fail="pass"))  # Nobody touches the machine in a hands-free game.
                self.board.begin(str(journal.path.resolve()))
                self.loop.performer.show(Notice(f"Saving to {journal.path}"))
                host = host_game(
                    self.loop, replace(table, journal=journal, tonight=tonight, plain=self.plain), self.flags
                )
            rematch = rematch_host(host, self.loop.conversation.patter.dress(host.tableau(), host.ledger))
            answered = rematches and host.state.over and self.loop.run(Hosting(rematch))
            if not (answered and (game := cast(Rematch, self.loop.host).chosen)):
                return
            table, save = lay_table(new_game(make_plan(next_plan(host, game))), None), None


@contextmanager
def open_evening(args: argparse.Namespace, config: Config, game: str | None) -> Iterator[Evening]:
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
        view = stack.enter_context(standard_output(args.json))
        loop = stack.enter_context(closing(Loop(room, [view, board], engine, live=True, remarks=remarks)))
        loop.performer.tune = speaker.tune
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


def _share(board: Board, loop: Loop) -> bool:
    if url := board.share():
        loop.performer.show(Notice(f"Phones join at {url}"))
        loop.performer.show(Notice(qr(url)))
    return bool(url)
