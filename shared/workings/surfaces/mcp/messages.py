"""Reads and refuses JSON-RPC messages as MCP uses them, and tells which version of the protocol each speaks."""

from base64 import b64decode
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

from workings.core.errors import MalformedRequest, WorkingsError

Headers = Mapping[str, str] | None  # names in lower case; stdio has none
MODERN = "2026-07-28"  # no handshake: every request carries its version
LEGACY = ("2025-11-25", "2025-06-18", "2025-03-26")  # these begin with `initialize`
SUPPORTED = (MODERN, *LEGACY)
UNSTATED = "2025-03-26"  # it had no version header, and is the only one with batches
_VERSION_KEY = "io.modelcontextprotocol/protocolVersion"
_CAPABILITIES_KEY = "io.modelcontextprotocol/clientCapabilities"


class ErrorKind(NamedTuple):
    number: int
    code: str  # for the log
    status: int


PARSE_ERROR = ErrorKind(-32700, "invalid_json", 400)
INVALID_REQUEST = ErrorKind(-32600, "invalid_request", 400)
METHOD_NOT_FOUND = ErrorKind(-32601, "method_not_found", 404)
INVALID_PARAMS = ErrorKind(-32602, "invalid_params", 400)
INTERNAL_ERROR = ErrorKind(-32603, "internal_error", 500)
HEADER_MISMATCH = ErrorKind(-32020, "header_mismatch", 400)
UNSUPPORTED_VERSION = ErrorKind(-32022, "unsupported_protocol_version", 400)


class RpcError(Exception):
    """This refuses the message itself. Its text may quote the caller, so it is never logged."""

    def __init__(self, kind: ErrorKind, message: str, data: dict[str, Any] | None = None) -> None:
        super().__init__(message)
        self.kind = kind
        self.document = {"code": kind.number, "message": message} | ({"data": data} if data else {})


@dataclass
class Outcome:
    """An outcome is the reply to a message, with what its transport needs to send and log it."""

    reply: dict[str, Any] | list[Any] | None = None
    status: int = 202
    method: str | None = None  # only ever one of ours, so that it can be logged
    calculator: str | None = None
    error: Exception | None = None

    @property
    def is_bug(self) -> bool:
        return not isinstance(self.error, RpcError | WorkingsError | None)


class RpcRequest(NamedTuple):
    id: str | int
    method: str
    params: dict[str, Any]
    meta: dict[str, Any]


def read_request(message: object) -> RpcRequest | None:
    """Return the request, or None for a notification or a response, which get no answer."""
    if not isinstance(message, dict) or message.get("jsonrpc") != "2.0":
        raise RpcError(INVALID_REQUEST, 'A message is a JSON object with "jsonrpc": "2.0".')
    if "method" not in message and ("result" in message or "error" in message):
        return None
    if not isinstance(message.get("method"), str):
        raise RpcError(INVALID_REQUEST, "A request has one method, as text.")
    if "id" not in message:
        return None
    if id_of(message) is None:
        raise RpcError(INVALID_REQUEST, "A request has one id, which is text or a whole number.")
    params = _object(message.get("params"), "params")
    return RpcRequest(message["id"], message["method"], params, _object(params.get("_meta"), "params._meta"))


def unreadable(error: WorkingsError) -> RpcError:
    return RpcError(PARSE_ERROR if isinstance(error, MalformedRequest) else INVALID_REQUEST, error.detail)


def id_of(message: object) -> str | int | None:
    given = message.get("id") if isinstance(message, dict) else None
    return given if type(given) in (str, int) else None


def error_reply(error: RpcError, request_id: str | int | None = None) -> dict[str, Any]:
    """Return the reply for an error. MCP, unlike plain JSON-RPC, leaves out an id that could not be read."""
    return {"jsonrpc": "2.0", **({} if request_id is None else {"id": request_id}), "error": error.document}


def _object(given: object, name: str) -> dict[str, Any]:
    if not isinstance(given, dict | None):
        raise RpcError(INVALID_PARAMS, f"{name} must be one JSON object.")
    return given or {}


def version_of(request: RpcRequest, headers: Headers) -> str:
    """Return the request's version. Refuse it if it lacks what that requires, or its headers disagree."""
    in_header = stated_version(headers)
    if _VERSION_KEY not in request.meta:
        if request.method == "initialize":  # its own params negotiate
            return UNSTATED
        if in_header != MODERN and request.method != "server/discover":
            return _supported(in_header)
    version = request.meta.get(_VERSION_KEY)
    if not isinstance(version, str) or not isinstance(request.meta.get(_CAPABILITIES_KEY), dict):
        raise RpcError(INVALID_PARAMS, f"params._meta needs {_VERSION_KEY} (text) and {_CAPABILITIES_KEY} (an object).")
    if headers is not None:
        _check_headers(request, version, headers)
    return _supported(version)


def stated_version(headers: Headers) -> str:
    return (headers or {}).get("mcp-protocol-version", UNSTATED).strip()


def _supported(version: str) -> str:
    if version not in SUPPORTED:
        raise RpcError(
            UNSUPPORTED_VERSION,
            f"This protocol version is not supported. Use one of {', '.join(SUPPORTED)}.",
            {"supported": SUPPORTED, "requested": version[:80]},
        )
    return version


def _check_headers(request: RpcRequest, version: str, headers: Mapping[str, str]) -> None:
    """Refuse headers that disagree with the body, since a proxy may route or limit by them."""
    mirrored = {"MCP-Protocol-Version": version, "Mcp-Method": request.method}
    if request.method == "tools/call" and isinstance(request.params.get("name"), str):
        mirrored["Mcp-Name"] = request.params["name"]
    for header, in_body in mirrored.items():
        if header.lower() not in headers:
            raise RpcError(HEADER_MISMATCH, f"The {header} header is missing.")
        value = headers[header.lower()].strip(" \t")
        if (_decoded(value) if header == "Mcp-Name" else value) != in_body:
            raise RpcError(HEADER_MISMATCH, f"The {header} header does not match the body.")


def _decoded(value: str) -> str | None:
    if not (value.startswith("=?base64?") and value.endswith("?=")):
        return value
    try:
        return b64decode(value.removeprefix("=?base64?").removesuffix("?="), validate=True).decode()
    except ValueError:
        return None
