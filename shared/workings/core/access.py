"""Tracks whether the present caller may read the owner's YNAB plans. Nobody may until a surface says so."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

_owner = ContextVar("owner", default=False)


@contextmanager
def as_owner(granted: bool = True) -> Iterator[None]:
    token = _owner.set(granted)
    try:
        yield
    finally:
        _owner.reset(token)


set_owner = _owner.set  # for a caller that runs in a context of its own, and so need not undo it


def is_owner() -> bool:
    return _owner.get()
