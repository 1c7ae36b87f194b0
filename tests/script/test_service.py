"""The systemd unit, as systemd reads it, and its command as systemd stops it."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

SCRIPTS = Path(__file__).parents[2] / "script"


@pytest.mark.skipif(not shutil.which("systemd-analyze"), reason="needs systemd")
def test_errors_go_to_the_journal_and_the_transcript_does_not(tmp_path):
    (tmp_path / "facilitator").symlink_to(SCRIPTS.parent)
    env = os.environ | {"HOME": str(tmp_path), "XDG_RUNTIME_DIR": str(tmp_path)}
    command = ["systemd-analyze", "--user", "verify", SCRIPTS / "facilitator.service"]
    verdict = subprocess.run(command, env=env, capture_output=True, text=True)
    assert verdict.returncode == 0 and "facilitator.service" not in verdict.stderr
    read = subprocess.run(command, env=env | {"SYSTEMD_LOG_LEVEL": "debug"}, capture_output=True, text=True).stdout
    assert "StandardOutput: null" in read and "StandardError: journal" in read


@pytest.mark.skipif(sys.platform == "win32", reason="needs signals")
@pytest.mark.parametrize("typed", ["", "referee let's play\n"], ids=["waiting", "playing"])
def test_a_plain_stop_is_no_failure(tmp_path, typed):
    (tmp_path / "sounddevice.py").write_text("raise OSError('PortAudio library not found')")
    env = os.environ | {"PYTHONPATH": os.pathsep.join([str(tmp_path), *sys.path])}
    options = ["grumpy", "--players", "Ann,Ben,Cy", "--wait", "--json", "--port", "0"]
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    with subprocess.Popen([sys.executable, "-m", "facilitator", "play", *options], env=env, text=True, **pipes) as box:
        print(typed, end="", file=box.stdin, flush=True)
        assert any(('"ready"' if typed else '"said"') in line for line in box.stdout)
        box.terminate()
        assert box.wait(60) == 0
        assert "facilitator:" not in box.stderr.read()
