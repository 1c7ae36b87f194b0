"""Putting a character into what the host is about to say.

A breath gets one quip and one remark at most, and neither if it would then run long.
"""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from facilitator.hearing.observations import Activity, Observation, Sound
from facilitator.host import league
from facilitator.host.character import awards, finale
from facilitator.host.character.breath import LONGEST_S, after_last, seconds
from facilitator.host.character.definition import Character, GameSoFar
from facilitator.host.character.tonight import Repertoire, Tonight
from facilitator.host.game_host import GameHost
from facilitator.host.outputs import Finale, Narrated, Output, Remember, Save
from facilitator.host.wording import Wording
from facilitator.language.phrasing import listed
from facilitator.rules.ledger import Ledger
from facilitator.rules.regulars import League, Result
from facilitator.rules.shape import Ended, Fact, Finish, Step, leaders
from facilitator.rules.table import Renamed
from facilitator.speaking.speech import Effect, Line
from facilitator.understanding.questions import Question
from facilitator.views.events import Asked, Award, Tableau

REMATCH_S = 1.0
"""A game's last breath may run on into that question."""
LAUGH_LINGERS_S = 1.0


class Opening(NamedTuple):
    """A place in a breath where a remark would keep no question waiting."""

    place: int
    after: Fact | Step
    past: GameSoFar[Any]


