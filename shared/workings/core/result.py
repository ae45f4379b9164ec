"""Defines what every result holds beside its figures. Typed dictionaries need no schema to be built."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache
from typing import Any, Literal, NamedTuple, NotRequired, get_args, get_origin, get_type_hints

from typing_extensions import TypedDict

from workings.core.remarks import CheckResult, ShownWarning
from workings.core.wording import words

Cell = str | float | None


class Step(TypedDict):
    name: str
    formula: str
    expression: str | None
    value: float | None


class Checked(TypedDict):
    """A calculator that reads files also gives these."""

    checks: list[CheckResult]


class Explanation(TypedDict):
    message: str
    provisional: bool
    inputs: dict[str, Any]
    workings: NotRequired[list[Step]]  # a brief result has none
    notes: list[str]
    warnings: list[ShownWarning]
    missing: dict[str, str]


class Brief(NamedTuple):
    """This says what a brief result keeps of a calculator's lists. It always keeps the other figures."""

    rows: Mapping[str, slice | Callable[[Mapping[str, Any]], slice]]  # of these lists; any other is left out
    without: Sequence[str] = ()  # keys dropped from those rows
    advice: str = ""  # on getting more without getting everything


class Chart(NamedTuple):
    """A chart is drawn from a table, against its first column."""

    title: str
    kind: Literal["line", "column", "bar", "waterfall"]  # a waterfall's series are where its bars start and end
    series: Sequence[int]  # which columns, from 0


class Table(NamedTuple):
    """A table lays out part of a result for a terminal or a spreadsheet. It only arranges the figures."""

    title: str
    header: Sequence[str]
    rows: Sequence[Sequence[Cell]]
    key: str | None = None  # its name, where that is not its title's
    is_headline: bool = False  # short, and part of the summary
    chart: Chart | None = None
    row_keys: Sequence[str] = ()  # what a CSV, which programs read, has in place of the first column

    @property
    def as_csv(self) -> list[Sequence[Cell]]:
        keyed = [[key, *row[1:]] for key, row in zip(self.row_keys, self.rows, strict=False)]
        return [self.header, *(keyed or self.rows)]

    @property
    def name(self) -> str:
        return self.key or "_".join(words(self.title).split())


def table_of(
    title: str, row_type: type, rows: Iterable[Mapping[str, Any]], keys: Sequence[str] = (), **more: Any
) -> Table:
    """Return the rows as a table, headed by the titles in `row_type`. `keys` picks the columns."""
    fields = _fields_of(row_type)
    keys = keys or list(fields)
    return Table(title, [fields[key].title for key in keys], [[row.get(key) for key in keys] for row in rows], **more)


def figures_of(title: str, group_type: type, groups: Mapping[str, Mapping[str, Any]], key: str | None = None) -> Table:
    """Return a headline table with a row for each figure of `group_type`, and a column for each of `groups`."""
    rows = [
        [field.title, *(group[name] for group in groups.values()), (field.json_schema_extra or {}).get("x-unit", "")]
        for name, field in _fields_of(group_type).items()
    ]
    return Table(title, ["Figure", *groups, "Unit"], rows, key, is_headline=True)


@cache
def _fields_of(row_type: type) -> dict[str, Any]:
    hints = get_type_hints(row_type, include_extras=True)
    inner = {key: get_args(hint)[0] if get_origin(hint) is NotRequired else hint for key, hint in hints.items()}
    return {key: hint.__metadata__[-1] for key, hint in inner.items()}
