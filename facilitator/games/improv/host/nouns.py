"""Nouns with no screen to show them: three as a turn begins, and again for whoever asks."""

from collections import deque

from facilitator.games.improv.referee.remarks import is_filler
from facilitator.games.improv.referee.scene import Scene
from facilitator.games.improv.rules.state import NOUNS_A_TURN, PITCH_IT, Improv
from facilitator.hearing.observations import Activity, Sound
from facilitator.host.game_host import GameHost
from facilitator.host.table_changes import ask_who
from facilitator.host.wording import Wording
from facilitator.language.phrasing import listed
from facilitator.language.words import any_of
from facilitator.speaking.speech import Line
from facilitator.understanding.interruptions import Interruption
from facilitator.understanding.outline import Outline, guessing, outline

AT_A_TIME = 3
"""As many as anyone can keep in their head while telling a story."""
TAIL_S = 0.3
"""The last speaker is heard for this long after their last word."""
BEGUN_S = 0.7
"""Less speech than this is a "right" or an "um", and no start on the story."""
HUSH_S = 0.3

_WANTING = r"(what|whats|which|tell|read|give|remind|repeat|say|forg[oe]t\w*|remember|need|have|get|hear|want|show)"
_WHICH = "(two |three )?(other |last |shared |communal )?"
_ASKS = any_of(rf"""
    {_WANTING}( \S+){{0,4}}? (my|@|his|her|our|the) {_WHICH}(nouns?|nowns|words?|hand)
    ^(and )?(my|@) (nouns|words)( again| please)*$|^(nouns|words) for (@|me)
    (what|which) (nouns?|words?) (\S+ ){{1,2}}?(i|@|left|mine)
    what (do|does|did) (i|@) (have|need) to (use|say|get in)|(give|read|tell) (me|@) (some |three )?(nouns|words)
""")


def few(player: str, state: Improv, say: Wording) -> list[Line]:
    left = state.round.hand(player).left[:AT_A_TIME]
    return [say("hand", player=player, nouns=listed(left))] if left and state.round.number in NOUNS_A_TURN else []


def aloud(host: GameHost[Improv], player: str) -> list[Line]:
    return [] if host.script.screen() else few(player, host.state, host.wording)


def no_screen(host: GameHost[Improv], _: Interruption) -> None:
    """A terminal counts as a screen, though its laptop may be across the room."""
    host.script.screen = lambda: False
    holder = host.state.scene and host.state.scene.holder
    host.tell(host.wording("hands_aloud"), *aloud(host, holder) if holder else ())


class Prompter:
    """Finds the moment to give the new holder their nouns: a hush before they have begun."""

    def __init__(self) -> None:
        self._sounds: deque[Activity] = deque(maxlen=200)
        self.untold: str | None = None
        self.waiting = False

    def observe(self, activity: Activity) -> None:
        if activity.sound != Sound.QUIET:
            self._sounds.append(activity)

    def floor_passed(self, player: str) -> None:
        self.untold, self.waiting = player, True

    def told(self) -> None:
        self.untold, self.waiting = None, False

    def is_time(self, scene: Scene, now: float) -> bool:
        if not (self.waiting and scene.running and scene.seconds_left > 0):
            return False
        turn = scene.turns[-1]
        since = [sound for sound in self._sounds if sound.start >= turn.start + TAIL_S]
        spoken = sum(sound.end - sound.start for sound in since if sound.sound == Sound.SPEECH)
        words = [word for word in turn.words if not is_filler(word)]
        self.waiting &= turn.player == self.untold and spoken < BEGUN_S and len(words) < 2
        return self.waiting and (not since or now - since[-1].end >= HUSH_S)


def give(host: GameHost[Improv], scene: Scene, prompter: Prompter) -> None:
    prompter.told()
    if lines := aloud(host, scene.holder):
        host.talk.out += lines
        scene.prompted()


def asks_for_nouns(said: Outline) -> bool:
    said = guessing(said)
    call_out = said.find("use|used|say|said|check|enough|missed", asserted=False) and said.find(
        "didnt|not|never|check|did|missed", asserted=False
    )
    return bool(said.find(_ASKS, asserted=False)) and not call_out


def answer(host: GameHost[Improv], found: Interruption) -> None:
    state, say = host.state, host.wording
    said = guessing(outline(found.rest or found.utterance.text, host.names))
    named = next(iter(said.players()), None)

    def tell(player: str) -> None:
        hand = state.round.hand(player)
        if player not in state.round.survivors:
            return host.tell(say("not_in_round", player=player))
        if state.round.number == PITCH_IT and not hand.dealt:
            return host.tell(say("hand_at_pitch"), say("communal", nouns=listed(state.round.communal)))
        if state.round.number == PITCH_IT:
            return host.tell(say("hand", player=player, nouns=listed(hand.left or hand.dealt)))
        return host.tell(*few(player, state, say) or [say("hand_used", player=player)])

    if state.round.number not in (0, *NOUNS_A_TURN, PITCH_IT):
        return host.tell(say("no_nouns"))
    if state.plan.cards == "table":
        return host.tell(say("hands_held"))
    if not any(hand.dealt for hand in state.round.hands.values()):
        return host.tell(say("hands_not_dealt"))
    if player := named or host.speaker_of(found.utterance) or (state.scene and state.scene.holder):
        return tell(player)
    return ask_who(host, "ask_whose_nouns", state.round.survivors, tell)
