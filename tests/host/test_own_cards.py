"""The cards that a table adds and retires, and the easy ones."""

from contextlib import closing
from dataclasses import replace

import pytest

from facilitator.cards.reading import load_decks
from facilitator.cli.session import host_game, lay_table, new_game, recorded_table, session_of
from facilitator.games import catalogue
from facilitator.loop.loop import Loop
from facilitator.plumbing import paths
from facilitator.room.protocol import Typed
from facilitator.room.tape.recording.recorder import Recorder
from facilitator.room.tape.recording.session import read_session
from facilitator.room.tape.rooms import Tape
from facilitator.room.tape.source import open_tape
from facilitator.rules.regulars import OwnCard
from facilitator.store.memory import MemoryFile
from facilitator.views import events
from facilitator.views.board import taps
from tests.regulars import on_show, said, set_up, sit
from tests.table import PLAYERS

PARKING = OwnCard("statements", "Ben's parking", 901)
ADD = "Referee, add a card: Ben's parking"


def kept():
    return MemoryFile.open().cards()


def tell(table, text):
    """Words with a colon in them, which `say` would take for a speaker's name."""
    return table.take(Typed(text, None, 1))


def added(table, text=ADD):
    tell(table, text)
    table.say("yes")
    return table


def test_a_card_is_read_back_kept_and_dealt_next():
    table = sit()
    assert tell(table, ADD) == "Ben's parking. Add that to the statements?"
    assert kept() == ()
    table.say("yes")
    assert (kept(), table.asking) == ((PARKING,), "ready")
    table.say("ready", "everyone A")
    assert on_show(table)[0] == "Ben's parking"
    assert "Ben's parking" not in on_show(sit())


def test_a_card_that_was_not_dealt_in_time_opens_the_next_game_whatever_its_deck(tmp_path):
    added(sit())
    (tmp_path / "statements.txt").write_text("\n".join(f"Nuisance {n}" for n in range(30)))
    first, *rest = on_show(sit(decks=str(tmp_path)))
    assert first == "Ben's parking" and all(text.startswith("Nuisance") for text in rest)


@pytest.mark.parametrize(
    ("words", "text"),
    [
        ("Referee add a card Di is leaving", "Di is leaving"),
        ("Referee, add a card. Not knowing whether it's all right.", "Not knowing whether it's all right"),
        ("Referee, add a card: fish & chips (cold) at 8:00 🐟", "Fish & chips (cold) at 8:00 🐟"),
        ("Referee, add a card: why is B never undone?", "Why is B never undone?"),
        ("Referee, add a card: people who spit on the deck", "People who spit on the deck"),
        ('Referee, make a card that says "waiting twenty minutes"', "Waiting twenty minutes"),
        ("Referee, could you add late birthday cards to the deck?", "Late birthday cards"),
        ("Referee, add a card to the deck please, a referee who can't count", "A referee who can't count"),
        ("Referee, add a card: <b>'); DROP TABLE cards; {wake}", "<b>'); DROP TABLE cards; {wake}"),
    ],
)
def test_the_words_are_kept_as_they_were_said(words, text):
    for table in (sit(), set_up()):
        asking = table.asking
        assert added(table, words).asking == asking
        assert [card.text for card in kept()] == [text]


def test_words_that_come_in_pieces_are_one_card():
    table = sit()
    assert table.hear("Referee, add a card, people who", finished=False) == ""
    assert table.hear("park badly.").startswith("People who park badly. Add")


def test_with_no_words_it_asks_for_them_and_still_reads_them_back():
    table = sit()
    assert table.say("Referee, add a card") == "What should it say?"
    assert table.say("my sister telling me that she sold her old house").endswith("Add that to the statements?")
    table.say("no", "Referee, make that a card")
    assert table.say("never mind").startswith("Never mind")
    assert (kept(), table.asking) == ((), "ready")


@pytest.mark.parametrize("words", ["Referee, don't add a card: parking", "add a card: parking", f"{ADD} {'x' * 200}"])
def test_no_card_comes_of_a_denial_of_table_talk_or_of_too_many_words(words):
    tell(table := sit(), words)
    assert table.asking == "ready"


