"""A private PulseAudio server as a sound card: what goes to the sink `speaker` leaks into the sink `table`,
and the microphone hears `table`. Players talk by playing into it."""

import contextlib
import ctypes.util
import os
import shutil
import signal
import subprocess
import tempfile
import time
from pathlib import Path

import numpy as np

from facilitator.hearing.audio import RATE

RAW = ["--raw", "--format=float32le", f"--rate={RATE}", "--channels=1"]


def missing():
    """The Debian packages that a virtual card needs and this machine lacks."""
    found = {
        "pulseaudio": shutil.which("pulseaudio"),
        "pulseaudio-utils": shutil.which("pacat"),
        "libasound2-plugins": any(Path("/usr/lib").glob("*/alsa-lib/libasound_module_pcm_pulse.so")),
        "libportaudio2": ctypes.util.find_library("portaudio"),
        "flite": shutil.which("flite"),
    }
    return [package for package, there in found.items() if not there]


def is_driver(pid):
    with contextlib.suppress(OSError):
        return "room.live.device.driver" in Path(f"/proc/{pid}/cmdline").read_text()
    return False


def drivers(parent="self"):
    """The children of this process that hold a sound card."""
    children = []
    for listing in Path(f"/proc/{parent}/task").glob("*/children"):
        with contextlib.suppress(OSError):
            children += map(int, listing.read_text().split())
    return list(filter(is_driver, children))


class VirtualCard:
    def __init__(self, delay_ms=30):
        # A socket's path must be short, which pytest's folders are not.
        self.folder = Path(tempfile.mkdtemp(prefix="card"))
        self._leak = f"module-loopback source=speaker.monitor sink=table latency_msec={delay_ms} adjust_time=0"
        self._children = []
        # All that ALSA is told, so that no test can fall back on a real microphone.
        (self.folder / "alsa.conf").write_text("pcm.pulse { type pulse }\npcm.default { type pulse }\n")
        self.env = {
            "PULSE_SERVER": f"unix:{self.folder}/socket",
            "PULSE_COOKIE": str(self.folder / "cookie"),
            "PULSE_SINK": "speaker",
            "PULSE_SOURCE": "table.monitor",
            "ALSA_CONFIG_PATH": str(self.folder / "alsa.conf"),
        }
        np.random.default_rng(1).normal(0, 0.0005, 300 * RATE).astype("<f4").tofile(self.folder / "hiss")
        self.plug_in()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.unplug()
        shutil.rmtree(self.folder, ignore_errors=True)

    def plug_in(self):
        (self.folder / "socket").unlink(missing_ok=True)
        (self.folder / "card.pa").write_text(
            "load-module module-null-sink sink_name=speaker rate=48000 channels=1 norewinds=1\n"
            "load-module module-null-sink sink_name=table rate=48000 channels=1 norewinds=1\n"
            "load-module module-null-sink sink_name=stereo rate=48000 channels=2 norewinds=1\n"
            "load-module module-null-sink sink_name=interface rate=48000 channels=4 norewinds=1"
            " channel_map=front-left,front-right,rear-left,rear-right\n"
            f"load-module {self._leak}\n"
            f"load-module module-native-protocol-unix socket={self.folder}/socket auth-anonymous=1\n"
        )
        self._server = self._start(
            *["pulseaudio", "-n", "-F", self.folder / "card.pa", "--daemonize=no", "--use-pid-file=no"],
            *["--exit-idle-time=-1", "--realtime=no", "--high-priority=no"],
            HOME=str(self.folder),
            XDG_CONFIG_HOME=str(self.folder),
            XDG_RUNTIME_DIR=str(self.folder),
            DBUS_SESSION_BUS_ADDRESS=f"unix:path={self.folder}/no-bus",
        )
        deadline = time.monotonic() + 30
        while self._start("pactl", "info").wait():
            assert time.monotonic() < deadline, "PulseAudio did not start"
            time.sleep(0.05)
        self._start("pacat", *RAW, "--latency-msec=500", "-d", "table", self.folder / "hiss")
        self._wait_for_hiss()

    def _wait_for_hiss(self):
        """An idle sink takes up to 2 s to start, and until then the microphone would seem muted."""
        command = ["parec", *RAW, "--latency-msec=30", "-d", "table.monitor"]
        with subprocess.Popen(command, env=os.environ | self.env, stdout=subprocess.PIPE) as recorder:
            heard = any(any(recorder.stdout.read(RATE // 5)) for _ in range(600))
            recorder.kill()
        assert heard, "the virtual microphone is silent"

    def unplug(self):
        while self._children:
            child = self._children.pop()
            child.kill()
            child.wait()

    def freeze(self):
        self._server.send_signal(signal.SIGSTOP)

    def thaw(self):
        self._server.send_signal(signal.SIGCONT)
        # The leak would otherwise stay late by as long as the freeze lasted, as no real room does.
        self.control("unload-module", "module-loopback")
        self.control("load-module", *self._leak.split())

    def control(self, *words):
        assert self._start("pactl", *words).wait(30) == 0

    def mute(self, muted):
        self.control("set-source-mute", "table.monitor", str(int(muted)))

    def say(self, samples, sink="table", channel="mono"):
        """Start a player talking, and return the process that ends when they have."""
        with tempfile.NamedTemporaryFile(dir=self.folder, delete=False) as file:
            file.write(np.asarray(samples, "<f4").tobytes())
        layout = [] if channel == "mono" else [f"--channel-map={channel}", "--no-remix"]
        return self._start("pacat", *RAW, *layout, "--latency-msec=60", "-d", sink, file.name)

    def _start(self, *command, **env):
        child = subprocess.Popen(
            command,
            env=os.environ | self.env | env,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
        )
        self._children.append(child)
        return child
