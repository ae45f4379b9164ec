"""Totals the largest payees, and those that a rule or a judgement decided."""

from collections import Counter
from collections.abc import Collection, Iterator
from typing import Annotated, Any, Literal

from typing_extensions import TypedDict

from workings.core.fields import about
from workings.core.grouping import by_key
from workings.core.sheet import Sheet
from workings.savings.calculators._lines import Legend, give_key
from workings.savings.calculators._tally import Tally
from workings.savings.interpret.placing import Placement

OF_PAYEE = "payee, payee_number, counts_as, counted"
_MOST_PAYEES = 200


class Payee(TypedDict):
    payee: Annotated[str, about("Payee", "As a rule names it.")]
    count: Annotated[int, about("Lines", unit="count")]
    total: Annotated[float, about("Total", unit="money")]
    rule: Annotated[Placement, about("Counted as")]
    rule_index: Annotated[int | None, about("By rule")]
    contains: Annotated[str | None, about("Contains", "Text that all its lines have.")]
    direction: Annotated[Literal["in", "out"] | None, about("Direction", "Empty if it has both.")]


def largest_payees(
    tally: Tally, legend: Legend, sheet: Sheet, most: int, counted_as: Collection[str]
) -> Iterator[tuple[Sheet, dict[str, Any]]]:
    """Yield a section with its `total`, and the other figures, for the largest and any that were decided."""
    groups = by_key(((row.payee, row.counts_as), row) for row in tally.rows if row.counts_as in counted_as)
    totals = {key: sum(row.amount for row in rows) for key, rows in groups.items()}
    ranked = sorted(totals, key=lambda key: (min(totals[key], -totals[key]), legend.payee_names[key[0]], key[1]))
    firsts = {key: groups[key][0].lines[0] for key in ranked[most:]}
    decided = (key for key, line in firsts.items() if line.treat_as or line.rule_index is not None)
    for index, (number, counted) in enumerate([*ranked[:most], *decided][:_MOST_PAYEES]):
        name, rows = legend.payee_names[number], groups[number, counted]
        part = sheet.unlisted(f"payees.{index}", name)
        give_key(part, "payee_number", number, "Payee no.")
        give_key(part, "counted", counted, "Counts as")
        part.step("total", f"sum_where(amount, {OF_PAYEE})", tally.places, words="the sum of its lines")
        directions = {"in" if row.amount > 0 else "out" for row in rows}
        usual = next((row for row in rows if (row.amount > 0) == (totals[number, counted] > 0)), rows[0])
        rules = Counter([line.rule_index for row in rows for line in row.lines])
        others = {"rows": rows, "payee": name, "count": rules.total(), "rule": usual.placement}
        others |= {"rule_index": rules.most_common(1)[0][0], "contains": usual.who.contains or None}
        yield part, others | {"direction": directions.pop() if len(directions) == 1 else None}
