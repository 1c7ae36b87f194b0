"""Grumpy Old Men: eight rounds of votes, then the tokens on the winning cards."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import product
from zlib import crc32

from facilitator.cards.deck import Card
from facilitator.games.grumpy.decks import STATEMENTS
from facilitator.games.grumpy.plan import ROUNDS, GrumpyPlan
from facilitator.language.phrasing import sentence
from facilitator.rules import shape, table
from facilitator.rules.names import Player
from facilitator.rules.shape import Fact, GameState, Move, Refusal, Rules, Step, leaders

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
    cards_down: bool = False
    """The table has said that it is ready, and a phone is still to come."""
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
    staked: Mapping[tuple[Player, int], int] = field(default_factory=dict)
    """Likewise those bet on phones. They are secret, and only the count puts any among the `tokens`."""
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
    def contested(self) -> bool:
        return bool(self.polls)

    @property
    def pending(self) -> tuple[str, ...]:
        return tuple(player for player in self.voters if player not in self.votes)

    @property
    def deal(self) -> str:
        """A bet on a phone is for these very cards."""
        return f"{crc32(str([self.board[letter].text for letter in sorted(self.board)]).encode()):x}"

    @property
    def bets(self) -> dict[str, tuple[str, ...]]:
        """The vote and token that lie face down on each phone."""
        laid = {player: self.face_down(player, self.deal) for player in self.pending}
        return {p: bet for p, bet in laid.items() if bet and bet in {*product(LETTERS, map(str, self.in_hand(p)))}}

    @property
    def reckoning(self) -> bool:
        return bool(self.tokens or self.skipped)

    @property
    def uncounted(self) -> list[tuple[str, WinningCard]]:
        """Whose tokens on which cards are still to be shown, in order."""
        counted = (*self.tokens, *self.skipped)
        return [(player, card) for card in self.won for player in card.backers if (player, card.round) not in counted]

    def in_hand(self, player: str) -> list[int]:
        gone = [value for (owner, _), value in self.staked.items() if owner == player]
        return [value for value in TOKENS if value not in gone]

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
class TurnedOver(Voted):
    """The votes that lay on phones. Nobody said them, so none can be corrected."""

    stands_alone = True

    tokens: Mapping[Player, int]


@dataclass(frozen=True)
class CardsDown(Fact):
    pass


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
        return shape.Over()
    if state.played_out:
        return AskToken(*state.uncounted[0]) if state.uncounted else shape.Finish()
    if state.too_few:
        return table.TooFew()
    if state.closed and state.next_round:
        return shape.BeginRound(state.next_round)
    for letter in LETTERS:
        if letter not in state.board:
            return shape.Draw(STATEMENTS, label=letter)
    if not state.ready:
        return shape.GetReady()
    return AskVote(state.pending[0]) if state.pending else Tally()


def decide(state: Grumpy, move: Move) -> Sequence[Fact] | Refusal:
    match next_step(state), move:
        case shape.BeginRound(number), shape.Proceed():
            return [shape.RoundBegan(number, state.present)]
        case shape.Draw(deck, label=letter), shape.Drawn(card=card):
            return [shape.Drawn(deck, card, letter)]
        case _, shape.NewCard(letter):
            letter = letter or next(reversed(list(state.board)), "")
            if state.votes or state.closed or letter not in state.board:
                return Refusal("no_new_card")
            return [shape.Discarded(STATEMENTS, letter)]
        case shape.GetReady(), shape.Readied():
            return [shape.Readied(), *turned_over(state)]
        case (shape.GetReady(), CardsDown() as fact) | (AskVote(), TurnedOver() as fact):
            return [fact]
        case AskVote(), Votes(letters):
            return _vote(state, letters)
        case Tally(), shape.Proceed():
            return [CardsWon(tuple(sorted(leaders(Counter(state.votes.values())))))]
        case AskToken(player, card), Token() as token if token.player in (None, *card.backers):
            return _token(state, token.player or player, card.round, token)
        case AskToken(player, card), NoToken():
            return [TokenSkipped(player, card.round)]
        case shape.Finish(), shape.Proceed():
            return [shape.Ended(leaders(state.points()))]
    return shape.OUT_OF_TURN


def turned_over(state: Grumpy) -> list[Fact]:
    bets = state.bets.items()
    return [TurnedOver({p: bet[0] for p, bet in bets}, {p: int(bet[1]) for p, bet in bets})] if bets else []


def _vote(state: Grumpy, letters: Mapping[str, str]) -> Sequence[Fact] | Refusal:
    if not letters or not set(letters) <= set(state.players) or not set(letters.values()) <= set(LETTERS):
        return Refusal("no_such_vote")
    # "Everyone B" means everyone who plays, and has not voted on a phone.
    aloud = [player for player in state.voters if (player, state.round) not in state.staked]
    voted = Voted({player: letter for player, letter in letters.items() if player in aloud})
    return [voted] if voted.letters else Refusal("not_in_round", {"player": next(iter(letters))})


def _token(state: Grumpy, player: str, round: int, token: Token) -> Sequence[Fact] | Refusal:
    if token.value not in TOKENS:
        return Refusal("no_such_token")
    staked = state.staked.get((player, round))
    if token.value not in (state.in_hand(player) if staked is None else [staked]):
        return Refusal("token_on_phone", {"player": player})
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
        case shape.RoundBegan(number, order):
            return replace(state, round=number, board={}, ready=False, voters=order, votes={}, closed=False)
        case shape.Drawn(deck, card, letter):
            board, played = {**state.board, letter: card}, (*state.played, (deck, card))
            return replace(state, board=board, played=played, cards_down=False)
        case shape.Discarded(letter=letter):
            return replace(state, board={k: card for k, card in state.board.items() if k != letter}, ready=False)
        case CardsDown():
            return replace(state, cards_down=True)
        case shape.Readied():
            return replace(state, ready=True)
        case TurnedOver(letters, tokens) if all(value in state.in_hand(player) for player, value in tokens.items()):
            staked = {(player, state.round): tokens[player] for player in letters}
            return apply(replace(state, staked={**state.staked, **staked}), Voted(letters))
        case Voted(letters) if type(fact) is Voted and set(letters.values()) <= set(state.board):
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
        case shape.Ended(winners):
            return replace(state, winners=winners)
    raise ValueError(f"{type(fact).__name__} cannot happen here")


def _adjust(state: Grumpy, change: table.TableChange) -> Grumpy:
    match change:
        case table.RoundReplayed(number):
            won = tuple(card for card in state.won if card.round < number)
            polls = state.polls[: len({card.round for card in won})]
            staked = {bet: value for bet, value in state.staked.items() if bet[1] < number}
            state = replace(state, won=won, polls=polls, staked=staked)
            return replace(state, round=number - 1, board={}, votes={}, closed=True)
        case _ if state.closed:
            return state
        case table.Left(player) if player not in state.votes:
            return replace(state, voters=tuple(other for other in state.voters if other != player))
        # A round that stalled for want of players takes whoever comes.
        case table.Returned(player) | table.Joined(player) if state.untouched or len(state.voters) < state.plan.quorum:
            return replace(state, voters=tuple(other for other in state.players if other in (*state.voters, player)))
        case table.RoundDropped() | table.FinishCalled():
            staked = {bet: value for bet, value in state.staked.items() if bet[1] != state.round}
            return replace(state, board={}, votes={}, staked=staked, closed=True)
    return state


_FACTS = (*shape.COMMON_FACTS, Voted, TurnedOver, CardsDown, CardsWon, TokenShown, TokenCleared, TokenSkipped)
RULES = table.changeable(Rules(GrumpyPlan, lambda plan: Grumpy(plan=plan), next_step, decide, apply, _FACTS), _adjust)
