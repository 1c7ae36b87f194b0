"""A phone as a player's kit, in a browser."""

import json
from contextlib import closing

import pytest
from playwright.sync_api import expect

from facilitator.games.improv.events import Wrench
from facilitator.room.protocol import PhoneClaimed
from facilitator.views import events
from facilitator.views.board import server, site
from facilitator.views.board.server import Board
from tests.table import play
from tests.views.board.hands_on import button, in_both_browsers, pick, tap
from tests.views.board.layout import misfits
from tests.views.board.test_guests import ANN, BEN, SPARE, Guest
from tests.views.board.test_server import eventually

THREE = ("Ann", "Ben", "Cy")


def bet(page, letter, token):
    page.get_by_role("radio", name=f"{letter}:").check()
    page.get_by_role("radio", name=token, exact=True).check()
    tap(page, "Lay face down")


@in_both_browsers
def test_a_bet_is_laid_in_secret_and_a_new_phone_takes_over_from_a_flat_one(shared_board, visit, inbox):
    url = shared_board.start()
    table = play("grumpy", players=THREE, views=[shared_board])
    phone = visit(url, "phone")
    pick(phone, "Ann")
    assert misfits(phone) == []
    table.tap("Quit")
    tap(phone, "No")
    table.take(inbox.get(timeout=30))
    bet(phone, "B", "7")
    table.take(inbox.get(timeout=30))
    table.say("ready", "B", "C")
    expect(phone.get_by_role("group", name="Your token").get_by_role("radio")).to_have_count(7)
    bet(phone, "A", "2")
    table.take(inbox.get(timeout=30))
    expect(phone.locator("#laid p")).to_have_text("Face down.")

    phone.goto("about:blank")
    eventually(lambda: not shared_board.watched)
    spare = visit(url, "phone")
    tap(spare, "Ann")
    assert "Another phone wants to be Ann's" in table.take(inbox.get(timeout=30))
    expect(spare.locator("#slip")).to_be_hidden()
    assert "Ann is on the new phone" in table.say("yes")
    tap(spare, "Look")
    expect(spare.locator("#laid p")).to_have_text("Your vote: A. Your token: 2.")
    tap(spare, "Take back")
    table.take(inbox.get(timeout=30))
    assert table.host.state.bets == {}


def spoken(page):
    """Each control that Chromium gives a screen reader, as its role and name."""
    nodes = page.context.new_cdp_session(page).send("Accessibility.getFullAXTree")["nodes"]
    roles = ("button", "radio", "group", "region", "textbox", "combobox", "image")
    told = (node for node in nodes if not node["ignored"] and node["role"]["value"] in roles)
    return [(node["role"]["value"], node["name"]["value"]) for node in told]


def test_a_vote_needs_neither_eyes_nor_a_pointer(shared_board, visit, inbox):
    table = play("grumpy", players=THREE, views=[shared_board])
    page = visit(shared_board.start(), "phone")
    pick(page, "Ben")
    live = page.locator("#privately[aria-live=polite]")
    expect(live).to_have_text("To choose in secret: Your vote, Your token.")
    told = spoken(page)
    assert all(name for _, name in told)
    assert ("radio", f"B: {table.host.state.board['B'].text}") in told
    assert ("button", "Ready") not in told

    expect(page.locator("[aria-disabled=true]")).to_have_count(0)
    expect(page.get_by_role("region", name="Your secret answer")).to_be_focused()
    for key in ("Tab", "ArrowRight", "Tab", "ArrowRight", "ArrowRight", "Tab", "Enter"):
        page.keyboard.press(key)
    table.take(inbox.get(timeout=30))
    assert table.host.state.bets == {"Ben": ("B", "2")}
    expect(live).to_have_text("Face down.")
    expect(page.get_by_role("region", name="Your secret answer")).to_be_focused()
    assert not [role for role, _ in spoken(page) if role == "radio"]

    table.say("ready")
    expect(page.locator("#controls")).to_be_focused()
    expect(page.locator("#question[aria-live=polite]")).to_contain_text("Ann")
    table.say("B", "B")
    expect(page.locator("#outcome[aria-live=polite]")).to_contain_text("Round 1 went to B")
    expect(page.get_by_role("region", name="Your secret answer")).to_be_focused()


@in_both_browsers
def test_a_wrench_a_bet_and_a_thumb(shared_board, visit, inbox):
    url = shared_board.start()
    table = play("improv", players=THREE, practice=5, voices=False, screen=True, views=[shared_board])
    page = visit(url, "phone")
    pick(page, "Ben")
    page.get_by_role("combobox", name="Your bet").select_option("125")
    tap(page, "Lay face down")
    table.take(inbox.get(timeout=30))
    assert table.settle().host.state.round.stakes["Ben"] == 125
    second = table.host.state.held["Ben"][1].text
    tap(page, "Your wrenches", second)
    table.take(inbox.get(timeout=30))
    assert table.last(Wrench) == Wrench("Ben", second)
    table.say("Referee, done")
    page.get_by_role("radio", name="Down").check()
    assert misfits(page) == []
    tap(page, "Lay face down")
    table.take(inbox.get(timeout=30))
    assert table.host.state.thumbs == {"Ben": False}


