"""On a shared board, a guest's own nouns go to their own phone and nowhere else."""

import json
from contextlib import closing

import pytest
from playwright.sync_api import expect

from facilitator.games.improv.events import Wrench
from facilitator.room.protocol import PhoneClaimed
from facilitator.views import events
from facilitator.views.board import guests, taps
from facilitator.views.board.server import Board
from facilitator.views.events import Checklist, Item, Kit, PhoneRuling, Seat, Tableau
from tests.table import play
from tests.views.board.hands_on import button, pick, tap
from tests.views.board.layout import misfits
from tests.views.board.test_server import VOTE, Client, eventually, message

ANN, BEN, SPARE = "a" * 32, "b" * 32, "c" * 32
HANDS = {"Ann": (Item("canoe"), Item("pickle", said=True)), "Ben": (Item("trombone"),), "Ed": (Item("yak"),)}


def seated(*players, **names):
    """In Ann's turn. Each player's identity is their first name, and `names` gives any new ones."""
    seats = tuple(Seat(names.get(each, each), 0, each, kit=Kit(Checklist(items=HANDS[each]))) for each in players)
    return Tableau(seats=seats, floor=seats[0].name, checklist=Checklist(items=HANDS["Ann"], owner=seats[0].name))


class Guest(Client):
    def pick(self, guest, player):
        return self.status("seat", json.dumps({"guest": guest, "player": player}), Origin=self.origin)

    def tap_as(self, guest):
        body = {"prompt": self.snapshot()["prompt"]["id"], "key": taps.key(VOTE.answers[0]), "guest": guest}
        return self.status("tap", json.dumps(body), Origin=self.origin)

    def sees(self, guest):
        with self.open(f"events?guest={guest}") as stream:
            return message(stream)


def started(board):
    client = Guest(board.start())
    board.show(seated("Ann", "Ben"), 0)
    return client


@pytest.fixture
def client(shared_board):
    return started(shared_board)


def nouns(snapshot):
    return {noun for noun in ("canoe", "pickle", "trombone", "yak") if noun in json.dumps(snapshot)}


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
    shared_board.show(seated("Ann", "Ben", Ann="Flo"), 0)
    assert [client.sees(guest)["said"] for guest in (ANN, BEN)] == [["Ann, you have canoe."], ["Ann, you have …."]]


@pytest.mark.parametrize("granted", [True, False])
def test_a_name_whose_phone_has_dropped_moves_only_if_the_table_agrees(client, shared_board, inbox, granted):
    shared_board.show(VOTE, 0)
    client.pick(ANN, "Ann")
    with client.open(f"events?guest={ANN}"):
        assert client.pick(SPARE, "Ann") == 409
    eventually(lambda: client.pick(SPARE, "Ann") == 204)
    assert (inbox.get_nowait(), inbox.empty()) == (PhoneClaimed("Ann"), True)
    assert nouns(client.sees(SPARE)) == {"pickle"}
    assert client.tap_as(SPARE) == 409, "it cannot say yes to itself"
    client.pick(SPARE, "")
    assert client.tap_as(SPARE) == 409, "nor by seeming to give up"
    assert client.pick(BEN, "Ann") == 409, "the yes is for the phone that asked first"

    shared_board.show(PhoneRuling("Ben", True), 0)
    assert nouns(client.sees(SPARE)) == {"pickle"}
    shared_board.show(PhoneRuling("Ann", granted), 0)
    assert ["canoe" in nouns(client.sees(guest)) for guest in (SPARE, ANN)] == [granted, not granted]
    assert client.tap_as(SPARE) == 204


@pytest.mark.parametrize("called", ["Ann", "Annie"])
def test_a_claim_follows_a_rename(client, shared_board, called):
    client.pick(ANN, "Ann")
    client.pick(SPARE, "Ann")
    shared_board.show(seated("Ann", "Ben", Ann="Annie"), 0)
    shared_board.show(PhoneRuling(called, True), 0)
    assert client.sees(SPARE)["own"]["player"] == "Annie"


