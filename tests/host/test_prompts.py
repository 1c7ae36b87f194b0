"""Everything that can be said can be tapped, and every button is understood."""

import sys
from random import Random

import pytest

from facilitator.games import catalogue
from facilitator.games.improv.events import Wrench
from facilitator.host.dialogue import refuse
from facilitator.understanding.intents import Request
from facilitator.views import events
from facilitator.views.board import taps
from tests.table import STORY, play

AWKWARD = ("Will", "李", "Mary-Jane", "R2", "Ann Marie", "Ann", "J.P.", "Nouns")


def prompt(table):
    return table.last(events.Prompt)


def moments():
    table = play("grumpy", teach=True)
    yield table
    table.say("ready", "A", "referee undo")
    yield table
    table.say("A", "referee Di is leaving", "referee pause")
    yield table
    table.say("referee add a card, fog", "yes", "referee never again B")
    yield table
    table = play("grumpy", rounds=(1,))
    table.say("ready", "everyone A")
    yield table
    yield play("improv", practice=3, voices=False, chips=False)
    for number in range(1, 5):
        table = play("improv", practice=number, timer=10).settle()
        table.talk_until_the_buzzer()
        table.settle().say("Ben: it is a paddle for a hamster, Cy")
        yield table
        table.tap("Call out")
        yield table
    table = play("improv", practice=2).settle()
    yield table
    table.say("Ben: monkey wrench")
    table.tap("Call out")
    yield table


def test_every_command_has_a_button_and_every_button_has_an_effect():
    reached, effects = set(), set()
    for table in moments():
        effects |= set(table.host.effects)
        for button in taps.buttons(prompt(table)):
            if isinstance(button.intent, Request):
                assert button.intent.command in table.host.effects, button
                reached.add(button.intent.command)
    spoken = {command.name for command in catalogue.commands() if not command.asks} & effects
    # These are other words for a button.
    assert spoken - reached == {"throw", "done", "no screen"}


@pytest.mark.parametrize("player", AWKWARD[1:])
def test_a_button_means_its_player_whatever_their_name(player):
    table = play("improv", practice=3, players=AWKWARD, voices=False).settle()
    table.tap(f"Pass to {player}")
    assert table.host.floor == player
    table.tap(player, "More time to think")
    assert table.host.state.allowances[player] == 5
    table.tap("Monkey wrench")
    table.tap(player)
    assert table.last(Wrench).player == player
    table.tap(player, "Correct the money", typed="5")
    assert table.host.state.money[player] == 5
    table.tap(player, "Give up this round")
    assert table.ejections == [(player, "conceded")]
    table.tap(player, "Sit out")
    assert table.host.state.away == (player,)
    table.tap(player, "Come back")
    table.tap(player, "Change name", typed="Zoë")
    assert table.host.state.present == tuple("Zoë" if name == player else name for name in AWKWARD)


@pytest.mark.parametrize("player", AWKWARD[1:5])
def test_a_vote_is_corrected_and_a_newcomer_seated_whatever_the_name(player):
    table = play("grumpy", players=AWKWARD[:6])
    table.say("ready", *"AAAAA")
    table.tap(player, "Voted C")
    assert table.host.state.votes[player] == "C"
    table.say("A")
    table.tap(player, "Voted B")
    assert table.host.state.polls[-1][player] == "B"
    table.tap("Add a player", f"Seated after {player}", typed="ed")
    assert table.host.names.index("Ed") == AWKWARD.index(player) + 1


def test_undo_names_what_it_then_takes_back():
    table = play("grumpy")
    assert table.button("Undo") is None
    table.say("ready", "A", "B")
    for what in ("B for Ben", "A for Ann", "ready"):
        assert table.button("Undo").detail == what
        assert what in table.tap("Undo")


def test_only_what_applies_is_offered():
    table = play("improv", practice=1).settle()
    assert [button.label for button in prompt(table).calls] == ["Call out"]
    table.tap("Call out")
    assert [button.label for button in prompt(table).answers] == ["Hesitation", "Play on"]
    table.tap("Play on")
    assert table.button("New card")
    number = prompt(table).id
    table.say(f"Ann: {STORY}")
    assert table.button("New card") is None
    assert prompt(table).id == number, "a tap on its way still counts"


def test_a_blank_takes_one_line_of_the_right_kind():
    blank = events.Button("Money", Request("money", "Ben"), blank="How much?", numeric=True)
    shown = events.Prompt(3, menu=(events.Button("Players", choices=(blank,)),))
    assert taps.meant(shown, taps.key(blank), " 300\n", "Ann").intent.number == 300
    for key, typed in ((taps.key(blank), ""), (taps.key(blank), "-5"), (taps.key(blank), "9" * 201), ("", "5")):
        with pytest.raises(taps.Refused):
            taps.meant(shown, key, typed, None)


@pytest.mark.parametrize("name", ["Mary Ann", "Di B", "Anne", "Undo", "Ben is leaving"])
def test_a_name_typed_into_a_box_is_that_name(name):
    table = play("grumpy")
    table.say("Referee, Di is leaving")
    table.tap("Add a player", "Seated after Cy", typed=name)
    assert (table.host.names, table.host.state.away) == (("Ann", "Ben", "Cy", name, "Di"), ("Di",))
    table.say("Referee, undo", "Referee, change Cy's name")
    table.take(taps.meant(prompt(table), "", name, None))
    assert table.host.names == ("Ann", "Ben", name, "Di")


@pytest.mark.parametrize("seed", range(8))
@pytest.mark.parametrize("game", ["grumpy", "improv"])
def test_any_button_on_offer_is_taken_and_only_resume_ends_a_pause(game, seed, monkeypatch):
    rng, refused = Random(seed), []
    for module in list(sys.modules.values()):
        if getattr(module, "refuse", None) is refuse:
            monkeypatch.setattr(module, "refuse", lambda host, why: refused.append(why) or refuse(host, why))
    table = play(game, rounds=(2,) if game == "grumpy" else (seed % 4 + 2,), screen=True, voices=False)
    for _ in range(80):
        shown, paused, before = prompt(table), table.host.paused, table.host.ledger
        menu = [button for part in shown.menu if part.label in ("Players", "Calls") for button in part.choices]
        choices = [shown.answers] * 3 + [shown.calls, shown.commands, menu]
        if table.host.over:
            break
        offered = [button for button in taps.buttons(rng.choice(choices)) if not button.blank]
        if button := rng.choice(offered or [None]):
            said = table.take(taps.meant(shown, taps.key(button), "", None))
            assert not refused, button
            assert said or table.host.ledger is not before, button
            if paused and button.label != "Resume" and not (table.host.over or before.state.too_few):
                assert (table.host.paused, table.clock.running) == (True, False), button


@pytest.mark.parametrize("words", ["Referee, Ann voted C", "referee Ann had C"])
def test_a_vote_is_corrected_aloud_during_a_pause(words):
    table = play("grumpy")
    table.say("ready", "A", "B", "referee pause", "referee Di is leaving")
    assert table.say(words) == "Changed. C for Ann."
    assert table.host.paused
