"""The real program, from the set-up to the result, for a table with nothing but phones."""

import json
import os
import re
import subprocess
import sys

import pytest

from tests.views.board.test_guests import ANN, BEN, SPARE
from tests.views.board.test_kit import Better
from tests.views.board.test_server import eventually

PHONES = {ANN: "Ann", BEN: "Ben", SPARE: "Cy"}
PROGRAM = """
import sys
import wakepy
from facilitator.cli import main, session
from facilitator.views.board import server

server.lan_address = lambda: "127.0.0.1"
host_game = session.host_game
session.host_game = lambda *given: print(wakepy.current_mode().name, file=sys.stderr) or host_game(*given)
main.main()
"""


def until(program, words):
    return next(line for line in program.stdout if words in line)


@pytest.mark.realtime
def test_it_plays_with_the_machine_held_awake_and_its_recording_replays(tmp_path):
    (tmp_path / "sounddevice.py").write_text("raise OSError('PortAudio library not found')")
    environment = os.environ | {"PYTHONPATH": str(tmp_path), "WAKEPY_FAKE_SUCCESS": "1"}
    options = ["--rounds", "2", "--record", tmp_path / "tape", "--json", "--port", "0", "--voice", "system"]
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen([sys.executable, "-c", PROGRAM, *options], **pipes, text=True, env=environment) as program:
        try:
            print("grumpy\nAnn, Ben and Cy\nyes\nyou deal\nno\nphones", file=program.stdin, flush=True)
            table = Better(re.search(r"http://[^\"]+", until(program, "Phones join at"))[0])
            until(program, "Scan the code")
            assert [table.pick(*phone) for phone in PHONES.items()] == [204] * 3
            for number, token in ((1, "7"), (2, "3")):
                until(program, f'"number": {number}')
                until(program, '"asked"')
                eventually(lambda: table.sees(ANN)["own"]["kit"]["slip"])
                assert table.lay(ANN, "A", token) == 204
                if number == 1:
                    # A replay that did not know of the phones would go on without them here.
                    print("ready", file=program.stdin, flush=True)
                    until(program, "Waiting for Ben and Cy")
                assert [table.lay(BEN, "A", token), table.lay(SPARE, "B", token)] == [204] * 2
            result = json.loads(until(program, '"finished"'))
            assert (program.wait(60), program.stderr.read()) == (0, "keep.presenting\n")
        finally:
            program.kill()
    assert result["scores"] == {"Ann": 10, "Ben": 10, "Cy": 0}

    command = [sys.executable, "-m", "facilitator", "replay", tmp_path / "tape", "--json"]
    replayed = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    assert "as said" not in replayed
    assert json.loads(replayed.splitlines()[-1])["scores"] == result["scores"]
