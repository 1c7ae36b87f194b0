"""The words for the improv game's own commands, and for questions about it."""

from facilitator.games.improv.rules.chips import CHIPS
from facilitator.language.amounts import NUMERAL, read_number
from facilitator.language.words import any_of, lexicon
from facilitator.understanding.context import Command, Context, query
from facilitator.understanding.intents import EVERYONE, SPEAKER, Request, Sureness, sure_if
from facilitator.understanding.numbers import amounts
from facilitator.understanding.outline import Outline, guessing
from facilitator.understanding.requests import NOT_UNDERSTOOD

_CALLING = "((thats|that was|i call) )?(a )?"
_WANTING = r"(what|whats|which|tell|read|give|remind|repeat|say|forg[oe]t\w*|remember|need|have|get|hear|want|show)"
_WHICH = "(two |three )?(other |last |shared |communal )?"
_ASKS = any_of(rf"""
    {_WANTING}( \S+){{0,4}}? (my|@|his|her|our|the) {_WHICH}(nouns?|words?|hand)
    ^(and )?(my|@) (nouns|words)( again| please)*$|^(nouns|words) for (@|me)
    (what|which) (nouns?|words?) (\S+ ){{1,2}}?(i|@|left|mine)
    what (do|does|did) (i|@) (have|need) to (use|say|get in)|(give|read|tell) (me|@) (some |three )?(nouns|words)
""")
_GIVING_UP = any_of(r"""
    (give|gives|giving|gave|given) (up|in)|conced\w+|forfeit\w*|surrender\w*|resign\w*|(?<=[i@] )(folds?|yields?)
    (@|im|i am|thats me)( is)?( \w+ly| now)? (out|eliminated|ejected|knocked out|disqualified)(?! of)
    (@|@ is|me|im) out of th\w+ round
    (eject|eliminate|disqualify) (@|me)|(knock|kick|call|put|throw) (@|me) out|take me out|(i|@) (lose|loses|lost)$
    throw\w* in the towel|(cant|cannot) (do (it|this)|go on|think of anything)|got nothing$|i quit th\w+ round
""")
_STANDS_AT = "(has|have|got|is on|on|(is |am )?(down|up) to|should (have|be on|be at)|is holding|is at|counts?|counted)"
_HAS = any_of(rf"""
    (@|i|ive|im|s?he|s?hes) ((actually|really|only|now|just|still) )*{_STANDS_AT}
    (set|put) (@|me) (to|at|on|down (as|for))
    make (@|my) (money|stack|total|score)
    (@|my) (money|stack|chips|total|score|balance|cash|pile) (is|are|should be|to|at|comes? to|adds? up to)
""")
_CHIP_WORDS = CHIPS | {f"{colour}s": value for colour, value in CHIPS.items()}
_MONEY_WORDS = lexicon("dollar dollars buck bucks quid pounds chips money cash stack")
_CARRIERS = _MONEY_WORDS | lexicon("left exactly table front altogether total worth hand but")
_NOTHING = dict.fromkeys(("nothing", "no money", "no chips", "none"), 0)


def _asks_for_nouns(said: Outline) -> Request | None:
    said = guessing(said)
    used, doubted = "use|used|say|said|check|enough|missed", "didnt|not|never|check|did|missed"
    call_out = said.find(used, asserted=False) and said.find(doubted, asserted=False)
    asks = said.find(_ASKS, asserted=False) and not call_out
    return Request("my nouns", next(iter(said.players()), None)) if asks else None


def _giving_up(said: Outline) -> Request | None:
    said = guessing(said)
    if not said.find(_GIVING_UP, whole=True):
        return None
    # "Gives up" is about someone, and if their name was lost, it need not be the speaker.
    theirs = said.find("gives|concedes|forfeits|surrenders|resigns|throws|is|has|s?hes", asserted=False)
    own = not theirs or said.own(range(theirs.span().start))
    shrug = said.find("nothing$") and len(said.words) < 5
    player = next(iter(said.players()), SPEAKER if own else None)
    return Request("give up", player, sureness=sure_if(said.sure and not shrug))


