import pytest

from facilitator.games.grumpy.decks import STATEMENTS
from facilitator.lines.conversation import LINES
from facilitator.views import events
from tests.table import PLAYERS, play, resume


def to_the_tokens(table, votes="Ann A, Ben A, Cy B, Di C"):
    for _ in range(8):
        table.say("ready", votes)
    return table


def test_a_whole_game_is_scored_and_recapped():
    table = to_the_tokens(play("grumpy"))
    assert not table.all(events.Scores)
    for value in range(8):
        table.say(str(value), str(7 - value if value != 3 else 4))
    assert table.asking == "confirm"
    assert not table.all(events.Finished)
    said = table.say("yes")
    assert table.events[-1] == events.Finished(("Ann", "Ben"), {"Ann": 28, "Ben": 28, "Cy": 0, "Di": 0})
    assert "most annoying" in said
    assert "Ann and Ben share the win" in said
    assert table.last(events.Tableau).history[1] == {"Ann": 0, "Ben": 7, "Cy": 0, "Di": 0}


def test_no_statement_returns_and_every_top_card_wins():
    table = play("grumpy", players=(*PLAYERS, "Eve"))
    assert "A and B both win" in table.say("ready", "A A B B C")
    for _ in range(7):
        table.say("ready", "everyone C")
    assert len({card.text for _, card in table.host.state.played}) == 24
    asked = []
    for _ in range(5):
        asked.append((table.host.question.player, table.host.question.round))
        table.say(str(table.host.question.round))
    assert asked == [("Ann", 1), ("Ben", 1), ("Cy", 1), ("Di", 1), ("Ann", 2)]


def test_the_score_counts_cards_while_tokens_are_secret():
    table = play("grumpy")
    table.say("ready", "A, A, A, B")
    assert "Ann, Ben and Cy, 1. Di, 0." in table.say("referee score")


@pytest.mark.parametrize(("move", "asked_next"), [("yes", 1), ("no", 2)])
def test_a_repeated_token_names_its_card_and_may_be_moved(move, asked_next):
    table = to_the_tokens(play("grumpy"))
    table.say("5", "3")
    assert table.host.state.won[0].card.text in table.say("5")
    table.say(move)
    assert (table.about, table.host.question.round) == (("token", "Ann"), asked_next)


def test_undo_says_what_it_took_back_and_deals_the_same_cards_again():
    table = play("grumpy")
    table.say("ready", "A", "B", "B", "C")
    second = table.last(events.Tableau).cards
    assert "Taken back: C for Di." in table.say("referee undo")
    assert "Taken back: B for Cy." in table.say("referee undo")
    assert table.about == ("vote", "Cy")
    table.say("A", "A")
    assert table.last(events.Tableau).cards == second


def test_declining_the_last_answer_asks_for_it_again():
    table = to_the_tokens(play("grumpy"))
    table.say(*(str(value) for value in range(8) for _ in "ab"), "no")
    assert table.about == ("token", "Ben")


def test_a_new_card_replaces_one_statement_until_a_vote_is_in():
    table = play("grumpy")
    before = table.last(events.Tableau).cards
    table.say("referee new card B")
    after = table.last(events.Tableau).cards
    assert [old == new for old, new in zip(before, after, strict=True)] == [True, False, True]
    table.say("ready", "A")
    assert "already in play" in table.say("referee new card")


def test_chatter_gets_no_reply_and_two_misses_get_an_easier_way():
    table = play("grumpy").settle()
    assert table.say("could somebody pass the crisps", "ha ha", "oh wow", "monkey wrench", "banana") == ""
    table.say("Referee, repeat")
    assert table.say("oh wow", "potato") == ""
    assert "alpha, bravo or charlie" in table.say("banana")


def test_an_illegal_answer_is_refused_with_the_reason():
    table = to_the_tokens(play("grumpy"))
    assert "zero to seven" in table.say("nine")
    assert "in a sentence" in table.say("twelve")


@pytest.mark.slow
def test_a_question_is_asked_again_twice_and_then_waits():
    table = play("grumpy")
    assert [bool(table.wait(seconds)) for seconds in (29, 2)] == [False, True]
    table.say("ready")
    assert [bool(table.wait(seconds)) for seconds in (9, 2, 10, 40)] == [False, True, True, False]
    assert "B for Ann" in table.say("B")


def test_only_a_doubtful_answer_is_confirmed():
    table = play("grumpy").settle()
    assert table.hear("B", 0.1) + table.wait(2) == ""
    assert "B for Ann?" in table.hear("B", 0.5)
    table.say("yes")
    table.hear("A", 0.5)
    table.say("no, C")
    table.hear("A", 0.5)
    table.say("no")
    assert (table.host.state.votes, table.about) == ({"Ann": "B", "Ben": "C"}, ("vote", "Cy"))


def test_a_correction_a_moment_later_changes_the_last_answer_and_not_the_next():
    table = play("grumpy").settle()
    assert "Changed. C for Ann." in table.say("A", "sorry, I meant C")
    assert (table.host.state.votes, table.about) == ({"Ann": "C"}, ("vote", "Ben"))


def test_a_mumble_followed_by_a_hush_is_asked_for_again():
    table = play("grumpy").settle()
    assert table.hear("brother", 0.9) + table.wait(2) == ""
    assert table.wait(1) in LINES["say_again"]


def test_a_late_answer_cannot_answer_the_next_question():
    table = play("grumpy").settle()
    first = table.loop.conversation.expectation().question
    table.say("A")
    table.hear("A", question=first)
    assert table.about == ("vote", "Ben")


def test_while_paused_only_commands_are_heard():
    table = play("grumpy").settle()
    table.say("referee pause")
    assert table.say("B") + table.wait(15) == ""
    assert "No card has won" in table.say("referee score")
    assert "Ann, what's your vote" in table.say("referee resume")


def test_the_wake_word_alone_gets_attention():
    table = play("grumpy").settle()
    assert table.say("referee") == "Yes?"
    assert table.last(events.Tableau).cards[0].text in table.say("repeat")
    assert "B for Ann" in table.say("referee Ann said B")
    assert "no answer to that" in table.say("referee what is the capital of Peru")
    assert "help" in table.say("referee make me a sandwich")


def test_quitting_is_confirmed_and_the_game_resumes_where_it_was(tmp_path):
    table = play("grumpy", save=tmp_path / "game")
    table.say("ready", "A", "referee quit", "no")
    assert table.about == ("vote", "Ben")
    assert "saved" in table.say("referee quit", "yes")
    assert table.host.over
    table.journal.close()
    again = resume(tmp_path / "game")
    assert again.about == ("vote", "Ben")
    again.say("referee undo")
    assert again.about == ("vote", "Ann")


def test_table_cards_are_named_by_number_and_never_played_twice():
    table = play("grumpy", cards="table")
    card = next(card for card in table.decks[STATEMENTS] if card.number == 142)
    assert card.text in table.say("card one forty-two")
    assert "played already" in table.say("142")
    assert "no card 301" in table.say("three oh one")
    assert table.say("hand me the other pile") == ""
    table.say("card 7", "8")
    assert table.asking == "ready"


def test_a_boxed_game_is_read_aloud():
    table = play("grumpy", cards="table")
    table.say("People who {hum} in lifts", "yes", "Cold soup at weddings", "Queues that never move")
    assert [statement.text for statement in table.last(events.Tableau).cards] == [
        "People who {hum} in lifts",
        "Cold soup at weddings",
        "Queues that never move",
    ]
