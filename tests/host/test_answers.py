from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from facilitator.cards.deck import Card
from facilitator.cards.reading import load_decks
from facilitator.games import catalogue
from facilitator.games.grumpy import decks
from facilitator.games.grumpy.questions import TokenQuestion, VoteQuestion
from facilitator.games.improv.questions import (
    FloorQuestion,
    PropQuestion,
    StyleQuestion,
    VoiceQuestion,
    WagerQuestion,
    YoungestQuestion,
)
from facilitator.games.improv.thumbs import ThumbsQuestion
from facilitator.hearing.observations import Utterance, Word
from facilitator.language.amounts import spoken
from facilitator.language.words import Reading
from facilitator.loop.listening import as_meant
from facilitator.understanding.card_question import CardQuestion
from facilitator.understanding.context import Context
from facilitator.understanding.questions import ReadyQuestion, YesNoQuestion
from facilitator.understanding.set_up_questions import PlayersQuestion

NAMES = ("Ann", "Ben", "Carlos", "Mary Jane")
STATEMENTS = ("People who chew loudly", "A phone ringing in the cinema", "People who walk slowly in doorways")
VOTE = VoteQuestion(player="Ann", names=NAMES, pending=NAMES, statements=STATEMENTS)
WAGER = WagerQuestion(player="Ann", names=NAMES, min=10, max=500)
TOKEN = TokenQuestion(player="Ann", names=NAMES, pending=("Ann",))
THUMBS = ThumbsQuestion(player="Ann", names=NAMES, voters=NAMES[1:], max=3)
FLOOR = FloorQuestion(names=NAMES)
YOUNGEST = YoungestQuestion(names=NAMES)
CARD = CardQuestion(deck=decks.STATEMENTS, cards=(Card(7, "Toast crumbs in the butter"),))
READY, CONFIRM = ReadyQuestion(), YesNoQuestion(agree="stands|uphold", decline="overturn")
STYLE, PROP, PLAYERS, VOICE = StyleQuestion(), PropQuestion(), PlayersQuestion(), VoiceQuestion()


def cases(question, table):
    return [
        pytest.param(question, text, value, id=f"{question.kind}: {text}")
        for value, texts in table
        for text in texts.split("|")
    ]


def read(question, text):
    said = Utterance(0, 0, tuple(Word(word, 0, 0) for word in text.split()), exact=True)
    return question.understand(as_meant(said, Context("Referee", names=question.names, question=question)))


def votes(letters):
    return {name: letter for name, letter in zip(NAMES, letters, strict=False) if letter != "-"}


