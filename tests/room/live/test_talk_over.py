"""The live room, hearing and host together, in a simulated room with synthetic players."""

import shutil
from contextlib import ExitStack, closing
from pathlib import Path

import msgspec
import numpy as np
import pytest

from benchmarks.rooms import Condition
from benchmarks.sound_cards import RIGS, Rig, SimulatedCard, simulated_game
from facilitator.cli.session import hosting, recorded_table
from facilitator.games.catalogue import question_kinds
from facilitator.hearing.audio import RATE
from facilitator.host.inputs import Equipment
from facilitator.lines import troubles
from facilitator.loop.loop import Loop
from facilitator.room.live.device.messages import BLOCK
from facilitator.room.protocol import End
from facilitator.room.tape.recording.recorder import Recorder
from facilitator.room.tape.recording.session import Session, read_session
from facilitator.room.tape.source import open_tape
from facilitator.speaking.speaker import Speaker
from facilitator.views import events
from tests.room.live.sounds import hoot, spoken

pytestmark = [
    pytest.mark.slow(seconds=15),
    pytest.mark.skipif(not shutil.which("flite"), reason="the voices need flite"),
]

SAMPLE = Path(__file__).parent.parent / "tape" / "recording-v2"
HECKLE = "Yes yes we all know the rules already so can we please just get on with the game"


@pytest.fixture(scope="module")
def speaker():
    with closing(Speaker("piper")) as speaker:
        yield speaker


@pytest.fixture
def start(speaker):
    with ExitStack() as stack:
        yield lambda rig=RIGS["quiet room"]: stack.enter_context(simulated_game(SimulatedCard(rig), speaker))


def heard(game):
    return [event.text for _, event in game.events if isinstance(event, events.Heard)]


CALLED = {("Ann", 1): 5, ("Ben", 1): 3, ("Cy", 1): 7}


def call_tokens(game, **options):
    game.begin("grumpy", *["ready", "everyone A"] * 8, **options)
    game.run(0.5)
    game.type("referee repeat")
    for seat, word in enumerate(["five", "three", "seven"]):
        game.card.say(spoken(word), seat + 1, after=0.3 + 1.6 * seat)
    game.run(5)


@pytest.mark.parametrize("rig", ["speaker 15 dB louder", "speaker 300 ms late"])
def test_tokens_called_without_waiting_are_taken_in_order(start, rig):
    game = start(RIGS[rig])
    call_tokens(game)
    assert game.host.state.tokens == CALLED and len(heard(game)) == 4


def recording(game, folder):
    def record(table):
        game.loop.performer.room = Recorder(game.room, folder, Session(msgspec.to_builtins(table.plan), table.decks))

    return record


def replayed(folder, by_ear=True):
    session, seen = read_session(str(folder)), []
    view = type("View", (), {"show": lambda _, event, t: seen.append(event)})()
    with (
        closing(open_tape(str(folder), question_kinds())) as room,
        closing(Loop(room, [view], "whisper", live=False)) as loop,
    ):
        loop.equipment = lambda: Equipment(screen=True, microphone=None)
        loop.begin(hosting(recorded_table(session, {})))
        for given in iter(room.listen, End()):
            loop.take(given)
    assert not by_ear or not [event for event in seen if isinstance(event, events.Notice) and "as said" in event.text]
    return loop.host.state


def test_talk_over_is_recorded_and_replays_to_the_same_result(start, tmp_path):
    game = start()
    call_tokens(game, laid=recording(game, tmp_path))
    game.loop.performer.room.close()
    assert '"overlap"' in (tmp_path / "marks.jsonl").read_text()
    assert replayed(tmp_path).tokens == game.host.state.tokens == CALLED


def test_version_2_still_plays():
    assert replayed(SAMPLE, by_ear=False).votes == {"Ann": "B", "Ben": "C", "Cy": "B"}


def test_a_command_over_the_cards_waits_for_their_end_and_spares_the_question(start):
    game = start()
    game.begin("grumpy", teach=False, aloud=True)
    began = game.card.seconds
    game.type("referee repeat")
    whole, began = game.card.seconds - began, game.card.seconds
    game.card.say(spoken("referee pause"), after=2)
    game.type("referee repeat")
    (paused_at,) = (at for at, event in game.events if isinstance(event, events.Said) and "Paused" in event.text)
    assert game.host.paused and whole - 4 < paused_at - began < whole - 1


@pytest.mark.parametrize(("sound", "cut"), [(lambda: spoken(HECKLE), True), (hoot, False)], ids=["talk", "hoot"])
def test_talk_cuts_an_explanation_short_and_a_hoot_does_not(start, sound, cut):
    game = start()
    game.begin("grumpy", teach=False, aloud=True)
    game.card.say(sound().astype(np.float32), after=2)
    game.type("referee rules")
    assert bool(game.card.hushed) == cut


def upset(card, how):
    match how:
        case "a stream skips":
            card.delay += 0.043 * RATE
        case "the volume doubles":
            card.gain *= 2
        case "the speaker is moved":
            card.move(int(card.room.rng.integers(1, 8)))


@pytest.mark.parametrize("how", ["nothing", "a stream skips", "the volume doubles", "the speaker is moved"])
def test_it_never_hears_itself(start, how):
    game = start(Rig(louder_db=15 if how != "the volume doubles" else 3))
    game.begin("grumpy", teach=False, aloud=True)
    game.on = lambda event: isinstance(event, events.Said) and event.text[:2] in ("A:", "C:") and upset(game.card, how)
    game.type("referee repeat")
    game.type("ready")
    game.run(1)
    assert heard(game) == ["referee repeat", "ready"] and not game.host.state.votes


@pytest.mark.parametrize("slip", [1 / 3, 1, -2])
def test_a_slip_of_a_sample_or_so_lets_none_of_its_voice_onto_the_tape(start, slip):
    game = start(Rig(Condition(0, 45), louder_db=6, drift_ppm=0, drive=0.01))
    game.begin("grumpy", teach=False, aloud=True)
    card, get, overheard = game.card, game.card.get, []
    game.loop.conversation.overlap = lambda *span: overheard.append(span)

    def slipping(timeout=0):
        card.delay += slip * (card.now // BLOCK % 37 == 0)
        return get()

    card.get = slipping
    game.type("referee repeat")
    assert game.room.sieve.trusted and not overheard


def test_where_it_cannot_cancel_it_takes_turns_and_says_so_once(start):
    game = start(Rig(wobble_s=0.0004))
    game.begin("grumpy", teach=False, aloud=True)
    for words in "referee repeat", "referee repeat", "ready":
        game.type(words)
        game.run(1)
    assert not game.room.sieve.trusted and game.said().count(troubles.TAKE_TURNS) == 1
    game.card.say(spoken("charlie"))
    game.run(2)
    assert dict(game.host.state.votes) == {"Ann": "C"}


def test_a_wrench_is_heard_over_a_lead_in_on_a_stopped_clock_and_in_the_replay(start, tmp_path):
    game = start()
    game.begin("improv", teach=False, practice=2, voices=False, aloud=True, laid=recording(game, tmp_path))
    game.type("fifty")
    game.type("like a pirate")
    game.card.say(spoken("monkey wrench from Ben"), after=0.8)
    game.type("ready")
    game.run(1)
    game.loop.performer.room.close()
    assert game.host.state.wrench and game.loop.conversation.referee.clock().left > 58.5
    assert replayed(tmp_path).wrench == game.host.state.wrench
