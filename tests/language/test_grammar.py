import pytest

from facilitator.language.grammar import parse


@pytest.mark.parametrize(
    ("written", "said"),
    [
        ("Rosa and I.R. with Maggie.", "Rosa and I are with Maggie."),
        ("We R all on B", "We are all on B"),
        ("Is fifty all right?", "Is fifty alright?"),
    ],
)
def test_a_recognisers_spelling_changes_neither_words_nor_clauses(written, said):
    assert parse(written) == parse(said)


def test_a_players_initial_stays():
    assert parse("Ben R votes A").words == ("ben", "r", "votes", "a")
