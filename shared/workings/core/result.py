"""What every result holds beside its own figures. These are typed dictionaries, so no schema is built to answer."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple, NotRequired, get_type_hints

from typing_extensions import TypedDict

from workings.core.fixes import OfferedFix

Cell = str | float | None


class Step(TypedDict):
    name: str
    formula: str
    expression: str | None
    value: float | None


class ResultWarning(TypedDict):
    code: str
    message: str
    fixes: NotRequired[list[OfferedFix]]


class CheckResult(TypedDict):
    name: str
    file: str
    passed: bool
    message: str


class Checked(TypedDict):
    """What the result of a calculator that reads files also has."""

    checks: list[CheckResult]


class Explanation(TypedDict):
    message: str
    inputs: dict[str, Any]
    workings: list[Step]
    notes: list[str]
    warnings: list[ResultWarning]
    missing: dict[str, str]


class Table(NamedTuple):
    """Part of a result laid out for a terminal or a spreadsheet."""

    title: str
    header: Sequence[str]
    rows: Sequence[Sequence[Cell]]


def table_of(title: str, row_type: type, rows: Iterable[Mapping[str, Any]], keys: Sequence[str] = ()) -> Table:
    """Headed by the titles in `row_type`, which the page shows too. `keys` picks the columns."""
    hints = get_type_hints(row_type, include_extras=True)
    keys = keys or list(hints)
    return Table(
        title, [hints[key].__metadata__[-1].title for key in keys], [[row[key] for key in keys] for row in rows]
    )
