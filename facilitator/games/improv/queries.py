"""Questions that a table asks about the improv game."""

from collections.abc import Iterator

from facilitator.games.improv.narration import in_chips
from facilitator.games.improv.rules import moves
from facilitator.games.improv.rules.state import Improv
from facilitator.games.improv.script import ImprovScript
from facilitator.host.queries import Asking, query
from facilitator.language.amounts import spoken
from facilitator.language.phrasing import listed
from facilitator.speaking.speech import Line


def _stack(asking: Asking[Improv]) -> Iterator[Line]:
    state, say = asking.state, asking.say
    if asking.about and not {"everyone", "everybody", "we", "each"} & set(asking.words):
        yield say("stack", player=asking.about, amount=state.money[asking.about])
    else:
        yield Line(say.standings(state.money))


def _pot(asking: Asking[Improv]) -> Iterator[Line]:
    pot = asking.state.round.pot
    yield asking.say("pot", pot=pot) if pot else asking.say("no_pot")


def _wager(asking: Asking[Improv]) -> Iterator[Line]:
    state, say = asking.state, asking.say
    if state.round.pot:
        amount = int(state.bets[-1].amount)
        yield say("wager_is", amount=amount)
        yield from [say("push_chips", chips=in_chips(amount))] if "chips" in asking.words and in_chips(amount) else []
        yield say("pot", pot=state.round.pot)
    stakes = state.round.stakes
    own = asking.about in stakes and (asking.named or {"i", "my", "he", "she", "his", "her"} & set(asking.words))
    yield from (say("staked", amount=stakes[p], player=p) for p in stakes if not own or p == asking.about)
    if not state.round.pot and not stakes:
        yield from _limits(asking)


def _limits(asking: Asking[Improv]) -> Iterator[Line]:
    step = asking.host.ledger.step
    yield (
        asking.say("limits", least=step.least, most=step.most)
        if isinstance(step, moves.AskWager)
        else asking.say("no_limits")
    )


def _wrenches(asking: Asking[Improv]) -> Iterator[Line]:
    left = asking.state.wrenches
    for player in [asking.about] if asking.about else left:
        yield asking.say("wrenches_left", player=player, wrenches=spoken(left[player]) if left[player] else "none")


def _still_in(asking: Asking[Improv]) -> Iterator[Line]:
    yield asking.say("still_in", players=listed(asking.state.round.survivors or asking.state.players))


def _setting(asking: Asking[Improv]) -> Iterator[Line]:
    if communal := asking.state.round.communal:
        yield asking.say("communal", nouns=listed(communal))
        return
    yield from list(asking.host.in_play()) or [asking.say("nothing_yet")]


QUERIES = (
    query(
        "clock",
        "how_long|how_much_time do_we_get|do_i_get|each|every|on_the_clock|a_pitch|a_scene|a_turn",
        lambda asking: [asking.say("clock_length", seconds=f"{asking.state.full_clock:g}")],
        ImprovScript,
    ),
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
        _stack,
        ImprovScript,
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
        _wager,
        ImprovScript,
    ),
    query(
        "pot",
        """
        pot|kitty|prize|at_stake|up_for_grabs|playing_for|in_the_middle
        what|how_much winner get|gets|win|wins|take
        """,
        _pot,
        ImprovScript,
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
        _limits,
        ImprovScript,
    ),
    query(
        "chips",
        """
        what|whats|how_much|which|remind red|reds|blue|blues|green|greens|colour|colours|color|colors
        chips|chip worth|values|value
        what|whats red|blue|green ones|one worth
        """,
        lambda asking: [asking.say("chip_values")],
        ImprovScript,
    ),
    query(
        "wrenches",
        """
        how_many|any|got|have|left wrench|wrenches
        """,
        _wrenches,
        ImprovScript,
    ),
    query(
        "still in",
        """
        whos|who still_in|still_playing|still_alive|still_standing|left_in|out|knocked_out|is_left|whos_left !to
        am_i|is_@ still_in|out
        """,
        _still_in,
        ImprovScript,
    ),
    query(
        "how it works",
        """
        ~ how|what|whats|can|allowed|do_we|do_i pitch|pitches|thumbs|noun|nouns|scene|buzzer|bank|slip !@|my
        what get|win|happens|lose if
        how_many words|nouns have_to|need|must|supposed
        is_there|any betting|wager|money round
        """,
        lambda asking: asking.host.rules(),
        ImprovScript,
    ),
    query(
        "setting",
        """
        what|whats|which|remind|read|repeat prop|accent|style|emotion|lead_in
        what|whats|which|remind|read|repeat opening|first_line|the_wrench|that_wrench|shared|communal
        """,
        _setting,
        ImprovScript,
    ),
)
