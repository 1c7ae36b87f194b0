"""Changes to the table, as any game takes them."""

import pytest

from benchmarks.changes import cases, grade
from facilitator.host.character.tonight import Tonight
from facilitator.plumbing.errors import BadInput
from facilitator.rules.regulars import League
from facilitator.store.journal import peek
from facilitator.views import events
from tests.regulars import game
from tests.table import PLAYERS, play, resume

CHANGES = {
    "Di is leaving": "Di leaving",
    "Cy is back": "Cy coming back",
    "Ed is joining after Ann": "Ed joining",
    "change Ben's name to Benny": "Ben's new name, Benny",
    "make this the last round": "stopping after round",
    "skip this round": "skipping the round",
}


def tell(table, *requests):
    return table.say(*(f"Referee, {request}" for request in requests))


def agreed(table, request):
    """For one that is not in the manual's words."""
    before = table.host.state
    tell(table, request)
    assert (table.asking, table.host.state) == ("confirm", before)
    return table.say("yes")


def under_way(game, **options):
    table = play(game, players=(*PLAYERS, "Flo"), **options | ({"rounds": (2, 3, 4)} if game == "improv" else {}))
    table.settle().say("A")
    return table


@pytest.mark.parametrize("game", ["grumpy", "improv"])
@pytest.mark.parametrize("words", CHANGES)
def test_a_change_survives_a_kill_and_can_then_be_undone_by_name(game, words, tmp_path):
    table = under_way(game, save=tmp_path / "game.jsonl")
    tell(table, "Cy is leaving")
    before = table.host.state
    tell(table, words)
    table.journal.close()
    assert peek(table.journal.path).state == table.host.state != before
    table = resume(table.journal.path)
    assert f"Taken back: {CHANGES[words]}" in tell(table, "undo")
    after = table.host.state
    assert (after.plan, after.away, after.schedule, after.number) == (
        before.plan, before.away, before.schedule, before.number,
    )  # fmt: skip
    assert table.host.script.scores(after) == table.host.script.scores(before)


@pytest.mark.slow(seconds=12)
def test_the_wordings_that_the_reader_was_built_on():
    assert [case for case in cases("tuned") if grade(*case) not in ("right", "asked")] == []


def test_a_doubtful_hearing_is_checked_first():
    table = under_way("grumpy")
    table.hear("Referee, Di is leaving", 0.5)
    assert (table.host.question.text, table.host.state.away) == ("Is Di sitting out?", ())
    table.say("no")
    assert (table.about, table.host.state.away) == (("vote", "Ben"), ())


def test_what_was_left_unsaid_is_asked_for():
    table = under_way("grumpy")
    assert "Who's leaving?" in tell(table, "I have to go")
    table.say("Di")
    assert "Who's joining?" in tell(table, "we have a new player")
    table.say("Ed")
    assert "What shall I call Ben?" in tell(table, "change Ben's name")
    table.say("Tiger")
    assert table.host.state.present == ("Ann", "Tiger", "Cy", "Flo", "Ed")
    tell(table, "someone is joining")
    assert "Never mind" in table.say("never mind")
    assert table.about == ("vote", "Tiger")


@pytest.mark.parametrize("words", ["rename Ben to Anne", "call Ben Referee", "李明 is joining", "rename Ben to Pass"])
def test_a_name_that_could_not_be_told_by_ear_gets_a_nickname(words):
    table = under_way("grumpy")
    assert "nickname" in tell(table, words)
    table.say("Tiger")
    assert "Tiger" in table.host.names


@pytest.mark.parametrize("name", ["José", "O'Neil", "Mary Jane", "Jean-Luc", "DJ"])
def test_a_new_name_is_kept_as_it_was_typed(name):
    table = under_way("grumpy")
    tell(table, f"{name} is joining")
    assert table.host.names[-1] == name
    tell(table, f"change {name}'s name to Tiger", f"change Ann's name to {name}")
    assert table.host.names == (name, "Ben", "Cy", "Di", "Flo", "Tiger")


