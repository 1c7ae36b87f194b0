"""Keeps the host's own sound off the tape, and as little else as it can."""

from collections import deque

import numpy as np

from facilitator.hearing.audio import Channels
from facilitator.room.live.device.messages import BLOCK_S
from facilitator.room.live.echo.path import Moment
from facilitator.room.live.echo.sieve import Sifted
from facilitator.room.protocol import Audio, Splice, TalkedOver, Unheard

Piece = Audio | Unheard | Splice | TalkedOver

# In blocks.
PRE_ROLL, LONG_PRE_ROLL = 8, 30
"""Kept from before a player stood out from the dying echo, or from the host's voice: a word starts softly."""
VOICE, STILL_VOICE, VOICE_WITHIN = 4, 3, 8
PROOF = 8
"""A voice must go so long without turning out to be the host's, after a leap in the delay."""
SHAKEN_FOR = 15
HANG = 40
"""How long the tape runs on under the host's voice after a player's, which is enough to end an utterance."""
LATELY = 110
"""As long as a read-back with its question."""
LONGEST_TAIL, DROWNED_FOR = 35, 8
MUFFLED = 0.1
"""The gain for what was held back when the host got through."""
# Ratios of power.
DIED_AWAY = 0.001
DROWNED = 20.0
"""A cue this many times weaker than a player's voice cannot be made out under it."""
RINGING, PEAK_FADE = 0.03, 0.9
"""Sound this far below a recent peak is only the room ringing; and what lasts of a peak into the next block."""


class Guard:
    def __init__(self) -> None:
        self.lull = 0
        """Blocks since a player was heard."""
        self._held: deque[Audio] = deque()
        self._votes: deque[bool] = deque(maxlen=VOICE_WITHIN)
        self._shut = self._still = self._speaking = self._spliced = False
        self._tail = self._player = self._drowned = self._hang = self._proving = self._shaken = 0
        self._missed = LATELY
        self._loudest = self._peak = 0.0

    @property
    def held(self) -> float:
        """Seconds taken in and not yet given out."""
        return len(self._held) * BLOCK_S

    @property
    def through(self) -> bool:
        """A player is being listened to, whatever the host is playing."""
        return self._hang > 0

    def before_speech(self) -> None:
        """The tape stands still from here, except while a player can be made out."""
        self._speaking = self._still = True
        self._spliced = False
        self._hang = min(self._hang, VOICE_WITHIN) if sum(self._votes) >= STILL_VOICE else 0
        self._missed = LATELY
        if not self._hang:  # The end of the answer that is being replied to.
            self._votes.clear()

    def after_speech(self) -> list[Piece]:
        """It stays still until the echo of what was just said has gone, unless a player is talking."""
        self._speaking = False
        self._shut = self._still = not self._hang
        self._tail = self._player = self._drowned = 0
        self._loudest = 0.0
        return [*[Splice()] * (not self._hang), *[TalkedOver()] * (self._missed < LATELY)]

    def admit(self, moment: Moment, sifted: Sifted, channels: Channels | None = None, *, through: bool) -> list[Piece]:
        """`through` is whether to listen through the host's sound, where that can be done."""
        if self._held and sifted.before is not None and through and sifted.trusted:
            self._held[-1] = Audio(sifted.before)
        self._held.append(Audio(moment.heard, channels=None if moment.audible else channels))
        self._shaken = SHAKEN_FOR if sifted.shaken else max(0, self._shaken - 1)
        through &= sifted.trusted and not self._shaken
        disowned: list[Piece] = [TalkedOver()] if self._speaking and self._hang and not through else []
        self._listen(sifted, through)
        # A block is cleaned only once the next is in.
        unclean = through and sifted.before is not None and (self._speaking or moment.audible)
        if self._hang:
            self._shut = self._spliced = False
            self._still = self._speaking
            missed = self._speaking and self._missed < LATELY  # It must be known of before what follows it is heard.
            self._missed += LATELY * missed
            return [*[TalkedOver()] * missed, *self._give(keep=unclean)]
        if self._speaking or (self._still and moment.coming):
            self._shut = True
            return [*disowned, *self._splice(), *self._withhold(LONG_PRE_ROLL if through else 0)]
        return self._around_echo(moment, through) if self._shuts(moment) or self._shut else self._give(keep=unclean)

    def _listen(self, sifted: Sifted, through: bool) -> None:
        self._peak = max(sifted.power * sifted.player, PEAK_FADE * self._peak)
        if sifted.suspect:
            self._votes.clear()
            self._proving = 0
            if not self._hang and self._speaking:
                self._held = deque(Audio(audio.samples * np.float32(MUFFLED)) for audio in self._held)
        self._votes.append(sifted.player and sifted.power > RINGING * self._peak)
        voice = sum(self._votes) >= (STILL_VOICE if self._hang else VOICE)
        self.lull = 0 if voice else self.lull + 1
        self._proving = self._proving + 1 if through and (voice or self._proving) and not self._hang else 0
        proven = self._proving > (PROOF if self._speaking else 0) or (self._hang and voice and self._votes[-1])
        self._hang = 0 if not through else HANG if proven else max(0, self._hang - 1)
        self._missed = 0 if voice and not through else self._missed + 1

    def _shuts(self, moment: Moment) -> bool:
        """Whether a cue is sounding that could be taken for a player."""
        self._player = self._player + 1 if moment.player else 0
        drowns = self._player >= 2 and moment.power > DROWNED * moment.echo and not self._still
        self._drowned = DROWNED_FOR if drowns else max(0, self._drowned - 1)
        if not (moment.arriving and moment.audible) or self._drowned:
            return False
        self._loudest = max(moment.echo, self._loudest if self._shut else 0)
        self._shut, self._tail = True, -1
        return True

    def _around_echo(self, moment: Moment, through: bool) -> list[Piece]:
        self._tail += 1
        if not self._tail:
            return self._withhold(PRE_ROLL if through else 0)
        pre_roll = LONG_PRE_ROLL // 2 if through and self._still and any(self._votes) else PRE_ROLL
        if self._player >= 2:
            return self._open(pre_roll, fade=not through)
        self._loudest = max(moment.echo, self._loudest)
        if not moment.audible or moment.echo < DIED_AWAY * self._loudest or self._tail >= LONGEST_TAIL:
            return self._open(pre_roll if moment.player or any(self._votes) else 2, fade=not through)
        return self._withhold(LONG_PRE_ROLL if through and self._still else PRE_ROLL)

    def _open(self, keep: int, *, fade: bool) -> list[Piece]:
        tape = self._withhold(keep)
        samples = np.concatenate([audio.samples for audio in self._held])
        # The oldest part holds the most echo and the least of the player.
        early = fade * len(samples) * max(0, len(self._held) - 4) // len(self._held)
        samples[:early] *= np.linspace(0.2, 1, early, dtype=np.float32)
        self._held.clear()
        self._shut = self._still = False
        return [*tape, Audio(samples)]

    def _give(self, keep: int) -> list[Piece]:
        return [self._held.popleft() for _ in range(len(self._held) - keep)]

    def _withhold(self, keep: int) -> list[Piece]:
        dropped = len(self._give(keep))
        return [Unheard(dropped * BLOCK_S)] if dropped and not self._still else []

    def _splice(self) -> list[Piece]:
        """Once each time that the tape comes to a stand."""
        if self._hang or self._spliced:
            return []
        self._spliced = True
        return [Splice()]
