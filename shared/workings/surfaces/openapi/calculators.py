"""One calculator's paths and schemas."""

from typing import Any

from workings.core import limits
from workings.core.calculator import Calculator
from workings.core.schema import Schema, figures_schema, has_batch, input_schema
from workings.surfaces.http.reply import XLSX
from workings.surfaces.openapi.batches import batch_operation
from workings.surfaces.openapi.parts import (
    ANY_POST,
    CSV,
    FILE,
    KEY_IF_CONFIGURED,
    Part,
    errors,
    json_content,
    open_get,
    ref,
)
from workings.surfaces.tabular import named_tables

_READING_YNAB = (403, 404, 502, 504)


def paths(calculator: Calculator[Any, Any]) -> Part:
    describe = open_get(
        calculator.family,
        f"describe_{calculator.name.replace('-', '_')}",
        f"{calculator.title}: purpose, schemas and a worked example",
        json_content(ref("Description")),
    )
    batch = {f"{calculator.path}/batch": {"post": batch_operation(calculator)}} if has_batch(calculator) else {}
    calculate = _calculate(calculator)
    workbook = {f"{calculator.path}/workbook": {"post": _workbook(calculator, calculate)}}
    return {calculator.path: {"post": calculate, "get": describe}, **workbook, **batch}


def schemas(calculator: Calculator[Any, Any]) -> dict[str, Schema]:
    name = _type_name(calculator)
    result = {"allOf": [figures_schema(calculator), ref("Explanation"), *[ref("Checked")] * calculator.reads_files]}
    return {f"{name}Inputs": input_schema(calculator), f"{name}Result": result}


def _calculate(calculator: Calculator[Any, Any]) -> Part:
    name, example = _type_name(calculator), dict(calculator.example)
    result = calculator.run(example)
    tables = {"type": "string", "enum": list(named_tables(calculator, result))}
    form = {"multipart/form-data": _form(input_schema(calculator))} if calculator.reads_files else {}
    return {
        "operationId": calculator.tool,
        "tags": [calculator.family],
        "summary": calculator.title,
        "description": "\n\n".join(
            [calculator.summary, f"Formula: {calculator.formula}", f"{calculator.use_when} {calculator.not_when}"]
        ),
        "security": KEY_IF_CONFIGURED,
        "parameters": [
            {"name": "table", "in": "query", "description": "Gives this table alone, as CSV.", "schema": tables}
        ],
        "requestBody": {"required": True, "content": json_content(ref(f"{name}Inputs"), example) | form},
        "responses": {
            "200": {
                "description": "The figures with their workings, or the main table for `Accept: text/csv`.",
                "content": json_content(ref(f"{name}Result"), result) | CSV,
            },
            **errors(*ANY_POST, *(_READING_YNAB if calculator.reads_ynab else ())),
        },
    }


def _workbook(calculator: Calculator[Any, Any], calculate: Part) -> Part:
    workbook = {
        "description": "An XLSX workbook.",
        "content": {XLSX: {"schema": {"type": "string", "format": "binary"}}},
    }
    return {key: calculate[key] for key in ("tags", "security", "requestBody")} | {
        "operationId": f"export_{calculator.name.replace('-', '_')}",
        "summary": f"{calculator.title}, as a workbook whose formulas are live",
        "responses": calculate["responses"] | {"200": workbook},
    }


def _form(inputs: Schema) -> Part:
    """Files go in parts named `file`. Every other input is a part too, in JSON if it is a list or an object."""
    files = {"type": "array", "items": FILE, "minItems": 1, "maxItems": limits.FILES}
    options = {name: field for name, field in inputs["properties"].items() if name != "files"}
    required = ["file", *(name for name in inputs.get("required", ()) if name != "files")]
    return {
        "schema": inputs | {"properties": {"file": files, **options}, "required": required},
        "encoding": {name: {"contentType": "application/json"} for name, field in options.items() if _nested(field)},
    }


def _nested(field: Schema) -> bool:
    return "object" in (field.get("type"), field.get("items", {}).get("type"))


def _type_name(calculator: Calculator[Any, Any]) -> str:
    return calculator.name.title().replace("-", "")
