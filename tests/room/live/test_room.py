"""LiveRoom on a virtual sound card. Every wait is for an event, so a busy machine only makes these slower."""

import os
import queue
import shutil
import signal
import time
from dataclasses import replace

import numpy as np
import pytest

from benchmarks.sound_cards import RIGS
from facilitator.hearing.audio import RATE, Clip
from facilitator.plumbing.errors import BadInput
from facilitator.room.live.device.sound_card import SoundCard
from facilitator.room.live.keyboard import HUNG_UP
from facilitator.room.live.room import LiveRoom
from facilitator.room.protocol import Audio, End, Fault, Mended, Overlap, Remark, Splice, Typed, Unheard
from facilitator.speaking.speaker import Speaker
from facilitator.speaking.speech import Cut, Effect, Line
from tests.room.live.simulated import FullRangeCard
from tests.room.live.sounds import share_heard, spoken
from tests.room.live.virtual_card import drivers

PATIENCE_S = 60
GREETING = Line("Good evening, everyone, and welcome to the table.")
QUESTION = Line("Alice, which one?")
RULES = Line(
    "Each of you has five nouns. Work at least three of them into the story. Then pass it to the left. "
    "Whoever is talking when the buzzer sounds is out of the round. The last one standing takes the pot. "
    "You may throw a monkey wrench at any moment. If you dry up, the others may call it out.",
    interruptible=True,
)
HISS = 0.05
"""Nothing louder is on the tape while the players are silent."""


@pytest.fixture(scope="module")
def speaker():
    speaker = Speaker("piper")
    yield speaker
    speaker.close()


@pytest.fixture
def inbox():
    return queue.SimpleQueue()


class TappedRoom(LiveRoom):
    """Keeps what the sound card gave, to tell its losses from the room's."""

    def __init__(self, *arguments, **options):
        self.delivered = []
        super().__init__(*arguments, **options)

    @property
    def behind(self):
        return not self._card.news.empty()

    def _take(self, news, **options):
        if getattr(news, "heard", None) is not None:
            self.delivered.append(news.heard)
        return super()._take(news, **options)


@pytest.fixture
def open_room(speaker, inbox):
    rooms = []

    def make(**options):
        rooms.append(TappedRoom(speaker, inbox, **options))
        return rooms[-1]

    yield make
    for room in rooms:
        room.close()


def listen(room, until):
    inputs, deadline = [], time.monotonic() + PATIENCE_S
    while not until(inputs):
        assert time.monotonic() < deadline, f"gave up after {inputs[-3:]}"
        if (given := room.listen()) is not None:
            inputs.append(given)
    return inputs


def of(kind, inputs):
    return [given for given in inputs if isinstance(given, kind)]


def until(kind):
    return lambda inputs: of(kind, inputs[-1:])


def sound(inputs):
    return np.concatenate([np.zeros(0), *(audio.samples for audio in of(Audio, inputs))])


def length(inputs):
    return sum(len(audio.samples) for audio in of(Audio, inputs)) / RATE + sum(u.seconds for u in of(Unheard, inputs))


def lasting(seconds):
    return lambda inputs: length(inputs) >= seconds


def heard_for(seconds):
    """A stall can fill any stretch of tape with `Unheard`, and leave no sound to judge."""
    return lambda inputs: length(of(Audio, inputs)) >= seconds


def say(room, *speech):
    begun = []
    room.speak(speech, begun.append)
    return begun


def share_taped(room, card, answer, *where, after=()):
    """How much of an answer gets on the tape. It is said again only if the virtual card spoilt it.

    A starved sound server drops sound. It also makes the speaker up to a second later than it was, and the answer
    then lands in the middle of a question that no real player would yet have heard.
    """
    for _ in range(5):
        delay = room.path.delay
        say(room, *after)
        room.delivered.clear()
        talking = card.say(answer, *where)
        inputs = listen(room, lambda _, talking=talking: talking.poll() is not None)
        # On a busy machine the tape is behind the microphone, and the microphone behind the player.
        inputs += listen(room, lambda _: not room.behind) + listen(room, lasting(1.5))
        whole = share_heard(answer, np.concatenate([np.zeros(1), *room.delivered])) > 0.7
        if whole and not (after and abs(room.path.delay - delay) > 0.1):
            return share_heard(answer, sound(inputs))
    pytest.fail("the answer never came out of the sound card")


