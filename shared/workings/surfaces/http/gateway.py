"""Every HTTP function routes, admits, answers errors, checks size and logs through this gateway."""

import json
import re
from collections.abc import Callable
from contextvars import copy_context
from typing import Any, NamedTuple

from workings.core import access, limits
from workings.core.errors import MalformedRequest, MethodNotAllowed, NotFound, TooLarge, Unauthorized, WorkingsError
from workings.core.wording import groups_by_space
from workings.surfaces.http import oauth
from workings.surfaces.http.admission import admit
from workings.surfaces.http.reply import Reply, problem_reply
from workings.surfaces.http.request import Request
from workings.surfaces.telemetry import Call

Endpoint = Callable[..., Reply]  # takes the request, then the path's parameters by name


class _Route(NamedTuple):
    pattern: str
    path: re.Pattern[str]
    views: dict[str, Endpoint]  # by method


class Gateway:
    """A gateway is a Lambda handler. It keeps nothing of a request, so threads may share it."""

    def __init__(self) -> None:
        self._routes: list[_Route] = []

    def route(self, pattern: str, *, get: Endpoint | None = None, post: Endpoint | None = None) -> None:
        """Add a route. `<name>` in its pattern matches one segment of the path."""
        path = re.compile(re.sub(r"<(\w+)>", r"(?P<\1>[^/]+)", re.escape(pattern)))
        views = {method: view for method, view in (("GET", get), ("HEAD", get), ("POST", post)) if view}
        self._routes.append(_Route(pattern, path, views))

    def __call__(self, event: Any, context: Any) -> dict[str, Any]:
        lambda_request_id = getattr(context, "aws_request_id", "")
        call = Call(lambda_request_id, lambda_request_id)
        try:
            # What is set for this caller ends with the copy of the context.
            reply = copy_context().run(self._dispatch, _request(event, call))
            answer = _within_payload_limit(reply.for_gateway())
        except Exception as error:
            call.code, call.bug = (error.code, None) if isinstance(error, WorkingsError) else ("internal_error", error)
            answer = problem_reply(error).for_gateway()
        call.status = answer["statusCode"]
        call.record()
        return answer

    def _dispatch(self, request: Request) -> Reply:
        route, parameters = self._match(request.path)
        method = request.event["requestContext"]["http"]["method"]
        if method not in route.views:
            return _other_method(request, route, method)
        request.call.route = f"{method} {route.pattern}"
        try:
            access.set_owner(method == "POST" and admit(request.headers))
        except Unauthorized as refusal:
            request.call.code = refusal.code
            return problem_reply(refusal, {"WWW-Authenticate": oauth.challenge(request, refusal.code)})
        groups_by_space.set("digit-groups=space" in request.headers.get("prefer", ""))
        return route.views[method](request, **parameters)

    def _match(self, path: str) -> tuple[_Route, dict[str, str]]:
        for route in self._routes:
            if match := route.path.fullmatch(path):
                return route, match.groupdict()
        raise NotFound("Nothing is here. GET /v1 lists what is.")


def _other_method(request: Request, route: _Route, method: str) -> Reply:
    allow = {"Allow": ", ".join([*route.views, "OPTIONS"])}
    request.call.route = f"{method[:7]} {route.pattern}"
    if method == "OPTIONS":  # a browser's preflight; API Gateway adds the CORS headers
        return Reply("", None, 204, allow)
    request.call.code = MethodNotAllowed.code
    return problem_reply(MethodNotAllowed(f"This path takes {allow['Allow']}."), allow)


def _request(event: Any, call: Call) -> Request:
    if not _is_gateway_event(event):
        raise MalformedRequest(
            "This is not an API Gateway HTTP API event (payload 2.0). It needs rawPath, requestContext.stage and "
            "requestContext.http.method, with the inputs as a JSON string in body. See the files in events/.",
            code="not_a_gateway_event",
        )
    call.request_id = str(event["requestContext"].get("requestId", call.request_id))
    return Request(event, call)


def _is_gateway_event(event: Any) -> bool:
    try:
        context = event["requestContext"]
        texts = (event["rawPath"], context["stage"], context["http"]["method"], event.get("body") or "")
        return set(map(type, (*texts, *(event.get("headers") or {}).values()))) == {str}
    except (LookupError, TypeError, AttributeError):
        return False


def _within_payload_limit(answer: dict[str, Any]) -> dict[str, Any]:
    """Return the answer, or refuse one that is too large. Lambda would give a bare gateway error for it."""
    body = answer["body"]
    might_pass = len(body) > limits.PAYLOAD_BYTES // 12  # the most that escaping can add
    if might_pass and len(json.dumps(body)) > limits.PAYLOAD_BYTES - 2048:
        raise TooLarge(
            f"The answer would be over Lambda's {limits.PAYLOAD_BYTES // limits.MEGABYTE} MB. "
            "Send less at a time, ask for CSV with 'Accept: text/csv', or use the command line.",
            code="reply_too_large",
        )
    return answer
