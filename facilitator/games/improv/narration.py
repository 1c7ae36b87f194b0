"""What the host says as the improv game's facts come about."""

from collections.abc import Iterator

from facilitator.games.improv import decks
from facilitator.games.improv.events import Ejected, Floor, Wrench
from facilitator.games.improv.rules import moves
from facilitator.games.improv.rules.chips import chips_for
from facilitator.games.improv.rules.state import (
    IDENTITY_CRISIS,
    NOUNS_A_TURN,
    PITCH_IT,
    PROPS,
    SOMEONE,
    STARE_DOWN,
    WARM_UP,
    Improv,
)
from facilitator.host.outputs import Cue, Output
from facilitator.host.wording import Wording
from facilitator.language.amounts import spoken
from facilitator.language.phrasing import counted, listed, sentence
from facilitator.rules import shape, table
from facilitator.rules.shape import Fact
from facilitator.speaking.speech import Effect, Line
from facilitator.views import events


def narrate(fact: Fact, before: Improv, after: Improv, say: Wording, *, teach: bool, screen: bool) -> Iterator[Output]:
    round = after.round
    match fact:
        case moves.Introduced(_, learnt) if learnt or before.introduced.get(_previous(before), True):
            yield say("voice_learnt" if learnt else "voice_skipped")
        case moves.Allowed(player, seconds):
            yield say("allowed", player=player, seconds=f"{seconds:g}")
        # The order of play reads the last of them back, if it comes next.
        case moves.AgesRanked(players) if len({*after.present} - {*after.by_age}) > 1 or _long_order(after):
            yield say("ranked", players=listed(players))
        case shape.RoundBegan(number):
            yield from _round_began(number, after, say, teach, screen)
        case moves.Wagered(_, amount, payers):
            yield say("wagered", amount=amount, pot=round.pot)
            if chips := in_chips(amount, after):
                yield say("push_chips", chips=chips)
            if broke := [player for player in round.survivors if player not in payers]:
                yield say("many_play_free" if broke[3:] else "plays_free", players=listed(broke))
            if round.number == STARE_DOWN and not teach:
                yield say.explain("no_hesitating")
            if round.number == PROPS:
                yield say("write_props")
        case moves.Pledged(player, amount):
            yield say("pledged", player=player, amount=amount)
        case moves.Staked(player, amount):
            yield say("staked" if amount else "staked_nothing", player=player, amount=amount)
            if chips := in_chips(amount, after):
                yield say("staked_chips", chips=chips)
            if after.plan.cards == "table" and all(p in round.stakes for p in round.survivors if after.money[p]):
                yield say("pitch_cards")
        case moves.StyleNamed(style):
            yield say("style_named", style=sentence(style))
        case moves.PropNamed(prop):
            yield say("prop_named", prop=sentence(prop))
        case moves.Dealt(player, cards):
            nouns = listed(card.text for card in cards)
            if player is None:
                yield from (say("communal", nouns=nouns), say("pitch_length"))
            elif round.number == PITCH_IT:
                # By the second pitch, nobody remembers the shared two.
                if round.takings and not screen:
                    nouns = say.text("own_and_communal", own=nouns, communal=listed(round.communal))
                yield say("hand", player=player, nouns=nouns)
        case shape.Readied() if round.number == WARM_UP and _long_order(after) and not round.ejected:
            yield say("order", players=listed(round.survivors, "then"))
        case shape.Readied() if round.setting:  # The scene was held, and the table has been arguing since.
            yield from _setting(after, say)
        case shape.Readied() if round.number == PITCH_IT:
            yield say("pitch_length")
        case shape.Drawn(decks.WRENCHES, card):
            yield from (Wrench(before.thrower, card.text), Effect.WRENCH)
            yield say("wrench", player=before.thrower, text=sentence(card.text))
            if after.wrench_waits or not after.scene:
                yield say("wrench_next")
        case shape.Drawn(card=card):
            yield say("lead_in", text=sentence(card.text))
        case shape.Discarded():
            yield say("new_card")
        case moves.Passed(player):
            yield Floor(player)
        case moves.SceneResumed():
            yield say("nobody_out")
            # After an undo, the table has heard another lead-in since.
            yield from _setting(after, say) if after.clock == after.full_clock else ()
        case moves.KnockedOut(player, reason):
            yield Ejected(player, reason)
            yield say("ejected_named" if before.scene and before.scene.doubt else f"ejected_{reason}", player=player)
        case moves.NounSwapped(player, noun, card):
            # Where hands are on screens, only the holder's is on show.
            secret = screen and not (after.scene and after.scene.holder == player)
            yield say("swapped_unseen" if secret else "swapped", player=player, old=noun, new=card.text)
        case moves.ChipsDeclared(chips):
            yield say("chips" if chips else "no_chips")
        case moves.RoundWon(player, pot):
            yield say("round_won", player=player)
            if pot:
                yield from (Effect.CHIPS, say("pot_won" if after.plan.chips else "pot_booked", pot=pot))
        case moves.Recounted(player, amount):
            yield say("recounted", player=player, amount=amount)
        case table.Joined(player) if after.plays(player) or after.next_round:
            count = after.wrenches[player]
            wrenches = say.text("one_wrench" if count == 1 else "wrenches", count=spoken(count) if count else "no")
            yield say("newcomer_kit", money=after.money[player], wrenches=wrenches)
        case table.Left(player) if before.plays(player) and not after.plays(player):
            if round.takings.get(player):
                yield say("wager_stays")
            elif round.stakes.get(player):
                yield say("bet_is_off")
        case table.RoundDropped() | table.FinishCalled() if before.money != after.money:
            yield say("wagers_back")
        case moves.Pitched(player):
            yield say("pitch_over", player=player)
        case moves.Thumbed(voter, up):
            key = "thumb_from" if voter in after.players else "thumb"
            yield Cue(say(key, side="Up" if up else "Down", player=voter))
        case moves.Judged(player, up, winnings):
            yield say("thumbs" if up else "no_thumbs", up=spoken(up).capitalize())
            key = "pitch_won" if winnings > 0 else "pitch_lost" if winnings else "pitch_split"
            yield say(key if round.stakes.get(player) else "pitch_unstaked", player=player, amount=abs(winnings))


