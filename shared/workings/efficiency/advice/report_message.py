"""The report concludes with its cash cycle, how that moved, and what moved it."""

from collections.abc import Sequence

from workings.core.wording import counted, listed, number
from workings.efficiency.arithmetic.period_ratios import NO_OPENING
from workings.efficiency.items import BALANCES, FLOWS
from workings.efficiency.periods import MONTHS_IN
from workings.efficiency.ratios import CASH_CYCLE, CYCLE_PARTS, DSO, RATIOS
from workings.efficiency.results import Report, Reported, explained_at, known
from workings.efficiency.roll_up import PERIOD_NOUNS

_PART_NAMES = {"dso": "Receivables", "dio": "Inventory", "dpo": "Payables"}
_NOUNS = {frequency: PERIOD_NOUNS[months] for frequency, months in MONTHS_IN.items()} | {"ttm": "trailing year"}
_NOTABLE = 0.1  # a difference between two counts of days that is worth a sentence, as a share of the first


def conclude(_inputs: object, report: Report) -> str:
    """Return the conclusion on the period that is explained, which by default is the latest that has any ratio."""
    periods = report["periods"][: explained_at(report) + 1]
    period, owner = periods[-1], f"{report['company']}: " if report["company"] else ""
    if not (ratios := known(period["ratios"])):
        return f"{owner}No ratio could be worked out. {_what_is_lacking(report, period)}"
    noun, label = _NOUNS.get(report["frequency"], report["frequency"]), period["label"]
    subject = f"the {noun} to {label}" if label == period["end"] else f"{label} ({report['frequency']})"
    change, since, back = known(period["change"]), f"the {noun} before", 1
    # A month or a quarter differs from the one before it every year, so the same one a year before says more.
    spoken_of = {CASH_CYCLE} if CASH_CYCLE in ratios else set(CYCLE_PARTS.values())
    in_a_year = 12 // MONTHS_IN.get(report["frequency"], 12)
    if in_a_year > 1 and spoken_of & (on_year := known(period["change_on_year"])).keys():
        change, since, back = on_year, f"the same {noun} a year before", in_a_year
    if CASH_CYCLE in ratios:
        lead = f"The cash conversion cycle for {subject} is {_cycle(ratios, change, since)}"
    else:
        lead = f"For {subject}, {_without_cycle(ratios, change, since)}."
    sentences = [lead, _trend(periods, back), _countback(period), "" if CASH_CYCLE in ratios else _why_no_cycle(period)]
    return owner + " ".join(filter(None, sentences))


def _what_is_lacking(report: Report, explained: Reported) -> str:
    items = {item for period in report["periods"] for item in period["figures"]}
    if items.isdisjoint(BALANCES):
        return "There are no balances, such as a balance sheet gives."
    if items.isdisjoint(FLOWS) and report["frequency"] != "ttm":
        return "There are no flows, such as an income statement gives."
    return f"For DSO in {explained['label']}: {explained['missing'][DSO]}"


def _cycle(ratios: dict[str, float], change: dict[str, float], since: str) -> str:
    """Return the cycle with its parts or, if it has a change, with the part that pushed furthest in that direction."""
    days = counted(ratios[CASH_CYCLE], "day")
    if CASH_CYCLE not in change:
        dso, dio, dpo = (number(ratios[name]) for name in CYCLE_PARTS.values())
        stock = "" if dio == "0" else f" and {dio} in inventory"
        return f"{days}: {dso} in receivables{stock}, less {dpo} in payables."
    moved = f"{days}, {_moved(change[CASH_CYCLE], since)}."
    pushes = {short: change[name] * (-1 if short == "dpo" else 1) for short, name in CYCLE_PARTS.items()}
    if not any(pushes.values()):
        return moved
    direction = change[CASH_CYCLE]
    short = max(pushes, key=lambda part: pushes[part] * direction if direction else abs(pushes[part]))
    verb = "moved it most" if direction else "moved most, offset by the rest"
    name = CYCLE_PARTS[short]
    return f"{moved} {_PART_NAMES[short]} {verb}: {short.upper()} is {_moved(change[name])}, at {number(ratios[name])}."


def _without_cycle(ratios: dict[str, float], change: dict[str, float], since: str) -> str:
    parts = [
        f"{short.upper()} is {counted(ratios[name], 'day')}"
        + (f" ({_moved(change[name], since)})" if name in change else "")
        for short, name in CYCLE_PARTS.items()
        if name in ratios
    ]
    return listed(parts or [f"{RATIOS[name].in_a_sentence} is {number(ratios[name])}" for name in list(ratios)[:2]])


def _trend(periods: Sequence[Reported], back: int) -> str:
    """Return how far the part that moved most has come, from the earliest period of the same season that has it."""
    now, moves = known(periods[-1]["ratios"]), []
    for short, name in CYCLE_PARTS.items():
        earlier = [each for each in periods[::-back][2:] if name in now and name in known(each["ratios"])]
        if earlier:
            then = known(earlier[-1]["ratios"])[name]
            moves.append((abs(now[name] - then), short.upper(), then, now[name], earlier[-1]["label"]))
    if not (notable := [move for move in moves if move[0] > _NOTABLE * move[2]]):
        return ""
    _, short, then, days, label = max(notable)
    verb = "risen" if days > then else "fallen"
    return f"Since {label}, {short} has {verb} from {number(then)} to {counted(days, 'day')}."


def _countback(period: Reported) -> str:
    days, dso = period["countback_dso"], period["ratios"][DSO]
    if days is None or (dso is not None and abs(days - dso) <= 2 * _NOTABLE * dso):
        return ""
    return f"Counted back against the latest sales, receivables stand for {counted(days, 'day')}."


def _why_no_cycle(period: Reported) -> str:
    missing = period["missing"]
    lacking = {short.upper(): missing[name] for short, name in CYCLE_PARTS.items() if name in missing}
    if NO_OPENING in lacking.values():
        return "An average needs the balances of the period before."
    return f"There is no cash conversion cycle without {listed(list(lacking))}."


def _moved(days: float, since: str = "") -> str:
    moved = f"{'up' if days > 0 else 'down'} {counted(abs(days), 'day')}" if days else "level"
    return f"{moved} {'on' if days else 'with'} {since}" if since else moved
