"""The conversation by itself: intents in, outputs out, with no loop, room or model."""

from copy import deepcopy
from random import Random

import pytest

from facilitator.cli.session import hosting, lay_table, new_game
from facilitator.games.catalogue import make_plan
from facilitator.hearing.observations import Activity, Sound
from facilitator.host import inputs
from facilitator.host.modes import Asking, Attending, Clarifying, Confirming, Over, Paused, unwound
from facilitator.host.outputs import Save
from facilitator.host.prompts import prompt
from facilitator.host.step import step
from facilitator.speaking.speech import Line
from facilitator.understanding.intents import Answer, Change, Correction, Request, Sureness
from facilitator.views.board import taps
from facilitator.views.events import PhoneRuling
from tests.table import AGES, PLAYERS


def begun(game="grumpy", **options):
    plan = make_plan({"game": game, "players": PLAYERS, "ages": AGES, "voices": False, **options})
    return step(hosting(lay_table(new_game(plan), seed=0)).host, inputs.Begin(0))[0]


def given(host, *intents):
    """The state after these, and the last one's outputs."""
    for intent in intents:
        host, outputs = step(host, inputs.Understood(intent.but(woken=True), host.asked and host.asked.id))
    return host, outputs


def voting(*letters):
    return given(begun(), Answer(True), *(Answer({p: letter}) for p, letter in zip(PLAYERS, letters, strict=False)))[0]


def quiet(host, seconds):
    return step(host, inputs.TimePassed(Activity(host.now, host.now + seconds, Sound.QUIET)))


def modes(host):
    return [type(mode) for mode in unwound(host.mode)]


@pytest.mark.parametrize("seed", range(8))
def test_a_step_changes_nothing_that_it_was_given_and_saves_once_before_it_speaks(seed):
    rng = Random(seed)
    host = begun("improv" if seed % 2 else "grumpy")
    for _ in range(80):
        buttons = [each for each in taps.buttons(prompt(host)) if each.intent and not each.blank]
        if host.over:
            break
        intent = rng.choice(buttons[:3] if rng.random() < 0.6 else buttons).intent
        state, mode = deepcopy(host.state), host.mode
        (following, outputs), (again, repeated) = given(host, intent), given(host, intent)
        assert (host.state, host.mode, again.state, again.mode) == (state, mode, following.state, following.mode)
        assert [each for each in outputs if isinstance(each, Line)] == [
            each for each in repeated if isinstance(each, Line)
        ]
        ledger = host.ledger
        for change in outputs[0].changes if outputs and isinstance(outputs[0], Save) else ():
            ledger = ledger.after(change)
        assert ledger.states == following.ledger.states
        assert not any(isinstance(each, Save) for each in outputs[1:])
        host = following


WEIGHTY = [
    Request("undo", number=2),
    Request("leave", "Di"),
    Request("join", name="Ed"),
    Request("skip round"),
    Request("last round"),
    Request("keep that"),
    Request("delete clip"),
]


@pytest.mark.parametrize("sureness", Sureness)
@pytest.mark.parametrize("request_", WEIGHTY, ids=lambda request: request.command)
def test_a_weighty_request_needs_a_yes_unless_it_was_tapped_or_in_the_manuals_words(request_, sureness):
    before = voting("A", "B")
    host, _ = given(before, request_.but(sureness=sureness))
    assert isinstance(host.mode, Confirming) == (sureness < Sureness.DOCUMENTED)
    if sureness < Sureness.DOCUMENTED:
        assert host.ledger is before.ledger
        assert given(host, Answer(False))[0].ledger is before.ledger
        assert given(host, Answer(True))[0].state == given(before, request_.but(sureness=Sureness.TAPPED))[0].state


@pytest.mark.parametrize(("letters", "asks"), [("AB", False), ("ABCA", True)])
def test_one_undo_in_any_words_needs_a_yes_only_where_it_reopens_a_round(letters, asks):
    assert isinstance(given(voting(*letters), Request("undo"))[0].mode, Confirming) == asks


def test_modes_lead_back_to_what_they_interrupted():
    host, _ = given(voting("A"), Request("leave"), Request("pause"), Request("attention"))
    assert modes(host) == [Attending, Paused, Clarifying, Asking]
    host, _ = given(host, Request("quit"), Answer(False), Request("resume"))
    assert modes(host) == [Clarifying, Asking]
    assert given(host, Answer("Di"))[0].state.away == ("Di",)


@pytest.mark.parametrize(
    "intent",
    [
        Request("undo"),
        Request("skip round", sureness=Sureness.TAPPED),
        Request("leave", "Di", sureness=Sureness.TAPPED),
        Correction((Change("vote", 1, "Ann", "C"),)),
    ],
)
def test_only_resume_ends_a_pause(intent):
    before, _ = given(voting("A", "B"), Request("pause"))
    host, _ = given(before, intent)
    assert host.paused and host.state != before.state
    assert isinstance(given(host, Request("resume"))[0].mode, Asking)


@pytest.mark.parametrize("paused", [False, True])
def test_a_game_with_no_move_for_half_an_hour_is_put_away(paused):
    host, _ = quiet(begun(), 1000)
    host, _ = given(host, Answer(True), *[Request("pause")] * paused)
    host, _ = quiet(host, 1799)
    assert not host.over
    assert isinstance(quiet(host, 1)[0].mode, Over)


@pytest.mark.parametrize(("reply", "granted"), [(Answer(True), True), (Answer(False), False), (Request("quit"), False)])
def test_a_claim_on_a_name_is_always_ruled_on(reply, granted):
    _, outputs = given(voting("A"), Request("phone claimed", "Ann"), reply)
    assert next(each for each in outputs if isinstance(each, PhoneRuling)) == PhoneRuling("Ann", granted)
