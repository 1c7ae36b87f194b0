"""The spoken set-up: which game, who is playing, whose cards, and whether to teach."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, fields, replace
from functools import partial
from typing import Any, NamedTuple, Self

from facilitator.host import commands, league, own_cards
from facilitator.host.acting import do
from facilitator.host.definition import Game
from facilitator.host.dialogue import after_a_miss, missed, proceed, tell
from facilitator.host.host import Effect, Host, Next, Proposal, Stakes, after, then
from facilitator.host.inputs import Equipment
from facilitator.host.modes import Over
from facilitator.host.offers import Offer, Place, command
from facilitator.host.wording import Wording
from facilitator.language.amounts import ORDINALS, spoken
from facilitator.language.phrasing import counted, listed, roughly
from facilitator.lines.set_up import LINES
from facilitator.plumbing.errors import BadInput
from facilitator.rules.options import Option
from facilitator.rules.plan import Plan
from facilitator.speaking.speech import Line
from facilitator.understanding.assent import CARRY_ON
from facilitator.understanding.intents import Request
from facilitator.understanding.name_questions import NicknameQuestion
from facilitator.understanding.names import sounds_like, usable
from facilitator.understanding.questions import Question, ReadyQuestion, YesNoQuestion
from facilitator.understanding.set_up_questions import DealerQuestion, GameQuestion, PlayersQuestion
from facilitator.understanding.topics import Terms
from facilitator.views.events import Kit, Seat, Tableau

_AFTER_SEATING = (None, "cards", "teach", "set")
_AFRESH = "new game|a new one|start again|start over|start afresh|something else"
_STAND_INS = ("one", "two", "three", "four")


@dataclass(frozen=True)
class Memory:
    """What earlier evenings left behind."""

    unfinished: Plan | None = None
    group: tuple[str, ...] = ()
    sounds: Mapping[str, str] = field(default_factory=dict)


class Settled(NamedTuple):
    key: str
    value: Any
    words: str


@dataclass(frozen=True, kw_only=True)
class SetUp(Host):
    """Asks for whatever `given` lacks. When it is over, it is `complete` unless the table quit."""

    games: Mapping[str, Game]
    given: Mapping[str, Any]
    memory: Memory
    settled: tuple[Settled, ...] = ()
    """In the order given, so that undo can drop the last."""
    told: frozenset[str] = frozenset()
    """Which of the length and the kit the table has heard."""
    phones: tuple[str, ...] = ()

    @property
    def phones_answer(self) -> bool:
        return self.complete

    @property
    def wording(self) -> Wording:
        return Wording(self.wake, own=LINES)

    @property
    def known(self) -> dict[str, Any]:
        return {**self.given, **{each.key: each.value for each in self.settled}}

    @property
    def complete(self) -> bool:
        return _next_question(self) is None

    @property
    def players(self) -> tuple[str, ...]:
        known = self.known
        named = self.memory.group if known.get("same_group") else known.get("players", ())
        return tuple(known.get(f"nickname {seat}", name) for seat, name in enumerate(named))

    @property
    def plan(self) -> Plan:
        """As far as it is known, once the game is."""
        kind, players = self.games[self.known["game"]].rules.plan, self.players or _STAND_INS
        sounds = {name: sound for name, sound in self.memory.sounds.items() if name in players}
        known = {"sounds": sounds, **self.known, "players": players}
        plan = kind(**{field.name: known[field.name] for field in fields(kind) if field.name in known})
        return _fitted(plan, known["length"]) if "length" in known else plan

    def tableau(self) -> Tableau:
        seats = tuple(Seat(player, 0, player, kit=Kit()) for player in self.players)
        return Tableau(seats=seats, league=league.on_show(self.regulars.league, self.players or self.memory.group))

    def equipped(self, equipment: Equipment) -> Self:
        return replace(self, phones=equipment.phones)

    def offers(self) -> Iterator[Offer]:
        if what := own_cards.undoing(self) or (self.settled and self.settled[-1].words):
            yield Offer(Place.HEADING, command("Undo", detail=what))
        yield Offer(Place.BESIDE, command("Usual cards" if self.known.get("easy") else "Easy cards"))
        if isinstance(self.question, ReadyQuestion):
            yield from [Offer(Place.ANSWERS, command("Use phones", "phones"))] * (not self.phones)
            yield from [Offer(Place.ANSWERS, command("A short game", "minutes"))] * _may_be_shorter(self)

    def terms(self) -> Terms:
        plans = {name: game.rules.plan(name, _STAND_INS) for name, game in self.games.items()}
        return set(), {f"{name}_minutes": roughly(plan.minutes()) for name, plan in plans.items()}

    def greet(self) -> Next[Self]:
        return then(self, self.wording("hello"))

    def catch_up(self) -> Next[Self]:
        key, told = (_next_question(self) or (None,))[0], set(self.told)
        if "length" in self.known and key in _AFTER_SEATING and "length" not in told:
            yield _length(self)
            told.add("length")
        if key == "set" and "kit" not in told:
            yield from _kit(self)[: 1 if "cards" not in self.given else None]
            if _may_be_shorter(self):
                yield self.wording("offer_shorter", minutes=roughly(self.plan.minutes()))
            told.add("kit")
        return replace(self, told=frozenset(told), mode=self.mode if key else Over())

    def due(self) -> Question | None:
        due = _next_question(self)
        return due[1] if due else None

    def take(self, answer: Any) -> Proposal[Self]:
        key, question = _next_question(self) or ("", Question())
        host = replace(self, settled=(*self.settled, Settled(key, answer, question.in_words(answer))))
        if key == "players_right" and not answer:
            settled = tuple(each for each in self.settled if not each.key.startswith(("players", "nickname")))
            return Proposal(_ask_names_again(replace(self, settled=settled)))
        if (reason := _objection(host, key)) and self.asked:
            return Proposal(after(self.wording("players_refused", reason=reason), after_a_miss(self, self.asked)))
        if key == "game":
            decks = dict.fromkeys((*self.games[answer].decks, *self.regulars.decks))
            host = replace(host, regulars=replace(self.regulars, decks=tuple(decks)))
        dealing = _kit(host)[1:] if key == "cards" else []
        return Proposal(after(dealing[0], proceed(host)) if dealing else proceed(host))


def _next_question(host: SetUp) -> tuple[str, Question] | None:
    known, unfinished, text = host.known, host.memory.unfinished, host.wording.text
    if unfinished and "resume" not in known:
        game, players = host.games[unfinished.game].wording().text("title"), listed(unfinished.players)
        return "resume", YesNoQuestion(
            text("ask_unfinished", game=game, players=players), agree=CARRY_ON, decline=_AFRESH
        )
    if known.get("resume"):
        return None
    if "game" not in known:
        games = list(host.games.values())
        options = {game.name: (*game.called, f"{place} one") for place, game in zip(ORDINALS, games, strict=False)}
        asking = text("ask_game", games=text("or").join(game.wording().text("name") for game in games))
        return "game", GameQuestion(asking, choices=tuple(options), options=options)
    if "players" not in host.given and (due := _next_about_players(host)):
        return due
    if "cards" not in known:
        return "cards", DealerQuestion(text("ask_cards"))
    if "teach" not in known:
        return "teach", YesNoQuestion(text("ask_teach"), agree="teach us", decline="we know it|we know the rules|skip")
    on_phones = host.games[known["game"]].phones_suffice and set(host.players) <= set(host.phones)
    return None if "set" in known or on_phones else ("set", ReadyQuestion(text("ask_set")))


def _next_about_players(host: SetUp) -> tuple[str, Question] | None:
    known, text, players = host.known, host.wording.text, host.players
    if len(host.memory.group) >= host.games[known["game"]].rules.plan.fewest and "same_group" not in known:
        asking = text("ask_same_group", players=listed(host.memory.group))
        return "same_group", YesNoQuestion(asking, agree="same|same again|same people", decline="different|new players")
    if not players:
        return "players", PlayersQuestion(text("ask_players"))
    for seat, name in enumerate(players):
        if f"nickname {seat}" not in known and _unhearable(host, seat):
            other = sounds_like(name, (*players[:seat], host.wake)) if usable(name) else None
            asking = text("ask_other_nickname" if other else "ask_nickname", seat=spoken(seat + 1), other=other)
            return f"nickname {seat}", NicknameQuestion(asking, player=name)
    if not known.get("same_group") and "players_right" not in known:
        return "players_right", YesNoQuestion(text("ask_players_right", players=listed(players)))
    return None


def _ask_names_again(host: SetUp) -> Next[Any]:
    host = yield from missed(host, PlayersQuestion())
    return (yield from proceed(host))


def _unhearable(host: SetUp, seat: int) -> bool:
    name = host.players[seat]
    return not usable(name) or sounds_like(name, (*host.players[:seat], host.wake)) is not None


def _objection(host: SetUp, key: str) -> str:
    """A name that is too long or taken twice is mended with a nickname, so only the count of players matters."""
    if key.startswith("nickname") and _unhearable(host, seat := int(key.split()[1])):
        return host.wording.text("nickname_refused", name=host.players[seat])
    try:
        if key == "game":
            host.plan.schedule()  # Not every option suits every game.
        elif key == "players":
            host.games[host.known["game"]].rules.plan.check_count(len(host.players))
    except BadInput as error:
        return str(error)
    return ""


def _kit(host: SetUp) -> list[Line]:
    """What to fetch, and then what to do with any cards of the table's own."""
    game = host.games[host.known["game"]]
    return list(map(Line, game.script.kit(host.plan, game.wording())))[: 1 + (host.known["cards"] == "table")]


