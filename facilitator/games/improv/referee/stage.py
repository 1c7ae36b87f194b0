"""A scene being played: what it decides, in the terms of the game."""

from collections.abc import Sequence

from facilitator.cards.deck import WrenchEffect
from facilitator.games.improv import decks
from facilitator.games.improv.host.host import ImprovHost, nouns_aloud
from facilitator.games.improv.referee import calls
from facilitator.games.improv.referee.calls import Passing, SceneRules
from facilitator.games.improv.referee.prompter import Prompter
from facilitator.games.improv.referee.repetition import earlier_use
from facilitator.games.improv.referee.scene import Scene
from facilitator.games.improv.referee.voices.voices import Voices
from facilitator.games.improv.rules import moves
from facilitator.games.improv.rules.state import IDENTITY_CRISIS, NOUNS_A_TURN, PITCH_IT, PROPS, STARE_DOWN, Improv
from facilitator.hearing.observations import Activity, Sound, Utterance, Word
from facilitator.language.nouns import spot
from facilitator.language.phrasing import sentence
from facilitator.rules.shape import Move

SAVE_EVERY_S = 3
"""How much of the clock a crash can give back."""

QUOTED_WORDS = 12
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


class Stage:
    def __init__(self, host: ImprovHost, voices: Voices) -> None:
        state = host.state
        self.id = host.scene_id or 0
        self.scene = Scene(scene_rules(state), voices, _holder(state), state.clock, host.now)
        self._prompter = Prompter()
        self._anyone_spoke = False
        self._buzzer: float | None = None
        on_table = state.plan.cards == "table" and state.round.number != PROPS and not state.own_box
        self._any_noun = tuple(card.text for card in host.script.dealer.decks[decks.NOUNS]) if on_table else ()
        self._tail: tuple[str, str] = ("", "")
        self._held = False

    def run(self, host: ImprovHost) -> None:
        """Go on after a hold, during which a wrench may have been thrown or the floor given away."""
        if not self._held:
            return
        self._held, holder = False, _holder(host.state)
        self.scene.change(scene_rules(host.state))
        self.scene.start(host.now)
        if holder != self.scene.holder and self.scene.hand_to(holder, host.now):
            self._prompter.floor_passed(holder)

    def hold(self, host: ImprovHost, at: float) -> list[object]:
        self.scene.stop(at)
        return self._stopped(host.state, at)

    def observe(self, host: ImprovHost, activity: Activity, *, leftover: bool) -> list[object]:
        self._anyone_spoke |= activity.sound != Sound.QUIET and not leftover
        self._prompter.observe(activity)
        return self._in_game_terms(host, self.scene.observe(activity))

    def story(self, host: ImprovHost, utterance: Utterance) -> list[object]:
        self._anyone_spoke |= bool(utterance.words)
        return self._in_game_terms(host, self.scene.story(utterance))

    def rule(self, host: ImprovHost, *, heard_all: bool) -> list[object]:
        return self._in_game_terms(host, self.scene.rule(heard_all=heard_all))

    def _in_game_terms(self, host: ImprovHost, made: Sequence[calls.Call]) -> list[object]:
        state, prompter, given = host.state, self._prompter, list[object]()
        for call in made:
            match call:
                case calls.Told(player, words):
                    given.append(calls.Noted(self._nouns(state, player, words), len(words)))
                    continue
                case calls.FloorPassed(player):
                    prompter.floor_passed(player)
                case calls.Nudge(player) if player == prompter.untold and nouns_aloud(host, player):
                    given += self._prompt(host)
                    continue
                case calls.TimeUp():
                    self._buzzer = host.now
                case calls.Ejection() | calls.Doubt() | calls.PitchOver():
                    return [*given, *self._stopped(state, host.now), call]
            given.append(call)
        given += self._progress(state, host.now, SAVE_EVERY_S)
        if calls.WordsNeeded() not in made and prompter.is_time(self.scene, host.now):
            given += self._prompt(host)
        return given

    def _prompt(self, host: ImprovHost) -> list[object]:
        self._prompter.told()
        if not host.script.equipment.screen and host.state.round.number in NOUNS_A_TURN and not self._any_noun:
            self.scene.prompted()
        return [calls.NounsWanted(self.scene.holder)]

    def _stopped(self, state: Improv, now: float) -> list[object]:
        scene, self._held = self.scene, True
        turns = scene.turns
        last = turns[-2] if turns[1:] else None
        like_it = last and state.round.number == PROPS and earlier_use(last, turns, state.round.setting)
        spoken = next((turn for turn in reversed(turns) if turn.words), None)
        quotes = _quote(last), _quote(like_it or None), _quote(spoken)
        evidence = calls.Evidence(scene.longest_pause(), scene.fillers(), *quotes, self._anyone_spoke)
        return [calls.Stopped(evidence), *self._progress(state, now, 0.005)]

    def _progress(self, state: Improv, now: float, worth_saving: float) -> list[object]:
        scene = self.scene
        clocked = moves.Clocked(round(scene.seconds_left, 2))
        if _holder(state) != scene.holder:
            turn = scene.last_turn()
            # The floor passed when the words were said, which is a little before they were recognised.
            since = max(0.0, min(now, self._buzzer or now) - turn.end) if turn else 0.0
            passed = moves.Passed(scene.holder, round(scene.seconds_left + min(since, SAVE_EVERY_S), 2))
            return [calls.Noted([clocked, passed])]
        return [calls.Noted([clocked])] * (abs(state.clock - clocked.left) >= worth_saving)

    def _nouns(self, state: Improv, player: str, words: Sequence[Word]) -> list[Move]:
        hand, texts = state.round.hand(player), [word.text for word in words]
        # A noun of two words may straddle two pieces of the story.
        before, self._tail = [self._tail[1]] if self._tail[0] == player else [], (player, texts[-1])
        said = [noun for noun in spot([*before, *texts], self._any_noun or hand.dealt) if noun not in hand.said]
        return [moves.NounsSaid(player, tuple(said))] if said else []


def _holder(state: Improv) -> str:
    return state.scene.holder if state.scene else ""


def _quote(turn: calls.Turn | None) -> calls.Quote | None:
    words = " ".join(word.text for word in turn.words[-QUOTED_WORDS:]) if turn else ""
    return calls.Quote(turn.player, sentence(words)) if turn else None
