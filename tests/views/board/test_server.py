"""The board's server, over real sockets on loopback."""

import http.client
import json
import socket
import subprocess
import sys
import time
from contextlib import closing, contextmanager
from urllib.parse import urlsplit

import pytest

from facilitator.room.protocol import Typed
from facilitator.understanding.intents import Request
from facilitator.views.board import server, sharing, site, state, taps
from facilitator.views.board.server import Board
from facilitator.views.events import Button, Heard, Level, Notice, Prompt, Said
from tests.views.phases import buttons, tapped

VOTE = Prompt(7, "Your vote?", buttons("alpha", "bravo"), (Button("Undo", Request("undo")),))


class Client:
    def __init__(self, url):
        self.port, self.root = urlsplit(url).port, urlsplit(url).path
        self.origin = f"http://127.0.0.1:{self.port}"

    @contextmanager
    def open(self, path, body=None, **headers):
        with closing(http.client.HTTPConnection("127.0.0.1", self.port, timeout=30)) as connection:
            path = path if path.startswith("/") else self.root + path
            connection.request("GET" if body is None else "POST", path, body, headers)
            with connection.getresponse() as response:
                yield response

    def status(self, path, body=None, **headers):
        with self.open(path, body, **headers) as response:
            return response.status

    def snapshot(self):
        with self.open("events") as stream:
            return message(stream)

    def tap(self, words, ticket=None, **headers):
        """The button with this label, or else these words typed."""
        key = next((taps.key(button) for button in VOTE.answers if button.label == words), "")
        body = json.dumps({"prompt": ticket or self.snapshot()["prompt"]["id"], "key": key, "typed": words})
        return self.status("tap", body, **({"Origin": self.origin} | headers))


def message(stream):
    line, _blank = stream.readline(), stream.readline()
    return json.loads(line.removeprefix(b"data: "), parse_constant=pytest.fail)


def eventually(condition):
    deadline = time.monotonic() + 30
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


@pytest.fixture
def client(board):
    board.show(VOTE, 0)
    return Client(board.start())


def test_the_page_comes_with_a_strict_policy(client):
    with client.open("") as response:
        assert b"<title>Facilitator" in response.read()
        assert "default-src 'none'" in response.headers["Content-Security-Policy"]
        assert "unsafe" not in response.headers["Content-Security-Policy"]


@pytest.mark.parametrize("path", ["/../server.py", "/..%2Fserver.py", "/static/board.js", "/missing.js"])
def test_only_the_pages_own_files_are_served(client, path):
    assert client.status(path) == 404


def test_a_tap_enters_the_inbox_with_its_question(client, inbox):
    assert client.tap("bravo") == 204
    assert inbox.get_nowait() == tapped("bravo", 7)


def test_a_stale_tap_answers_nothing(client, board, inbox):
    ticket = client.snapshot()["prompt"]["id"]
    board.show(Prompt(8, "And yours?", VOTE.answers), 1)
    assert client.tap("bravo", ticket) == 409
    assert inbox.empty()


def test_a_tap_from_an_earlier_run_answers_nothing(client, inbox):
    with closing(Board(inbox, port=0)) as resumed:
        resumed.show(VOTE, 0)
        assert Client(resumed.start()).tap("bravo", client.snapshot()["prompt"]["id"]) == 409
    assert inbox.empty()


def test_a_double_tap_counts_once_but_the_next_question_is_open_at_once(client, board, inbox, monkeypatch):
    monkeypatch.setattr(state, "DOUBLE_TAP_SECONDS", 600)
    assert [client.tap("bravo"), client.tap("bravo"), client.tap("alpha")] == [204, 409, 409]
    board.show(Prompt(8, "And yours?", VOTE.answers), 1)
    assert client.tap("alpha") == 204
    monkeypatch.setattr(state, "DOUBLE_TAP_SECONDS", 0)
    assert client.tap("bravo") == 204, "a prompt that stays open can be answered again"
    assert inbox.qsize() == 3


def test_free_words_are_taken_only_where_offered_and_as_one_line(client, board, inbox):
    assert client.tap("referee quit") == 409
    board.show(Prompt(8, "Which prop?", free=True), 1)
    assert [client.tap(" \n"), client.tap("x" * 201), client.tap(" a\nrubber\x1b \ud800hen ")] == [409, 409, 204]
    assert inbox.get_nowait() == Typed("a rubber hen", question=8)


def test_a_board_for_watching_has_no_buttons_and_takes_no_taps():
    with closing(Board(None, port=0)) as board:
        board.show(VOTE, 0)
        client = Client(board.start())
        prompt = client.snapshot()["prompt"]
        assert (prompt["text"], prompt["answers"], prompt["commands"]) == ("Your vote?", [], [])
        assert client.tap("bravo") == 409


@pytest.mark.parametrize("host", ["board.example", "localhost.example", "127.0.0.1.example:80", ""])
def test_a_wrong_host_is_refused(client, inbox, host):
    assert client.status("", Host=host) == client.status("events", Host=host) == 403
    assert client.tap("bravo", Host=host, Origin=f"http://{host}") == 403
    assert inbox.empty()


