"""A result as tables, for a terminal or a spreadsheet."""

from collections.abc import Iterator, Mapping
from typing import Any

from workings.core.calculator import Calculator
from workings.core.result import Cell, Table
from workings.core.schema import Schema, figures_schema
from workings.files.csv_writer import csv_text


def figures_table(calculator: Calculator[Any, Any], result: Mapping[str, Any]) -> Table:
    """The figures that are single values."""
    return Table("Figures", ["Figure", "Value", "Unit"], list(_single_values(figures_schema(calculator), result)))


def list_tables(calculator: Calculator[Any, Any], result: Mapping[str, Any]) -> list[Table]:
    """The calculator's own tables, or else one for each figure that is a list of rows."""
    if calculator.tables:
        return calculator.tables(result)
    tables = []
    for name, field in figures_schema(calculator)["properties"].items():
        if columns := field.get("items", {}).get("properties"):
            header = [column.get("title", key) for key, column in columns.items()]
            rows = [[row.get(key) for key in columns] for row in result.get(name, ())]
            tables.append(Table(field.get("title", name), header, rows))
    return tables


def result_csv(calculator: Calculator[Any, Any], result: Mapping[str, Any]) -> str:
    """The main table, then the warnings, the reasons for nulls and the notes, so that they travel with the figures."""
    table = next(iter(list_tables(calculator, result)), None) or figures_table(calculator, result)
    padding: list[Cell] = [None] * (len(table.header) - 1)
    remarks = [f"Warning: {warning['message']}" for warning in result["warnings"]]
    remarks += [f"No {name}: {reason}" for name, reason in result["missing"].items()]
    remarks += [f"Note: {note}" for note in result["notes"]]
    return csv_text([table.header, *table.rows, *([remark, *padding] for remark in remarks)])


def _single_values(schema: Schema, result: Mapping[str, Any]) -> Iterator[list[Cell]]:
    for name, field in schema["properties"].items():
        if name in result and not isinstance(result[name], list | dict):
            yield [field.get("title", name), result[name], field.get("x-unit", "")]
