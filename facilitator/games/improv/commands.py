"""The words for the improv game's own commands, and for questions about it."""

from facilitator.games.improv.rules.chips import CHIPS
from facilitator.language.amounts import NUMERAL, place_in
from facilitator.language.grammar import FUNCTION_WORDS
from facilitator.language.words import lexicon
from facilitator.understanding.context import Command, Context, query
from facilitator.understanding.intents import EVERYONE, Request
from facilitator.understanding.numbers import amounts
from facilitator.understanding.outline import Outline

_CALLING = "((thats|that was|i call) )?(a )?"
_CHIP_WORDS = CHIPS | {f"{colour}s": value for colour, value in CHIPS.items()}
_MONEY_WORDS = lexicon("dollar dollars buck bucks quid pounds chips money cash stack")
_CARRIERS = _MONEY_WORDS | lexicon("left exactly table front altogether total worth hand but more back away off")
_MORE = r"(give|pay|add|owed?)( \S+)*|(?P<less>take|subtract|deduct|remove|dock)( \S+)* (from|off)"


def _recount(request: Request, said: Outline, context: Context) -> Request | None:
    """Of someone's chips: `number` is what they have, or `step` how many more."""
    if not (amount := next((each for each in amounts(said.sentence, _CHIP_WORDS) if said.asserts(each.start)), None)):
        return (
            request.but(number=0) if said.find(r"(broke|bankrupt|skint|bust)$|(no|out of) \w+$|nothing left") else None
        )
    # "Ben has five" is a token or a thumb count, and "a hundred excuses" are no money.
    counted = set(said.words[amount.end : said.clause(amount.end - 1).stop][:1]) - _CARRIERS - FUNCTION_WORDS
    of_money = amount.value >= CHIPS["red"] or _MONEY_WORDS & set(said.words) or "$" in said.text
    if counted or not of_money or len(said.players()) > 1:
        return None
    change = said.find(_MORE)
    return (
        request.but(step=amount.value * (-1 if change.span("less") else 1))
        if change
        else request.but(number=amount.value)
    )


def _seconds(request: Request, said: Outline, context: Context) -> Request:
    return request.but(number=next((amount.value for amount in amounts(said.sentence)), None))


def _which_noun(request: Request, said: Outline, context: Context) -> Request | None:
    """One in somebody's hand, or its place, or none for the host to ask."""
    place, of_nouns = place_in(said.words), said.find("nouns?|words?", asserted=False)
    if request.command not in context.usable or not (request.cards or of_nouns):
        return None
    return request if request.cards or place is None else request.but(cards=(place,))


def _whose_stack(request: Request, said: Outline, context: Context) -> Request:
    return request.but(player=EVERYONE) if {"everyone", "everybody", "we", "each"} & set(said.words) else request


def _whose_wager(request: Request, said: Outline, context: Context) -> Request:
    own = {"i", "my", "he", "she", "his", "her"} & set(said.words)
    request = request.but(name="chips") if "chips" in said.words else request
    return request if request.player or own else request.but(player=EVERYONE)


COMMANDS = (
    query("stack", slots=_whose_stack),
    query("wager", slots=_whose_wager),
    query("pot"),
    query("limit"),
    query("wrenches"),
    query("still in"),
    query("setting"),
    Command("no screen", phrases="((we have|weve got|theres) )?no screen", informs=True),
    query("my nouns", phrases="(what (are|were) )?(my|@) (nouns|words)"),
    Command("money", r"@ (has|got) (.+ (dollars|greens?|blues?|reds?)|\d+)|give @ .+ dollars", _recount),
    Command("give up", "@ is out|im out|i give up|@ concedes"),
    Command("hesitation", phrases=f"{_CALLING}(hesitation|hesitating|hesitated)", prompted=True),
    Command("repetition", phrases=f"{_CALLING}repetition", prompted=True),
    # The table rules on these, so a complaint will do: "where's her accent gone?"
    Command("nouns", "((i call|not enough|no|check the) )?nouns?", prompted=True, informs=True),
    Command("style", f"{_CALLING}style", informs=True),
    Command("wrench", f"{_CALLING}wrench", informs=True),
    Command("challenge", phrases="(challenge|appeal|object)( (that|the) call)?|objection", prompted=True),
    Command(
        "more time",
        phrases=f"((give|allow) @|@ needs) (more time|longer|({NUMERAL} )+seconds)|more time for @",
        slots=_seconds,
    ),
    query("my wrenches", phrases="(what are )?(my|@) (monkey )?wrenches"),
    Command("swap noun", r"swap (a |one |my |the )?\S+( \S+)?", _which_noun, informs=True),
    query("no chips", phrases="((we have|weve got) )?no chips"),
    Command("chips", "we have chips"),
    Command("throw"),
    Command(
        "done", phrases="((im|i am|ive|i have|thats me) )?(done|finished)|(im|i am) through|pass|next( player| person)?"
    ),
    Command("floor", phrases="(over|floor|pass) to @|its @ turn|@ has the floor"),
)
