"""The changes to the table that only improv has: giving up, and chips that differ from the books."""

from dataclasses import dataclass

from facilitator.games.improv.rules import moves
from facilitator.games.improv.rules.chips import CHIPS
from facilitator.games.improv.rules.state import PITCH_IT, Improv
from facilitator.host.game_host import GameHost
from facilitator.host.table_changes import Changes, ask_who, make, well_heard
from facilitator.language.amounts import read_number
from facilitator.language.words import any_of, lexicon
from facilitator.rules.shape import OUT_OF_TURN
from facilitator.understanding.changes import Request
from facilitator.understanding.interruptions import Interruption
from facilitator.understanding.outline import Outline, guessing, outline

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


@dataclass(frozen=True)
class Count:
    """Of someone's chips."""

    player: str | None
    amount: int
    added: bool = False
    sure: bool = True


def gives_up(said: Outline) -> bool:
    return guessing(said).find(_GIVING_UP) is not None


def give_up(host: GameHost[Improv], found: Interruption) -> None:
    state, said = host.state, guessing(outline(found.rest, host.names))
    sure, named = said.sure and well_heard(found.utterance), next(iter(said.players()), None)
    # "Gives up" is about someone, and if their name was lost, it need not be the holder.
    theirs = said.find("gives|concedes|forfeits|surrenders|resigns|throws|is|has|s?hes", asserted=False)
    own = not named and (not theirs or said.own(range(theirs.span().start)))
    speaker = host.speaker_of(found.utterance) if own else None

    def concede(player: str, sure: bool = True) -> None:
        check = "" if sure else host.wording.text("ask_concede", player=player)
        reason = (state.scene and state.scene.doubt) or moves.CONCEDED
        make(host, moves.KnockedOut(player, reason), f"{player} is out", check)

    pitching = isinstance(state, Improv) and state.round.number == PITCH_IT
    if isinstance(state, Improv) and pitching and state.scene and (named or speaker) in (None, state.scene.holder):
        return make(host, moves.Pitched(state.scene.holder), "I give up")
    if not isinstance(state, Improv) or pitching or not state.mid_round:
        # With nothing to be ejected from, they may mean to sit out.
        return Changes(host, found.utterance, [Request("leave", named or speaker, sure=False)]).run()
    holder = state.scene.holder if own and state.scene and not state.scene.doubt else None
    if named:
        return concede(named, sure)
    if player := speaker or holder:
        return concede(
            player, sure and holder in (player, None) and not (said.find("nothing$") and len(said.words) < 5)
        )
    return ask_who(host, "ask_who_concedes", state.round.survivors, concede)


def read_count(said: Outline) -> Count | None:
    said = guessing(said)
    player = next(iter(said.players()), None)
    if len(said.players()) > 1:
        return None
    if said.find("(?:@|im|i am)(?: is)? (?:\\S+ )?(?:broke|bankrupt|skint|bust|out of (?:money|chips|cash))"):
        return Count(player, 0, sure=said.sure)
    for pattern, sign in (
        (r"(?:give|pay) (?:@|me) (?P<amount>.+?)(?: more| back)?$", 1),
        (r"add (?P<amount>.+) to (?:@|my)", 1),
        (r"(?:take|subtract|deduct|remove) (?P<amount>.+?) (?:away )?(?:from|off) (?:@|me|my)", -1),
    ):
        if (cue := said.find(pattern)) and (amount := _amount(said, cue.span("amount"))):
            return Count(player, sign * amount, added=True)
    # The amount ends the request, so it is the last "has" that counts.
    cue = said.find(rf"({_HAS})(?!.* ({_HAS}) )")
    amount = _amount(said, range(cue.span().stop, len(said.words))) if cue else None
    if cue and amount is None:
        amount = _amount(said, range(cue.span().stop, said.clause(cue.span().start).stop))
    unnamed = player is None and not said.own(range(len(said.words)))
    return None if amount is None or unnamed else Count(player, amount, sure=said.sure)


def _amount(said: Outline, span: range) -> int | None:
    words = [said.words[at] for at in span]
    reading = read_number(words, _CARRIERS, _NOTHING, _CHIP_WORDS) if words else None
    # "Ben has five" is a token, a thumb count or a hand, and "I've got nothing" is a shrug.
    of_money = _MONEY_WORDS & set(said.words) or "$" in "".join(said.written) or words[-1:] == ["left"]
    return reading.value if reading and reading.sure and (reading.value >= CHIPS["red"] or of_money) else None


def recount(host: GameHost[Improv], found: Interruption) -> None:
    count = read_count(outline(found.rest, host.names))
    if count is None:
        return host.refuse(OUT_OF_TURN)

    def book(player: str) -> None:
        amount = count.amount + (host.state.money[player] if count.added else 0)
        sure = count.sure and well_heard(found.utterance)
        check = "" if sure else host.wording.text("ask_recount", player=player, amount=amount)
        make(host, moves.Recounted(player, amount), f"{player} has {amount} dollars", check)

    if player := count.player or host.speaker_of(found.utterance):
        return book(player)
    return ask_who(host, "ask_whose_chips", host.names, book)
