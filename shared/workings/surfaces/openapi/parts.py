"""Defines the references, security and errors that operations share."""

import json
from typing import Any

from workings.core import problems
from workings.core.calculator import Calculator
from workings.core.schema import Schema

Part = dict[str, Any]

_KEY_IF_CONFIGURED: list[Part] = [{"bearer": []}, {"apiKey": []}, {}]
_ANY_POST = (400, 401, 413, 422, 429, 500, 502)
_READING_YNAB = (403, 404, 504)


def ref(name: str) -> Schema:
    return {"$ref": f"#/components/schemas/{name}"}


def object_of(**required: Schema) -> Schema:
    return {"type": "object", "properties": required, "required": list(required)}


def with_defaults_in_words(schema: Schema) -> Schema:
    """Return the schema with defaults moved into descriptions. Generators would require them or always send them."""
    result = {key: value for key, value in schema.items() if key != "default"}
    if schema.get("default") not in (None, [], {}):
        result["description"] = f"{schema.get('description', '')} Default: {json.dumps(schema['default'])}.".lstrip()
    if "properties" in schema:
        result["properties"] = {name: with_defaults_in_words(part) for name, part in schema["properties"].items()}
    if "items" in schema:
        result["items"] = with_defaults_in_words(schema["items"])
    return result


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
