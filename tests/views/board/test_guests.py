"""On a shared board, a guest's own nouns go to their own phone and nowhere else."""

import json
from contextlib import closing

import pytest
from playwright.sync_api import expect

from facilitator.views import events
from facilitator.views.board.server import Board
from facilitator.views.events import Hands, Noun, Seat, Tableau
from tests.table import play
from tests.views.board.hands_on import button, pick, tap
from tests.views.board.layout import misfits
from tests.views.board.test_server import Client, eventually, message

ANN, BEN = "a" * 32, "b" * 32
HANDS = Hands({"Ann": (Noun("canoe"), Noun("pickle", said=True)), "Ben": (Noun("trombone"),)})


def seated(*names, floor="Ann"):
    return Tableau(seats=tuple(Seat(name, 0) for name in names), floor=floor, nouns=HANDS.nouns["Ann"], own_nouns=True)


class Guest(Client):
    def pick(self, guest, player):
        return self.status("seat", json.dumps({"guest": guest, "player": player}), Origin=self.origin)

    def sees(self, guest):
        with self.open(f"events?guest={guest}") as stream:
            return message(stream)


def started(board):
    board.show(HANDS, 0)
    board.show(seated("Ann", "Ben"), 0)
    return Guest(board.start())


@pytest.fixture
def client(shared_board):
    return started(shared_board)


def nouns(snapshot):
    return {noun for noun in ("canoe", "pickle", "trombone") if noun in json.dumps(snapshot)}


def test_a_speaker_with_no_phone_has_their_nouns_on_every_page(client):
    assert nouns(client.snapshot()) == {"canoe", "pickle"}


def test_a_picked_name_keeps_its_unsaid_nouns_from_every_other_page(client):
    assert client.pick(ANN, "Ann") == client.pick(BEN, "Ben") == 204
    assert [nouns(client.sees(guest)) for guest in (ANN, BEN, "")] == [
        {"canoe", "pickle"},
        {"pickle", "trombone"},
        {"pickle"},
    ]
    assert ANN not in json.dumps(client.sees(BEN))
    client.pick(ANN, "")
    assert "canoe" in nouns(client.snapshot())


def test_captions_do_not_give_them_away(client, shared_board):
    client.pick(ANN, "Ann")
    shared_board.show(events.Said("Ann, you have canoe."), 0)
    assert [client.sees(guest)["said"] for guest in (ANN, BEN)] == [["Ann, you have canoe."], ["Ann, you have …."]]


def test_a_name_is_taken_only_while_its_phone_is_on(client):
    client.pick(ANN, "Ann")
    with client.open(f"events?guest={ANN}"):
        assert client.pick(BEN, "Ann") == 409
    eventually(lambda: client.pick(BEN, "Ann") == 204)
    assert "canoe" not in nouns(client.sees(ANN))


@pytest.mark.parametrize(("guest", "player", "status"), [("", "Ann", 409), (ANN, "Zed", 409), (ANN, None, 400)])
def test_a_bad_pick_is_refused(client, guest, player, status):
    assert client.pick(guest, player) == status


def test_a_board_that_is_not_shared_has_no_names_to_pick(board):
    client = started(board)
    assert (client.pick(BEN, "Ben"), client.sees(BEN)["own"]) == (409, None)


def test_a_phone_follows_a_rename_but_not_a_newcomer(client, shared_board):
    client.pick(BEN, "Ben")
    shared_board.show(seated("Ann", "Ed", "Ben"), 0)
    shared_board.show(seated("Ann", "Ed", "Benny"), 0)
    assert client.sees(BEN)["own"]["player"] == "Benny"


def test_picks_outlast_a_stop_so_that_no_other_page_gets_there_first(client, shared_board, inbox, tmp_path):
    client.pick(ANN, "Ann")
    shared_board.close()
    with closing(Board(inbox, share=True, port=0, note=tmp_path / "board.json")) as resumed:
        started(resumed)
        assert (nouns(client.snapshot()), nouns(client.sees(ANN))) == ({"pickle"}, {"canoe", "pickle"})


@pytest.mark.realtime
def test_a_guest_sees_their_own_nouns_and_throws_in_their_own_name(shared_board, visit, inbox):
    url = shared_board.start()
    table = play("improv", practice=2, screen=True, views=[shared_board]).settle()
    hand = list(table.host.state.round.hand("Ben").dealt)
    phone, tv = visit(url, "phone", reduced_motion="reduce"), visit(url, "tv", reduced_motion="reduce")
    pick(phone, "Ben")
    phone.reload()
    expect(phone.locator("#own li")).to_have_text(hand)
    assert misfits(phone) == []

    table.say("referee over to Ben", f"Ben: I had a {hand[0]}")
    expect(phone.locator("#nouns li")).to_have_text([f"{hand[0]} (said)", *hand[1:]])
    expect(tv.locator("#nouns li")).to_have_text([f"{hand[0]} (said)", *["A hidden noun"] * 4])
    tv.locator("#guest").click()
    expect(button(tv, "Ben")).to_be_disabled()

    tap(phone, "Monkey wrench")
    table.take(inbox.get(timeout=30))
    assert table.last(events.Wrench).player == "Ben"
