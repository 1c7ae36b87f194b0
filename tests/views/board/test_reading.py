"""With no speaker, what the host says must stay up long enough to read."""

import time

import pytest
from playwright.sync_api import expect

from facilitator.views.board.captions import Captions
from tests.views.board.layout import misfits

LESSON = "Lay the vote card for the one that annoys you most face down, with a token."


def test_a_line_that_was_spoken_gives_way_and_one_that_was_not_stays():
    captions = Captions()
    for text, now in (("Welcome, one and all.", 0), (LESSON, 1.5), ("Ready?", 1.5), ("Ready?", 30)):
        captions.said(text, now)
    captions.heard("score", finished=True)
    assert captions.unread == (LESSON,)
    captions.said("Everyone is on 0.", 40)
    assert captions.unread == ()


def longest_line(table):
    return max((event["text"] for event in table.printed("said")), key=len)


@pytest.mark.realtime
def test_the_lesson_and_a_rounds_winner_stay_until_the_table_answers(play):
    table = play("grumpy", "--teach")
    for page in (table.phone, table.tv):
        expect(page.locator("#cards li")).to_have_count(3)
        expect(page.locator("#unread")).to_contain_text(longest_line(table))
        assert misfits(page) == []
    winner = table.tv.locator("#cards .text").nth(1).text_content()
    for words in ("ready", "B", "B", "C"):
        table.type(words)
    expect(table.tv.locator("#title")).to_contain_text("Round 2")
    table.tv.reload()
    for page in (table.phone, table.tv):
        expect(page.locator("#outcome")).to_have_text(f"Round 1 went to B, “{winner}” (Ann and Ben)")
        expect(page.locator("#unread")).to_contain_text("C for Cy.")


@pytest.mark.realtime
def test_a_scenes_clock_waits_while_its_lead_in_is_read(play):
    table = play("improv", "--teach")
    expect(table.tv.locator("#announcement")).to_contain_text("Work three of your nouns")
    assert misfits(table.phone) == misfits(table.tv) == []
    began = time.monotonic()
    table.type("ready")
    expect(table.tv.locator("#clock-note")).to_have_text("seconds")
    assert time.monotonic() - began > 0.8
    clocks = [message["clock"] for message in table.sent if message.get("clock", {}).get("total")]
    assert clocks[0] == {"left": 60, "total": 60, "running": False}
