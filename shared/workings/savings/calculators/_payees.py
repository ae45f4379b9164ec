"""The largest payees among lines with no category, which is where rules are most needed."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator
from heapq import nsmallest
from typing import Annotated, Any, Literal

from typing_extensions import TypedDict

from workings.core.fields import about
from workings.core.sheet import Sheet
from workings.savings.calculators._lines import UNCATEGORIZED, LineColumns, give_key
from workings.savings.calculators._tally import Tally
from workings.savings.interpret.placing import Placement, placement_of

OF_PAYEE = "category, 'Uncategorized', payee, name, counts_as, counted"


class Payee(TypedDict):
    payee: Annotated[str, about("Payee")]
    count: Annotated[int, about("Lines", unit="count")]
    total: Annotated[float, about("Total", unit="money")]
    rule: Annotated[Placement, about("Counted as")]
    rule_index: Annotated[int | None, about("By rule")]
    contains: Annotated[str | None, about("Contains", "For a rule that matches its lines.")]
    direction: Annotated[Literal["in", "out"] | None, about("Direction", "Null if it has both.")]


def largest_payees(
    tally: Tally, columns: LineColumns, sheet: Sheet, most: int, counted_as: Collection[str]
) -> Iterator[tuple[Sheet, dict[str, Any]]]:
    """A section for each, which has its `total`, and the figures that are no steps."""
    groups = defaultdict(list)
    if UNCATEGORIZED in columns.headings:
        for line, counted, category, name in zip(*columns[:4], strict=True):
            if category == UNCATEGORIZED and counted in counted_as:
                groups[name, counted].append(line)
    totals = {key: sum(line.amount for line in lines) for key, lines in groups.items()}
    ranked = nsmallest(most, totals, key=lambda key: (min(totals[key], -totals[key]), key))
    for index, (name, counted) in enumerate(ranked):
        lines, part = groups[name, counted], sheet.unlisted(f"payees.{index}")
        part.entitle(name)
        give_key(part, "name", name, "Payee")
        give_key(part, "counted", counted, "Counts as")
        part.step("total", f"sum_where(amount, {OF_PAYEE})", tally.places, words="the sum of its lines")
        directions = {"in" if line.amount > 0 else "out" for line in lines}
        is_in = totals[name, counted] > 0
        usual = next((line for line in lines if (line.amount > 0) == is_in), lines[0])
        yield (
            part,
            {
                "payee": name,
                "count": len(lines),
                "rule": placement_of(usual),
                "rule_index": Counter(line.rule_index for line in lines).most_common(1)[0][0],
                "contains": tally.payees.of(usual).contains or None,
                "direction": directions.pop() if len(directions) == 1 else None,
            },
        )
