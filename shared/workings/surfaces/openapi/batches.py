"""Describes the batch route of a calculator whose inputs fit one row of a table."""

from typing import Any

from workings.batch.rows import row_schema
from workings.core import limits
from workings.core.calculator import Calculator
from workings.core.schema import Schema, explanation_schema, input_schema
from workings.surfaces.openapi.parts import (
    ANY_POST,
    KEY_IF_CONFIGURED,
    Part,
    errors,
    json_content,
    object_of,
    ref,
    with_defaults_in_words,
)

_DESCRIPTION = (
    "A row that is not valid gets an `error` in place of figures, and does not fail the others.\n\n"
    "The rows may also be a table, sent as `text/csv` or in a `multipart/form-data` part named `file`, with the "
    "options `decimal_mark` and `encoding` in the query or the form. `Accept: text/csv` gives a table."
)


def shared_schemas() -> dict[str, Schema]:
    explanation = explanation_schema()["properties"]
    row = object_of(row={"type": "integer", "minimum": 1, "description": "The row's place in the request."})
    row["properties"] |= {"id": ref("RowId")} | {name: explanation[name] for name in ("missing", "warnings", "notes")}
    return {
        "RowId": {
            "type": ["string", "number"],
            "maxLength": limits.NAME_CHARACTERS,
            "description": "The caller's name for a row, given back with its result.",
        },
        "BatchRow": row,
        "FailedRow": {"allOf": [ref("BatchRow"), object_of(error=ref("Problem"))]},
    }


def batch_operation(calculator: Calculator[Any, Any]) -> Part:
    row = {"oneOf": [{"allOf": [ref("BatchRow"), row_schema(calculator)]}, ref("FailedRow")]}
    answer = object_of(results={"type": "array", "items": row}, notes={"type": "array", "items": {"type": "string"}})
    return {
        "operationId": f"batch_{calculator.name.replace('-', '_')}",
        "tags": [calculator.family],
        "summary": f"{calculator.title}, for many rows",
        "description": _DESCRIPTION,
        "security": KEY_IF_CONFIGURED,
        "requestBody": {"required": True, "content": _body(calculator)},
        "responses": {
            "200": {"description": "One result for each row, in order.", "content": json_content(answer)},
            **errors(*ANY_POST),
        },
    }


def _body(calculator: Calculator[Any, Any]) -> Part:
    inputs = with_defaults_in_words(input_schema(calculator))
    row = inputs | {"properties": {"id": ref("RowId"), **inputs["properties"]}}
    numbers = {name: value for name, value in calculator.example.items() if isinstance(value, int | float)}
    example = {"id": "first", **numbers}
    return json_content({"type": "array", "items": row, "maxItems": limits.BATCH_ROWS}, [example])
