import pytest

from facilitator.games.improv.referee.calls import Doubt, Ejection, FloorPassed, Nudge, Passing
from facilitator.hearing.observations import Sound

ALL = ("Ann", "Ben", "Cy", "Di")


def test_early_rounds_nudge_once_for_each_silence(play):
    game = play()
    game.wait(4)
    game.scene.stop(game.now)
    game.scene.start(game.now)
    game.wait(8)
    assert game.calls == [Nudge("Ann")]
    assert game.scene.longest_pause() == pytest.approx(12)
    game.talk("Ann", 1)
    game.wait(3)
    assert game.calls == [Nudge("Ann")] * 2


@pytest.mark.parametrize("known", [(), ALL])
def test_silence_after_being_named_ejects(play, known):
    game = play(Passing.STARE, known=known)
    game.speak("Ann", "it went wrong, Cy")
    game.wait(2.5)
    assert game.verdict is None
    game.wait(0.2)
    assert game.verdict == Ejection("Cy", "hesitation")


def test_even_if_the_name_alone_was_too_short_to_tell_whose_voice_it_was(play):
    game = play(Passing.STARE, known=ALL)
    utterance = game.words("so I ate it, Cy")
    game.talk("Ann", 1.35)
    game.wait(0.15)
    game.talk("Stranger", 0.5)
    game.wait(0.4)
    game.tell(utterance)
    game.wait(3)
    assert game.verdict == Ejection("Cy", "hesitation")


def test_the_name_is_not_taken_for_the_next_players_story_when_timed_early(play):
    game = play(Passing.STARE)
    utterance = game.words("it went wrong, Cy")
    game.talk("Ann", 1.5)
    game.wait(0.15)
    game.talk("Ann", 0.5)
    game.wait(0.4)
    game.tell(utterance)
    game.wait(3)
    assert game.verdict == Ejection("Cy", "hesitation")


def test_what_may_be_a_very_soft_voice_asks(play):
    game = play(Passing.STARE)
    game.sound(Sound.QUIET, 3, murmur=0.4)
    assert isinstance(game.verdict, Doubt)


@pytest.mark.parametrize("text", ["it went wrong", "it went wrong, pass"])
def test_silence_after_a_possible_stare_asks(play, text):
    game = play(Passing.STARE)
    game.speak("Ann", text)
    game.wait(3)
    assert isinstance(game.verdict, Doubt)


@pytest.mark.parametrize(("chance", "called"), [(0.5, True), (0.95, False)])
def test_a_snatch_of_song_hides_no_silence_but_makes_it_a_question(play, chance, called):
    game = play(Passing.STARE)
    game.wait(1.5)
    game.sound(Sound.SPEECH, 0.5, murmur=chance)
    game.wait(1.2)
    assert isinstance(game.verdict, Doubt) if called else game.verdict is None


def test_a_player_can_be_allowed_longer(play):
    game = play(Passing.STARE, allowances={"Ann": 6})
    game.wait(5.9)
    assert game.verdict is None
    game.wait(0.2)
    assert game.verdict == Ejection("Ann", "hesitation")


@pytest.mark.parametrize("sound", [Sound.LAUGHTER, Sound.LOST])
def test_laughter_and_lost_audio_restart_the_count(play, sound):
    game = play(Passing.STARE)
    game.wait(2.5)
    game.sound(sound, 4)
    game.wait(2.9)
    assert game.verdict is None
    game.wait(0.2)
    assert game.verdict == Ejection("Ann", "hesitation")


def test_a_click_does_not(play):
    game = play(Passing.STARE)
    game.wait(2)
    game.sound(Sound.SPEECH, 0.05)
    game.wait(1)
    assert game.verdict == Ejection("Ann", "hesitation")


def test_late_words_remove_the_cause(play):
    game = play(Passing.STARE)
    game.wait(2)
    game.late.append(game.words("very softly"))
    game.wait(2)
    assert game.verdict is None


