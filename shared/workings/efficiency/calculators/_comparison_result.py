"""What `efficiency-comparison` gives: its figures, its conclusion and its tables."""

from typing import TYPE_CHECKING, Annotated, NotRequired

from typing_extensions import TypedDict

from workings.core.fields import about
from workings.core.result import Cell, Chart, Table
from workings.core.wording import counted, number
from workings.efficiency.calculators._ratio_types import Ratios, Sourced, figures_by_title, known
from workings.efficiency.ratios import CYCLE_HEADINGS, RATIOS

if TYPE_CHECKING:
    Ranks = dict[str, int | None]
else:
    Ranks = TypedDict("Ranks", {name: Annotated[int | None, about(ratio.title)] for name, ratio in RATIOS.items()})


class Compared(TypedDict):
    name: Annotated[str, about("Company")]
    period: Annotated[str | None, about("Period")]
    end: Annotated[str | None, about("End")]
    frequency: Annotated[str | None, about("Frequency")]
    ratios: Annotated[Ratios, about("Ratios")]
    rank: Annotated[Ranks, about("Rank")]
    missing: Annotated[dict[str, str], about("Why a ratio is null")]
    figures: Annotated[dict[str, Sourced], about("Figures used")]
    opening: NotRequired[Annotated[dict[str, Sourced], about("Opening balances")]]
    reason: NotRequired[Annotated[str, about("Why it could not be read")]]


class Comparison(TypedDict):
    companies: Annotated[list[Compared], about("Companies")]
    median: Annotated[Ratios, about("Median")]


_LEADING = ("cash_conversion_cycle", "days_sales_outstanding", "days_inventory_outstanding", *RATIOS)
_MOST_CHARTED = 25


def conclude(_inputs: object, comparison: Comparison) -> str:
    """Speaks of the cash cycle, or else of the first ratio that at least half of the companies have."""
    companies = comparison["companies"]
    unread = sum("reason" in company for company in companies)
    rest = f" {unread:,} of the {len(companies):,} could not be read." if unread else ""
    having = {name: [each for each in companies if each["rank"][name]] for name in _LEADING}
    most = max(map(len, having.values()))
    if not most:
        return f"No ratio could be worked out for any company. Each one's missing says why.{rest}"
    name = next(name for name in _LEADING if 2 * len(having[name]) > most)
    ordered = sorted(having[name], key=lambda each: known(each["ratios"])[name])
    title, unit = RATIOS[name].in_a_sentence, RATIOS[name].unit

    def shown(value: float | None) -> str:
        return counted(value or 0, "day") if unit == "days" else number(value or 0)

    low, high = (f"{shown(each['ratios'][name])} at {each['name']}" for each in (ordered[0], ordered[-1]))
    if len(ordered) == 1:
        return f"The {title} is {low}, and no other company has one to compare it with.{rest}"
    frequencies = {each["frequency"] for each in ordered}
    basis = (
        f"On {str(frequencies.pop()).replace('ttm', 'trailing-year')} figures, the" if len(frequencies) == 1 else "The"
    )
    median = shown(comparison["median"][name])
    spread = f"{basis} {title} runs from {low} to {high.removesuffix('.')}."
    return f"{spread} The median of {len(ordered):,} companies is {median}.{rest}"


def tables(comparison: Comparison) -> list[Table]:
    companies, median = comparison["companies"], comparison["median"]
    ratios: list[list[Cell]] = [[each["name"], each["period"], *each["ratios"].values()] for each in companies]
    ranks: list[list[Cell]] = [[each["name"], *each["rank"].values()] for each in companies]
    medians: list[list[Cell]] = [[ratio.title, median[name], ratio.unit] for name, ratio in RATIOS.items()]
    titles = [ratio.title for ratio in RATIOS.values()]
    return [
        Table("Companies", ["Company", "Period", *titles], [*ratios, ["Median", None, *median.values()]]),
        _cycle(companies),
        Table("Medians", ["Ratio", "Median", "Unit"], medians, is_headline=True),
        Table("Ranks", ["Company", *titles], ranks),
        _figures(companies),
    ]


def _cycle(companies: list[Compared]) -> Table:
    """Of the first companies that have any part of it."""
    filled = [each for each in companies if not CYCLE_HEADINGS.keys().isdisjoint(known(each["ratios"]))][:_MOST_CHARTED]
    names = [name for name in CYCLE_HEADINGS if any(name in known(each["ratios"]) for each in filled)]
    rows: list[list[Cell]] = [[each["name"], *(each["ratios"][name] for name in names)] for each in filled]
    chart = Chart("The cash cycle, in days", "column", range(1, len(names) + 1))
    return Table(
        "Cash cycle", ["Company", *map(CYCLE_HEADINGS.__getitem__, names)], rows, is_headline=True, chart=chart
    )


def _figures(companies: list[Compared]) -> Table:
    columns = figures_by_title(companies)
    rows: list[list[Cell]] = [
        [each["name"], *(values[at] for values in columns.values())] for at, each in enumerate(companies)
    ]
    return Table("Figures used", ["Company", *columns], rows)
