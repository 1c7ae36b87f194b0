from dataclasses import replace

import pytest

from facilitator.games.improv.referee.calls import Doubt, Ejection, FloorPassed, Misdirected, Passing, Told
from facilitator.hearing.observations import Sound, Utterance

ALL = ("Ann", "Ben", "Cy", "Di")


def told(game):
    return [(call.player, " ".join(word.text for word in call.words)) for call in game.only(Told)]


@pytest.mark.parametrize("known", [(), ALL])
@pytest.mark.parametrize("ending", ["pass", "Next!", "Ben.", "over to you, Ben"])
def test_a_last_word_passes_the_floor(play, ending, known):
    game = play(known=known)
    game.speak("Ann", f"it all went wrong, {ending}")
    assert game.passes == ["Ben"]


@pytest.mark.parametrize(
    "text",
    ["I let it pass and went home", "then Ben fell over", "we went to the next", "it went wrong Cy", "pass", "um pass"],
)
def test_these_are_no_hand_offs(play, text):
    game = play()
    game.speak("Ann", text)
    assert game.passes == []


def test_in_unbroken_talk_a_hand_off_is_a_sentence_of_its_own(play):
    game = play()
    game.speak("Ann", "so I let it pass", pause=0)
    game.speak("Ann", "and went home. Pass. Then a goat", pause=0)
    assert told(game)[1:] == [("Ann", "and went home."), ("Ben", "Then a goat")]
    assert game.passes == ["Ben"]


def test_a_bare_pass_needs_story_before_it(play):
    game = play()
    game.speak("Ann", "pass")
    game.speak("Ann", "pass")
    game.say("pass")
    assert game.passes == []
    game.talk("Ann", 2)
    game.wait(0.5)
    game.speak("Ann", "pass")
    game.speak("Ann", "pass")
    assert game.passes == ["Ben"]


def test_except_under_a_silent_wrench(play):
    game = play(Passing.PROPS, seconds=12, silent=True)
    game.wait(5)
    game.speak("Ann", "pass")
    game.wait(8)
    assert game.verdict == Doubt("timer", ("Ben", "Cy", "Di", "Ann"))


def test_typed_lines_take_no_time(play):
    game = play()
    game.wait(1)
    game.type("a goat")
    game.type("pass")
    game.type("pass")
    game.wait(1)
    game.type("a boat pass")
    assert game.passes == ["Ben", "Cy"]
    assert told(game) == [("Ann", "a goat"), ("Ben", "a boat")]


def test_only_the_holder_can_pass(play):
    game = play(known=ALL, out=("Di",))
    game.speak("Ann", "it all went very wrong")
    for cue in ("Di: oh come on pass", "Cy: oh come on pass", "Ben: pass"):
        game.say(cue)
    game.wait(0.5)
    game.speak("Di", "oh come on now, pass")
    assert game.passes == []


def test_a_named_next_player_takes_the_floor_but_not_with_one_word(play):
    game = play(disguised=True, out=("Di",))
    for cue in ("Ann: it went wrong", "Ben: wow", "Di: that is so dull", "Cy: me me me"):
        game.say(cue)
    assert game.passes == []
    began = game.now
    game.say("Ben: and then a goat")
    assert told(game) == [("Ann", "it went wrong"), ("Ben", "and then a goat")]
    assert (game.scene.last_turn().player, game.scene.last_turn().end) == ("Ann", began)


@pytest.mark.parametrize(("text", "passes"), [("ha ha", []), ("Hahaha, hee hee!", []), ("he ran", ["Ben"])])
def test_a_laugh_in_words_takes_nothing(play, text, passes):
    game = play()
    game.say("Ann: it went wrong")
    game.say(f"Ben: {text}")
    assert game.passes == passes


def test_talk_out_of_rotation_at_the_buzzer_is_a_doubt(play):
    game = play(seconds=6, known=ALL)
    game.talk("Ann", 4)
    game.talk("Cy", 3)
    assert game.passes == []
    assert game.verdict.suspects[:2] == ("Ann", "Cy")


