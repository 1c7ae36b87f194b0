"""What the compère notices. She recalls a noun only when its owner can no longer play it, so no hand is given away."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass

from facilitator.games.improv.quips import CITATIONS, QUIPS, REMARKS
from facilitator.games.improv.rules import moves
from facilitator.games.improv.rules.chips import CHIPS
from facilitator.games.improv.rules.state import HAND, PITCH_IT, Improv
from facilitator.host.character.definition import Character, Details, GameSoFar, Occasion, standout
from facilitator.language.amounts import spoken
from facilitator.language.phrasing import counted
from facilitator.rules.shape import Ended, GetReady, RoundBegan, leaders
from facilitator.speaking.speech import Part

Past = GameSoFar[Improv]
RALLY, NARROW_ESCAPE_S, LAUGHTER_S, SHORT_PROP = 8, 3, 4, 3


@dataclass
class SceneNotes:
    round: int
    turns: list[tuple[str, list[str]]]
    """Each with the nouns heard in it."""
    thrower: str = ""
    """Of the wrench in force."""
    passed_at: float = 0
    out: moves.KnockedOut | None = None


def _scenes(past: Past) -> list[SceneNotes]:
    scenes: list[SceneNotes] = []
    number, thrower = 0, ""
    for fact in past.facts:
        scene = scenes[-1] if scenes and not scenes[-1].out and scenes[-1].round == number else None
        match fact:
            case RoundBegan():
                number, thrower = fact.number, ""
            case moves.SceneOpened(player):
                scenes.append(SceneNotes(number, [(player, [])]))
            case moves.Thrown(player):
                thrower = player
            case moves.Passed(player, left) if scene:
                scene.turns.append((player, []))
                scene.passed_at = left
            case moves.SceneResumed() if scene:
                scene.passed_at = 0
            case moves.NounsSaid(player, nouns) if scene:
                next((heard for who, heard in reversed(scene.turns) if who == player), []).extend(nouns)
            case moves.KnockedOut() if scene:
                # Whoever gave up in the middle of a scene is spared any comment.
                scene.out, scene.thrower, thrower = fact, "" if fact.reason == moves.CONCEDED else thrower, ""
    return scenes


def _scene_just_ended(find: Callable[[SceneNotes], Details | None]) -> Callable[[Past], Details | None]:
    def in_last(past: Past) -> Details | None:
        scenes = _scenes(past)
        ejection = past.last(moves.KnockedOut)
        return find(scenes[-1]) if scenes and scenes[-1].out is ejection and ejection.reason != moves.CONCEDED else None

    return in_last


def _any_scene(find: Callable[[SceneNotes], Details | None]) -> Callable[[Past], Details | None]:
    return lambda past: next(filter(None, map(find, _scenes(past))), None)


def _boomerang(scene: SceneNotes) -> Details | None:
    return {"players": (scene.thrower,)} if scene.out and scene.out.player == scene.thrower else None


def _narrow(scene: SceneNotes, seconds: float) -> bool:
    """Whether the buzzer caught someone who was given the floor with so little time."""
    return scene.out == moves.KnockedOut(scene.turns[-1][0], "timer") and 0 < scene.passed_at < seconds


def _hot_potato(scene: SceneNotes) -> Details | None:
    return {"players": (scene.turns[-2][0],)} if _narrow(scene, 1) else None


def _full_house(scene: SceneNotes) -> Details | None:
    players = [player for player, nouns in scene.turns if len(nouns) == HAND]
    return {"players": (players[0],)} if players and scene.round != PITCH_IT else None


def _rally(scene: SceneNotes) -> Details | None:
    passes = len(scene.turns) - 1
    return {"amount": passes} if passes >= RALLY else None


def _loose_end(past: Past) -> Details | None:
    """A printed card's noun is only a guess at what was in a hand, so it is never recalled."""

    def find(scene: SceneNotes) -> Details | None:
        nouns = [noun for player, heard in scene.turns if scene.out and player == scene.out.player for noun in heard]
        return {"noun": nouns[-1]} if nouns else None

    return _scene_just_ended(find)(past) if past.state.plan.cards == "app" else None


def _old_noun(past: Past) -> Details | None:
    state = past.state
    held = {noun for hand in state.round.hands.values() for noun in hand.dealt}
    old = [
        {"noun": noun, "round": spoken(scene.round)}
        for scene in _scenes(past)
        for _, nouns in scene.turns
        for noun in nouns
        if scene.round == state.round.number - 2 and noun not in held
    ]
    return old[0] if old and state.plan.cards == "app" else None


def _old_prop(past: Past) -> Details | None:
    *before, now = (fact.prop.lower().rstrip(".!?").split() for fact in past.all(moves.PropNamed))
    words = before[-1] if before and before[-1] != now else []
    # Only what was named as "a something" is sure to read well after "the".
    named = 1 < len(words) <= SHORT_PROP and words[0] in ("a", "an", "the")
    return {"prop": " ".join(words[1:])} if named else None


