"""Says which figures of a review are not actuals."""

from collections.abc import Mapping

from workings.budget.cash_flows import MATERIAL, warn_of_small_discount
from workings.budget.review.inputs import Actuals, Review
from workings.core.exact import rounded
from workings.core.remarks import Fix
from workings.core.sheet import Sheet
from workings.core.wording import listed, money

_MOST_FIXED = 5  # lines at a time, since each fix repeats all the typed actuals


def add_warnings(inputs: Review, actuals: Actuals, parts: Mapping[str, Sheet], economic: Sheet, sheet: Sheet) -> None:
    warn_of_small_discount(sheet, economic)
    to_date, zeros = range(sheet.values["months_to_date"] + 1), {}
    for name, part in parts.items():
        due = [month for month in to_date if part.values["flow"][month]]
        gaps = [month for month in due if month not in actuals[name]]
        was_moved = inputs.plan[name].every != "month" and len(actuals[name]) >= len(due)  # paid early or late
        if gaps and not actuals[name]:
            zeros[name] = dict.fromkeys(gaps, 0)
        elif gaps and not was_moved:
            _warn_of_gaps(inputs, name, gaps, part, economic)
    if titles := [inputs.plan[name].name for name in zeros]:
        fixes = [_fix(f"{inputs.plan[name].name} came to 0", inputs, name, months) for name, months in zeros.items()]
        message = f"With no actual, these count as planned: {listed(titles)}."
        sheet.warn("taken_as_planned", message, fixes[:_MOST_FIXED], "assumed")


def _warn_of_gaps(inputs: Review, name: str, gaps: list[int], part: Sheet, economic: Sheet) -> None:
    line, values = inputs.plan[name], part.values
    taken, hoped = (abs(sum(values[flow][month] for month in gaps)) for flow in ("expected_flow", "flow"))
    stake = max(taken, hoped)
    planned = {month: rounded(line.amount * line.quantity * values["occurrences"][month], 6) for month in gaps}
    doubt = f"{line.name} has no actual for {listed([inputs.month_named(month) for month in gaps], at_most=4)}."
    is_early = sum(each.code == "missing_month" for each in economic.warnings) < _MOST_FIXED
    sides = {"It was 0 then": dict.fromkeys(gaps, 0.0), "It was as planned": planned}
    fixes = [_fix(label, inputs, name, each) for label, each in sides.items() if is_early]
    message = f"{doubt} That was counted as {money(taken)}, where the plan has {money(hoped)}."
    matters = stake > MATERIAL * abs(economic.values["variance"])
    economic.warn("missing_month", message, fixes, "open" if matters else "caveat", stake=float(stake), summary=doubt)


def _fix(label: str, inputs: Review, name: str, amounts: Mapping[int, float]) -> Fix:
    entries = [{"month": inputs.month_named(month), "line": name, "amount": each} for month, each in amounts.items()]
    return Fix(label, add={"actuals": entries})
