"""A game is stopped and resumed, with its pages left open."""

import json
import stat
import sys
from contextlib import closing

import pytest
from playwright.sync_api import expect

from facilitator.views.board import address, server
from facilitator.views.board.server import Board
from facilitator.views.events import Prompt, Tableau


def cards(table):
    return table.tv.locator("#cards .text").all_text_contents()


@pytest.mark.realtime
def test_open_pages_pick_up_a_resumed_game_and_an_undo_deals_the_same_cards(play):
    table = play("grumpy")
    for words in ("ready", "A", "A", "B"):
        table.type(words)
    expect(table.tv.locator("#title")).to_contain_text("Round 2")
    dealt = cards(table)
    table.interrupt()
    expect(table.phone.get_by_role("status")).to_have_text("The game has stopped")

    table = play("grumpy", resuming=table)
    table.press("Undo")
    expect(table.phone.get_by_role("status")).to_be_empty()
    table.press("C", "Cy")
    expect(table.tv.locator("#title")).to_contain_text("Round 2")
    assert cards(table) == dealt


@pytest.fixture
def run(inbox, tmp_path, monkeypatch):
    """Starts a shared board, shows it these events and stops it. Gives its address."""
    monkeypatch.setattr(server, "lan_address", lambda: "127.0.0.1")

    def run(*events, share=True):
        with closing(Board(inbox, share=share, port=0, note=tmp_path / "board.json")) as board:
            for event in events:
                board.show(event, 0)
            return board.start()

    return run


def secret(url):
    return url.split("/")[3]


def test_the_address_lasts_until_a_game_is_finished(run, tmp_path):
    url = run()
    assert sys.platform == "win32" or stat.S_IMODE((tmp_path / "board.json").stat().st_mode) == 0o600
    assert run(Tableau(winners=("Ann",))) == url
    assert secret(run()) != secret(url)


def test_the_address_lasts_one_evening(run, monkeypatch):
    url = run()
    monkeypatch.setattr(address, "KEPT_SECONDS", 0)
    assert secret(run()) != secret(url)


def test_sharing_after_a_private_game_gets_a_secret(run):
    assert (secret(run(share=False)), len(secret(run())), secret(run(share=False))) == ("", 16, "")


def test_a_second_board_does_not_borrow_the_secret_of_one_that_is_running(run, shared_board):
    assert secret(shared_board.start()) != secret(run())


@pytest.mark.parametrize("damage", [{"port": 70000}, {"secret": 7}, {"seats": None}, b"\xff{"], ids=str)
def test_a_damaged_note_is_passed_over(run, tmp_path, damage):
    url, note = run(), tmp_path / "board.json"
    note.write_bytes(
        damage if isinstance(damage, bytes) else json.dumps(json.loads(note.read_text()) | damage).encode()
    )
    assert secret(run()) not in ("", secret(url))


def test_a_page_with_an_old_code_says_so(shared_board, inbox, visit):
    shared_board.show(Prompt(1, "Ready?"), 0)
    url = shared_board.start()
    page = visit(url)
    expect(page.locator("#question")).to_have_text("Ready?")
    shared_board.close()
    with closing(Board(inbox, share=True, port=int(url.split("/")[2].split(":")[1]))) as other:
        other.start()
        expect(page.get_by_role("status")).to_have_text("Scan the new game's code")
