"""Several companies together: their medians and ranks, and their warnings and checks."""

from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from workings.core.errors import InvalidInput
from workings.core.fixes import Fix
from workings.core.functions import function
from workings.core.remarks import Remarks, ResultWarning
from workings.core.result import CheckResult
from workings.core.sheet import Sheet
from workings.core.terms import Term
from workings.core.wording import listed
from workings.efficiency.period_ratios import PeriodRatios
from workings.efficiency.ratios import RATIOS

_THREE_MONTHS = 93  # days
_MOST_OF_A_KIND = 10  # warnings or checks; more are counted


class Peer(NamedTuple):
    name: str
    sheet: Sheet
    remarks: Remarks
    ratios: PeriodRatios | None = None
    frequency: str | None = None
    refusal: InvalidInput | None = None


class _Ordered(list[Any]):
    """A group's known values, sorted once for its median and all the ranks among them."""

    def __init__(self, values: list[Any]) -> None:
        self.keys = sorted(_key(value) for value in values if value is not None)
        super().__init__(value for _, value in self.keys)


def _key(value: Any) -> tuple[float, Any]:
    return float(value), value  # the float decides quickly, and the fraction exactly


@function("RANK({0},{1},{2})", over_rows=True)
def _rank(value: Any, group: _Ordered, is_rising: int) -> int:
    """Equal values share the better rank."""
    key = _key(value)
    return 1 + (bisect_left(group.keys, key) if is_rising else len(group.keys) - bisect_right(group.keys, key))


def ranked(
    peers: Sequence[Peer], sheet: Sheet, places: Mapping[str, int]
) -> tuple[dict[str, Term], list[dict[str, int | None]]]:
    """Each ratio's median, and each company's ranks, from the unrounded ratios."""
    medians, section = {}, sheet.section("median")
    ranks: list[dict[str, int | None]] = [{} for _ in peers]
    sections = [peer.sheet.unlisted("rank") for peer in peers]
    for name, ratio in RATIOS.items():
        terms = [peer.ratios.ratios[name] if peer.ratios else _unread(peer, name) for peer in peers]
        section.use(companies=terms)
        group = section.term("companies")
        section.values["companies"] = group.value = _Ordered(group.value)
        unless = {"count(companies) == 0": "No company has this ratio."}
        section.step(name, "median(companies)", places[name], unless=unless, listed=bool(group.value.keys))
        medians[name] = section.term(name)
        formula, words = (
            f"rank(ratio, companies, {int(ratio.best == 'low')})",
            f"its place, with the {ratio.best}est first",
        )
        for part, term, own in zip(sections, terms, ranks, strict=True):
            part.use(ratio=term, companies=group)
            place = part.step(name, formula, 0, words=words)
            own[name] = None if place is None else int(place)
    return medians, ranks


def _unread(peer: Peer, name: str) -> Term:
    """A cell all the same, so that a ratio's cells are one range in a workbook."""
    part = peer.sheet.unlisted("ratios")
    part.omit(name, "", "The company could not be read.")
    return part.term(name)


def gather_remarks(peers: Sequence[Peer], sheet: Sheet) -> None:
    """What is the same for several companies is said once."""
    doubts: dict[tuple[str, str], tuple[ResultWarning, list[str]]] = {}
    for peer in peers:
        for doubt in [*peer.remarks.warnings, *_left_out(peer)]:
            doubts.setdefault((doubt.code, doubt.message), (doubt, []))[1].append(peer.name)
    counts: Counter[str] = Counter()
    counted_only: dict[str, list[str]] = {}
    for doubt, names in doubts.values():
        counts[doubt.code] += 1
        if counts[doubt.code] > _MOST_OF_A_KIND:
            counted_only.setdefault(doubt.code, []).extend(names)
        else:
            fixes = _for_all(doubt.fixes, len(names) == len(peers))
            sheet.warnings.append(doubt._replace(message=f"{listed(names, at_most=4)}: {doubt.message}", fixes=fixes))
    for code, names in counted_only.items():
        sheet.warnings.append(
            ResultWarning(
                code, f"The same for {listed(list(dict.fromkeys(names)))}. Keep fewer in companies to see each."
            )
        )
    for sentence in list(dict.fromkeys(note for peer in peers for note in peer.remarks.notes))[: 5 * _MOST_OF_A_KIND]:
        sheet.note(sentence)
    sheet.checks += _checks(peers)
    _warn_of_differing_periods(peers, sheet)


def _left_out(peer: Peer) -> list[ResultWarning]:
    if not peer.refusal:
        return []
    fixes = [fix for fault in peer.refusal.faults[:1] for fix in fault.fixes]
    return [ResultWarning("company_left_out", peer.refusal.detail, fixes)]


def _for_all(fixes: Sequence[Fix], concerns_all: bool) -> list[Fix]:
    """A fix of the whole request is suggested only if every company needs it."""
    return [fix._replace(suggested=fix.suggested and (concerns_all or not fix.set)) for fix in fixes]


def _checks(peers: Sequence[Peer]) -> list[CheckResult]:
    groups: dict[tuple[str, str, bool], list[tuple[str, CheckResult]]] = {}
    for peer in peers:
        for check in peer.remarks.checks:
            groups.setdefault((check["name"], check["file"], check["passed"]), []).append((peer.name, check))
    checks: list[CheckResult] = []
    for (name, file, passed), found in sorted(groups.items(), key=lambda pair: pair[0][2]):
        if len(found) <= _MOST_OF_A_KIND:
            checks += [check | {"message": f"{company}: {check['message']}"} for company, check in found]
        else:
            companies = listed(list(dict.fromkeys(company for company, _ in found)), at_most=4)
            message = f"{'Passed' if passed else 'Failed'} for {companies}. The first: {found[0][1]['message']}"
            checks.append({"name": name, "file": file, "passed": passed, "message": message})
    return checks


def _warn_of_differing_periods(peers: Sequence[Peer], sheet: Sheet) -> None:
    ends = sorted((peer.ratios.period.anchor, peer.ratios.period.label, peer.name) for peer in peers if peer.ratios)
    (first, first_label, first_name), (last, last_label, last_name) = ends[0], ends[-1]
    if (last - first).days > _THREE_MONTHS:
        fixes = (
            [Fix(f"Compare periods that end in {first.year}", {"year": first.year})]
            if (last - first).days > 300 and first.year < last.year
            else []
        )
        sheet.warn(
            "period_ends_differ",
            f"The periods end more than three months apart, from {first_label} ({first_name}) to {last_label} "
            f"({last_name}), so seasons and markets may differ.",
            fixes,
        )
    frequencies = sorted({peer.frequency for peer in peers if peer.frequency})
    if frequencies[1:]:
        message = f"The periods are {listed(frequencies)}, so their turnovers do not compare. Set frequency."
        sheet.warn("frequency_differs", message, [Fix("Compare trailing years", {"frequency": "ttm"})])
    else:
        sheet.assumptions["frequency"] = frequencies[0]