@pytest.mark.parametrize(("passing", "order"), [(Passing.ROTATION, "Ben Cy Di"), (Passing.STARE, "Di Ben Ann")])
@pytest.mark.parametrize("gap", [0, 0.5])
def test_voices_alone_move_the_floor(play, passing, order, gap):
    game = play(passing, seconds=11 + 3 * gap, known=ALL)
    for player in ("Ann", *order.split()):
        game.talk(player, 3)
        game.wait(gap)
    assert game.passes == order.split()
    assert game.verdict == Ejection(order.split()[-1], "timer")


def test_the_buzzer_looks_back_to_a_voice_that_had_just_begun(play):
    game = play(seconds=5, known=ALL)
    game.talk("Ann", 4)
    game.wait(0.4)
    game.talk("Ben", 1.5)
    assert game.verdict == Ejection("Ben", "timer")


def test_interjections_heckling_and_laughter_take_nothing(play):
    game = play(Passing.STARE, seconds=16, known=ALL, out=("Di",))
    game.talk("Ann", 3)
    game.talk("Ben", 0.5)
    game.talk("Ann", 2)
    game.sound(Sound.LAUGHTER, 2)
    game.talk("Ann", 2)
    game.talk("Di", 4)
    game.talk("Ann", 4)
    assert (game.passes, game.verdict) == ([], Ejection("Ann", "timer"))


def test_a_buzzer_under_a_heckle_asks(play):
    game = play(Passing.STARE, seconds=6, known=ALL, out=("Di",))
    game.talk("Ann", 3)
    game.talk("Di", 4)
    assert game.verdict.suspects[0] == "Ann"


def test_a_word_and_a_voice_pass_the_floor_once(play):
    game = play(known=ALL)
    utterance = game.words("it all went wrong. Pass.")
    game.talk("Ann", 1.75)
    game.talk("Ben", 2)
    game.tell(utterance)
    game.talk("Ben", 2)
    assert game.passes == ["Ben"]


def test_a_misheard_hand_off_is_mended_by_the_voice(play):
    game = play(seconds=8, known=ALL)
    game.speak("Ann", "and there I met Ben")
    game.talk("Ann", 7)
    assert game.verdict == Ejection("Ann", "timer")


def test_a_throwers_voice_never_moves_the_floor(play):
    game = play(known=ALL)
    game.talk("Ann", 3)
    thrown = game.now
    game.talk("Ben", 2)
    game.scene.stop(thrown)
    assert game.scene.holder == "Ann"
    game.talk("Ben", 2)
    game.scene.start(game.now)
    game.talk("Ann", 1)
    assert game.passes == ["Ben", "Ann"]


@pytest.mark.parametrize("table", [{}, {"known": ALL, "disguised": True}, {"known": ALL, "twins": ("Ben", "Cy")}])
def test_where_voices_prove_nothing_a_pause_brings_a_question(play, table):
    game = play(seconds=6, **table)
    game.speak("Ann", "it went wrong, pass")
    game.talk("Ben", 2)
    game.wait(0.6)
    game.talk("Cy", 3)
    assert (game.passes, game.verdict.suspects[:2]) == (["Ben"], ("Ben", "Cy"))


@pytest.mark.parametrize("table", [{}, {"known": ALL, "disguised": True}])
def test_and_so_does_a_change_of_voice_with_no_pause(play, table):
    game = play(seconds=6, **table)
    game.speak("Ann", "it went wrong, pass")
    game.talk("Ben", 2)
    game.talk("Cy", 3)
    assert game.verdict.suspects[0] == "Ben"


def test_a_piece_that_turns_out_to_have_ended_the_talk_hands_on(play):
    game = play()
    game.speak("Ann", "it all went wrong, pass", pause=0)
    game.wait(0.5)
    assert game.passes == []
    game.tell(Utterance(game.now, game.now, ()))
    assert game.passes == ["Ben"]


def test_a_disguise_can_begin_in_mid_scene(play):
    game = play(known=ALL)
    game.talk("Ann", 2)
    game.scene.change(replace(game.rules, disguised=True))
    game.talk("Ben", 4)
    assert game.passes == []


