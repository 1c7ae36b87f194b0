"""Where talk comes from, as evidence beside the voice."""

import pytest

from facilitator.games.improv.referee.calls import Doubt, Ejection, Passing
from facilitator.hearing.observations import Sound

ALL = ("Ann", "Ben", "Cy", "Di")


def put_on_one_accent(game):
    for player in ALL:
        game.throats.centres[player] = game.throats.centres["Stranger"]


@pytest.mark.parametrize("gap", [0, 0.5])
def test_the_floor_follows_put_on_voices_round_the_table(play, gap):
    game = play(seconds=8 + 2 * gap, known=ALL, seated=True, disguised=True)
    put_on_one_accent(game)
    for player in ALL[:3]:
        game.talk(player, 3)
        game.wait(gap)
    assert (game.passes, game.verdict) == (["Ben", "Cy"], Ejection("Cy", "timer"))


def test_an_impression_of_the_next_player_keeps_the_floor(play):
    game = play(seconds=8, known=ALL, seated=True, disguised=True)
    game.talk("Ann", 3)
    game.wait(0.5)
    game.throats.centres["Ann"] = game.throats.centres["Ben"]
    game.talk("Ann", 6)
    assert (game.passes, game.verdict.suspects[0]) == ([], "Ann")


def test_twins_are_told_apart_by_their_seats(play):
    game = play(seconds=7, known=ALL, seated=True, twins=("Ann", "Ben"))
    game.talk("Ann", 4)
    game.wait(0.4)
    game.talk("Ben", 4)
    assert game.verdict == Ejection("Ben", "timer")


def test_leaning_back_passes_nothing(play):
    game = play(seconds=8, known=ALL, seated=True)
    game.talk("Ann", 4)
    game.wait(0.5)
    game.throats.seats["Ann"] = game.throats.seats["Stranger"]
    game.talk("Ann", 5)
    assert (game.passes, game.verdict) == ([], Ejection("Ann", "timer"))


@pytest.mark.parametrize("pair", [("Ann", "Ben"), ("Ben", "Cy")])
def test_players_may_change_seats(play, pair):
    game = play(Passing.STARE, seconds=10, known=ALL, seated=True)
    seats = game.throats.seats
    seats.update(zip(pair, [seats[player] for player in pair[::-1]], strict=True))
    game.talk("Ann", 5)
    game.wait(0.4)
    game.talk("Ben", 6)
    assert game.verdict == Ejection("Ben", "timer")


def test_even_in_disguise_when_the_opener_is_one_of_them(play):
    game = play(seconds=7, known=ALL, seated=True, disguised=True)
    put_on_one_accent(game)
    seats = game.throats.seats
    seats["Ann"], seats["Ben"] = seats["Ben"], seats["Ann"]
    game.talk("Ann", 8)
    assert game.verdict != Ejection("Ben", "timer")
    assert game.scene.holder == "Ann"


def test_a_holder_may_drop_their_voice(play):
    game = play(Passing.STARE, known=ALL, seated=True)
    game.talk("Ann", 2)
    game.throats.levels["Ann"] = -38
    for _ in range(4):
        game.wait(0.3)
        game.talk("Ann", 1)
    assert game.verdict is None


@pytest.mark.parametrize("margin", [4, 10])
def test_where_the_room_could_hide_a_soft_voice_a_silence_is_asked_about(play, margin):
    game = play(Passing.STARE, known=ALL)
    game.sound(Sound.QUIET, 3.1, margin=margin)
    assert game.verdict == Doubt("hesitation", ALL)


def test_and_so_is_a_buzzer_after_a_quiet_spell(play):
    game = play(seconds=6, known=ALL, seated=True)
    game.sound(Sound.SPEECH, 4, "Ann", margin=10)
    game.sound(Sound.QUIET, 2.6, margin=10)
    assert isinstance(game.verdict, Doubt)


def test_over_music_a_word_gets_a_moment_to_die_away(play):
    game = play(known=ALL)
    game.sound(Sound.SPEECH, 2, "Ann", margin=12)
    game.wait(3.2)
    assert game.calls == []
    game.wait(0.2)
    assert len(game.calls) == 1


def test_a_whisper_that_sinks_below_the_room_is_asked_about_at_the_buzzer(play):
    game = play(seconds=6, known=ALL, seated=True, disguised=True)
    game.talk("Ann", 3.2)
    game.wait(3.5)
    assert game.verdict.suspects[:2] == ("Ann", "Ben")


def test_where_ripples_are_only_noise_the_voices_decide_alone(play):
    game = play(seconds=7)
    game.throats.seats = dict.fromkeys(ALL, 0)
    game.throats.enrol(game.voices, ALL)
    assert not game.voices.places.ready
    game.talk("Ann", 4)
    game.wait(0.4)
    game.talk("Ben", 4)
    assert game.verdict == Ejection("Ben", "timer")


def test_a_seat_follows_its_owners_new_name(play):
    voices = play(known=ALL, seated=True).voices
    voices.rename({"Ann": "Annie", "Ben": "Ben", "Cy": "Cy"})
    assert [voices.places.knows(player) for player in ("Ann", "Annie", "Ben", "Di")] == [False, True, True, False]


def test_a_scrap_too_short_to_name_belongs_to_the_heckle_around_it(play):
    game = play(Passing.STARE, known=ALL, seated=True, out=("Di",))
    game.wait(0.5)
    game.talk("Di", 1)
    game.wait(0.4)
    game.talk(None, 0.2)
    game.wait(1)
    assert game.verdict == Ejection("Ann", "hesitation")
