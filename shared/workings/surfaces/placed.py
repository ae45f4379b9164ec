"""Gives each figure its path in the result, so that it can be found again in any table that shows it."""

from collections.abc import Iterable, Mapping
from itertools import chain
from typing import Any

from workings.core.calculator import Calculator
from workings.core.result import Table
from workings.core.schema import figures_schema
from workings.surfaces.labels import NULL


class _PlacedNumber(float):
    path: str


class _PlacedText(str):
    path: str


def figures_in(calculator: Calculator, result: Mapping[str, Any]) -> dict[str, Any]:
    """Return a result's figures. A missing one is None, even where the JSON gives it as 0."""
    names = [name for name in figures_schema(calculator)["properties"] if name in result]
    return {name: None if name in result["missing"] else result[name] for name in names}


def placed_figures(calculator: Calculator, result: Mapping[str, Any]) -> dict[str, Any]:
    """Return the figures, each with its path."""
    return {name: _placed(value, name) for name, value in figures_in(calculator, result).items()}


def paths_in(tables: Iterable[Table]) -> list[str]:
    """Return the paths of the figures in some tables."""
    return [path for table in tables for cell in chain(*table.rows) if (path := getattr(cell, "path", ""))]


def _placed(value: Any, path: str) -> Any:
    if isinstance(value, dict):
        return {key: _placed(part, f"{path}.{key}") for key, part in value.items()}
    if isinstance(value, list):
        return [_placed(part, f"{path}.{index}") for index, part in enumerate(value)]
    if isinstance(value, bool):
        return value
    placed = _PlacedNumber(value) if isinstance(value, int | float) else _PlacedText(NULL if value is None else value)
    placed.path = path
    return placed
