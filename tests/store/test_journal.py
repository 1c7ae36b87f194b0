import json
import shutil
from pathlib import Path
from random import Random

import pytest

from facilitator.games.catalogue import CATALOGUE
from facilitator.plumbing.errors import BadInput, FacilitatorError
from facilitator.rules.plan import Plan
from facilitator.store.journal import Journal, peek
from facilitator.views import events
from tests.table import PLAYERS, play, resume

SAMPLES = Path(__file__).parent


@pytest.fixture
def save(tmp_path):
    table = play("grumpy", save=tmp_path / "game.jsonl")
    table.say("ready", "A", "B")
    table.journal.close()
    return table.journal.path


@pytest.mark.parametrize(
    ("game", "scores"),
    [("grumpy", {"Ann": 28, "Ben": 28, "Cy": 0, "Di": 0}), ("improv", {"Ann": 300, "Ben": 1000, "Cy": 400, "Di": 300})],
)
def test_a_version_1_save_opens_whole(game, scores, tmp_path):
    save = Path(shutil.copy(SAMPLES / f"{game}-v1.jsonl", tmp_path))
    table = resume(save)
    assert table.asking == "confirm"
    table.say("yes")
    assert table.last(events.Finished).scores == scores


@pytest.mark.parametrize(
    ("game", "scores"),
    [
        ("grumpy", {"Ann": 8, "Ed": 0, "Ben": 1, "Cyrus": 6, "Di": 0}),
        ("improv", {"Ann": 500, "Benny": 450, "Cy": 260, "Di": 450, "Ed": 700}),
    ],
)
def test_a_version_2_save_opens_whole(game, scores, tmp_path):
    table = resume(Path(shutil.copy(SAMPLES / f"{game}-v2.jsonl", tmp_path)))
    table.say("yes")
    assert table.last(events.Finished).scores == scores


@pytest.mark.parametrize(
    ("game", "scores"), [("grumpy", {"Ann": 5, "Niamh": 3, "Cy": 2}), ("improv", {"Ann": 520, "Niamh": 450, "Cy": 600})]
)
def test_a_version_3_save_opens_whole(game, scores, tmp_path):
    table = resume(Path(shutil.copy(SAMPLES / f"{game}-v3.jsonl", tmp_path)))
    table.say("yes")
    assert (table.last(events.Finished).scores, table.host.sounds) == (scores, {"Niamh": "Neev"})


def test_saves_with_phones_open_with_their_secrets():
    grumpy, improv = (peek(SAMPLES / f"{game}-v4-phones.jsonl").state for game in ("grumpy", "improv"))
    assert (grumpy.staked, grumpy.bets) == ({("Ann", 1): 7, ("Ben", 1): 3}, {"Ann": ("C", "0")})
    assert (improv.round.stakes, list(improv.laid.values())) == ({"Ann": 50}, [("50",), ("125",)])


