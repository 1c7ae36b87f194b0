import pytest

from facilitator.cli.session import set_up_host
from facilitator.games.improv.decks import LEAD_INS, NOUNS
from facilitator.host.set_up import Memory
from facilitator.views import events
from tests.table import PLAYERS, STORY, Table, play, resume


def scene(number, **options):
    return play("improv", practice=number, voices=False, **options).settle()


def hand(table, player="Ann"):
    return table.host.state.round.hand(player).dealt


def test_asking_gives_all_five_nouns():
    table = scene(1)
    nouns = hand(table)
    assert f"{', '.join(nouns[:4])} and {nouns[4]}." in table.say("Ann: referee what are my nouns")
    assert f"{nouns[4]}. You've used {nouns[0]}." in table.say(f"Ann: I had a {nouns[0]}", "referee what are my nouns")


@pytest.mark.parametrize(
    "words", [["referee swap {}"], ["referee I don't know what a {} is"], ["referee swap a noun", "the {}"],
              ["referee swap my second noun"], ["referee swap a noun", "the second one"]]
)  # fmt: skip
def test_one_noun_is_swapped_in_its_place_and_undo_puts_it_back(words, tmp_path):
    table = scene(1, save=tmp_path / "game")
    before = hand(table)
    said = table.say(*(each.format(before[1]) for each in words))
    after = hand(table)
    assert [old == new for old, new in zip(before, after, strict=True)] == [True, False, True, True, True]
    assert f"{after[1]} instead of {before[1]}" in said
    assert not any(after[1] in hand(table, other) for other in PLAYERS[1:])
    table.journal.close()
    table = resume(tmp_path / "game")
    assert hand(table) == after
    table.say("referee undo")
    assert hand(table) == before


def test_buttons_swap_a_noun_without_naming_any():
    table = scene(1, screen=True)
    before = hand(table, "Cy")
    table.tap("Cy", "Swap a noun")
    shown = repr(table.last(events.Prompt))
    said = table.tap("The third")
    assert [old == new for old, new in zip(before, hand(table, "Cy"), strict=True)] == [True, True, False, True, True]
    assert not any(noun in shown + said for noun in (*before, *hand(table, "Cy")))


def test_a_shared_noun_is_swapped_for_everyone_until_it_has_been_pitched():
    table = scene(5)
    table.say(f"referee swap {table.host.state.round.communal[0]}")
    shared = table.host.state.round.communal
    assert hand(table)[3:] == shared
    assert "can't be swapped" in table.say("Ann: buy it, done", "two", f"referee swap {shared[0]}")


def test_a_table_with_no_chips_is_not_told_to_move_any(tmp_path):
    table = play("improv", rounds=(3, 5), voices=False, save=tmp_path / "game")
    assert "I'll keep count" in table.say("we don't have any chips")
    table.journal.close()
    table = resume(tmp_path / "game")
    said = table.say("fifteen", "fifty", "referee undo", "fifty", *(f"referee {name} is out" for name in PLAYERS[:3]))
    said += table.say("fifty")
    assert not any(word in said.lower() for word in ("chip", "blue", "push", "take the"))
    assert "two blues" in table.say("referee we've found the chips", "fifty")


def test_no_chips_can_be_said_in_the_set_up():
    table = Table(set_up_host({"game": "improv"}, Memory()))
    assert "no chips" in table.say("Ann and Ben", "yes", "you deal", "no")
    assert "I'll keep count" in table.say("we haven't got any chips")
    table.say("ready")
    assert (table.host.complete, table.host.plan.chips, table.host.plan.players) == (True, False, ("Ann", "Ben"))


def test_a_remembered_pair_is_not_offered_a_game_for_three():
    assert Table(set_up_host({"game": "grumpy"}, Memory(group=("Ann", "Ben")))).asking == "players"


def test_two_play_a_whole_game():
    table = play("improv", players=("Ann", "Ben"), ages={"Ann": 9, "Ben": 40}, timer=5)
    while table.settle().asking != "confirm":
        table.say("thumbs up") if table.asking == "thumbs" else table.talk_until_the_buzzer()
    table.say("yes")
    assert table.last(events.Finished).scores == {"Ann": 400, "Ben": 700}


def test_a_card_from_another_box_keeps_its_wording_and_its_nouns_are_not_counted():
    table = scene(1, cards="table")
    ours, noun = table.decks[LEAD_INS][0].text, table.decks[NOUNS][0].text
    theirs = ours.replace(max(ours.split(), key=len), "zeppelin")
    assert theirs in table.say(f"it says {theirs}")
    table.say(f"Ann: I had a {noun} pass")
    assert table.last(events.Tableau).checklist == events.Checklist("Nouns")
    assert "Ann is called for too few nouns" in table.say("referee nouns")


def test_our_own_card_read_aloud_is_known_and_its_nouns_are_counted():
    table = scene(1, cards="table")
    table.say(f"um, {table.decks[LEAD_INS][0].text}", f"Ann: {STORY} with a {table.decks[NOUNS][0].text} pass")
    assert "1 of 3" in table.last(events.Tableau).checklist.note


def test_no_lead_in_that_is_read_aloud_is_taken_for_table_talk():
    table = scene(1, cards="table")
    for card in table.decks[LEAD_INS][:20]:
        assert card.text in table.say(card.text)
        table.say("referee undo")
    assert table.say("It was a dark and stormy night") == "Is that a card of your own?"