def _all_in(state: Improv) -> tuple[str, ...]:
    """The jokes about it are about chips."""
    paid = (player for player in state.round.survivors if state.round.takings.get(player, 0) < 0)
    return tuple(player for player in paid if state.plan.chips and not state.money[player])


def _few_all_in(past: Past) -> Details | None:
    players = _all_in(past.state)
    return {"players": players} if 0 < len(players) <= 2 else None


def _before_the_round(key: str, find: Callable[[Past], Details | None], commonplace: bool = False) -> Occasion:
    """The table is also asked to get ready after a scene in which nobody spoke, and wants no jokes then."""
    return Occasion(key, GetReady, lambda past: None if past.state.round.ejected else find(past), commonplace)


def _comeback(past: Past) -> Details | None:
    state = past.state
    if len(state.history) < 2 or len(first := leaders(state.history[-1])) > 1:
        return None
    before = state.history[-2]
    return {"players": first} if before.get(first[0]) == min(before.values()) < max(before.values()) else None


def _streak(past: Past) -> Details | None:
    *_, first, second, third = ["", "", "", *past.state.champions.values()]
    return {"players": (third,)} if first != second == third else None


def _stake(past: Past) -> tuple[int | None, int]:
    """The wager and the stack of whoever is about to pitch."""
    round = past.state.round
    return round.stakes.get(round.opener) if round.number == PITCH_IT else None, past.state.money[round.opener]


def _thumbs(past: Past) -> float:
    """The share that was up. A lone judge makes no crowd."""
    judged = past.last(moves.Judged)
    judges = sum(player != judged.player for player in past.state.present)
    return judged.up / judges if judges > 1 else 0


def _late_surge(past: Past) -> Details | None:
    state = past.state
    if state.round.number != PITCH_IT or len(state.history) < 2 or len(state.winners) > 1:
        return None
    before = state.history[-2]
    return {} if sum(money > before.get(state.winners[0], money) for money in before.values()) >= 2 else None


def _escape(past: Past) -> Details | None:
    escapes = ((scene.passed_at, scene.turns[-2][0]) for scene in _scenes(past) if _narrow(scene, NARROW_ESCAPE_S))
    left, player = min(escapes, default=(0, ""))
    return {"players": (player,), "seconds": counted(max(1, round(left)), "second")} if player else None


def _most(tally: Callable[[Past], Iterable[str]], least: int) -> Callable[[Past], Details | None]:
    return lambda past: standout(Counter(tally(past)), least)


def _when(test: Callable[[Past], object]) -> Callable[[Past], Details | None]:
    return lambda past: {} if test(past) else None


OCCASIONS = (
    Occasion("boomerang", moves.KnockedOut, _scene_just_ended(_boomerang)),
    Occasion("hot_potato", moves.KnockedOut, _scene_just_ended(_hot_potato)),
    Occasion("full_house", moves.KnockedOut, _scene_just_ended(_full_house)),
    Occasion("rally", moves.KnockedOut, _scene_just_ended(_rally)),
    Occasion("loose_end", moves.KnockedOut, _loose_end, commonplace=True),
    _before_the_round("everyone_in", _when(lambda past: _all_in(past.state) == past.state.round.survivors)),
    _before_the_round("all_in", _few_all_in),
    _before_the_round("comeback", _comeback),
    _before_the_round("streak", _streak),
    _before_the_round("small_change", _when(lambda past: {*past.state.round.takings.values()} == {-CHIPS["red"]})),
    _before_the_round("old_noun", _old_noun, commonplace=True),
    Occasion("old_prop", moves.PropNamed, _old_prop, commonplace=True),
    Occasion("everything_riding", moves.SceneOpened, _when(lambda past: _stake(past)[0] == _stake(past)[1])),
    Occasion("for_love", moves.SceneOpened, _when(lambda past: _stake(past)[0] == 0)),
    Occasion("every_thumb", moves.Judged, _when(lambda past: _thumbs(past) == 1)),
    Occasion("half_the_thumbs", moves.Judged, _when(lambda past: _thumbs(past) == 0.5)),
    Occasion("late_surge", Ended, _late_surge),
    Occasion("sign_off", Ended, lambda past: {}),
)

PRIZES: Mapping[str, Callable[[Past], Details | None]] = {
    "boomerang": _any_scene(_boomerang),
    "full_house": _any_scene(_full_house),
    "escape": _escape,
    "laughs": lambda past: standout(past.laughs, LAUGHTER_S),
    "survivor": _most(lambda past: past.state.champions.values(), 2),
    "mechanic": _most(lambda past: (fact.player for fact in past.all(moves.Thrown)), 2),
    "high_roller": lambda past: standout(
        {b.player: b.amount for b in sorted(past.state.bets, key=lambda b: b.amount)}, 100
    ),
    "wordsmith": _most(lambda past: (fact.player for fact in past.all(moves.NounsSaid) for _ in fact.nouns), HAND),
    "golden_thumb": lambda past: standout({fact.player: fact.up for fact in past.all(moves.Judged)}, 2),
}

COMPERE = Character(Part("ljspeech", 1.1, long_pace=1.0), QUIPS, OCCASIONS, REMARKS, PRIZES, CITATIONS)
