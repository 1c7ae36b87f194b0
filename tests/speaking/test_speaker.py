"""The real voices, with real faults done to their processes."""

import os
import shutil
import signal
import sys
import time
from concurrent.futures import Future
from contextlib import closing

import numpy as np
import pytest
import soxr

from facilitator.hearing.audio import RATE
from facilitator.hearing.recognisers.engines import load_recogniser
from facilitator.hearing.recognisers.protocol import Hints
from facilitator.lines.troubles import NEW_VOICE, NO_VOICE
from facilitator.models.manifest import manifest
from facilitator.plumbing import paths
from facilitator.plumbing.errors import BadInput
from facilitator.speaking import speaker as speaking
from facilitator.speaking import system
from facilitator.speaking.engine import LEVEL, LONGEST_PAUSE_S
from facilitator.speaking.piper import Piper
from facilitator.speaking.speaker import Speaker
from facilitator.speaking.speech import Part

pytestmark = pytest.mark.slow
needs_system_voice = pytest.mark.skipif(
    sys.platform == "linux" and not shutil.which("espeak-ng"), reason="the system voice needs espeak-ng"
)
needs_signals = pytest.mark.skipif(sys.platform == "win32", reason="freezes a process with SIGSTOP")


class Watched(Piper):
    """Piper, with a note of what it is asked. Work ahead can be held up, as on a busy machine."""

    latest = None

    def __init__(self, voice):
        super().__init__(voice)
        self.asked, self.starved, self.held = [], False, []
        Watched.latest = self

    def submit(self, sentence, rate, *, ahead):
        if ahead and self.starved:
            self.held.append(future := Future())
        else:
            future = super().submit(sentence, rate, ahead=ahead)
        self.asked.append((sentence, ahead))
        return future


@pytest.fixture
def remarks():
    return []


@pytest.fixture
def start(monkeypatch, remarks):
    monkeypatch.setattr(speaking, "Piper", Watched)
    made = []

    def start(voice="piper", rate=1.0):
        made.append(Speaker(voice, rate, remarks.append))
        return made[-1]

    yield start
    for speaker in made:
        speaker.close()


@pytest.fixture(scope="module")
def piper():
    with closing(Speaker()) as speaker:
        yield speaker


def until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


def seconds(speaker, text):
    return sum(clip.seconds for clip in speaker.render(text))


def test_piper_is_understood(piper):
    [clip] = piper.render("The winner takes $250 from the bank.")
    samples = np.pad(soxr.resample(clip.samples, clip.rate, RATE), 4000)
    heard = load_recogniser("whisper").transcribe(samples, Hints()).text.lower()
    assert "winner takes $250 from the bank" in heard


def test_each_sentence_is_trimmed_and_level(piper):
    clips = list(piper.render("Ready? Fifty for the first story. Thanks, everyone."))
    assert len(clips) == 3
    for clip in clips:
        loud = np.flatnonzero(np.abs(clip.samples) > 0.002)
        assert loud[0] / clip.rate < 0.02
        assert clip.seconds - loud[-1] / clip.rate < 0.02
        assert 0.6 * LEVEL < clip.samples.std() <= LEVEL
        assert np.abs(clip.samples).max() < 0.91


def test_phoneme_codes_are_only_text(piper):
    [plain], [marked] = piper.render("Say hello now."), piper.render("Say [[hello]] now.")
    assert np.array_equal(plain.samples, marked.samples)


def test_a_line_sounds_the_same_in_every_run(piper, start):
    [first], [second] = piper.render("Who had the floor?"), start().render("Who had the floor?")
    assert Watched.latest.asked == [("Who had the floor?", False)]
    assert np.array_equal(first.samples, second.samples)


@pytest.mark.parametrize("voice", ["piper", pytest.param("system", marks=needs_system_voice)])
def test_the_rate_changes_the_pace_despite_the_cache(start, remarks, voice):
    line = "Everyone takes three cards from the pile."
    assert seconds(start(voice, 0.8), line) > 1.3 * seconds(start(voice, 1.4), line) > 1
    assert remarks == []


@pytest.mark.parametrize("rate", [0, 9, float("nan")])
def test_a_silly_rate_is_refused(rate):
    with pytest.raises(BadInput, match="speaking rate"):
        Speaker("piper", rate)


def test_a_cached_line_does_not_need_piper(start, remarks):
    length = seconds(start(), "Welcome back.")
    later = start()
    Watched.latest.worker.process.kill()
    assert seconds(later, "Welcome back.") == length > 0
    assert (Watched.latest.asked, remarks) == ([], [])


def test_prepared_lines_are_rendered_once_openings_first(start):
    speaker = start()
    speaker.prepare(["One. Two.", "Three. Two."])
    until(lambda: len(list(paths.cache_dir().rglob("*.wav"))) == 3)
    assert len(list(speaker.render("One. Two. Three."))) == 3
    assert Watched.latest.asked == [("One.", True), ("Three.", True), ("Two.", True)]


