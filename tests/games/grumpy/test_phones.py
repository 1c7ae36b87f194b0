"""Phones in place of vote cards and tokens."""

import pytest

from facilitator.cli.session import set_up_host
from facilitator.host.character.tonight import Tonight
from facilitator.host.set_up import Memory
from facilitator.room.protocol import Slipped
from facilitator.views import events
from tests.table import Table, play, resume

THREE = ("Ann", "Ben", "Cy")


def on_phones(*phones, **options):
    table = play("grumpy", players=THREE, **options)
    table.use_phones(*phones)
    return table


def vote(table, letters, token):
    return "".join(table.lay(player, letter, token) for player, letter in zip(THREE, letters, strict=True))


def tokens(table, player):
    return [int(card.label) for card in table.kit(player).slip.rows["Your token"]]


def test_a_table_on_phones_plays_a_whole_game_without_a_word():
    table = on_phones(*THREE, tonight=Tonight())
    said = ""
    for token in range(8):
        assert tokens(table, "Cy") == list(range(token, 8))
        said += vote(table, "AAB" if token else "CBB", token)
    assert table.last(events.Finished).scores == {"Ann": 28, "Ben": 28, "Cy": 0}
    assert {asked.fields["kind"] for asked in table.all(events.Asked)} == {"ready"}
    assert "A for Ann and Ben. B for Cy." in said
    assert "Seven for Ann. Seven for Ben." in said
    assert not [words for words in ("face down", "urn over", "urn your", "ready") if words in said]


def test_laying_a_bet_gets_no_reply_and_leaves_the_question_open():
    table = on_phones(*THREE)
    asked = table.host.asked.id
    assert table.lay("Ben", "B", 7) == ""
    assert (table.host.asked.id, table.all(events.Heard)) == (asked, [])
    assert [seat.badge for seat in table.last(events.Tableau).seats] == ["", "Voted", ""]
    assert table.wait(31) == "Waiting for Ann and Cy."


def test_cardboard_is_asked_for_and_a_phone_never_is():
    table = on_phones("Ben", rounds=(1,))
    table.lay("Ben", "B", 6)
    assert "B for Ben" in table.say("ready")
    assert table.about == ("vote", "Ann")
    assert table.button("Ben", "Voted A") is None
    table.say("everyone B")
    assert table.say("three").startswith("Three for Ann. Six for Ben.")
    table.say("two", "yes")
    assert table.last(events.Finished).scores == {"Ann": 3, "Ben": 6, "Cy": 2}


def test_no_vote_is_turned_over_while_a_phone_is_still_to_come():
    table = on_phones("Ann", "Ben")
    table.lay("Ann", "A", 1)
    assert table.say("ready") == "Waiting for Ben."
    assert "A for Ann. C for Ben." in table.lay("Ben", "C", 1)
    assert table.about == ("vote", "Cy")


def test_the_table_can_go_on_without_a_flat_phone_and_does_not_wait_for_it_again():
    table = on_phones(*THREE, rounds=(3,))
    vote(table, "AAA", 5)
    for _ in range(2):
        table.lay("Ann", "B", tokens(table, "Ann")[0])
        table.lay("Cy", "B", tokens(table, "Cy")[0])
        if table.host.state.round == 2:
            assert table.tap("Don't wait") == "Go on, and have Ben vote aloud?"
        table.say("yes" if table.asking == "confirm" else "ready")
        assert table.about == ("vote", "Ben")
        table.say("B")
    assert table.about == ("token", "Ben")
    assert "phone" in table.say("five"), "his phone has bet the five already"
    table.say("six", "seven", "yes")
    assert table.last(events.Finished).scores == {"Ann": 6, "Ben": 18, "Cy": 6}


def test_a_late_phone_settles_the_question_of_going_on_without_it():
    table = on_phones("Ben")
    table.say("ready", "ready")
    assert table.asking == "confirm"
    table.lay("Ben", "A", 0)
    assert table.about == ("vote", "Ann")


