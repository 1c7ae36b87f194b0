import pytest

from facilitator.games.improv.referee.calls import Doubt, Ejection, Passing, PitchOver, Tick, TimeUp, WordsNeeded
from facilitator.hearing.observations import Activity, Sound

ALL = ("Ann", "Ben", "Cy", "Di")


def test_the_last_ten_seconds_tick_and_the_buzzer_comes_in_its_frame(play):
    game = play(seconds=12, known=ALL)
    game.talk("Ann", 11.95)
    assert game.calls == [Tick(left) for left in range(10, 0, -1)]
    game.talk("Ann", 0.05)
    assert game.calls[-1] == TimeUp()
    game.sound(Sound.LOST, 0.6)
    assert game.calls[-2:] == [WordsNeeded(), Ejection("Ann", "timer")]
    assert not game.scene.running


def test_words_are_asked_for_once(play):
    scene = play(seconds=1).scene
    calls = [call for n in range(40) for call in scene.observe(Activity(100 + n / 10, 100.1 + n / 10, Sound.SPEECH))]
    assert calls.count(WordsNeeded()) == 1
    assert scene.rule() == [Ejection("Ann", "timer")]
    assert scene.rule() == []


def test_a_command_winds_the_clock_back_and_holds_it(play):
    game = play(seconds=30)
    game.talk("Ann", 7)
    game.scene.stop(game.now - 2)
    game.wait(40)
    assert (game.scene.seconds_left, game.calls) == (pytest.approx(25), [])
    game.scene.start(game.now)
    game.talk("Ann", 1)
    assert game.scene.seconds_left == pytest.approx(24)


def test_a_stop_may_lie_just_ahead(play):
    game = play(seconds=30)
    game.scene.stop(game.now + 0.8)
    assert game.scene.seconds_left == pytest.approx(29.2)


def test_a_wrench_thrown_before_the_buzzer_takes_it_back(play):
    game = play(seconds=5, known=ALL)
    game.talk("Ann", 5.2)
    game.scene.stop(game.now - 1.2)
    assert game.scene.rule() == []
    game.scene.start(game.now)
    game.talk("Ann", 0.9)
    assert game.verdict is None
    game.talk("Ann", 0.7)
    assert game.verdict == Ejection("Ann", "timer")


def test_a_wrench_thrown_after_the_buzzer_does_not(play):
    game = play(seconds=5)
    game.talk("Ann", 5.3)
    game.scene.stop(game.now - 0.1)
    game.scene.start(game.now)
    game.wait(0.6)
    assert game.verdict == Ejection("Ann", "timer")


@pytest.mark.parametrize(("seconds", "loser"), [(2.1, "Ben"), (1.9, "Ann")])
def test_a_hand_off_counts_when_it_was_said(play, seconds, loser):
    game = play(seconds=seconds, known=ALL)
    game.late.append(game.words("it all went wrong, pass."))
    game.talk("Ann", 2)
    game.wait(1)
    assert game.verdict == Ejection(loser, "timer")


def test_nobody_resumes_on_a_full_clock(play):
    game = play(seconds=4, silent=True)
    game.wait(5)
    assert isinstance(game.verdict, Doubt)
    game.scene.start(game.now)
    assert game.scene.seconds_left == 4


def test_without_a_microphone_the_buzzer_asks(play):
    game = play(Passing.STARE, seconds=20)
    game.type("a story Cy")
    game.sound(Sound.LOST, 21)
    assert game.verdict == Doubt("timer", ("Cy", "Di", "Ann", "Ben"))


@pytest.mark.parametrize("tap", [True, False])
def test_unless_a_hand_off_was_just_typed_or_tapped(play, tap):
    game = play(seconds=20)
    game.sound(Sound.LOST, 17)
    game.scene.hand_to(None, game.now) if tap else game.type("a story pass")
    game.sound(Sound.LOST, 4)
    assert game.verdict == Ejection("Ben", "timer")


def test_a_pitch_allows_silence_and_ends_with_the_clock(play):
    game = play(Passing.PITCH, seconds=11)
    game.wait(10.9)
    assert game.calls == game.only(Tick)
    game.wait(0.2)
    assert game.verdict == PitchOver()


@pytest.mark.parametrize("word", ["done", "pass"])
def test_only_the_pitcher_ends_a_pitch(play, word):
    game = play(Passing.PITCH, known=ALL)
    game.say(f"Ben: surely you are {word}")
    game.speak("Ann", f"when it is {word} you will love it")
    game.speak("Cy", f"surely you are {word}")
    assert game.verdict is None
    game.speak("Ann", f"buy one today, {word}")
    assert (game.verdict, game.passes) == (PitchOver(), [])
