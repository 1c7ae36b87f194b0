"""Whatever the host has announced is in the save, and a request is there whole or not at all."""

import stat
import sys

import pytest

from facilitator.plumbing.errors import FacilitatorError
from facilitator.store.journal import peek
from tests.table import play, resume

REQUESTS = {
    "a correction": (["ready", "A", "B", "B"], "hang on, Ann had C"),
    "several tokens": (["ready", "everyone A"], "five, three, two"),
    "an undo of a correction": (["ready", "A", "B", "Ann had C"], "Referee, undo"),
    "a replacement": (["ready"], "Referee, Ed is taking Di's place"),
}


def before_and_after(save, name):
    table = play("grumpy", rounds=(1,), save=save)
    lead_up, request = REQUESTS[name]
    table.say(*lead_up)
    before, size = table.host.state, save.stat().st_size
    table.say(request)
    table.journal.close()
    assert before != table.host.state
    return before, table.host.state, size


@pytest.mark.parametrize("name", REQUESTS)
def test_a_kill_at_any_byte_leaves_the_game_before_the_request_or_after_it(name, tmp_path):
    before, after, size = before_and_after(save := tmp_path / "game.jsonl", name)
    whole = save.read_bytes()
    for end in range(size, len(whole) + 1):
        save.write_bytes(whole[:end])
        assert peek(save).state == (after if end >= len(whole) - 1 else before)


@pytest.mark.slow(seconds=10)
def test_a_disk_that_fills_at_any_byte_loses_no_announced_vote(tmp_path, monkeypatch):
    resource = pytest.importorskip("resource")
    monkeypatch.setattr("os.fsync", lambda _: None)
    before, _, size = before_and_after(save := tmp_path / "game.jsonl", "a correction")
    whole, limits = save.read_bytes(), resource.getrlimit(resource.RLIMIT_FSIZE)
    for end in range(size, len(whole) - 1):
        save.write_bytes(whole[:size])
        table = resume(save)
        resource.setrlimit(resource.RLIMIT_FSIZE, (end, limits[1]))
        try:
            with pytest.raises(FacilitatorError, match="cannot save"):
                table.say("hang on, Ann had C")
        finally:
            resource.setrlimit(resource.RLIMIT_FSIZE, limits)
        table.journal.close()
        assert peek(save).state == before


@pytest.mark.skipif(sys.platform == "win32", reason="Windows keeps a user's folder to them")
def test_a_save_is_its_owners_alone_and_an_old_one_becomes_so(tmp_path):
    play("grumpy", save=(save := tmp_path / "game.jsonl")).journal.close()
    assert stat.S_IMODE(save.stat().st_mode) == 0o600
    save.chmod(0o644)
    resume(save).journal.close()
    assert stat.S_IMODE(save.stat().st_mode) == 0o600
