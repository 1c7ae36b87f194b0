import os

import numpy as np
import pytest

from facilitator.hearing.audio import Clip
from facilitator.speaking.cache import SpeechCache


def clip():
    return Clip(np.arange(-500, 500, dtype=np.float32) / 1024, 22_050)


def test_a_clip_comes_back_unchanged_in_a_later_run(tmp_path):
    SpeechCache(tmp_path).put("hello", clip())
    back = SpeechCache(tmp_path).get("hello")
    assert back.rate == 22_050
    assert np.array_equal(back.samples, clip().samples)
    assert SpeechCache(tmp_path).get("goodbye") is None


def test_with_no_disk_memory_keeps_the_most_recently_used(tmp_path):
    (tmp_path / "blocked").touch()
    cache = SpeechCache(tmp_path / "blocked" / "speech", memory_bytes=2 * clip().samples.nbytes)
    cache.put("a", clip())
    cache.put("b", clip())
    cache.get("a")
    cache.put("c", clip())
    cache.prune()
    assert [key for key in "abc" if cache.get(key)] == ["a", "c"]


def test_the_disk_keeps_the_most_recently_used(tmp_path):
    cache = SpeechCache(tmp_path, memory_bytes=0, disk_bytes=5000)
    for key in "abcd":
        cache.put(key, clip())
    for file in tmp_path.iterdir():
        os.utime(file, (1, 1))
    cache.get("a")
    cache.get("c")
    cache.prune()
    assert [key for key in "abcd" if cache.get(key)] == ["a", "c"]


@pytest.mark.parametrize("kept", [0, 10, 30, 44, 1001])
def test_a_torn_file_is_a_miss(tmp_path, kept):
    SpeechCache(tmp_path).put("hello", clip())
    [file] = tmp_path.iterdir()
    file.write_bytes(file.read_bytes()[:kept])
    assert SpeechCache(tmp_path).get("hello") is None
