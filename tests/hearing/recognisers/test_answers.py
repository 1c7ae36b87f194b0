"""How the head and Whisper are weighed against each other."""

import shutil

import pytest

from benchmarks.rooms import CONDITIONS, Room, synthetic
from facilitator import models
from facilitator.hearing.observations import SURE
from facilitator.hearing.recognisers.engines import WHISPER_MODEL
from facilitator.hearing.recognisers.protocol import Hints
from facilitator.hearing.recognisers.whisper.answers import weighed
from facilitator.hearing.recognisers.whisper.head import OTHER
from facilitator.hearing.recognisers.whisper.network import WhisperModel
from facilitator.hearing.recognisers.whisper.phrases import Look, prompt_for

pytestmark = [pytest.mark.slow, pytest.mark.skipif(not shutil.which("flite"), reason="needs flite")]
HINTS = Hints(("four", "five", "six"))


@pytest.fixture(scope="module")
def five():
    model = WhisperModel(models.ensure(WHISPER_MODEL))
    clip = Room(CONDITIONS["clean"]).spoken(synthetic("five", "rms"), before=0.2, after=0.2)
    return Look(model, model.encode(clip, 10), prompt_for(HINTS))


@pytest.mark.parametrize(
    ("head", "taken"),
    [
        ({"five": 0.5, "four": 0.1, OTHER: 0.4}, ["five"]),
        ({"five": 0.1, "four": 0.6, OTHER: 0.3}, []),
        ({"five": 0.01, "four": 0.9, OTHER: 0.09}, []),
    ],
)
def test_an_answer_is_sure_only_where_the_head_and_whisper_agree(five, head, taken):
    assert [phrase for phrase, chance in weighed(head, five, HINTS).items() if chance >= SURE] == taken