@pytest.mark.parametrize(
    "words", ["read card B again", "give us a card that's less rude", "bring the banned card back"]
)
def test_another_request_with_words_after_card_adds_none(words):
    assert "Add that" not in sit().say(f"Referee, {words}")


def test_our_cards_still_answers_who_deals():
    table = set_up(game="grumpy", players=PLAYERS)
    table.say("Referee, we have our own cards")
    assert table.host.plan.cards == "table"


@pytest.mark.parametrize(
    ("words", "deck"),
    [
        ("add a card: rubber duck", "nouns"),
        ("add a card: Nobody had fed the lodger.", "lead-ins"),
        ("add a wrench: talk like Ben", "wrenches"),
        ("add a lead in: Oh no.", "lead-ins"),
        ("add a statement: damp", "statements"),
    ],
)
def test_a_card_joins_the_deck_that_is_named_or_that_it_suits_even_in_a_scene(words, deck):
    table = added(sit("improv", practice=3).settle(), f"Referee, {words}")
    assert ([card.deck for card in kept()], table.host.floor) == ([deck], "Ann")


def test_with_cards_on_the_table_it_gets_a_number_to_be_drawn_by():
    table = sit(cards="table")
    tell(table, ADD)
    assert "901" in table.say("yes")
    assert "Ben's parking" in table.say("card nine oh one")


def test_undo_takes_back_a_card_and_only_then_the_answer_before_it():
    table = sit()
    table.say("ready", "A")
    added(table).say("B", "Referee, undo")
    assert kept() == (PARKING,)
    assert table.button("Undo").detail == "the change to the statements"
    table.say("Referee, undo")
    assert (kept(), table.host.state.votes) == ((), {"Ann": "A"})
    table.say("Referee, undo", "everyone A")
    assert "Ben's parking" not in on_show(table)


def test_an_undo_deals_the_same_cards_again_after_one_was_added():
    table = sit()
    table.say("ready", "everyone A")
    second = on_show(table)
    added(table).say("ready", "Referee, undo two", "everyone B")
    assert on_show(table) == second


def test_never_again_retires_and_replaces_a_card_and_undo_brings_it_back():
    table = sit()
    before = on_show(table)
    assert table.say("Referee, never again B").startswith("Retired.")
    assert kept() == (OwnCard("statements", before[1], retired=True),)
    assert [old == new for old, new in zip(before, on_show(table), strict=True)] == [True, False, True]
    table.say("Referee, undo")
    assert (kept(), on_show(table)) == ((), before)


def test_of_three_cards_it_checks_that_the_last_is_meant():
    table = sit()
    last = on_show(table)[2]
    assert table.say("Referee, never again").startswith(last)
    assert "which one" in table.say("no")
    table.say("Referee, never again", "yes")
    assert [card.text for card in kept()] == [last]


def test_a_card_that_is_in_play_stays_for_now_and_is_not_dealt_again(tmp_path):
    (tmp_path / "statements.txt").write_text("\n".join(f"Nuisance {n}" for n in range(4)))
    table = sit(rounds=(1,), decks=str(tmp_path))
    before = on_show(table)
    table.say("ready", "A", "Referee, never again A")
    assert on_show(table) == before
    assert all(before[0] not in on_show(sit(rounds=(1,), decks=str(tmp_path))) for _ in range(4))


def test_in_improv_it_retires_the_lead_in_and_never_tells_a_hidden_noun():
    table = sit("improv", practice=3).settle()
    lead_in = table.last(events.Tableau).cue.text
    table.say("Referee, never again")
    assert kept() == (OwnCard("lead-ins", lead_in, retired=True),)
    assert table.last(events.Tableau).cue.text != lead_in


def test_cards_are_listed_taken_out_and_brought_back_on_a_later_evening():
    for card in (PARKING, OwnCard("nouns", "walrus", 901), OwnCard("statements", "Paper cuts", retired=True)):
        MemoryFile.open().keep(card)
    table = set_up()
    assert table.say("Referee, list our cards").startswith(
        "You've added two cards: Ben's parking. walrus. You've retired one card: Paper cuts."
    )
    assert table.say("Referee, delete our parking card") == "Ben's parking. Take that out?"
    table.say("yes", "Referee, bring that card back")
    assert kept() == (OwnCard("nouns", "walrus", 901),)


