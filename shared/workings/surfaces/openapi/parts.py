"""Defines the references, security and errors that operations share."""

import json
from typing import Any

from workings.core import problems
from workings.core.schema import Schema

Part = dict[str, Any]

SECURITY_SCHEMES = {
    "bearer": {"type": "http", "scheme": "bearer", "description": "A key from `workings keygen`, or an OAuth token."},
    "apiKey": {"type": "apiKey", "in": "header", "name": "X-API-Key", "description": "A key, in a header."},
}
KEY_IF_CONFIGURED: list[Part] = [{"bearer": []}, {"apiKey": []}, {}]
ANY_POST = (400, 401, 413, 422, 429, 500, 502)

# Status: an example of its code, and when it is given.
_ERRORS = {
    400: ("invalid_json", "The body is not JSON, or its gzip or multipart encoding is broken."),
    401: ("unauthorized", "This deployment needs a key or a token, and none that it accepts was sent."),
    403: (
        "ynab_key_required",
        "`plan_id` needs a YNAB key or subject, and MCP a known Origin.",
    ),
    404: ("ynab_plan_not_found", "YNAB has no such plan."),
    413: ("too_large", "The request, or its answer, is over a limit that `detail` states."),
    422: ("invalid_input", "The input is not valid. `errors` lists every fault."),
    429: ("ynab_rate_limited", "YNAB's hourly limit, or API Gateway's throttle, was reached."),
    500: ("internal_error", "This is a fault in Workings, not in the request."),
    502: ("ynab_unavailable", "YNAB or the identity provider failed, or YNAB refused the deployment's token."),
    504: ("ynab_timeout", "YNAB was too slow."),
}
_EXAMPLE_FAULT = {"field": "sofware", "message": "Is not a known field. Did you mean 'software'?"}
_THROTTLED = {
    "type": "object",
    "description": "API Gateway's own reply.",
    "properties": {"message": {"type": "string"}},
}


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


def open_get(tag: str, operation_id: str, summary: str, content: Part) -> Part:
    return {
        "operationId": operation_id,
        "tags": [tag],
        "summary": summary,
        "security": [],
        "responses": {"200": {"description": summary, "content": content}, **errors(429, 500)},
    }


def errors(*statuses: int) -> Part:
    return {str(status): {"$ref": f"#/components/responses/{_error_name(status)}"} for status in sorted(statuses)}


def error_responses() -> Part:
    return {_error_name(status): _error_response(status) for status in _ERRORS}


def _error_name(status: int) -> str:
    return problems.TITLES[status].replace(" ", "")


def _error_response(status: int) -> Part:
    code, meaning = _ERRORS[status]
    faults = [_EXAMPLE_FAULT] if status == 422 else []
    detail = "{field}: {message}".format_map(_EXAMPLE_FAULT) if faults else meaning
    example = {
        "type": "about:blank",
        "title": problems.TITLES[status],
        "status": status,
        "detail": detail,
        "code": code,
        "errors": faults,
    }
    content = {problems.CONTENT_TYPE: {"schema": ref("Problem"), "example": example}}
    response: Part = {"description": meaning, "content": content | (json_content(_THROTTLED) if status == 429 else {})}
    if status == 401:
        response["headers"] = {
            "WWW-Authenticate": {"required": True, "schema": {"type": "string", "pattern": "^Bearer"}}
        }
    return response
