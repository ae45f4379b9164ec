"""Answers rows one by one. A bad row gets its own error, and no row's warnings or reasons for nulls are lost."""

from collections.abc import Iterable, Iterator, Sequence
from decimal import Decimal
from typing import Any, NamedTuple

from workings.core import limits, problems, schema
from workings.core.calculator import Calculator
from workings.core.errors import Fault, InvalidInput, NotFound, WorkingsError
from workings.core.remarks import ResultWarning, by_importance
from workings.core.sheet import Level
from workings.core.validation import validated
from workings.core.wording import listed

Result = dict[str, Any]

_BAD_ID = Fault("id", f"Must be a text of at most {limits.NAME_CHARACTERS} characters, or a number of up to 15 digits.")


class Row(NamedTuple):
    given: Any  # the inputs, and perhaps an `id`
    faults: list[Fault]  # found while reading it; a field named here is absent from `given`
    warnings: list[ResultWarning]


class Rows(NamedTuple):
    """These are the rows of a file or body that can be answered. They can be read only once."""

    rows: Iterable[Row]
    size: int
    has_ids: bool
    notes: Sequence[str] = ()  # on how it was read


def check_takes_rows(calculator: Calculator) -> None:
    if not schema.has_batch(calculator):
        raise NotFound(f"{calculator.name} has no batch, since one row of a table cannot hold its inputs.")


def row_schema(calculator: Calculator) -> schema.Schema:
    """Return the schema of the figures in a row's answer, which are all but the lists."""
    figures = schema.figures_schema(calculator)
    kept = {name: field for name, field in figures["properties"].items() if field.get("type") != "array"}
    return figures | {"properties": kept, "required": [name for name in figures["required"] if name in kept]}


def listed_rows(document: object) -> Rows:
    if not isinstance(document, list):
        raise InvalidInput.at("", "A batch is a JSON array with one object for each row, or a CSV table.")
    has_ids = any(isinstance(row, dict) and "id" in row for row in document)
    return Rows((Row(each, [], []) for each in document), len(document), has_ids)


class Batch:
    """A batch yields each row's result as it is read, counting the rows that failed or warned."""

    def __init__(self, calculator: Calculator, source: Rows) -> None:
        self.calculator, self.source = calculator, source
        self.answered = self.failed = self.warned = 0
        kept = row_schema(calculator)["properties"]
        figures = schema.figures_schema(calculator)["properties"]
        self._left_out = tuple(name for name in figures if name not in kept)
        self.notes = [*source.notes, *calculator.notes]
        if titles := [figures[name]["title"].lower() for name in self._left_out]:
            self.notes.append(f"A batch leaves out {listed(titles)}. Run a row alone for those.")

    def __iter__(self) -> Iterator[Result]:
        for row in self.source.rows:
            self.answered += 1
            result: Result = {"row": self.answered}
            try:
                self._answer(row, result)
            except WorkingsError as error:
                self.failed += 1
                result["error"] = problems.problem(error)
            yield result

    def _answer(self, row: Row, result: Result) -> None:
        given, faults, warnings = row
        if isinstance(given, dict) and "id" in given:
            if (label := _as_id(given.pop("id"))) is None:
                faults = [*faults, _BAD_ID]
            else:
                result["id"] = label
        if faults:
            raise InvalidInput.of([*faults, *self._further_faults(given, faults)])
        _, figures, sheet = self.calculator.work(given, Level.VALUES)
        result.update(figures, provisional=False)
        for name in self._left_out:
            result.pop(name, None)
        if missing := {name: why for name, why in sheet.missing.items() if name.split(".")[0] in result}:
            result["missing"] = missing
        if warnings or sheet.warnings:
            self.warned += 1
            result["warnings"] = [warning.shown() for warning in by_importance([*warnings, *sheet.warnings])]
            result["provisional"] = result["warnings"][0]["kind"] == "open"
        if sheet.notes:
            result["notes"] = sheet.notes

    def _further_faults(self, given: object, found: Sequence[Fault]) -> list[Fault]:
        blamed = {fault.field for fault in found}
        if "" in blamed:  # the row as a whole is broken, so its fields mean nothing
            return []
        try:
            validated(self.calculator.inputs, given)
        except InvalidInput as error:
            return [fault for fault in error.faults if fault.field not in blamed]
        return []


def _as_id(given: object) -> str | float | None:
    """Return the id, or None if JSON would not give it back unchanged."""
    if type(given) is int or (isinstance(given, str) and len(given) <= limits.NAME_CHARACTERS):
        return given
    given = Decimal(repr(given)) if type(given) is float else given
    is_exact = isinstance(given, Decimal) and given.is_finite() and Decimal(repr(float(given))) == given
    return float(str(given)) if is_exact else None
