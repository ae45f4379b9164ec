"""Finds a table's header, and the input that each of its columns holds."""

from collections.abc import Iterable
from itertools import islice
from typing import NamedTuple

from workings.core import limits
from workings.core.calculator import Calculator
from workings.core.errors import Fault, InvalidInput
from workings.core.schema import Schema, input_schema
from workings.core.wording import did_you_mean, words

_ROWS_SEARCHED = 50


class BatchHeader(NamedTuple):
    position: int  # among the file's rows, from 0
    names: list[str]  # an input's name, `id`, or "" under an empty heading
    titles: int  # filled rows above it


def number_fields(calculator: Calculator) -> dict[str, Schema]:
    fields = input_schema(calculator)["properties"]
    return {name: field for name, field in fields.items() if field.get("type") in ("number", "integer")}


def find_header(calculator: Calculator, file_name: str, rows: Iterable[list[str]]) -> BatchHeader:
    fields = number_fields(calculator)
    known = {words(field["title"]): name for name, field in fields.items() if "title" in field}
    known |= {words(name): name for name in ("id", *fields)}
    required = input_schema(calculator)["required"]
    top = list(islice(rows, _ROWS_SEARCHED))
    named = [[known.get(words(cell[: limits.NAME_CHARACTERS]), "") for cell in row] for row in top]
    if not any(map(any, named)):
        cause = "has no header that names the inputs" if any(top) else "is empty"
        message = f"{file_name} {cause}. Its first row should be: {','.join(required)}"
        raise InvalidInput.at("", message, code="unreadable_file")
    position = max(range(len(top)), key=lambda index: len(set(named[index]) - {""}))
    names = named[position]
    if faults := _faults(top[position], names, required, ["id", *fields]):
        place = f"{file_name}, row {position + 1}"
        faults = [Fault(field, f"{place}: {message}") for field, message in faults[: limits.FAULTS_LISTED]]
        raise InvalidInput.of(faults, code="invalid_columns")
    return BatchHeader(position, names, sum(map(bool, top[:position])))


def _faults(cells: list[str], names: list[str], required: list[str], known: list[str]) -> list[Fault]:
    faults = [Fault(name, "this column is required.") for name in required if name not in names]
    faults += [Fault(name, "this column is given more than once.") for name in known if names.count(name) > 1]
    for cell, name in zip(cells, names, strict=True):
        if cell and not name:
            hint = did_you_mean(cell, known) or f" The columns are: {', '.join(known)}."
            faults.append(Fault(cell[:80], f"this is not a known column.{hint}"))
    return faults
