"""The league in words: a welcome, a piece of news after a game, and the answers to questions about it."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import groupby
from math import inf

from facilitator.host.dialogue import tell
from facilitator.host.host import Effect, Host
from facilitator.host.wording import Wording
from facilitator.language.amounts import spoken
from facilitator.language.phrasing import counted, listed
from facilitator.rules.regulars import League, Result
from facilitator.rules.shape import leaders
from facilitator.speaking.speech import Line
from facilitator.understanding.intents import Request
from facilitator.views.events import Standing

MOST_STANDINGS = 8
NOTABLE = 3
"""Games in a row, or games that a record or a first win must follow."""


def standings(league: League, players: Iterable[str], *, tonight: bool = False) -> tuple[Standing, ...]:
    """Most wins first, and of equals whoever took fewest games."""
    games = {p: [each.won for each in league.of(p) if each.days_ago is None or not tonight] for p in players}
    table = (Standing(player, sum(won), len(won)) for player, won in games.items() if won)
    return tuple(sorted(table, key=lambda standing: (-standing.wins, standing.games)))


def on_show(league: League, players: Sequence[str]) -> tuple[Standing, ...]:
    """None while they would only repeat tonight's."""
    table = standings(league, circle := league.circle(players or league.players))
    return () if table == standings(league, circle, tonight=True) else table[:MOST_STANDINGS]


def welcome(league: League, players: Sequence[str], say: Wording) -> Line | None:
    """For the first game of an evening, where most have played before."""
    results, new = [each for player in players for each in league.of(player)], [p for p in players if not league.of(p)]
    if 2 * len(new) > len(players) or None in (days := {result.days_ago for result in results}):
        return None
    if new:
        return say("welcome_newcomers", players=listed(new))
    if league.streak(best := max(players, key=league.streak)) >= NOTABLE:
        return say("welcome_streak", player=best, count=spoken(league.streak(best)))
    last = min(day or 0 for day in days)
    wins = Counter(p for p in league.circle(players) for each in league.of(p) if each.won and each.days_ago == last)
    if not wins or len(leaders(wins)) > 2:
        return say("welcome_back")
    return say("welcome_regulars", players=listed(leaders(wins)), when=_when(last))


def news(league: League, game: Sequence[Result], say: Wording) -> Iterator[Line]:
    """What is remarkable in a game that the league does not hold yet, best first."""
    runs = {result: league.of(result.player) or league.of(result.formerly) for result in game}
    for result, earlier in sorted(runs.items(), key=lambda each: not each[0].won):
        run, player = league.streak(earlier[-1].player) if earlier else 0, result.player
        if result.won and len(earlier) >= NOTABLE and not any(each.won for each in earlier):
            yield say("news_first_win", player=player)
        elif result.won and (run + 1 == NOTABLE or (run + 1) % 5 == 0):
            yield say("news_streak", player=player, count=spoken(run + 1))
        elif not result.won and run >= NOTABLE:
            yield say("news_streak_ended", player=player, count=spoken(run))
    scored = [each for each in league.results if each.game == game[0].game and each.score]
    if len({each.id for each in scored}) >= NOTABLE and max(map(_score, game)) > max(map(_score, scored)):
        yield say("news_record")


def _score(result: Result) -> int:
    return result.score or 0


def _when(days: int | None) -> str:
    if days is None or days < 2:
        return {None: "tonight", 0: "earlier today", 1: "yesterday"}[days]
    count, unit = (days, "day") if days < 5 else (round(days / 7), "week") if days < 60 else (days // 30, "month")
    return "last week" if (count, unit) == (1, "week") else f"{counted(count, unit)} ago"


def _winners(host: Host, request: Request, people: dict[str, list[Result]]) -> Iterator[Line]:
    """Of the last game, or of the evening nearest to so many days ago. It says which that was."""
    winners = {result: player for player, results in people.items() for result in results if result.won}
    wins = [result for result in host.regulars.league.results if result in winners]

    def distance(result: Result) -> float:
        if result.days_ago is None:
            return 0 if request.number == 0 else inf
        return abs(result.days_ago - (request.number or 0)) + 0.5

    day = min(wins, key=distance).days_ago if wins else None
    wins = [each for each in wins if (each.id == wins[-1].id if request.step else each.days_ago == day)]
    games = Counter((key[1], listed(map(winners.__getitem__, won))) for key, won in groupby(wins, _game))
    titles, times = host.regulars.titles, {1: "", 2: " twice"}
    told = (f"{who} won {titles.get(game, game)}{times.get(n, f' {n} times')}" for (game, who), n in games.items())
    if wins:
        yield host.wording("won_then", when=_when(wins[0].days_ago).capitalize(), wins=", and ".join(told))


def _game(result: Result) -> tuple[str, str]:
    return result.id, result.game


def _standings(host: Host, request: Request, people: dict[str, list[Result]]) -> Iterator[Line]:
    league, say, tonight = host.regulars.league, host.wording, request.number == 0
    if (player := request.about) and not tonight:
        won, games = [each for each in league.of(player) if each.won], counted(len(league.of(player)), "game")
        when = _when(won[-1].days_ago) if won else ""
        yield say(
            "player_wins" if won else "player_winless", player=player, wins=spoken(len(won)), games=games, when=when
        )
    elif table := standings(league, people, tonight=tonight)[:MOST_STANDINGS]:
        yield say("tonights_wins" if tonight else "league_wins")
        yield Line(say.standings({each.name: each.wins for each in table}), interruptible=True)


def _streaks(host: Host, _: Request, people: dict[str, list[Result]]) -> Iterator[Line]:
    now = {player: host.regulars.league.streak(player) for player in people}
    best = {p: max(sum(r.won for r in run) for _, run in groupby(people[p], lambda r: r.won)) for p in people}
    for key, runs in (("streak_now", now), ("streak_best", best)):
        if max(runs.values()) > (1 if runs is now else max(1, *now.values())):
            yield host.wording(key, players=listed(leaders(runs)), count=spoken(max(runs.values())))
    if max(best.values()) < 2:
        yield host.wording("no_streak")


def _records(host: Host, _: Request, people: dict[str, list[Result]]) -> Iterator[Line]:
    for game, title in host.regulars.titles.items():
        if scored := {each: player for player in people for each in people[player] if each.game == game and each.score}:
            best = max(scored, key=_score)
            yield host.wording("record", game=title, score=best.score, player=scored[best], when=_when(best.days_ago))


def _answering(answer: Callable[[Host, Request, dict[str, list[Result]]], Iterator[Line]]) -> Effect:
    def lines(host: Host, request: Request) -> list[Line]:
        league, seated = host.regulars.league, [seat.name for seat in host.tableau().seats]
        people = {player: league.of(player) for player in league.circle(seated) or league.players}
        return list(answer(host, request, people) if people else ()) or [host.wording("no_league")]

    return lambda host, request: tell(host, *lines(host, request))


_ANSWERS = {"last winner": _winners, "league": _standings, "streak": _streaks, "record": _records}
EFFECTS = {name: _answering(answer) for name, answer in _ANSWERS.items()}
