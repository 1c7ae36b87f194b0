import json
import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
import soundfile

from facilitator.cards.deck import Card, WrenchEffect
from facilitator.games.improv.decks import WRENCHES
from facilitator.hearing.audio import RATE
from facilitator.plumbing.errors import BadInput
from facilitator.room.protocol import Audio, End, Fault, Mended, Remark, Splice, TalkedOver, Typed, Unheard
from facilitator.room.tape.recording.marks import read_marks
from facilitator.room.tape.recording.recorder import Recorder
from facilitator.room.tape.recording.session import Session, read_session
from facilitator.room.tape.rooms import Tape
from facilitator.room.tape.source import open_tape

SAMPLE = Path(__file__).with_name("recording-v1")
SESSION = Session(
    {"game": "improv", "players": "Zoë:31,Ben:28,Cy:45"},
    {WRENCHES: (Card(7, "Whisper “this”", WrenchEffect.DISGUISE), Card(2, "Stand up"))},
)
WAGER = {"kind": "wager", "player": "Zoë", "min": 10, "max": 500}
HUM = np.full(160, 0.25, np.float32)
OTHERS = [TalkedOver(), Splice(), Unheard(0.1), Fault("The microphone is gone."), Mended(), Typed("50", "Zoë", 0.4)]


def record(folder):
    stale = Typed("ready", question=3)
    inputs = [Audio(HUM), *OTHERS, stale, Audio(HUM, leftover=True), Audio(HUM), Typed("yes", question=4)]
    recorder = Recorder(Tape(iter(inputs)), folder, SESSION)
    recorder.opened(WAGER)
    for expected in inputs:
        assert recorder.listen() is expected
        if expected is stale:
            recorder.dropped(stale)
    recorder.answered(WAGER, "50")
    recorder.close()


def assert_is_the_recording(folder):
    assert read_session(str(folder)) == SESSION
    room = open_tape(str(folder))
    room.opened(WAGER)
    inputs = [room.listen() for _ in range(10)]
    sounds = [(item.samples.tolist(), item.leftover) for item in inputs if isinstance(item, Audio)]
    assert sounds == [(HUM.tolist(), leftover) for leftover in (False, True, False)]
    assert inputs[1:7] == OTHERS
    assert inputs[9] == Typed("yes")


def play_all(folder):
    room = open_tape(str(folder))
    room.opened(WAGER)
    return list(iter(room.listen, End()))


def test_every_input_comes_back_in_its_place_but_a_stale_tap(tmp_path):
    record(tmp_path / "new" / "folder")
    assert_is_the_recording(tmp_path / "new" / "folder")


def test_version_1_still_plays():
    assert_is_the_recording(SAMPLE)


def test_text_files_that_notepad_saved_still_play(tmp_path):
    folder = shutil.copytree(Path(__file__).with_name("recording-v1"), tmp_path / "copy")
    before = read_session(str(folder)), list(read_marks(folder / "marks.jsonl"))
    for file in folder.glob("*.json*"):
        file.write_text(file.read_text(encoding="utf-8"), encoding="utf-8-sig", newline="\r\n")
    assert (read_session(str(folder)), list(read_marks(folder / "marks.jsonl"))) == before


def test_a_folder_in_use_is_left_alone(tmp_path):
    (tmp_path / "notes.txt").write_text("mine")
    for folder in (tmp_path, tmp_path / "notes.txt", tmp_path / "notes.txt" / "below"):
        with pytest.raises(BadInput, match=r"already exists|cannot record"):
            record(folder)
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [("notes.txt", "mine")]


def test_only_a_recorded_folder_has_a_session(tmp_path):
    assert [read_session(source) for source in ("-", str(tmp_path), __file__, "x" * 5000)] == [None] * 4
    with pytest.raises(BadInput, match="not a folder written by --record"):
        open_tape(str(tmp_path))


