"""An input model can test that its fields fit together, and blame those that do not."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import Any, Self

from pydantic import model_validator

from workings.core import limits
from workings.core.fields import Model
from workings.core.wording import quoted

Blame = tuple[str, str]  # a field, such as `actions.1.name`, and what is wrong with it


class Faults(ValueError):
    """A validator raises this to blame fields within what it validates."""

    def __init__(self, *faults: Blame) -> None:
        self.faults = faults


class CrossChecked(Model):
    """This is a model whose fields must also fit together, which is tested once each of them is valid."""

    def faults(self) -> Iterable[Blame]:
        return ()

    @model_validator(mode="after")
    def _has_no_faults(self) -> Self:
        for first in (faults := iter(self.faults())):  # as most have none, no list is made for them
            raise Faults(first, *islice(faults, limits.FAULTS_LISTED - 1))
        return self


def repeated_names(field: str, entries: Sequence[Any]) -> Iterator[Blame]:
    first_named: dict[str, int] = {}
    for at, entry in enumerate(entries):
        if first_named.setdefault(entry.name.casefold(), at) != at:
            yield f"{field}.{at}.name", f"{quoted(entry.name)} is the name of an earlier one. Give each its own."
