import time

from facilitator.host.character.tonight import GamePlayed, Tonight
from facilitator.plumbing import paths
from facilitator.store import evenings
from facilitator.views.events import Standing

FOUR = ("Ann", "Ben", "Cy", "Di")


def test_standings_begin_with_the_second_game_and_follow_people_between_games():
    tonight = Tonight([GamePlayed("one", FOUR, ("Cy",))])
    assert tonight.standings(FOUR) == ()
    tonight.games.append(GamePlayed("other", ("ben", "cy", "Ed"), ("cy", "Ed")))
    assert tonight.standings(("ben", "cy", "Ed")) == (Standing("cy", 2, 2), Standing("Ed", 1, 1), Standing("ben", 0, 2))


def test_another_table_has_no_standings_and_nothing_learnt():
    others = ("Ann", "Flo", "Gus")
    tonight = Tonight([GamePlayed("one", FOUR, ("Cy",))])
    assert (tonight.practice("one", FOUR), tonight.practice("one", others), tonight.practice("other", FOUR)) == (
        1,
        0,
        0,
    )
    tonight.games.append(GamePlayed("one", others, ("Gus",)))
    assert tonight.standings(others) == ()


def test_an_evening_outlasts_the_program():
    tonight = Tonight([GamePlayed("one", FOUR, ("Cy",))], ["a joke"])
    evenings.remember(tonight)
    assert evenings.recall() == tonight


def test_an_evening_that_notepad_saved_is_still_recalled():
    evenings.remember(tonight := Tonight([GamePlayed("one", ("Zoë", "Ben"), ("Zoë",))]))
    file = paths.data_dir() / "evening.json"
    file.write_text(file.read_text(encoding="utf-8"), encoding="utf-8-sig")
    assert evenings.recall() == tonight


def test_the_next_evening_starts_with_the_jokes_heard_least_lately(monkeypatch):
    evenings.remember(Tonight([GamePlayed("one", FOUR, ("Cy",))], used=["a"], earlier=["a", "b"]))
    tomorrow = time.time() + 86_400
    monkeypatch.setattr(time, "time", lambda: tomorrow)
    tonight = evenings.recall()
    assert (tonight.games, tonight.fresh("abc")) == ([], ["c", "b", "a"])


def test_a_damaged_or_unwritable_memory_costs_nothing_else():
    (paths.data_dir() / "evening.json").write_bytes(b'{"at": 1, "tonight": \xff')
    assert evenings.recall() == Tonight()
    (paths.data_dir() / "evening.json").unlink()
    (paths.data_dir() / "evening.json").mkdir()
    evenings.remember(Tonight(used=["a joke"]))
    assert evenings.recall() == Tonight()


def test_the_first_format_still_opens():
    (paths.data_dir() / "evening.json").write_text(
        f'{{"at":{time.time()},"tonight":{{"games":[{{"game":"one","players":["Ann","Ben"],"winners":["Ann"]}}],'
        '"used":["a"],"earlier":["b"]},"version":1}'
    )
    assert evenings.recall() == Tonight([GamePlayed("one", ("Ann", "Ben"), ("Ann",))], ["a"], ["b"])
