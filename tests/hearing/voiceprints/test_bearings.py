"""Hiss from the seats of a simulated room."""

from contextlib import closing
from itertools import groupby

import numpy as np
import pytest

from benchmarks.microphones import DiningRoom
from facilitator.games.improv.referee.voices.places import Places
from facilitator.hearing.audio import FRAME, FRAME_S, RATE
from facilitator.hearing.ear import Ear
from facilitator.hearing.observations import Activity, Bearing, Sound
from facilitator.hearing.voiceprints.bearings import FURTHEST_SAMPLES, BearingTracker
from tests.room.live.sounds import spoken

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def room():
    return DiningRoom(np.random.default_rng(3), 2)


def hiss(room, seat, seconds, seed=0):
    return room.voice(np.random.default_rng(seed).normal(size=round(seconds * RATE)).astype(np.float32), seat)


def bearings(sounds, start=0.0, several=True):
    tracker, found = BearingTracker(), []
    for n, frame in enumerate(sounds[: len(sounds) // FRAME * FRAME].reshape(-1, FRAME, 2)):
        activity = Activity(start + n * FRAME_S, start + (n + 1) * FRAME_S, Sound.SPEECH)
        found += tracker.hear(frame[:, 0], activity, frame if several else None)
    return found + tracker.flush()


def seated(room, colour=lambda sounds: sounds):
    places = Places()
    for seat in range(4):
        for bearing in bearings(colour(hiss(room, seat, 3, seat)), 10 * seat):
            places.observe(bearing)
        places.learn(str(seat), 10 * seat, 10 * seat + 3)
    return places


@pytest.mark.parametrize("delay", [-3, 0, 5])
def test_the_direction_is_the_delay_between_the_microphones(delay):
    sound = np.random.default_rng(0).normal(size=RATE // 2).astype(np.float32)
    direction = bearings(np.stack([np.roll(sound, delay), sound], axis=1))[-1].direction
    assert direction.argmax() - len(direction) // 2 == delay


def test_a_second_of_sound_names_its_seat(room):
    places = seated(room)
    for seat in range(4):
        for bearing in bearings(hiss(room, seat, 1, 9), 50 + seat):
            places.observe(bearing)
        seats = places.likeness(50 + seat, 51 + seat, "0123")
        assert max(seats, key=lambda one: seats[one]["ripple"] + seats[one]["direction"]) == str(seat)


@pytest.mark.parametrize("echo", [0, 0.9])
def test_one_microphone_hears_the_talk_move_whatever_ripple_it_adds_itself(room, echo):
    def colour(sounds):
        return sounds + echo * np.roll(sounds, 90, axis=0)

    places = seated(room, colour)
    for bearing in bearings(colour(np.concatenate([hiss(room, 0, 3, 7), hiss(room, 1, 2, 8)])), 50, several=False):
        places.observe(bearing)
    assert places.change(53, 50, 55)["same ripple"] < 0.3 < 0.6 < places.change(51.5, 50, 53)["same ripple"]


def test_the_ear_keeps_channels_in_step_as_they_come_and_go():
    talk = spoken("My neighbour borrowed the ladder in June and never brought it back again, the old goat")
    both, third = np.stack([np.roll(talk, 4), talk], axis=1), len(talk) // 3
    with closing(Ear("whisper", inline=True, remark=print)) as ear:
        ear.voices, found = True, []
        for at in range(0, len(talk), 700):
            channels = None if third < at < 2 * third else both[at : at + 700]
            found += [one for heard in ear.hear(talk[at : at + 700], channels) for one in heard]
    delays = [None if one.direction is None else one.direction.argmax() for one in found if isinstance(one, Bearing)]
    assert [delay for delay, _ in groupby(delays)] == [FURTHEST_SAMPLES + 4, None, FURTHEST_SAMPLES + 4]