class Patter:
    def __init__(self, character: Character | None = None, tonight: Tonight | None = None, plain: bool = False) -> None:
        """A plain host speaks no quip, remark or award, though the board still shows the awards."""
        self.tonight = tonight or Tonight()
        self.plain = plain or character is None
        self._totals_told: dict[str, object] = {}
        """Ahead of the finale, which reads only the rest and any that a correction has changed."""
        self._character = character or Character()
        self._repertoire = Repertoire(self.tonight)
        self._given_before = frozenset(self.tonight.used)
        self._announced: dict[str, Award] = {}
        self._resting: set[str] = set()
        """The lines that were quips when last said, and will be plain next time."""
        self._remarked = False
        self._extra_time: Mapping[str, float] = {}
        self._laughter_ms: Counter[str] = Counter()
        self._laughing = False
        self._laughed_until = -LAUGH_LINGERS_S

    def hear(self, activity: Observation, floor: str | None) -> None:
        if not isinstance(activity, Activity):
            return
        if activity.sound == Sound.LAUGHTER:
            self._laughed_until = activity.end
            if floor:
                self._laughter_ms[floor] += round(1000 * (activity.end - activity.start))
        self._laughing = activity.end - self._laughed_until < LAUGH_LINGERS_S

    def dress(self, tableau: Tableau, ledger: Ledger[Any]) -> Tableau:
        if not tableau.winners:
            return tableau
        won, players = tuple(self._awards(ledger, tableau.winners).values()), ledger.state.players
        evening, table = self.tonight.standings(players), league.on_show(self.tonight.league, players)
        return replace(tableau, awards=won, evening=evening, league=table)

    def spelt_out(self, outputs: Sequence[Output], say: Wording) -> Iterator[Output]:
        """With the finale in words. A plain host keeps every total for it."""
        for output in outputs:
            if isinstance(output, Finale):
                outcome = output.totals, output.winners, output.result, say
                yield from finale.plainly(*outcome) if self.plain else finale.with_suspense(*outcome, self._totals_told)
            # A prompt that the table has learnt is worded as nothing.
            elif not isinstance(output, Line) or (output.text and not (self.plain and output.key == "ends_on")):
                yield output

    def reword(self, outputs: Sequence[Output], host: GameHost[Any]) -> list[Output]:
        """The breath as it is to be spoken, with no `Narrated` left in it."""
        ledger, question, say, scores = host.ledger, host.question, host.wording, host.script.scores(host.state)
        breath = list(self.spelt_out(outputs, say))
        for place, line in enumerate(breath):
            match line:
                case Line(key="ends_on", details=details):
                    self._totals_told[str(details["player"])] = details["score"]
                case Line(key="welcome" | "welcome_learnt"):
                    breath[place] = league.welcome(self.tonight.league, host.names, say) or line
        news = [output.since[-1] for output in breath if isinstance(output, Narrated)]
        for change in (fact for fact in news if isinstance(fact, Renamed)):
            self._laughter_ms += Counter({change.name: self._laughter_ms.pop(change.player, 0)})
        ended = any(isinstance(fact, Ended) for fact in news)
        league_news = ended and self._count(breath, host)
        if (extra_time := host.state.plan.extra_time()) != self._extra_time:
            breath.insert(0, Remember({**dict.fromkeys(self._extra_time, 0), **extra_time}))
            self._extra_time = extra_time
        speaks = not self.plain and after_last(breath, Line)
        if speaks and question and isinstance(ledger.step, Finish):
            # An award that there was no time for must not turn up when the question is only put again.
            if news or not self._announced:
                self._give_awards(breath, self._awards(ledger, leaders(scores)), question, say)
        elif speaks and not league_news:
            limit = LONGEST_S - REMATCH_S * ended
            welcome = (
                news
                and not self._laughing
                and not any(isinstance(output, Save) and output.rewrites for output in breath)
            )
            remarked = self._remark(breath, ledger, limit) if welcome else None
            # Two jokes need a card or a question between them.
            if not (remarked and isinstance(remarked.after, Fact)):
                self._quip(breath, limit)
        return [self.dress(o, ledger) if isinstance(o, Tableau) else o for o in breath if not isinstance(o, Narrated)]

    def _count(self, breath: list[Output], host: GameHost[Any]) -> bool:
        """Whether a game's end brought news, which is told once a night in place of the standings and a joke."""
        state, tonight, before, say = host.state, self.tonight, self.tonight.league, host.wording
        id, totals = str(len(before.results)), host.script.totals(state)
        game = tuple(
            Result(id, state.plan.game, p, p in state.winners, totals.get(p), state.first_names.get(p, ""))
            for p in state.players
        )
        tonight.league = League((*before.results, *game))
        breath.insert(0, Remember(game))
        end, standings = after_last(breath, Line, Effect), tonight.standings(state.players)
        for news in () if self.plain else league.news(before, game, say):
            if news.key not in tonight.used and self._seconds([*breath, news]) <= LONGEST_S - REMATCH_S:
                tonight.used.append(news.key)
                breath.insert(end, news)
                return True
        breath[end:end] = [finale.evening(standings, say)] if standings else []
        return False

    def _seconds(self, breath: Sequence[Output]) -> float:
        return seconds(breath, self._character.part)

    def _so_far(self, state: Any, facts: Sequence[Fact]) -> GameSoFar[Any]:
        return GameSoFar(state, facts, {player: ms / 1000 for player, ms in self._laughter_ms.items()})

    def _awards(self, ledger: Ledger[Any], winners: Sequence[str]) -> dict[str, Award]:
        past = self._so_far(ledger.state, ledger.facts())
        return awards.earned(self._character, past, winners, self._given_before)

    def _give_awards(self, breath: list[Output], won: Mapping[str, Award], question: Question, say: Wording) -> None:
        """They come before the last answer is confirmed, which splits the game's longest speech in two."""
        asking = after_last(breath, Asked) - 2
        if asking < 0 or not isinstance(put := breath[asking], Line):
            return
        put = replace(put, text=question.full or put.text)
        lines: list[Line] = []
        opening = "late_award" if self._announced else "first_award"
        for place, (key, award) in enumerate(won.items()):
            players = listed(award.players)
            line = say("award" if lines else opening, title=award.title, players=players, reason=award.reason)
            fits = place < awards.FEWEST or self._seconds([*breath[:asking], *lines, line, put]) <= LONGEST_S
            if fits and self._announced.get(key) != award:
                lines.append(line)
                self._announced[key] = award
                self.tonight.used.append(award.title)
        if lines:
            breath[asking : asking + 1] = [*lines, put]

    def _openings(self, breath: Sequence[Output], ledger: Ledger[Any]) -> Iterator[Opening]:
        occasions = tuple(occasion.on for occasion in self._character.occasions)
        if asked := after_last(breath, Asked):
            if asked > after_last(breath, Line) and isinstance(ledger.step, occasions):
                yield Opening(asked, ledger.step, self._so_far(ledger.state, ledger.facts()))
            return
        for place, told in enumerate(breath):
            if isinstance(told, Narrated) and isinstance(fact := told.since[-1], occasions):
                past = self._so_far(told.state, [*told.ledger.facts(), *told.since])
                yield Opening(place, fact, past)

    def _remark(self, breath: list[Output], ledger: Ledger[Any], limit: float) -> Opening | None:
        openings, lately = list(self._openings(breath, ledger)), self._remarked
        self._remarked &= not openings
        for occasion in self._character.occasions:
            if occasion.commonplace and lately:
                continue
            for opening in openings:
                due = isinstance(opening.after, occasion.on) and occasion.key not in self._announced
                details = occasion.find(opening.past) if due else None
                if details is None or {*details.get("players", ())} & {*ledger.state.away}:
                    continue
                lines = self._character.remarks[occasion.key]
                line = Line(self._repertoire.offer(lines, details), interruptible=True, optional=True)
                if line.text and self._seconds([*breath, line]) <= limit:
                    self._repertoire.take(lines)
                    breath.insert(opening.place, line)
                    self._remarked = True
                    return opening
        return None

    def _quip(self, breath: list[Output], limit: float) -> None:
        for place, line in enumerate(breath):
            if not isinstance(line, Line) or not (lines := self._character.quips.get(line.key)):
                continue
            if line.key in self._resting:
                self._resting.remove(line.key)
                continue
            quip = replace(line, text=self._repertoire.offer(lines, line.details))
            if quip.text and self._seconds([*breath[:place], quip, *breath[place + 1 :]]) <= limit:
                self._repertoire.take(lines)
                self._resting.add(line.key)
                breath[place] = quip
                return
