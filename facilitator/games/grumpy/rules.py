"""Grumpy Old Men: eight rounds of votes, then the tokens on the winning cards."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace

from facilitator.cards.deck import Card
from facilitator.games.grumpy.decks import STATEMENTS
from facilitator.games.grumpy.plan import ROUNDS, GrumpyPlan
from facilitator.language.phrasing import sentence
from facilitator.rules.names import Player
from facilitator.rules.shape import (
    COMMON_FACTS,
    OUT_OF_TURN,
    BeginRound,
    Discarded,
    Draw,
    Drawn,
    Ended,
    Fact,
    Finish,
    GameState,
    GetReady,
    Move,
    NewCard,
    Over,
    Proceed,
    Readied,
    Refusal,
    RoundBegan,
    Rules,
    Step,
    leaders,
)
from facilitator.rules.table import FinishCalled, Joined, Left, Returned, RoundDropped, TableChange, TooFew, changeable

LETTERS = ("A", "B", "C")
TOKENS = range(8)


@dataclass(frozen=True)
class WinningCard:
    round: int
    letter: str
    card: Card
    backers: tuple[Player, ...]


@dataclass(frozen=True, kw_only=True)
class Grumpy(GameState):
    round: int = 0
    board: Mapping[str, Card] = field(default_factory=dict)
    """By letter, in the order they were read."""
    ready: bool = False
    voters: tuple[Player, ...] = ()
    """Who plays this round, clockwise. A vote stands when its voter leaves."""
    votes: Mapping[Player, str] = field(default_factory=dict)
    closed: bool = True
    """The round has been decided or dropped."""
    polls: tuple[Mapping[Player, str], ...] = ()
    """The votes of each round that was decided."""
    won: tuple[WinningCard, ...] = ()
    tokens: Mapping[tuple[Player, int], int] = field(default_factory=dict)
    """By player and round."""
    skipped: tuple[tuple[Player, int], ...] = ()
    """The tokens that nobody could show."""

    @property
    def number(self) -> int:
        return self.round

    @property
    def mid_round(self) -> bool:
        return not self.closed

    @property
    def untouched(self) -> bool:
        return not self.votes

    @property
    def pending(self) -> tuple[str, ...]:
        return tuple(player for player in self.voters if player not in self.votes)

    def plays(self, player: str) -> bool:
        return player in self.voters

    def points(self, through: int = ROUNDS) -> dict[str, int]:
        return {p: sum(self.tokens.get((p, n), 0) for n in range(1, through + 1)) for p in self.players}

    def backed(self) -> dict[str, int]:
        return {player: sum(player in card.backers for card in self.won) for player in self.players}

    def outvoted(self) -> dict[str, int]:
        return {player: sum(player in poll for poll in self.polls) - cards for player, cards in self.backed().items()}

    def annoyance(self, card: WinningCard) -> int:
        return sum(self.tokens.get((player, card.round), 0) for player in card.backers)

    def card_of(self, player: str, round: int) -> WinningCard:
        return next(card for card in self.won if card.round == round and player in card.backers)

    def spent(self, player: str) -> dict[int, int]:
        """The round in which each of a player's shown values was bet."""
        return {value: round for (owner, round), value in self.tokens.items() if owner == player}


@dataclass(frozen=True)
class AskVote(Step):
    player: Player


@dataclass(frozen=True)
class Tally(Step):
    """The last vote is in, or the last voter has gone."""


@dataclass(frozen=True)
class AskToken(Step):
    player: Player
    card: WinningCard


@dataclass(frozen=True)
class Votes(Move):
    """One vote or several. A player who has voted this round may be corrected."""

    letters: Mapping[str, str]


@dataclass(frozen=True)
class Token(Move):
    value: int
    moved: bool = False
    """Take it from the card that already has it."""
    player: str | None = None
    """Another backer of the card than the one being asked."""


@dataclass(frozen=True)
class NoToken(Move):
    """The token that is asked for cannot be shown, and scores nothing."""


@dataclass(frozen=True)
class Voted(Fact):
    letters: Mapping[Player, str]

    def people(self) -> Iterable[str]:
        return self.letters


@dataclass(frozen=True)
class CardsWon(Fact):
    is_result = True

    letters: tuple[str, ...]


@dataclass(frozen=True)
class TokenShown(Fact):
    player: Player
    round: int
    value: int


@dataclass(frozen=True)
class TokenCleared(Fact):
    player: Player
    round: int


@dataclass(frozen=True)
class TokenSkipped(Fact):
    player: Player
    round: int


def next_step(state: Grumpy) -> Step:
    if state.winners:
        return Over()
    if state.played_out:
        return _next_in_count(state)
    if state.too_few:
        return TooFew()
    if state.closed and state.next_round:
        return BeginRound(state.next_round)
    for letter in LETTERS:
        if letter not in state.board:
            return Draw(STATEMENTS, label=letter)
    if not state.ready:
        return GetReady()
    return AskVote(state.pending[0]) if state.pending else Tally()


