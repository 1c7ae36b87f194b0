"""The real program in a process of its own, with a phone and a TV on its board."""

import itertools
import json
import re
import signal
import threading
from http.client import HTTPConnection
from urllib.parse import urlsplit

from playwright.sync_api import TimeoutError as Missed
from playwright.sync_api import expect

from tests.views.board.layout import misfits

PLAYERS = ("Ann", "Ben", "Cy")


class Program:
    def __init__(self, program, visit, pages=None):
        self.program = program
        self.events, self.sent = [], []
        """What the program printed, and every message that a browser is sent."""
        while not (found := re.search(r"http://127\.0\.0\.1:\d+/", line := program.stdout.readline())):
            assert line, "the program ended before it gave the board's address"
        self._readers = [threading.Thread(target=self._read), threading.Thread(target=self._watch, args=(found[0],))]
        for reader in self._readers:
            reader.start()
        self.phone, self.tv = pages or (
            visit(found[0], "phone", has_touch=True, reduced_motion="reduce"),
            visit(found[0], "tv", reduced_motion="reduce"),
        )
        self._pages = itertools.cycle((self.phone, self.tv))

    def _read(self):
        for line in self.program.stdout:
            self.events.append(json.loads(line))

    def _watch(self, url):
        connection = HTTPConnection(urlsplit(url).netloc)
        connection.request("GET", "/events")
        for line in connection.getresponse():
            if line.strip():
                self.sent.append(json.loads(line.removeprefix(b"data: ")))

    def printed(self, kind):
        return [event for event in self.events if event["event"] == kind]

    def type(self, words):
        print(words, file=self.program.stdin, flush=True)

    def interrupt(self):
        self.program.send_signal(signal.SIGINT)
        self.program.wait(60)
        self.way_back = re.search("`(.+)` goes on", self.program.stderr.read())[1]

    def press(self, label, question=None, patience=30):
        page = next(self._pages)
        if question:
            expect(page.locator("#question")).to_contain_text(question)
        button = page.get_by_role("button", disabled=False).filter(has=page.get_by_text(label, exact=True))
        button.wait_for(timeout=patience * 1000)
        assert misfits(page) == []
        if page is self.phone:
            button.tap(timeout=patience * 1000)
            return
        for _ in range(20):
            if page.evaluate("document.activeElement.firstChild?.textContent") == label:
                page.keyboard.press("Enter")
                return
            page.keyboard.press("ArrowRight")
        raise Missed(f"the arrows never reach {label}")

    def finish(self):
        """Once the program has gone, both screens still show its result."""
        assert self.program.wait(60) == 0
        for reader in self._readers:
            reader.join()
        (result,) = self.printed("finished")
        for page in (self.phone, self.tv):
            expect(page.locator("#seats .winner .name")).to_have_text(result["winners"])
            scores = [re.compile(rf"^\$?{result['scores'][player]}\b") for player in PLAYERS]
            expect(page.locator("#seats .score")).to_have_text(scores)
            expect(page.locator("#chart td:last-child")).to_have_text(scores)
            expect(page.locator("#chart polyline")).to_have_count(len(PLAYERS))
            assert misfits(page) == []
        return result

    @property
    def tableaux(self):
        return [message["tableau"] for message in self.sent if "tableau" in message]

    def assert_no_card_was_shown_but_those_read_out(self, pattern):
        shown, read = (set(re.findall(pattern, json.dumps(each))) for each in (self.sent, self.printed("said")))
        assert shown
        assert shown <= read
