import pytest

from facilitator.games.improv.referee.calls import Turn
from facilitator.games.improv.referee.repetition import earlier_use
from facilitator.hearing.observations import Word

USES = ["You could use the spoon as a tiny hat.", "This spoon is great for digging a tunnel.", ""]


def turn(text, at):
    return Turn("Ann", at, at + 1, tuple(Word(word, at, at + 1) for word in text.split()))


@pytest.mark.parametrize(
    ("use", "earlier"),
    [
        ("Um, it's a hat!", 0),
        ("I dig tunnels with it", 1),
        ("You could use the spoon as a tiny paddle.", None),
        ("", None),
    ],
)
def test_a_use_is_repeated_when_its_telling_words_are(use, earlier):
    turns = [turn(text, at) for at, text in enumerate([*USES, use, use])]
    assert earlier_use(turns[3], turns, "a spoon") == (None if earlier is None else turns[earlier])
