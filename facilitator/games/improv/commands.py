"""The words for the improv game's own commands, and for questions about it."""

from facilitator.games.improv.rules.chips import CHIPS
from facilitator.language.amounts import NUMERAL, read_number
from facilitator.language.words import any_of, lexicon
from facilitator.understanding.context import Command, Context, query
from facilitator.understanding.intents import EVERYONE, SPEAKER, Request, sure_if
from facilitator.understanding.numbers import amounts
from facilitator.understanding.outline import Outline, guessing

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


def _seconds(request: Request, said: Outline, context: Context) -> Request:
    return request.but(number=next((amount.value for amount in amounts(said.sentence)), None))


def _whose_stack(request: Request, said: Outline, context: Context) -> Request:
    return request.but(player=EVERYONE) if {"everyone", "everybody", "we", "each"} & set(said.words) else request


def _whose_wager(request: Request, said: Outline, context: Context) -> Request:
    own = {"i", "my", "he", "she", "his", "her"} & set(said.words)
    request = request.but(command="wager in chips") if "chips" in said.words else request
    return request if request.player or own else request.but(player=EVERYONE)


COMMANDS = (
    query("clock", "how_long|how_much_time do_we_get|do_i_get|each|every|on_the_clock|a_pitch|a_scene|a_turn"),
    query(
        "stack",
        """
        how_much i|we|@|he|she|everyone|everybody got|have|has|left|on|worth !to_put|to_pay|riding|can|on_it|on_this
        how_rich|how_poor|how_broke i|@
        how_much @|i holding|cash|money !bet|can|put
        how_many_chips|how_many_dollars i|we|@ got|have|has|left|on|worth|got_left !to_put|to_pay|riding|can
        how_many_chips|how_many_dollars he|she|everyone|everybody got|have|has !to_put|to_pay|riding|can
        how_many_chips|how_many_dollars he|she|everyone|everybody left|on|worth|got_left !to_put|to_pay|riding|can
        what|whats|where i|im|@|he|she sitting_on|down_to|up_to|on|got_left|have_left|worth !can|go_up|bet
        my|@|i|everyones stack|balance|total|money|bankroll|chips|cash|funds|broke
        how_much|what start_with|begin_with|to_play_with
        what|how_much leave_me|leaves_me|leave_@
        """,
        slots=_whose_stack,
    ),
    query(
        "wager",
        """
        what|whats|how_much|remind|how_big bet|wager|wagered|stake|staked|betting
        what|whats|how_much|remind|how_big owe|in_for|put_in|putting_in|to_put|to_pay|riding|have_on|got_on
        which|what|how_many chips push|put|need|pay|that
        how_much|what did|has @|he|she|i put|go|stake
        ~ how_much is|was|are|were|did|do|does|now|again
        ~ what|how_much @|he|she|i|we risk|win|lose|gamble
        """,
        slots=_whose_wager,
    ),
    query(
        "pot",
        """
        pot|kitty|prize|at_stake|up_for_grabs|playing_for|in_the_middle
        what|how_much winner get|gets|win|wins|take
        """,
    ),
    query(
        "limit",
        """
        most|least|max|maximum|min|minimum what|whats|is_there|how|any|remind|tell bet|wager|can|the|a|my
        limit|cap|ceiling what|whats|is_there|how|any|remind|tell bet|wager|can|the|a|my
        highest|lowest|smallest|biggest|the_top what|whats|is_there|how|any|remind|tell bet|wager|can|the|a|my
        how_much|how_high|how_low can|could|may|allowed bet|wager|go|go_up|put|risk|afford|stake
        how_little|how_big|how_small|what can|could|may|allowed bet|wager|go|go_up|put|risk|afford|stake
        allowed|can_i|can_we|may_i|have_to|must bet|wager nothing|zero|more|less|anything
        how_little
        how_little|how_low can|get_away
        """,
    ),
    query(
        "chips",
        """
        what|whats|how_much|which|remind red|reds|blue|blues|green|greens|colour|colours|color|colors
        chips|chip worth|values|value
        what|whats red|blue|green ones|one worth
        """,
    ),
    query(
        "wrenches",
        """
        how_many|any|got|have|left wrench|wrenches
        """,
    ),
    query(
        "still in",
        """
        whos|who still_in|still_playing|still_alive|still_standing|left_in|out|knocked_out|is_left|whos_left !to
        am_i|is_@ still_in|out
        """,
    ),
    query(
        "how it plays",
        """
        ~ how|what|whats|can|allowed|do_we|do_i pitch|pitches|thumbs|noun|nouns|scene|buzzer|bank|slip !@|my
        what get|win|happens|lose if
        how_many words|nouns have_to|need|must|supposed
        is_there|any betting|wager|money round
        """,
    ),
    query(
        "setting",
        """
        what|whats|which|remind|read|repeat prop|accent|style|emotion|lead_in
        what|whats|which|remind|read|repeat opening|first_line|the_wrench|that_wrench|shared|communal
        """,
    ),
    Command(
        "no screen",
        phrases="((we have|weve got|theres) )?no screen",
        gist="""
        no|without|dont_have|havent_got|cant|cannot|nobody_can screen
        """,
        informs=True,
    ),
    Command(
        "my nouns",
        finder=_asks_for_nouns,
        gist="what|whats|which|tell|read|remind|repeat|forgot my|@|i|me nouns|words|hand|own_three|my_three",
        informs=True,
        asks=True,
    ),
    Command(
        "money", finder=_recount, documented=r"@ (has|got) (.+ (dollars|greens?|blues?|reds?)|\d+)|give @ .+ dollars"
    ),
    Command("give up", finder=_giving_up, documented="@ is out|i give up|@ concedes"),
    Command(
        "hesitation",
        phrases=f"{_CALLING}(hesitation|hesitating|hesitated)",
        gist="""
        hesitation|hesitated|hesitating|hesitates|too_slow|dead_air
        he|she|@|they|shes|hes paused|froze|frozen|stalled|stalling|stopped
        he|she|@|they|shes|hes stumbled|dried_up|went_quiet|gone_quiet|too_long|ages
        was_a|thats_a|call|long|seconds pause|gap|silence
        """,
        prompted=True,
    ),
    Command(
        "repetition",
        phrases=f"{_CALLING}repetition",
        gist="""
        repetition|a_repeat|repeated|repeating|same_idea|same_use|copied
        already|before said|had|used|done|did|heard
        """,
        prompted=True,
    ),
    Command(
        "nouns",
        phrases="((i call|not enough|no|check the) )?nouns?",
        gist="""
        didnt|hasnt|never|only|not|missed|short|check|count noun|nouns|word|words !my|what|i
        """,
        prompted=True,
    ),
    Command(
        "challenge",
        phrases="(challenge|appeal|object)( (that|the) call)?|objection",
        gist="""
        challenge|appeal|dispute|unfair|bad_call|replay|var
        not|wasnt|isnt fair|me|my_turn
        i had|already passed
        play it_back|that_back
        """,
        prompted=True,
    ),
    Command(
        "more time",
        phrases=f"((give|allow) @|@ needs) (more time|longer|({NUMERAL} )+seconds)|more time for @",
        slots=_seconds,
    ),
    Command(
        "throw",
        gist="throw|throwing|use|using|play|playing|chuck wrench|wrenches !how|many|when|can_i",
    ),
    Command(
        "done",
        phrases="((im|i am|ive|i have|thats me) )?(done|finished)|(im|i am) through|pass|next( player| person)?",
    ),
    Command(
        "floor",
        phrases="(over|floor|pass) to @|its @ turn|@ has the floor",
    ),
)