def _may_be_shorter(host: SetUp) -> bool:
    return bool(host.plan.shorter()) and not {"length", "rounds"} & set(host.known)


def _fitted(plan: Plan, length: Request) -> Plan:
    """The longest game that fits, or else the shortest there is. With no number, about half the game."""
    choices = [plan, *(other for other in plan.shorter() if other.minutes() < plan.minutes())]
    most = length.number or 0.6 * plan.minutes()
    fitting = (
        each for each in choices if (len(each.schedule()) if length.command == "rounds" else each.minutes()) <= most
    )
    return next(fitting, choices[-1])


def _length(host: SetUp) -> Line:
    plan, say = host.plan, host.wording
    rounds = plan.schedule()
    counted_up = rounds == tuple(range(1, len(rounds) + 1))
    key = "rounds_counted" if counted_up else "rounds_listed" if rounds[1:] else "round_listed"
    what = say.text(key, count=counted(len(rounds), "round"), rounds=listed(map(spoken, rounds)))
    return say("length_fitted", rounds=what, minutes=roughly(plan.minutes()))


def _take_length(host: SetUp, request: Request) -> Next[Any]:
    length = Settled("length", request, host.wording.text("what_length"))
    settled = (*(each for each in host.settled if each.key != "length"), length)
    host = replace(host, settled=settled, told=host.told - {"length"})
    if request.then:  # "Improv, but we've only got twenty minutes."
        return do(host, request.then)
    return tell(host, *[host.wording("length_noted")] * (not ("game" in host.known and host.players)))