def test_a_claim_that_is_never_answered_lapses(client, shared_board, monkeypatch):
    shared_board.show(VOTE, 0)
    client.pick(ANN, "Ann")
    client.pick(SPARE, "Ann")
    monkeypatch.setattr(guests, "CLAIM_SECONDS", 0)
    assert client.tap_as(SPARE) == 204
    shared_board.show(PhoneRuling("Ann", True), 0)
    assert nouns(client.sees(SPARE)) == {"pickle"}


def test_a_phone_cannot_go_from_hand_to_hand_unasked(client, inbox):
    for name in ("Ann", "", "Ann", ""):
        client.pick(ANN, name)
    assert inbox.empty()
    client.pick(ANN, "Ben")
    assert inbox.get_nowait() == PhoneClaimed("Ben")
    assert "trombone" not in nouns(client.sees(ANN))


@pytest.mark.parametrize(("guest", "player", "status"), [("", "Ann", 409), (ANN, "Zed", 409), (ANN, None, 400)])
def test_a_bad_pick_is_refused(client, guest, player, status):
    assert client.pick(guest, player) == status


def test_a_board_that_is_not_shared_has_no_names_to_pick(board):
    client = started(board)
    assert (client.pick(BEN, "Ben"), client.sees(BEN)["own"]) == (409, None)


def test_a_phone_keeps_its_player_in_the_next_game_by_their_latest_name(client, shared_board):
    client.pick(BEN, "Ben")
    shared_board.show(seated("Ann", "Ben", Ben="Ed"), 0)
    shared_board.begin("the rematch")
    shared_board.show(seated("Ann", "Ben", "Ed"), 0)
    assert nouns(client.sees(BEN)["own"]) == {"yak"}


def test_picks_noted_by_name_alone_still_hold(client, shared_board, inbox, tmp_path):
    shared_board.close()
    note = json.loads((tmp_path / "board.json").read_text())
    released = {key: note[key] for key in ("asked", "port", "secret", "made")} | {"seats": {ANN: "Ann"}}
    (tmp_path / "board.json").write_text(json.dumps(released))
    with closing(Board(inbox, share=True, port=0, note=tmp_path / "board.json")) as resumed:
        resumed.begin("a game")
        started(resumed)
        assert (nouns(client.snapshot()), nouns(client.sees(ANN))) == ({"pickle"}, {"canoe", "pickle"})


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
    expect(phone.locator("#items li")).to_have_text([f"{hand[0]} (said)", *hand[1:]])
    expect(tv.locator("#items li")).to_have_text([f"{hand[0]} (said)", *["Face down"] * 4])
    tv.locator("#guest").click()
    expect(button(tv, "Ben")).to_be_disabled()

    tap(phone, "Monkey wrench")
    table.take(inbox.get(timeout=30))
    assert table.last(Wrench).player == "Ben"


def test_a_new_phone_waits_for_the_table_and_then_shows_the_hand(shared_board, visit, inbox):
    url = shared_board.start()
    shared_board.show(seated("Ann", "Ben"), 0)
    Guest(url).pick(BEN, "Ben")
    phone = visit(url, "phone", reduced_motion="reduce")
    expect(phone.get_by_role("dialog", name="Who are you?")).to_be_visible()
    expect(button(phone, "Ben")).to_contain_text("if the table agrees")
    tap(phone, "Ben")
    expect(phone.locator("#guest")).to_have_text("Asking the table…")
    assert (inbox.get(timeout=30), misfits(phone)) == (PhoneClaimed("Ben"), [])
    shared_board.show(PhoneRuling("Ben", True), 0)
    expect(phone.locator("#guest")).to_have_text("You: Ben")
    expect(phone.locator("#own li")).to_have_text(["trombone"])