class Better(Guest):
    def lay(self, guest, *picks, about=None):
        about = about or self.sees(ANN)["own"]["kit"]["slip"]["about"]
        return self.status("slip", json.dumps({"guest": guest, "about": about, "picks": picks}), Origin=self.origin)


@pytest.fixture
def betting(shared_board, inbox):
    client, table = Better(shared_board.start()), play("grumpy", players=THREE, views=[shared_board])
    client.pick(ANN, "Ann")
    assert client.lay(ANN, "A", "7") == 204
    table.take(inbox.get_nowait())
    return client, table


def test_only_a_players_own_phone_can_lay_and_only_what_it_holds(betting, inbox):
    client, table = betting
    assert [client.lay(BEN, "A", "1"), client.lay(ANN, "A", "1", about="other cards"), client.lay(ANN, "A")] == [
        409
    ] * 3
    table.say("ready", "A", "A")
    assert (client.lay(ANN, "A", "7"), client.lay(ANN, 1, 2), inbox.empty()) == (409, 400, True)


def test_a_name_that_has_been_given_up_keeps_its_secrets(betting, inbox):
    client, _ = betting
    client.pick(ANN, "")
    client.pick(SPARE, "Ann")
    assert (inbox.get_nowait(), client.sees(SPARE)["own"]["kit"]["slip"]) == (PhoneClaimed("Ann"), None)


def test_a_phone_can_ask_for_the_name_that_was_taken_from_it(betting, shared_board):
    client, _ = betting
    client.pick(SPARE, "Ann")
    shared_board.show(events.PhoneRuling("Ann", True), 0)
    with client.open(f"events?guest={SPARE}"):
        assert (client.pick(BEN, "Ann"), client.pick(ANN, "Ann")) == (409, 204)


def test_a_phone_that_has_stopped_reading_is_soon_gone(betting, shared_board, monkeypatch):
    client, _ = betting
    monkeypatch.setattr(site, "HEARTBEAT_SECONDS", 0.01)
    with client.open(f"events?guest={ANN}"):
        assert client.pick(SPARE, "Ann") == 409
        monkeypatch.setattr(site, "SILENT_SECONDS", 0)
        eventually(lambda: not shared_board.watched)
        assert client.pick(SPARE, "Ann") == 204


def test_the_code_has_its_room_before_it_has_loaded(inbox, monkeypatch, visit):
    """The cards are fitted at once, and would otherwise be squeezed by it afterwards."""
    monkeypatch.setattr(server, "lan_address", lambda: "127.0.0.1")
    with closing(Board(inbox, port=0)) as board:
        page = visit(board.start())
        table = play("grumpy", players=THREE, views=[board])
        table.loop.performer.share = lambda: bool(board.share())
        expect(page.locator("#cards li")).to_have_count(3)
        code = page.locator("#around .invitation img")
        code.evaluate(
            "(code) => new MutationObserver(() => (window.room ??= code.offsetHeight))"
            ".observe(code, { attributeFilter: ['src'] })"
        )
        table.tap("Use phones")
        page.wait_for_function("() => document.querySelector('#around .invitation img').naturalWidth")
        assert page.evaluate("room") == code.evaluate("(code) => code.offsetHeight") > 0


def test_sharing_can_begin_in_mid_game_and_comes_back_with_that_game_alone(inbox, tmp_path, monkeypatch, visit):
    monkeypatch.setattr(server, "lan_address", lambda: "127.0.0.1")
    with closing(Board(inbox, port=0, note=tmp_path / "board.json")) as board:
        page = visit(board.start())
        board.begin("this game")
        table = play("grumpy", players=THREE, views=[board])
        table.loop.performer.share = lambda: bool(board.share())
        expect(button(page, "Join")).to_have_count(0)
        table.tap("Use phones")
        expect(page.locator("#around").get_by_role("img", name="QR code")).to_be_in_viewport(ratio=1)
        assert misfits(page) == []
        client = Guest(board.invitation)
        assert (client.status("/"), client.pick(ANN, "Ann")) == (403, 204)
    for game, phones in (("another game", ()), ("this game", ("Ann",))):
        with closing(Board(inbox, port=0, note=tmp_path / "board.json")) as board:
            board.start()
            board.begin(game)
            assert (bool(board.invitation), board.guests.phones) == (bool(phones), phones)
