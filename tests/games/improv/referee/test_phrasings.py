"""Ordinary wordings, as cues with their speaker."""

from pathlib import Path

import pytest

from facilitator.games.improv.referee.calls import Passing, PitchOver

PLAYERS = ("Ann", "Will", "Mark", "Rose")
SITUATIONS = {"story": Passing.ROTATION, "pitch": Passing.PITCH, "props": Passing.PROPS}


def cases():
    for block in Path(__file__).with_name("phrasings.txt").read_text(encoding="utf-8").split("\n[")[1:]:
        heading, *lines = block.strip().splitlines()
        yield from ((*heading.rstrip("]").split(": "), line) for line in lines)


def outcome(play, situation, line):
    game = play(SITUATIONS[situation], players=PLAYERS)
    if situation != "props":
        game.say("Ann: so there I was on the roof with nothing but a ladder and a plan")
    game.say(line)
    game.wait(1.3)
    return "over" if game.verdict == PitchOver() else game.scene.holder


@pytest.mark.parametrize(("situation", "expected", "line"), list(cases()))
def test_the_floor_goes_where_the_words_mean(play, situation, expected, line):
    assert outcome(play, situation, line) == expected
