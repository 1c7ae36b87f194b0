"""What the host says as the facts of Grumpy Old Men come about."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from facilitator.games.grumpy import rules
from facilitator.games.grumpy.rules import LETTERS, TOKENS, AskToken, Grumpy, WinningCard, next_step
from facilitator.host.outputs import Output
from facilitator.host.wording import Wording
from facilitator.language.amounts import spoken
from facilitator.language.phrasing import counted, listed, sentence
from facilitator.rules.shape import Discarded, Drawn, Fact, Readied, RoundBegan, leaders
from facilitator.rules.table import FinishCalled, Joined, RoundDropped, RoundReplayed
from facilitator.speaking.speech import Line
from facilitator.views import events


def narrate(
    fact: Fact, before: Grumpy, after: Grumpy, say: Wording, totals: Iterable[Line], *, teach: bool
) -> Iterator[Output]:
    """`totals` are those that a token has settled."""
    match fact:
        case RoundBegan(number):
            if number == 1 and teach:
                yield from lesson(say)
            yield events.Round(number)
            last = "last_round" if len(after.polls) == len(TOKENS) - 1 else "last_round_early"
            key = "first_round" if number == 1 else "round" if after.next_round else last
            yield say(key, number=spoken(number))
        case Drawn(card=card, letter=letter):
            yield say("statement", letter=letter, text=sentence(card.text))
        case Discarded():
            yield say("new_card")
        case Readied():
            yield say("votes_up", after.round - 1)
        case rules.Voted(letters):
            yield Line(read_back(letters, after.voters, say))
        case rules.CardsWon(winning):
            yield _winners(winning, after, say)
            if len(after.polls) == 1 and after.next_round:
                yield say("keep_tokens" if teach else "tokens_stay")
        case Joined(player) if after.round and (after.plays(player) or after.next_round):
            yield say("newcomer_kit")
        case RoundReplayed(number) if number != before.round or before.closed:
            yield say("tokens_back")
        case RoundDropped() | FinishCalled() if before.ready and before.mid_round and not after.over:
            yield say("tokens_back")
        case rules.TokenShown(player, round, value):
            yield say("token_shown", player=player, value=spoken(value).capitalize())
            yield from totals
            yield from _next_card(after, player, round, say) if value not in before.spent(player) else ()
        case rules.TokenSkipped(player, round):
            yield say("token_skipped", player=player)
            yield from totals
            yield from _next_card(after, player, round, say)
    if after.played_out and not before.played_out and after.won:
        on_phones = all((player, card.round) in after.staked for player, card in after.uncounted)
        yield from (say("reveal_phones" if on_phones else "reveal"), token_card(after.won[0], say))


def lesson(say: Wording) -> list[Line]:
    return [say.explain("rules"), say.explain("example")]


def read_back(letters: Mapping[str, str], players: Sequence[str], say: Wording) -> str:
    backers = {letter: [p for p in letters if letters[p] == letter] for letter in LETTERS}
    return " ".join(
        say.text("voted_all" if len(names) == len(players) else "voted", letter=letter, players=listed(names))
        for letter, names in backers.items()
        if names
    )


def _winners(letters: Sequence[str], state: Grumpy, say: Wording) -> Line:
    if len(letters) > 1:
        return say("cards_tied" if len(letters) == 2 else "cards_all_tied", letters=listed(letters))
    votes = len(state.won[-1].backers)
    key = "card_won_by_all" if votes == len(state.voters) else "card_won"
    return say(key, state.round, letter=letters[0], votes=counted(votes, "vote"))


def token_card(card: WinningCard, say: Wording) -> Line:
    return say("token_card", round=spoken(card.round), letter=card.letter, text=sentence(card.card.text))


def _next_card(state: Grumpy, player: str, round: int, say: Wording) -> Iterator[Line]:
    if isinstance(step := next_step(state), AskToken) and step.card != state.card_of(player, round):
        yield token_card(step.card, say)


def most_annoying(state: Grumpy, say: Wording) -> Iterator[Line]:
    if state.won:
        worst = leaders({card: state.annoyance(card) for card in state.won})
        text = " ".join(sentence(card.card.text) for card in worst)
        points = counted(state.annoyance(worst[0]), "point")
        yield say("most_annoying" if len(worst) == 1 else "most_annoying_tied", points=points, text=text)


def recap(state: Grumpy, say: Wording, round: int | None = None) -> tuple[str, ...]:
    """Each winning card whose tokens have all been counted, highest first."""
    open = {card for _, card in state.uncounted}
    sums = {card: state.annoyance(card) for card in state.won if card not in open and round in (None, card.round)}
    worst = leaders(sums) if state.played_out and len(sums) == len(state.won) > 0 else ()
    keys = {card: "recap_annoying" if card in worst else "recap_card" for card in sums}
    return tuple(
        say.text(keys[card], points=counted(sums[card], "point"), text=sentence(card.card.text))
        for card in sorted(sums, key=lambda card: -sums[card])
    )
