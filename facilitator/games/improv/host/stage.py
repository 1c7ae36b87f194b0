"""A scene being played: the referee's calls become the game's moves."""

from collections.abc import Sequence

from facilitator.cards.deck import WrenchEffect
from facilitator.games.improv import decks
from facilitator.games.improv.host.nouns import Prompter
from facilitator.games.improv.referee.calls import Passing, SceneRules
from facilitator.games.improv.referee.scene import Scene
from facilitator.games.improv.referee.voices.voices import Voices
from facilitator.games.improv.rules import moves
from facilitator.games.improv.rules.state import IDENTITY_CRISIS, PITCH_IT, PROPS, STARE_DOWN, Improv
from facilitator.hearing.observations import Word
from facilitator.host.dealer import Dealer
from facilitator.language.nouns import spot
from facilitator.rules.shape import Move

SAVE_EVERY_S = 3
"""How much of the clock a crash can give back."""

_PASSING = {STARE_DOWN: Passing.STARE, PROPS: Passing.PROPS, PITCH_IT: Passing.PITCH}


def scene_rules(state: Improv) -> SceneRules:
    round, effect = state.round, state.wrench and state.wrench.effect
    survivors = (round.opener,) if round.number == PITCH_IT else round.survivors
    return SceneRules(
        _PASSING.get(round.number, Passing.ROTATION),
        survivors,
        onlookers=tuple(player for player in state.present if player not in survivors),
        allowances=state.allowances,
        disguised=round.number == IDENTITY_CRISIS or effect == WrenchEffect.DISGUISE,
        silent=effect == WrenchEffect.SILENT,
    )


def cast(state: Improv) -> tuple[tuple[str, ...], ...]:
    """A scene is refereed afresh when this changes."""
    return state.round.survivors, state.present


class Stage:
    def __init__(self, state: Improv, holder: str, voices: Voices, dealer: Dealer, now: float, id: int) -> None:
        self.scene = Scene(scene_rules(state), voices, holder, state.clock, now)
        self.id = id
        """Marks the utterances that began in this scene."""
        self.cast = cast(state)
        self.prompter = Prompter()
        self.anyone_spoke = False
        self.told = 0
        """Words of story since the last card was read."""
        self.buzzer: float | None = None
        on_table = state.plan.cards == "table" and state.round.number != PROPS
        self._any_noun = tuple(card.text for card in dealer.decks[decks.NOUNS]) if on_table else ()
        self._tail: tuple[str, str] = ("", "")

    def progress(self, state: Improv, now: float, *, exactly: bool = False) -> list[Move]:
        """What the game does not yet know of the floor and the clock."""
        scene = self.scene
        clocked = moves.Clocked(round(scene.seconds_left, 2))
        if state.scene and state.scene.holder != scene.holder:
            turn = scene.last_turn()
            # The floor passed when the words were said, which is a little before they were recognised.
            since = max(0.0, min(now, self.buzzer or now) - turn.end) if turn else 0.0
            return [clocked, moves.Passed(scene.holder, round(scene.seconds_left + min(since, SAVE_EVERY_S), 2))]
        return [clocked] if abs(state.clock - clocked.left) >= (0.005 if exactly else SAVE_EVERY_S) else []

    def nouns(self, state: Improv, player: str, words: Sequence[Word]) -> list[Move]:
        hand, texts = state.round.hand(player), [word.text for word in words]
        # A noun of two words may straddle two pieces of the story.
        before, self._tail = [self._tail[1]] if self._tail[0] == player else [], (player, texts[-1])
        said = [noun for noun in spot([*before, *texts], self._any_noun or hand.dealt) if noun not in hand.said]
        return [moves.NounsSaid(player, tuple(said))] if said else []
