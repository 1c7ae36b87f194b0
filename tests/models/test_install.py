import hashlib
import io
import os
import pickle
import random
import subprocess
import sys
import time
import zipfile
from dataclasses import replace

import pytest

from facilitator import models
from facilitator.models.install import install
from facilitator.models.manifest import Model, Source, manifest
from facilitator.plumbing.errors import FacilitatorError

WEIGHTS = random.Random(1).randbytes(400_000)
BLOCK = 65_536


def toy(source, **changes):
    return replace(Model("toy", "A test", "MIT", True, ("weights",), (source,), "copy"), **changes)


def zipped(files):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return content.getvalue()


def files_in(folder):
    found = (file for file in folder.rglob("*") if file.is_file() and file.suffix != ".lock")
    return {file.relative_to(folder).as_posix(): file.read_bytes() for file in found}


def test_a_download_shows_progress_on_stderr_and_leaves_only_the_model(host, folder, capsys):
    install(toy(host.offer("weights", WEIGHTS)))
    assert files_in(folder) == {"toy/weights": WEIGHTS}
    out, err = capsys.readouterr()
    assert out == ""
    assert "Fetching toy: 100%" in err


def test_a_dropped_connection_is_picked_up_where_it_stopped(host, folder):
    host.allowances = [BLOCK, 2 * BLOCK]
    install(toy(host.offer("weights", WEIGHTS)))
    assert host.asked == [0, BLOCK, 3 * BLOCK]
    assert files_in(folder) == {"toy/weights": WEIGHTS}


def test_a_connection_that_was_working_gets_time_to_come_back(host, folder):
    host.allowances = [BLOCK, *[0] * 40, BLOCK, *[0] * 40]
    install(toy(host.offer("weights", WEIGHTS)))
    assert files_in(folder) == {"toy/weights": WEIGHTS}


def test_so_does_one_that_drops_between_two_files(host, folder):
    install(toy(host.offer("weights", WEIGHTS), name="first"))
    host.allowances = [0] * 40
    install(toy(host.offer("weights", WEIGHTS)))
    assert files_in(folder) == {"first/weights": WEIGHTS, "toy/weights": WEIGHTS}


def test_a_host_that_turns_busy_is_given_a_pause_between_tries(host, folder):
    host.allowances, host.busy = [BLOCK], [2, 3]
    install(toy(host.offer("weights", WEIGHTS)))
    assert (files_in(folder), len(host.pauses)) == ({"toy/weights": WEIGHTS}, 2)


@pytest.fixture
def interrupted(host, folder):
    model = toy(host.offer("weights", WEIGHTS))
    host.allowances = [2 * BLOCK] + [0] * 200
    with pytest.raises(FacilitatorError):
        install(model)
    assert not model.path.exists()
    host.asked.clear()
    host.allowances.clear()
    return model


def test_the_next_run_resumes(host, folder, interrupted):
    install(interrupted)
    assert host.asked == [2 * BLOCK]
    assert files_in(folder) == {"toy/weights": WEIGHTS}


def test_a_host_that_cannot_resume_starts_again(host, folder, interrupted):
    host.ranges = False
    install(interrupted)
    assert files_in(folder) == {"toy/weights": WEIGHTS}


def test_a_damaged_leftover_is_fetched_afresh(host, folder, interrupted):
    [leftover] = folder.rglob("weights")
    leftover.write_bytes(bytes(2 * BLOCK))
    install(interrupted)
    assert host.asked == [2 * BLOCK, 0]
    assert files_in(folder) == {"toy/weights": WEIGHTS}


@pytest.mark.parametrize("served", [WEIGHTS[::-1], WEIGHTS + b"more"], ids=["other", "longer"])
def test_a_wrong_checksum_is_refused_and_nothing_kept(host, folder, served):
    model = toy(host.offer("weights", WEIGHTS))
    host.offer("weights", served)
    with pytest.raises(FacilitatorError, match="weights does not match its checksum"):
        install(model)
    assert files_in(folder) == {}


def test_a_file_that_is_gone_names_the_answer(host, folder):
    model = toy(host.offer("weights", WEIGHTS))
    host.files.clear()
    with pytest.raises(FacilitatorError, match="answered 404"):
        install(model)


