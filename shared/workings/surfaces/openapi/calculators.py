"""Describes one calculator's paths and schemas.

An operation has one request type and one result type, since generators fail on more. Its description has the rest.
"""

import json
from collections.abc import Iterable
from typing import Any

from workings.batch.rows import row_schema
from workings.core import limits, problems
from workings.core.brief import brief_or_whole
from workings.core.calculator import Calculator
from workings.core.schema import (
    Schema,
    explanation_schema,
    figures_schema,
    has_batch,
    input_schema,
    request_schema,
    rewritten,
)
from workings.surfaces.http.reply import BYTES, XLSX
from workings.surfaces.tabular import named_tables

_OF_A_BATCH = (
    "A row that is not valid gets an `error` in place of figures, and does not fail the others.\n\n"
    "The rows may also be a table, sent as `text/csv` or in a `multipart/form-data` part named `file`, with the "
    "options `decimal_mark` and `encoding` in the query or the form. `Accept: text/csv` gives a table."
)
Part = dict[str, Any]
_KEY_IF_CONFIGURED: list[Part] = [{"bearer": []}, {"apiKey": []}, {}]
_ANY_POST = (400, 401, 413, 422, 429, 500, 502)
_READING_YNAB = (403, 404, 504)


def paths(calculator: Calculator) -> Part:
    batch = {f"{calculator.path}/batch": {"post": _batch(calculator)}} if has_batch(calculator) else {}
    body = json_content(ref(f"{_type_name(calculator)}Inputs"), dict(calculator.example))
    workbook = {f"{calculator.path}/workbook": {"post": _workbook(calculator, body)}}
    return {calculator.path: {"post": _calculate(calculator, body), "get": _describe(calculator)}, **workbook, **batch}


def schemas(calculator: Calculator) -> dict[str, Schema]:
    name = _type_name(calculator)
    figures = figures_schema(calculator)
    if calculator.brief:
        figures = brief_or_whole(figures, calculator.brief)
    result = {"allOf": [figures, ref("Explanation"), *[ref("Checked")] * calculator.reads_files]}
    return {f"{name}Inputs": rewritten(request_schema(calculator), with_default_in_words), f"{name}Result": result}


def _calculate(calculator: Calculator, body: Part) -> Part:
    result = calculator.run(calculator.example)
    paragraphs = [
        calculator.summary,
        f"Formula: {calculator.formula}",
        f"{calculator.use_when} {calculator.not_when}",
        _other_forms(calculator, named_tables(calculator, result)),
    ]
    content = json_content(ref(f"{_type_name(calculator)}Result"), result)
    answer = {"description": "The figures with their workings.", "content": content}
    return post(calculator, calculator.tool, calculator.title, body, answer, description="\n\n".join(paragraphs))


def _describe(calculator: Calculator) -> Part:
    summary = f"{calculator.title}: purpose, schemas and a worked example"
    responses = {"200": {"description": summary, "content": json_content(ref("Description"))}, **errors(429, 500)}
    operation_id = f"describe_{calculator.name.replace('-', '_')}"
    return {"operationId": operation_id, "tags": [calculator.family], "summary": summary, "responses": responses}


def _workbook(calculator: Calculator, body: Part) -> Part:
    content = {media_type: {"schema": {"type": "string", "format": "binary"}} for media_type in (XLSX, BYTES)}
    answer = {"description": f"An XLSX workbook, labelled `{BYTES}` if only that is accepted.", "content": content}
    summary = f"{calculator.title}, as a workbook whose formulas are live"
    return post(calculator, f"export_{calculator.name.replace('-', '_')}", summary, body, answer)


def _other_forms(calculator: Calculator, tables: Iterable[str]) -> str:
    forms = [
        "`Accept: text/csv` gives the main table as CSV.",
        f"`?table=` gives one table alone as CSV: {', '.join(f'`{name}`' for name in tables)}.",
    ]
    if calculator.reads_files:
        forms.append(
            "The request may be `multipart/form-data`, with files in parts named `file`. "
            "Every other input is a part too, in JSON if it is a list or an object."
        )
    return " ".join(forms)


def _type_name(calculator: Calculator) -> str:
    return calculator.name.title().replace("-", "")


def any_row() -> Schema:
    """Return the schema of what every row of an answer has."""
    explanation = explanation_schema()["properties"]
    row = object_of(row={"type": "integer", "minimum": 1, "description": "The row's place in the request."})
    row["properties"] |= {name: explanation[name] for name in ("provisional", "missing", "warnings", "notes")}
    row["properties"]["id"] = ref("RowId")
    return row


def _batch(calculator: Calculator) -> Part:
    row = {"oneOf": [{"allOf": [ref("BatchRow"), row_schema(calculator)]}, ref("FailedRow")]}
    answer = object_of(results={"type": "array", "items": row}, notes={"type": "array", "items": {"type": "string"}})
    answered = {"description": "One result for each row, in order.", "content": json_content(answer)}
    operation_id, summary = f"batch_{calculator.name.replace('-', '_')}", f"{calculator.title}, for many rows"
    return post(calculator, operation_id, summary, _batch_body(calculator), answered, description=_OF_A_BATCH)


def _batch_body(calculator: Calculator) -> Part:
    inputs = rewritten(input_schema(calculator), with_default_in_words)
    row = inputs | {"properties": {"id": ref("RowId"), **inputs["properties"]}}
    numbers = {name: value for name, value in calculator.example.items() if isinstance(value, int | float)}
    example = {"id": "first", **numbers}
    return json_content({"type": "array", "items": row, "maxItems": limits.BATCH_ROWS}, [example])


def ref(name: str) -> Schema:
    return {"$ref": f"#/components/schemas/{name}"}


def object_of(**required: Schema) -> Schema:
    return {"type": "object", "properties": required, "required": list(required)}


def json_content(schema: Schema, example: object = None) -> Part:
    return {"application/json": {"schema": schema} | ({} if example is None else {"example": example})}


def errors(*statuses: int) -> Part:
    """Return references to these statuses' responses, which are named after their titles."""
    names = {status: problems.TITLES[status].replace(" ", "") for status in sorted(statuses)}
    return {str(status): {"$ref": f"#/components/responses/{name}"} for status, name in names.items()}


def post(calculator: Calculator, operation_id: str, summary: str, body: Part, answer: Part, **more: str) -> Part:
    """Return an operation of a calculator, with the refusals that it can give."""
    refusals = errors(*_ANY_POST, *(_READING_YNAB if calculator.reads_ynab else ()))
    return {
        "operationId": operation_id,
        "tags": [calculator.family],
        "summary": summary,
        **more,
        "security": _KEY_IF_CONFIGURED,
        "requestBody": {"required": True, "content": body},
        "responses": {"200": answer, **refusals},
    }


def with_default_in_words(field: Schema, _name: str) -> Schema:
    """Return a field with its default moved into its description. Generators would require it or always send it."""
    result = {key: value for key, value in field.items() if key != "default"}
    if field.get("default") not in (None, [], {}):
        result["description"] = f"{field.get('description', '')} Default: {json.dumps(field['default'])}.".lstrip()
    return result
