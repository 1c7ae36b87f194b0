"""Grumpy Old Men in words."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import Any

from facilitator.games.grumpy import narration, phones, rules, votes
from facilitator.games.grumpy.lines import LINES
from facilitator.games.grumpy.offers import offers
from facilitator.games.grumpy.questions import SKIP, TokenQuestion, VoteQuestion
from facilitator.games.grumpy.rules import LETTERS, AskToken, AskVote, Grumpy, Token, TokenShown, Voted, next_step
from facilitator.games.grumpy.tableau import tableau
from facilitator.host.offers import Offer
from facilitator.host.outputs import Output
from facilitator.host.script import Script
from facilitator.host.wording import Wording
from facilitator.language.amounts import spoken
from facilitator.language.grammar import Parsed
from facilitator.language.phrasing import listed, sentence
from facilitator.rules.shape import Ended, Fact, Finish, GetReady, Move, Proceed, Readied, Refusal, Step
from facilitator.speaking.speech import Line
from facilitator.understanding.mentions import Mention
from facilitator.understanding.questions import Question
from facilitator.views.events import Tableau


class GrumpyScript(Script[Grumpy]):
    lines = LINES

    def automatic(self, state: Grumpy, step: Step) -> Move | None:
        match step:
            case rules.Tally():
                return Proceed()
            case AskToken(player, card) if (player, card.round) in state.staked:
                return Token(state.staked[player, card.round])
            case Finish() if phones.gave_the_last_answers(state):
                return Proceed()
        return super().automatic(state, step)

    def turned_over(self, state: Grumpy, step: Step) -> Sequence[Move]:
        if isinstance(step, GetReady):
            waiting = phones.awaited(state, self.equipment.phones)
            return [Readied()] if len(state.bets) == len(state.voters) or (state.cards_down and not waiting) else []
        return rules.turned_over(state) if isinstance(step, AskVote) else ()

    def warning(self, state: Grumpy, step: Step, answer: Any, say: Wording) -> str:
        insists = isinstance(step, GetReady) and (state.cards_down or answer == phones.GO_ON)
        waiting = phones.awaited(state, self.equipment.phones) if insists else ()
        return say.text("ask_without", players=listed(waiting)) if waiting else ""

    def pointed_at(self, state: Grumpy, sentence: Parsed) -> Iterator[Mention]:
        yield from (mention for mention in votes.letters(sentence, state.players) if mention.sure)
        yield from votes.topics(sentence, [state.board[letter].text for letter in sorted(state.board)])

    def question(self, state: Grumpy, step: Step, say: Wording) -> Question | None:
        match step:
            case GetReady():
                return phones.ask_to_lay(state, self.equipment.phones, say)
            case AskVote(player):
                key = "ask_first_vote" if state.round == 1 and not say.learnt else "ask_opening_vote"
                return VoteQuestion(
                    say.text("ask_vote" if state.votes else key, len(state.votes) or state.round, player=player),
                    say.text("ask_vote_full", player=player),
                    player,
                    round=state.round,
                    names=state.players,
                    pending=state.pending,
                    earlier=state.votes,
                    statements=tuple(state.board[letter].text for letter in LETTERS),
                )
            case AskToken(player, card):
                key = "ask_first_token" if player == card.backers[0] else "ask_token"
                key = "ask_token_away" if player in state.away else key
                still_to_come = len(card.backers) - 1 - card.backers.index(player)
                return TokenQuestion(
                    say.text(key, still_to_come, player=player, round=card.round),
                    say.text(key if player in state.away else "ask_token_full", player=player, round=card.round),
                    player,
                    round=card.round,
                    names=state.players,
                    pending=tuple(p for p in card.backers if (p, card.round) not in (*state.tokens, *state.staked)),
                    earlier={other: value for (other, round), value in state.tokens.items() if round == card.round},
                )
        return super().question(state, step, say)

    def moves(self, state: Grumpy, step: Step, answer: Any) -> Sequence[Move] | Refusal:
        match step:
            case GetReady() if answer is True and not state.cards_down and phones.awaited(state, self.equipment.phones):
                return [rules.CardsDown()]
            case AskVote():
                return [rules.Votes(answer)]
            case AskToken() if isinstance(answer, Mapping):
                return [Token(value, player=player) for player, value in answer.items()]
            case AskToken():
                return [rules.NoToken() if answer == SKIP else Token(answer)]
        return super().moves(state, step, answer)

    def narrate(self, fact: Fact, before: Grumpy, after: Grumpy, say: Wording) -> Iterator[Output]:
        say = phones.wording(before, self.equipment.phones, say)
        yield from narration.narrate(fact, before, after, say, self.early_totals(before, after, say), teach=self.teach)
        if isinstance(fact, Ended):
            yield from self.ending(after, say)

    def taken_back(self, fact: Fact, say: Wording) -> str:
        match fact:
            case Voted(letters):
                return narration.read_back(letters, (), say).rstrip(".")
            case TokenShown(player, _, value):
                return say.text("what_token", player=player, value=spoken(value))
            case rules.TokenSkipped(player):
                return say.text("what_token_skipped", player=player)
            case rules.CardsDown():
                return say.text("what_ready")
            case Readied() if self.equipment.phones:
                return say.text("what_turned_over")
        return super().taken_back(fact, say)

    def answers_in(self, fact: Fact) -> Mapping[str, Any]:
        match fact:
            case Voted(letters):
                return letters
            case TokenShown(player, _, value):
                return {player: value}
        return super().answers_in(fact)

    def offers(self, state: Grumpy, say: Wording) -> Iterator[Offer]:
        return offers(state)

    def scores(self, state: Grumpy) -> Mapping[str, int]:
        return state.points()

    def settled(self, state: Grumpy) -> Collection[str]:
        owing = [player for player, _ in state.uncounted]
        last = state.won[-1].backers[-1:] if state.won else ()
        return [player for player, cards in state.backed().items() if cards and player not in (*owing, *last)]

    def standings(self, state: Grumpy, say: Wording) -> Iterator[Line]:
        yield say("backed" if state.won else "nothing_backed")
        if state.won:
            yield Line(say.standings(state.backed()))

    def rules(self, state: Grumpy, say: Wording) -> Iterator[Line]:
        yield from narration.lesson(phones.wording(state, self.equipment.phones, say))

    def cards_in_play(self, state: Grumpy, say: Wording) -> Iterator[Line]:
        step = next_step(state)
        if isinstance(step, AskToken):
            yield narration.token_card(step.card, say)
        elif not state.played_out:
            for letter, card in sorted(state.board.items()):
                yield say("statement", letter=letter, text=sentence(card.text))

    def result(self, state: Grumpy, say: Wording) -> Iterator[Line]:
        return narration.most_annoying(state, say)

    def tableau(self, state: Grumpy, say: Wording) -> Tableau:
        return tableau(state, say)
