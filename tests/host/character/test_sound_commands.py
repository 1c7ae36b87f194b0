import numpy as np
import pytest
import soundfile

from facilitator.hearing.audio import RATE
from facilitator.plumbing import paths
from facilitator.views import events
from tests.table import play


@pytest.mark.parametrize(
    ("words", "steps"),
    [
        ("louder", (1, 0)),
        ("can you speak up", (1, 0)),
        ("we can't hear you", (1, 0)),
        ("you're too quiet", (1, 0)),
        ("a bit louder please", (1, 0)),
        ("not so loud", (-1, 0)),
        ("not so fast", (0, -1)),
        ("quieter", (-1, 0)),
        ("turn it down please", (-1, 0)),
        ("you're a bit too loud", (-1, 0)),
        ("faster", (0, 1)),
        ("could you talk a little quicker", (0, 1)),
        ("slower", (0, -1)),
        ("slow down", (0, -1)),
        ("you're talking too fast", (0, -1)),
    ],
)
def test_the_voice_is_tuned_and_the_question_stands(words, steps):
    table, tuned = play("grumpy").settle(), []
    table.loop.performer.tune = lambda *by: tuned.append(by) or True
    assert "as I go" not in table.say(f"Referee, {words}")
    assert (tuned, table.about) == ([steps], ("vote", "Ann"))


def test_at_the_limit_the_host_says_so():
    table = play("grumpy")
    table.loop.performer.tune = lambda *by: False
    assert "as loud as I go" in table.say("Referee, louder")


def clips():
    return list(paths.data_dir().rglob("*.wav"))


def hum(table, hertz, seconds):
    table.loop.performer.keep((0.1 * np.sin(2 * np.pi * hertz * np.arange(seconds * RATE) / RATE)).astype(np.float32))


def test_keep_that_saves_the_last_half_minute_and_says_where():
    table = play("improv", practice=2).settle()
    hum(table, 300, 20)
    hum(table, 500, 30)
    assert clips() == []
    assert "clips folder" in table.say("Ben: Referee, keep that")
    [clip] = clips()
    samples, rate = soundfile.read(clip)
    spectrum = abs(np.fft.rfft(samples))
    assert len(samples) == 30 * rate
    assert spectrum[300 * 30] < spectrum[500 * 30] / 1000
    assert str(clip) in table.last(events.Notice).text
    assert table.host.floor == "Ann"


def test_with_nothing_heard_nothing_is_kept():
    assert "no sound to keep" in play("grumpy").say("Referee, keep that")
    assert clips() == []


def test_a_clip_that_cannot_be_saved_does_not_stop_the_game():
    (paths.data_dir() / "clips").touch()
    table = play("grumpy")
    hum(table, 300, 1)
    assert "couldn't save" in table.say("Referee, keep that")
    assert table.asking == "ready"