def test_a_game_with_no_microphone_is_kept_in_few_lines(tmp_path):
    recorder = Recorder(Tape(iter([*[Unheard(0.02)] * 500, Typed("50")])), tmp_path, SESSION)
    recorder.opened(WAGER)
    list(iter(recorder.listen, End()))
    recorder.close()
    assert len((tmp_path / "marks.jsonl").read_text().splitlines()) < 15
    inputs = play_all(tmp_path)
    assert sum(item.seconds for item in inputs[: inputs.index(Typed("50"))]) == pytest.approx(10)


CHILD = """
import os, resource, signal, sys
from pathlib import Path
import numpy as np
from facilitator.room.protocol import *
from facilitator.room.tape.recording.recorder import Recorder
from facilitator.room.tape.rooms import Tape
from facilitator.room.tape.recording.session import Session
if sys.argv[2] == "full":
    resource.setrlimit(resource.RLIMIT_FSIZE, (10_001, 10_001))
room = Recorder(Tape(iter([Typed("50"), *[Audio(np.full(1600, 0.25, "f"))] * 10])), Path(sys.argv[1]), Session({}, {}))
room.opened({"kind": "wager", "player": "Zo\\u00eb"})
print(*(type(heard).__name__ for heard in iter(room.listen, End())), flush=True)
if sys.argv[2] == "kill":
    os.kill(os.getpid(), signal.SIGKILL)
room.close()
"""


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals and limits")
@pytest.mark.parametrize(("fate", "remarks", "seconds"), [("kill", 0, 1), ("full", 1, 0.3)])
def test_a_kill_or_a_full_disk_keeps_the_recording_so_far(tmp_path, fate, remarks, seconds):
    child = subprocess.run([sys.executable, "-c", CHILD, tmp_path, fate], capture_output=True, text=True)
    heard = child.stdout.split()
    assert (heard.count("Audio"), heard.count("Remark"), child.stderr) == (10, remarks, "")
    inputs = play_all(tmp_path)
    assert inputs[0] == Typed("50")
    assert sum(np.count_nonzero(item.samples) for item in inputs[1:]) == seconds * RATE
    assert soundfile.info(tmp_path / "tape.wav").duration == seconds


def test_recording_stops_while_there_is_still_room_for_the_saved_game(tmp_path, monkeypatch):
    monkeypatch.setattr("facilitator.room.tape.recording.recorder.RESERVE", 1 << 62)
    recorder = Recorder(Tape(iter([Audio(np.zeros(RATE, np.float32))] * 2)), tmp_path, SESSION)
    assert [type(heard) for heard in iter(recorder.listen, End())] == [Audio, Remark, Audio]


def test_marks_torn_anywhere_still_play(tmp_path):
    folder = shutil.copytree(SAMPLE, tmp_path / "torn")
    marks = (SAMPLE / "marks.jsonl").read_bytes()
    for size in range(marks.index(b"\n"), len(marks), 7):
        (folder / "marks.jsonl").write_bytes(marks[:size])
        assert sum(np.count_nonzero(item.samples) for item in play_all(folder) if isinstance(item, Audio)) == 480


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("session.json", json.dumps({"version": 4}), "format version 4 is unknown"),
        ("session.json", "[", "session.json: damaged"),
        ("session.json", '{"version": 1, "options": {}, "decks": {"nouns": [{"number": 1, "text": 5}]}}', "damaged"),
        ("marks.jsonl", '{"at": 0, "mark": "splice"}\nnonsense\n', "marks.jsonl, line 2: damaged"),
        ("marks.jsonl", '{"at": 0, "mark": "unheard", "seconds": NaN}\n', "line 1: damaged"),
        ("marks.jsonl", '{"at": 0, "mark": "opened", "question": 3}\n', "line 1: damaged"),
        ("marks.jsonl", '{"at": 9, "mark": "splice"}\n{"at": 1, "mark": "splice"}\n', "line 2: damaged"),
        ("tape.wav", "words", "tape.wav: not WAV"),
    ],
)
def test_damage_is_named(tmp_path, name, text, message):
    folder = shutil.copytree(SAMPLE, tmp_path / "damaged")
    (folder / name).write_text(text)
    with pytest.raises(BadInput, match=message):
        open_tape(str(folder))