def test_silence_after_talk_under_the_hosts_voice_asks(play):
    game = play(Passing.STARE)
    game.scene.stop(game.now)
    game.scene.talked_over()
    game.scene.start(game.now)
    game.wait(3)
    assert game.verdict == Doubt("hesitation", ALL)


@pytest.mark.parametrize("cued", [True, False])
def test_a_heckler_does_not_hide_a_silence(play, cued):
    game = play(Passing.STARE, known=ALL, out=("Di",))
    game.wait(0.5)
    game.say("Di: come on say something now") if cued else game.talk("Di", 2)
    game.wait(0.6)
    assert game.verdict == Ejection("Ann", "hesitation")


def test_fillers_get_one_nudge_and_no_ejection(play):
    game = play(Passing.STARE)
    game.speak("Ann", "so um the goat uh left")
    assert game.only(Nudge) == []
    for _ in range(5):
        game.speak("Ann", "Um, uh...", pause=1)
    assert (game.only(Nudge), game.verdict) == ([Nudge("Ann", fillers=True)], None)
    assert game.scene.fillers() == 12


def test_in_props_a_pause_passes_the_floor_once(play):
    game = play(Passing.PROPS)
    game.say("Ann: it is a hat")
    game.wait(1.15)
    assert game.passes == []
    game.wait(3)
    assert (game.only(FloorPassed), game.verdict) == ([FloorPassed("Ben", by_pause=True)], None)
    game.wait(0.1)
    assert game.verdict == Ejection("Ben", "hesitation")


@pytest.mark.parametrize("delay", [0.4, 1.8])
@pytest.mark.parametrize("slip", [-0.3, 0, 0.3])
def test_nor_do_a_pause_and_a_word_pass_it_twice(play, delay, slip):
    game = play(Passing.PROPS)
    utterance = game.words("it is a hat, pass")
    game.talk("Ann", 2 + slip)
    game.wait(delay)
    game.tell(utterance)
    game.wait(1.1)
    assert game.passes == ["Ben"]


@pytest.mark.parametrize("out", [(), ("Cy", "Di")])
@pytest.mark.parametrize("cued", [True, False])
def test_carrying_on_after_the_pause_makes_a_doubt(play, out, cued):
    game = play(Passing.PROPS, known=ALL, out=out)
    game.talk("Ann", 2)
    game.wait(1.4)
    game.say("Ann: for a small dog") if cued else game.talk("Ann", 2)
    game.wait(3.1)
    assert game.passes == ["Ben"]
    assert set(game.verdict.suspects[:2]) == {"Ann", "Ben"}


@pytest.mark.parametrize(("text", "passes"), [("Ha ha!", ["Ben"]), ("a dog's hat", ["Ben", "Cy"])])
def test_in_props_a_laugh_taken_for_speech_uses_up_no_turn(play, text, passes):
    game = play(Passing.PROPS, known=ALL)
    game.speak("Ann", "it is a hat", pause=1.4)
    game.speak(game.throats.blend(Ben=1, Stranger=2), text)
    game.wait(1.5)
    assert game.passes == passes


def test_a_command_in_props_moves_nothing(play):
    game = play(Passing.PROPS)
    game.talk("Ann", 2)
    began = game.now
    game.talk("Cy", 1)
    game.wait(1.5)
    game.scene.stop(began)
    game.scene.start(game.now)
    game.wait(2)
    assert game.scene.holder == "Ann"


@pytest.mark.parametrize("cued", [True, False])
def test_in_props_having_nothing_to_say_is_no_use_of_the_prop(play, cued):
    game = play(Passing.PROPS, known=ALL)
    game.say("Ann: I've got nothing") if cued else game.speak("Ann", "I've got nothing")
    game.wait(3.1)
    assert (game.passes, game.verdict) == ([], Ejection("Ann", "hesitation"))


def test_but_a_scrap_of_small_words_may_be_a_use_misheard(play):
    game = play(Passing.PROPS, known=ALL)
    game.speak("Ann", "a what")
    game.wait(3.1)
    assert isinstance(game.verdict, Doubt)
