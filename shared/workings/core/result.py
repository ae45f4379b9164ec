"""What every result holds beside its own figures. These are typed dictionaries, so no schema is built to answer."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from typing_extensions import TypedDict

Cell = str | float | None


class Step(TypedDict):
    name: str
    formula: str
    expression: str | None
    value: float | None


class Caution(TypedDict):
    code: str
    message: str


class Doubt(NamedTuple):
    """A warning that is not yet on a sheet."""

    code: str
    message: str


class Explanation(TypedDict):
    message: str
    inputs: dict[str, Any]
    workings: list[Step]
    notes: list[str]
    warnings: list[Caution]
    missing: dict[str, str]


class Table(NamedTuple):
    """Part of a result laid out for a terminal or a spreadsheet."""

    title: str
    header: Sequence[str]
    rows: Sequence[Sequence[Cell]]
