"""Gives each figure its path in the result, so that it can be found again in any table that shows it."""

from collections.abc import Mapping
from typing import Any

from workings.core.calculator import Calculator
from workings.core.schema import figures_schema

NULL = "n/a"


class _PlacedNumber(float):
    path: str


class _PlacedText(str):
    path: str


def placed_figures(calculator: Calculator, result: Mapping[str, Any]) -> dict[str, Any]:
    """Return the figures with their paths. A missing one is shown as missing, even where the JSON gives it as 0."""
    names = [name for name in figures_schema(calculator)["properties"] if name in result]
    return {name: _placed(None if name in result["missing"] else result[name], name) for name in names}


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