def test_localhost_is_a_right_host(client):
    assert client.tap("bravo", Host=f"localhost:{client.port}", Origin=f"http://localhost:{client.port}") == 204


@pytest.mark.parametrize("origin", ["http://board.example", "null", "http://127.0.0.1:1"])
def test_a_wrong_origin_is_refused(client, inbox, origin):
    assert client.tap("bravo", Origin=origin) == client.status("events", Origin=origin) == 403
    assert inbox.empty()


def test_a_tap_with_no_origin_is_refused(client):
    assert client.status("tap", "{}") == 403


def test_oversized_requests_are_refused(client, inbox):
    assert client.tap("x" * 3000) == 413
    assert client.status("tap", iter([b" " * 3000]), Origin=client.origin) == 413, "chunked, so of no stated length"
    assert client.status("", Cookie="x" * 9000) == 400
    assert inbox.empty()


@pytest.mark.parametrize("body", [b"", b"\xff", b"[]", b'{"prompt": 7, "key": "bravo"}', b"[" * 2000])
def test_a_malformed_tap_is_refused(client, body):
    assert client.status("tap", body, Origin=client.origin) == 400


def test_a_shared_board_wants_its_secret_and_shows_the_code(inbox, monkeypatch):
    monkeypatch.setattr(server, "lan_address", lambda: "127.0.0.1")
    with closing(Board(inbox, share=True, port=0)) as board:
        board.show(VOTE, 0)
        url = board.start()
        client = Client(url)
        assert len(client.root) > 16
        for path in ("/", "/events", "/board.js", "/wrong/", "/wrong/events", "/%C3%A9/", client.root[:-2] + "/"):
            assert client.status(path) == 403
        assert client.status("/wrong/tap", "{}", Origin=client.origin) == 403
        assert client.snapshot()["invitation"]["url"] == url
        assert client.tap("bravo") == 204


def test_sharing_with_no_network_stays_on_loopback(inbox, monkeypatch):
    monkeypatch.setattr(server, "lan_address", lambda: None)
    with closing(Board(inbox, share=True, port=0)) as board:
        url = board.start()
        assert url.startswith("http://127.0.0.1:")
        assert board.share() is None
        assert "invitation" not in Client(url).snapshot()


def test_the_wifi_address_is_preferred():
    others = [("lo", "127.0.0.1"), ("eth0", "169.254.3.4"), ("docker0", "172.17.0.1"), ("vboxnet0", "192.168.56.1")]
    assert sharing.likeliest([*others, ("wlan0", "10.0.0.5")]) == "10.0.0.5"
    assert sharing.likeliest(others[:2]) is None


def test_a_busy_port_is_not_an_error(inbox):
    with socket.create_server(("127.0.0.1", 0)) as busy:
        taken = busy.getsockname()[1]
        with closing(Board(inbox, port=taken)) as board:
            client = Client(board.start())
            assert client.port != taken
            assert client.status("") == 200


def test_a_late_browser_gets_the_latest_of_everything_but_no_notices(client, board):
    for event in (Said("one"), Heard("two"), Said("three"), Notice("Saved in a folder"), Level(float("-inf"), False)):
        board.show(event, 0)
    snapshot = client.snapshot()
    assert (snapshot["said"], snapshot["heard"]) == (["one", "three"], {"text": "two"})
    assert "folder" not in json.dumps(snapshot)


def test_watched_follows_the_browser(client, board):
    assert not board.watched
    with client.open("events"):
        assert board.watched
    eventually(lambda: not board.watched)


def test_closing_delivers_the_last_events(client, board):
    with client.open("events") as stream:
        topics = message(stream)
        board.show(Said("Ann wins!"), 9)
        board.close()
        while "ended" not in topics:
            topics |= message(stream)
    assert topics["said"] == ["Ann wins!"]


def flood(board):
    """Far more than the sockets can hold."""
    for number in range(300):
        board.show(Said(f"{number} " + "x" * 200_000), 0)
        time.sleep(0.001)


def test_a_browser_that_stops_reading_holds_up_nobody_and_skips_ahead(client, board):
    with client.open("events") as slow:
        flood(board)
        board.show(Said("last"), 0)
        assert client.snapshot()["said"][-1] == "last"
        backlog = 0
        while "last" not in message(slow).get("said", []):
            backlog += 1
        assert backlog < 100


def test_a_browser_that_never_reads_is_dropped(client, board, monkeypatch):
    monkeypatch.setattr(site, "STALLED_SECONDS", 0.1)
    with client.open("events"):
        eventually(lambda: flood(board) or not board.watched)


@pytest.mark.slow
def test_closing_does_not_wait_for_a_stuck_browser(client, board, monkeypatch):
    monkeypatch.setattr(site, "STALLED_SECONDS", 600)
    with client.open("events"):
        flood(board)
        board.close()
        eventually(lambda: not board.watched)


def test_the_server_library_is_not_imported_on_the_way_to_the_first_word():
    code = "import sys, facilitator.views.board.server; sys.exit('aiohttp' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
