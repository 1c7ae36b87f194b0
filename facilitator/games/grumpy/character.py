"""What the curmudgeon notices. Until the count he looks only at votes, so no remark can give a token away."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from itertools import combinations
from statistics import mean

from facilitator.games.grumpy.quips import CITATIONS, QUIPS, REMARKS
from facilitator.games.grumpy.rules import TOKENS, Grumpy
from facilitator.host.character.definition import Character, Details, GameSoFar, Occasion, standout
from facilitator.language.amounts import spoken
from facilitator.language.phrasing import sentence
from facilitator.rules.shape import Ended, GetReady, leaders
from facilitator.speaking.speech import Part

Past = GameSoFar[Grumpy]
Poll = Mapping[str, str]
SHORT_CARD = 6
"""In words."""


def _alone(poll: Poll, player: str) -> bool:
    return list(poll.values()).count(poll[player]) == 1 and not _won(poll, player)


def _won(poll: Poll, player: str) -> bool:
    return poll[player] in leaders(Counter(poll.values()))


def _lately(past: Past, rounds: int) -> tuple[Poll, ...]:
    """The last so many votes, if the latest was in the round before this."""
    state = past.state
    recent = len(state.polls) >= rounds and state.won[-1].round == state.round - 1
    return state.polls[-rounds:] if recent else ()


def _against_the_rest(polls: tuple[Poll, ...], player: str) -> bool:
    return _alone(polls[-1], player) and len({*polls[-1].values()}) == 2


def _only(players: Iterable[str]) -> Details | None:
    found = tuple(players)
    return {"players": found} if len(found) == 1 else None


def _who(rounds: int, test: Callable[[tuple[Poll, ...], str], bool]) -> Callable[[Past], Details | None]:
    """Finds the one player of whom this was true in the last so many rounds."""

    def find(past: Past) -> Details | None:
        polls = _lately(past, rounds)
        return _only(p for p in past.state.players if polls and all(p in poll for poll in polls) and test(polls, p))

    return find


def _twice_running(test: Callable[[Counter[str]], bool]) -> Callable[[Past], Details | None]:
    def find(past: Past) -> Details | None:
        polls = _lately(past, 2)
        return {} if polls and all(test(Counter(poll.values())) for poll in polls) else None

    return find


def _agreements(state: Grumpy) -> dict[tuple[str, str], int]:
    """For each pair who both voted in every round."""
    regulars = [player for player in state.players if all(player in poll for poll in state.polls)]
    return {(a, b): sum(poll[a] == poll[b] for poll in state.polls) for a, b in combinations(regulars, 2)}


def _pair(past: Past, test: Callable[[int, int], bool]) -> Details | None:
    """The only pair to pass a test of how often they agreed, in how many rounds."""
    rounds = len(past.state.polls)
    pairs = [(pair, times) for pair, times in _agreements(past.state).items() if rounds >= 4 and test(times, rounds)]
    return {"players": pairs[0][0], "amount": pairs[0][1]} if len(pairs) == 1 else None


def _kindred(past: Past) -> Details | None:
    most = max(_agreements(past.state).values(), default=0)
    return _pair(past, lambda times, rounds: times == most > rounds / 2)


def _unbeaten(past: Past) -> Details | None:
    rounds = len(past.state.polls)
    return _only(player for player, cards in past.state.backed().items() if cards == rounds >= 4)


def _grudge(past: Past) -> Details | None:
    state = past.state
    old = [won for won in state.won if won.round <= state.round - 4 and len(won.card.text.split()) <= SHORT_CARD]
    card = min(old, key=lambda won: len(won.card.text), default=None)
    return {"round": spoken(card.round), "text": sentence(card.card.text)} if card else None


def _lost_seven(past: Past) -> Details | None:
    """Sure only of someone who laid all eight tokens, and has shown every one that won."""
    state = past.state
    return _only(
        player
        for player, cards in state.backed().items()
        if sum(player in poll for poll in state.polls) == len(TOKENS)
        and len(state.spent(player)) == cards
        and TOKENS[-1] not in state.spent(player)
    )


def _late_bloomer(past: Past) -> Details | None:
    state, half = past.state, past.state.points(past.state.round // 2)
    last = leaders({player: -points for player, points in half.items()})
    risen = len(state.polls) >= 4 and len(last) == 1 and last[0] in leaders(state.points())
    return {"players": last} if risen and all(last[0] in poll for poll in state.polls) else None


def _habit(past: Past) -> Details | None:
    counts = Counter(vote for poll in past.state.polls for vote in poll.items()).most_common(2)
    if not counts or counts[0][1] < 5 or counts[0][1] == counts[-1][1]:
        return None
    (player, letter), times = counts[0]
    return {"players": (player,), "letter": letter, "amount": times}


def _chief(past: Past) -> Details | None:
    """Whoever bet the most on the most annoying statement."""
    state = past.state
    worst = leaders({card: state.annoyance(card) for card in state.won}) if state.won else ()
    return standout({p: state.tokens.get((p, card.round), 0) for card in worst[:1] for p in card.backers}, 1)


def _by_a_whisker(past: Past) -> Details | None:
    second, first = sorted(past.state.points().values())[-2:]
    return {} if first - second == 1 else None


OCCASIONS = (
    Occasion("hermit", GetReady, _who(3, lambda polls, p: all(_alone(poll, p) for poll in polls))),
    Occasion("harmony", GetReady, _twice_running(lambda votes: len(votes) == 1)),
    Occasion("ties", GetReady, _twice_running(lambda votes: len(leaders(votes)) > 1)),
    Occasion("vindicated", GetReady, _who(4, lambda polls, p: [_won(v, p) for v in polls] == [False] * 3 + [True])),
    Occasion("kindred", GetReady, lambda past: _pair(past, lambda times, rounds: times == rounds)),
    Occasion("unbeaten", GetReady, _unbeaten),
    Occasion("dissenter", GetReady, _who(1, _against_the_rest), commonplace=True),
    Occasion("habit", GetReady, _who(3, lambda polls, p: len({poll[p] for poll in polls}) == 1), commonplace=True),
    Occasion("grudge", GetReady, _grudge, commonplace=True),
    Occasion("muttering", GetReady, lambda past: {} if past.state.round == 3 else None, commonplace=True),
    Occasion("lost_seven", Ended, _lost_seven),
    Occasion("by_a_whisker", Ended, _by_a_whisker),
    Occasion("sign_off", Ended, lambda past: {}),
)

PRIZES: Mapping[str, Callable[[Past], Details | None]] = {
    "late_bloomer": _late_bloomer,
    "opposites": lambda past: _pair(past, lambda times, rounds: times == 0),
    "lost_seven": _lost_seven,
    "lone_wolf": lambda past: standout(past.state.outvoted(), 3),
    "kindred": _kindred,
    "habit": _habit,
    "mind_reader": lambda past: standout(past.state.backed(), 2),
    "hollow_victory": lambda past: standout({p: 0 in past.state.spent(p) for p in past.state.players}, 1),
    "chief": _chief,
    "thrifty": lambda past: standout({p: mean(past.state.spent(p) or [0]) for p in past.state.players}, 3),
    "bold": lambda past: standout({p: max(past.state.spent(p), default=0) for p in past.state.players}, 4),
}

CURMUDGEON = Character(Part("john", 1.05, long_pace=0.85), QUIPS, OCCASIONS, REMARKS, PRIZES, CITATIONS)
