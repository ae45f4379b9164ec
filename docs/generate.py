"""These documents come from the code. `make docs` writes them, and a test fails if they are behind."""

import json
import re
from collections.abc import Iterator
from decimal import Decimal
from pathlib import Path

from workings import catalog
from workings.core import limits
from workings.core.calculator import Calculator
from workings.core.schema import Schema, figures_schema
from workings.surfaces.description import description
from workings.surfaces.openapi.document import document

_OPENING = """# Calculators

<!-- Written by `make docs` from each calculator's definition. -->

Each is at `POST /v1/FAMILY/NAME`, and `workings run NAME --example` runs its worked example. Beside the figures below,
every result has [a message, workings, notes and warnings](api.md#a-result). The methods are on the pages for
[budget](budget.md), [efficiency](efficiency.md) and [savings](savings.md).
"""
_LIMITS_OPENING = """# Limits

<!-- Written by `make docs` from shared/workings/core/limits.py. -->

Passing a limit is a 413 that names it, or a 422 for a field's own bound. A CSV cell holds 131,072 characters, which is
Python's own limit. [Performance](performance.md#at-the-limits) has what the largest requests cost."""
_BOUNDS = {"minimum": "≥", "exclusiveMinimum": ">", "maximum": "≤", "exclusiveMaximum": "<"}


def documents() -> dict[str, str]:
    return {
        "calculators.md": "\n".join(_reference()) + "\n",
        "limits.md": "\n".join(_limits()) + "\n",
        "openapi.json": json.dumps(document(), indent=2, ensure_ascii=False) + "\n",
    }


def _limits() -> Iterator[str]:
    yield _LIMITS_OPENING
    for line in Path(limits.__file__).read_text(encoding="utf-8").splitlines():
        if line.startswith("# "):
            yield f"\n## {line[2:]}\n\n| At most | Of |\n|--:|---|"
        elif limit := re.fullmatch(r"(\w+) = (.*?)  # (.*)", line):
            value = getattr(limits, limit[1])
            amount = f"{value // limits.MEGABYTE:,} MB" if "MEGABYTE" in limit[2] else f"{value:,}"
            yield f"| {amount} | {limit[3]} |"


def _reference() -> Iterator[str]:
    yield _OPENING
    yield "| Calculator | Family | Gives |\n|---|---|---|"
    for each in catalog.everything():
        yield f"| [`{each.name}`](#{each.name}) | {each.family} | {each.summary} |"
    for each in catalog.everything():
        yield from _section(each)


def _section(calculator: Calculator) -> Iterator[str]:
    described = description(calculator)
    batch = " It takes [batches](batch.md)." if described["batch_path"] else ""
    yield f"\n## {calculator.name}\n\n{calculator.summary} {calculator.use_when} {calculator.not_when}\n"
    yield f"Formula: {calculator.formula.removesuffix('.')}. MCP tool: `{calculator.tool}`.{batch}\n"
    yield "| Input | Takes | Default | Meaning |\n|---|---|---|---|"
    for name, field, required in _fields(described["input_schema"]):
        default = "required" if required else f"`{json.dumps(field['default'])}`" if "default" in field else ""
        yield f"| `{name}` | {_takes(field)} | {default} | {_meaning(field)} |"
    yield "\n| Figure | Unit | Meaning |\n|---|---|---|"
    for name, field, _ in _fields(figures_schema(calculator)):
        yield f"| `{name}` | {field.get('x-unit', '')} | {_meaning(field)} |"
    yield f"\nThe example concludes: {described['example']['result']['message']}"


def _fields(schema: Schema, prefix: str = "") -> Iterator[tuple[str, Schema, bool]]:
    """Every field under its path. A group shaped like the one before it is not spelt out again."""
    last_name, last_parts = "", None
    for name, field in schema.get("properties", {}).items():
        inner, path = field.get("items", field), f"{prefix}{name}{'[]' if 'items' in field else ''}"
        parts = list(inner.get("properties", ()))
        if parts and parts == last_parts:
            field, inner = field | {"description": f"The same fields as `{last_name}`."}, {}
        yield path, field, name in schema.get("required", ())
        yield from _fields(inner, f"{path}.")
        last_name, last_parts = name, parts


def _takes(field: Schema) -> str:
    item = field.get("items", field)
    if "enum" in item:
        return ", ".join(f"`{value}`" for value in item["enum"])
    bounds = [f"{sign} {_number(item[key])}" for key, sign in _BOUNDS.items() if key in item]
    return ", ".join([item.get("x-unit") or item.get("format") or item.get("type", ""), *bounds])


def _number(value: float) -> str:
    return f"{value:,}" if abs(value) < 1e9 else f"{Decimal(value).normalize():e}".replace("+", "")


def _meaning(field: Schema) -> str:
    return ". ".join(filter(None, (field.get("title"), field.get("description")))).replace("|", "\\|")


if __name__ == "__main__":
    for file_name, text in documents().items():
        Path(__file__).with_name(file_name).write_text(text, encoding="utf-8", newline="\n")
