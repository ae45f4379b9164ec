"""A comparison gathers its companies' warnings and checks, and says once what is the same for several."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import Any

from workings.core.grouping import by_key
from workings.core.remarks import Fix, ResultWarning
from workings.core.sheet import Sheet
from workings.core.wording import counted, listed, money, number
from workings.efficiency.arithmetic.peers import Peer
from workings.efficiency.ratios import CASH_CYCLE, CYCLE_PARTS, DIO, DSO, RATIOS
from workings.efficiency.results import Comparison, known

_THREE_MONTHS = 93  # days; periods that end further apart lie in other seasons
_TEN_MONTHS = 300  # days; with periods that far apart, the earlier year is the one that the companies share
_MOST_OF_A_KIND = 10  # warnings or checks; more are counted
_MOST_NOTES = 50
_LEADING = (CASH_CYCLE, DSO, DIO, *RATIOS)


def conclude(_inputs: object, comparison: Comparison) -> str:
    return f"{_gaps(comparison)} {_spread(comparison)}".strip()


def _gaps(comparison: Comparison) -> str:
    """Return a sentence on the subject's gaps to the others, if there is a subject."""
    if "gaps" not in comparison:
        return ""
    gaps: Mapping[str, Any] = comparison["gaps"]
    found = {short.upper(): gaps[name] for short, name in CYCLE_PARTS.items() if gaps[name]["cash"] is not None}
    if not found:
        return f"{comparison['subject']} has no DSO, DIO or DPO that can be set against the others'."
    parts = []
    for short, gap in sorted(found.items(), key=lambda each: -each[1]["cash"]):
        effect = f"reaching it would {'free' if gap['cash'] > 0 else 'tie up'} {money(abs(gap['cash']))}"
        length = f"{counted(abs(gap['days']), 'day')} {'longer' if gap['days'] > 0 else 'shorter'}"
        parts += [f"{short} is {length} ({effect})"] if gap["days"] else []
    return f"Against the median of the others, {comparison['subject']}'s {listed(parts) or 'days are level'}."


def _spread(comparison: Comparison) -> str:
    """Return a sentence on the cash cycle, or else on the first ratio that most of the companies have."""
    companies = comparison["companies"]
    unread = sum("reason" in company for company in companies)
    rest = f" {number(unread)} of the {number(len(companies))} could not be read." if unread else ""
    having = {name: [each for each in companies if each["rank"][name]] for name in _LEADING}
    if not (most := max(map(len, having.values()))):
        return f"No ratio could be worked out for any company.{rest}"
    name = next(name for name in _LEADING if 2 * len(having[name]) > most)
    ordered, title = sorted(having[name], key=lambda each: known(each["ratios"])[name]), RATIOS[name].in_a_sentence

    def shown(value: float | None) -> str:
        return counted(value or 0, "day") if RATIOS[name].unit == "days" else number(value or 0)

    low, high = (f"{shown(each['ratios'][name])} at {each['name']}" for each in (ordered[0], ordered[-1]))
    if len(ordered) == 1:
        return f"The {title} is {low}, and no other company has one to compare it with.{rest}"
    frequency, *others = {str(each["frequency"]).replace("ttm", "trailing-year") for each in ordered}
    spread = f"{'The' if others else f'On {frequency} figures, the'} {title} runs from {low} to {high.rstrip('.')}."
    return f"{spread} The median of {number(len(ordered))} companies is {shown(comparison['median'][name])}.{rest}"


def gather_remarks(peers: Sequence[Peer], sheet: Sheet) -> None:
    _gather_warnings(peers, sheet)
    _gather_checks(peers, sheet)
    for sentence in list(dict.fromkeys(note for peer in peers for note in peer.remarks.notes))[:_MOST_NOTES]:
        sheet.note(sentence)
    _warn_of_differing_periods([peer for peer in peers if not peer.refusal], sheet)


def _gather_warnings(peers: Sequence[Peer], sheet: Sheet) -> None:
    groups: dict[tuple[str, str], dict[str, tuple[ResultWarning, list[str]]]] = defaultdict(dict)
    for peer in peers:
        for warning in peer.remarks.warnings:
            groups[warning.code, warning.kind].setdefault(warning.message, (warning, []))[1].append(peer.name)
    for by_message in groups.values():
        found = list(by_message.values())
        for warning, names in found[:_MOST_OF_A_KIND]:
            # A fix of the whole request is suggested only if every company needs it.
            is_for_all, who = len(names) == len(peers), listed(names, at_most=4)
            fixes = [fix._replace(suggested=fix.suggested and (is_for_all or not fix.set)) for fix in warning.fixes]
            summary = warning.summary and f"{who}: {warning.summary}"
            sheet.warnings.append(warning._replace(message=f"{who}: {warning.message}", fixes=fixes, summary=summary))
        if rest := list(dict.fromkeys(name for _, names in found[_MOST_OF_A_KIND:] for name in names)):
            message = f"The same for {listed(rest)}. Compare fewer companies to see each."
            sheet.warn(warning.code, message, kind=warning.kind)


def _gather_checks(peers: Sequence[Peer], sheet: Sheet) -> None:
    checks = ((peer.name, check) for peer in peers for check in peer.remarks.checks)
    groups = by_key(((check["passed"], check["name"], check["file"]), (name, check)) for name, check in checks)
    for (passed, _, _), found in sorted(groups.items(), key=lambda group: group[0][0]):
        if len(found) > _MOST_OF_A_KIND:
            companies = listed(list(dict.fromkeys(company for company, _ in found)), at_most=4)
            found = [(f"{'Passed' if passed else 'Failed'} for {companies}. The first", found[0][1])]
        sheet.checks += [check | {"message": f"{who}: {check['message']}"} for who, check in found]


def _warn_of_differing_periods(peers: Sequence[Peer], sheet: Sheet) -> None:
    ordered = sorted(peers, key=lambda peer: peer.period.anchor)
    first, last = ordered[0].period, ordered[-1].period
    if (apart := (last.anchor - first.anchor).days) > _THREE_MONTHS:
        year, span = first.anchor.year, f"from {first.label} ({ordered[0].name}) to {last.label} ({ordered[-1].name})"
        fixes = [Fix(f"Compare periods that end in {year}", {"year": year})]
        message = f"The periods end more than three months apart, {span}, so seasons and markets may differ."
        sheet.warn("period_ends_differ", message, fixes if apart > _TEN_MONTHS and year < last.anchor.year else [])
    frequencies = sorted({str(peer.frequency) for peer in peers})
    if frequencies[1:]:
        message = f"The periods are {listed(frequencies)}, so their turnovers do not compare."
        sheet.warn("frequency_differs", message, [Fix("Compare trailing years", {"frequency": "ttm"})], "open")
    else:
        sheet.assumptions["frequency"] = frequencies[0]
