from facilitator.cli.session import rematch_host
from facilitator.views import events
from tests.table import Table, play


def test_each_winning_card_s_sum_is_told_once_it_is_counted_and_is_on_the_board():
    table = play("grumpy", rounds=(2,))
    table.say("ready", "everyone A", "ready", "B, B, A, C")
    first, second = (card.card.text for card in table.host.state.won)
    assert "no score until" in table.say("referee card scores")
    table.say("one", "two", "three", "four", "seven")
    said = table.tap("About the game", "What did each card score?")
    assert (f"With ten points: {first}" in said, second in said) == (True, False)
    table.say("six")
    assert first not in table.say("referee what did the card in round two score")
    table.say("yes")
    recap = table.last(events.Tableau).recap
    assert recap == (f"Most annoying, with thirteen points: {second}.", f"With ten points: {first}.")
    after = Table(rematch_host(table.host, table.last(events.Tableau)))
    assert after.say("how many points did each card get?") == f"{' '.join(recap)} A rematch?"
