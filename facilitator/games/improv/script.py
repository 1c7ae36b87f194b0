"""The improv game's questions, and the moves that their answers make."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

from facilitator.games.improv import decks, narration, phones, questions
from facilitator.games.improv.lines import LINES, PROPS_TO_HAND
from facilitator.games.improv.rules import moves
from facilitator.games.improv.rules.plan import ImprovPlan
from facilitator.games.improv.rules.state import PITCH_IT, SOMEONE, STARE_DOWN, Improv, wrenches_each
from facilitator.games.improv.tableau import tableau
from facilitator.games.improv.thumbs import DOWN, UP, ThumbsQuestion
from facilitator.host.outputs import Output
from facilitator.host.script import Script
from facilitator.host.wording import Wording
from facilitator.language.amounts import spoken
from facilitator.language.grammar import Parsed
from facilitator.language.nouns import spot
from facilitator.language.phrasing import listed
from facilitator.rules.shape import Draw, Drawn, Fact, Finish, GetReady, Move, Proceed, Refusal, Step
from facilitator.speaking.speech import Line
from facilitator.understanding.mentions import Mention
from facilitator.understanding.names import NOBODY
from facilitator.understanding.owners import UNSAID
from facilitator.understanding.questions import Question, ReadyQuestion
from facilitator.understanding.topics import Terms
from facilitator.views.events import Tableau

_LIKELY_WAGERS = (0, 10, 25, 50, 100, 200)


class ImprovScript(Script[Improv]):
    lines = LINES

    @classmethod
    def kit(cls, plan: ImprovPlan, say: Wording) -> tuple[str, str]:
        dealing = say.text("need_table", wrenches=spoken(wrenches_each(len(plan.players))))
        return say.text("need" if plan.chips else "need_no_chips"), dealing

    def automatic(self, state: Improv, step: Step) -> Move | None:
        microphone = self.equipment.microphone
        if microphone is not None and microphone != state.plan.voices and not (state.scene or state.played_out):
            return moves.MicrophoneChecked(microphone)
        match step:
            case moves.AskWager(player, _, most) if player in state.round.pledges:
                return moves.Wager(min(state.round.pledges[player], most))
            case moves.Deal(player, count):
                return moves.Dealt(player, self.dealer.top(state, decks.NOUNS, count))
            case moves.DealWrenches(player, count):
                return moves.WrenchesDealt(player, self.dealer.top(state, decks.WRENCHES, count))
            case Draw(decks.WRENCHES) if hand := state.held.get(state.thrower):
                return Drawn(decks.WRENCHES, hand[0])
            case moves.AskThumbs(_, most) if len(state.thumbs) >= most:  # The last to vote has left.
                return moves.Thumbs(min(most, sum(state.thumbs.values())))
            case moves.OpenScene():
                return Proceed()
        return super().automatic(state, step)

    def turned_over(self, state: Improv, step: Step) -> Sequence[Move]:
        answer = phones.answer(state, step, self.equipment.phones)
        proposed = () if answer is None else self.moves(state, step, answer)
        return () if isinstance(proposed, Refusal) else proposed

    def question(self, state: Improv, step: Step, say: Wording) -> Question | None:
        round = state.round
        first_scene = not (round.ejected or (round.number == PITCH_IT and round.takings))
        protest = "challenge" if round.ejected else ""
        match step:
            case moves.Introduce(player):
                return introduction(player, state, say)
            case moves.AskYoungest(among):
                text = say.text(_asking_age(len(state.by_age), len(among)), players=listed(among, "or"))
                full = say.text("ask_next_youngest", players=listed(among, "or")) if state.by_age else text
                return questions.YoungestQuestion(
                    text, full, choices=(*((each,) for each in among), ()), names=state.players
                )
            case moves.AskWager(player, least, most):
                text = say.text("ask_stake" if round.number == PITCH_IT else "ask_wager", player=player, most=most)
                amounts = (*(amount for amount in _LIKELY_WAGERS if least <= amount < most), most)
                given = {**round.pledges, **round.stakes}
                pending = tuple(
                    p for p in round.survivors if round.number == PITCH_IT and state.money[p] and p not in given
                )
                earlier = given or {bet.player: bet.amount for bet in state.bets[-1:]}
                return questions.WagerQuestion(
                    text,
                    player=player,
                    min=least,
                    max=most,
                    choices=amounts,
                    names=state.players,
                    pending=pending,
                    earlier=earlier,
                )
            case moves.AskStyle(player):
                return questions.StyleQuestion(say.text("ask_style", player=player), player=player, names=state.players)
            case moves.AskProp(player):
                text = say.text("ask_prop" if first_scene else "ask_next_prop", player=player)
                return questions.PropQuestion(text, player=player, names=state.players, unless=protest)
            case Draw(decks.LEAD_INS):
                return replace(self.dealer.question(state, step, say), unless=protest)
            case GetReady():
                return ReadyQuestion(say.text("ask_ready"), say.text("ask_ready", 0))
            case moves.AskFloor(reason):
                full = say.text("ask_floor_full")
                suspects = state.scene.suspects if state.scene else ()
                key = f"ask_floor_{reason}" if suspects else "ask_floor_full"
                text = say.text(key, players=listed(suspects[:2], "or"))
                return questions.FloorQuestion(text, full, choices=(*round.survivors, NOBODY), names=state.players)
            case Finish() if round.number != PITCH_IT:
                return questions.LastCallQuestion(say.text("ask_last_call"))
            case moves.AskThumbs(player, most):
                shown = {voter: UP if up else DOWN for voter, up in state.thumbs.items()}
                text, full = say.text("ask_thumbs", int(not first_scene)), say.text("ask_thumbs_full", player=player)
                if shown or most == 1:
                    left = [voter for voter in state.judges if voter not in shown]
                    key = "ask_thumb" if len(left) + len(shown) == most else "ask_more_thumbs"
                    text = full = say.text(key, players=listed(left), count=spoken(most - len(shown)).capitalize())
                choices, voters = tuple(range(most + 1)), state.judges
                return ThumbsQuestion(
                    text, full, player, choices=choices, names=state.players, max=most, voters=voters, given=shown
                )
        return super().question(state, step, say)

    def moves(self, state: Improv, step: Step, answer: Any) -> Sequence[Move] | Refusal:
        match step:
            case moves.Introduce(player):
                waiting = [other for other in state.present if other not in state.introduced]
                return [moves.Introduced(other, learnt=False) for other in (waiting if answer != "skip" else [player])]
            case moves.AskYoungest(among):
                return [moves.AgesRanked(tuple(answer) or among)]
            case moves.AskWager() if isinstance(answer, Mapping):
                return [moves.Wager(amount, player) for player, amount in answer.items()]
            case moves.AskWager():
                return [moves.Wager(answer)]
            case moves.AskStyle():
                return [
                    moves.StyleNamed(
                        self.dealer.top(state, decks.STYLES)[0].text if answer == questions.YOU_PICK else answer
                    )
                ]
            case moves.AskProp():
                return [
                    moves.PropNamed(
                        answer or PROPS_TO_HAND[len(state.played) % len(PROPS_TO_HAND) - len(state.round.survivors)]
                    )
                ]
            case moves.AskFloor(reason):
                return [moves.Nobody() if answer == NOBODY else moves.KnockedOut(answer, reason)]
            case moves.AskThumbs(_, most) if isinstance(answer, Mapping):
                given = {voter: side == UP for voter, side in answer.items()}
                if not all(voter in state.judges or voter.startswith(SOMEONE) for voter in given):
                    return Refusal("no_thumb_of_theirs")
                if len(thumbs := state.thumbs | given) < most:
                    return [moves.Thumbed(*thumb) for thumb in given.items()]
                return [moves.Thumbs(sum(list(thumbs.values())[-most:]))]
            case moves.AskThumbs():
                return [moves.Thumbs(answer)]
        return super().moves(state, step, answer)

    def warning(self, state: Improv, step: Step, answer: Any, say: Wording) -> str:
        if not isinstance(step, moves.AskWager):
            return ""
        [(bettor, answer)] = answer.items() if isinstance(answer, Mapping) else [(step.player, answer)]
        paying = [bettor] if state.round.number == PITCH_IT else state.round.survivors
        all_in = [player for player in paying if answer and state.money[player] == answer]
        who = say.text("everyone") if len(all_in) == len(state.round.survivors) else listed(all_in)
        return say.text("ask_all_in", amount=answer, players=who) if all_in else ""

    def narrate(self, fact: Fact, before: Improv, after: Improv, say: Wording) -> Iterator[Output]:
        yield from narration.narrate(fact, before, after, say, teach=self.teach, screen=self.equipment.screen)
        if isinstance(fact, moves.Judged):
            yield from self.early_totals(before, after, say)
        if after.winners:
            yield from self.ending(after, say)

    def afterword(self, fact: Fact, before: Improv, after: Improv, say: Wording) -> Iterator[Line]:
        return narration.wrench_news(fact, before, after, say)

    def taken_back(self, fact: Fact, say: Wording) -> str:
        return narration.taken_back(fact, say) or super().taken_back(fact, say)

    def putting_back(self, before: Improv, after: Improv, say: Wording) -> Iterator[Line]:
        if before.round.takings != after.round.takings and before.money != after.money:
            yield from [say("return_chips")] * after.plan.chips

    def reopening(self, fact: Fact) -> Sequence[Move]:
        """Whom the call was on is asked again."""
        return (
            [moves.Doubted(fact.reason)] if isinstance(fact, moves.KnockedOut) and fact.reason != moves.CONCEDED else []
        )

    def terms(self, state: Improv) -> Terms:
        plan = state.plan
        true = {"house limit": plan.max_wager, "practice": plan.practice, "no chips": not plan.chips}
        facts = {fact for fact, holds in (true | {"own box": state.own_box}).items() if holds}
        seconds = {"timer": f"{plan.timer:g}", "hesitation": f"{plan.hesitation:g}"}
        wrenches = spoken(wrenches_each(len(state.arrivals) - len(state.joined)))
        return facts, {**seconds, "max_wager": plan.max_wager, "wrenches": wrenches}

    def up_next(self, state: Improv, turn: str | None, *, after: bool) -> str | None:
        if after and state.scene and turn and state.plays(turn) and state.number != STARE_DOWN:
            return state.round.after(turn)
        return turn or state.round.opener or None

    def pointed_at(self, state: Improv, sentence: Parsed) -> Iterator[Mention]:
        held = [noun for player in state.round.survivors for noun in state.round.hand(player).dealt]
        return (Mention(at, at + 1, noun) for at, noun in enumerate(spot(sentence.words, held)))

    def answers_in(self, fact: Fact) -> Mapping[str, Any]:
        match fact:
            case moves.Wagered(player, value) | moves.Staked(player, value) | moves.Judged(player, value):
                return {player: value}
            case moves.Pledged(player, value):
                return {player: value}
            case moves.StyleNamed(words) | moves.PropNamed(words):
                return {UNSAID: words}
            case moves.AgesRanked(players):
                return {UNSAID: players}
        return super().answers_in(fact)

    def tableau(self, state: Improv, say: Wording) -> Tableau:
        return tableau(state, say)

    def scores(self, state: Improv) -> Mapping[str, int]:
        return state.money

    def standings(self, state: Improv, say: Wording) -> Iterator[Line]:
        yield Line(say.standings(state.money))
        if state.round.pot:
            yield say("pot_stands", pot=state.round.pot)

    def rules(self, state: Improv, say: Wording) -> Iterator[Line]:
        yield from narration.lesson(state.number or state.schedule[0], say)

    def cards_in_play(self, state: Improv, say: Wording) -> Iterator[Line]:
        return narration.cards_in_play(state, say)

    def settled(self, state: Improv) -> Collection[str]:
        round = state.round
        return [player for player in round.takings if round.number == PITCH_IT and player != round.order[-1]]

    def totals(self, state: Improv) -> Mapping[str, int]:
        return state.money if state.round.number > 1 or len(set(state.money.values())) > 1 else {}


def _asking_age(ranked: int, left: int) -> str:
    """A list of names helps only while it is short."""
    if not ranked:
        return "ask_youngest"
    return "ask_next_youngest" if left <= 3 else "ask_second_youngest" if ranked == 1 else "ask_next_of_many"


def introduction(player: str, state: Improv, say: Wording) -> Question:
    text = say.text("ask_voice", state.players.index(player) + say.learnt * len(state.players), player=player)
    if not state.introduced:
        text = f"{say.text('voices_why')} {text}"
    if list(state.introduced.values()) == [False, False] and len(state.present) > 4:
        text = f"{text} {say.text('skip_everyone')}"
    full = say.text("ask_voice_full", player=player)
    return questions.VoiceQuestion(text, full, player)
