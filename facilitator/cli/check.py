"""Walk a newcomer through the devices, the room, the echo and a spoken word, and say how to mend what is wrong."""

import argparse
import sys
import textwrap
from collections.abc import Iterator
from contextlib import closing
from math import inf
from queue import SimpleQueue

import numpy as np

from facilitator.cli.first_run import prepare
from facilitator.cli.options import add_voice_option
from facilitator.hearing.activity import ActivityMeter
from facilitator.hearing.audio import FRAME, FRAME_S, Samples, in_pieces
from facilitator.hearing.observations import DIN_DB, Sound
from facilitator.hearing.recognisers.engines import ENGINES, LIGHT, load_recogniser
from facilitator.hearing.recognisers.protocol import Hints, Recogniser
from facilitator.language.sounds import plain
from facilitator.lines.sound_check import GREETING, LAST, REQUESTS, TEST_SOUND, TEST_WORDS, verdict
from facilitator.lines.troubles import MICROPHONE_SILENT, NOISY
from facilitator.plumbing import paths
from facilitator.plumbing.errors import FacilitatorError
from facilitator.room.live.device.messages import Devices
from facilitator.room.live.probe import RAW, Probe
from facilitator.room.live.room import LiveRoom
from facilitator.room.protocol import Audio, Fault, seconds_in
from facilitator.speaking.speaker import Speaker
from facilitator.speaking.speech import Line, VoiceChoice
from facilitator.store.config import load_config

QUIET_S, ANSWER_S, PAUSE_S = 3.0, 8.0, 0.8

NO_PORTAUDIO = (
    "Install it: `sudo apt install libportaudio2` on Debian and Ubuntu, or the package `portaudio` elsewhere."
    if sys.platform == "linux"
    else "It comes with sounddevice: run `pip install --force-reinstall sounddevice`."
)
UNPROCESS = {
    "win32": "Turn off Audio enhancements for the microphone and the speaker, in Settings, under System, Sound.",
    "darwin": "Set Mic Mode to Standard in Control Centre, and quit any program that filters the microphone.",
}.get(sys.platform, "Make the plain microphone the default, in place of an echo-cancelling or filtered one.")
UNPROCESS += " If it is built in, use another microphone."


class Report:
    def __init__(self) -> None:
        self.problems = 0

    def add(self, topic: str, finding: str, advice: str | None = None, *, grave: bool = True) -> None:
        """A finding with advice is a problem, or if it is not grave, a note."""
        self.problems += bool(advice) and grave
        mark = "ok" if not advice else "PROBLEM" if grave else "note"
        shown = "".join(char if char.isprintable() else "?" for char in finding)
        print(f"{mark:8}{topic:12}{shown}", flush=True)
        if advice:
            print(textwrap.fill(advice, 100, initial_indent=" " * 20, subsequent_indent=" " * 20), flush=True)


class MicrophoneFailed(Exception):
    pass


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--microphone", metavar="NAME", help="part of the input device's name")
    add("--speaker", metavar="NAME", help="part of the output device's name")
    add_voice_option(parser)
    add("--engine", choices=(*ENGINES, LIGHT), help="the recogniser (default: the one that a game would use)")


def run(args: argparse.Namespace) -> int:
    config, report = load_config(), Report()
    recogniser = _check_models(report, args.engine or config.engine, args.voice or config.voice)

    def voice_failed(remark: str) -> None:
        report.add("Voice", remark, "`facilitator models` shows whether Piper is there. Linux's own needs espeak-ng.")

    microphone, output = args.microphone or config.microphone, args.speaker or config.speaker
    with (
        closing(Speaker(args.voice or config.voice, config.rate, voice_failed)) as speaker,
        closing(LiveRoom(speaker, SimpleQueue(), microphone=microphone, output=output)) as room,
    ):
        _check_devices(report, room.devices)
        if room.devices.microphone:
            try:
                _check_room(report, room, recogniser)
                _check_signal(report, room, speaker)
            except MicrophoneFailed as failure:
                gate = f" Or else noise suppression is shutting it off whenever the room is quiet. {UNPROCESS}"
                report.add("Microphone", "it gives no sound", str(failure) + gate * (str(failure) == MICROPHONE_SILENT))
        print()
        _say(room, verdict(report.problems))
    if args.microphone or args.speaker:
        print(f'To keep a device, put microphone = "..." or speaker = "..." in {paths.config_file()}')
    return 1 if report.problems else 0


def _check_models(report: Report, engine: str | None, voice: VoiceChoice) -> Recogniser | None:
    try:
        engine = prepare(engine, None, voice)
        recogniser = load_recogniser(engine)
    except FacilitatorError as error:
        report.add("Models", "not ready", str(error))
        return None
    report.add("Models", f"ready, with {engine.capitalize()} for the words")
    return recogniser


def _check_devices(report: Report, devices: Devices) -> None:
    if not devices.portaudio:
        report.add("PortAudio", "not found, so a game is played by keyboard", NO_PORTAUDIO)
        return
    for kind, chosen, found in (
        ("microphone", devices.microphone, devices.microphones),
        ("speaker", devices.speaker, devices.speakers),
    ):
        if chosen:
            report.add(kind.capitalize(), chosen)
        elif found:
            advice = f"Close any other program that is using it, or choose another with --{kind}."
            report.add(kind.capitalize(), "it would not open", advice)
        else:
            report.add(kind.capitalize(), "none found", "Plug one in, and see that the system's settings list it.")
        for other in found:
            if other != chosen:
                print(f'{"":20}or --{kind} "{other}"')


