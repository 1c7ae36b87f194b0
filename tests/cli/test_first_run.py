import sys
from types import SimpleNamespace

import pytest

from facilitator import models
from facilitator.cli import first_run
from facilitator.hearing.recognisers import engines, speed
from facilitator.models.manifest import manifest
from facilitator.plumbing.errors import FacilitatorError

BASE, TINY = "whisper-base.en", "whisper-tiny.en"


@pytest.fixture
def fetched(tmp_path, monkeypatch):
    """The names of the models downloaded, into an empty folder."""
    names = set()

    def install(model):
        names.add(model.name)
        for file in model.holds:
            (model.path / file).parent.mkdir(parents=True, exist_ok=True)
            (model.path / file).touch()

    monkeypatch.setenv("FACILITATOR_MODELS", str(tmp_path))
    monkeypatch.setattr("facilitator.models.install.install", install)
    return names


@pytest.mark.parametrize(
    ("engine", "game", "voice", "wanted"),
    [
        ("whisper", "grumpy", "piper", {BASE, "piper"}),
        ("whisper-light", "grumpy", "system", {TINY}),
        ("whisper-light", "improv", "system", {TINY, "voiceprint"}),
        ("whisper-light", None, "system", {TINY, "voiceprint"}),
    ],
)
def test_only_what_this_game_needs_is_fetched(fetched, engine, game, voice, wanted, capsys):
    assert first_run.prepare(engine, game, voice, plain=True) == engine
    assert fetched & {BASE, TINY, "piper", "voiceprint", "silero"} == {"silero", *wanted}
    assert (
        f"Downloading {sum(manifest()[name].download_size for name in fetched) / 1e6:.0f} MB" in capsys.readouterr().err
    )
    first_run.prepare(engine, game, voice, plain=True)
    assert capsys.readouterr().err == ""


@pytest.mark.parametrize(
    ("game", "voice", "wanted"),
    [
        (None, "piper", {"piper", "piper-john"}),
        ("improv", "piper", {"piper"}),
        ("grumpy", "ljspeech", {"piper"}),
        ("grumpy", "cori", {"piper-cori"}),
    ],
)
def test_a_voice_is_fetched_for_its_character_or_by_choice(fetched, game, voice, wanted):
    first_run.prepare("whisper-light", game, voice)
    assert {name for name in fetched if name.startswith("piper")} == wanted


def test_a_machine_that_went_offline_with_one_voice_still_plays(fetched, monkeypatch, capsys):
    def offline(model):
        raise FacilitatorError("no network")

    first_run.prepare("whisper-light", "grumpy", "ljspeech")
    monkeypatch.setattr("facilitator.models.install.install", offline)
    assert first_run.prepare("whisper-light", "grumpy", "piper") == "whisper-light"
    assert "uses its usual one" in capsys.readouterr().err


def test_vosk_needs_no_whisper_and_the_spare_is_not_fetched_in_mid_game(fetched):
    models.ensure("vosk")
    assert first_run.prepare(None, "grumpy", "system") == "vosk"
    with pytest.raises(FacilitatorError, match="is missing"):
        engines.load_recogniser("whisper")
    assert fetched.isdisjoint({BASE, TINY})


@pytest.mark.parametrize(("seconds", "engine"), [(0.12, "whisper"), (0.9, "whisper-light")])
def test_the_machine_is_measured_once_and_only_a_slow_one_fetches_the_small_model(
    fetched, monkeypatch, seconds, engine
):
    monkeypatch.setattr(speed, "measure", lambda _: seconds)
    assert first_run.prepare(None, "grumpy", "piper") == engine
    assert (TINY in fetched) == (engine == "whisper-light")
    monkeypatch.setattr(speed, "measure", lambda _: 1 - seconds)
    assert first_run.prepare(None, "grumpy", "piper") == engine
    monkeypatch.setattr(speed.platform, "node", lambda: "the machine that the folder was copied to")
    assert first_run.prepare(None, "grumpy", "piper") != engine


@pytest.mark.slow
def test_the_measurement_runs_the_real_model():
    assert speed.measure(models.ensure(BASE)) > 0


def test_a_missing_visual_c_runtime_is_explained(monkeypatch):
    def fail(_):
        raise ImportError("DLL load failed while importing onnxruntime_pybind11_state: Module not found.")

    monkeypatch.setattr(first_run, "sys", SimpleNamespace(platform="win32", stderr=sys.stderr))
    monkeypatch.setattr(first_run, "import_module", fail)
    with pytest.raises(FacilitatorError, match=r"Visual C\+\+ runtime"):
        first_run.prepare("whisper", "grumpy", "piper")