ANSWERS = [
    *cases(
        WAGER,
        [
            (
                50,
                "50|fifty|$50.|make it fifty|I'll bet fifty bucks|two blues|five reds|forty, no, fifty"
                "|let's say 50 each",
            ),
            (50, "a hundred, no wait, fifty|not sixty, fifty|fifty not sixty|$50.00|um, fifty I guess|two blue chips"),
            (50, "twenty, actually make that fifty|fifty fifty|I want to wager fifty dollars|fifty on this one"),
            (250, "two fifty|2.50|two hundred and fifty|2 50|250|two greens and two blues|half"),
            (110, "a hundred and ten|one ten|one hundred ten|a green and a red|hundred and ten"),
            (210, "two greens and a red|2 greens and 1 red|two greens, one red|two greens and the red"),
            (125, "one twenty five|one twenty-five|a hundred and twenty five|a green and a blue"),
            (200, "two hundred, two hundred"),
            (105, "one oh five"),
            (25, "twenty five|a blue|one blue"),
            (10, "the minimum|ten|a red"),
            (500, "all in|I'm all in!|all-in|everything|the max|five hundred"),
            (0, "nothing|zero|no bet"),
            (1000, "a thousand|1,000|a grand"),
            (1250, "twelve fifty"),
            (15, "fifteen"),
            (
                None,
                "my gran is fifty next week|pass the crisps|this one|fifty, no wait|hmm|2.5|-50|I like the green sofa",
            ),
        ],
    ),
    *cases(
        TOKEN,
        [
            (
                5,
                "5|five|Five.|it's a five|mine was a five|Ann had a five|four, no, five|I bet my five"
                "|I saved my five for this|five five",
            ),
            (0, "zero|nought|nothing"),
            (2, "two|to|Too."),
            (1, "one|it's a one|just one|five, no, one|that's a one"),
            (9, "nine"),
            (None, "I have two kids|that one|no one|which one|one of these days|oh|Ben had a five|good one|for you"),
        ],
    ),
    *cases(
        THUMBS,
        [
            (
                2,
                "two|2|two up|two thumbs up|two up, one down|one down|two out of three|I count two"
                "|two of us|all but one|two to one",
            ),
            (3, "all|all of us|all three|everyone|three|all thumbs up|unanimous"),
            (0, "none|nobody|no one|zero|all down|no thumbs up|none of them"),
            (None, "what a pitch|all right|that's all"),
        ],
    ),
    *cases(
        VOTE,
        [
            (votes("B"), "B|b.|bravo|the second one|bee|I vote B|it's a B|the phone one|A, no, B|not A, B|number two"),
            (
                votes("B"),
                "B for me|cinema|that wretched cinema phone|the phones|I'll go with B"
                "|C, sorry, I mean B|the middle one|Ann says B|B please",
            ),
            (
                votes("A"),
                "A|alpha|the first one|the chewing one|I say A|chewing loudly|B, actually A|definitely A"
                "|I'll take A please",
            ),
            (
                votes("C"),
                "C|See for me.|C4 me|charlie|see|the last one|slow walkers in doorways|people who walk slowly",
            ),
            (votes("BBBB"), "everyone B|we all said B|B for everyone|all B|everybody voted bravo|all of us B"),
            (votes("AB"), "Ann A, Ben B|A for Ann, B for Ben|A, Ben B|Ann says A and Ben says B|A for Ann, Ben B"),
            (votes("BBC"), "Ann and Ben B, Carlos C|Ann has B, Ben has B. Carla has C|B for Ann and Ben, C for Carlos"),
            (votes("ABBB"), "Ann A, everyone else B|everyone B except Ann, A|A for Ann and B for the rest|A B B B"),
            (votes("-BBB"), "everyone but Ann B|everyone B except Ann"),
            (votes("-BBC"), "Mercier, Ben B, Carlos B. Mary Jane C."),
            (votes("-A"), "Ben has the chewing and the rest|Ben A and Carlos"),
            (votes("---C"), "Mary Jane C|Mary C"),
            (votes("AC"), "Ann A, Ben B, no, C"),
            (
                None,
                "pass me a beer|wait a second|I see|let's see|you go first|it has to be|people"
                "|give me a minute|that's a good one",
            ),
            (
                None,
                "my phone is out of battery|what a day|that was a close one|I need a drink|B, no wait|did you pick B",
            ),
        ],
    ),
    *cases(
        FLOOR,
        [
            (
                "Ben",
                "Ben|it was on Ben|Ben had it|Benn|that was Ben's turn|Ann, no, Ben|not Ann, Ben|seat two"
                "|Ben was talking",
            ),
            ("Ann", "Anne|I think it was Ann"),
            ("Mary Jane", "Mary Jane|mary-jane"),
            ("", "nobody|no one|it was on nobody"),
            (None, "Ben is a terrible liar|no way|that was close|what happened"),
        ],
    ),
    *cases(
        YOUNGEST,
        [(("Ben",), "Ben|Ben is the youngest"), (("Ben", "Ann", "Carlos"), "Ben, then Ann, then Carlos"), ((), "skip")],
    ),
    *cases(
        CARD,
        [
            (142, "card one forty-two|142|one four two|number a hundred and forty two|card 142.|Cart 142"),
            (12, "twelve"),
            (200, "two hundred"),
            (7, "toast crumbs in the butter|card seven"),
            ("Wet towels", "it says Wet towels"),
            (None, "hand me the deck|card number thirdy|where did the pile go"),
        ],
    ),
    *cases(
        READY,
        [
            (True, "ready|we're ready|all set|OK, go|yes|ready!|we are all ready|I was born ready"),
            (None, "not ready|we're nearly ready|are you ready|okay|wait"),
        ],
    ),
    *cases(
        CONFIRM,
        [
            (
                True,
                "yes|yeah|that's right|correct|sure|yes please|it stands|uphold it|no, wait, yes|go ahead|of course",
            ),
            (
                False,
                "no|nope|that's wrong|not quite|no thanks|absolutely not|overturn it|that's not right|yes, I mean no",
            ),
            (None, "there's no beer left|I'm not sure|is that right"),
        ],
    ),
    *cases(
        VOICE, [("skip", "skip|skip me|pass"), ("skip everyone", "skip everyone|skip all"), (None, "I skip breakfast")]
    ),
    *cases(
        STYLE,
        [
            (
                "like a pirate",
                "like a pirate|Like a pirate.|um, let's do it like a pirate|angry, no wait, like a pirate",
            ),
            ("", "you pick|oh, you choose|surprise us"),
            ("French", "French|make it French"),
            (None, "hmm|what should I say|I don't know"),
        ],
    ),
    *cases(
        PROP,
        [
            ("a spoon", "a spoon|It's a spoon.|the prop is a spoon|I got a spoon"),
            (None, "oh no|haha|that was so unfair"),
        ],
    ),
    *cases(
        PLAYERS,
        [
            (("Ann", "Ben", "Cy"), "Ann, Ben and Cy|ann ben cy|We are Ann, Ben, and Cy."),
            (("Mary Jane", "Will", "Zoë"), "Mary Jane, Will, Zoë"),
            (None, "hang on, who is going to do it"),
        ],
    ),
]


