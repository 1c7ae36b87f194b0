import pytest

from facilitator.hearing.mishearings import mended
from facilitator.hearing.observations import SURE, Utterance, Word


def mend(text, *kinds, names=("Ann", "Ben")):
    words = tuple(Word(word, at, at + 1) for at, word in enumerate(text.split()))
    return mended(Utterance(0, len(words), words), kinds, "Referee", {name: name for name in names})


@pytest.mark.parametrize(
    ("kind", "heard", "meant"),
    [
        ("token", "Too.", "two."),
        ("token", "Three, sorry, too.", "Three, sorry, two."),
        ("vote", "Ann, see.", "Ann, C."),
        ("vote", "Ann and I.R. B", "Ann and I are B"),
        ("vote", "Rosa and I.R. with Maggie.", "Rosa and I are with Maggie."),
        ("vote", "We R all on B", "We are all on B"),
        ("vote", "Minus the brick", "mine is the brick"),
        ("ready", "What was bee again?", "What was B again?"),
        ("card", "Cart 12", "card 12"),
        ("wager", "Referee, paws.", "Referee, pause."),
        ("attention", "And do that", "undo that"),
        ("", "and then, monkey ranch!", "and then, monkey wrench!"),
    ],
)
def test_a_mishearing_is_mended_where_it_holds(kind, heard, meant):
    said = mend(heard, kind)
    assert (said.text, said.confidence) == (meant, 1)
    assert (said.words[0].start, said.words[-1].end) == (0, len(heard.split()))


@pytest.mark.parametrize(
    ("kind", "heard"), [("vote", "too"), ("token", "me too"), ("wager", "see"), ("", "the dog's paws"), ("", "and do")]
)
def test_elsewhere_the_words_mean_themselves(kind, heard):
    assert mend(heard, kind).text == heard


def test_a_mending_that_may_be_wrong_is_left_in_doubt():
    for said in (mend("for hundred", "wager"), mend("Bea", "vote", names=("Bea",))):
        assert said.text in ("four hundred", "B") and said.confidence < SURE
    assert mend("I'm with Bea", "vote", names=("Bea",)).text == "I'm with Bea"
