"""Talk that is not for the host is neither shown, recorded nor kept."""

from contextlib import closing
from pathlib import Path

import msgspec
import numpy as np
import soundfile

from facilitator.cli.session import hosting, lay_table, new_game, recorded_table
from facilitator.games.catalogue import make_plan, question_kinds
from facilitator.hearing.audio import RATE
from facilitator.host.waiting import Waiting
from facilitator.loop.loop import Loop
from facilitator.plumbing import paths
from facilitator.room.protocol import Audio
from facilitator.room.tape.recording.recorder import Recorder
from facilitator.room.tape.recording.session import Session, read_session
from facilitator.room.tape.rooms import Tape
from facilitator.room.tape.source import open_tape
from facilitator.views import events
from tests.table import PLAYERS, Table, cue, play

SAMPLE = Path(__file__).parents[1] / "room" / "tape" / "recording-v3"
SECRET = "my doctor rang about the results"


def hum(hertz):
    return Audio((0.1 * np.sin(2 * np.pi * hertz * np.arange(RATE // 10) / RATE)).astype(np.float32))


def holds(path, hertz):
    samples, rate = soundfile.read(path)
    return abs(samples @ np.exp(-2j * np.pi * hertz * np.arange(len(samples)) / rate)) > 10


def clips():
    return list(paths.data_dir().rglob("*.wav"))


def laid():
    return lay_table(new_game(make_plan({"game": "grumpy", "players": PLAYERS})), seed=0)


def replayed(folder):
    with (
        closing(open_tape(str(folder), question_kinds())) as room,
        closing(Loop(room, [], "whisper", live=False)) as loop,
    ):
        loop.run(hosting(recorded_table(read_session(str(folder)), {})))
    return loop.host.state


def test_during_a_pause_only_a_commands_name_is_shown():
    table = play("grumpy")
    table.say("Referee, pause")
    shown = len(table.events)
    table.say(SECRET, f"Referee, {SECRET}", f"{SECRET}. Referee, score. {SECRET}", "Referee, resume")
    assert "doctor" not in repr(table.events[shown:])
    assert [event.text for event in table.all(events.Heard)][1:] == ["Referee, score", "Referee, resume"]


def test_a_recording_has_nothing_of_a_pause_but_its_commands_and_still_replays(tmp_path):
    said = [cue("ready"), hum(300), cue("A"), cue("B"), cue("Referee, pause"), hum(700), cue(SECRET)]
    said += [cue("Referee, undo"), cue("Referee, resume"), cue("C")]
    table = laid()
    with (
        closing(
            Recorder(Tape(iter(said)), tmp_path / "tape", Session(msgspec.to_builtins(table.plan), table.decks))
        ) as room,
        closing(Loop(room, [], "whisper", live=False)) as live,
    ):
        live.run(hosting(table))
    assert [holds(tmp_path / "tape" / "tape.wav", hertz) for hertz in (300, 700)] == [True, False]
    assert "doctor" not in (tmp_path / "tape" / "marks.jsonl").read_text()
    assert replayed(tmp_path / "tape").votes == live.host.state.votes == {"Ann": "A", "Ben": "C"}


def test_a_version_3_recording_still_plays():
    assert replayed(SAMPLE).votes == {"Ann": "C", "Ben": "B"}


def test_a_clip_holds_nothing_from_before_the_game_or_from_a_pause():
    table = Table(Waiting.on("Referee", announce=False))
    table.take(hum(500))
    table.loop.begin(hosting(laid()))
    table.take(hum(300), cue("Referee, pause"), hum(700), cue("Referee, keep that"))
    assert [holds(clips()[0], hertz) for hertz in (300, 500, 700)] == [True, False, False]


def test_a_clip_can_be_deleted_and_no_vote_goes_with_it():
    table = play("grumpy")
    table.take(cue("ready"), cue("A"), hum(300), cue("Referee, keep that"))
    assert "deleted" in table.say("Referee, delete that clip")
    assert (clips(), table.host.state.votes) == ([], {"Ann": "A"})
    assert "no clip" in table.say("Referee, delete that clip")
