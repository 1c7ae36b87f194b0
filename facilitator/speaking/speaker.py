"""Text to sound, as soon as possible and whatever breaks: Piper, else the system voice, else no voice."""

import threading
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent import futures
from concurrent.futures import Future
from contextlib import suppress

from facilitator.hearing.audio import Clip
from facilitator.lines.troubles import NEW_VOICE, NO_VOICE
from facilitator.models.manifest import manifest
from facilitator.plumbing import paths
from facilitator.plumbing.errors import BadInput, FacilitatorError
from facilitator.speaking.cache import SpeechCache
from facilitator.speaking.engine import Engine, amplified, tightened
from facilitator.speaking.piper import MODELS, Piper
from facilitator.speaking.speech import Part, PiperVoiceName, VoiceChoice
from facilitator.speaking.system import SystemVoice
from facilitator.speaking.text import sentences

SLOWEST, FASTEST = 0.5, 2.0
RATE_STEP = 1.15
QUIETEST_DB, LOUDEST_DB, STEP_DB = -20, 8, 4
_USUAL = Part()


class Speaker:
    """Safe to use from any thread. `remark` is called on the one that is rendering, once for each change of voice."""

    def __init__(
        self,
        voice: VoiceChoice = "piper",
        rate: float = 1.0,
        remark: Callable[[str], None] = lambda _: None,
        part: Part = _USUAL,
    ) -> None:
        if not SLOWEST <= rate <= FASTEST:
            raise BadInput(f"The speaking rate must be between {SLOWEST} and {FASTEST}, not {rate}.")
        self._choice, self._rate, self._remark, self._part = voice, rate, remark, part
        self._decibels = 0
        self._cache = SpeechCache(paths.cache_dir() / "speech")
        self._changed = threading.Condition()
        self._engines: list[Engine] = [SystemVoice()]
        """The voice in use, then those to fall back on. Empty when there is none, or after `close`."""
        self._news: str | None = None
        self._queue: deque[str] = deque()
        self._under_way: tuple[str, Future[Clip]] | None = None
        self._wanted_now = 0
        if voice != "system":
            try:
                self._engines.insert(0, Piper(_at_hand(part.voice) if voice == "piper" else voice))
            except (FacilitatorError, OSError):
                self._news = NEW_VOICE
        threading.Thread(target=self._work_ahead, name="render ahead", daemon=True).start()

    def render(self, text: str) -> Iterator[Clip]:
        """A clip for each sentence, with no silence around it. There are none when no voice works."""
        for sentence in sentences(text):
            clip = self._sound(sentence)
            # Held until now, so that two voices failing in a row make one remark, and a true one.
            with self._changed:
                news, self._news = self._news, None
            if news:
                self._remark(news)
            if clip:
                yield amplified(tightened(clip), self._decibels)

    def prepare(self, texts: Sequence[str]) -> None:
        """Render these when nothing is wanted sooner, in place of whatever was asked for before."""
        lines = [sentences(text) for text in texts]
        # Openings come first: once a line has begun, the rest can be rendered while it plays.
        order = [line[0] for line in lines if line] + [sentence for line in lines for sentence in line[1:]]
        with self._changed:
            self._queue = deque(dict.fromkeys(order))
            self._changed.notify_all()

    def cast(self, part: Part) -> None:
        """Sound like this from the next line on. A voice that the table chose is kept, and only changes its pace."""
        self._part, voice = part, _at_hand(part.voice)
        with self._changed:
            old = next(iter(self._engines), None)
            if self._choice == "piper" and isinstance(old, Piper) and old.voice != voice:
                with suppress(FacilitatorError, OSError):
                    self._engines = [Piper(voice), *self._engines[1:]]
                    old.close()  # Two voices at once would cost another 150 MB.

    def tune(self, louder: int = 0, faster: int = 0) -> bool:
        """By so many steps, up or down. False when there is no further to go."""
        before = self._decibels, self._rate
        self._decibels = min(max(self._decibels + STEP_DB * louder, QUIETEST_DB), LOUDEST_DB)
        self._rate = min(max(self._rate * RATE_STEP**faster, SLOWEST), FASTEST)
        return (self._decibels, self._rate) != before

    def close(self) -> None:
        with self._changed:
            engines, self._engines, self._news = self._engines, [], None
            self._changed.notify_all()
        for engine in engines:
            engine.close()

    def _pace(self, sentence: str) -> float:
        return round(self._rate * self._part.pace_of(sentence), 2)

    def _sound(self, sentence: str) -> Clip | None:
        while engine := next(iter(self._engines), None):
            pace = self._pace(sentence)
            if clip := self._cache.get(_key(engine, sentence, pace)) or self._render_now(engine, sentence, pace):
                return clip
            self._give_up(engine)
        return None

    def _render_now(self, engine: Engine, sentence: str, pace: float) -> Clip | None:
        key = _key(engine, sentence, pace)
        with self._changed:
            self._wanted_now += 1
            under_way = self._under_way
        try:
            tries = [engine.submit(sentence, pace, ahead=False)]
            # Work ahead on this very sentence may be nearly done or may be starved, so the two race.
            if under_way and under_way[0] == key:
                tries.append(under_way[1])
            for done in futures.as_completed(tries, timeout=engine.patience):
                if not done.exception():
                    self._cache.put(key, done.result())
                    return done.result()
        except TimeoutError:
            pass
        finally:
            with self._changed:
                self._wanted_now -= 1
                self._changed.notify_all()
        return None

    def _give_up(self, engine: Engine) -> None:
        engine.close()
        with self._changed:
            if engine in self._engines:
                self._engines = self._engines[1:]
                self._news = NEW_VOICE if self._engines else NO_VOICE
                self._changed.notify_all()

    def _work_ahead(self) -> None:
        while True:
            self._cache.prune()
            with self._changed:
                if not self._engines:
                    return
                if self._wanted_now or not self._queue:
                    self._changed.wait()
                    continue
                engine, sentence = self._engines[0], self._queue.popleft()
            pace = self._pace(sentence)
            key = _key(engine, sentence, pace)
            if self._cache.get(key):
                continue
            future = engine.submit(sentence, pace, ahead=True)
            self._under_way = key, future
            # Being slow here is no fault, and a real one shows when the sentence is wanted.
            if not future.exception():
                self._cache.put(key, future.result())
            self._under_way = None


def _key(engine: Engine, sentence: str, pace: float) -> str:
    return f"{engine.name}\n{pace:g}\n{sentence}"


def _at_hand(voice: PiperVoiceName) -> PiperVoiceName:
    """A character whose voice was never fetched borrows the usual one, so that no game waits for a download."""
    return voice if manifest()[MODELS[voice]].ready else _USUAL.voice
