"""The buzzer, where print after print leans towards one player and the whole is still not theirs."""

import pytest

from facilitator.games.improv.referee.calls import Doubt, Ejection, Passing
from facilitator.hearing.observations import Sound

ALL = ("Ann", "Ben", "Cy", "Di")


@pytest.mark.parametrize("ending", ["indeed", "pass", "Cy"])
def test_a_put_on_voice_that_resembles_a_player_ejects_them_only_if_they_were_named(play, ending):
    game = play(Passing.STARE, seconds=9, known=ALL)
    game.speak("Ann", f"it all went very wrong, {ending}")
    game.talk(game.throats.blend(Cy=1.3, Stranger=1.1), 7)
    assert game.passes[-1] == "Cy"
    assert isinstance(game.verdict, Ejection if ending == "Cy" else Doubt)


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
    game.talk("Ann" if voice == "Ann" else game.throats.blend(Ann=0.9, Ben=1, Stranger=1.5), 0.75)
    game.sound(Sound.LOST, 0.6)
    assert isinstance(game.verdict, Ejection if voice == "Ann" else Doubt)


def test_a_shout_after_the_buzzer_has_died_away_counts_for_nothing(play):
    game = play(seconds=5, known=ALL)
    game.talk("Ann", 4.5)
    game.wait(0.5)
    game.sound(Sound.LOST, 0.2)
    game.talk("Ben", 1)
    assert game.verdict == Ejection("Ann", "timer")
