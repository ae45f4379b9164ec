"""These are warnings and checks on single figures. They are reported only for the periods that a result shows."""

from collections.abc import Iterable, Sequence
from datetime import date
from typing import NamedTuple, SupportsFloat

from workings.core.grouping import by_key
from workings.core.remarks import Fix, Remarks, WarningKind
from workings.core.wording import counted, listed

_MATERIAL = 0.02  # of a figure; a doubt that moves it less is a caveat


class FigureWarning(NamedTuple):
    """Its message names the figures concerned between its `lead` and its `tail`."""

    code: str
    lead: str
    tail: str = ""
    fixes: Sequence[Fix] = ()
    kind: WarningKind = "caveat"


class FigureCheck(NamedTuple):
    """This is a check's outcome in one period."""

    name: str
    file: str
    claim: str
    failure: str | None = None
    fixes: Sequence[Fix] = ()
    kind: WarningKind = "open"  # of the warning that a failure gives


FigureRemark = FigureWarning | FigureCheck


class DatedRemark(NamedTuple):
    anchor: date
    label: str
    item: str
    about: FigureRemark
    until: date | None = None  # the later of two periods that it compares


def kind_of_doubt(used: SupportsFloat, other: SupportsFloat) -> WarningKind:
    return "open" if abs(float(used) - float(other)) > _MATERIAL * abs(float(used)) else "caveat"


def report_remarks(dated: Iterable[DatedRemark], remarks: Remarks) -> None:
    """Add one warning or check for all the periods that share it."""
    newest_first = sorted(dated, key=lambda each: each.anchor, reverse=True)
    for group in by_key((each.about[:3], each) for each in newest_first).values():
        if isinstance(about := group[0].about, FigureWarning):
            places = listed(_places(group), at_most=4)
            remarks.warn(about.code, f"{about.lead} {places}. {about.tail}".strip(), about.fixes, about.kind)
        else:
            _check(about, group, remarks)


def _places(group: list[DatedRemark]) -> list[str]:
    labels = by_key(dict.fromkeys((each.item.replace("_", " "), each.label) for each in group))
    return [f"{item} {_when(found)}" for item, found in labels.items()]


def _when(labels: list[str]) -> str:
    return f"in {len(labels)} periods from {labels[-1]} to {labels[0]}" if labels[3:] else f"at {listed(labels)}"


def _check(check: FigureCheck, group: list[DatedRemark], remarks: Remarks) -> None:
    periods = counted(len({each.anchor for each in group}), "period")
    failed = [about for each in group if isinstance(about := each.about, FigureCheck) and about.failure]
    if not failed:
        remarks.check(check.name, check.file, True, f"{check.claim}, in {periods}.")
    else:
        others = f" It fails in {len(failed)} of {periods}." if len(group) > 1 else ""
        remarks.check(check.name, check.file, False, f"{failed[0].failure}{others}", failed[0].fixes, failed[0].kind)
