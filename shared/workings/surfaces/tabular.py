"""Arranges a result as tables, for a terminal or a spreadsheet."""

from collections.abc import Mapping
from typing import Any

from workings.core.calculator import Calculator
from workings.core.errors import InvalidInput
from workings.core.result import Cell, Table
from workings.core.schema import Schema, figures_schema, input_schema
from workings.core.wording import quoted
from workings.files.csv_writer import csv_text
from workings.surfaces.labels import label_at, leaves
from workings.surfaces.placed import figures_in, paths_in, placed_figures
from workings.surfaces.summary import reasons_for_nulls


def figures_table(calculator: Calculator, result: Mapping[str, Any]) -> Table:
    """Return the figures that are single values."""
    figures, schema = figures_in(calculator, result), figures_schema(calculator)
    labels = {name: label_at(schema, name) for name, value in figures.items() if not isinstance(value, list | dict)}
    return Table(
        "Figures", ["Figure", "Value", "Unit"], [[x.title, figures[name], x.unit] for name, x in labels.items()]
    )


def list_tables(calculator: Calculator, result: Mapping[str, Any], *, placed: bool = False) -> list[Table]:
    """Return the calculator's own tables, or else one for each figure that is a list of rows."""
    figures = (placed_figures if placed else figures_in)(calculator, result)
    return calculator.tables(figures) if calculator.tables else _lists_of_rows(calculator, figures)


def named_tables(calculator: Calculator, result: Mapping[str, Any]) -> dict[str, Table]:
    steps = [[step["name"], step["formula"], step["expression"], step["value"]] for step in result["workings"]]
    workings = Table("Workings", ["Step", "Formula", "With the numbers", "Value"], steps)
    return {table.name: table for table in (_summary(calculator, result), *list_tables(calculator, result), workings)}


def _table_csv(calculator: Calculator, result: Mapping[str, Any], name: str) -> str:
    """Return one table alone. Any figure that is a list of rows may be asked for by its own name too."""
    tables = named_tables(calculator, result)
    table = tables.get(name) or next((each for each in _lists_of_rows(calculator, result) if each.name == name), None)
    if table is None:
        raise InvalidInput.at("table", f"There is no table named {quoted(name)}. There are: {', '.join(tables)}.")
    return csv_text(table.as_csv)


def headline_figures(figures: Mapping[str, Any]) -> list[tuple[str, Any]]:
    """Return the figures that are in no list, with their paths."""
    return [pair for name, value in figures.items() if not isinstance(value, list) for pair in leaves(value, name)]


def result_csv(calculator: Calculator, result: Mapping[str, Any], name: str | None = None) -> str:
    """Return the table of that name, or else the main one with the warnings, reasons for nulls and notes beneath."""
    if name:
        return _table_csv(calculator, result, name)
    table = next(iter(list_tables(calculator, result)), None) or figures_table(calculator, result)
    padding: list[Cell] = [None] * (len(table.header) - 1)
    remarks = [f"Warning: {warning['message']}" for warning in result["warnings"]]
    remarks += [f"No figure for {reason}" for reason in reasons_for_nulls(calculator, result)]
    remarks += [f"Note: {note}" for note in result["notes"]]
    return csv_text([*table.as_csv, *([remark, *padding] for remark in remarks)])


def _lists_of_rows(calculator: Calculator, result: Mapping[str, Any]) -> list[Table]:
    tables = []
    for name, field in figures_schema(calculator)["properties"].items():
        if "properties" in field.get("items", {}):
            rows = [dict(leaves(row)) for row in result.get(name, ())]
            keys = list(dict.fromkeys(key for row in rows for key in row)) or list(field["items"]["properties"])
            header = [label_at(field["items"], key).title for key in keys]
            tables.append(Table(field.get("title", name), header, [list(map(row.get, keys)) for row in rows], name))
    return tables


def _summary(calculator: Calculator, result: Mapping[str, Any]) -> Table:
    """Return the inputs and headline figures. Texts have a column of their own, so that values stay numbers."""
    figures, values = figures_in(calculator, result), dict(leaves(dict(result)))
    in_tables = paths_in(table for table in list_tables(calculator, result, placed=True) if table.is_headline)
    paths = dict.fromkeys([*dict(headline_figures(figures)), *in_tables])
    rows = [_summary_row("input", input_schema(calculator), *pair) for pair in leaves(result["inputs"])]
    rows += [_summary_row("figure", figures_schema(calculator), path, values[path]) for path in paths]
    return Table("Summary", ["Part", "Name", "Label", "Value", "Unit", "Text"], rows)


def _summary_row(part: str, schema: Schema, path: str, value: Any) -> list[Cell]:
    label, is_number = label_at(schema, path), type(value) in (int, float)
    return [part, path, label.title, value if is_number else None, label.unit, None if is_number else value]