def test_no_network_is_one_line_that_says_what_to_do(host, folder, monkeypatch, capsys):
    monkeypatch.setattr("huggingface_hub.constants.ENDPOINT", host.url)
    host.stop()
    with pytest.raises(FacilitatorError) as caught:
        models.ensure("piper")
    [line] = str(caught.value).splitlines()
    assert "no connection to 127.0.0.1" in line
    assert "`facilitator models piper`" in line
    assert str(folder / "piper") in line
    assert capsys.readouterr() == ("", "")


def test_a_folder_that_cannot_be_written_is_named(host, folder):
    folder.write_text("a file in the way")
    with pytest.raises(FacilitatorError, match="Cannot put the toy model in"):
        install(toy(host.offer("weights", WEIGHTS)))


def test_two_processes_download_once(host, folder):
    model = toy(host.offer("weights", WEIGHTS))
    code = "import pickle, sys; from facilitator.models.install import install; install(pickle.load(sys.stdin.buffer))"

    def start():
        process = subprocess.Popen([sys.executable, "-c", code], stdin=subprocess.PIPE, stderr=subprocess.PIPE)
        process.stdin.write(pickle.dumps(model))
        process.stdin.flush()
        return process

    host.open.clear()
    with start() as first:
        while not host.asked and first.poll() is None:
            time.sleep(0.01)
        with start() as second:
            assert b"Waiting for another" in second.stderr.readline()
            host.open.set()
            assert (first.wait(30), second.wait(30)) == (0, 0)
    assert host.asked == [0]
    assert files_in(folder) == {"toy/weights": WEIGHTS}


def test_a_source_put_in_the_folder_by_hand_is_used_and_kept(host, folder):
    archive = zipped({"inner/weights": WEIGHTS})
    model = toy(host.offer("toy.zip", archive), recipe="unzip", inside="inner/weights")
    model.path.mkdir(parents=True)
    (model.path / "toy.zip").write_bytes(archive)
    install(model)
    assert host.asked == []
    assert files_in(folder) == {"toy/weights": WEIGHTS, "toy/toy.zip": archive}


@pytest.fixture
def wheel(tmp_path, monkeypatch):
    """A wheel that only pip's configuration leads to, and whose dependency does not exist."""
    content = zipped(
        {
            "toy/data/weights": WEIGHTS,
            "toy/__init__.py": "raise SystemExit",
            "toy-1.dist-info/METADATA": "Metadata-Version: 2.1\nName: toy\nVersion: 1\nRequires-Dist: absent\n",
            "toy-1.dist-info/WHEEL": "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n",
        }
    )
    name = "toy-1-py3-none-any.whl"
    (tmp_path / name).write_bytes(content)
    monkeypatch.setenv("PIP_CONFIG_FILE", os.devnull)
    monkeypatch.setenv("PIP_NO_INDEX", "1")
    monkeypatch.setenv("PIP_FIND_LINKS", tmp_path.as_uri())
    return Source(name, len(content), hashlib.sha256(content).hexdigest(), requirement="toy==1")


def test_one_file_is_read_out_of_a_wheel(wheel, folder):
    install(toy(wheel, recipe="unzip", inside="toy/data/weights"))
    assert files_in(folder) == {"toy/weights": WEIGHTS}


def test_a_wheel_that_pip_cannot_get_is_one_line(wheel, folder, capfd):
    with pytest.raises(FacilitatorError, match="pip could not download toy==2"):
        install(toy(replace(wheel, requirement="toy==2")))
    assert capfd.readouterr() == ("", "")


def vosk_from(host, names):
    vosk = manifest()["vosk"]
    return replace(vosk, sources=(host.offer("vosk.zip", zipped({vosk.inside + name: name for name in names})),))


def test_fetching_vosk_makes_it_the_english_model(host, folder):
    names = [*manifest()["vosk"].holds, "ivector/final.ie"]
    assert models.vosk_english() is None
    install(vosk_from(host, names))
    assert models.vosk_english() == folder / "vosk-model-small-en-us-0.15"
    assert files_in(models.vosk_english()) == {name: name.encode() for name in names}


def test_an_archive_that_is_not_a_whole_model_is_refused(host, folder):
    with pytest.raises(FacilitatorError, match=r"has no conf/mfcc\.conf"):
        install(vosk_from(host, ["am/final.mdl"]))
    assert models.vosk_english() is None
