"""A weekly game night."""

import re

import pytest

from facilitator.host.league import standings
from facilitator.rules.regulars import League
from facilitator.store.memory import MemoryFile
from facilitator.views.events import Standing, Tableau
from tests.regulars import game, said, set_clock, set_up, sit, win
from tests.table import PLAYERS


@pytest.fixture
def weeks(monkeypatch):
    """Keeps each week's games, and sets the clock to the week after."""

    def weeks(*evenings):
        for week, games in enumerate(evenings):
            set_clock(monkeypatch, 7 * week)
            for each in games:
                MemoryFile.open().keep(each)
        set_clock(monkeypatch, 7 * len(evenings))

    return weeks


def short(**options):
    return sit(rounds=(1,), plain=False, **options)


def league(*games):
    return League(tuple(r for id, (players, formerly) in enumerate(games) for r in named(id, players, formerly)))


def named(id, players, formerly):
    return game(players=players.split(), id=str(id), **formerly)


def test_a_returning_group_is_welcomed_once_and_hears_less_than_new_players(monkeypatch):
    set_clock(monkeypatch, 0)
    win(first := short(), "Ben")
    set_clock(monkeypatch, 7)
    win(second := short(), "Cy")
    assert said(second).startswith("Welcome back! Ben won last week.")
    assert "face down" in said(first) and "face down" not in said(second)
    assert "Welcome back" not in said(short())


def test_a_newcomer_is_greeted_and_taught_and_strangers_are_not_welcomed_back(weeks):
    weeks([game("Ann")])
    opening = said(short(players=("Ann", "Ben", "Ed")))
    assert opening.startswith("Welcome back, and hello Ed! If you need me") and "face down" in opening
    assert "Welcome back" not in said(short(players=("Ann", "Flo", "Gus")))


@pytest.mark.parametrize(
    ("question", "answer"),
    [
        ("who won last week?", "Last week, Cy won Grumpy Old Men twice, and Ann and Di won Improv."),
        ("who won two weeks ago?", "Two weeks ago, Ben won Grumpy Old Men."),
        ("Referee, who won the last game?", "Last week, Ann and Di won Improv."),
        ("who's top of the league?", "Wins in the league. Ben and Cy, 2. Ann and Di, 1."),
        ("how many games has Ben won?", "Ben has won two of five games, most recently two weeks ago."),
        ("what's the longest streak?", "The longest run so far is two, by Ben and Cy."),
        ("what's the record?", "The best at Grumpy Old Men is 31, by Ben, three weeks ago. The best at Improv is 900,"),
    ],
)
def test_the_league_is_asked_about_in_a_game_and_in_the_set_up(weeks, question, answer):
    last = [game("Cy"), game("Cy"), game("Ann", "Di", kind="improv", score=900)]
    weeks([game("Ben", score=31)], [game("Ben")], last)
    for table in (sit(), sit("improv"), set_up()):
        asking = table.asking
        assert table.say(question).startswith(answer)
        assert table.asking == asking


def test_who_won_something_else_is_table_talk(weeks):
    weeks([game("Ann")])
    assert sit().say("who won the curling last week?") == ""


def test_with_no_games_it_says_so():
    assert sit().say("Referee, who won last week?").startswith("I have no finished game to go by.")


def test_another_group_on_the_same_machine_has_its_own_league(weeks):
    weeks([game("Ann")], [game("Flo", players=("Flo", "Gus", "Hal"))])
    assert sit().say("who won last week?").startswith("Two weeks ago, Ann won")


def test_the_board_has_the_standings_in_the_set_up_and_after_a_game(weeks):
    weeks([game("Di")])
    assert set_up().last(Tableau).league[0] == Standing("Di", 1, 1)
    win(table := short(), "Di")
    assert table.last(Tableau).league[:2] == (Standing("Di", 2, 2), Standing("Ann", 0, 2))


@pytest.mark.parametrize(
    ("earlier", "winner", "score", "news"),
    [
        ("Ben Ann Ann", "Ann", 5, "That's three in a row for Ann!"),
        ("Ann Ann Ann", "Ann", 5, None),
        ("Ben Ann Ann Ann", "Ben", 5, "That ends Ann's run of three."),
        ("Ann Ben Ann", "Di", 5, "That's Di's first win!"),
        ("Ann Ben Cy", "Ben", 7, "That's a league record!"),
        ("Ann Ben", "Di", 7, None),
    ],
)
def test_only_what_is_remarkable_is_remarked_on(weeks, earlier, winner, score, news):
    weeks(*([game(name)] for name in earlier.split()))
    finale = win(short(), winner, score)
    assert finale.endswith(news) if news else not re.search("in a row|run of|first win|league", finale)


def test_each_kind_of_news_comes_once_a_night_and_never_from_a_plain_host(monkeypatch):
    for name in ("Ann", "Ben", "Ann"):
        MemoryFile.open().keep(game(name))
    assert "first win" not in win(sit(rounds=(1,)), "Cy")
    MemoryFile.open().keep_lines(["news_first_win"])
    assert "Tonight: Ann two, Ben, Cy and Di one." in win(short(), "Di")


def test_a_game_finished_before_any_vote_does_not_count():
    for kind in ("grumpy", "improv"):
        table = sit(kind)
        table.say("Referee, finish the game", "yes")
        assert table.host.over
    assert MemoryFile.open().tonight().league == League()


def test_wins_follow_a_player_who_is_renamed_and_either_name_finds_them(weeks):
    weeks([game("Ben")])
    (table := short()).say("Referee, call Ben Benny")
    win(table, "Benny")
    kept = MemoryFile.open().tonight().league
    assert standings(kept, kept.players)[0] == Standing("Benny", 2, 2)
    assert kept.of("ben") == kept.of("BENNY")


def test_a_name_given_up_in_a_first_game_still_finds_its_player():
    assert league(("Ann Benny", {"Benny": "Ben"})).called("Ben") == "Benny"


def test_case_and_accents_make_no_second_player():
    assert league(("Zoë Ben", {}), ("zoe BEN", {})).players == ("zoe", "BEN")


def test_putting_a_misheard_name_right_takes_nobody_elses_games():
    kept = league(("Ben Ken", {}), ("Ann Ken", {"Ken": "Ben"}))
    assert (len(kept.of("Ben")), len(kept.of("Ken"))) == (1, 2)


@pytest.mark.parametrize("seats", ["Ben Benny", "Benny Ben"])
def test_a_name_that_was_given_up_is_free_for_a_newcomer(seats):
    renamed = {"Benny": "Ben"}
    for later in ([(seats, renamed)], [("Ann Benny", renamed), (seats, {})]):
        kept = league(("Ann Ben", {}), *later)
        assert (len(kept.of("Ben")), len(kept.of("Benny"))) == (1, 1 + len(later))


def test_extra_time_is_remembered_on_top_of_the_tables_own_and_an_option_overrides_it():
    sit("improv", players=("ann", "Ben", "Cy")).say(
        "Referee, give Ann more time", "Referee, give Ben more time", "Referee, undo"
    )
    assert sit("improv").host.state.allowances == {**dict.fromkeys(PLAYERS, 3), "Ann": 5}
    assert sit("improv", hesitation=6).host.state.allowances == {**dict.fromkeys(PLAYERS, 6), "Ann": 8}
    assert sit("improv", allowances={"Ann": 4}).host.state.allowances["Ann"] == 4
