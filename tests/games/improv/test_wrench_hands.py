import pytest

from facilitator.games.catalogue import read_plan
from facilitator.games.improv.decks import WRENCHES
from facilitator.games.improv.events import Wrench
from facilitator.language.words import tokens
from facilitator.room.protocol import Tapped
from facilitator.understanding.intents import Request, Sureness
from tests.table import PLAYERS, play, resume


def scene(**options):
    return play("improv", practice=2, voices=False, **options).settle()


def test_every_wrench_is_in_one_hand_and_a_bare_shout_throws_the_first():
    table = scene()
    held = table.host.state.held
    assert sorted(card.number for player in PLAYERS for card in held[player]) == list(range(1, 21))
    table.say("Cy: monkey wrench")
    assert (table.last(Wrench).text, table.host.state.held["Cy"]) == (held["Cy"][0].text, held["Cy"][1:])


def test_a_button_can_hold_a_wrench_and_undo_puts_it_back():
    table = scene()
    hand = table.host.state.held["Ben"]
    table.take(Tapped(Request("monkey wrench", "Ben", cards=(hand[3].number,), sureness=Sureness.TAPPED, woken=True)))
    assert (table.host.state.wrench, table.host.state.held["Ben"]) == (hand[3], (*hand[:3], hand[4]))
    table.say("referee undo")
    assert table.host.state.held["Ben"] == hand


def test_a_wrench_from_another_hand_is_not_thrown():
    table = scene()
    held = table.host.state.held
    assert "isn't in Ben's hand" in table.say(f"Ben: monkey wrench, card {held['Cy'][0].number}")
    table.say("no")
    assert (table.all(Wrench), table.host.state.held) == ([], held)


def test_a_replaced_wrench_costs_one_and_a_newcomer_gets_a_hand():
    table = scene()
    hand = table.host.state.held["Ben"]
    table.say("Ben: monkey wrench", "referee new card", "referee Ed is joining")
    state = table.host.state
    assert (state.wrench, len(state.held["Ben"]), len(state.held["Ed"])) == (hand[1], 4, 4)


def test_hands_outlast_a_stop_and_a_new_name(tmp_path):
    table = scene(save=tmp_path / "game")
    hand = table.host.state.held["Ben"]
    table.say("referee change Ben's name to Benny")
    table.journal.close()
    assert resume(tmp_path / "game").host.state.held["Benny"] == hand


def test_a_game_stored_before_there_were_hands_throws_off_the_pile():
    stored = read_plan({"game": "improv", "players": PLAYERS})
    table = scene(wrench_hands=stored.wrench_hands)
    table.say("Di: monkey wrench")
    assert table.host.state.wrench == table.decks[WRENCHES][0]


def test_a_hand_is_read_out_with_its_numbers():
    table = scene()
    said = table.say("Di: referee what are my wrenches")
    assert all(f"Number {card.number}: {card.text}" in said for card in table.host.state.held["Di"])


@pytest.mark.parametrize(
    ("words", "place"),
    [("the second", 1), ("my last", 4), ("card {number}", 3), ("the {word} one", 3), ("ha!", 0)],
)
def test_a_wrench_is_chosen_by_its_place_its_number_or_a_word(words, place):
    table = scene()
    card = table.host.state.held["Ben"][place]
    table.say("Ben: monkey wrench, " + words.format(number=card.number, word=max(tokens(card.text), key=len)))
    assert table.host.state.wrench == card
