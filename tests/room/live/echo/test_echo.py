"""The echo model, the guard and the survey, in simulated rooms and with synthetic voices."""

import shutil

import numpy as np
import pytest

from facilitator.hearing.audio import RATE
from facilitator.room.live.device.messages import BLOCK, Block, Playhead
from facilitator.room.live.echo.guard import Guard
from facilitator.room.live.echo.path import EchoPath, find_delay
from facilitator.room.live.echo.sieve import Sieve
from facilitator.room.live.survey import Survey
from facilitator.room.protocol import Audio, Unheard
from tests.room.live.sounds import convolve, rms, share_heard, spoken

pytestmark = [pytest.mark.slow, pytest.mark.skipif(not shutil.which("flite"), reason="the voices need flite")]

SENTENCES = ("Good evening and welcome", "Lay your cards on the table", "Turn them over", "Alice, which one")


def host(sentences=SENTENCES):
    return np.concatenate([np.pad(spoken(text, "slt"), (RATE // 4, 0)) for text in sentences])


class Scene:
    def __init__(self, played, *, delay=0.1, gain=1.0, reverberation=0.4, noise=0.0005, after=2.0):
        rng = np.random.default_rng(0)
        self.played = np.pad(played, (0, round(after * RATE)))
        self.end = len(played) + round(delay * RATE)
        """Where the last word reaches the microphone."""
        time = np.arange(round(reverberation * RATE)) / RATE
        response = rng.normal(size=len(time)) * 1000 ** (-time / reverberation)
        response *= 0.7 / np.linalg.norm(response)
        response[0] = 0.7
        self.echo = gain * np.pad(convolve(self.played, response), (round(delay * RATE), 0))[: len(self.played)]
        self.heard = self.echo + rng.normal(0, noise, len(self.played))
        self.path, self.sieve = EchoPath(), Sieve()

    def add(self, samples, at):
        self.heard[at : at + len(samples)] += samples[: len(self.heard) - at]

    def __iter__(self):
        for at in range(0, len(self.played) - BLOCK, BLOCK):
            heard, played = self.heard[at : at + BLOCK], self.played[at : at + BLOCK]
            block = Block(
                np.clip(heard, -1, 1).astype(np.float32),
                played,
                Playhead(masks=bool(played.any())),
                latency=0.08,
                clipped=bool(abs(heard).max() > 1),
            )
            moment = self.path.hear(block)
            yield at, block, (moment, self.sieve.sift(moment, played, self.path.measured))

    def tape_after_speech(self):
        guard, tape = Guard(), []
        guard.before_speech()
        end = np.flatnonzero(self.played)[-1]
        for at, _, judged in self:
            if end <= at < end + BLOCK:
                guard.after_speech()
            tape += [piece for piece in guard.admit(*judged, through=False) if at >= end]
        assert all(isinstance(piece, Audio) for piece in tape)
        return np.concatenate([piece.samples for piece in tape])


ROOMS = [{}, {"delay": 0.4}, {"delay": 1.3}, {"gain": 3}, {"reverberation": 0.8}, {"gain": 0.1}]


@pytest.mark.parametrize("room", ROOMS, ids=str)
def test_the_delay_is_measured_and_the_voice_stays_off_the_tape(room):
    scene = Scene(host(), **room)
    tape = scene.tape_after_speech()
    assert scene.path.measured == pytest.approx(room.get("delay", 0.1), abs=0.002)
    assert abs(tape).max() < 0.1 * abs(scene.echo).max()


@pytest.mark.parametrize("room", ROOMS, ids=str)
@pytest.mark.parametrize("word", ["B", "six", "yes"])
def test_an_answer_at_the_instant_the_question_ends_is_heard_whole(room, word):
    scene = Scene(host(), **room)
    scene.add(spoken(word), scene.end)
    assert share_heard(spoken(word), scene.tape_after_speech()) > 0.9


@pytest.mark.parametrize("delay", [0.1, 0.6])
def test_a_soft_call_is_noticed_under_the_first_word_after_a_silence(delay):
    earlier, call = np.pad(host(SENTENCES * 2), (0, 3 * RATE)), 0.2 * spoken("four")
    scene = Scene(np.concatenate([earlier, host()[RATE // 4 :]]), delay=delay)
    start = len(earlier) + round(delay * RATE)
    scene.add(call, start)
    assert np.mean([sifted.player for at, _, (_, sifted) in scene if start <= at < start + len(call)]) > 0.4


def test_a_late_speaker_is_allowed_for_from_its_first_word():
    scene = Scene(host(["Ready"]), delay=0.45)
    assert abs(scene.tape_after_speech()).max() < 0.1 * abs(scene.echo).max()


def test_the_tail_that_is_waited_for_follows_the_room():
    dry, hall = Scene(host(), reverberation=0.05), Scene(host(), reverberation=1.0)
    assert len(dry.tape_after_speech()) > len(hall.tape_after_speech()) + 0.1 * RATE


@pytest.mark.parametrize("apart", [0.9, 1.5, 2.2])
def test_a_name_called_twice_is_not_taken_for_a_late_echo_of_the_first(apart):
    name = spoken("Ben", "slt")
    call = np.pad(name, (round(apart * RATE) - len(name), 0))
    scene = Scene(np.concatenate([host(), call, 0.6 * call, 0.3 * call]), reverberation=0.01)
    delays = {round(scene.path.measured, 2) for _ in scene if scene.path.measured}
    assert delays == {0.1}


def test_another_voice_is_no_echo():
    assert find_delay(np.tile(spoken("Something else entirely"), 2)[:RATE], host()[: 2 * RATE]) is None


@pytest.mark.parametrize(("gain", "player", "lost"), [(1, 0, True), (0, 0, False), (0.05, 1, False)])
def test_a_cue_is_unheard_only_where_it_could_be_made_out(gain, player, lost):
    start = len(host()) + 2 * RATE
    scene = Scene(np.concatenate([host(), np.zeros(2 * RATE, np.float32), spoken("Ben", "slt")]), gain=gain)
    scene.add(player * spoken("and all along the way we were wandering"), start - RATE // 2)
    guard = Guard()
    moments = [moment for at, _, moment in scene if at > start - RATE]
    tape = [piece for moment in moments for piece in guard.admit(*moment, through=False)]
    unheard = sum(piece.seconds for piece in tape if isinstance(piece, Unheard))
    heard = np.concatenate([piece.samples for piece in tape if isinstance(piece, Audio)])
    assert (unheard > 0.2) == lost
    assert unheard + len(heard) / RATE == pytest.approx(len(moments) * BLOCK / RATE), "the clock lost time"
    assert player or rms(heard) < 0.002


@pytest.mark.parametrize(
    ("room", "level", "advice"),
    [
        ({}, 1, []),
        ({"gain": 0}, 1, []),
        ({"gain": 0.02, "noise": 0.00005}, 0.02, ["barely hear"]),
        ({}, 12, ["distorting"]),
        ({"noise": 0.05}, 1, ["noisy"]),
        ({"gain": 12}, 1, ["deafening"]),
        ({"gain": 2}, 0.1, ["far louder"]),
        ({"delay": 0.8}, 1, ["late"]),
    ],
    ids=str,
)
def test_the_survey_speaks_only_of_what_is_wrong(room, level, advice):
    scene, survey = Scene(host(), after=6, **room), Survey()
    scene.add(level * spoken("We are all ready"), scene.end + 3 * RATE)
    for _, block, (moment, _) in scene:
        survey.note(moment, clipped=block.clipped)
    troubles = survey.troubles(scene.path)
    assert len(troubles) == len(advice) and all(words in troubles[0].advice for words in advice)
