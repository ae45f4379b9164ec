"""Warnings and checks on single figures. They are reported only for the periods that a result shows."""

from collections.abc import Iterable, Sequence
from datetime import date
from typing import NamedTuple

from workings.core.fixes import Fix
from workings.core.remarks import Remarks
from workings.core.wording import counted, listed


class Caveat(NamedTuple):
    """A warning whose message has the figures concerned between its `lead` and its `tail`."""

    code: str
    lead: str
    tail: str = ""
    fixes: Sequence[Fix] = ()


class Proof(NamedTuple):
    """A check's outcome in one period."""

    name: str
    file: str
    claim: str
    failure: str | None = None
    fixes: Sequence[Fix] = ()


class Finding(NamedTuple):
    anchor: date
    label: str
    item: str
    about: Caveat | Proof
    until: date | None = None  # the later of two periods that it compares


def report_findings(findings: Iterable[Finding], remarks: Remarks) -> None:
    """One warning or check for all the periods that share it."""
    groups: dict[tuple[str, ...], list[Finding]] = {}
    for finding in sorted(findings, key=lambda finding: finding.anchor, reverse=True):
        groups.setdefault(finding.about[:3], []).append(finding)
    for group in groups.values():
        if isinstance(about := group[0].about, Caveat):
            places = listed(_places(group), at_most=4)
            remarks.warn(about.code, f"{about.lead} {places}. {about.tail}".strip(), about.fixes)
        else:
            _check(about, group, remarks)


def _places(group: list[Finding]) -> list[str]:
    labels: dict[str, dict[str, None]] = {}
    for finding in group:
        labels.setdefault(finding.item, {})[finding.label] = None
    spans = {item: list(found) for item, found in labels.items()}
    return [
        f"{item} at {listed(found)}"
        if len(found) < 4
        else f"{item} in {len(found)} periods from {found[-1]} to {found[0]}"
        for item, found in spans.items()
    ]


def _check(proof: Proof, group: list[Finding], remarks: Remarks) -> None:
    periods = counted(len({finding.anchor for finding in group}), "period")
    failed = [each for finding in group if isinstance(each := finding.about, Proof) and each.failure]
    if not failed:
        remarks.check(proof.name, proof.file, True, f"{proof.claim}, in {periods}.")
    else:
        others = f" It fails in {len(failed)} of {periods}." if len(group) > 1 else ""
        remarks.check(proof.name, proof.file, False, f"{failed[0].failure}{others}", failed[0].fixes)
