import shutil
from pathlib import Path
from random import Random

import pytest

from facilitator.cards.deck import Card
from facilitator.games import catalogue
from facilitator.games.grumpy.decks import STATEMENTS
from facilitator.games.improv.decks import NOUNS
from facilitator.store.history import History, shuffled


def nouns(*texts):
    return {NOUNS: tuple(Card(number, text) for number, text in enumerate(texts, 1))}


def evening(path, decks, deck, count, seed):
    history = History(path)
    dealt = [card.text for card in history.shuffled(decks, Random(seed))[deck][:count]]
    for text in dealt:
        history.note(deck, [text])
    return dealt


@pytest.fixture
def path(tmp_path):
    return tmp_path / "data" / "history.json"


def test_a_seed_fixes_the_order(bundled):
    first = shuffled(bundled, Random(1))
    assert first == shuffled(bundled, Random(1)) != shuffled(bundled, Random(2))
    assert all(set(first[deck]) == set(bundled[deck]) for deck in catalogue.decks())


def test_no_card_returns_until_the_deck_has_been_through(path, bundled):
    evenings = [evening(path, bundled, STATEMENTS, 24, seed) for seed in range(14)]
    dealt = [text for texts in evenings for text in texts]
    assert len(set(dealt[:300])) == 300
    assert set(dealt[300:324]) == set(evenings[0])
    assert dealt[300:324] != evenings[0]


def test_a_rematch_is_a_new_game(path):
    history, decks = History(path), nouns("fig", "kiwi", "lime")
    tops = []
    for seed in range(9):
        tops.append(history.shuffled(decks, Random(seed))[NOUNS][0].text)
        history.note(NOUNS, tops[-1:])
    assert tops == tops[:3] * 3 and len(set(tops)) == 3


def test_an_evening_with_own_decks_does_not_spoil_the_bundled_ones(path, bundled):
    first = evening(path, bundled, NOUNS, 104, 0)
    for seed in range(3):
        evening(path, nouns("fig", "kiwi"), NOUNS, 2, seed)
    assert not set(first) & set(evening(path, bundled, NOUNS, 104, 0))


def test_two_games_at_once_keep_each_others_cards(path):
    one, other = History(path), History(path)
    for history, text in ((one, "fig"), (other, "kiwi"), (one, "lime")):
        history.note(NOUNS, [text])
    assert evening(path, nouns("fig", "kiwi", "lime", "plum"), NOUNS, 4, 0)[::3] == ["plum", "kiwi"]


def test_a_second_copy_of_a_card_comes_last():
    for seed in range(10):
        order = shuffled(nouns("fig", "Fig", "kiwi", "lime"), Random(seed))[NOUNS]
        assert len(order) == 4 and order[-1].text.lower() == "fig"


def test_version_1_still_reads(tmp_path):
    path = Path(shutil.copy(Path(__file__).parent / "samples" / "history-v1.json", tmp_path))
    assert evening(path, nouns("Apple", "Crème brûlée", "fig"), NOUNS, 3, 0) == ["fig", "Crème brûlée", "Apple"]


@pytest.mark.parametrize(
    "damage", [b"", b"\xff\0", b'{"version": 1, "se', b"[]", b'{"version": 1, "seen": {"nouns": {"fig": "x"}, "a": 3}}']
)
def test_a_damaged_file_starts_afresh(tmp_path, damage, capsys):
    path = tmp_path / "history.json"
    path.write_bytes(damage)
    assert {evening(path, nouns("fig", "kiwi"), NOUNS, 1, 0)[0] for _ in range(2)} == {"fig", "kiwi"}
    assert (tmp_path / "history.damaged.json").read_bytes() == damage
    assert capsys.readouterr().err.count("history.damaged.json") == 1


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("one", ["1", "1.0", '"1"'])
def test_a_file_that_an_editor_saved_still_counts(tmp_path, encoding, one):
    path = tmp_path / "history.json"
    path.write_text(f'{{"version": {one},\r\n "seen": {{"nouns": {{"café": {one}, "fig": 2}}}}}}', encoding=encoding)
    assert evening(path, nouns("fig", "café", "kiwi"), NOUNS, 3, 0) == ["kiwi", "café", "fig"]


def test_a_later_versions_file_is_left_alone(tmp_path):
    path = tmp_path / "history.json"
    path.write_text('{"version": 2}')
    assert evening(path, nouns("fig"), NOUNS, 1, 0) == ["fig"]
    assert path.read_text() == '{"version": 2}'


def test_with_nowhere_to_write_it_remembers_for_the_evening(tmp_path):
    (tmp_path / "history.json").mkdir()
    history = History(tmp_path / "history.json")
    history.note(NOUNS, ["fig", "kiwi"])
    assert history.shuffled(nouns("fig", "kiwi", "lime"), Random(0))[NOUNS][0].text == "lime"
    assert [path.name for path in tmp_path.iterdir()] == ["history.json"]
