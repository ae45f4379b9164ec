"""Notes, warnings and checks. A reader returns them with what it read, and a sheet gathers them."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from workings.core.fixes import Fix
from workings.core.result import CheckResult, ResultWarning


class Doubt(NamedTuple):
    code: str
    message: str
    fixes: Sequence[Fix] = ()

    def as_warning(self) -> ResultWarning:
        if not self.fixes:
            return {"code": self.code, "message": self.message}
        return {"code": self.code, "message": self.message, "fixes": [fix.offered() for fix in self.fixes]}


class Remarks:
    def __init__(self) -> None:
        self.notes: list[str] = []
        self.doubts: list[Doubt] = []
        self.checks: list[CheckResult] = []

    def note(self, sentence: str) -> None:
        if sentence not in self.notes:
            self.notes.append(sentence)

    def warn(self, code: str, message: str, fixes: Iterable[Fix] = ()) -> None:
        self.doubts.append(Doubt(code, message, list(fixes)))

    def check(self, name: str, file: str, passed: bool, message: str, fixes: Iterable[Fix] = ()) -> None:
        """The file's own arithmetic, tested against our reading of it. A failure's message names the first bad row."""
        self.checks.append({"name": name, "file": file, "passed": passed, "message": message})
        if not passed:
            self.warn("check_failed", message, fixes)

    def adopt(self, other: "Remarks") -> None:
        for sentence in other.notes:
            self.note(sentence)
        self.doubts += other.doubts
        self.checks += other.checks
