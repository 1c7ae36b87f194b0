import io
from pathlib import Path
from random import Random

import numpy as np
import pytest
import soundfile

from facilitator.hearing.audio import RATE
from facilitator.plumbing.errors import BadInput
from facilitator.room.protocol import Audio, End, Splice, Typed, Waiting
from facilitator.room.tape.cues import Wait, parse, read_cues, stream_cues
from facilitator.room.tape.rooms import CueTape
from facilitator.room.tape.source import open_tape
from facilitator.speaking.speech import Effect, Line


@pytest.fixture
def tape(tmp_path):
    (tmp_path / "my clips").mkdir()
    soundfile.write(tmp_path / "my clips" / "take #1.wav", np.zeros(RATE // 4), RATE)

    def opened(text):
        (tmp_path / "game.cues").write_bytes(text if isinstance(text, bytes) else text.encode())
        return open_tape(str(tmp_path / "game.cues"))

    return opened


def rest_of(room):
    """Audio as its length, negative if it is left over."""
    inputs = iter(room.listen, End())
    return [len(item.samples) * (-1 if item.leftover else 1) if isinstance(item, Audio) else item for item in inputs]


@pytest.mark.parametrize(
    ("line", "cue"),
    [
        ("say make it fifty", Typed("make it fifty", None, 1.2)),
        ("  SAY\tMary Ann:  pass ", Typed("pass", "Mary Ann", 0.4)),
        ("say Zoë:B  # her vote", Typed("B", "Zoë", 0.4)),
        ("say Ann: she said: run", Typed("she said: run", "Ann", 1.2)),
        ("say at 10:30 sharp", Typed("at 10:30 sharp", None, 1.2)),
        ("say card #12", Typed("card #12", None, 0.8)),
        ("wait 1.5", Wait(1.5)),
        ("wait 1,5 s # think", Wait(1.5)),
        ("wait 0", Wait(0)),
        ("# say nothing", None),
        (" \t", None),
    ],
)
def test_lines(line, cue):
    assert parse(line, Path()) == cue


@pytest.mark.parametrize("path", ["my clips/take #1.wav", '"my clips/take #1.wav"  # first', "my clips\\take #1.wav"])
def test_clips_are_found_from_the_cue_file_and_join(tape, path):
    assert rest_of(tape(f"hear {path}\nhear {path}\nwait 0.15")) == [1600, 1600, 800] * 2 + [1600, 800]


@pytest.mark.parametrize(
    ("encoding", "newline"),
    [(encoding, newline) for encoding in ("utf-8", "utf-8-sig", "utf-16") for newline in ("\n", "\r\n", "\r")]
    + [("cp1252", "\n"), ("cp1252", "\r\n"), ("mac-roman", "\r")],
)
def test_text_as_people_save_it(tape, encoding, newline):
    text = newline.join(["# Zoë’s game", "", "say Zoë:\xa0café", "wait 0.1", ""])
    assert rest_of(tape(text.encode(encoding))) == [Typed("café", "Zoë", 0.4), 1600]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("shout hello", "'shout' is not a cue"),
        *[(f"wait {seconds}", "wait needs a number") for seconds in ("", "soon", "-1", "nan", "1e99", "1,000")],
        ("say", "say needs some words"),
        ("say Ann:", "say needs some words"),
        ("hear", "hear needs the path"),
        ("hear gone.wav", "gone.wav: no such file"),
        ("hear game.cues", "game.cues: not WAV"),
        ("hear " + "x" * 300, "(cannot be read|no such file)"),
    ],
)
def test_a_bad_cue_is_named_before_the_game_starts(tape, line, cause):
    with pytest.raises(BadInput, match=f"game.cues, line 3: .*{cause}"):
        tape(f"say ready\r\n\r\n{line}\r\n")


@pytest.mark.parametrize(("data", "cause"), [(b"# later\n", "no cues"), (b"%PDF\x00\x01\x02", "neither")])
def test_a_file_without_cues_is_refused(tape, data, cause):
    with pytest.raises(BadInput, match=cause):
        tape(data)


def test_the_rest_of_a_cue_is_left_over_once_the_host_has_talked(tape):
    room, begun = tape("wait 0.3\nwait 0.1\nwait 0.1"), []
    room.listen()
    room.speak([Line("One."), Effect.BUZZER, Line("Two.")], begun.append)
    assert begun == [Line("One."), Line("Two.")]
    assert rest_of(room) == [-1600, -1600, Splice(), 1600, 1600]


def test_an_audio_file_is_never_spliced(tape, tmp_path):
    room = open_tape(str(tmp_path / "my clips" / "take #1.wav"))
    room.listen()
    room.speak([Line("One.")], lambda line: None)
    assert rest_of(room) == [1600, 800]


def test_standard_input_is_read_only_after_waiting():
    stream = io.BytesIO(b"say yes\n\nwait 0.1\nsing\n")
    room = CueTape(stream_cues(stream), interactive=True)
    seen = [(type(room.listen()), stream.tell()) for _ in range(6)]
    assert seen == [(Waiting, 0), (Typed, 8), (Waiting, 8), (Waiting, 9), (Audio, 18), (Waiting, 18)]
    with pytest.raises(BadInput, match="standard input, line 4: 'sing' is not a cue"):
        room.listen()


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r", "\r\r\n"])
def test_piped_cues_as_people_type_them(newline):
    stream = io.BytesIO(newline.join(["# A game", "say Zoe\u0308: \x1b[Ayes", "say no", ""]).encode())
    assert list(stream_cues(stream)) == [None, Typed("yes", "Zoë", 0.4), Typed("no", None, 0.4)]


@pytest.mark.slow
def test_any_bytes_give_cues_or_a_one_line_refusal(tmp_path):
    random, outcomes = Random(0), set()
    pieces = ["say ", "wait ", "hear ", *"\n\n\r\t :#\"'/\\~.,-e019é٣²\0\ufeff\u2028", "Ann", "~/", "..", "9" * 400]
    for _ in range(3000):
        text = random.choice(pieces[:3]) + "".join(random.choices(pieces, k=random.randrange(6)))
        data = text.encode(random.choice(["utf-8", "utf-8", "utf-16"])) + random.randbytes(random.choice([0, 0, 3]))
        (tmp_path / "fuzz").write_bytes(data)
        for read in (read_cues(tmp_path / "fuzz") for _ in "1"), stream_cues(io.BytesIO(data)):
            try:
                outcomes.add(bool(list(read)))
            except BadInput as error:
                outcomes.add("refused")
                assert "\n" not in str(error)
    assert outcomes == {True, "refused"}
