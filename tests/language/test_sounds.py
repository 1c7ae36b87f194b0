import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from facilitator.language.sounds import find_name, hearable, is_wake, likeness, plain

TABLE = ["Ann", "Ben", "Cy", "Di"]


@pytest.mark.parametrize(
    ("word", "folded"),
    [("Zoë,", "zoe"), ("don’t!", "dont"), ("Søren", "soren"), ("STRAßE", "strasse"), ("Łukasz", "lukasz"), ("...", "")],
)
def test_plain_folds_case_accents_and_punctuation(word, folded):
    assert plain(word) == folded


def test_likeness_ranks_spelling_then_sound_then_near_misses():
    scores = [likeness(heard, "Chris") for heard in ("chris.", "Kris", "Chrissy", "banana")]
    assert scores[0] == 1
    assert scores == sorted(set(scores), reverse=True)
    assert scores[-1] < 0.3


@settings(derandomize=True, max_examples=200, deadline=None)
@given(st.text(max_size=20), st.text(max_size=20))
def test_any_text_can_be_compared(first, second):
    assert 0 <= likeness(first, second) <= 1
    assert find_name(first.split(), [second], loose=True) in (None, second)
    assert is_wake([first], first) == bool(plain(first))
    assert not hearable(first) or (plain(first).isascii() and find_name(first.split(), [first], loose=True) == first)


@pytest.mark.parametrize(
    ("heard", "name"),
    [
        ("Anne.", "Ann"),
        ("Sai", "Cy"),
        ("Dai", "Di"),
        ("Jeff", "Geoff"),
        ("Katherine", "Catherine"),
        ("Steven", "Stephen"),
        ("Zoe", "Zoë"),
        ("Preeya", "Priya"),
        ("Mohammed", "Muhammad"),
        ("Shawn", "Sean"),
        ("Shivon", "Siobhán"),
        ("Hosay", "José"),
        ("Mary Jane", "Mary-Jane"),
        ("Mary", "Mary Jane"),
        ("Olu Wasun", "Oluwaseun"),
        ("Will", "Will"),
    ],
)
def test_a_name_is_found_however_it_is_spelt(heard, name):
    assert find_name(heard.split(), [name, "Rupert", "Gwen"]) == name


@pytest.mark.parametrize("heard", ["been", "and", "an", "then", "die", "sigh", "Dan", "bench", "to Ben", "Ben's", ""])
def test_story_words_are_not_names(heard):
    assert find_name(heard.split(), TABLE) is None


@pytest.mark.parametrize(("heard", "name"), [("been", "Ben"), ("and", "Ann"), ("sigh", "Cy"), ("die", "Di")])
def test_a_common_word_will_do_where_a_name_is_expected(heard, name):
    assert find_name([heard], TABLE, loose=True) == name


def test_a_word_that_fits_two_names_is_neither():
    assert find_name(["Kris"], ["Chris", "Criss"], loose=True) is None
    assert find_name(["Chris"], ["Chris", "Criss"]) == "Chris"
    assert find_name(["Mary"], ["Mary Jane", "Mary Ann"]) is None


@pytest.mark.parametrize("heard", ["Referee,", "referi", "refery", "Refer E.", "Reffery", "referree"])
def test_the_wake_word_may_be_misspelt(heard):
    assert is_wake(heard.split(), "Referee")


@pytest.mark.parametrize(
    "heard", ["refer", "referred", "referees", "reference", "refugee", "referral", "Jeffrey", "the referee", "for free"]
)
def test_words_near_the_wake_word_do_not_wake(heard):
    assert not is_wake(heard.split(), "Referee")


def test_other_wake_words():
    assert is_wake(["Hey,", "host"], "hey host")
    assert not is_wake(["host"], "hey host")
    assert not is_wake(["commuter"], "computer")


@pytest.mark.parametrize("name", ["Ann", "Cy", "JJ", "Ng", "José", "Nguyễn", "Mary Jane", "Krzysztof", "O'Neil"])
def test_hearable_names(name):
    assert hearable(name)


@pytest.mark.parametrize("name", ["", "X", "R2D2", "🙂", "李明", "Ольга", "محمد", "xkcdqz", "one two three four"])
def test_names_that_need_a_nickname(name):
    assert not hearable(name)