def _check_room(report: Report, room: LiveRoom, recogniser: Recogniser | None) -> None:
    _say(room, GREETING)
    meter = ActivityMeter()
    for frame in _frames(room, QUIET_S):
        meter.hear(frame, 0)
    heard = _test_words(room, recogniser, meter) if recogniser else None
    survey, path = room.survey, room.path
    troubles = {trouble.topic: trouble for trouble in survey.troubles(path)}

    def add(topic: str, finding: str) -> None:
        trouble = troubles.get(topic.lower())
        report.add(topic, finding, trouble.advice if trouble else None, grave=not trouble or trouble.grave)

    if survey.noise is not None:
        add("Noise", f"the room is {-survey.noise:.0f} dB below full scale")
    if path.measured is not None:
        add("Echo", f"the host hears itself after {path.measured * 1000:.0f} ms, and allows for that")
    elif room.audible:
        advice = "That is fine if you heard the host. If not, turn the volume up or choose another --speaker."
        report.add("Echo", "the microphone does not pick up the speaker", advice, grave=False)
    if room.sieve.trusted:
        report.add("Talk-over", "you can answer while the host is speaking")
    elif room.audible:
        advice = (
            "Wait for the host to finish, or press Enter. A quieter speaker, further from the microphone, may help."
        )
        report.add("Talk-over", "the host cannot hear you while it speaks", advice, grave=False)
    if heard is None:
        return
    if heard and survey.players is not None:
        add("Level", f"your voice is {-survey.players:.0f} dB below full scale")
    if meter.margin < inf:
        remedy = NOISY if meter.margin < DIN_DB and "noise" not in troubles else None
        report.add("Background", f"your voice is {meter.margin:.0f} dB above it, and {DIN_DB:.0f} are needed", remedy)
    if TEST_WORDS in plain(heard):
        report.add("Test words", f'heard "{heard}"')
    elif heard:
        advice = "Put the microphone in the middle of the table, within a metre of everyone, and speak towards it."
        report.add("Test words", f'heard "{heard}" for "{TEST_WORDS}"', advice)
    else:
        advice = "If you spoke, turn the input level up in the system's settings, or choose another --microphone."
        report.add("Test words", "heard nobody", advice)


def _check_signal(report: Report, room: LiveRoom, speaker: Speaker) -> None:
    found = None
    if room.path.measured is not None and (line := next(iter(speaker.render(TEST_SOUND)), None)):
        _say(room, LAST)
        probe = Probe(line)

        def test() -> str | None:
            echo = room.echo_of(probe.clip)
            return probe.judge(*echo) if echo else None

        found = test()
        if found != RAW and (again := test()) != found:  # A cough can look like either, so it has to show twice.
            found = third if (third := test()) in (found, again) else None
    if found is None:
        advice = "The test needs a quiet room, and a speaker that the microphone hears well."
        report.add("Signal", "not tested for gain control or noise suppression", advice, grave=False)
    elif found != RAW:
        advice = f"The host goes by loudness to tell players from music and from talk further off. {UNPROCESS}"
        report.add("Signal", f"altered by {found}", advice)
    else:
        report.add("Signal", "no sign of gain control or noise suppression")


def _test_words(room: LiveRoom, recogniser: Recogniser, meter: ActivityMeter) -> str:
    heard = ""
    for request in REQUESTS:
        _say(room, request)
        if (samples := _utterance(room, meter)) is not None:
            # With no hints, since a recogniser that is told what to expect can find it in noise.
            heard = recogniser.transcribe(samples, Hints()).text or heard
        if TEST_WORDS in plain(heard):
            break
    return heard


def _utterance(room: LiveRoom, meter: ActivityMeter) -> Samples | None:
    frames: list[Samples] = []
    speech: list[int] = []
    for frame in _frames(room, ANSWER_S):
        if meter.hear(frame, len(frames) * FRAME_S).sound == Sound.SPEECH:
            speech.append(len(frames))
        frames.append(frame)
        if len(speech) > 5 and (len(frames) - speech[-1]) * FRAME_S > PAUSE_S:
            break
    return np.concatenate(frames[max(0, speech[0] - 12) :]) if speech else None


def _sound(room: LiveRoom, seconds: float) -> Iterator[Samples]:
    while seconds > 0:
        heard = room.listen()
        seconds -= seconds_in(heard)
        if isinstance(heard, Fault):
            raise MicrophoneFailed(heard.reason)
        if isinstance(heard, Audio):
            yield heard.samples


def _frames(room: LiveRoom, seconds: float) -> Iterator[Samples]:
    return (frame for frame in in_pieces(_sound(room, seconds), FRAME) if len(frame) == FRAME)


def _say(room: LiveRoom, text: str) -> None:
    room.speak([Line(text)], lambda line: print(f"  > {line.text}", flush=True))
