import pytest

from benchmarks.party.sitting import NETWORKS
from facilitator.games.improv.referee.voices.voices import Voices

ALL = ("Ann", "Ben", "Cy", "Di")


@pytest.fixture
def voices(throats):
    voices = Voices(NETWORKS)
    throats.enrol(voices, ALL[:3])
    return voices


def test_too_short_an_introduction_is_refused(throats, voices):
    throats.speak(voices, "Di", 50, 2)
    assert not voices.learn("Di", 50, 52)
    assert not voices.knows("Di")


@pytest.mark.parametrize("speaker", ALL[:3])
def test_a_second_of_speech_names_its_speaker(throats, voices, speaker):
    throats.speak(voices, speaker, 50, 1)
    assert voices.identify(50, 51) == speaker


def test_nobody_is_named_for_silence_a_stranger_or_a_table_with_a_voice_unlearnt(throats, voices):
    throats.speak(voices, "Stranger", 50, 1)
    throats.speak(voices, "Ann", 60, 1)
    assert [voices.identify(40, 41), voices.identify(50, 51), voices.identify(60, 61, ALL)] == [None] * 3


def test_twins_are_alike_and_never_named(throats, voices):
    throats.speak(voices, "Ben", 50, 10)
    assert voices.learn("Di", 50, 58)
    assert [voices.alike(player) for player in ALL] == [None, "Di", None, "Ben"]
    assert voices.identify(58, 60) is None
    voices.forget("Di")
    assert (voices.knows("Di"), voices.alike("Ben"), voices.identify(58, 60)) == (False, None, "Ben")


def test_old_prints_are_let_go(throats, voices):
    throats.speak(voices, "Ann", 50, 600)
    assert (voices.identify(50, 52), voices.identify(648, 650)) == (None, "Ann")
