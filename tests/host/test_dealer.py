"""However a game is stopped and taken back, the same cards are dealt again."""

from dataclasses import replace

import pytest

from facilitator.cli.session import hosting, lay_table
from facilitator.store.journal import Journal
from tests.table import Table, play

# The last answer of each deals cards.
GAMES = {
    "statements": ("grumpy", {}, ["ready", "A", "A", "B", "C"]),
    "nouns": ("improv", {"practice": 3, "voices": False}, ["50"]),
    "lead-in": ("improv", {"practice": 1, "voices": False}, ["ready"]),
    "style": ("improv", {"practice": 2, "voices": False}, ["50", "you pick"]),
    "wrench": ("improv", {"practice": 3, "voices": False}, ["monkey wrench from Ben"]),
    "new card": ("grumpy", {}, ["referee new card B"]),
}


def reshuffled(table, folder=None):
    table.journal.close()
    journal, ledger = Journal.resume(table.journal.path)
    laid = replace(lay_table(ledger, None, folder), journal=journal)
    table = Table(hosting(laid), screen=True)
    table.journal = journal
    return table


@pytest.mark.parametrize("undone_before_the_stop", [False, True])
@pytest.mark.parametrize("deal", GAMES)
def test_a_resumed_game_deals_the_same_cards(tmp_path, deal, undone_before_the_stop):
    game, options, answers = GAMES[deal]
    table = play(game, save=tmp_path / "game", screen=True, **options)
    table.say(*answers)
    dealt = table.host.ledger.entries[table.host.ledger.last()]
    if undone_before_the_stop:
        table.say("referee undo")
    table = reshuffled(table)
    table.say(*["referee undo"] * (not undone_before_the_stop), answers[-1])
    assert table.host.ledger.entries[table.host.ledger.last()] == dealt


def test_the_cards_in_a_save_come_back_though_the_deck_has_lost_them(tmp_path):
    table = play("grumpy", save=tmp_path / "game")
    table.say("ready", "everyone A")
    played = table.host.state.played
    (tmp_path / "statements.txt").write_text("\n".join(f"Gripe number {number}" for number in range(30)))
    table = reshuffled(table, tmp_path)
    table.say("referee undo", "everyone B")
    assert table.host.state.played == played
