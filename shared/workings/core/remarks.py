"""Remarks are the notes, warnings and checks of a result. A reader returns its own, and the sheet gathers them."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from workings.core.fixes import Fix
from workings.core.result import CheckResult, ShownWarning, WarningKind

_KINDS_IN_ORDER = ("open", "assumed", "caveat")


class ResultWarning(NamedTuple):
    """A warning is a judgement of ours (`assumed`), a doubt that could move the headline (`open`), or a `caveat`."""

    code: str
    message: str
    fixes: Sequence[Fix] = ()
    kind: WarningKind = "caveat"
    stake: float = 0  # how far it could move the headline, in any unit that one calculator keeps to
    summary: str = ""  # one short sentence for a provisional result's message, if `message` is too long for that
    calculator: str | None = None  # the one that reads a file that was left out

    def shown(self) -> ShownWarning:
        shown: ShownWarning = {"code": self.code, "kind": self.kind, "message": self.message}
        if self.fixes:
            shown["fixes"] = [fix.offered() for fix in self.fixes]
        if self.calculator:
            shown["calculator"] = self.calculator
        return shown


def by_importance(warnings: Iterable[ResultWarning]) -> list[ResultWarning]:
    """Return the open doubts, then what was assumed, then the caveats, each with the largest stake first."""
    return sorted(warnings, key=lambda warning: (_KINDS_IN_ORDER.index(warning.kind), -warning.stake))


class Remarks:
    def __init__(self) -> None:
        self.notes: list[str] = []
        self.warnings: list[ResultWarning] = []
        self.checks: list[CheckResult] = []

    def note(self, sentence: str) -> None:
        if sentence not in self.notes:
            self.notes.append(sentence)

    def warn(
        self,
        code: str,
        message: str,
        fixes: Iterable[Fix] = (),
        kind: WarningKind = "caveat",
        *,
        stake: float = 0,
        summary: str = "",
    ) -> None:
        self.warnings.append(ResultWarning(code, message, list(fixes), kind, stake, summary))

    def check(
        self, name: str, file: str, passed: bool, message: str, fixes: Iterable[Fix] = (), kind: WarningKind = "open"
    ) -> None:
        """Record a test of our reading against the file's own arithmetic. A failure is also a warning of `kind`."""
        self.checks.append({"name": name, "file": file, "passed": passed, "message": message})
        if not passed:
            self.warn("check_failed", message, fixes, kind)

    def adopt(self, other: "Remarks") -> None:
        for sentence in other.notes:
            self.note(sentence)
        self.warnings += other.warnings
        self.checks += other.checks
