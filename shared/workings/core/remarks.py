"""Remarks are the notes, warnings and checks of a result, with the fixes that they offer.

A reader returns its own remarks, and the sheet gathers them.
"""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Literal, NamedTuple, NotRequired

from typing_extensions import TypedDict

from workings.core.exact import as_json
from workings.core.wording import listed

_KINDS_IN_ORDER = ("open", "assumed", "caveat")
WarningKind = Literal["open", "assumed", "caveat"]
_KEYS = ("file", "name")  # what identifies an entry of a list


class OfferedFix(TypedDict):
    label: str
    set: dict[str, Any]
    suggested: bool


class Fix(NamedTuple):
    """A fix is a change to the request that settles a doubt.

    `set` replaces inputs. `add` extends a list or an object, so its maker need not know the rest of the request.
    """

    label: str
    set: Mapping[str, Any] = {}
    add: Mapping[str, Any] = {}
    suggested: bool = False

    def completed(self, request: Mapping[str, Any]) -> "Fix":
        """Return the fix with every change in `set`, as the input's whole new value."""
        whole = {name: _extended(request.get(name), more) for name, more in self.add.items()}
        return Fix(self.label, {**self.set, **whole}, suggested=self.suggested)

    def offered(self) -> OfferedFix:
        return {"label": self.label, "set": dict(self.set), "suggested": self.suggested}


def file_fix(file: str, label: str, *, suggested: bool = False, **options: Any) -> Fix:
    return Fix(label, add={"file_options": [{"file": file, **options}]}, suggested=suggested)


def skip_fix(*files: str) -> Fix:
    return Fix(f"Leave out {listed(files)}", add={"file_options": [{"file": file, "skip": True} for file in files]})


def percent_fix(inputs: object, name: str) -> list[Fix]:
    """Return the fix for a percentage that looks like a fraction, unless 100 times it would look like one too."""
    percent = as_json(100 * getattr(inputs, name))
    return [Fix(f"Use {percent}%", {name: percent}, suggested=percent >= 2)] if percent > 1 else []


def _extended(old: Any, more: Any) -> Any:
    if isinstance(more, Mapping):
        return _merged(old or {}, more)
    entries = list(old or ())
    for entry in more:
        key = next((key for key in _KEYS if isinstance(entry, Mapping) and key in entry), None)
        same = next((index for index, each in enumerate(entries) if key and each[key] == entry[key]), None)
        if same is None:
            entries.append(entry)
        else:
            entries[same] = _merged(entries[same], entry)
    return entries


def _merged(old: Mapping[str, Any], new: Mapping[str, Any]) -> dict[str, Any]:
    inner = {name: _merged(old[name], new[name]) for name in new if isinstance(old.get(name), Mapping)}
    return {**old, **new, **inner}


class ShownWarning(TypedDict):
    code: str
    kind: WarningKind
    message: str
    fixes: NotRequired[list[OfferedFix]]
    calculator: NotRequired[str]


class CheckResult(TypedDict):
    name: str
    file: str
    passed: bool
    message: str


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
