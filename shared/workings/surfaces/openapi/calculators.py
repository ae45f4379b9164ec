"""Describes one calculator's paths and schemas.

An operation has one request type and one result type, since generators fail on more. Its description has the rest.
"""

from collections.abc import Iterable
from typing import Any

from workings.core.calculator import Calculator
from workings.core.schema import Schema, figures_schema, has_batch, input_schema
from workings.surfaces.http.reply import BYTES, XLSX
from workings.surfaces.openapi.batches import batch_operation
from workings.surfaces.openapi.parts import (
    ANY_POST,
    KEY_IF_CONFIGURED,
    Part,
    errors,
    json_content,
    open_get,
    ref,
    with_defaults_in_words,
)
from workings.surfaces.tabular import named_tables

_READING_YNAB = (403, 404, 504)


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
    return {f"{name}Inputs": with_defaults_in_words(input_schema(calculator)), f"{name}Result": result}


def _calculate(calculator: Calculator[Any, Any]) -> Part:
    name, example = _type_name(calculator), dict(calculator.example)
    result = calculator.run(example)
    description = [
        calculator.summary,
        f"Formula: {calculator.formula}",
        f"{calculator.use_when} {calculator.not_when}",
        _other_forms(calculator, named_tables(calculator, result)),
    ]
    return {
        "operationId": calculator.tool,
        "tags": [calculator.family],
        "summary": calculator.title,
        "description": "\n\n".join(description),
        "security": KEY_IF_CONFIGURED,
        "requestBody": {"required": True, "content": json_content(ref(f"{name}Inputs"), example)},
        "responses": {
            "200": {
                "description": "The figures with their workings.",
                "content": json_content(ref(f"{name}Result"), result),
            },
            **errors(*ANY_POST, *(_READING_YNAB if calculator.reads_ynab else ())),
        },
    }


def _workbook(calculator: Calculator[Any, Any], calculate: Part) -> Part:
    content = {media_type: {"schema": {"type": "string", "format": "binary"}} for media_type in (XLSX, BYTES)}
    workbook = {"description": f"An XLSX workbook, labelled `{BYTES}` if only that is accepted.", "content": content}
    return {key: calculate[key] for key in ("tags", "security", "requestBody")} | {
        "operationId": f"export_{calculator.name.replace('-', '_')}",
        "summary": f"{calculator.title}, as a workbook whose formulas are live",
        "responses": calculate["responses"] | {"200": workbook},
    }


def _other_forms(calculator: Calculator[Any, Any], tables: Iterable[str]) -> str:
    forms = [
        "`Accept: text/csv` gives the main table as CSV.",
        f"`?table=` gives one table alone as CSV: {', '.join(f'`{name}`' for name in tables)}.",
    ]
    if calculator.reads_files:
        forms.append(
            "The request may be `multipart/form-data`, with files in parts named `file`. "
            "Every other input is a part too, in JSON if it is a list or an object."
        )
    if calculator.brief:
        forms.append("`brief: true` among the inputs leaves the long parts out of the result.")
    return " ".join(forms)


def _type_name(calculator: Calculator[Any, Any]) -> str:
    return calculator.name.title().replace("-", "")
