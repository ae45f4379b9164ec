"""Describes a calculator in a line for the catalog, or in full."""

from collections.abc import Mapping
from typing import Any

from typing_extensions import TypedDict

from workings.core import schema
from workings.core.calculator import Calculator
from workings.surfaces.tabular import named_tables


class Entry(TypedDict):
    name: str
    family: str
    title: str
    tool: str
    path: str
    summary: str


class Example(TypedDict):
    inputs: dict[str, Any]
    result: dict[str, Any]


class TableName(TypedDict):
    name: str
    title: str


class Description(Entry):
    formula: str
    use_when: str
    not_when: str
    batch_path: str | None
    workbook_path: str
    tables: list[TableName]
    input_schema: dict[str, Any]
    output_schema: dict[str, Any]
    example: Example


def entry(calculator: Calculator) -> Entry:
    return {
        "name": calculator.name,
        "family": calculator.family,
        "title": calculator.title,
        "tool": calculator.tool,
        "path": calculator.path,
        "summary": calculator.summary,
    }


def description(calculator: Calculator) -> Description:
    result = calculator.run(calculator.example)
    return {
        **entry(calculator),
        "formula": calculator.formula,
        "use_when": calculator.use_when,
        "not_when": calculator.not_when,
        "batch_path": f"{calculator.path}/batch" if schema.has_batch(calculator) else None,
        "workbook_path": f"{calculator.path}/workbook",
        "tables": [{"name": name, "title": table.title} for name, table in named_tables(calculator, result).items()],
        "input_schema": schema.input_schema(calculator),
        "output_schema": schema.output_schema(calculator),
        "example": {"inputs": dict(calculator.example), "result": result},
    }


def tables_with_rows(calculator: Calculator, result: Mapping[str, Any]) -> list[TableName]:
    """Return the names and titles of the result's tables that have any rows."""
    tables = named_tables(calculator, result).items()
    return [{"name": name, "title": table.title} for name, table in tables if table.rows]
