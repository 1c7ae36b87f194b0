import re
from collections import Counter
from itertools import combinations

import pytest

from facilitator.cards.deck import WrenchEffect
from facilitator.cards.reading import load_decks
from facilitator.cli.session import require_cards
from facilitator.games import catalogue
from facilitator.games.grumpy.decks import STATEMENTS
from facilitator.games.improv.decks import LEAD_INS, NOUNS, STYLES, WRENCHES
from facilitator.language.nouns import spot
from facilitator.language.sounds import likeness
from facilitator.rules.plan import Plan
from facilitator.rules.regulars import FIRST_NUMBER

SIZES = {STATEMENTS: 300, NOUNS: 208, LEAD_INS: 78, WRENCHES: 20, STYLES: 40}
COMMANDS = """referee monkey wrench pass next done repeat score undo pause resume rules help time card
hesitation repetition nouns challenge quit ready nobody skip"""


@pytest.fixture(scope="module")
def easy():
    return load_decks(catalogue.decks(), None, easy=True)


@pytest.fixture(params=["bundled", "easy"])
def either(request):
    return request.getfixturevalue(request.param)


def long_words(text):
    return set(re.findall(r"[a-z']{4,}", text.lower())) - {"that", "with", "your", "when", "like", "someone", "the"}


@pytest.mark.parametrize("deck", catalogue.decks())
def test_each_deck_is_as_large_as_its_rulebook_says(bundled, deck):
    assert [card.number for card in bundled[deck]] == list(range(1, SIZES[deck] + 1))
    assert len({card.text.lower() for card in bundled[deck]}) == SIZES[deck]


@pytest.mark.parametrize("deck", catalogue.decks())
def test_an_easy_card_keeps_its_usual_number_or_has_a_new_one(bundled, easy, deck):
    cards = {*bundled[deck], *easy[deck]}
    assert len(cards) == len({card.number for card in cards}) == len({card.text.lower() for card in cards})
    assert len(easy[deck]) >= 0.6 * SIZES[deck] and max(card.number for card in cards) < FIRST_NUMBER


def test_the_largest_table_has_enough(either):
    assert require_cards(Plan("grumpy", tuple("ABCDEFGH")), either, None) is None
    assert require_cards(Plan("improv", tuple("ABCDEFGH")), either, None) is None


def test_cards_are_short_and_never_call_the_host(either):
    texts = [card.text for cards in either.values() for card in cards]
    assert [text for text in texts if len(text.split()) > 15 or re.search("referee|wrench", text, re.I)] == []


@pytest.mark.parametrize("deck", [STATEMENTS, LEAD_INS, WRENCHES])
def test_no_two_cards_share_most_of_their_words(either, deck):
    cards = [(card.text, long_words(card.text)) for card in either[deck]]
    assert [
        (a, b) for (a, ours), (b, theirs) in combinations(cards, 2) if len(ours & theirs) * 2 > len(ours | theirs)
    ] == []


def test_statements_do_not_open_alike(either):
    openings = Counter(" ".join(card.text.split()[:2]) for card in either[STATEMENTS])
    assert max(openings.values()) <= 5


@pytest.mark.slow
def test_nouns_sound_unlike_each_other_and_unlike_commands(either):
    nouns = [card.text for card in either[NOUNS]]
    pairs = [*combinations(nouns, 2), *((noun, command) for noun in nouns for command in COMMANDS.split())]
    assert [pair for pair in pairs if likeness(*pair) >= 0.72] == []


def test_each_noun_ticks_off_itself_alone(either):
    nouns = [card.text for card in either[NOUNS]]
    assert [noun for noun in nouns if spot(noun.split(), nouns) != [noun]] == []


def test_most_wrenches_leave_the_refereeing_on(bundled):
    effects = Counter(card.effect for card in bundled[WRENCHES])
    assert effects == {None: 11, WrenchEffect.DISGUISE: 6, WrenchEffect.SILENT: 3}
