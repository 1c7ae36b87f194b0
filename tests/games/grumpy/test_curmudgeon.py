import pytest

from facilitator.games.grumpy.quips import REMARKS
from facilitator.hearing.observations import Sound
from facilitator.host.character.tonight import Tonight
from facilitator.views import events
from tests.table import play

WORDS = {"A": "alpha", "B": "bravo", "C": "charlie"}


def vote(table, *rounds):
    """What was said after the last vote."""
    for letters in rounds:
        table.settle()
        said = [table.say(WORDS[letter]) for letter in letters][-1]
    return said


def count(table, **tokens):
    """What was said after the last token. Each player's are given by round, and default to 0 to 7."""
    while table.asking == "token":
        question = table.host.question
        said = table.say(tokens.get(question.player, "01234567")[question.round - 1])
    return said


def remark(key, **details):
    return REMARKS[key][0].format(**details)


@pytest.mark.parametrize(
    ("rounds", "expected"),
    [
        (["AAAB", "BBBC", "CCCA"], remark("hermit", players="Di")),
        (["AAAA", "BBBB"], remark("harmony")),
        (["AABB", "CBCB"], remark("ties")),
        (["ABAA"], remark("dissenter", players="Ben")),
        (["AABC", "BBAC", "CCCA", "AAAA"], remark("vindicated", players="Di")),
        (["AABC", "BBBB", "CCAA", "AACB"], remark("kindred", players="Ann and Ben")),
    ],
)
def test_a_pattern_in_the_votes_is_remarked_on_once_the_question_is_out(rounds, expected):
    table = play("grumpy", tonight=Tonight())
    assert vote(table, *rounds).endswith(expected)
    kinds = [type(event) for event in table.events if isinstance(event, events.Said | events.Asked)]
    assert kinds[-2:] == [events.Asked, events.Said]


def test_a_remark_follows_a_new_name_and_spares_whoever_has_left():
    table = play("grumpy", tonight=Tonight())
    vote(table, "AAAB", "BBBC")
    table.say("Referee, change Di's name to Diana")
    assert vote(table, "CCCA").endswith(remark("hermit", players="Diana"))

    table = play("grumpy", tonight=Tonight(), players=("Ann", "Ben", "Cy", "Di", "Ed")).settle()
    table.say("bravo", "Referee, Ann is leaving")
    assert "Ann" not in vote(table, "AAAA")


def test_nothing_is_remarked_over_laughter():
    table = play("grumpy", tonight=Tonight()).settle()
    table.say("alpha", "bravo", "alpha")
    table.wait(0.1, Sound.LAUGHTER)
    assert table.say("alpha").endswith("Ready when you are.")


def test_a_remark_is_not_made_again_after_an_undo_or_a_repeat():
    table = play("grumpy", tonight=Tonight())
    vote(table, "ABAA")
    assert "Ben" not in table.say("Referee, repeat")
    table.say("Referee, undo")
    assert "Ben" not in table.say("alpha")


GAME = ["AAAB", "BBBC", "CCCA", "AABB", "ABAC", "BBAB", "CACC", "ABAC"]


def test_awards_come_before_the_last_answer_is_confirmed_and_the_winner_last_of_all():
    table = play("grumpy", tonight=Tonight())
    vote(table, *GAME)
    said = count(table, Ben="76543210", Di="01273456")
    assert "Free Spirit: Di, outvoted 5 times." in said
    assert "wins" not in said
    start = len(table.events)
    said = table.say("yes")
    assert "Di on 16, Cy 23. That leaves Ann and Ben. Ann wins, 28 to 24!" in said
    shown = [e for e in table.events[start:] if isinstance(e, events.Said) or getattr(e, "winners", ())]
    reveal = next(place for place, event in enumerate(shown) if isinstance(event, events.Tableau))
    assert shown[reveal + 1].text.startswith("Ann wins")
    assert events.Award("Free Spirit", ("Di",), "outvoted 5 times") in table.last(events.Tableau).awards


def test_a_seven_is_lost_only_when_every_winning_token_is_known():
    table = play("grumpy", tonight=Tonight())
    vote(table, *GAME)
    assert "Lost Property: Di" in count(table, Ben="76543210")

    table = play("grumpy", tonight=Tonight())
    vote(table, *GAME)
    while table.about != ("token", "Di"):
        table.say({"Ben": "76543210"}.get(table.about[1], "01234567")[table.host.question.round - 1])
    table.say("skip")
    assert "Lost Property" not in count(table, Ben="76543210")


def test_a_corrected_last_answer_does_not_repeat_the_awards():
    table = play("grumpy", tonight=Tonight())
    vote(table, *GAME)
    count(table, Ben="76543210")
    table.say("no")
    assert "Free Spirit" not in count(table, Ben="76543210")


def test_a_second_game_drops_what_was_learnt_and_ends_with_the_standings():
    tonight, openings = Tonight(), []
    for _ in range(2):
        table = play("grumpy", tonight=tonight)
        openings.append(" ".join(event.text for event in table.all(events.Said)))
        vote(table, *GAME)
        count(table, Ben="76543210")
        said = table.say("yes")
    assert [("help" in opening, "face down" in opening) for opening in openings] == [(True, True), (False, False)]
    assert "That's two wins for Ann tonight." in said
    assert table.last(events.Tableau).evening[0] == events.Standing("Ann", 2, 2)
    assert "face down" in play("grumpy", tonight=tonight).say("Referee, repeat")


def test_a_game_finished_before_any_vote_has_no_awards():
    table = play("grumpy", tonight=Tonight())
    table.say("Referee, finish the game")
    while table.asking == "confirm":
        table.say("yes")
    assert table.host.over
    assert table.last(events.Tableau).awards == ()


def test_a_large_table_hears_each_total_with_its_last_token_and_the_finale_mends_a_corrected_one():
    table = play("grumpy", players=("Ann", "Ben", "Cy", "Di", "Ed"), rounds=(1,), tonight=Tonight())
    vote(table, "AAAAA")
    assert "Ann ends on 1." in table.say("1")
    table.say("2", "6", "hang on, Ann had three", "7")
    assert "ends on" not in table.say("4")
    assert "Ann on 3, Ed 4. It's between Cy and Di. Di wins, 7 to 6!" in table.say("yes")


def test_the_backers_of_a_card_are_not_all_asked_in_the_same_words():
    table = play("grumpy", players=("Ann", "Ben", "Cy", "Di", "Ed"), rounds=(1,))
    vote(table, "AAAAA")
    assert [table.say("1").split(". ")[-1] for _ in range(4)] == ["And Ben?", "Yours, Cy?", "Now Di?", "And Ed?"]


def test_asking_again_about_the_last_answer_brings_no_further_award():
    table = play("grumpy", tonight=Tonight())
    vote(table, *GAME)
    said = count(table, Ben="76543210", Di="01273456")
    assert "award" not in table.say("referee repeat").lower()
    table.say("yes")
    assert any(award.title not in said for award in table.last(events.Tableau).awards)


def test_prompts_shrink_once_they_are_routine_and_come_back_whole_on_request():
    table = play("grumpy", cards="table")
    table.say("1", "2", "3", "ready", "everyone A")
    assert table.say("4").endswith("Draw a card for B.")
    assert table.say("referee repeat").endswith("Draw a card for B. What's its number?")
    assert table.say("5", "6", "referee time").endswith("Lay a vote and a token face down, then say ready.")
    assert table.say("ready", "everyone A", "7", "8", "9", "referee time").endswith("Say ready when you've voted.")