def _next_in_count(state: Grumpy) -> Step:
    for card in state.won:
        for player in card.backers:
            if (player, card.round) not in (*state.tokens, *state.skipped):
                return AskToken(player, card)
    return Finish()


def decide(state: Grumpy, move: Move) -> Sequence[Fact] | Refusal:
    match next_step(state), move:
        case BeginRound(number), Proceed():
            return [RoundBegan(number, state.present)]
        case Draw(deck, label=letter), Drawn(card=card):
            return [Drawn(deck, card, letter)]
        case _, NewCard(letter):
            letter = letter or next(reversed(list(state.board)), "")
            if state.votes or state.closed or letter not in state.board:
                return Refusal("no_new_card")
            return [Discarded(STATEMENTS, letter)]
        case GetReady(), Readied():
            return [Readied()]
        case AskVote(), Votes(letters):
            return _vote(state, letters)
        case Tally(), Proceed():
            return [CardsWon(tuple(sorted(leaders(Counter(state.votes.values())))))]
        case AskToken(player, card), Token() as token if token.player in (None, *card.backers):
            return _token(state, token.player or player, card.round, token)
        case AskToken(player, card), NoToken():
            return [TokenSkipped(player, card.round)]
        case Finish(), Proceed():
            return [Ended(leaders(state.points()))]
    return OUT_OF_TURN


def _vote(state: Grumpy, letters: Mapping[str, str]) -> Sequence[Fact] | Refusal:
    if not letters or not set(letters) <= set(state.players) or not set(letters.values()) <= set(LETTERS):
        return Refusal("no_such_vote")
    # "Everyone B" means everyone who plays.
    voted = Voted({player: letter for player, letter in letters.items() if player in state.voters})
    if not voted.letters:
        return Refusal("not_in_round", {"player": next(iter(letters))})
    return [voted]


def _token(state: Grumpy, player: str, round: int, token: Token) -> Sequence[Fact] | Refusal:
    if token.value not in TOKENS:
        return Refusal("no_such_token")
    shown = TokenShown(player, round, token.value)
    earlier = state.spent(player).get(token.value)
    if earlier is None:
        return [shown]
    if token.moved:
        return [shown, TokenCleared(player, earlier)]
    text = state.card_of(player, earlier).card.text
    details = {"player": player, "value": token.value, "round": earlier, "text": sentence(text)}
    return Refusal("token_spent", details, remedy=replace(token, moved=True))


def apply(state: Grumpy, fact: Fact) -> Grumpy:
    match fact:
        case RoundBegan(number, order):
            return replace(state, round=number, board={}, ready=False, voters=order, votes={}, closed=False)
        case Drawn(deck, card, letter):
            return replace(state, board={**state.board, letter: card}, played=(*state.played, (deck, card)))
        case Discarded(letter=letter):
            return replace(state, board={k: card for k, card in state.board.items() if k != letter}, ready=False)
        case Readied():
            return replace(state, ready=True)
        case Voted(letters) if set(letters.values()) <= set(state.board):
            return replace(state, votes={**state.votes, **letters})
        case CardsWon(winning):
            cards = (
                WinningCard(state.round, won, state.board[won], tuple(p for p in state.voters if state.votes[p] == won))
                for won in winning
            )
            return replace(state, won=(*state.won, *cards), polls=(*state.polls, state.votes), closed=True)
        case TokenShown(player, round, value) if value in TOKENS and state.card_of(player, round):
            return replace(state, tokens={**state.tokens, (player, round): value})
        case TokenCleared(player, round):
            return replace(state, tokens={key: v for key, v in state.tokens.items() if key != (player, round)})
        case TokenSkipped(player, round) if state.card_of(player, round):
            return replace(state, skipped=(*state.skipped, (player, round)))
        case Ended(winners):
            return replace(state, winners=winners)
    raise ValueError(f"{type(fact).__name__} cannot happen here")


def _adjust(state: Grumpy, change: TableChange) -> Grumpy:
    match change:
        case _ if state.closed:
            return state
        case Left(player) if player not in state.votes:
            return replace(state, voters=tuple(other for other in state.voters if other != player))
        # A round that stalled for want of players takes whoever comes.
        case Returned(player) | Joined(player) if state.untouched or len(state.voters) < state.plan.quorum:
            return replace(state, voters=tuple(other for other in state.players if other in (*state.voters, player)))
        case RoundDropped() | FinishCalled():
            return replace(state, board={}, votes={}, closed=True)
    return state


_FACTS = (*COMMON_FACTS, Voted, CardsWon, TokenShown, TokenCleared, TokenSkipped)
RULES = changeable(Rules(GrumpyPlan, lambda plan: Grumpy(plan=plan), next_step, decide, apply, _FACTS), _adjust)
