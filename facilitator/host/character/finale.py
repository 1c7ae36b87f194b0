"""Announcing the result."""

from collections.abc import Iterator, Mapping, Sequence

from facilitator.host.outputs import Output
from facilitator.host.wording import Wording
from facilitator.language.amounts import spoken
from facilitator.language.phrasing import counted, listed, sentence
from facilitator.rules.shape import leaders
from facilitator.speaking.speech import Effect, Line
from facilitator.views.events import Standing, Tableau

MOST_IN_A_BREATH = 4
"""Players whose totals fit in the finale."""


def plainly(totals: Mapping[str, int], winners: Sequence[str], result: Tableau, say: Wording) -> Iterator[Output]:
    yield result
    if totals:
        yield from (say("totals"), Line(say.standings(totals)))
    yield from (Effect.FANFARE, say("winner" if len(winners) == 1 else "winners", players=listed(winners)))


def with_suspense(
    totals: Mapping[str, int], winners: Sequence[str], result: Tableau, say: Wording, told: Mapping[str, object]
) -> Iterator[Output]:
    """Those not yet `told`, from the bottom up, until two are left. The board learns who won when the table does."""
    scores = sorted(set(totals.values()))
    if len(scores) < 2 or set(winners) != set(leaders(totals)):
        yield from plainly(totals, winners, result, say)
        return
    outright = len(winners) == 1
    cut = scores[-2] if outright else scores[-1]
    behind = {player: score for player, score in totals.items() if score < cut and told.get(player) != score}
    places = [
        say.text(
            "place" if place else "last_place", players=listed(p for p in behind if behind[p] == score), score=score
        )
        for place, score in enumerate(sorted(set(behind.values())))
    ]
    if places:
        yield Line(sentence(", ".join(places)))
    key = "all_contend" if cut == scores[0] else "front_runners" if told else "contenders"
    yield say(key, players=listed(p for p in totals if totals[p] >= cut))
    yield from (Effect.DRUM_ROLL, result)
    yield say("won_by" if outright else "shared_on", players=listed(winners), score=scores[-1], second=cut)
    yield Effect.FANFARE


def evening(standings: Sequence[Standing], say: Wording) -> Line:
    """Only wins are told, so nobody hears that they have none."""
    most = standings[0].wins
    ahead = listed(standing.name for standing in standings if standing.wins == most)
    others = [standing for standing in standings if 0 < standing.wins < most]
    alone = standings[1].wins < most
    key = "evening_ahead" if alone and others else "evening_leads" if alone else "evening_level"
    tiers = {each.wins: [other.name for other in others if other.wins == each.wins] for each in others}
    chasing = ", ".join(say.text("evening_chasing", player=listed(names), wins=spoken(n)) for n, names in tiers.items())
    return say(key, players=ahead, wins=spoken(most) if alone and others else counted(most, "win"), others=chasing)
