import os
import re
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from piper.phonemize_espeak import ESPEAK_DATA_DIR, EspeakPhonemizer

from facilitator.speaking.text import LONGEST, sentences


@pytest.fixture(scope="module")
def phonemes():
    """What Piper makes of a text before it makes a sound.

    It has a process to itself, since espeak reads freed memory once it has been started a second time.
    """
    # On Windows espeak crashes on a path with an accent.
    with ProcessPoolExecutor(1, get_context("spawn"), os.chdir, [ESPEAK_DATA_DIR.parent]) as process:
        espeak = process.submit(EspeakPhonemizer, ESPEAK_DATA_DIR.name).result()
        yield lambda text: " ".join(map("".join, process.submit(espeak.phonemize, "en", text).result()))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Thanks. Ann, your token? Go!", ["Thanks.", "Ann, your token?", "Go!"]),
        ("People who say “no offence.” Vote now.", ['People who say "no offence."', "Vote now."]),
        ("Mr. Smith met Dr. Who at 5 a.m. Sunday.", ["Mister Smith met Doctor Who at 5 a.m. Sunday."]),
        ("Ann has $1,250, Ben $1. Cy has -$50.", ["Ann has 1,250 dollars, Ben 1 dollar.", "Cy has minus 50 dollars."]),
        ("$1.50 or $2 million", ["1 dollar 50 or 2 million dollars"]),
        ("Card #4 wins 3-2.", ["Card number 4 wins 3 to 2."]),
        ("I was late... and then…", ["I was late, and then,"]),
        ("I was late... Ann, go.", ["I was late,", "Ann, go."]),
        ("One (or two) — no more.", ["One, or two, no more."]),
        ("Zoë and José", ["Zoë and José"]),
        ("say [[ həloʊ ]] <silence msec='9000'/> \x01 now 😀", ["say həloʊ silence msec='9000'/ now"]),
        ("... ?!", []),
        ("", []),
    ],
)
def test_lines_become_plain_sentences(text, expected):
    assert sentences(text) == expected


@pytest.mark.parametrize(
    ("text", "letters"),
    [
        ("A.", 1),
        ("A: wet socks.", 1),
        ("A for Ann.", 1),
        ("A or B?", 1),
        ("A wins.", 1),
        ("A and C tie, then A is out.", 2),
        ("Ann picks A this time.", 1),
        ("Statement A annoys you most.", 1),
        ("A dog barks.", 0),
        ("B: A wet sock.", 0),
        ("A to-do list.", 0),
    ],
)
def test_the_letter_a_is_told_from_the_article(text, letters, phonemes):
    [sentence] = sentences(text)
    assert [word.strip(".,:") for word in phonemes(sentence).split()].count("ˈeɪ") == letters


@pytest.mark.parametrize(
    ("written", "said"),
    [
        ("Films about World War I, or Shrek III", "Films about world war one, or shrek three"),
        ("Henry VIII and Elizabeth I", "Henry the eighth and Elizabeth the first"),
        ("Malcolm X and the Part I forgot", "Malcolm ex and the part I forgot"),
        ("Stuck in 1974 or 1906 or 2015", "Stuck in nineteen seventy four or nineteen oh six or twenty fifteen"),
        ("Hair from the '80s and 1960s", "Hair from the eighties and nineteen sixties"),
        ("Trains at 6:00, 9:07 or 17:45", "Trains at six o'clock, nine oh seven or seventeen forty five"),
        ("Open 10am-4pm, Mon-Fri", "Open ten a.m. to four p.m., Monday to Friday"),
        ("A $2k sofa and a £1.5m flat", "A two thousand dollar sofa and a one point five million pound flat"),
        ("Tea at £2.80, $0.99 or 3,50 €", "Tea at two pounds eighty, ninety nine cents or three euros fifty"),
        ("A ¥500 coin, ¥2000 or 300¥", "A five hundred yen coin, two thousand yen or three hundred yen"),
        ("Fines of ₹20 or ₩1.50", "Fines of twenty rupees or one point five zero won"),
        ("Films of 1:30:00 or 2:00:05", "Films of one hour thirty minutes or two hours five seconds"),
        ("A 0:45:00 call at 3:07:00 a.m.", "A forty five minute call at three oh seven a.m."),
        ("Tips of $5-$10", "Tips of five dollars to ten dollars"),
        ("On call 24/7", "On call twenty four seven"),
        ("1½ cups, 3/4 full, rated 7/10", "one and a half cups, three quarters full, rated seven out of ten"),
        ("A 6ft man with 5 lbs. of ham", "A six foot man with five pounds of ham"),
        ("Doing 70mph at -5°C", "Doing seventy miles per hour at minus five degrees Celsius"),
        ("Being 6'2\" today", "Being six foot two today"),
        ("Ring 911 or 555-0142", "Ring nine one one or five five five, zero one four two"),
        ("St. Mary's on Oak St. near Dr. Lee", "Saint Mary's on Oak Street near Doctor Lee"),
        ("Bob Jr. on Pine Dr. again", "Bob Junior on Pine Drive again"),
        ("The No. 9 bus", "The number nine bus"),
        ("DON'T TELL US IT'S A SECRET", "don't tell us it's a secret"),
        ("The US IT desk", "The U.S. I.T. desk"),
        ("Tea w/ milk and/or toast w/o jam", "Tea with milk and or toast without jam"),
        ("Velcro™ shoes :)", "Velcro shoes"),
        ("We ♥ s*** like *this*", "We love bleep like this"),
        ("Di 2 in round 4, Ben 1,900", "Di two in round four, Ben one thousand nine hundred"),
    ],
)
def test_notation_sounds_as_the_words_for_it_do(written, said, phonemes):
    def sounds(text):
        """Less stress, gaps and the glides between words, which differ between "5" and "five"."""
        return re.sub(r"[ˈˌʲ .,]", "", phonemes(text))

    assert sounds(" ".join(sentences(written))) == sounds(said)


def test_a_long_sentence_breaks_at_a_comma_and_loses_nothing():
    text = ", ".join(["people who stand on the left"] * 30) + "."
    pieces = sentences(text)
    assert " ".join(pieces) == text
    assert all(len(piece) <= LONGEST and piece.endswith((",", ".")) for piece in pieces)


@settings(derandomize=True, deadline=None, database=None)
@given(st.text(st.one_of(st.characters(), st.sampled_from("[]<>［］＜ .$A1\x01/:-sIV½€")), max_size=600))
def test_no_text_is_markup(text):
    for piece in sentences(text):
        assert 0 < len(piece) <= LONGEST
        assert piece.isprintable()
        assert set(piece).isdisjoint("[]<>\\")


@pytest.mark.parametrize("gap", ["____", "__", "_", "_ _ _", "＿＿", "[ ]", "[...]", "-----"])
def test_a_gap_to_fill_is_read_as_blank(gap):
    assert sentences(f"My aunt keeps {gap} in the shed, and {gap}.") == ["My aunt keeps blank in the shed, and blank."]


def test_underscores_round_or_inside_words_are_no_gap():
    assert sentences("A __very__ _odd_ file_name") == ["A very odd file name"]