@pytest.mark.parametrize(("delay_ms", "volume"), [(30, "100%"), (300, "100%"), (30, "12dB")])
def test_the_host_is_kept_off_the_tape_and_the_answer_is_on_it(sound_card, open_room, delay_ms, volume):
    card = sound_card(delay_ms=delay_ms)
    card.control("set-sink-volume", "speaker", volume)
    room = open_room()
    # On a busy machine the virtual cable's delay wanders at first, and cannot be measured until it settles.
    for _ in range(5):
        assert say(room, GREETING, Effect.CHIPS, QUESTION) == [GREETING, QUESTION]
        inputs = listen(room, heard_for(1))
        assert of(Splice, inputs) and abs(sound(inputs)).max() < HISS
        if room.path.measured:
            break
    assert room.path.measured > 0.8 * delay_ms / 1000

    assert share_taped(room, card, spoken("bravo", peak=0.1), after=[QUESTION]) > 0.4


def test_typing_cuts_speech_short_and_comes_in_order(sound_card, open_room, inbox):
    sound_card()
    room = open_room()
    begun = []

    def type_at_once(line):
        if not begun:
            inbox.put(Typed("one"))
            inbox.put(Typed("two"))
        begun.append(line)

    room.speak([*[RULES] * 20, QUESTION], type_at_once)
    assert len(begun) == 21
    inputs = listen(room, heard_for(1))
    assert of(Typed, inputs) == [Typed("one"), Typed("two")]
    assert abs(sound(inputs)).max() < HISS


def test_the_streams_keep_close_enough_in_step_to_cancel_the_echo(sound_card, open_room):
    sound_card()
    room = open_room()
    deadline = time.monotonic() + PATIENCE_S
    while not room.sieve.trusted:
        assert time.monotonic() < deadline
        say(room, GREETING)


# A busy machine drops sound from the virtual card. The next two need all of it, so they run on simulated time.
@pytest.fixture
def simulated(speaker, inbox):
    if not shutil.which("flite"):
        pytest.skip("the players' voice needs flite")
    card = FullRangeCard(RIGS["quiet room"])
    return card, LiveRoom(speaker, inbox, card=lambda _: card)


@pytest.mark.slow
def test_ticks_are_listened_through_but_a_name_and_the_buzzer_are_unheard(simulated):
    _, room = simulated
    say(room, GREETING, Line("Ben"))
    listen(room, lasting(0.5))
    inputs = []
    for effect in Effect.WARNING, Effect.TICK:
        room.cue(effect)
        inputs += listen(room, lasting(0.7))
    assert length(of(Audio, inputs)) > 0.7

    room.cue(Line("Ben"))
    inputs += (named := listen(room, lasting(2.5)))
    assert length(of(Unheard, named)) > 0.15
    room.alarm(0.5)
    inputs += (buzzed := listen(room, lasting(2)))
    assert length(of(Unheard, buzzed)) > 0.3
    assert abs(sound(inputs)).max() < HISS


@pytest.mark.slow
def test_a_player_is_on_the_tape_from_under_a_card_and_the_host_is_not(simulated):
    card, room = simulated
    say(room, GREETING, QUESTION, GREETING)
    listen(room, lasting(0.5))
    answer, overheard = card.say(spoken("bravo"), after=2), []
    room.speak([Line(RULES.text)], lambda _: None, lambda heard: overheard.append(heard) or Cut.NOTHING)
    assert of(Overlap, overheard)[-1].under is None and share_heard(answer, sound(overheard)) > 0.4
    assert length(overheard) < 6, "the tape ran with nobody talking"


@pytest.mark.parametrize(
    ("fail", "mend", "reason"),
    [
        (lambda card: card.unplug(), lambda card: card.plug_in(), "lost the microphone"),
        (lambda card: card.freeze(), lambda card: card.thaw(), "lost the microphone"),
        (lambda card: card.mute(True), lambda card: card.mute(False), "pure silence"),
    ],
    ids=["vanishes", "freezes", "zeros"],
)
def test_a_failed_microphone_is_reported_and_reconnected(sound_card, open_room, inbox, fail, mend, reason):
    card = sound_card()
    room = open_room()
    listen(room, until(Audio))
    fail(card)
    inputs = listen(room, until(Fault))
    assert reason in inputs[-1].reason
    assert all(audio.samples.any() for audio in of(Audio, inputs)), "zeros were passed off as a quiet room"

    assert say(room, QUESTION) == [QUESTION]
    inbox.put(Typed("resume"))
    inbox.put(HUNG_UP)
    inputs = listen(room, lasting(0.5))
    assert of(Typed, inputs) == [Typed("resume")] and not of(Audio | End | Fault, inputs)

    mend(card)
    listen(room, until(Mended))
    listen(room, lambda _: room.audible)
    say(room, GREETING)
    assert abs(sound(listen(room, heard_for(0.5)))).max() < HISS
    assert share_taped(room, card, spoken("bravo")) > 0.4


