import contextlib

import pytest

from tests.room.live import virtual_card


@pytest.fixture
def sound_card(monkeypatch):
    """Makes a virtual sound card, and makes it the only one that this process and its children use."""
    if missing := virtual_card.missing():
        pytest.skip(f"the virtual sound card needs {', '.join(missing)}")
    with contextlib.ExitStack() as stack:

        def make(**options):
            card = stack.enter_context(virtual_card.VirtualCard(**options))
            for name, value in card.env.items():
                monkeypatch.setenv(name, value)
            return card

        yield make
