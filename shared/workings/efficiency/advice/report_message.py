"""The report concludes with its cash cycle, how that moved, and what moved it."""

from workings.core.wording import counted, listed, number
from workings.efficiency.arithmetic.period_ratios import NO_OPENING
from workings.efficiency.items import BALANCES, FLOWS
from workings.efficiency.periods import MONTHS_IN
from workings.efficiency.ratios import CASH_CYCLE, CYCLE_PARTS, DSO, RATIOS
from workings.efficiency.results import Report, Reported, known
from workings.efficiency.roll_up import PERIOD_NOUNS

_NEEDS_OPENING = "An average needs the balances of the period before; without them, set basis to ending."
_PART_NAMES = {"dso": "Receivables", "dio": "Inventory", "dpo": "Payables"}
_NOUNS = {frequency: PERIOD_NOUNS[months] for frequency, months in MONTHS_IN.items()} | {"ttm": "trailing year"}


def conclude(_inputs: object, report: Report) -> str:
    """Return a sentence on the latest period that has any ratio, so an old cycle is never passed off as today's."""
    period = next((period for period in reversed(report["periods"]) if known(period["ratios"])), None)
    owner = f"{report['company']}: " if report["company"] else ""
    if period is None:
        return f"{owner}No ratio could be worked out. {_what_is_lacking(report)}"
    noun = _NOUNS.get(report["frequency"], report["frequency"])
    label = period["label"]
    subject = f"the {noun} to {label}" if label == period["end"] else f"{label} ({report['frequency']})"
    ratios, change, since = known(period["ratios"]), known(period["change"]), "the period before"
    on_year = known(period["change_on_year"])
    # A month or a quarter differs from the one before it every year, so the same one a year before says more.
    spoken_of = {CASH_CYCLE} if CASH_CYCLE in ratios else set(CYCLE_PARTS.values())
    if noun in ("month", "quarter", "half year") and spoken_of & on_year.keys():
        change, since = on_year, f"the same {noun} a year before"
    if CASH_CYCLE not in ratios:
        found = _without_cycle(ratios, change, "a year before" if change is on_year else "")
        return f"{owner}For {subject}, {found}. {_why_no_cycle(period)}"
    cycle = f"{owner}The cash conversion cycle for {subject} is {counted(ratios[CASH_CYCLE], 'day')}"
    if CASH_CYCLE not in change:
        dso, dio, dpo = (number(ratios[name]) for name in CYCLE_PARTS.values())
        return f"{cycle}: {dso} in receivables and {dio} in inventory, less {dpo} in payables."
    return f"{cycle}, {_moved(change[CASH_CYCLE], since)}. {_mover(ratios, change)}".strip()


def _what_is_lacking(report: Report) -> str:
    periods = report["periods"]
    items = {item for period in periods for item in period["figures"]}
    if items.isdisjoint(BALANCES):
        return "There are no balances, such as a balance sheet gives."
    if items.isdisjoint(FLOWS) and report["frequency"] != "ttm":
        return "There are no flows, such as an income statement gives."
    reason = periods[-1]["missing"][DSO]
    return _NEEDS_OPENING if reason == NO_OPENING else f"For DSO in {periods[-1]['label']}: {reason}"


def _mover(ratios: dict[str, float], change: dict[str, float]) -> str:
    """Return a sentence on the part that pushed furthest in the direction in which the cycle went."""
    pushes = {short: change[name] * (-1 if short == "dpo" else 1) for short, name in CYCLE_PARTS.items()}
    if not any(pushes.values()):
        return ""
    if change[CASH_CYCLE]:
        short, verb = max(pushes, key=lambda part: pushes[part] * change[CASH_CYCLE]), "moved it most"
    else:
        short, verb = max(pushes, key=lambda part: abs(pushes[part])), "moved most, offset by the rest"
    name = CYCLE_PARTS[short]
    return f"{_PART_NAMES[short]} {verb}: {short.upper()} is {_moved(change[name])}, at {number(ratios[name])}."


def _without_cycle(ratios: dict[str, float], change: dict[str, float], since: str) -> str:
    parts = [
        f"{short.upper()} is {counted(ratios[name], 'day')}"
        + (f" ({_moved(change[name], since)})" if name in change else "")
        for short, name in CYCLE_PARTS.items()
        if name in ratios
    ] or [f"{RATIOS[name].in_a_sentence} is {number(value)}" for name, value in list(ratios.items())[:2]]
    return listed(parts)


def _why_no_cycle(period: Reported) -> str:
    missing = period["missing"]
    lacking = {short.upper(): missing[name] for short, name in CYCLE_PARTS.items() if name in missing}
    if NO_OPENING in lacking.values():
        return _NEEDS_OPENING
    return f"There is no cash conversion cycle without {listed(list(lacking))}."


def _moved(days: float, since: str = "") -> str:
    moved = f"{'up' if days > 0 else 'down'} {counted(abs(days), 'day')}" if days else "level"
    return f"{moved} {'on' if days else 'with'} {since}" if since else moved
