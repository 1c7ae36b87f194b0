import pytest

from facilitator.games.improv.events import Wrench
from tests.table import play


@pytest.fixture
def scene():
    table = play("improv", players=("Ann", "Zoë", "Mary Jo"), practice=3)
    table.settle()
    table.say("fifty")
    table.settle()
    assert table.host.floor
    return table


@pytest.mark.parametrize(("label", "player"), [("ann", "Ann"), ("ZOE", "Zoë"), ("mary jo", "Mary Jo")])
def test_a_label_names_its_player_however_it_is_spelt(scene, label, player):
    scene.say(f"{label}: monkey wrench")
    assert scene.last(Wrench).player == player


def test_a_strangers_label_names_nobody(scene):
    scene.say("Zed: monkey wrench")
    assert scene.asking == "thrower"
    scene.say("Zed: me")
    assert not scene.all(Wrench)
    scene.say("ann: me")
    assert scene.last(Wrench).player == "Ann"