def test_starved_work_ahead_delays_nothing_and_a_new_list_replaces_it(start, remarks):
    speaker = start()
    engine = Watched.latest
    engine.starved = True
    speaker.prepare(["First.", "Stale."])
    until(lambda: engine.asked)
    assert len(list(speaker.render("Urgent. First."))) == 2
    speaker.prepare(["Fresh."])
    engine.starved = False
    engine.held[0].set_exception(RuntimeError())
    until(lambda: len(engine.asked) == 4)
    assert engine.asked == [("First.", True), ("Urgent.", False), ("First.", False), ("Fresh.", True)]
    assert remarks == []


@needs_system_voice
@pytest.mark.parametrize("fault", ["SIGTERM", pytest.param("SIGSTOP", marks=needs_signals)])
def test_when_piper_dies_or_hangs_the_system_voice_goes_on(start, remarks, fault):
    speaker = start()
    engine = Watched.latest
    os.kill(engine.worker.process.pid, getattr(signal, fault))
    engine.patience = 0.3
    assert [clip.seconds > 0.3 for clip in speaker.render("Still here. And again.")] == [True, True]
    assert remarks == [NEW_VOICE]
    until(lambda: engine.worker.process.returncode is not None)


@pytest.fixture
def damaged_piper(tmp_path, monkeypatch):
    monkeypatch.setenv("FACILITATOR_MODELS", str(tmp_path))
    (tmp_path / "piper").mkdir()
    for file in manifest()["piper"].holds:
        (tmp_path / "piper" / file).write_text("damaged")


@needs_system_voice
def test_a_damaged_model_falls_back_in_silence(damaged_piper, start, remarks, capfd):
    assert seconds(start(), "Hello there.") > 0.3
    assert remarks == [NEW_VOICE]
    assert capfd.readouterr() == ("", "")


@needs_system_voice
def test_a_model_that_cannot_be_fetched_falls_back(tmp_path, monkeypatch, start, remarks):
    (tmp_path / "blocked").touch()
    monkeypatch.setenv("FACILITATOR_MODELS", str(tmp_path / "blocked"))
    assert seconds(start(), "Hello there.") > 0.3
    assert remarks == [NEW_VOICE]


def test_with_no_voice_at_all_there_is_one_remark_and_no_sound(damaged_piper, start, remarks, monkeypatch):
    monkeypatch.setattr(system, "SENTENCE_S", 0.001)
    speaker = start()
    speaker.prepare(["Anyone?"])
    assert [*speaker.render("Hello. Anyone?"), *speaker.render("Still nothing.")] == []
    assert remarks == [NO_VOICE]


def test_closing_ends_the_process_without_a_remark(start, remarks):
    speaker = start()
    speaker.prepare(["Never said."])
    speaker.close()
    until(lambda: Watched.latest.worker.process.returncode is not None)
    assert list(speaker.render("Too late.")) == remarks == []


def test_piper_ends_when_the_game_is_gone():
    with closing(Piper("ljspeech")) as engine:
        engine.submit("Hello.", 1, ahead=False).result(60)
        engine.worker.process.stdin.close()
        assert engine.worker.process.wait(60) == 1


def pitch(speaker):
    [clip] = speaker.render("Who had the floor?")
    spectrum = abs(np.fft.rfft(clip.samples, clip.rate * 4))[: 300 * 4]
    return (spectrum**2 @ np.arange(len(spectrum))) / (spectrum**2).sum() / 4


def test_a_character_takes_over_the_voice_and_the_old_one_is_let_go(start, remarks):
    speaker = start()
    usual, old = pitch(speaker), Watched.latest
    speaker.cast(Part("john"))
    assert pitch(speaker) < usual - 30
    until(lambda: old.worker.process.returncode is not None)
    assert remarks == []


def test_a_voice_that_the_table_chose_is_kept(start):
    speaker = start("ljspeech")
    speaker.cast(Part("john"))
    assert Watched.latest.voice == "ljspeech"


def test_a_character_whose_voice_is_missing_borrows_the_usual_one(tmp_path, monkeypatch, start, remarks):
    (tmp_path / "piper").symlink_to(manifest()["piper"].path)
    monkeypatch.setenv("FACILITATOR_MODELS", str(tmp_path))
    speaker = start()
    speaker.cast(Part("john"))
    assert seconds(speaker, "Hello there.") > 0.3
    assert (Watched.latest.voice, remarks) == ("ljspeech", [])


def test_louder_and_quieter_go_by_steps_to_a_limit_and_never_clip(start):
    speaker, levels = start(), []
    while speaker.tune(louder=-1):
        pass
    while not levels or speaker.tune(louder=1):
        [clip] = speaker.render("Who had the floor?")
        levels.append(20 * np.log10(clip.samples.std()))
        assert np.abs(clip.samples).max() < 0.91
    assert len(levels) == 8
    assert min(np.diff(levels)) > 3


def test_slower_takes_effect_from_the_next_line(start):
    speaker, line = start(), "Everyone takes three cards."
    usual = seconds(speaker, line)
    assert speaker.tune(faster=-1)
    assert seconds(speaker, line) > 1.05 * usual
    assert speaker.tune(faster=1)
    assert seconds(speaker, line) == usual


def test_a_long_wait_at_a_comma_is_cut_short(start):
    for clip in start("john").render("It's A, with three votes. And you, Cy?"):
        loud = np.flatnonzero(np.abs(clip.samples) > 0.01)
        assert np.diff(loud).max() / clip.rate < LONGEST_PAUSE_S + 0.05
