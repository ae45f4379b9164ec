"""Finds an input or a figure by its dotted path, with its label, unit and help.

A figure can also carry its path, so that it is found again in any table that shows it.
"""

from collections.abc import Iterable, Iterator, Mapping
from itertools import chain
from typing import Any, NamedTuple

from workings.core.calculator import Calculator
from workings.core.result import Table
from workings.core.schema import Schema, figures_schema

NULL = "n/a"


class FieldLabel(NamedTuple):
    title: str
    schema: Schema  # empty if the path is no field

    @property
    def unit(self) -> str:
        return str(self.schema.get("x-unit", ""))


def label_at(schema: Schema, path: str, after: str = "") -> FieldLabel:
    """Return the label of `path`, found below the path `after`. Its title joins the titles of the path's parts."""
    titles, skipped = [], len(after.split(".")) if after else 0
    for depth, part in enumerate(f"{after}.{path}".lstrip(".").split(".")):
        if part.isdigit() or part == "*":
            schema = {key: schema[key] for key in schema.keys() & {"x-unit"}} | schema.get("items", {})
            title = "" if part == "*" else f"#{int(part) + 1}"
        else:
            entry = schema.get("additionalProperties")
            schema = schema.get("properties", {}).get(part) or (entry if isinstance(entry, dict) else {})
            schema = next(iter(schema.get("anyOf", ())), {}) | schema
            title = schema.get("title") or in_words(part)
        if depth >= skipped and title:
            titles.append(title)
    return FieldLabel(": ".join(titles).replace(": #", " #"), schema)


def in_words(name: str) -> str:
    text = " ".join(word.upper() if word in _INITIALS else word for word in name.split("_"))
    return text[:1].upper() + text[1:]


def leaves(value: Any, path: str = "") -> Iterator[tuple[str, Any]]:
    """Yield every single value in a document, with its path."""
    if not isinstance(value, dict | list):
        yield path, value
        return
    for key, part in value.items() if isinstance(value, dict) else enumerate(value):
        yield from leaves(part, f"{path}.{key}" if path else str(key))


_INITIALS = ("npv", "irr", "roi", "dso", "dio", "dpo", "sga")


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
