"""Turns errors into RFC 9457 problem documents. Nothing else knows their statuses."""

from typing import NotRequired

from typing_extensions import TypedDict

from workings.core import errors
from workings.core.remarks import OfferedFix

CONTENT_TYPE = "application/problem+json"
# The titles are RFC 9110's. Python's own change between versions.
_STATUSES: dict[type[Exception], tuple[int, str]] = {
    errors.MalformedRequest: (400, "Bad Request"),
    errors.Unauthorized: (401, "Unauthorized"),
    errors.Forbidden: (403, "Forbidden"),
    errors.NotFound: (404, "Not Found"),
    errors.MethodNotAllowed: (405, "Method Not Allowed"),
    errors.TooLarge: (413, "Content Too Large"),
    errors.InvalidInput: (422, "Unprocessable Content"),
    errors.RateLimited: (429, "Too Many Requests"),
    errors.UpstreamFailed: (502, "Bad Gateway"),
    errors.UpstreamSlow: (504, "Gateway Timeout"),
    errors.WorkingsError: (500, "Internal Server Error"),
}
TITLES = dict(_STATUSES.values())
_OUR_FAULT = errors.WorkingsError("This is a fault in Workings, not in the request.", code="internal_error")


class FieldError(TypedDict):
    field: str
    message: str
    fixes: NotRequired[list[OfferedFix]]


class Problem(TypedDict):
    type: str
    title: str
    status: int
    detail: str
    code: str
    errors: list[FieldError]
    calculator: NotRequired[str]


def problem(error: Exception) -> Problem:
    refusal = error if isinstance(error, errors.WorkingsError) else _OUR_FAULT
    status = next(status for kind, (status, _) in _STATUSES.items() if isinstance(refusal, kind))
    document: Problem = {
        "type": "about:blank",
        "title": TITLES[status],
        "status": status,
        "detail": refusal.detail,
        "code": refusal.code,
        "errors": list(map(_field_error, refusal.faults)),
    }
    if refusal.calculator:
        document["calculator"] = refusal.calculator
    return document


def _field_error(fault: errors.Fault) -> FieldError:
    entry: FieldError = {"field": fault.field, "message": fault.message}
    if fault.fixes:
        entry["fixes"] = [fix.offered() for fix in fault.fixes]
    return entry
