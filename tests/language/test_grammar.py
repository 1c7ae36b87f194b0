from facilitator.language.grammar import parse


def test_a_spelling_changes_neither_words_nor_clauses():
    assert parse("Is fifty all right?") == parse("Is fifty alright?")


def test_a_players_initial_stays():
    assert parse("Ben R votes A").words == ("ben", "r", "votes", "a")
