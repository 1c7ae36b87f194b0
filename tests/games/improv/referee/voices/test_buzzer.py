"""Whose voice the buzzer caught."""

import pytest

from facilitator.games.improv.referee.calls import Ejection
from facilitator.hearing.observations import Sound

ALL = ("Ann", "Ben", "Cy", "Di")


def test_a_turn_that_ends_in_a_voice_like_nobodys_asks(play):
    game = play(seconds=8, known=ALL)
    game.talk("Ann", 5.5)
    game.wait(0.4)
    game.talk(game.throats.blend(Ann=1, Ben=1, Stranger=3), 3)
    assert set(game.verdict.suspects[:2]) == {"Ann", "Ben"}


@pytest.mark.parametrize("voice", ["Ann", "Ben"])
def test_when_the_buzzer_drowns_the_room_the_last_word_must_be_the_holders(play, voice):
    game = play(seconds=6, known=ALL)
    game.talk("Ann", 5.25)
    game.talk(voice, 0.75)
    game.sound(Sound.LOST, 0.6)
    assert (game.verdict == Ejection("Ann", "timer")) == (voice == "Ann")


def test_a_shout_after_the_buzzer_has_died_away_counts_for_nothing(play):
    game = play(seconds=5, known=ALL)
    game.talk("Ann", 4.5)
    game.wait(0.5)
    game.sound(Sound.LOST, 0.2)
    game.talk("Ben", 1)
    assert game.verdict == Ejection("Ann", "timer")
