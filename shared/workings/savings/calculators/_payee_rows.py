"""The largest payees, each with how it counts, so that a rule can correct it."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator
from typing import Annotated, Any, Literal

from typing_extensions import TypedDict

from workings.core.exact import Exact
from workings.core.fields import about
from workings.core.sheet import Sheet
from workings.savings.calculators._lines import LineColumns, give_key
from workings.savings.calculators._tally import Tally
from workings.savings.interpret.placing import Placement, placement_of
from workings.savings.ledger import Line

OF_PAYEE = "payee, payee_number, counts_as, counted"
_MOST_ROWS = 200


class Payee(TypedDict):
    payee: Annotated[str, about("Payee", "As a rule names it.")]
    count: Annotated[int, about("Lines", unit="count")]
    total: Annotated[float, about("Total", unit="money")]
    rule: Annotated[Placement, about("Counted as")]
    rule_index: Annotated[int | None, about("By rule")]
    contains: Annotated[str | None, about("Contains", "Text that all its lines have.")]
    direction: Annotated[Literal["in", "out"] | None, about("Direction", "Empty if it has both.")]


def largest_payees(
    tally: Tally, columns: LineColumns, sheet: Sheet, most: int, counted_as: Collection[str]
) -> Iterator[tuple[Sheet, dict[str, Any]]]:
    """Yield a section with its `total`, and the other figures, for the largest and any that were decided."""
    groups: dict[tuple[int, str], list[Line]] = defaultdict(list)
    totals: dict[tuple[int, str], Exact] = defaultdict(int)
    for row, counted, number in zip(columns.rows, columns.counts_as, columns.payees, strict=True):
        if counted in counted_as:
            groups[number, counted] += row.lines
            totals[number, counted] += row.amount
    ranked = sorted(totals, key=lambda key: (min(totals[key], -totals[key]), columns.payee_names[key[0]], key[1]))
    decided = (key for key in ranked[most:] if groups[key][0].treat_as or groups[key][0].rule_index is not None)
    for index, (number, counted) in enumerate([*ranked[:most], *decided][:_MOST_ROWS]):
        name, lines, part = columns.payee_names[number], groups[number, counted], sheet.unlisted(f"payees.{index}")
        part.entitle(name)
        give_key(part, "payee_number", number, "Payee no.")
        give_key(part, "counted", counted, "Counts as")
        part.step("total", f"sum_where(amount, {OF_PAYEE})", tally.places, words="the sum of its lines")
        directions = {"in" if line.amount > 0 else "out" for line in lines}
        is_in = totals[number, counted] > 0
        usual = next((line for line in lines if (line.amount > 0) == is_in), lines[0])
        yield (
            part,
            {
                "lines": lines,
                "payee": name,
                "count": len(lines),
                "rule": placement_of(usual),
                "rule_index": Counter(line.rule_index for line in lines).most_common(1)[0][0],
                "contains": tally.payees.of(usual).contains or None,
                "direction": directions.pop() if len(directions) == 1 else None,
            },
        )
