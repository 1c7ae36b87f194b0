"""The commands that only the improv game has."""

from dataclasses import replace

from facilitator.games.improv.host import nouns, table_changes
from facilitator.games.improv.host.host import ImprovHost
from facilitator.games.improv.rules.moves import Allowed
from facilitator.host.game_host import GameHost
from facilitator.language.amounts import NUMERAL
from facilitator.understanding.interruptions import Command, Interruption, phrased, whole
from facilitator.understanding.numbers import amounts
from facilitator.understanding.outline import outline

EXTRA_TIME_S = 2
_CALLING = "((thats|that was|i call) )?(a )?"


def _call_out(host: ImprovHost, found: Interruption) -> None:
    host.call_out(found.command.name)


def _more_time(host: ImprovHost, found: Interruption) -> None:
    player, said = found.player or "", outline(found.rest, host.names)
    seconds = next((amount.value for amount in amounts(said.sentence)), 0)
    host.attempt(Allowed(player, seconds or host.state.allowances[player] + EXTRA_TIME_S))


COMMANDS = (
    Command(
        "no screen",
        nouns.no_screen,
        ImprovHost,
        reads=phrased("((we have|weve got|theres) )?no screen"),
        prompted=False,
        gist="""
        no|without|dont_have|havent_got|cant|cannot|nobody_can screen
        """,
        informs=True,
    ),
    Command(
        "my nouns",
        nouns.answer,
        ImprovHost,
        prompted=False,
        reads=whole(nouns.asks_for_nouns),
        gist="what|whats|which|tell|read|remind|repeat|forgot my|@|i|me nouns|words|hand|own_three|my_three",
        informs=True,
        asks=True,
    ),
    Command("money", table_changes.recount, ImprovHost, prompted=False, reads=whole(table_changes.read_count)),
    Command("give up", table_changes.give_up, GameHost, prompted=False, reads=whole(table_changes.gives_up)),
    Command(
        "hesitation",
        _call_out,
        ImprovHost,
        reads=phrased(f"{_CALLING}(hesitation|hesitating|hesitated)"),
        gist="""
        hesitation|hesitated|hesitating|hesitates|too_slow|dead_air
        he|she|@|they|shes|hes paused|froze|frozen|stalled|stalling|stopped
        he|she|@|they|shes|hes stumbled|dried_up|went_quiet|gone_quiet|too_long|ages
        was_a|thats_a|call|long|seconds pause|gap|silence
        """,
    ),
    Command(
        "repetition",
        _call_out,
        ImprovHost,
        reads=phrased(f"{_CALLING}repetition"),
        gist="""
        repetition|a_repeat|repeated|repeating|same_idea|same_use|copied
        already|before said|had|used|done|did|heard
        """,
    ),
    Command(
        "nouns",
        _call_out,
        ImprovHost,
        reads=phrased("((i call|not enough|no|check the) )?(nouns?|nowns)"),
        gist="""
        didnt|hasnt|never|only|not|missed|short|check|count noun|nouns|word|words !my|what|i
        """,
    ),
    Command(
        "challenge",
        lambda host, _: host.challenge(),
        ImprovHost,
        reads=phrased("(challenge|appeal|object)( (that|the) call)?|objection"),
        gist="""
        challenge|appeal|dispute|unfair|bad_call|replay|var
        not|wasnt|isnt fair|me|my_turn
        i had|already passed
        play it_back|that_back
        """,
    ),
    Command(
        "more time",
        _more_time,
        ImprovHost,
        reads=phrased(f"((give|allow) @|@ needs) (more time|longer|({NUMERAL} )+seconds)|more time for @"),
        prompted=False,
    ),
    Command(
        "throw",
        lambda host, found: host.wrench(replace(found, rest="")),
        ImprovHost,
        prompted=False,
        gist="throw|throwing|use|using|play|playing|chuck wrench|wrenches !how|many|when|can_i",
    ),
    Command(
        "done",
        lambda host, _: host.hand_over(None),
        ImprovHost,
        reads=phrased("((im|i am|ive|i have|thats me) )?(done|finished)|(im|i am) through|pass|next( player| person)?"),
        prompted=False,
    ),
    Command(
        "floor",
        lambda host, found: host.hand_over(found.player),
        ImprovHost,
        reads=phrased("(over|floor|pass) to @|its @ turn|@ has the floor"),
        prompted=False,
    ),
)