@pytest.mark.parametrize("fail", ["unplug", "freeze"])
def test_speaking_and_closing_outlive_the_sound_server(sound_card, open_room, fail):
    card = sound_card()
    room = open_room()
    begun = []

    def fail_at_once(line):
        if not begun:
            getattr(card, fail)()
        begun.append(line)

    room.speak([RULES] * 50, fail_at_once)
    assert len(begun) == 50
    listen(room, until(Fault))
    room.close()
    assert not drivers()


# What PortAudio does in a few stalls of a hundred, here done every time.
DUPLEX = """
import itertools, sounddevice as sd

stream, calls = sd.Stream, itertools.count()

def make(*, callback, **options):
    def call(heard, out, frames, time, status):
        {trouble}
        callback(heard, out, frames, time, status)
    return stream(callback=call, **options)

sd.Stream = make
"""


@pytest.fixture
def troubled_duplex(tmp_path, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    return lambda trouble: (tmp_path / "sitecustomize.py").write_text(DUPLEX.format(trouble=trouble))


def test_a_duplex_stream_that_dies_is_replaced_without_stopping_the_game(sound_card, open_room, troubled_duplex):
    sound_card()
    troubled_duplex("if next(calls) == 25: raise sd.CallbackAbort")
    assert not of(Fault, listen(open_room(), heard_for(2)))


@pytest.mark.parametrize(
    ("plain", "trouble"),
    [(False, "pass"), (False, "status = sd.CallbackFlags()"), (True, "pass")],
    ids=["one stream", "one that flags nothing", "two streams"],
)
def test_a_stall_is_on_the_tape_as_sound_or_as_unheard(sound_card, open_room, troubled_duplex, plain, trouble):
    """One stream loses the second. For two, which any earlier glitch leaves, the sound server keeps it."""
    sound_card()
    troubled_duplex(trouble)
    room = open_room(card=lambda wanted: SoundCard(replace(wanted, plain=plain)))
    before = listen(room, lasting(0.5)) + listen(room, lambda _: not room.behind)
    driver, began = min(drivers()), time.monotonic()
    os.kill(driver, signal.SIGSTOP)
    time.sleep(1)
    os.kill(driver, signal.SIGCONT)
    # A busy machine stretches the gap until the microphone counts as lost, which stops the game instead.
    inputs = listen(room, lambda given: of(Fault, given) or length(given) > max(2, time.monotonic() - began - 0.5))
    assert len(sound(before + inputs)) <= sum(map(len, room.delivered)), "the gap was passed off as sound"


def test_a_loop_that_falls_far_behind_skips_to_the_present(sound_card, open_room):
    sound_card()
    room = open_room()
    listen(room, until(Audio))
    time.sleep(6)
    assert length(of(Unheard, listen(room, lasting(5)))) > 3


def test_speech_on_one_channel_is_heard_at_full_level(sound_card, open_room, monkeypatch):
    card = sound_card()
    monkeypatch.setenv("PULSE_SOURCE", "stereo.monitor")
    card.say(np.random.default_rng(0).normal(0, 0.0005, PATIENCE_S * RATE), "stereo", "front-right")
    room = open_room()
    listen(room, until(Audio))
    assert share_taped(room, card, spoken("charlie"), "stereo", "front-right") > 0.6


# A sound server claims 32 channels, so the four of an interface are put in front of the real sounddevice.
FOUR_INPUTS = """
import sounddevice as sd

listed = sd.query_devices
sd.query_devices = lambda *one: listed(*one) if one else [info | {"max_input_channels": 4} for info in listed()]
"""


def test_a_microphone_on_input_3_is_heard(sound_card, open_room, tmp_path, monkeypatch):
    card = sound_card()
    (tmp_path / "sitecustomize.py").write_text(FOUR_INPUTS)
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    monkeypatch.setenv("PULSE_SOURCE", "interface.monitor")
    card.say(np.random.default_rng(0).normal(0, 0.0005, PATIENCE_S * RATE), "interface", "rear-left")
    room = open_room()
    listen(room, until(Audio))
    assert share_taped(room, card, spoken("charlie"), "interface", "rear-left") > 0.6


# Each device again under WASAPI, as on Windows. What was asked of it is noted, and ALSA gives the sound.
WASAPI = """
import pathlib, sounddevice as sd

listed, apis, stream = sd.query_devices, sd.query_hostapis, sd.InputStream
sd.query_devices = lambda *one: listed(*one) if one else [*listed(), *(info | {{"hostapi": 9}} for info in listed())]
sd.query_hostapis = lambda index: {{"name": "Windows WASAPI"}} if index == 9 else apis(index)

def make(*, device, extra_settings=None, **options):
    if extra_settings:
        pathlib.Path(__file__).with_name("asked").write_text(str(extra_settings._streaminfo.streamOption))
        if {refused}:
            raise sd.PortAudioError("Unanticipated host error")
    assert (device[0] >= len(listed())) == bool(extra_settings)
    return stream(device=device[0] % len(listed()), **options)

sd.InputStream = make
"""


@pytest.mark.parametrize("refused", [False, True])
def test_windows_is_asked_for_the_raw_signal_and_may_refuse(sound_card, open_room, tmp_path, monkeypatch, refused):
    card = sound_card()
    (tmp_path / "sitecustomize.py").write_text(WASAPI.format(refused=refused))
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    room = open_room()
    assert (tmp_path / "asked").read_text() == "1" and room.audible
    listen(room, until(Audio))
    assert share_taped(room, card, spoken("bravo")) > 0.4


# ALSA cannot make a virtual device refuse a rate, so the refusals are put in front of the real sounddevice.
FUSSY_DEVICES = """
import sounddevice as sd

def fussy(stream, rate):
    def make(*, samplerate, channels, **options):
        if (samplerate, channels) != (rate, 2):
            raise sd.PortAudioError("Invalid sample rate")
        return stream(samplerate=samplerate, channels=channels, **options)
    return make

sd.Stream, sd.InputStream, sd.OutputStream = fussy(None, 0), fussy(sd.InputStream, 44100), fussy(sd.OutputStream, 48000)
"""


def test_devices_that_refuse_16_khz_and_mono_and_share_no_rate(sound_card, open_room, tmp_path, monkeypatch):
    card = sound_card()
    (tmp_path / "sitecustomize.py").write_text(FUSSY_DEVICES)
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    room = open_room(microphone="PULS", output="puls")
    assert (room.devices.microphone, room.devices.speaker, room.devices.rate) == ("pulse", "pulse", 48_000)
    say(room, GREETING)
    assert abs(sound(listen(room, heard_for(0.5)))).max() < HISS
    assert share_taped(room, card, spoken("bravo")) > 0.4


def test_a_name_that_fits_no_device_lists_those_there_are(sound_card, open_room):
    sound_card()
    with pytest.raises(BadInput, match=r'No microphone has "gramophone".*"pulse"'):
        open_room(microphone="gramophone")
    assert not drivers()


def test_without_listening_only_the_speaker_is_opened(sound_card, open_room):
    sound_card()
    room = open_room(listening=False)
    start = time.monotonic()
    room.cue(Clip(spoken("bravo")))
    say(room, Effect.TICK)
    assert time.monotonic() - start > len(spoken("bravo")) / RATE
    assert room.audible and room.devices.microphone is None


def test_with_no_devices_the_game_goes_on_by_keyboard(sound_card, open_room, inbox):
    card = sound_card()
    card.unplug()
    room = open_room()
    assert say(room, *[RULES] * 50) == [RULES] * 50
    room.cue(Effect.TICK)
    room.alarm(0.1)
    inbox.put(Typed("ready"))
    inputs = listen(room, lasting(0.3))
    assert ["type" in remark.text for remark in of(Remark, inputs)] == [True]
    assert of(Typed, inputs) == [Typed("ready")] and not of(Audio | Fault, inputs)

    room.watched = lambda: False
    inbox.put(HUNG_UP)
    listen(room, until(End))
    room.watched = lambda: True
    assert not of(End, listen(room, lasting(0.3)))


def test_a_microphone_plugged_in_late_is_taken_up(sound_card, open_room):
    card = sound_card()
    card.unplug()
    room = open_room()
    listen(room, until(Remark))
    card.plug_in()
    # The first sound can come just before the news of it.
    inputs = listen(room, lambda so_far: of(Audio, so_far) and of(Remark, so_far))
    assert "found a microphone" in of(Remark, inputs)[-1].text


def test_without_portaudio_it_says_so(open_room, tmp_path, monkeypatch):
    (tmp_path / "sounddevice.py").write_text("raise OSError('PortAudio library not found')")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    room = open_room()
    assert "PortAudio" in room.listen().text and not room.audible
    listen(room, until(Unheard))