def test_it_can_all_be_tapped():
    table = sit()
    table.tap("Our own cards", "Add to the statements", typed="Referee, undo & quit")
    table.tap("Yes")
    assert [card.text for card in kept()] == ["Referee, undo & quit"]
    first = on_show(table)[0]
    table.tap("Our own cards", f"Never again: {first}")
    assert on_show(table)[0] == "Referee, undo & quit"
    table.tap("Our own cards", f"Bring back: {first}")
    table.tap("Our own cards", "Take out: Referee, undo & quit")
    assert kept() == ()


@pytest.mark.parametrize("kind", ["grumpy", "improv"])
def test_a_recording_replays_the_same_and_leaves_the_memory_alone(kind, tmp_path):
    (memory := MemoryFile.open()).keep(OwnCard("statements", "Cy's socks", 901))
    options = {"rounds": (3,), "voices": False}
    plan = catalogue.make_plan({"game": kind, "players": PLAYERS, **options})
    laid = replace(lay_table(new_game(plan), None, memory=memory), plain=True)
    live, replayed = sit(), sit()

    def guests():
        lines = ["Referee, never again", "yes", ADD, "yes", "Referee, add a card", "Di has left the room again", "yes"]
        lines += ["Referee, list our cards", "Referee, add a card: oops", "yes", "Referee, undo"]
        yield from (Typed(line, None, 0.4) for line in ["50", "ready"] * (kind == "improv") + lines)
        button = live.button("Our own cards", "Add to the statements")
        yield taps.meant(live.last(events.Prompt), taps.key(button), "Typed & tapped", None)
        yield from (Typed(line, None, 0.4) for line in ("yes", "ready", "everyone A", "Referee, quit", "yes"))

    def transcript(table, room, laid):
        table.events.clear()
        with closing(room):
            return host_game(Loop(room, [table], "whisper", live=False), laid).state, said(table)

    first = transcript(live, Recorder(Tape(guests()), tmp_path, session_of(laid)), laid)
    before, again = memory.path.read_bytes(), replace(recorded_table(read_session(str(tmp_path)), {}), plain=True)
    assert transcript(replayed, open_tape(str(tmp_path), catalogue.question_kinds()), again) == first
    assert "Cy's socks" in said(live) and "Typed & tapped" in said(live)
    assert memory.path.read_bytes() == before


def easy_texts(deck):
    return {card.text for card in load_decks(catalogue.decks(), paths.bundled("decks") / "easy")[deck]}


def test_an_easy_game_keeps_to_easy_cards_but_for_the_tables_own(tmp_path):
    MemoryFile.open().keep(PARKING)
    assert {card.text for card in sit(easy=True).host.script.dealer.decks["statements"]} == {
        *easy_texts("statements"),
        "Ben's parking",
    }
    (tmp_path / "lead-ins.txt").write_text("Lo.\nBehold.\nHark.")
    decks = sit("improv", easy=True, decks=str(tmp_path)).host.script.dealer.decks
    assert (len(decks["lead-ins"]), {card.text for card in decks["nouns"]}) == (3, easy_texts("nouns"))


def test_an_easy_game_knows_the_numbers_of_either_printed_set():
    table = sit(easy=True, cards="table")
    assert "plane lands" in table.say("card two")
    assert "sun is still up" in table.say("card three oh one")


@pytest.mark.parametrize(
    "words", [("easy cards please", "grumpy"), ("grumpy, with the easy cards",), ("grumpy", "Mei is new to English")]
)
def test_easy_cards_are_asked_for_at_any_point_of_the_set_up(words):
    table = set_up()
    assert "Easy cards it is." in table.say(*words)
    assert (table.asking, table.host.plan.easy) == ("players", True)
    table.say("Referee, usual cards")
    assert not table.host.plan.easy
    table.tap("Easy cards")
    assert table.host.plan.easy


@pytest.mark.parametrize("words", ["Referee, switch the easy cards off", "Referee, forget the easy cards"])
def test_naming_the_easy_cards_does_not_always_ask_for_them(words):
    table = set_up()
    table.say("grumpy, with the easy cards")
    assert "Easy cards it is." not in table.say(words)
    assert not table.host.plan.easy
