"""The words of a scene: turning them into evidence, and keeping track of whose they were."""

from collections.abc import Callable
from dataclasses import replace
from itertools import takewhile

from facilitator.games.improv.referee.calls import Passing, SceneRules, Turn
from facilitator.games.improv.referee.clock import INSTANT
from facilitator.games.improv.referee.floor.belief import Timeline, Trail
from facilitator.games.improv.referee.floor.evidence import CuedStory, Evidence, HandOff, Slice, Voice
from facilitator.games.improv.referee.floor.handoffs import Candidate, candidates
from facilitator.games.improv.referee.remarks import is_filler, is_heckle, is_story, news
from facilitator.games.improv.referee.soundtrack import BREATH_S, Soundtrack
from facilitator.hearing.observations import SURE, Sound, Utterance, Word

SLIP_S = 0.45
"""How far a recogniser's word times may be from the sound."""
ECHO_WORDS = 30
"""How far back a heckler may pick a word up from."""
PLAIN_WORDS = 3
"""Fewer small words than this may be a use of the prop, misheard."""


class Story:
    def __init__(self, timeline: Timeline, soundtrack: Soundtrack) -> None:
        self._timeline = timeline
        self._soundtrack = soundtrack
        self._words: list[tuple[Word, str | None]] = []
        self._exact: list[Utterance] = []
        self._unfinished: Utterance | None = None
        """The last piece, if no pause has followed it yet."""
        self._soundless: list[tuple[Word, str | None]] = []
        self._no_use: set[Word] = set()

    def add(self, utterance: Utterance, rules: SceneRules, buzzer: float) -> tuple[list[Word], list[HandOff]]:
        """Give the floor its evidence. Returns the words that were story, and the hand-offs made in time."""
        earlier, self._unfinished = self._unfinished, None
        if not utterance.words:
            return [], self._finish(earlier, rules, buzzer) if earlier and utterance.finished else []

        def pause_after(word: Word) -> bool:
            pauses = self._soundtrack.pauses(word.end - SLIP_S / 2, word.end + SLIP_S)
            return (utterance.finished and word is utterance.words[-1]) or any(gap >= BREATH_S for _, gap in pauses)

        paused = pause_after(utterance.words[-1])
        found = list(candidates(utterance, earlier.words if earlier else (), pause_after, rules))
        if not paused and not (found and found[-1].ends_turn and found[-1].words[-1] is utterance.words[-1]):
            self._unfinished = utterance
        handing = [word for candidate in found if candidate.ends_turn for word in candidate.words]
        words = [word for word in utterance.words if not any(word is other for other in handing)]
        story = [word for word in words if is_story(word)]
        whole, heckle = paused and not earlier, False
        if story and whole and rules.passing is Passing.PROPS and not news(story, rules.players):
            if utterance.exact or (utterance.confidence >= SURE and len(story) >= PLAIN_WORDS):
                self._no_use.update(story)
            story = []
        elif story and whole and rules.passing is not Passing.PROPS:
            heckle = is_heckle(story, [*rules.players, *(word.text for word, _ in self._words[-ECHO_WORDS:])])

        if utterance.exact:
            self._exact.append(utterance)
            self._timeline.revise(utterance.start - INSTANT, utterance.end + INSTANT, _unless_by_ear)
            if story and utterance.start <= buzzer:
                count = len(story) if utterance.finished else len(story) + 1
                self._timeline.add(CuedStory(utterance.start, utterance.speaker, count, heckle))
        elif not story and utterance.end - utterance.start <= 1.0 * len(utterance.words) + 0.5:
            self._timeline.revise(utterance.start - 0.1, utterance.end, _marked(story=False))
        elif heckle:
            self._timeline.revise(utterance.start - 0.1, utterance.end, _marked(heckle=True))

        words = [word for word in words if word.start <= buzzer]
        self._words += [(word, utterance.speaker) for word in words]
        if utterance.confidence >= SURE:
            self._soundless += [(word, utterance.speaker) for word in words if self._unheard(word, utterance)]
        return words, self._hand_on(found, utterance, rules, buzzer)

    def may_count(self, word: Word) -> bool:
        """Whether the word may have been part of a turn, rather than a filler or plainly no use of the prop."""
        return is_story(word) and word not in self._no_use

    def _unheard(self, word: Word, utterance: Utterance) -> bool:
        """Whether nothing in the sound stands for this word, so that it has to restart the silence count itself."""
        return utterance.exact or not self._soundtrack.seconds(Sound.SPEECH, word.start - SLIP_S, word.end + SLIP_S)

    def _finish(self, piece: Utterance, rules: SceneRules, buzzer: float) -> list[HandOff]:
        """Nothing followed the last piece after all, so its last word ended the talk."""
        found = [one for one in candidates(piece, (), lambda _: True, rules) if one.words[-1] is piece.words[-1]]
        return self._hand_on(found, piece, rules, buzzer)

    def _hand_on(self, found: list[Candidate], utterance: Utterance, rules: SceneRules, buzzer: float) -> list[HandOff]:
        in_time = [candidate for candidate in found if candidate.words[-1].end <= buzzer + INSTANT]
        hand_offs = [self._hand_off(candidate, utterance, buzzer) for candidate in in_time]
        for hand_off in hand_offs:
            if hand_off.to not in rules.onlookers:
                self._timeline.add(hand_off)
        return [hand_off for hand_off in hand_offs if not hand_off.in_passing]

    def _hand_off(self, candidate: Candidate, utterance: Utterance, buzzer: float) -> HandOff:
        at = word_end = candidate.words[-1].end
        if candidate.ends_turn and not utterance.exact:
            at = min(self._sound_ended(candidate, utterance), buzzer)
        return HandOff(at, word_end, candidate.to, utterance.exact, utterance.speaker, not candidate.ends_turn)

    def _sound_ended(self, candidate: Candidate, utterance: Utterance) -> float:
        """The word's own time will not do: its tail would count as the next player's story."""
        word = candidate.words[-1]
        if utterance.finished and word is utterance.words[-1]:
            pauses = self._soundtrack.pauses(word.end - SLIP_S, word.end + 2 * SLIP_S)
            return pauses[-1][0] if pauses else word.end
        pauses = self._soundtrack.pauses(middle(word), word.end + SLIP_S)
        return min((start for start, _ in pauses), key=lambda start: abs(start - word.end), default=word.end)

    def cut(self, at: float) -> None:
        self._words = [(word, speaker) for word, speaker in self._words if middle(word) <= at]
        self._soundless = [(word, speaker) for word, speaker in self._soundless if middle(word) <= at]
        self._unfinished = None

    def cued(self, start: float, end: float) -> Utterance | None:
        """The latest typed or cued utterance that reaches into this span."""
        return next((cue for cue in reversed(self._exact) if cue.start <= end and cue.end >= start), None)

    def last_word(self, by: tuple[str, ...], before: float) -> float:
        """When the last word ended that may have been theirs, of those that made no sound of speech."""
        ends = (
            word.end for word, speaker in reversed(self._soundless) if speaker in (None, *by) and word.start <= before
        )
        return next(ends, float("-inf"))

    def turns(self, changes: list[Trail], now: float) -> list[Turn]:
        starts = [change for change in changes if not change.before or change.before.holder != change.holder]
        words: list[list[Word]] = [[] for _ in starts]
        for word, speaker in self._words:
            if (player := teller(word, speaker, changes)) is not None:
                own = [index for index, start in enumerate(starts) if start.holder == player]
                words[max((index for index in own if starts[index].at <= middle(word)), default=own[0])].append(word)
        ends = [start.at for start in starts[1:]] + [max(now, starts[-1].at)]
        return [
            Turn(start.holder, start.at, end, tuple(told)) for start, end, told in zip(starts, ends, words, strict=True)
        ]


def teller(word: Word, speaker: str | None, changes: list[Trail]) -> str | None:
    """Whose story the word was part of; None for an aside."""
    time = middle(word)
    # A typed line has no length, so it shares its instant with the hand-offs on either side of it.
    current = [change for change in changes if change.at < time - INSTANT][-1:]
    current += [change for change in changes if abs(change.at - time) <= INSTANT]
    for change in current or changes[:1]:
        if (speaker or change.speaker) == change.holder:
            return change.holder
    return None


def trailing_fillers(turn: Turn) -> list[Word]:
    return list(takewhile(is_filler, reversed(turn.words)))[::-1]


def middle(word: Word) -> float:
    return (word.start + word.end) / 2


def _unless_by_ear(evidence: Evidence) -> Evidence | None:
    return None if isinstance(evidence, Slice | Voice) else evidence


def _marked(*, story: bool = True, heckle: bool = False) -> Callable[[Evidence], Evidence]:
    return lambda piece: replace(piece, story=story, heckle=heckle) if isinstance(piece, Slice) else piece
