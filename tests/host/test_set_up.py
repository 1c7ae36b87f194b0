import pytest

from facilitator.cli.session import rematch_host, set_up_host
from facilitator.games.grumpy.lines import LINES as GRUMPY_LINES
from facilitator.games.improv.lines import LINES
from facilitator.host.set_up import Memory
from facilitator.rules.plan import Plan
from facilitator.views.events import Said, Tableau
from tests.table import PLAYERS, Table, play


def set_up(memory=None, **given):
    return Table(set_up_host(given, memory or Memory()))


def rematch(game="grumpy", **options):
    return Table(rematch_host(play(game, **options).host, Tableau()))


def test_a_new_table_is_asked_for_everything():
    table = set_up()
    assert "Ann, Ben and Cy, clockwise" in table.say("let's do the improv one", "Ann, Ben and Cy")
    assert "five monkey wrenches each" in table.say("yes", "we have our own", "yes please")
    table.say("ready")
    known = table.host.known
    assert table.host.complete
    assert (known["game"], table.host.players, known["cards"], known["teach"]) == ("improv", PLAYERS[:3], "table", True)


def test_the_last_group_and_an_unfinished_game_are_offered():
    memory = Memory(Plan("grumpy", PLAYERS), PLAYERS)
    table = set_up(memory)
    table.say("yes")
    assert (table.host.complete, table.host.known["resume"]) == (True, True)
    table = set_up(memory)
    table.say("no", "grumpy old men", "yes")
    assert (table.host.players, table.asking) == (PLAYERS, "cards")


def test_two_players_are_refused_with_the_reason_and_wrong_names_are_asked_for_again():
    table = set_up(game="grumpy")
    assert "tie at 28" in table.say("Ann and Ben")
    table.say("Ann, Ben, Sigh", "no")
    assert table.asking == "players"
    table.say("referee undo", "Ann, Ben, Cy", "referee undo")
    assert table.asking == "players"


@pytest.mark.parametrize("name", ["李明", "Anne", "Referee"])
def test_a_name_that_cannot_be_told_by_ear_needs_a_nickname(name):
    table = set_up(game="improv")
    table.say(f"Ann, {name}, Cy")
    assert table.about == ("nickname", name)
    assert "hard for me" in table.say("Ann")
    table.say("Tiger")
    assert table.host.players == ("Ann", "Tiger", "Cy")


def test_a_rematch_is_offered_until_the_table_has_clearly_gone():
    table = rematch()
    table.say("yes")
    assert table.host.chosen == "grumpy"
    table = rematch()
    table.wait(31)
    assert (table.host.over, bool(table.host.chosen)) == (True, False)


def test_lessons_come_a_round_at_a_time_and_can_be_switched_off():
    table = play("improv", teach=True, timer=5).settle()
    table.say("referee no more lessons")
    while table.host.state.round.number == 1:
        table.talk_until_the_buzzer()
    said = {event.text for event in table.all(Said)}
    assert [LINES[key] in said for key in ("rules_1", "example_1", "rules_2", "brief_2")] == [True, True, False, True]


def test_every_lesson_is_short_enough_to_say_in_half_a_minute():
    lessons = [(f"rules_{n}", f"example_{n}") for n in range(1, 6)]
    assert len(f"{GRUMPY_LINES['rules']} {GRUMPY_LINES['example']}".split()) <= 65
    assert max(sum(len(LINES[key].split()) for key in lesson) for lesson in lessons) <= 65


@pytest.mark.parametrize(
    ("words", "again"), [("quit", False), ("we're done", False), ("keep playing", True), ("one more", True)]
)
def test_idioms_at_a_rematch_mean_what_they_say(words, again):
    table = rematch()
    table.say(words)
    assert (table.host.over, bool(table.host.chosen)) == (True, again)


@pytest.mark.parametrize(("words", "resume"), [("keep playing", True), ("carry on", True), ("start again", False)])
def test_idioms_at_the_offer_to_resume_mean_what_they_say(words, resume):
    table = set_up(Memory(Plan("grumpy", PLAYERS), PLAYERS))
    table.say(words)
    assert table.host.known["resume"] is resume


@pytest.mark.parametrize(("words", "over"), [("quit", True), ("keep playing", False), ("don't stop", False)])
def test_idioms_at_the_offer_to_quit_mean_what_they_say(words, over):
    table = play("grumpy")
    table.say("referee quit", words)
    assert (table.host.over, table.asking) == (over, None if over else "ready")


