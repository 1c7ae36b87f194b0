"""Bad input gets one clear line and the right exit status."""

import subprocess
import sys

import pytest

from facilitator import __version__
from facilitator.cli.main import run
from facilitator.plumbing import paths
from facilitator.plumbing.errors import BadInput
from facilitator.store.config import load_config

FOUR = ["--players", "Ann,Ben,Cy,Di"]


def facilitator(*args, stdin="", **options):
    command = [sys.executable, "-m", "facilitator", *map(str, args)]
    return subprocess.run(command, input=stdin, text=True, capture_output=True, timeout=120, **options)


@pytest.mark.parametrize(
    ("args", "cause"),
    [
        (["play", "chess"], "invalid choice"),
        (["dance"], "invalid choice"),
        (["play", "grumpy", "--players", "Ann,Ben"], "tie at 28"),
        (["play", "improv", "--players", "A,B,C,D,E,F,G,H,I"], "2 to 8 players, not 9"),
        (["play", "improv", "--players", "Zoë,Ben,zoe"], "two players are called"),
        (["play", "improv", "--players", "Ann,,Ben,Cy"], "no name"),
        (["play", "improv", "--players", "Ann:old,Ben,Cy"], "'old' is not an age"),
        (["play", "improv", "--players", "Ann:-3,Ben,Cy"], "years old"),
        (["play", "improv", "--players", "Referee,Ben,Cy"], "wake word"),
        (["play", "improv", "--timer", "0"], "timer must last"),
        (["play", "improv", *FOUR, "--timer", "nan"], "timer must last"),
        (["play", "improv", *FOUR, "--hesitation", "0.1"], "hesitation must last"),
        (["play", "improv", *FOUR, "--allow", "Zed:5"], "not one of the players"),
        (["play", "improv", *FOUR, "--max-wager", "15"], "house limit"),
        (["play", "grumpy", *FOUR, "--round", "2"], "one round of improv"),
        (["play", "improv", *FOUR, "--round", "6"], "from 1 to 5"),
        (["play", "grumpy", *FOUR, "--wake", "!"], "wake word"),
        (["play", "grumpy", *FOUR, "--save", __file__], "already exists"),
        (["play", "grumpy", *FOUR, "--decks", "no-such-folder"], "no-such-folder"),
        (["play", "grumpy", *FOUR, "--wake", "pass"], "already means"),
        (["play", "grumpy", "--players", "Ann,Ben,Nobody"], "already means"),
        (["resume"], "no unfinished game"),
        (["resume", __file__], "not a saved game"),
        (["replay", "no-such.wav", "--game", "grumpy", *FOUR], "no-such.wav"),
        (["hear", __file__, "--expect", "token"], "test_errors.py"),
        (["hear", "clip.wav", "--expect", "nouns"], "--choices"),
    ],
)
def test_bad_arguments_are_refused_before_anything_starts(args, cause):
    with pytest.raises(BadInput, match=cause):
        run(args)
    assert not list(paths.saves_dir().glob("*"))


def test_an_error_is_one_line_with_status_2():
    result = facilitator("replay", "-", "--game", "grumpy", "--players", "Ann,Ben")
    assert (result.returncode, result.stdout, len(result.stderr.splitlines())) == (2, "", 1)


@pytest.mark.slow
def test_a_recording_that_runs_out_has_status_3_and_a_quit_has_0():
    args = ("replay", "-", "--game", "grumpy", *FOUR)
    assert facilitator(*args, stdin="say ready\n").returncode == 3
    assert facilitator(*args, stdin="say referee quit\nsay yes\n").returncode == 0
    assert not paths.data_dir().joinpath("memory.db").exists()


@pytest.mark.slow
def test_version_and_help_go_to_standard_output():
    assert facilitator("--version").stdout == f"facilitator {__version__}\n"
    assert "replay" in facilitator("--help").stdout
    assert str(paths.config_file().name) in facilitator("play", "--help").stdout


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_preferences_are_read_however_the_editor_saved_them(encoding):
    paths.config_file().write_text('timer = 45\r\nmicrophone = "Café"\r\n', encoding=encoding)
    assert (load_config().timer, load_config().microphone, load_config().voice) == (45, "Café", "piper")


def test_preferences_as_a_word_processor_or_a_web_page_leaves_them():
    paths.config_file().write_bytes('timer\xa0= "45"\rwake = “Jeeves”'.encode())
    assert (load_config().timer, load_config().wake) == (45, "Jeeves")


@pytest.mark.parametrize("name", ["config.toml", "config.toml.txt", "config.TOML", "Config.toml.TXT", "config.txt"])
def test_preferences_copied_from_the_docs_into_notepad(name):
    text = '```toml\nVoice = "John"\nengine = "Vosk "\nmicrophone = "Cafe\u0301"\n```\n'
    paths.config_file().with_name(name).write_text(text, encoding="utf-8")
    assert (load_config().voice, load_config().engine, load_config().microphone) == ("john", "vosk", "Café")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("timr = 45", "no preference 'timr'; use .*timer"),
        ('timer = "long"', "timer"),
        ("timer 45", "line 1"),
        pytest.param("a." * 50_000 + "a = 1", "10,000 bytes at most", id="huge"),
        pytest.param("timer = " + "[" * 5000, "config.toml: ", id="nested"),
        ("\nwake = Umpire", 'line 2.*like wake = "Umpire"'),
        ('voice = "bob"', "no voice 'bob'; use piper, system"),
    ],
)
def test_a_bad_preference_is_named(text, cause):
    paths.config_file().write_text(text)
    with pytest.raises(BadInput, match=cause):
        load_config()


def test_two_files_of_preferences_are_refused():
    for name in ("config.txt", "config.toml.txt"):
        paths.config_file().with_name(name).write_text("timer = 45")
    with pytest.raises(BadInput, match="keep one"):
        load_config()
