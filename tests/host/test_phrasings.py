"""The phrasings that the parser was tuned on, a situation at a time, so that a change cannot lose them unseen."""

from collections import Counter

import pytest

from benchmarks.talk import PHRASINGS, SITUATIONS, cases, grade


@pytest.mark.slow
@pytest.mark.parametrize("situation", SITUATIONS)
def test_nearly_every_phrasing_is_taken_as_meant(situation):
    grades = Counter(grade(*case) for case in cases(PHRASINGS / "tuned.txt") if case[0] == situation)
    assert grades["right"] >= 0.95 * grades.total()
    assert grades["wrong"] <= 1