@pytest.mark.parametrize(("words", "cards"), [("we deal", "table"), ("you deal", "app"), ("we'll deal", "table")])
def test_whose_cards_is_understood_and_checked_in_words_a_guest_would_use(words, cards):
    table = set_up(game="grumpy", players=PLAYERS)
    question = table.host.question
    table.say(words)
    assert table.host.known["cards"] == cards
    assert question.in_words(cards) in question.answers()
    assert question.read(question.in_words(cards)).value == cards


@pytest.mark.parametrize(
    ("key", "words", "value"),
    [
        ("game", "the acting one", "improv"),
        ("game", "the one about annoying things", "grumpy"),
        ("game", "not the improv one", "grumpy"),
        ("game", "you choose", "grumpy"),
        ("game", "who wants a drink first", None),
        ("cards", "we don't have our own", "app"),
        ("cards", "we brought the box", "table"),
        ("cards", "thank you", None),
    ],
)
def test_a_choice_can_be_made_without_naming_it(key, words, value):
    table = set_up(**{"game": "grumpy", "players": PLAYERS} if key == "cards" else {})
    table.say(words)
    assert table.host.known.get(key) == value


@pytest.mark.parametrize("words", ["phones", "we'll use our phones", "Referee, phones"])
def test_the_offer_of_phones_is_taken_up_by_voice(words):
    table, _ = seated("grumpy")
    table.loop.performer.share = lambda: True
    assert "code" in table.say(words)


@pytest.mark.parametrize("words", ["what was the score?", "Referee, score"])
def test_the_result_can_be_heard_again_before_a_rematch(words):
    game = play("improv", rounds=(3,)).settle()
    game.say("referee Ann is out", "referee Ben is out", "referee Cy is out", "yes")
    assert "Di, 650." in Table(rematch_host(game.host, game.last(Tableau))).say(words)


def seated(game):
    table = set_up(game=game, cards="app", teach=False)
    table.say("Ann, Ben, Cy and Di")
    return table, table.say("yes")


@pytest.mark.parametrize("game", ["grumpy", "improv"])
def test_a_short_game_is_offered_without_a_question(game):
    table, said = seated(game)
    assert "If you have less, tell me how long" in said
    table.say("ready")
    assert (table.host.complete, table.host.plan.rounds) == (True, ())


@pytest.mark.parametrize(
    ("game", "words", "rounds"),
    [
        ("grumpy", "we've got twenty minutes", (7,)),
        ("grumpy", "about a quarter of an hour", (5,)),
        ("grumpy", "Referee, we only have 10 minutes", (3,)),
        ("grumpy", "just five rounds", (5,)),
        ("grumpy", "let's have a quick one", (4,)),
        ("grumpy", "we've got an hour", ()),
        ("improv", "we've got twenty minutes", (1, 3, 4, 5)),
        ("improv", "three minutes", (3,)),
        ("improv", "three rounds", (1, 3, 5)),
        ("improv", "the whole game", ()),
    ],
)
def test_the_rounds_are_picked_to_fit(game, words, rounds):
    table, _ = seated(game)
    assert "We'll play" in table.say(words)
    table.say("ready")
    assert (table.host.complete, table.host.plan.rounds) == (True, rounds)


def test_the_time_can_come_with_any_answer_is_fitted_to_the_players_and_can_be_undone():
    table = set_up()
    table.say("improv, but we've only got twenty minutes", "Ann, Ben, Cy, Di, Ed and Flo")
    assert "We'll play rounds three and five" in table.say("yes")
    table.say("you deal", "no", "half an hour", "referee undo")
    assert table.host.plan.rounds == ()


@pytest.mark.parametrize("words", ["the pizza needs ten minutes", "give me two minutes", "she left an hour ago"])
def test_other_talk_of_time_changes_nothing(words):
    table, _ = seated("grumpy")
    table.say(words)
    assert table.host.plan.rounds == ()


def test_rounds_that_suit_only_the_other_game_are_objected_to():
    table = set_up(rounds=(1, 3))
    assert "a count for Grumpy Old Men" in table.say("grumpy")
    assert table.asking == "game"


def test_the_list_of_what_to_fetch_can_be_repeated():
    table = set_up(game="grumpy", players=PLAYERS, cards="app", teach=False)
    assert table.say("referee repeat") == f"{GRUMPY_LINES['need']} Say ready when you're set."


def test_a_nickname_is_asked_for_with_the_name_that_it_clashes_with():
    assert "sounds too like Ann" in set_up(game="improv").say("Ann, Anne, Cy")


def test_a_table_with_its_own_cards_is_told_once_how_to_deal():
    table = set_up(game="improv", players=PLAYERS)
    assert ["Shuffle" in table.say(words) for words in ("our cards", "no")] == [True, False]
    assert "Shuffle" in set_up(game="improv", players=PLAYERS, cards="table").say("no")
