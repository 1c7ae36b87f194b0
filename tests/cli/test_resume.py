import os

import pytest

from facilitator.cli.resume import latest_unfinished
from facilitator.plumbing import paths
from facilitator.plumbing.errors import BadInput
from facilitator.store import journal
from tests.table import play

UNREADABLE = [b"", b"\0" * 99, b'{"version": 1, "pl', b'{"version": 2}\n', b"[]\n", b"\n" * 5001]


@pytest.fixture(params=UNREADABLE, ids=["empty", "zeros", "torn", "later format", "other JSON", "too large"])
def unreadable(request, monkeypatch):
    monkeypatch.setattr(journal, "LARGEST_BYTES", 5000)
    paths.saves_dir().mkdir()
    (path := paths.saves_dir() / "newer.jsonl").write_bytes(request.param)
    return path


def test_a_newer_save_that_cannot_be_read_is_passed_over_with_a_word(unreadable, capsys):
    older = paths.saves_dir() / "older.jsonl"
    play("grumpy", save=older).journal.close()
    os.utime(older, (1e9, 1e9))
    assert latest_unfinished() == older
    assert str(unreadable) in capsys.readouterr().err


def test_with_no_other_save_the_damage_is_named(unreadable):
    with pytest.raises(BadInput, match=r"no unfinished game.*newer\.jsonl"):
        latest_unfinished()
