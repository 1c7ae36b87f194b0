"""The networks that turn prints and bearings into evidence: their examples, and how they are fitted.

"print" and "move" are fitted together through a small copy of the floor's filter, so they learn how little each of many
overlapping prints adds. "span" is fitted by itself, to give a true chance for one stretch of talk.
"""

from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

import numpy as np
import torch

from benchmarks.party.evening import NAMES, PEEK, SCENE_S, Evening, Played
from benchmarks.party.sitting import Habits, Sitting, frames
from facilitator.games.improv.referee.floor import guesses
from facilitator.games.improv.referee.floor.by_ear import move_clues
from facilitator.games.improv.referee.floor.evidence import Slice
from facilitator.games.improv.referee.floor.guesses import Seating
from facilitator.games.improv.referee.soundtrack import Soundtrack
from facilitator.hearing.audio import FRAME_S
from facilitator.host.referee import Clues
from script.refereeing.fitting import Network, descend

MOST = len(NAMES)
NOBODY = MOST
LIKENESSES = ("voice", "timbre", "ripple", "direction")


@dataclass
class Lesson:
    """One scene. Players are numbered in the order of its rules, so the opener is 0."""

    takers: list[list[int]]
    slices: list[Slice] = field(default_factory=list)
    moves: list[Clues] = field(default_factory=list)
    truth: list[tuple[int, int]] = field(default_factory=list)
    """The holder and the speaker of each slice."""
    prints: list[tuple[float, list[Clues]]] = field(default_factory=list)
    spans: list[tuple[list[Clues], int]] = field(default_factory=list)


def lessons(evening: Evening, rng: np.random.Generator) -> Iterator[Lesson]:
    habits = Habits.any(rng)
    sitting = Sitting(evening, habits, lambda *_: [], rng)
    for played in evening.scenes:
        if (lesson := _lesson(evening, sitting, played, rng)).slices:
            yield lesson
        # The referee learns from the turns that it is sure of, and now and then from the wrong one.
        for turn in played.turns:
            player = turn.player if rng.random() < 0.98 else str(rng.choice(played.survivors))
            if rng.random() < (0.15 if habits.skipped else 0.6) and turn.end > turn.start + 2:
                sitting.voices.places.learn(player, turn.start + 0.5, turn.end - 0.7)
                if not sitting.rules(played).disguised:
                    sitting.voices.improve(player, turn.start + 0.5, turn.end - 0.7)


def _lesson(evening: Evening, sitting: Sitting, played: Played, rng: np.random.Generator) -> Lesson:
    voices, rules, track = sitting.voices, sitting.rules(played), Soundtrack()
    seating, players = Seating(rules, voices), rules.players
    lesson = Lesson([[*map(players.index, seating.takers(one))] if one in rules.survivors else [] for one in players])

    def speaker(start: float, end: float) -> int:
        heard = Counter(filter(None, evening.speakers[int(start / FRAME_S) : int(end / FRAME_S) + 1]))
        return players.index(heard.most_common(1)[0][0]) if heard else NOBODY

    def span(start: float, end: float) -> None:
        if prints := voices.within(start, end):
            rows = voices.clues(prints, start, end, players, rules.disguised, rng.random() < 0.9)
            lesson.spans.append((rows, speaker(prints[0].start, prints[-1].end)))

    numbers = frames(played.start, SCENE_S)
    last = numbers[-rng.integers(1, 60)] // PEEK * PEEK
    for number in range(numbers[0], last + 1):
        *heard, activity = evening.heard[number]
        known = voices.observed
        sitting.hear(voices, heard + (evening.peeks[number] if number == last else []))
        for one in voices.latest(known):
            if one.start >= played.start - 0.1 and any(map(voices.knows, players)):
                rows = voices.clues([one], one.start, one.end, players, rules.disguised)
                lesson.prints.append(((one.start + one.end) / 2, rows))
        lesson.slices += filter(None, [track.add(activity, trusted=True)])
    now = (last + 1) * FRAME_S
    for talk in lesson.slices:
        holder = [turn.player for turn in played.turns if turn.start <= max(talk.at + 0.1, played.turns[0].start)][-1]
        lesson.truth.append((players.index(holder), speaker(talk.at, talk.at + 0.2)))
        lesson.moves.append(move_clues(voices, seating, talk, played.start, now))
    for start, end in track.talk(played.start, now):
        span(start, min(end, start + 2))
    for end in rng.uniform(played.start + 1, now, 10):
        span(max(played.start, end - rng.choice([0.7, 1.2, 2.2, 5])), end)
    for seconds in 0.4, 0.7, 1.2:
        span(now - seconds, now)
    return lesson


def _for_each_player(examples: Sequence[list[Clues]]) -> tuple[Network, torch.Tensor, torch.Tensor]:
    """A network for them, their clues as (examples, `MOST`, clues), and what shuts out the seats that are empty."""
    network = Network([row for rows in examples for row in rows], rising=_with_leads(LIKENESSES))
    taken = torch.arange(MOST) < torch.tensor([len(rows) for rows in examples])[:, None]
    clues = torch.zeros(len(examples), MOST, len(network.names))
    clues[taken] = network.examples
    return network, clues, torch.where(taken, 0.0, -1e4)


def _with_leads(names: Sequence[str]) -> list[str]:
    return [*names, *(f"{name} lead" for name in names)]


