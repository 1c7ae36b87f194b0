"""A replay that hears differently from the live game must still give every question its own answer."""

from random import Random

import pytest

from facilitator.room.tape.recording.kinds import QuestionKinds
from facilitator.room.tape.recording.recorder import Recorder
from facilitator.room.tape.recording.rerun import Rerun
from facilitator.room.tape.recording.session import Session
from tests.room.tape.toy import Game, Table

KINDS = QuestionKinds(("floor", "thrower"), verdict="floor", routine={"voice": "skip"}, collective=("vote",))
CARD = {"kind": "card", "deck": "statements"}
READY = ({"kind": "ready"}, "ready")


def vote(round, player, answer):
    return {"kind": "vote", "round": round, "player": player}, answer


SCRIPT = [
    (CARD, "11"),
    (CARD, "12"),
    (CARD, "13"),
    READY,
    vote(1, "Ann", "1"),
    vote(1, "Ben", "2"),
    vote(1, "Cy", "3"),
    READY,
    ({"kind": "wager", "player": "Ann", "max": 500}, "50"),
    (None, (1.5, "Ann", 1.5, "wrench", 1.5, "Ben")),
    (None, (1.5, "Cy", 1.5, "Ann")),
    (None, (1.5, "Ben", 1.5, "wrench", 1.5, "Cy")),
    ({"kind": "thumbs", "player": "Ann"}, "2"),
    ({"kind": "thumbs", "player": "Ben"}, "0"),
]
RESULTS = ["11", "12", "13", "ready", "1", "2", "3", "ready", "50", ("Ben", 1), ("Ann", 0), ("Cy", 1), "2", "0"]


def record(folder, script=SCRIPT, **how):
    table = Table()
    return Game(Recorder(table, folder, Session({}, {})), table=table, **how).play(script)


def replay(folder, script=SCRIPT, **how):
    return Game(Rerun(folder, KINDS), **how).play(script)


@pytest.mark.parametrize(("live", "again"), [(0.2, 0.2), (1.0, 0.2), (0.2, 0.9), (0.5, 0.4)])
def test_lag_in_either_run_changes_nothing(tmp_path, live, again):
    assert record(tmp_path, lag=live).results == RESULTS
    game = replay(tmp_path, lag=again)
    assert (game.results, game.remarks) == (RESULTS, [])


@pytest.mark.parametrize(
    "trouble",
    [{0: ["doubt"]}, {1: ["miss", "miss"]}, {8: ["miss", "doubt"]}, {9: ["floor"]}, {9: ["thrower"]}, {10: ["nudge"]}],
)
@pytest.mark.parametrize("in_replay_too", [False, True])
def test_trouble_in_the_live_game_needs_no_stand_in(tmp_path, trouble, in_replay_too):
    record(tmp_path, trouble=trouble, lag=0.7)
    game = replay(tmp_path, trouble=trouble if in_replay_too else {})
    assert (game.results, game.remarks) == (RESULTS, [])


@pytest.mark.parametrize(
    "trouble", [{0: ["miss"]}, {1: ["doubt"]}, {8: ["mishear"]}, {9: ["floor"]}, {11: ["thrower"]}, {13: ["miss"]}]
)
def test_a_question_that_the_tape_cannot_answer_is_typed_and_owned_up_to(tmp_path, trouble):
    record(tmp_path, lag=0.7)
    game = replay(tmp_path, trouble=trouble)
    assert game.results == RESULTS
    assert game.remarks


def test_a_nudge_that_the_recording_lacks_loses_none_of_the_scene(tmp_path):
    record(tmp_path)
    game = replay(tmp_path, trouble={9: ["nudge"], 10: ["nudge"]})
    assert (game.results, game.remarks) == (RESULTS, [])


@pytest.mark.parametrize("absent", [[3], [5, 6], [7], [11]])
def test_questions_that_the_replay_does_not_ask_are_passed_over(tmp_path, absent):
    record(tmp_path)
    game = replay(tmp_path, trouble={step: ["absent"] for step in absent})
    assert (game.results, game.remarks) == ([r for step, r in enumerate(RESULTS) if step not in absent], [])


def test_an_extra_ready_does_not_wind_on_to_the_next_one(tmp_path):
    record(tmp_path, trouble={3: ["absent"]})
    assert replay(tmp_path).results == RESULTS


def test_a_question_from_another_game_ends_the_replay_rather_than_take_a_wrong_answer(tmp_path):
    record(tmp_path)
    game = replay(tmp_path, [*SCRIPT[:2], ({"kind": "prop"}, "1"), *SCRIPT[2:]])
    assert game.results == ["11", "12", "ran out"]
    assert "the prop question" in game.remarks[-1]


def test_a_recording_of_half_a_game_runs_out(tmp_path):
    record(tmp_path, SCRIPT[:10])
    assert replay(tmp_path).results == [*RESULTS[:10], "ran out"]


def random_trouble(random):
    trouble = {}
    for step, (question, _) in enumerate(SCRIPT):
        if random.random() < 0.4:
            kinds = ["miss", "doubt"] if question else ["floor", "thrower", "nudge"]
            trouble[step] = random.choices(kinds, k=random.randint(1, 3))
    return trouble


@pytest.mark.parametrize("seed", range(40))
def test_any_trouble_in_either_run_leaves_the_results_alone(tmp_path, seed):
    random = Random(seed)
    assert record(tmp_path, trouble=random_trouble(random), lag=random.uniform(0.1, 1)).results == RESULTS
    assert replay(tmp_path, trouble=random_trouble(random), lag=random.uniform(0.1, 1)).results == RESULTS


def test_a_last_scene_whose_clock_lagged_live_still_reaches_its_buzzer(tmp_path):
    script = [(None, (0.2, "wrench", 1.2, "wrench", 1.2, "wrench", 1.2, "wrench", 1.2, "Ann"))]
    record(tmp_path, script, lag=1.0)
    game = replay(tmp_path, script, lag=0.1)
    assert (game.results, game.remarks) == ([("Ann", 4)], [])