def wrench_news(fact: Fact, before: Improv, after: Improv, say: Wording) -> Iterator[Line]:
    """Whoever went on miming once "no talking" had lapsed would be out for hesitation."""
    if after.wrench and isinstance(fact, moves.SceneOpened | moves.SceneResumed):
        yield say("wrench_on")
    elif before.wrench and not (after.wrench or after.thrower) and after.mid_round and after.round.survivors[1:]:
        yield say("wrench_off")


def in_chips(amount: int, state: Improv) -> str:
    """Empty where chips cannot make it, or there are none."""
    return listed(counted(count, colour) for colour, count in (chips_for(amount) or {}).items() if state.plan.chips)


def _previous(state: Improv) -> str:
    """Of several skips in a row, only the first gets a reply."""
    return next(reversed(list(state.introduced)), "")


def _long_order(state: Improv) -> bool:
    """So many names would stretch the round's opening, and wait until the table is ready."""
    return len(state.present) > 5


def _round_began(number: int, state: Improv, say: Wording, teach: bool, screen: bool) -> Iterator[Output]:
    yield events.Round(number)
    yield Line(sentence(say.text("round", number=spoken(number), name=say.text(f"round_name_{number}"))))
    if number in NOUNS_A_TURN and state.plan.cards == "table" and number == state.replayed:
        yield say("hands_on_table")
    if number == state.replayed:
        return
    earlier = [each for each in state.schedule if each < number]
    afresh = number == IDENTITY_CRISIS and WARM_UP not in earlier
    yield from lesson(number, say) if teach else [say.explain("brief_2_afresh" if afresh else f"brief_{number}")]
    # A shorter game may leave out round 2, whose lesson brings them in.
    if number > WARM_UP and max(earlier, default=WARM_UP) == WARM_UP and not (teach and number == IDENTITY_CRISIS):
        yield say.explain("wrenches_live")
    if number == WARM_UP and not _long_order(state):
        yield say("order", players=listed(state.round.order, "then"))
    if number in NOUNS_A_TURN and state.plan.cards == "table":
        yield say("hands_on_table")
    elif number in NOUNS_A_TURN and not state.history:
        yield say("hands_on_screen" if screen else "hands_aloud")


def lesson(number: int, say: Wording) -> list[Line]:
    return [say.explain(f"rules_{number}"), say.explain(f"example_{number}")]


def cards_in_play(state: Improv, say: Wording) -> Iterator[Line]:
    round, scene = state.round, state.scene
    if scene is None or scene.doubt:
        return
    yield from _setting(state, say)
    if round.style:
        yield say("style_named", style=sentence(round.style))
    if state.wrench:
        yield say("wrench_in_force", text=sentence(state.wrench.text))
    if round.number == PITCH_IT and (left := round.hand(scene.holder).left):
        yield say("hand", player=scene.holder, nouns=listed(left))


def _setting(state: Improv, say: Wording) -> Iterator[Line]:
    if text := state.round.setting:
        yield say(
            "prop_named" if state.round.number == PROPS else "lead_in", 0, text=sentence(text), prop=sentence(text)
        )


def taken_back(fact: Fact, say: Wording) -> str:
    match fact:
        case moves.KnockedOut(player, moves.CONCEDED):
            return say.text("what_conceded", player=player)
        case moves.Judged(player, up):
            return say.text("what_judged", player=player, up=spoken(up) if up else "no thumbs")
        case moves.Thumbed(voter) if voter.startswith(SOMEONE):
            return say.text("what_someones_thumb")
        case moves.AgesRanked(players):
            return listed(players)
    key = f"what_{type(fact).__name__.lower()}"
    return say.text(key, **vars(fact)) if key in say.own else ""