@pytest.mark.parametrize(
    ("requests", "reply"),
    [
        (["Di is leaving", "Di is leaving"], "Di is away"),
        (["Di is back"], "Di is already playing"),
        (["she's back"], "Nobody is away"),
        (["Ed is joining", "Gus is joining", "Hal is joining", "Ivy is joining"], "full at 8"),
        (["make this the last round", "last round"], "the last already"),
        (["Di is leaving after this round"], "Tell me when"),
    ],
)
def test_a_change_that_cannot_be_made_is_refused_with_the_reason(requests, reply):
    table = under_way("grumpy")
    tell(table, *requests[:-1])
    ledger = table.host.ledger
    assert reply in tell(table, requests[-1])
    assert (table.host.ledger, table.about) == (ledger, ("vote", "Ben"))


@pytest.mark.parametrize(("game", "leavers"), [("grumpy", "Cy and Di"), ("improv", "Ben, Cy and Di")])
def test_too_few_may_wait_for_company_or_finish(game, leavers):
    table = play(game, voices=False)
    assert "Finish the game?" in agreed(table, f"{leavers} are leaving")
    assert "I'll wait" in table.say("no")
    assert table.wait(12) == ""
    tell(table, "Ed is joining")
    assert (table.asking, table.host.paused) == ("ready", False)
    tell(table, "Ed is leaving")
    table.say("yes")
    assert set(table.last(events.Finished).scores) == {*PLAYERS, "Ed"}


def test_a_pause_outlasts_a_change():
    table = under_way("improv")
    tell(table, "pause", "Ann is leaving", "call Ben Benny")
    assert table.host.paused
    tell(table, "resume")
    assert table.host.floor == "Benny"


def test_a_correction_reaches_over_a_new_name_and_recounts_a_vote_closed_by_leaving():
    table = play("grumpy")
    table.say("ready", "A", "A", "B")
    tell(table, "call Ben Benny", "Di is leaving", "Benny voted B")
    [card] = table.host.state.won
    assert (card.letter, card.backers, table.host.state.away) == ("B", ("Benny", "Cy"), ("Di",))


def test_a_small_deck_is_enough_for_a_short_game_and_for_a_latecomer(tmp_path):
    (tmp_path / "statements.txt").write_text("\n".join(f"Nuisance {n}" for n in range(6)))
    (tmp_path / "nouns.txt").write_text("\n".join(f"thing {n}" for n in range(20)))
    assert play("grumpy", rounds=(2,), decks=str(tmp_path)).asking == "ready"
    table = play("improv", decks=str(tmp_path), voices=False, save=tmp_path / "game.jsonl")
    tell(table, "Ed is joining")
    table.journal.close()
    assert len(resume(table.journal.path).host.state.round.hand("Ed").dealt) == 5


def test_earlier_wins_of_the_evening_follow_a_new_name():
    table = play("improv", voices=False, tonight=Tonight(League(game("Ben", id="earlier"))))
    tell(table, "call Ben Benny", "Benny has 600 dollars", "finish the game")
    table.say("yes")
    assert table.last(events.Tableau).evening[0] == events.Standing("Benny", 2, 2)


def test_a_rematch_is_for_those_still_there_under_their_new_names():
    table = play("improv", allowances={"Ann": 5, "Di": 6})
    tell(table, "call Ann Annie", "Di is leaving", "Ed is joining after Annie")
    plan = table.host.state.plan.among(table.host.state.present)
    assert (plan.players, plan.allowances) == (("Annie", "Ed", "Ben", "Cy"), {"Annie": 5})


@pytest.mark.parametrize(
    ("game", "options"),
    [
        ("grumpy", {"rounds": (9,)}),
        ("grumpy", {"rounds": (0,)}),
        ("grumpy", {"rounds": (1, 3)}),
        ("improv", {"rounds": (3, 1)}),
        ("improv", {"rounds": (3, 3)}),
        ("improv", {"rounds": (6,)}),
        ("improv", {"rounds": (3,), "practice": 3}),
    ],
)
def test_rounds_that_make_no_game_are_refused(game, options):
    with pytest.raises(BadInput, match="--rounds"):
        play(game, **options)
