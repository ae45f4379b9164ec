"""Errors as RFC 9457 problem documents: the one place that knows their statuses."""

from typing_extensions import TypedDict

from workings.core import errors

CONTENT_TYPE = "application/problem+json"
STATUSES: dict[type[Exception], int] = {
    errors.MalformedRequest: 400,
    errors.Unauthorized: 401,
    errors.Forbidden: 403,
    errors.NotFound: 404,
    errors.MethodNotAllowed: 405,
    errors.TooLarge: 413,
    errors.InvalidInput: 422,
    errors.RateLimited: 429,
    errors.UpstreamFailed: 502,
    errors.UpstreamSlow: 504,
}
# RFC 9110's. Python's own change between versions.
TITLES = {
    400: "Bad Request",
    401: "Unauthorized",
    403: "Forbidden",
    404: "Not Found",
    405: "Method Not Allowed",
    413: "Content Too Large",
    422: "Unprocessable Content",
    429: "Too Many Requests",
    500: "Internal Server Error",
    502: "Bad Gateway",
    504: "Gateway Timeout",
}
_OUR_FAULT = errors.WorkingsError("This is a fault in Workings, not in the request.", code="internal_error")


class FieldError(TypedDict):
    field: str
    message: str


class Problem(TypedDict):
    type: str
    title: str
    status: int
    detail: str
    code: str
    errors: list[FieldError]


def problem(error: Exception) -> Problem:
    refusal = error if isinstance(error, errors.WorkingsError) else _OUR_FAULT
    status = next((status for kind, status in STATUSES.items() if isinstance(refusal, kind)), 500)
    return {
        "type": "about:blank",
        "title": TITLES[status],
        "status": status,
        "detail": refusal.detail,
        "code": refusal.code,
        "errors": [{"field": field, "message": message} for field, message in refusal.faults],
    }
