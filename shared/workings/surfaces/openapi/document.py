"""Puts the document together from every calculator, the other routes and the schemas that they share."""

from importlib import import_module

from workings import __version__, catalog
from workings.core import limits, problems
from workings.core.result import Checked, Explanation
from workings.core.schema import Schema, schema_of
from workings.surfaces.description import Description, Entry
from workings.surfaces.mcp import versions
from workings.surfaces.openapi import batches, calculators, parts
from workings.surfaces.openapi.parts import Part, json_content, object_of, open_get, ref

_INTRODUCTION = f"""\
Calculators whose every number comes with its assumptions, its arithmetic and its limits.

Arithmetic is exact, and is rounded once, with halves away from zero. A figure that has no meaning is null, and \
`missing` says why. Unknown fields, repeated keys and numbers written as text are refused.

A body may be sent with `Content-Encoding: gzip`, labelled `application/octet-stream`. \
Lambda takes and returns at most \
{limits.PAYLOAD_BYTES // limits.MEGABYTE} MB, counting base64 and escaping.

A deployment is either open, or needs a key or an OAuth token for every POST. `plan_id` always needs one of its \
YNAB keys or subjects."""

_EXPLANATION_HELP = {
    "message": "The conclusion, in plain words.",
    "inputs": "The assumptions used, with defaults filled in. Ledgers and files are summarised.",
    "workings": "Each step. `expression` has the numbers put in, and is null where no closed form exists.",
    "notes": "How it was counted, and what the figures do not show.",
    "warnings": "Anything in this input that may make the figures misleading.",
    "missing": "The reason for each null figure.",
}


def document() -> Part:
    paths: Part = {}
    schemas = _shared_schemas()
    for calculator in catalog.everything():
        paths |= calculators.paths(calculator)
        schemas |= calculators.schemas(calculator)
    return {
        "openapi": "3.1.0",
        "info": {"title": "Workings", "version": __version__, "description": _INTRODUCTION},
        "servers": [{"url": "/"}],
        "tags": [
            *({"name": family, "description": _purpose_of(family)} for family in catalog.FAMILIES),
            {"name": "service", "description": "What is here, and the other ways in."},
        ],
        "paths": paths | _other_paths(),
        "components": {
            "schemas": schemas,
            "responses": parts.error_responses(),
            "securitySchemes": parts.SECURITY_SCHEMES,
        },
    }


def _purpose_of(family: str) -> str | None:
    return import_module(f"workings.{family}").__doc__


def _shared_schemas() -> dict[str, Schema]:
    explanation = schema_of(Explanation)  # its own copy, to write the help into
    for name, text in _EXPLANATION_HELP.items():
        explanation["properties"][name]["description"] = text
    return {
        "Explanation": explanation,
        "Checked": schema_of(Checked),
        "Problem": schema_of(problems.Problem) | {"description": "RFC 9457, with a stable `code` and field faults."},
        "Catalog": object_of(calculators={"type": "array", "items": schema_of(Entry)}),
        "Description": schema_of(Description),
        "Health": object_of(status={"const": "ok"}, version={"type": "string"}),
        **batches.shared_schemas(),
    }


def _other_paths() -> Part:
    gets = {
        "/v1": ("list_calculators", "The catalog of calculators", json_content(ref("Catalog"))),
        "/health": ("get_health", "Status and version", json_content(ref("Health"))),
        "/openapi.json": ("get_openapi", "This document", json_content({"type": "object"})),
        "/": ("get_page", "The browser calculator", {"text/html": {"schema": {"type": "string"}}}),
    }
    paths = {path: {"get": open_get("service", *operation)} for path, operation in gets.items()}
    return paths | {"/mcp": {"post": _mcp()}}


def _mcp() -> Part:
    message = object_of(jsonrpc={"const": "2.0"})
    request = object_of(jsonrpc={"const": "2.0"}, method={"type": "string"})
    request["properties"] |= {"id": {"type": ["string", "integer"]}, "params": {"type": "object"}}
    replies = json_content({"anyOf": [message, {"type": "array", "items": message}]})
    return {
        "operationId": "send_mcp_message",
        "tags": ["service"],
        "summary": "Every calculator as an MCP tool",
        "description": f"Streamable HTTP with no sessions, in protocol versions {', '.join(versions.SUPPORTED)}.",
        "externalDocs": {"url": f"https://modelcontextprotocol.io/specification/{versions.MODERN}"},
        "security": parts.KEY_IF_CONFIGURED,
        "requestBody": {
            "required": True,
            "content": json_content(request, {"jsonrpc": "2.0", "id": 1, "method": "tools/list"}),
        },
        "responses": {
            "200": {
                "description": "A JSON-RPC reply. Invalid arguments are a result with `isError`.",
                "content": replies,
            },
            "202": {"description": "A notification was accepted."},
            "400": {"description": "The message, its version or its headers are not valid.", "content": replies},
            "404": {"description": "There is no such method.", "content": replies},
            "500": {"description": "This is a fault in Workings, not in the request.", "content": replies},
            **parts.errors(401, 403, 413, 429, 502),
        },
    }