@pytest.mark.parametrize(("question", "text", "value"), ANSWERS)
def test_replies_are_read_as_people_mean_them(question, text, value):
    reading = read(question, text)
    assert (reading.value if reading else None) == value
    if reading:
        assert reading.sure
        assert question.read(question.in_words(value)).value == value


@pytest.mark.parametrize(
    ("question", "text"), [(WAGER, "fifty sixty"), (VOTE, "B C"), (VOTE, "two"), (FLOOR, "Ann Ben"), (FLOOR, "close")]
)
def test_two_answers_with_no_correction_between_leave_a_doubt(question, text):
    assert not question.read(text).sure


def test_three_letters_are_three_players_votes():
    assert replace(VOTE, pending=NAMES[:3]).read("A A B").value == votes("AAB")


def test_a_player_called_charlie_can_vote_and_be_a_vote():
    names = ("Ann", "Charlie", "Di")
    question = VoteQuestion(player="Ann", names=names, pending=names, statements=STATEMENTS)
    assert question.read("Charlie") == Reading({"Ann": "C"}, sure=False)
    assert question.read("Charlie B").value == {"Charlie": "B"}
    assert question.read("Di Charlie") == Reading({"Di": "C"}, sure=False)


def test_a_player_called_will_is_not_every_will():
    names = ("May", "Will", "Charlie")
    question = VoteQuestion(player="May", names=names, pending=names, statements=STATEMENTS)
    assert question.read("I will take A").value == {"May": "A"}
    assert question.read("Will A Charlie C May B").value == {"Will": "A", "Charlie": "C", "May": "B"}


@pytest.mark.parametrize(
    ("text", "letters"),
    [
        ("everyone B", "BBBB"),
        ("everybody but Ann says bravo", "-BBB"),
        ("Ann A and the rest C", "ACCC"),
        ("the second one", "B"),
        ("I vote C", "C"),
    ],
)
def test_no_bundled_statement_changes_what_a_plain_vote_means(text, letters):
    cards = [card.text for card in load_decks(catalogue.decks(), None)[decks.STATEMENTS]]
    for at in range(0, len(cards), 3):
        assert replace(VOTE, statements=tuple(cards[at : at + 3])).read(text).value == votes(letters), cards[
            at : at + 3
        ]


@pytest.mark.slow
def test_every_amount_reads_back_from_its_words():
    assert [n for n in range(4001) if WAGER.read(spoken(n)).value != n] == []


VOCABULARY = (
    "a and no not one two fifty twenty hundred thousand green reds all in oh B for Ann except everyone down up 5 0 ² ٣"
)


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.text(max_size=40) | st.lists(st.sampled_from(VOCABULARY.split()), max_size=90).map(" ".join))
@pytest.mark.slow
def test_any_words_are_an_answer_of_the_right_type_or_nothing(text):
    for question, kind in (
        (VOTE, dict),
        (WAGER, int),
        (TOKEN, int),
        (THUMBS, int | dict),
        (FLOOR, str),
        (YOUNGEST, tuple),
        (CARD, int | str),
        (READY, bool),
        (CONFIRM, bool),
        (STYLE, str),
        (PROP, str),
        (PLAYERS, tuple),
    ):
        reading = question.read(text)
        assert reading is None or isinstance(reading.value, kind)
