"""The boundary around Powertools' resolver: events, keys, errors, size, logs and metrics, for every function."""

import json
from collections.abc import Callable
from typing import Any

from aws_lambda_powertools.event_handler import APIGatewayHttpResolver

from workings.core import access, limits, problems
from workings.core.errors import MalformedRequest, MethodNotAllowed, NotFound, TooLarge, Unauthorized, WorkingsError
from workings.surfaces.http import keys
from workings.surfaces.http.reply import Reply, reply
from workings.surfaces.http.request import Request
from workings.surfaces.telemetry import Call

View = Callable[..., Reply]  # takes the request, then the path's parameters by name

_METHODS = ("GET", "HEAD", "POST", "PUT", "PATCH", "DELETE", "OPTIONS")


class Gateway:
    """A Lambda handler. Like the resolver inside it, it serves one request at a time in a process."""

    def __init__(self) -> None:
        self._resolver = APIGatewayHttpResolver()
        self._resolver.not_found(lambda _error: self._refusal(NotFound("Nothing is here. GET /v1 lists what is.")))
        self._resolver.exception_handler(Exception)(self._refusal)

    def route(self, pattern: str, *, get: View | None = None, post: View | None = None) -> None:
        views = {method: view for method, view in (("GET", get), ("HEAD", get), ("POST", post)) if view}
        allow = {"Allow": ", ".join([*views, "OPTIONS"])}

        def dispatch(**parameters: str) -> Reply:
            request = self._request
            method = request.event["requestContext"]["http"]["method"]
            request.call.route = f"{method} {pattern}"
            if method == "OPTIONS":  # a browser's preflight; API Gateway adds the CORS headers
                return reply("", None, 204, allow)
            if method not in views:
                return self._refusal(MethodNotAllowed(f"This path takes {allow['Allow']}."), allow)
            if method == "POST" and keys.admit(request.headers):
                with access.as_owner():
                    return _within_payload_limit(views[method](request, **parameters))
            return _within_payload_limit(views[method](request, **parameters))

        self._resolver.route(pattern, method=list(_METHODS))(dispatch)

    def __call__(self, event: Any, context: Any) -> dict[str, Any]:
        lambda_request_id = getattr(context, "aws_request_id", "")
        call = Call(lambda_request_id, lambda_request_id)
        if _is_gateway_event(event):
            call.request_id = str(event["requestContext"].get("requestId", lambda_request_id))
            headers = {name.lower(): value for name, value in (event.get("headers") or {}).items()}
            self._request = Request(event, headers, call)
            # The resolver only routes. Given the headers, it would copy them twice for a compression that is off.
            answer = self._resolver.resolve(event | {"headers": {}}, context)
        else:
            self._request = Request({}, {}, call)
            refusal = self._refusal(_NOT_AN_EVENT)
            answer = {"statusCode": refusal.status_code, "headers": refusal.headers, "body": refusal.body}
        call.status = answer["statusCode"]
        call.record()
        return answer

    def _refusal(self, error: Exception, headers: dict[str, str] | None = None) -> Reply:
        document = problems.problem(error)
        self._request.call.code = document["code"]
        if not isinstance(error, WorkingsError):
            self._request.call.bug = error
        if isinstance(error, Unauthorized):
            headers = {"WWW-Authenticate": "Bearer"}
        return reply(json.dumps(document), problems.CONTENT_TYPE, document["status"], headers)


_NOT_AN_EVENT = MalformedRequest(
    "This is not an API Gateway HTTP API event (payload 2.0). It needs rawPath, requestContext.stage and "
    "requestContext.http.method, with the inputs as a JSON string in body. See the files in events/.",
    code="not_a_gateway_event",
)


def _is_gateway_event(event: Any) -> bool:
    try:
        context = event["requestContext"]
        texts = (event["rawPath"], context["stage"], context["http"]["method"], event.get("body") or "")
        return set(map(type, (*texts, *(event.get("headers") or {}).values()))) == {str}
    except (LookupError, TypeError, AttributeError):
        return False


def _within_payload_limit(answer: Reply) -> Reply:
    """Lambda would answer a larger reply with a bare gateway error."""
    body = answer.body
    might_pass = isinstance(body, str) and len(body) > limits.PAYLOAD_BYTES // 12  # the most that escaping can add
    if might_pass and len(json.dumps(body)) > limits.PAYLOAD_BYTES - 2048:
        raise TooLarge(
            f"The answer would be over Lambda's {limits.PAYLOAD_BYTES // limits.MEGABYTE} MB. "
            "Send less at a time, ask for CSV with 'Accept: text/csv', or use the command line.",
            code="reply_too_large",
        )
    return answer
