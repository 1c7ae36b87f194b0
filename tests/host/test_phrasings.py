"""The phrasings that the parser was tuned on. Each is taken as meant, but for those named in `known-misses.txt`."""

from pathlib import Path

import pytest

from benchmarks.talk import PHRASINGS, SITUATIONS, cases, grade

KNOWN = Path(__file__).with_name("known-misses.txt").read_text(encoding="utf-8").splitlines()


@pytest.mark.slow(seconds=3)
@pytest.mark.parametrize("situation", SITUATIONS)
def test_every_phrasing_is_taken_as_meant_or_is_a_known_miss(situation):
    grades = ((case, grade(*case)) for case in cases(PHRASINGS / "tuned.txt") if case[0] == situation)
    misses = {f"{situation} | {case[1]} | {mark}" for case, mark in grades if mark not in ("right", "read back")}
    assert misses == {line for line in KNOWN if line.startswith(f"{situation} | ")}
