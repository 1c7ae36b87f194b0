from random import Random

import pytest

from facilitator.cards.deck import Card
from facilitator.cards.reading import load_decks
from facilitator.games import catalogue
from facilitator.games.improv.decks import NOUNS, WRENCHES
from facilitator.rules.regulars import OwnCard, with_own
from facilitator.store.piles import in_use, shuffled
from tests.regulars import on_show, sit


def nouns(*texts):
    return tuple(Card(number, text) for number, text in enumerate(texts, 1))


def deal(folder, games):
    """The first round of each."""
    return [set(on_show(sit(rounds=(1,), decks=str(folder)))) for _ in range(games)]


@pytest.fixture
def ours(tmp_path):
    (tmp_path / "statements.txt").write_text("\n".join(f"Nuisance {letter}" for letter in "DEFGHIJKL"))
    return tmp_path


def test_a_seed_fixes_the_order():
    bundled = load_decks(catalogue.decks(), None)
    first = shuffled(bundled, Random(1))
    assert first == shuffled(bundled, Random(1)) != shuffled(bundled, Random(2))
    assert all(set(first[deck]) == set(bundled[deck]) for deck in catalogue.decks())


def test_no_card_returns_until_the_deck_has_been_through(ours):
    games = deal(ours, 7)
    assert len(set().union(*games[:3])) == 9
    assert games[3:] == [*games[:3], games[0]]


def test_a_game_with_another_deck_does_not_spoil_the_order(ours):
    first = deal(ours, 2)
    sit()
    assert deal(ours, 1)[0].isdisjoint(set().union(*first))


def test_a_second_copy_of_a_card_comes_last():
    for seed in range(10):
        order = shuffled({NOUNS: nouns("fig", "Fig", "kiwi", "lime")}, Random(seed))[NOUNS]
        assert len(order) == 4 and order[-1].text.lower() == "fig"


def test_a_card_of_the_tables_own_comes_first_only_until_it_has_been_seen():
    own, decks = [OwnCard(NOUNS, "Kiwi", 901)], {NOUNS: nouns("fig", "lime", "Kiwi")}
    assert shuffled(decks, Random(0), {}, own)[NOUNS][0].text == "Kiwi"
    assert shuffled(decks, Random(0), {(NOUNS, "kiwi"): 1}, own)[NOUNS][-1].text == "Kiwi"


def test_own_cards_never_take_a_number_that_is_in_use():
    own = [OwnCard(NOUNS, "yam", 901), OwnCard(NOUNS, "leek", 901), OwnCard(NOUNS, "FIG", 903)]
    assert [card.number for card in with_own(NOUNS, nouns("fig"), own)] == [1, 901, 902]
    assert [card.number for card in with_own(NOUNS, [Card(2000, "fig")], own)] == [2000, 2001, 2002]


def test_a_wrench_of_the_tables_own_has_the_effect_that_its_words_tell():
    assert with_own(WRENCHES, (), [OwnCard(WRENCHES, "Mime it", 901)])[0].effect == "silent"


def test_retired_cards_are_played_only_where_a_game_could_not_do_without():
    cards = nouns("fig", "kiwi", "lime")
    retired = [OwnCard(NOUNS, text, retired=True) for text in ("Fig", "kiwi")]
    assert [[card.text for card in in_use(NOUNS, cards, retired, least)] for least in (1, 2)] == [
        ["lime"],
        ["kiwi", "lime"],
    ]
