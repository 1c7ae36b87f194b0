import argparse
import re
import subprocess
import sys

import pytest

from facilitator import models
from facilitator.cli import models as command
from facilitator.models.manifest import manifest
from facilitator.plumbing import paths
from facilitator.plumbing.errors import BadInput


def supply(folder, *files):
    for file in files:
        (folder / file).parent.mkdir(parents=True, exist_ok=True)
        (folder / file).write_text("supplied")


def run(*arguments):
    parser = argparse.ArgumentParser()
    command.configure(parser)
    return command.run(parser.parse_args(arguments))


@pytest.mark.parametrize("model", manifest().values(), ids=list(manifest()))
def test_every_model_has_a_checked_source_and_a_documented_licence(model):
    assert model.holds
    assert model.sources
    for source in model.sources:
        assert re.fullmatch("[0-9a-f]{64}", source.sha256)
        assert source.size > 0
        assert source.url.startswith("https://") != ("==" in source.requirement)
        assert "huggingface.co" not in source.url or re.search("/resolve/[0-9a-f]{40}/", source.url)
    page = (paths.bundled("models").parent / "docs" / "models.md").read_text(encoding="utf-8")
    assert re.search(rf"^\| `{re.escape(model.name)}` .*{model.licence}", page, re.MULTILINE)


def test_a_supplied_folder_is_used_without_loading_anything_heavy(folder):
    supply(folder / "piper", *manifest()["piper"].holds)
    code = "import sys; from facilitator import models; print(models.ensure('piper')); print(*sys.modules)"
    path, modules = subprocess.check_output([sys.executable, "-c", code], text=True).splitlines()
    assert path == str(folder / "piper")
    assert {"numpy", "huggingface_hub", "tqdm", "filelock", "ctranslate2"}.isdisjoint(modules.split())


VOSK = manifest()["vosk"].holds
LARGE = [file.replace("HCLr", "HCLG").replace("Gr.fst", "words.txt") for file in VOSK if "disambig" not in file]
FLAT = [file if "ivector" in file else file.split("/")[1] for file in VOSK if file != "conf/model.conf"]


@pytest.mark.parametrize(
    ("name", "files", "english"),
    [
        ("vosk-model-small-en-in-0.4", VOSK, True),
        ("vosk-model-en-us-0.22", LARGE, True),
        ("vosk-model-small-en-us-0.3", FLAT, True),
        ("vosk-model-small-ko-0.22", VOSK, False),
        *(("vosk-model-small-en-us-0.15", set(VOSK) - {lost}, False) for lost in VOSK),
    ],
)
def test_only_a_whole_english_vosk_model_counts(folder, name, files, english):
    supply(folder / name, *files)
    assert models.vosk_english() == (folder / name if english else None)


def test_the_list_shows_what_is_there_and_fetches_nothing(folder, capsys):
    supply(folder / "silero", "silero_vad.onnx")
    assert run() == 0
    out = capsys.readouterr().out
    for row in ("silero +ready", "piper +missing", "vosk +optional", "Whisper recognises"):
        assert re.search(f"^{row}", out, re.MULTILINE)
    assert list(folder.iterdir()) == [folder / "silero"]


def test_asking_for_vosk_says_that_it_is_in_use(folder, capsys):
    supply(manifest()["vosk"].path, *manifest()["vosk"].holds)
    assert run("vosk") == 0
    assert "Vosk recognises the words" in capsys.readouterr().out


def test_an_unknown_name_is_refused_before_anything_is_fetched(folder):
    with pytest.raises(BadInput, match=r"no model called 'vosc'.*vosk"):
        run("vosc")
    assert not folder.exists()


def test_a_checkout_keeps_its_models_whatever_the_home(tmp_path, monkeypatch):
    monkeypatch.delenv("FACILITATOR_MODELS", raising=False)
    monkeypatch.setenv("FACILITATOR_HOME", str(tmp_path))
    assert (paths.models_dir() / "manifest.toml").is_file()
    for path in (paths.data_dir(), paths.saves_dir(), paths.cache_dir(), paths.config_file()):
        assert path.is_relative_to(tmp_path)
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize("module", ["facilitator.hearing.activity", "facilitator.speaking.piper"])
def test_telemetry_is_off_before_onnx_runtime_loads(module, monkeypatch):
    monkeypatch.delenv("ORT_DISABLE_TELEMETRY")
    code = f"import os, sys, {module}; print(os.environ['ORT_DISABLE_TELEMETRY'], 'onnxruntime' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).split() == ["1", "False"]


def test_a_folder_is_filled_for_a_machine_that_is_never_online(folder, tmp_path, monkeypatch):
    usual = [model for model in manifest().values() if model.first_run]
    for model in usual:
        supply(model.path, *model.holds)
    for _ in range(2):
        assert run("--to", str(tmp_path / "stick")) == 0
    monkeypatch.setenv("FACILITATOR_MODELS", str(tmp_path / "stick"))
    assert [model for model in manifest().values() if model.ready] == usual


@pytest.mark.parametrize("name", [model.name for model in manifest().values() if model.first_run])
def test_a_model_is_not_ready_with_any_one_of_its_files_gone(name, tmp_path, monkeypatch):
    whole = models.ensure(name)
    files = {file.relative_to(whole) for file in whole.rglob("*") if file.is_file()}
    for number, lost in enumerate([None, *files]):
        monkeypatch.setenv("FACILITATOR_MODELS", str(tmp_path / str(number)))
        supply(manifest()[name].path, *files - {lost})
        assert manifest()[name].ready == (lost is None), lost


def test_a_whisper_converted_elsewhere_has_its_vocabulary_as_text(folder):
    supply(folder / "whisper-tiny.en", "model.bin", "config.json", "tokenizer.json", "vocabulary.txt")
    assert models.present("whisper-tiny.en") == folder / "whisper-tiny.en"
