"""Describes the batch route of a calculator whose inputs fit one row of a table."""

from workings.batch.rows import row_schema
from workings.core import limits
from workings.core.calculator import Calculator
from workings.core.schema import Schema, explanation_schema, input_schema
from workings.surfaces.openapi.parts import Part, json_content, object_of, post, ref, with_defaults_in_words

_DESCRIPTION = (
    "A row that is not valid gets an `error` in place of figures, and does not fail the others.\n\n"
    "The rows may also be a table, sent as `text/csv` or in a `multipart/form-data` part named `file`, with the "
    "options `decimal_mark` and `encoding` in the query or the form. `Accept: text/csv` gives a table."
)


def any_row() -> Schema:
    """Return the schema of what every row of an answer has."""
    explanation = explanation_schema()["properties"]
    row = object_of(row={"type": "integer", "minimum": 1, "description": "The row's place in the request."})
    row["properties"] |= {name: explanation[name] for name in ("provisional", "missing", "warnings", "notes")}
    row["properties"]["id"] = ref("RowId")
    return row


def batch_operation(calculator: Calculator) -> Part:
    row = {"oneOf": [{"allOf": [ref("BatchRow"), row_schema(calculator)]}, ref("FailedRow")]}
    answer = object_of(results={"type": "array", "items": row}, notes={"type": "array", "items": {"type": "string"}})
    answered = {"description": "One result for each row, in order.", "content": json_content(answer)}
    operation_id, summary = f"batch_{calculator.name.replace('-', '_')}", f"{calculator.title}, for many rows"
    return post(calculator, operation_id, summary, _body(calculator), answered, description=_DESCRIPTION)


def _body(calculator: Calculator) -> Part:
    inputs = with_defaults_in_words(input_schema(calculator))
    row = inputs | {"properties": {"id": ref("RowId"), **inputs["properties"]}}
    numbers = {name: value for name, value in calculator.example.items() if isinstance(value, int | float)}
    example = {"id": "first", **numbers}
    return json_content({"type": "array", "items": row, "maxItems": limits.BATCH_ROWS}, [example])
