"""The batch route of a calculator whose inputs fit one row of a table."""

from typing import Any, get_args

from workings.batch.rows import row_schema
from workings.core import limits
from workings.core.calculator import Calculator
from workings.core.fields import DecimalMark
from workings.core.schema import Schema, explanation_schema, input_schema
from workings.surfaces.openapi.parts import (
    ANY_POST,
    CSV,
    FILE,
    KEY_IF_CONFIGURED,
    Part,
    errors,
    json_content,
    object_of,
    ref,
)

_OPTIONS = {
    "decimal_mark": {"enum": list(get_args(DecimalMark)), "type": "string", "description": "If 1,234 could be either."},
    "encoding": {"type": "string", "description": "Such as cp1252. Detected if left out."},
}


def shared_schemas() -> dict[str, Schema]:
    explanation = explanation_schema()["properties"]
    row = object_of(row={"type": "integer", "minimum": 1, "description": "The row's place in the request."})
    row["properties"] |= {"id": ref("RowId")} | {name: explanation[name] for name in ("missing", "warnings", "notes")}
    form = object_of(file=FILE)
    form["properties"] |= _OPTIONS
    return {
        "RowId": {
            "type": ["string", "number"],
            "maxLength": limits.NAME_CHARACTERS,
            "description": "The caller's name for a row, given back with its result.",
        },
        "BatchRow": row,
        "FailedRow": {"allOf": [ref("BatchRow"), object_of(error=ref("Problem"))]},
        "BatchForm": form | {"additionalProperties": False},
    }


def batch_operation(calculator: Calculator[Any, Any]) -> Part:
    row = {"oneOf": [{"allOf": [ref("BatchRow"), row_schema(calculator)]}, ref("FailedRow")]}
    answer = object_of(results={"type": "array", "items": row}, notes={"type": "array", "items": {"type": "string"}})
    return {
        "operationId": f"batch_{calculator.name.replace('-', '_')}",
        "tags": [calculator.family],
        "summary": f"{calculator.title}, for many rows",
        "description": "A row that is not valid gets an `error` in place of figures, and does not fail the others.",
        "security": KEY_IF_CONFIGURED,
        "parameters": [{"name": name, "in": "query", "schema": schema} for name, schema in _OPTIONS.items()],
        "requestBody": {"required": True, "content": _bodies(calculator)},
        "responses": {
            "200": {
                "description": "One result for each row, in order, or a table for `Accept: text/csv`.",
                "content": json_content(answer) | CSV,
            },
            **errors(*ANY_POST),
        },
    }


def _bodies(calculator: Calculator[Any, Any]) -> Part:
    inputs = input_schema(calculator)
    row = inputs | {"properties": {"id": ref("RowId"), **inputs["properties"]}}
    numbers = {name: value for name, value in calculator.example.items() if isinstance(value, int | float)}
    example = {"id": "first", **numbers}
    table = f"{','.join(example)}\n{','.join(map(str, example.values()))}\n"
    return {
        **json_content({"type": "array", "items": row, "maxItems": limits.BATCH_ROWS}, [example]),
        "text/csv": {"schema": {"type": "string"}, "example": table},
        "multipart/form-data": {"schema": ref("BatchForm")},
    }