def fitted_span(scenes: Sequence[Lesson]) -> Network:
    examples, truth = zip(*(span for scene in scenes for span in scene.spans), strict=True)
    (network, clues, empty), speakers = _for_each_player(examples), torch.tensor(truth)

    def loss() -> torch.Tensor:
        chosen = torch.randint(len(clues), (512,))
        scores = torch.nn.functional.pad(network(clues[chosen]) + empty[chosen], (0, 1))
        return torch.nn.functional.cross_entropy(scores, speakers[chosen])

    descend(loss, [network], 2500)
    return network


def fitted_print_and_move(scenes: Sequence[Lesson], steps: int = 400) -> tuple[Network, Network]:
    prints, print_clues, empty = _for_each_player([rows for scene in scenes for _, rows in scene.prints])
    alike = [f"{reach} {name}" for reach in ("near", "same") for name in LIKENESSES]
    moves = Network([row for scene in scenes for row in scene.moves], falling=alike)
    own_moves = moves.examples.split([len(scene.moves) for scene in scenes])
    own_prints = torch.arange(len(print_clues)).split([len(scene.prints) for scene in scenes])
    copies = [_Filter(scene) for scene in scenes]

    def padded(tensors: Sequence[torch.Tensor], value: float = 0) -> torch.Tensor:
        return torch.nn.utils.rnn.pad_sequence(list(tensors), padding_value=value)

    def loss() -> torch.Tensor:
        chosen = torch.randint(len(scenes), (48,)).tolist()
        batch, rows = [copies[n] for n in chosen], torch.cat([own_prints[n] for n in chosen])
        moved = moves(padded([own_moves[n] for n in chosen])).exp()
        places = torch.cat([one.after * len(batch) + column for column, one in enumerate(batch)])
        scores = (prints(print_clues[rows]) + empty[rows]).log_softmax(-1).clamp(-30)
        heard = torch.zeros(moved.numel(), MOST).index_add(0, places, scores).softmax(-1) + 1e-6
        heard = heard.reshape(*moved.shape, MOST).repeat(1, 1, MOST)
        chances, changes = padded([one.chances for one in batch]), torch.stack([one.changes for one in batch])
        stays, leaves = (1 - chances * changes.sum(-1)).unbind(), (chances * moved[..., None]).unbind()
        heard = heard.unbind()
        forward, backward = [torch.eye(MOST**2)[[0] * len(batch)]], [torch.ones(len(batch), MOST**2)]
        for stay, leave, fit in zip(stays, leaves, heard, strict=True):
            belief = (forward[-1] * stay + ((forward[-1] * leave)[:, None] @ changes)[:, 0]) * fit
            forward.append(belief / belief.sum(-1, keepdim=True))
        for stay, leave, fit in zip(stays[:0:-1], leaves[:0:-1], heard[:0:-1], strict=True):
            later = backward[-1] * fit
            later = later * stay + leave * (changes @ later[..., None])[..., 0]
            backward.append(later / later.sum(-1, keepdim=True))
        truth, total = padded([one.truth for one in batch], NOBODY), torch.zeros(())
        # A buzzer is judged with little hindsight, so the belief of the moment counts as well.
        for beliefs in torch.stack(forward[1:]), torch.stack(forward[1:]) * torch.stack(backward[::-1]):
            beliefs = (beliefs / beliefs.sum(-1, keepdim=True)).unflatten(-1, (MOST, MOST))
            for side, shares in enumerate((beliefs.sum(-1), beliefs.sum(-2))):
                logs = (shares + 1e-3).log().flatten(0, 1)
                total = total + torch.nn.functional.nll_loss(logs, truth[..., side].flatten(), ignore_index=NOBODY)
        return total

    descend(loss, [prints, moves], steps)
    return prints, moves


class _Filter:
    """`Seating`'s changes of voice between states of (holder, speaker), without its words and its doubts."""

    def __init__(self, scene: Lesson) -> None:
        players = range(len(scene.takers))
        changes, least = np.zeros((MOST,) * 4, np.float32), np.zeros((MOST, MOST), np.float32)
        for holder, takers in enumerate(scene.takers):
            for speaker in players:
                shares = changes[holder, speaker]
                for other in set(players) - {speaker}:
                    if other in takers:
                        shares[other, other] = 1 / len(takers)
                        shares[holder, other] = guesses.INTERJECTS / len(takers)
                    else:
                        shares[holder, other] = 1 if other == holder else guesses.BUTTS_IN
                shares /= max(1, shares.sum())
                least[holder, speaker] = guesses.ASIDE_ENDS * (speaker != holder)
        self.changes = torch.tensor(changes.reshape(MOST**2, -1))
        after_pauses = np.array([guesses.AFTER_A_BREATH, guesses.AFTER_A_PAUSE])
        chances = [
            after_pauses[int(talk.pause >= guesses.OPENING_S)] if talk.onset else guesses.IN_MID_TALK
            for talk in scene.slices
        ]
        self.chances = torch.tensor(np.maximum(np.array(chances, np.float32)[:, None], least.ravel()))
        times = [talk.at for talk in scene.slices]
        self.after = torch.tensor([max(0, bisect_right(times, at) - 1) for at, _ in scene.prints], dtype=torch.long)
        """The slice that each print follows."""
        self.truth = torch.tensor(scene.truth)
