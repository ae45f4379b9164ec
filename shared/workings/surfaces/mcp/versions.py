"""Tells which version of the protocol a request speaks, from that request alone."""

from base64 import b64decode
from collections.abc import Mapping

from workings.surfaces.mcp.messages import HEADER_MISMATCH, INVALID_PARAMS, UNSUPPORTED_VERSION, RpcError, RpcRequest

Headers = Mapping[str, str] | None  # names in lower case; stdio has none

MODERN = "2026-07-28"  # no handshake: every request carries its version
LEGACY = ("2025-11-25", "2025-06-18", "2025-03-26")  # these begin with `initialize`
SUPPORTED = (MODERN, *LEGACY)
UNSTATED = "2025-03-26"  # it had no version header, and is the only one with batches

_VERSION_KEY = "io.modelcontextprotocol/protocolVersion"
_CAPABILITIES_KEY = "io.modelcontextprotocol/clientCapabilities"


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