def switches(games: Mapping[str, Game]) -> dict[str, Effect]:
    """So `--no-chips` is the command "no chips", and the game's line `no_chips` is the reply."""

    def switch(game: Game, option: Option, name: str, host: SetUp, _: Request) -> Next[Any]:
        host = replace(host, settled=(*host.settled, Settled(option.field, False, name)))
        return tell(host, game.wording()(name.replace(" ", "_")))

    found = ((game, option) for game in games.values() for option in game.options if not option.read)
    return {(name := option.flag[2:].replace("-", " ")): partial(switch, game, option, name) for game, option in found}


def _take_cards(host: SetUp, request: Request) -> Next[Any]:
    easy, say = request.command == "easy cards", host.wording
    host = replace(host, settled=(*host.settled, Settled("easy", easy, say.text("what_easy"))))
    return after(say("easy_on" if easy else "easy_off"), do(host, request.then) if request.then else tell(host))


def _undo(host: SetUp, request: Request) -> Next[Any] | Proposal[Any]:
    if not host.settled:
        return tell(host, host.wording("nothing_to_undo"))
    count = request.number or 1
    what = listed(each.words for each in reversed(host.settled[-count:]))
    earlier = replace(host, settled=host.settled[:-count], told=host.told - {"kit"})
    action = after(host.wording("undone", what=what), proceed(earlier))
    return Proposal(action, Stakes.WEIGHTY if count > 1 else Stakes.MOVE, host.wording.text("ask_undo", what=what))


def _games_in_brief(host: SetUp, _: Request) -> Next[Any]:
    return tell(
        host, Line(" ".join(game.wording().text("in_brief") for game in host.games.values()), interruptible=True)
    )


EFFECTS: dict[str, Effect] = {
    **commands.EFFECTS,
    "repeat": lambda host, _: tell(host, *_kit(host) if isinstance(host.question, ReadyQuestion) else ()),
    "about": commands.explain,
    "undo": _undo,
    "rules": _games_in_brief,
    "minutes": _take_length,
    "rounds": _take_length,
    "easy cards": _take_cards,
    "usual cards": _take_cards,
}