def _recount(said: Outline) -> Request | None:
    """Of someone's chips: `number` is what they have, or `step` how many more."""
    said = guessing(said)
    if len(said.players()) > 1:
        return None
    request = Request("money", next(iter(said.players()), SPEAKER), sureness=sure_if(said.sure))
    if said.find(
        r"(?:@|im|i am)(?: is)? (?:\S+ )?(?:broke|bankrupt|skint|bust|out of (?:money|chips|cash))", whole=True
    ):
        return request.but(number=0)
    for pattern, sign in (
        (r"(?:give|pay) (?:@|me) (?P<amount>.+?)(?: more| back)?$", 1),
        (r"add (?P<amount>.+) to (?:@|my)", 1),
        (r"(?:take|subtract|deduct|remove) (?P<amount>.+?) (?:away )?(?:from|off) (?:@|me|my)", -1),
    ):
        if (cue := said.find(pattern)) and (amount := _amount(said, cue.span("amount"))):
            return request.but(step=sign * amount)
    # The amount ends the request, so it is the last "has" that counts.
    cue = said.find(rf"({_HAS})(?!.* ({_HAS}) )")
    amount = _amount(said, range(cue.span().stop, len(said.words))) if cue else None
    if cue and amount is None:
        amount = _amount(said, range(cue.span().stop, said.clause(cue.span().start).stop))
    unnamed = not said.players() and not said.own(range(len(said.words)))
    return None if amount is None or unnamed else request.but(number=amount)


def _amount(said: Outline, span: range) -> int | None:
    words = [said.words[at] for at in span]
    reading = read_number(words, _CARRIERS, _NOTHING, _CHIP_WORDS) if words else None
    # "Ben has five" is a token, a thumb count or a hand, and "I've got nothing" is a shrug.
    of_money = _MONEY_WORDS & set(said.words) or "$" in "".join(said.written) or words[-1:] == ["left"]
    return reading.value if reading and reading.sure and (reading.value >= CHIPS["red"] or of_money) else None


def _amount_named(request: Request, said: Outline, context: Context) -> Request:
    """The words were only like a recount, so which way the amount goes is in doubt."""
    amount = next((amount.value for amount in amounts(said.sentence, _CHIP_WORDS)), None)
    return Request(NOT_UNDERSTOOD) if amount is None else request.but(number=amount, sureness=Sureness.DOUBTFUL)


def _seconds(request: Request, said: Outline, context: Context) -> Request:
    return request.but(number=next((amount.value for amount in amounts(said.sentence)), None))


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
    Command("my nouns", finder=_asks_for_nouns, informs=True, asks=True),
    Command(
        "money",
        finder=_recount,
        slots=_amount_named,
        documented=r"@ (has|got) (.+ (dollars|greens?|blues?|reds?)|\d+)|give @ .+ dollars",
    ),
    Command("give up", finder=_giving_up, documented="@ is out|i give up|@ concedes"),
    Command("hesitation", phrases=f"{_CALLING}(hesitation|hesitating|hesitated)", prompted=True),
    Command("repetition", phrases=f"{_CALLING}repetition", prompted=True),
    Command("nouns", phrases="((i call|not enough|no|check the) )?nouns?", prompted=True),
    Command("style", f"{_CALLING}style"),
    Command("wrench", f"{_CALLING}wrench"),
    Command("challenge", phrases="(challenge|appeal|object)( (that|the) call)?|objection", prompted=True),
    Command(
        "more time",
        phrases=f"((give|allow) @|@ needs) (more time|longer|({NUMERAL} )+seconds)|more time for @",
        slots=_seconds,
    ),
    Command("throw"),
    Command(
        "done", phrases="((im|i am|ive|i have|thats me) )?(done|finished)|(im|i am) through|pass|next( player| person)?"
    ),
    Command("floor", phrases="(over|floor|pass) to @|its @ turn|@ has the floor"),
)
