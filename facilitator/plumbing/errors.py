"""Failures that reach the user as one clear line and an exit status."""


class FacilitatorError(Exception):
    """The machine let us down: no network for a missing model, a full disk."""

    status = 1


class BadInput(FacilitatorError):
    """An argument or a file is wrong. The message names the cause."""

    status = 2
