"""Whatever happens, in whatever order, the scene ends and names only survivors."""

from dataclasses import replace
from itertools import pairwise
from random import Random

import pytest

from facilitator.games.improv.referee.calls import Doubt, Ejection, Passing, Told
from facilitator.hearing.observations import Sound

ALL = ("Ann", "Ben", "Cy", "Di")
WORDS = [*ALL, "pass", "Pass.", "next", "done", "um", "a", "goat", "fell.", "...", "é"]


@pytest.mark.parametrize("seed", range(60))
def test_random_play(play, seed):
    rng = Random(seed)
    game = play(rng.choice(list(Passing)), 15, rng.sample(ALL, rng.randrange(5)), ALL[rng.randrange(2, 5) :])
    scene = game.scene

    def text():
        return " ".join(rng.choices(WORDS, k=rng.randrange(1, 5)))

    def interrupt():
        scene.stop(game.now + rng.uniform(-3, 0.3))
        game.talk(rng.choice(ALL), 1)
        scene.change(replace(game.rules, disguised=rng.random() < 0.3, silent=rng.random() < 0.2))
        scene.start(game.now)

    moves = [
        lambda: game.talk(rng.choice(ALL), rng.uniform(0, 3)),
        lambda: game.sound(rng.choice(list(Sound)), rng.uniform(0, 2)),
        lambda: game.speak(rng.choice(ALL), text(), rng.choice([0, 0.4, 1.5])),
        lambda: game.say(f"{rng.choice([*ALL, 'Nobody'])}: {text()}"),
        lambda: game.type(text()),
        lambda: game.calls.extend(scene.hand_to(rng.choice([*ALL, None]), game.now)),
        scene.talked_over,
        interrupt,
    ]
    for _ in range(200):
        rng.choice(moves)()
        assert 0 <= scene.seconds_left <= 15
        assert scene.turns[-1].player == scene.holder
        assert all(turn.start <= turn.end == later.start for turn, later in pairwise(scene.turns))
        assert scene.longest_pause() >= 0
        if game.verdict:
            break
    assert game.verdict
    named = {*game.passes, *(call.player for call in game.only(Told | Ejection))}
    assert named <= set(game.rules.survivors)
    assert all(sorted(doubt.suspects) == list(game.rules.survivors) for doubt in game.only(Doubt))