def test_a_phone_can_answer_when_its_owner_is_asked_and_an_earlier_correction_is_counted():
    table = on_phones()
    table.say("ready", "A", "B")
    assert "B for Cy" in table.lay("Cy", "B", 4)
    table.say("Referee, last round Ben had A")
    assert [(card.letter, card.backers) for card in table.host.state.won] == [("A", ("Ann", "Ben"))]
    assert table.host.state.staked == {("Cy", 1): 4}


@pytest.mark.parametrize("change", ["Cy is leaving", "resume"])
def test_the_votes_are_turned_over_as_soon_as_nothing_stands_in_the_way(change):
    table = on_phones(*THREE)
    table.say("Referee, Ed is joining", *["Referee, pause"] * (change == "resume"))
    for player in ("Ann", "Ben", "Ed", *["Cy"] * (change == "resume")):
        assert table.lay(player, "A", 1) == ""
    assert "A for" in table.say(f"Referee, {change}")


def test_undo_turns_the_votes_back_and_loses_no_bet_of_either_round():
    table = on_phones(*THREE)
    vote(table, "AAB", 7)
    table.lay("Ann", "C", 2)
    assert table.say("Referee, undo").startswith("Taken back: showing the votes. Every vote is down.")
    assert (table.kit("Cy").slip.picks, tokens(table, "Cy")) == (("B", "7"), list(range(8)))
    table.lay("Cy")
    assert "A for everyone" in table.lay("Cy", "A", 6)
    assert table.kit("Ann").slip.picks == ("C", "2")


def test_a_bet_that_outlived_an_undo_lapses_if_its_token_is_spent_meanwhile():
    table = on_phones(*THREE)
    vote(table, "AAB", 7)
    table.lay("Ann", "C", 2)
    table.say("Referee, undo")
    table.lay("Ann", "A", 2)
    assert (table.host.state.round, table.kit("Ann").slip.picks) == (2, ())


def test_a_new_card_gives_every_bet_back_and_a_skipped_round_every_token():
    table = on_phones("Ann")
    stale = Slipped("Ann 1", table.kit("Ann").slip.about, ("A", "3"))
    table.lay("Ann", "A", 3)
    table.tap("New card", "Replace C")
    table.take(stale)
    assert table.kit("Ann").slip.picks == ()
    table.lay("Ann", "A", 3)
    table.say("ready", "Referee, skip this round")
    assert (table.host.state.round, tokens(table, "Ann")) == (2, list(range(8)))


def test_bets_outlast_a_kill_and_a_new_name(tmp_path):
    table = on_phones(*THREE, save=tmp_path / "game")
    vote(table, "ABC", 7)
    table.lay("Ann", "B", 1)
    table.say("Referee, change Ann's name to Flo")
    table.journal.close()
    table = resume(tmp_path / "game")
    table.journal.close()
    assert (table.kit("Flo").slip.picks, tokens(table, "Flo")) == (("B", "1"), list(range(7)))


@pytest.mark.parametrize("picks", [("D", "1"), ("A", "9"), ("A",), ("A", "one", "B")])
def test_a_bet_that_is_no_bet_counts_for_nothing(picks):
    table = on_phones("Ann")
    table.lay("Ann", *picks)
    assert table.say("ready") == "Waiting for Ann."


def set_up(game, shares=True):
    table = Table(set_up_host({"game": game}, Memory()))
    table.loop.performer.share = lambda: shares
    return table, table.say("Ann, Ben and Cy", "yes", "you deal", "no")


def test_the_set_up_offers_phones_and_the_game_begins_when_everyone_has_one():
    table, said = set_up("grumpy")
    assert "say phones" in said
    assert "Scan the code" in table.tap("Use phones")
    table.use_phones("Ann", "Ben")
    assert not table.host.over
    table.use_phones(*THREE)
    assert (table.host.over, table.host.complete) == (True, True)


def test_improv_still_needs_its_chips():
    table, _ = set_up("improv")
    table.use_phones(*THREE)
    assert table.asking == "ready"


def test_with_no_network_the_table_is_told_so():
    assert "no network" in set_up("grumpy", shares=False)[0].tap("Use phones")
