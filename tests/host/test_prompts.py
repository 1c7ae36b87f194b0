"""Everything that can be said can be tapped, and every button is understood."""

from dataclasses import replace

import pytest

from facilitator.games import catalogue
from facilitator.games.improv.events import Wrench
from facilitator.hearing.observations import Utterance, Word
from facilitator.understanding.interruptions import ATTENTION
from facilitator.views import events
from facilitator.views.board import taps
from tests.table import STORY, play

AWKWARD = ("Will", "李", "Mary-Jane", "R2", "Ann Marie", "Ann", "J.P.", "Nouns")


def prompt(table):
    return table.last(events.Prompt)


def find(table, *labels):
    shown = prompt(table)
    choices = (*shown.answers, *shown.commands, *shown.calls, *(b for section in shown.menu for b in section.choices))
    for label in labels:
        button = next((button for button in choices if button.label == label), None)
        choices = button.choices if button else ()
    return button


def tap(table, *labels, typed=""):
    return table.take(taps.spoken(prompt(table), find(table, *labels).words, typed, None))


def moments():
    table = play("grumpy", teach=True)
    yield table
    table.say("ready", "A", "referee undo")
    yield table
    table.say("A", "referee Di is leaving", "referee pause")
    yield table
    table = play("grumpy", rounds=(1,))
    table.say("ready", "everyone A")
    yield table
    yield play("improv", practice=3, voices=False)
    for number in range(1, 5):
        table = play("improv", practice=number, timer=10).settle()
        table.talk_until_the_buzzer()
        table.settle().say("Ben: it is a paddle for a hamster, Cy")
        yield table
    yield play("improv", practice=2).settle()


def meant(table, button):
    words = button.words.replace(events.BLANK, "300" if button.numeric else "Ed").split()
    found = table.host.hearer.find(Utterance(0, 0, tuple(Word(word, 0, 0) for word in words), exact=True))
    return found and found.command


def test_every_command_has_a_button_and_every_button_is_a_command():
    reached = set()
    for table in moments():
        for button in taps.buttons(replace(prompt(table), answers=prompt(table).answers if table.host.floor else ())):
            if button.label not in ("Something else", "Call out") and not button.label.startswith("Voted"):
                assert meant(table, button) not in (None, ATTENTION), button
                reached.add(meant(table, button).name)
    # The board shows what the questions ask, and the rest are other words for a button.
    unneeded = {c.name for c in catalogue.commands() if c.asks} - reached | {"throw", "done", "no screen"}
    # "All back" is each player's own button in turn.
    assert reached | {"all back"} == {
        command.name for command in catalogue.commands() if command.name not in unneeded
    } | {"monkey wrench"}


@pytest.mark.parametrize("player", AWKWARD[1:])
def test_a_button_means_its_player_whatever_their_name(player):
    table = play("improv", practice=3, players=AWKWARD, voices=False).settle()
    tap(table, f"Pass to {player}")
    assert table.host.floor == player
    tap(table, player, "More time to think")
    assert table.host.state.allowances[player] == 5
    tap(table, "Monkey wrench")
    tap(table, player)
    assert table.last(Wrench).player == player
    tap(table, player, "Correct the money", typed="5")
    assert table.host.state.money[player] == 5
    tap(table, player, "Give up this round")
    assert table.ejections == [(player, "conceded")]
    tap(table, player, "Sit out")
    assert table.host.state.away == (player,)
    tap(table, player, "Come back")
    tap(table, player, "Change name", typed="Zoë")
    assert table.host.state.present == tuple("Zoë" if name == player else name for name in AWKWARD)


@pytest.mark.parametrize("player", AWKWARD[1:5])
def test_a_vote_is_corrected_and_a_newcomer_seated_whatever_the_name(player):
    table = play("grumpy", players=AWKWARD[:6])
    table.say("ready", *"AAAAA")
    tap(table, player, "Voted C")
    assert table.host.state.votes[player] == "C"
    table.say("A")
    tap(table, player, "Voted B")
    assert table.host.state.polls[-1][player] == "B"
    tap(table, "Add a player", f"Seated after {player}", typed="ed")
    assert table.host.names.index("Ed") == AWKWARD.index(player) + 1


def test_undo_names_what_it_then_takes_back():
    table = play("grumpy")
    assert find(table, "Undo") is None
    table.say("ready", "A", "B")
    for what in ("B for Ben", "A for Ann", "ready"):
        assert find(table, "Undo").detail == what
        assert what in tap(table, "Undo")


def test_only_what_applies_is_offered():
    table = play("improv", practice=1).settle()
    assert [button.label for button in prompt(table).calls] == ["Call out"]
    assert [button.label for button in find(table, "Call out").choices] == ["Hesitation"]
    assert find(table, "New card")
    number = prompt(table).id
    table.say(f"Ann: {STORY}")
    assert find(table, "New card") is None
    assert prompt(table).id == number, "a tap on its way still counts"


def test_a_blank_takes_one_line_of_the_right_kind():
    blank = events.Button("Money", f"Ben has {events.BLANK} dollars", blank="How much?", numeric=True)
    shown = events.Prompt(3, menu=(events.Button("Players", "", choices=(blank,)),))
    assert taps.spoken(shown, blank.words, " 300\n", "Ann").text == "Ben has 300 dollars"
    for words, typed in ((blank.words, ""), (blank.words, "-5"), (blank.words, "9" * 201), ("", "")):
        with pytest.raises(taps.Refused):
            taps.spoken(shown, words, typed, None)