@pytest.mark.parametrize("game", CATALOGUE)
def test_a_version_1_save_takes_changes_to_the_table(game, tmp_path):
    lines = (SAMPLES / f"{game}-v1.jsonl").read_text().splitlines(keepends=True)
    (save := tmp_path / "game.jsonl").write_text("".join(lines[: len(lines) // 3]))
    table = resume(save).settle()
    table.say("Referee, Ed is joining", "Referee, change Ann's name to Annie", "Referee, Di is leaving")
    table.journal.close()
    assert peek(save) == table.host.ledger
    assert (table.host.state.present, table.host.state.away) == (("Annie", "Ben", "Cy", "Ed"), ("Di",))


@pytest.mark.parametrize("game", CATALOGUE)
def test_the_samples_hold_every_kind_of_fact(game):
    records = [json.loads(line) for path in SAMPLES.glob(f"{game}-v*.jsonl") for line in path.read_text().splitlines()]
    kinds = {fact["fact"].replace("_", "") for record in records for fact in record.get("facts", ())}
    assert kinds | {"ended"} == {(kind.saved_as or kind.__name__).lower() for kind in CATALOGUE[game].rules.facts}


@pytest.mark.slow
def test_a_line_torn_anywhere_loses_only_itself(save):
    whole = save.read_bytes()
    last = whole.rindex(b"\n", 0, -1) + 1
    for end in range(last, len(whole) - 1):
        save.write_bytes(whole[:end])
        table = resume(save)
        assert table.about == ("vote", "Ben")
        table.say("C")
        table.journal.close()
        assert peek(save).state.votes == {"Ann": "A", "Ben": "C"}


@pytest.mark.parametrize(
    "change",
    [
        lambda data: b"\xef\xbb\xbf" + data,
        lambda data: data.replace(b"\n", b"\r\n"),
        bytes.rstrip,
        lambda data: data + b"\n\n",
        lambda data: data + bytes(99),
    ],
)
def test_a_save_that_an_editor_or_a_power_cut_touched_still_opens(save, change):
    save.write_bytes(change(save.read_bytes()))
    table = resume(save)
    table.say("C")
    assert peek(save).state.votes == {"Ann": "A", "Ben": "B", "Cy": "C"}


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        (b'"readied"}', b'"readied', "line 3, is damaged"),
        (b'"readied"', b'"danced"', "line 3, is damaged"),
        (b'{"Ann": "A"}', b'{"Zed": "A"}', "line 4, is damaged"),
        (b'{"Ann": "A"}', b'{"Ann": "Z"}', "line 4, is damaged"),
        (b'"readied"}', b'"readied", "left": NaN}', "line 3, is damaged.*NaN is not a number"),
        (b'"version": 4', b'"version": 99', "newer facilitator"),
        (b'"plan"', b'"plot"', "not a saved game"),
    ],
)
def test_damage_is_named_and_the_file_is_left_alone(save, old, new, cause):
    damaged = save.read_bytes().replace(old, new)
    save.write_bytes(damaged)
    with pytest.raises(BadInput, match=cause):
        Journal.resume(save)
    assert save.read_bytes() == damaged


@pytest.mark.parametrize("game", CATALOGUE)
@pytest.mark.slow
def test_a_mangled_save_is_refused_or_plays_on(game, tmp_path):
    rng, lines = Random(0), (SAMPLES / f"{game}-v1.jsonl").read_bytes().splitlines(keepends=True)
    outcomes = set()
    for _ in range(150):
        mangled = lines[: rng.randrange(2, len(lines))]
        at = rng.randrange(len(mangled))
        spot = rng.randrange(len(mangled[at]))
        mangled[at] = rng.choice(
            [b"", rng.choice(lines), mangled[at][:spot] + bytes([rng.choice(b'09"-Az{')]) + mangled[at][spot + 1 :]]
        )
        (tmp_path / "game").write_bytes(b"".join(mangled))
        try:
            table = resume(tmp_path / "game")
        except BadInput:
            outcomes.add("refused")
            continue
        table.say("referee score", "referee undo", "referee repeat")
        table.journal.close()
        outcomes.add("played")
    assert outcomes == {"refused", "played"}


def test_a_save_is_never_overwritten_or_opened_twice(save):
    with pytest.raises(BadInput, match="already exists"):
        Journal.create(save, Plan("grumpy", PLAYERS))
    first, _ = Journal.resume(save)
    with pytest.raises(BadInput, match="open in another"):
        Journal.resume(save)
    first.close()


def test_a_move_that_cannot_be_saved_is_not_announced(save):
    resource = pytest.importorskip("resource")
    table = resume(save)
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (save.stat().st_size + 20, limits[1]))
    try:
        with pytest.raises(FacilitatorError, match="cannot save"):
            table.say("C")
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert not any("C for Cy" in said.text for said in table.all(events.Said))
    table.journal.close()
    assert resume(save).about == ("vote", "Cy")


def test_a_version_4_improv_save_opens_whole(tmp_path):
    state = resume(Path(shutil.copy(SAMPLES / "improv-v4.jsonl", tmp_path))).host.state
    assert (state.thumbs, [len(hand) for hand in state.held.values()]) == ({"Cy": True, "#2": False}, [5, 4, 5, 5])


def test_version_4_saves_with_a_round_played_again_open_whole():
    improv, grumpy = (peek(SAMPLES / f"{game}-v4-again.jsonl").state for game in ("improv", "grumpy"))
    assert (improv.plan.chips, improv.replayed, improv.round.pot) == (False, 3, 200)
    assert [(card.round, card.letter) for card in grumpy.won] == [(1, "B")]
