import itertools
import os
import shlex
import shutil
import subprocess
import sys
from contextlib import closing
from queue import SimpleQueue

import pytest

from facilitator.views.board import server
from facilitator.views.board.server import Board

QUIET_CHROMIUM = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]
QUIET_FIREFOX = {
    "network.dns.disabled": True,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "dom.push.connection.enabled": False,
    "ui.prefersReducedMotion": 1,  # Its WebDriver can set no media feature for a page.
}
SCREENS = {"phone": (390, 720), "laptop": (1366, 660), "tv": (1920, 1080)}


@pytest.fixture
def inbox():
    return SimpleQueue()


@pytest.fixture
def board(inbox):
    board = Board(inbox, port=0)
    yield board
    board.close()


@pytest.fixture
def shared_board(inbox, monkeypatch, tmp_path):
    monkeypatch.setattr(server, "lan_address", lambda: "127.0.0.1")
    with closing(Board(inbox, share=True, port=0, note=tmp_path / "board.json")) as board:
        yield board


@pytest.fixture(scope="session")
def chromium():
    path = shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")
    if not path:
        pytest.skip("needs Chromium on PATH")
    from playwright.sync_api import expect, sync_playwright

    expect.set_options(timeout=30_000)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path, args=QUIET_CHROMIUM)
        browser.playwright = playwright
        yield browser


@pytest.fixture(scope="session")
def firefox(chromium):
    """The system's own, driven through WebDriver BiDi."""
    if not (path := shutil.which("firefox-esr") or shutil.which("firefox")):
        pytest.skip("needs Firefox on PATH")
    launch = chromium.playwright.firefox.launch
    with launch(channel="moz-firefox", executable_path=path, firefox_user_prefs=QUIET_FIREFOX) as browser:
        yield browser


@pytest.fixture
def browser(request, chromium):
    """Chromium, and Firefox too for a test marked `in_both_browsers`."""
    return request.getfixturevalue(getattr(request, "param", "chromium"))


@pytest.fixture
def visit(browser):
    """Opens a page. A script error, a breach of the page's policy or a request to elsewhere fails the test."""
    pages, faults = [], []

    def visit(url, screen="laptop", script="", **options):
        width, height = SCREENS[screen]
        page = browser.new_page(viewport={"width": width, "height": height}, **options)
        page.on("pageerror", lambda error: faults.append(error))
        page.on("console", lambda message: "Content Security" in message.text and faults.append(message.text))
        page.on(
            "request",
            lambda request: request.url.startswith((url, "data:", "blob:", "about:")) or faults.append(request.url),
        )
        pages.append(page)
        if script:
            page.add_init_script(script)
        page.goto(url)
        return page

    yield visit
    for page in pages:
        page.context.close()
    assert not faults


@pytest.fixture
def play(visit, tmp_path):
    """Starts a game with no sound card, whatever this machine has, and with cards that are easy to search for."""
    from tests.views.board.program import Program

    (tmp_path / "sounddevice.py").write_text("raise OSError('PortAudio library not found')")
    decks = tmp_path / "decks"
    decks.mkdir()
    codes = ["".join(letters) for letters in itertools.product("bdfgklmnpt", "aeiou", "bk")]
    for deck, card in (("statements", "Gripe{}"), ("lead-ins", "Once{}"), ("nouns", "thing{}")):
        (decks / f"{deck}.txt").write_text("\n".join(map(card.format, codes)))
    programs = []

    def play(game, *options, resuming=None):
        """`resuming` is a program that has stopped, whose pages are still open and whose printed command is run."""
        start = ["play", game, "--players", "Ann:20,Ben:30,Cy:40", "--decks", decks, "--json", "--port", "0", *options]
        start += ["--voice", "system"]  # Piper would load for a second, to say nothing.
        command = shlex.split(resuming.way_back) if resuming else [sys.executable, "-m", "facilitator", *start]
        environment = os.environ | {"PYTHONPATH": str(tmp_path), "PATH": os.defpath}
        pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
        programs.append(subprocess.Popen(command, **pipes, text=True, env=environment))
        return Program(programs[-1], visit, resuming and (resuming.phone, resuming.tv))

    yield play
    for program in programs:
        program.kill()
        program.wait()
