import io
import tracemalloc
from pathlib import Path

import av
import numpy as np
import pytest
import soundfile
import soxr

from facilitator.hearing.audio import RATE
from facilitator.plumbing.errors import BadInput
from facilitator.room.protocol import Audio, End
from facilitator.room.tape.files import read_audio
from facilitator.room.tape.source import open_tape

# Synthetic: flite's rms voice.
SPEECH = np.pad(soundfile.read(Path(__file__).with_name("make-it-fifty.flac"))[0], RATE // 2)
NOISE = np.random.default_rng(0).normal(size=len(SPEECH))
FORMATS = {"wav": "PCM_16", "flac": "PCM_16", "ogg": "VORBIS", "mp3": "MPEG_LAYER_III"}


def through(tmp_path, samples, rate=RATE, suffix="wav", subtype="FLOAT"):
    soundfile.write(tmp_path / f"clip.{suffix}", samples, rate, subtype)
    return np.concatenate(list(read_audio(tmp_path / f"clip.{suffix}")))


def assert_is_the_speech(samples, likeness=0.97):
    assert samples.dtype == np.float32
    assert len(samples) == pytest.approx(len(SPEECH), abs=2)
    assert np.corrcoef(samples[: len(SPEECH) - 2], SPEECH[:-2])[0, 1] > likeness
    assert 0.4 < samples.std() / SPEECH.std() < 1.2
    assert abs(samples.mean()) < 0.002


@pytest.mark.parametrize(
    ("suffix", "subtype", "rate"),
    [
        ("wav", "PCM_U8", 8000),
        ("wav", "ULAW", 8000),
        ("wav", "PCM_24", 96000),
        ("wav", "PCM_32", 11025),
        ("wav", "DOUBLE", 44100),
        ("flac", "PCM_24", 48000),
        ("ogg", "VORBIS", 44100),
        ("ogg", "OPUS", 48000),
        ("mp3", "MPEG_LAYER_III", 44100),
    ],
)
def test_any_format_rate_and_depth(tmp_path, suffix, subtype, rate):
    assert_is_the_speech(through(tmp_path, soxr.resample(SPEECH, RATE, rate), rate, suffix, subtype))


@pytest.mark.parametrize(
    "channels",
    [
        [SPEECH, SPEECH],
        [0 * SPEECH, SPEECH],
        [SPEECH, -SPEECH],
        [0.002 * NOISE, 0.3 + 0 * SPEECH, 0 * SPEECH, SPEECH, 0 * SPEECH, 0 * SPEECH],
        [SPEECH + 0.4],
        [SPEECH / 30],
        [SPEECH / 1000 + 0.1 + 1e-6 * NOISE],
    ],
    ids=["stereo", "right only", "out of phase", "one of six", "offset", "quiet", "very quiet and offset"],
)
def test_any_layout_and_level(tmp_path, channels):
    assert_is_the_speech(through(tmp_path, np.stack(channels, axis=1)))


def test_two_talkers_on_a_channel_each_are_both_kept(tmp_path):
    heard = through(tmp_path, np.stack([np.pad(SPEECH, (0, len(SPEECH))), np.pad(0.8 * SPEECH, (len(SPEECH), 0))], 1))
    assert min(half.std() for half in np.split(heard, 2)) > 0.3 * SPEECH.std()


@pytest.mark.parametrize("loud", [SPEECH * 32768, (SPEECH * 10).clip(-1, 1)], ids=["integer scale", "clipped"])
def test_loud_speech_stays_in_range(tmp_path, loud):
    heard = through(tmp_path, loud)
    assert abs(heard).max() <= 1
    assert np.corrcoef(heard, loud)[0, 1] > 0.99


TIME = np.arange(RATE // 2) / RATE


@pytest.mark.parametrize(
    "noise",
    [
        0 * TIME,
        0.001 * NOISE[: RATE // 2],
        0.002 * np.sin(2 * np.pi * 150 * TIME),
        0.005 * np.sin(2 * np.pi * 3000 * TIME) * np.exp(-20 * TIME),
    ],
    ids=["silence", "hiss", "hum", "clink"],
)
def test_a_quiet_room_is_not_turned_up(tmp_path, noise):
    np.testing.assert_allclose(through(tmp_path, noise), noise, atol=1e-7)


def chopped(tmp_path, samples):
    starts = range(0, len(samples), RATE // 2)
    for start in starts:
        soundfile.write(tmp_path / f"{start}.wav", samples[start : start + RATE // 2], RATE, "FLOAT")
    (tmp_path / "cues").write_text("".join(f"hear {start}.wav\n" for start in starts))
    inputs = list(iter(open_tape(str(tmp_path / "cues")).listen, End()))
    assert all(isinstance(item, Audio) for item in inputs)
    return np.concatenate([item.samples for item in inputs])


def test_pieces_of_a_recording_join_exactly_even_where_it_goes_soft(tmp_path):
    whole = np.concatenate([SPEECH + 0.001 * NOISE, SPEECH / 30])
    np.testing.assert_allclose(chopped(tmp_path, whole), whole, atol=1e-7)


def test_pieces_of_a_quiet_recording_share_one_gain(tmp_path):
    assert_is_the_speech(chopped(tmp_path, SPEECH / 100), likeness=0.999)


@pytest.mark.slow
def test_a_long_file_streams(tmp_path):
    with soundfile.SoundFile(tmp_path / "long.wav", "w", 8000, 1) as file:
        for _ in range(150):
            file.write(SPEECH)
    tracemalloc.start()
    count = sum(map(len, read_audio(tmp_path / "long.wav")))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert count == 300 * len(SPEECH)
    assert peak < count * 4 / 5


def encoded(samples, suffix="wav", subtype=None):
    soundfile.write(buffer := io.BytesIO(), samples, RATE, subtype or FORMATS[suffix], format=suffix)
    return buffer.getvalue()


@pytest.mark.parametrize("suffix", ["wav", "flac", "mp3"])
@pytest.mark.parametrize("share", [0.002, 0.6, 0.9])
def test_a_truncated_file_is_refused(tmp_path, suffix, share):
    data = encoded(np.tile(SPEECH, 3), suffix)
    (path := tmp_path / f"cut.{suffix}").write_bytes(data[: int(share * len(data))])
    with pytest.raises(BadInput, match=r"cut\..*cut short"):
        read_audio(path)


@pytest.mark.parametrize(
    ("riff", "data"), [(2**32 - 1,) * 2, (0x7FFF_F024, 0x7FFF_F000), (0, 0), (36, 0)], ids=["pipe", "sox", "0", "36"]
)
def test_a_wav_whose_sizes_were_never_filled_in_is_whole(tmp_path, riff, data):
    content = bytearray(encoded(SPEECH))
    content[4:8], content[40:44] = riff.to_bytes(4, "little"), data.to_bytes(4, "little")
    (tmp_path / "killed.wav").write_bytes(content)
    assert_is_the_speech(np.concatenate(list(read_audio(tmp_path / "killed.wav"))))


def test_a_wav_that_grew_after_its_sizes_were_last_written_is_whole(tmp_path):
    content = bytearray(encoded(SPEECH))
    content[4:8], content[40:44] = (8036).to_bytes(4, "little"), (8000).to_bytes(4, "little")
    (tmp_path / "killed.wav").write_bytes(content)
    assert_is_the_speech(np.concatenate(list(read_audio(tmp_path / "killed.wav"))))


def test_a_tag_after_a_wav_is_not_played(tmp_path):
    (tmp_path / "tagged.wav").write_bytes(encoded(SPEECH) + b"TAG" + b"Friday night".ljust(125))
    assert sum(map(len, read_audio(tmp_path / "tagged.wav"))) == len(SPEECH)


def as_a_phone_saves(path, samples, codec, container):
    with av.open(str(path), "w", container) as file:
        stream = file.add_stream(codec, 48000, layout="mono")
        frame = av.AudioFrame.from_ndarray(soxr.resample(samples, RATE, 48000)[None], "dbl", "mono")
        frame.rate, frame.pts = 48000, 0
        file.mux([*stream.encode(frame), *stream.encode()])
    return path


PHONES = [("aac", "ipod"), ("aac", "adts"), ("alac", "ipod"), ("libopus", "webm"), ("libopus", "ogg")]


@pytest.mark.parametrize(("codec", "container"), PHONES)
@pytest.mark.parametrize("seconds", [0.3, 0.8, 1.8])
def test_voice_memos_and_messages_of_any_length_and_name(tmp_path, codec, container, seconds):
    speech = SPEECH[RATE // 2 :][: round(seconds * RATE)]
    room = open_tape(str(as_a_phone_saves(tmp_path / "Mémo vocal 1", speech, codec, container)))
    heard = np.concatenate([item.samples for item in iter(room.listen, End())])
    assert len(heard) / RATE == pytest.approx(seconds, abs=0.05)
    assert np.correlate(np.pad(heard, 100), speech).max() > 0.9 * np.linalg.norm(heard) * np.linalg.norm(speech)


@pytest.mark.parametrize(("codec", "container"), [("aac", "ipod"), ("libopus", "webm")])
def test_half_a_voice_memo_is_refused(tmp_path, codec, container):
    path = as_a_phone_saves(tmp_path / "memo.m4a", np.tile(SPEECH, 3), codec, container)
    path.write_bytes(path.read_bytes()[: path.stat().st_size // 2])
    with pytest.raises(BadInput, match="cut short"):
        open_tape(str(path))


def test_ogg_states_no_length_so_what_is_there_plays(tmp_path):
    data = encoded(np.tile(SPEECH, 6), "ogg")
    (tmp_path / "cut.ogg").write_bytes(data[: len(data) * 2 // 3])
    assert_is_the_speech(np.concatenate(list(read_audio(tmp_path / "cut.ogg")))[: len(SPEECH)])


def test_a_playlist_is_not_followed(tmp_path):
    (tmp_path / "clip.wav").write_bytes(encoded(SPEECH))
    (tmp_path / "list.wav").write_text("ffconcat version 1.0\nfile clip.wav\n")
    with pytest.raises(BadInput, match="not WAV"):
        read_audio(tmp_path / "list.wav")


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"", "the file is empty"),
        (encoded(SPEECH[:0]), "the audio is empty"),
        (encoded(np.append(SPEECH, np.nan), subtype="FLOAT"), "not numbers"),
        (encoded(np.append(SPEECH, np.inf), subtype="FLOAT"), "not numbers"),
        (b"<html>Not found</html>", "not WAV, FLAC, Ogg, MP3"),
    ],
    ids=["no bytes", "no samples", "NaN", "infinity", "not audio"],
)
def test_a_bad_file_is_refused_before_any_of_it_plays(tmp_path, data, message):
    (tmp_path / "bad.wav").write_bytes(data)
    with pytest.raises(BadInput, match=f"bad.wav: .*{message}"):
        open_tape(str(tmp_path / "bad.wav"))


def test_a_missing_file_and_a_folder_are_named(tmp_path):
    with pytest.raises(BadInput, match="no such file"):
        read_audio(tmp_path / "gone.wav")
    with pytest.raises(BadInput, match="a folder"):
        read_audio(tmp_path)