def test_a_voice_never_learnt_is_not_ejected_unasked(play):
    game = play(Passing.STARE, seconds=6, known=("Ann", "Ben", "Cy"))
    game.talk("Ann", 3)
    game.wait(0.4)
    game.talk("Di", 4)
    assert isinstance(game.verdict, Doubt)


def test_a_player_who_skipped_is_learnt_from_certain_turns_but_never_in_disguise(play):
    for disguised in (False, True):
        game = play(disguised=disguised)
        game.talk("Ann", 14)
        assert game.voices.knows("Ann") != disguised


def test_a_tap_is_certain(play):
    game = play(Passing.STARE, out=("Di",))
    assert game.scene.hand_to("Di", game.now) == []
    assert game.scene.hand_to("Cy", game.now) == [FloorPassed("Cy")]
    assert game.scene.hand_to(None, game.now) == [FloorPassed("Ann")]


def test_talk_during_a_break_teaches_nothing(play):
    game = play()
    game.scene.stop(game.now)
    game.talk("Ben", 15)
    game.scene.start(game.now)
    game.wait(6)
    assert not game.voices.knows("Ann")


def test_a_hand_off_just_before_a_wrench_stands(play):
    game = play()
    utterance = game.words("it went wrong, pass")
    game.talk("Ann", 1.6)
    game.talk("Cy", 0.8)
    game.wait(0.5)
    game.tell(utterance)
    game.scene.stop(utterance.end)
    assert game.scene.holder == "Ben"


@pytest.mark.parametrize("voice", ["Ann", "Ben"])
def test_a_buzzer_in_a_short_gap_is_on_whoever_spoke_before_it(play, voice):
    game = play(seconds=5, known=ALL)
    game.talk("Ann", 4.4)
    game.wait(0.65)
    game.talk(voice, 1)
    assert game.verdict == Ejection("Ann", "timer")


@pytest.mark.parametrize(("text", "holder"), [("oh that is so funny", "Ann"), ("and then a goat came", "Ben")])
def test_a_heckle_in_the_next_players_voice_leaves_the_floor_where_it_was(play, text, holder):
    game = play(known=ALL)
    game.talk("Ann", 3)
    game.wait(0.4)
    game.speak("Ben", text)
    assert game.scene.holder == holder


def test_a_phrase_that_runs_across_two_pieces_is_read_whole(play):
    game = play()
    game.speak("Ann", "so I had to let", pause=0)
    game.speak("Ann", "it pass")
    assert game.passes == []


@pytest.mark.parametrize(("speaker", "told"), [("Ann", [Misdirected("Di")]), ("Ben", [])])
def test_a_holder_who_hands_on_to_someone_who_is_out_is_told_so(play, speaker, told):
    game = play(Passing.STARE, out=("Di",))
    game.say("Ann: the goat ate my hat")
    game.say(f"{speaker}: over to you, Di")
    assert game.only(Misdirected) == told and "Di" not in game.passes


@pytest.mark.parametrize(("pause", "passes"), [(0.35, ["Ben"]), (0, [])])
@pytest.mark.parametrize("early", [0, 0.35])
def test_a_hand_off_in_the_middle_of_a_piece_goes_by_the_pause_that_was_heard(play, pause, passes, early):
    game = play()
    game.talk(None, 1)
    first = game.words("the mattress put out to sea, pass.")
    game.talk(None, first.end - first.start)
    game.wait(pause)
    then = game.words("Get that penguin down")
    game.talk(None, 2)
    # A recogniser's word times run early, and hide the pause.
    words = tuple(replace(word, start=word.start - early, end=word.end - early) for word in first.words + then.words)
    game.tell(replace(first, words=words, end=words[-1].end, finished=False))
    assert game.passes == passes


@pytest.mark.parametrize("known", [(), ALL])
@pytest.mark.parametrize("ending", ["Pass. Pass.", "Pass! Next!", "Over to you, Ben. Pass."])
def test_a_hand_off_said_twice_passes_the_floor_once(play, ending, known):
    game = play(known=known)
    game.speak("Ann", f"The mattress put out to sea. {ending}")
    game.wait(1)
    assert game.passes == ["Ben"]
