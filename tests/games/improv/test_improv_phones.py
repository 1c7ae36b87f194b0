"""A phone holds its player's wrenches, bet and thumb."""

from facilitator.games.improv.events import Wrench
from facilitator.views import events
from facilitator.views.board import taps
from tests.table import PLAYERS, play


def pitching(*phones):
    table = play("improv", practice=5, voices=False, screen=True)
    table.use_phones(*phones)
    return table


def judging(*phones):
    table = pitching(*phones).settle()
    table.say("Referee, done")
    return table


def test_a_wrench_is_chosen_on_the_phone_and_its_button_is_not_shown_to_the_table():
    table = play("improv", practice=2, screen=True).settle()
    own = table.kit("Cy").buttons
    chosen, heard = own[0].choices[2], table.all(events.Heard)
    table.take(taps.meant(table.last(events.Prompt), taps.key(chosen), "", "Cy", own))
    assert (table.last(Wrench), table.all(events.Heard)) == (Wrench("Cy", chosen.label), heard)
    assert chosen not in table.kit("Cy").buttons[0].choices


def test_a_bet_lies_face_down_until_its_turn():
    table = pitching("Ben", "Cy")
    assert table.lay("Cy", 500) + table.lay("Ben", 125) == ""
    assert not any(seat.badge for seat in table.last(events.Tableau).seats)
    table.say("twenty")
    assert table.host.state.round.stakes == {"Ann": 20, "Ben": 125, "Cy": 500}
    assert table.about == ("wager", "Di")
    table.say("Referee, undo")
    assert (table.about, table.kit("Cy").slip.picks) == (("wager", "Cy"), ("500",))


def test_a_bet_beyond_a_recounted_stack_is_asked_for():
    table = pitching("Ben")
    table.lay("Ben", 400)
    table.say("Referee, Ben has three hundred dollars", "twenty")
    assert table.about == ("wager", "Ben")


def test_thumbs_are_turned_over_together():
    table = judging(*PLAYERS)
    assert table.kit("Ann").slip is None
    assert table.lay("Ben", "Up") + table.lay("Di", "Down") == ""
    assert table.lay("Cy", "Up").startswith("Two up.")
    table.say("Referee, done")
    assert table.kit("Cy").slip.picks == ()


def test_the_rest_of_the_thumbs_are_asked_for():
    table = judging("Ben")
    assert "Cy and Di, up or down?" in table.lay("Ben", "Down")
    assert table.say("Cy: up", "Di: down").count("One up.") == 1
