"""Describes a calculator in a line for the catalog, or in full."""

from collections.abc import Mapping
from typing import Any

from workings.core import schema
from workings.core.calculator import Calculator
from workings.core.result import Table
from workings.surfaces.tabular import named_tables


def entry(calculator: Calculator) -> dict[str, str]:
    return {key: getattr(calculator, key) for key in ("name", "family", "title", "tool", "path", "summary")}


def description(calculator: Calculator) -> dict[str, Any]:
    result = calculator.run(calculator.example)
    return {
        **entry(calculator),
        **{key: getattr(calculator, key) for key in ("formula", "use_when", "not_when")},
        "batch_path": f"{calculator.path}/batch" if schema.has_batch(calculator) else None,
        "workbook_path": f"{calculator.path}/workbook",
        "tables": table_titles(named_tables(calculator, result)),
        "input_schema": schema.input_schema(calculator),
        "output_schema": schema.output_schema(calculator),
        "example": {"inputs": dict(calculator.example), "result": result},
    }


def table_titles(tables: Mapping[str, Table]) -> list[dict[str, str]]:
    return [{"name": name, "title": table.title} for name, table in tables.items()]
