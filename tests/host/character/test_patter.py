"""Whole evenings, played by the benchmark's guests."""

from collections import Counter
from dataclasses import replace
from functools import cache
from string import Formatter

import pytest

from benchmarks.host_talk import NAMES, play
from facilitator.games.catalogue import CATALOGUE
from facilitator.host.character.breath import seconds
from facilitator.host.character.tonight import GAMES_AN_EVENING, Tonight
from facilitator.lines.conversation import LINES
from facilitator.rules.regulars import League
from facilitator.speaking.speech import Effect, Line

GAMES = [name for name, game in CATALOGUE.items() if game.character]
pytestmark = pytest.mark.parametrize("game", GAMES)


@cache
def evening(game):
    tonight = Tonight()
    return tonight, [[speech for _, speech in play(game, NAMES[:4], seed, tonight).stretches] for seed in (1, 2, 3)]


def lines(stretches):
    return [part for speech in stretches for part in speech if isinstance(part, Line)]


def blanks(template):
    return {name for _, name, _, _ in Formatter().parse(template) if name}


def test_a_quip_says_all_that_its_plain_line_does(game):
    plain = {**LINES, **CATALOGUE[game].script.lines}
    for key, quips in CATALOGUE[game].character.quips.items():
        first = plain[key] if isinstance(plain[key], str) else plain[key][0]
        assert [blanks(quip) for quip in quips] == [blanks(first)] * len(quips), key


def test_every_occasion_and_prize_has_words_enough_for_an_evening(game):
    character = CATALOGUE[game].character
    assert {occasion.key for occasion in character.occasions} == set(character.remarks)
    assert set(character.prizes) == set(character.citations)
    sets = [*character.quips.values(), *character.remarks.values()]
    assert min(map(len, sets)) >= GAMES_AN_EVENING
    assert max(Counter(line for each in sets for line in each).values()) == 1


@pytest.mark.slow
def test_an_evening_hears_no_joke_twice_and_its_last_game_still_has_some(game):
    tonight, games = evening(game)
    titles = {title for title, _ in CATALOGUE[game].character.citations.values()}
    jokes = [line for line in tonight.used if line not in titles]
    assert len(jokes) == len(set(jokes)) >= 30
    remarks = [[line.text for line in lines(stretches) if line.optional] for stretches in games]
    assert min(map(len, remarks)) >= 3
    assert max(Counter(text for texts in remarks for text in texts).values()) == 1


@pytest.mark.slow
def test_no_remark_stands_before_a_question(game):
    stretches = [
        speech for each in evening(game)[1] for speech in each[:-1] if any(line.optional for line in lines([speech]))
    ]
    assert stretches
    for speech in stretches:
        *before, last = lines([speech])
        assert last.key.startswith("go") or (
            last.optional and "ready" in before[-1].text.lower().replace("all set", "ready")
        )


@pytest.mark.slow
def test_no_stretch_runs_long(game):
    assert max(seconds(speech, CATALOGUE[game].character.part) for each in evening(game)[1] for speech in each) < 15.5


@pytest.mark.slow
def test_eight_players_hear_every_total_and_no_long_stretch(game):
    tonight = Tonight()
    for seed in (1, 2):
        stretches = [speech for _, speech in play(game, NAMES, seed, tonight).stretches]
        assert max(seconds(speech, CATALOGUE[game].character.part) for speech in stretches) < 15
        early = [line.details["player"] for line in lines(stretches) if line.key == "ends_on"]
        finale = " ".join(line.text for line in lines(stretches[-1:]))
        assert len(early) == len(set(early)) == 7
        assert all(name in early or name in finale for name in NAMES)


@pytest.mark.slow
def test_each_game_gives_two_or_three_awards(game):
    for stretches in evening(game)[1]:
        assert sum(line.key.endswith("award") for line in lines(stretches)) in (2, 3)


@pytest.mark.slow
def test_a_plain_host_asks_the_same_and_jokes_about_nothing(game):
    tonight = Tonight()
    plain = play(game, NAMES[:4], 1, tonight, plain=True).stretches
    assert len(plain) == len(evening(game)[1][0])
    assert tonight.used == []
    assert not any(line.optional for line in lines(speech for _, speech in plain))
    assert Effect.DRUM_ROLL not in plain[-1][1]


@pytest.mark.slow
def test_regulars_hear_no_more_in_all_than_they_would_if_they_were_forgotten(game):
    league, part = League(), CATALOGUE[game].character.part
    for week in range(5):
        nights = Tonight(league), Tonight()
        talk = [sum(seconds(s, part) for _, s in play(game, NAMES[:3], week, night).stretches) for night in nights]
        assert talk[0] < talk[1] or not week
        league = League(tuple(replace(each, days_ago=(each.days_ago or 0) + 7) for each in nights[0].league.results))


@pytest.mark.slow
def test_the_same_game_is_worded_the_same_again(game):
    assert [speech for _, speech in play(game, NAMES[:4], 1, Tonight()).stretches] == evening(game)[1][0]
