"""Notes and warnings. A reader returns them with what it read, and a sheet gathers them."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from workings.core.fixes import Fix
from workings.core.result import ResultWarning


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

    def note(self, sentence: str) -> None:
        if sentence not in self.notes:
            self.notes.append(sentence)

    def warn(self, code: str, message: str, fixes: Iterable[Fix] = ()) -> None:
        self.doubts.append(Doubt(code, message, list(fixes)))

    def adopt(self, other: "Remarks") -> None:
        for sentence in other.notes:
            self.note(sentence)
        self.doubts += other.doubts
