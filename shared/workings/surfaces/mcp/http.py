"""Serves MCP over Streamable HTTP, with no sessions and no streams: one POST gets one JSON reply."""

import os

from workings.core import problems
from workings.core.errors import Forbidden, InvalidInput, MalformedRequest
from workings.surfaces.http.admission import is_closed
from workings.surfaces.http.gateway import Gateway
from workings.surfaces.http.reply import Reply, json_reply
from workings.surfaces.http.request import Request
from workings.surfaces.mcp import server
from workings.surfaces.mcp.messages import Outcome, RpcError, unreadable
from workings.surfaces.telemetry import Call

_HOSTED_ASSISTANTS = ("https://claude.ai", "https://chatgpt.com")


def mcp_handler() -> Gateway:
    gateway = Gateway()
    gateway.route("/mcp", post=_post)
    return gateway


def _post(request: Request) -> Reply:
    _check_origin(request)
    try:
        outcome = server.answer(request.json(), request.headers)
    except (MalformedRequest, InvalidInput) as error:
        outcome = server.refuse(unreadable(error))
    _record(outcome, request.call)
    return json_reply(outcome.reply, outcome.status) if outcome.reply else Reply("", None, outcome.status)


def _check_origin(request: Request) -> None:
    """Refuse a foreign Origin, which may be a hostile page that rebound its name to this address."""
    if "origin" not in request.headers:
        return
    domain = request.event["requestContext"].get("domainName")
    own = [f"https://{domain}", f"http://{domain}"] if domain else []
    # On an open deployment, allowing these would let any page of theirs call it.
    assistants = _HOSTED_ASSISTANTS if is_closed() else ()
    listed = (*own, *assistants, *os.getenv("WORKINGS_ALLOWED_ORIGINS", "").split(","))
    if request.headers["origin"].lower() not in {origin.strip().rstrip("/").lower() for origin in listed} - {""}:
        raise Forbidden("This Origin is not listed in WORKINGS_ALLOWED_ORIGINS.", code="foreign_origin")


def _record(outcome: Outcome, call: Call) -> None:
    """Tell the log and metrics the status that a failure stands for, since most travel in a 200."""
    if outcome.method:
        call.route += f" {outcome.method}"
    if outcome.calculator:
        call.calculator = outcome.calculator
    if isinstance(outcome.error, RpcError):
        call.code, call.inner_status = outcome.error.kind.code, outcome.error.kind.status
    elif outcome.error:
        problem = problems.problem(outcome.error)
        call.code, call.inner_status = problem["code"], problem["status"]
        call.bug = outcome.error if outcome.is_bug else None
