"""These are the ways in which a request can be refused. `problems` gives each its HTTP status."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple, Self

from workings.core.remarks import Fix, ResultWarning, WarningKind
from workings.core.wording import number


class _FieldAndMessage(NamedTuple):
    field: str
    message: str


class Fault(_FieldAndMessage):
    """A fault is a field and what is wrong with it. Callers treat it as a pair, so its fixes are an attribute."""

    fixes: Sequence[Fix] = ()

    def with_fixes(self, fixes: Iterable[Fix]) -> Self:
        self.fixes = list(fixes)
        return self

    def __str__(self) -> str:
        return f"{self.field}: {self.message}" if self.field else self.message


class WorkingsError(Exception):
    """This is a refusal whose text is meant for the caller. It may quote their data, so it is never logged."""

    code = "error"
    calculator: str | None = None  # the one that reads the file, if it was sent to another

    def __init__(self, detail: str, faults: Iterable[Fault] = (), *, code: str | None = None) -> None:
        super().__init__(detail)
        self.detail = detail
        self.faults = list(faults)
        if code:
            self.code = code

    @classmethod
    def at(cls, field: str, message: str, *, code: str | None = None, fixes: Iterable[Fix] = ()) -> Self:
        return cls.of([Fault(field, message).with_fixes(fixes)], code=code)

    @classmethod
    def of(cls, faults: list[Fault], *, code: str | None = None) -> Self:
        sentences = list(map(str, faults[:3]))
        if len(faults) > 3:
            sentences.append(f"And {number(len(faults) - 3)} more.")
        return cls(" ".join(sentences), faults, code=code)

    def as_left_out(self, kind: WarningKind = "caveat") -> ResultWarning:
        """Return the warning for a file that was refused, where the others are enough to go on with."""
        message, fixes = f"Not used: {self.faults[0].message}", self.faults[0].fixes
        return ResultWarning("file_left_out", message, fixes, kind, calculator=self.calculator)

    def offering(self, *fixes: Fix) -> Self:
        """Add fixes after those of its first fault."""
        self.faults[0].fixes = [*self.faults[0].fixes, *fixes]
        return self


class InvalidInput(WorkingsError):
    code = "invalid_input"


class MalformedRequest(WorkingsError):
    code = "malformed_request"


class Unauthorized(WorkingsError):
    code = "unauthorized"


class Forbidden(WorkingsError):
    code = "forbidden"


class NotFound(WorkingsError):
    code = "not_found"


class MethodNotAllowed(WorkingsError):
    code = "method_not_allowed"


class TooLarge(WorkingsError):
    code = "too_large"


class RateLimited(WorkingsError):
    code = "ynab_rate_limited"


class UpstreamFailed(WorkingsError):
    code = "ynab_unavailable"


class UpstreamSlow(WorkingsError):
    code = "ynab_timeout"


def keep_within(limit: int, count: int, things: str, field: str = "files") -> None:
    if count > limit:
        raise TooLarge.at(field, f"There are at least {number(count)} {things}; the limit is {number(limit)}.")
