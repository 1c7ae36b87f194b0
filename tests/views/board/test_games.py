"""Whole games through the real program, answered in turn by taps on a phone and by keys at a TV."""

import itertools
import json
import re
import time
from collections import defaultdict

import pytest
from playwright.sync_api import TimeoutError as Missed
from playwright.sync_api import expect

from tests.views.board.program import PLAYERS


@pytest.mark.realtime
def test_grumpy_old_men(play):
    table = play("grumpy", "--seed", "1", "--rounds", "3")
    table.press("Ready")

    # Ann's tap is held up on the way, and meanwhile her vote is typed. It must not become Ben's.
    held = []
    expect(table.phone.locator("#question")).to_contain_text("Ann")
    table.phone.route("**/tap", lambda route: held.append(route), times=1)
    table.phone.get_by_role("button", name="C", exact=True).tap()
    table.type("A")
    expect(table.phone.locator("#question")).to_contain_text("Ben")
    held[0].continue_()
    expect(table.phone.locator("#refusal")).to_contain_text("Too late")
    assert [event["text"] for event in table.printed("heard")] == ["Ready", "A"]

    table.press("C", "Ben")
    table.press("Undo", "Cy")
    table.press("A", "Ben")
    table.tv.reload()
    expect(table.tv.locator("#cards li").first.locator("bdi")).to_have_text(["Ann", "Ben"])
    table.press("B", "Cy")
    for _ in range(2):
        table.press("Ready")
        for player, letter in zip(PLAYERS, "AAB", strict=True):
            table.press(letter, player)
    for card in range(3):
        table.press(str(card), "Ann")
        table.press(str(7 - card), "Ben")
    table.press("Yes")

    assert table.finish()["scores"] == {"Ann": 3, "Ben": 18, "Cy": 0}
    table.assert_no_card_was_shown_but_those_read_out(r"Gripe\w+")
    voting = list(itertools.takewhile(lambda tableau: tableau["unit"]["word"] == "card", table.tableaux))
    assert voting[-1]["round"] == 3, "no points are shown before the last round is over"
    assert not any(tableau["history"] for tableau in voting)


@pytest.mark.realtime
def test_improv(play):
    table = play("improv", "--timer", "5", "--seed", "1")
    passed = set()
    deadline = time.monotonic() + 600
    while table.program.poll() is None:
        assert time.monotonic() < deadline, table.events[-5:]
        table.tv.wait_for_timeout(50)
        question, labels = table.tv.evaluate(
            """() => ["#question", "#answers button"]
                     .map((each) => [...document.querySelectorAll(each)].map((found) => found.textContent))"""
        )
        try:
            if question == [""] and labels and labels != ["Done"]:
                # One pass a scene, and then the buzzer does the rest.
                if (scene := len(table.printed("ejected"))) not in passed:
                    passed.add(scene)
                    table.press(labels[-1], patience=2)
            elif labels and re.search("thumbs.*Ann", question[0]):
                # Timing decides the scenes, so the pots may even out. One winning pitch rules out a three-way tie.
                table.press(labels[-1], patience=1)
            elif labels:
                table.press("Yes" if "Yes" in labels else labels[min(1, len(labels) - 1)], patience=1)
            elif "prop" in question[0]:
                table.phone.get_by_role("textbox").fill("a <b>rubber</b> hen", timeout=1000)
                table.phone.get_by_role("button", name="Send").tap(timeout=1000)
                expect(table.tv.locator("#question")).not_to_contain_text("prop")
        except Missed:
            continue  # The game moved on first, as it may for any player.

    result = table.finish()
    assert [event["reason"] for event in table.printed("ejected")] == ["timer"] * 8
    assert len(table.printed("floor")) > 8 + len(PLAYERS), "the buttons passed the floor"
    assert sum(result["scores"].values()) > 1500, "the bank paid for Ann's pitch"
    assert len(set(result["scores"].values())) > 1
    table.assert_no_card_was_shown_but_those_read_out(r"Once\w+")
    assert_only_the_speakers_nouns_were_shown(table)


def assert_only_the_speakers_nouns_were_shown(table):
    hands = defaultdict(set)
    for tableau in table.tableaux:
        nouns = set(re.findall(r"\bthing\w{3}", json.dumps(tableau)))
        if tableau["floor"]:
            hands[tableau["round"], tableau["floor"]] |= nouns
        elif tableau["round"] < 5:
            assert not nouns
    for round in (1, 2, 3):
        shown = [hands[round, player] for player in PLAYERS if (round, player) in hands]
        assert {len(hand) for hand in shown} == {5}
        assert len(set.union(*shown)) == 5 * len(shown)

    # In the last round, no noun comes before every bet is in, and no pitcher's own before their turn.
    pitching = [tableau for tableau in table.tableaux if tableau["round"] == 5]
    known = set.intersection(*(hands[5, player] for player in PLAYERS))
    assert len(known) == 2
    first = next(tableau for tableau in pitching if tableau["checklist"]["items"])
    assert all(seat["badge"].startswith("Bet $") for seat in first["seats"])
    for tableau in pitching:
        known |= hands[5, tableau["floor"]]
        assert {noun["text"] for noun in tableau["checklist"]["items"]} <= known
