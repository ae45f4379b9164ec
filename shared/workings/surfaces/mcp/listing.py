"""Describes the calculators as tools. An agent pays for every byte of the list, so nothing is said twice."""

import re
from collections.abc import Iterator
from functools import cache
from typing import Any

from workings import catalog
from workings.core.brief import brief_or_whole
from workings.core.calculator import Calculator
from workings.core.grouping import by_key
from workings.core.schema import (
    Schema,
    explanation_schema,
    figures_schema,
    input_schema,
    request_schema,
    rewritten,
    schema_of,
)
from workings.core.wording import words
from workings.surfaces.mcp import workbook_tool
from workings.surfaces.mcp.calls import WORKBOOK_TOOL
from workings.surfaces.mcp.folders import Folders

# Bounds that only keep out the absurd are enforced, but are not worth an agent's reading.
_GUARDS = ("minLength", "maxLength", "pattern")
_LARGEST_LISTED = {"minimum": 300, "maximum": 300, "maxItems": 20}
_IMPLIED = [("default", []), ("additionalProperties", False), ("minItems", 0), ("minItems", 1)]
# Only the keys of these inputs are listed. An agent copies the first two from fixes and earlier results.
_OUTLINED = {
    "": dict.fromkeys(("file_options", "known_accounts"), ""),
    "case-review": {"case": "calculate_business_case", "lines": "compare_options"},
    "cash-bridge": {"periods": "calculate_efficiency_report"},
    "spending-trends": dict.fromkeys(("transactions", "rules", "accounts", "exchange_rates"), "get_savings_rate"),
}


@cache
def tools(folders: Folders | None = None) -> list[dict[str, Any]]:
    calculators = [_tool(calculator, folders) for calculator in catalog.everything()]
    return [*calculators, _workbook_tool(folders)] if folders else calculators


def _input_schema(calculator: Calculator, folders: Folders | None) -> Schema:
    inputs: Schema = _compact(request_schema(calculator)) | {"additionalProperties": False}
    for name, sibling in (_OUTLINED[""] | _OUTLINED.get(calculator.name, {})).items():
        if field := inputs["properties"].get(name):
            keys = ", ".join(field.get("items", field).pop("properties"))
            field["description"] = f"As in {sibling}: {keys}." if sibling else f"Keys: {keys}."
    if calculator.reads_files:  # a file's other settings are those of `file_options`
        content = {key: {"type": "string"} for key in ("path", "name", "text", "base64") if folders or key != "path"}
        inputs["properties"]["files"]["items"] = {"type": "object", "properties": content}
    return inputs


def _tool(calculator: Calculator, folders: Folders | None) -> dict[str, Any]:
    return {
        "name": calculator.tool,
        "title": calculator.title,
        "description": _description(calculator, folders),
        "inputSchema": _input_schema(calculator, folders),
        "outputSchema": _output_schema(calculator),
        "annotations": {
            "readOnlyHint": True,
            "idempotentHint": True,
            "destructiveHint": False,
            "openWorldHint": calculator.reads_ynab,
        },
    }


def _workbook_tool(folders: Folders) -> dict[str, Any]:
    return {
        "name": WORKBOOK_TOOL,
        "title": "Write a workbook",
        "description": f"{workbook_tool.DESCRIPTION} Allowed: {folders}.",
        "inputSchema": _compact(schema_of(workbook_tool.WorkbookRequest)),
        "annotations": workbook_tool.ANNOTATIONS,
    }


def _description(calculator: Calculator, folders: Folders | None) -> str:
    sentences = [
        calculator.summary,
        f"Formula: {calculator.formula.removesuffix('.')}.",
        _with_tool_names(f"{calculator.use_when} {calculator.not_when}"),
        *_conventions(calculator),
    ]
    if calculator.reads_files:
        sentences.append(f"Give a file's path in {folders}." if folders else "Give a file's name, and text or base64.")
    return " ".join([*sentences, "Relay its warnings and notes."])


def _with_tool_names(text: str) -> str:
    """Return the text with calculators' names replaced by their tools', which is how an agent knows them."""
    names = {calculator.name: calculator.tool for calculator in catalog.everything() if "-" in calculator.name}
    return re.sub(r"[\w-]+", lambda word: names.get(word[0], word[0]), text)


def _conventions(calculator: Calculator) -> Iterator[str]:
    fields = list(_with_units(input_schema(calculator)))
    if amounts := [field for field in fields if field["x-unit"].startswith("money")]:
        unsigned = all(_is_unsigned(field.get("items", field)) for field in amounts)
        yield "Give money in one unit" + (", never negative." if unsigned else ".")
    if any(field["x-unit"] == "percent" for field in fields):
        yield "Write 10% as 10."
    # Few clients show a model the output schema, so the units of the main figures are said here.
    figures = figures_schema(calculator)["properties"]
    if by_unit := by_key((field["x-unit"], name) for name, field in figures.items() if "x-unit" in field):
        yield f"Gives {'; '.join(', '.join(names) + f' ({unit})' for unit, names in by_unit.items())}."


def _is_unsigned(number: Schema) -> bool:
    return 0 in (number.get("minimum"), number.get("exclusiveMinimum"))


def _with_units(schema: Schema) -> Iterator[Schema]:
    if "x-unit" in schema:
        yield schema
    for part in (*schema.get("properties", {}).values(), schema.get("items")):
        if part:
            yield from _with_units(part)


def _output_schema(calculator: Calculator) -> Schema:
    """Return the figures' schema in full, and only the types of the fields that every result shares."""
    figures, explanation = figures_schema(calculator), explanation_schema(calculator.reads_files)
    figures = _compact(brief_or_whole(figures, calculator.brief) if calculator.brief else figures, labels=False)
    outline = {name: {"type": field["type"]} for name, field in explanation["properties"].items()}
    required = figures["required"] + explanation["required"]
    return {"type": "object", "properties": figures["properties"] | outline, "required": required}


def _compact(schema: Schema, *, labels: bool = True) -> Schema:
    """Return the schema with label, help and unit in `description`, the one annotation that every client shows."""

    def shortened(field: Schema, name: str) -> Schema:
        unsaid = ["title", "description", "x-unit", *_GUARDS]
        unsaid += [key for key, largest in _LARGEST_LISTED.items() if abs(field.get(key, 0)) > largest]
        kept = {key: value for key, value in field.items() if key not in unsaid and (key, value) not in _IMPLIED}
        return kept | {"description": text} if (text := _field_text(field, name, labels)) else kept

    return rewritten(schema, shortened)


def _field_text(field: Schema, name: str, labels: bool) -> str:
    title, help_text = field.get("title", "") if labels else "", field.get("description", "")
    if set(words(title).split()) <= set(words(f"{name} {help_text}").split()):
        title = ""
    unit = field.get("x-unit", "money")
    is_plain = unit in ("money", "count") or unit in name  # the tool's description says how money is given
    unit = "" if is_plain else f"({unit})"
    return " ".join(filter(None, [f"{title}:" if title and help_text else title, help_text, unit]))
