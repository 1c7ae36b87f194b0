import itertools
import threading
import time

import numpy as np
import pytest

from facilitator.hearing.audio import Clip
from facilitator.room.live.device.messages import Hush, Playhead, Say
from facilitator.room.live.recital import Recital
from facilitator.speaking.speech import Cut, Line

CLIPS = [Clip(np.zeros(size, np.float32)) for size in (1, 2, 3)]


def wait_for(condition):
    deadline = time.monotonic() + 30
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.005)


def recite(render, *lines):
    sent = []
    return Recital(lines or [Line("Rules.")], render, sent.append, itertools.count(1)), sent


def test_the_first_sentence_goes_out_before_the_next_is_rendered_and_none_after_a_stop():
    rendered, finished = threading.Event(), threading.Event()

    def render(_):
        try:
            yield CLIPS[0]
            rendered.wait()
            yield CLIPS[1]
        finally:
            finished.set()

    recital, sent = recite(render)
    wait_for(lambda: sent)
    recital.follow(Playhead(begun=1, done=1), Cut.NOTHING)
    assert not recital.over
    recital.close()
    rendered.set()
    assert finished.wait(30) and sent == [Say(1, CLIPS[0], 0), Hush()]


CARD, RULES, EXAMPLE = Line("Card."), Line("Rules.", interruptible=True), Line("Example.", interruptible=True)
QUESTION, REMARK = Line("Question?", dispensable=True), Line("Remark.", interruptible=True, optional=True)


def played(lines, cuts):
    """Each line lasts ten steps of 20 ms. `cuts` gives what the table does at a step."""
    recital, sent = recite(lambda line: [Clip(np.zeros(1, np.float32), lines.index(line))], *lines)
    wait_for(lambda: not any(thread.name == "recital" for thread in threading.enumerate()))
    said, began, number, done = [], 0, 0, 0
    for step in range(500):
        for order in sent:
            if isinstance(order, Say):
                said.append(lines[order.clip.rate].text)
                began, number = step, order.number
            else:
                said[-1], done = f"{said[-1][:2]}-", number
        sent.clear()
        done = number if step >= began + 10 else done
        recital.follow(Playhead(step / 50, number, done), cuts.get(step, Cut.NOTHING))
        if recital.over:
            return " ".join(said), step
    raise AssertionError("it never ended")


@pytest.mark.parametrize(
    ("lines", "cuts", "expected"),
    [
        ([RULES, CARD, QUESTION, REMARK], {}, "Rules. Card. Question? Remark."),
        ([RULES, EXAMPLE, CARD, QUESTION], {5: Cut.EXPLANATIONS}, "Ru- Card. Question?"),
        ([CARD, RULES, QUESTION], {5: Cut.EXPLANATIONS}, "Card. Rules. Question?"),
        ([QUESTION], {5: Cut.EXPLANATIONS}, "Question?"),
        ([RULES, QUESTION], {5: Cut.REMARKS}, "Rules. Question?"),
        ([CARD, RULES, QUESTION, REMARK], {5: Cut.ALL}, "Card."),
        ([QUESTION, REMARK], {5: Cut.ALL}, "Qu-"),
        ([QUESTION, REMARK], {30: Cut.REMARKS}, "Question?"),
        ([QUESTION, REMARK], {45: Cut.REMARKS}, "Question? Re-"),
    ],
)
def test_only_what_can_be_spared_is_dropped(lines, cuts, expected):
    assert played(lines, cuts)[0] == expected


def test_it_lets_an_interruption_run_but_not_for_ever():
    brief, endless = (played([RULES, CARD], dict.fromkeys(range(5, end), Cut.EXPLANATIONS)) for end in (50, 500))
    assert brief[0] == endless[0] == "Ru- Card." and 50 < brief[1] < 70 < endless[1] < 160
