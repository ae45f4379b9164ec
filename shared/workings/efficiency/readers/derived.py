"""Derives the figures that a statement implies but does not print. Each says in its source how it was made."""

from collections.abc import Collection
from math import inf, isclose

from workings.efficiency.items import HELPERS, ITEMS, WITH_COGS
from workings.efficiency.periods import Figure, PeriodFigures


def completed(found: PeriodFigures, unwanted: Collection[str] = ()) -> dict[str, Figure]:
    """Return the items, with those that can be derived and without the helpers."""
    figures = dict(found)

    def derive(item: str, first: str, **signs: int) -> None:
        if item not in figures and item not in unwanted and figures.keys() >= {first, *signs}:
            value = figures[first].value + sum(sign * figures[name].value for name, sign in signs.items())
            terms = "".join(f" {'+' if sign > 0 else '−'} {_named(name, figures)}" for name, sign in signs.items())
            figures[item] = Figure(value, _named(first, figures) + terms)

    derive("cogs", "revenue", gross_profit=-1)
    derive("cogs", "opening_inventory", purchases=1, inventory=-1)
    derive("sga", "selling", administrative=1)
    if _counts_cogs_twice(figures):
        total = figures["operating_expenses"]
        source = f"{total.source} − cogs, which it includes"
        figures["operating_expenses"] = Figure(total.value - figures["cogs"].value, source)
    derive("operating_expenses", "revenue", cogs=-1, operating_income=-1)
    derive("liabilities_and_equity", "total_liabilities", total_equity=1)
    derive("liabilities_and_equity", "total_liabilities", equity=1)
    derive("total_assets", "capital_employed", current_liabilities=1)
    derive("equity", "total_assets", total_liabilities=-1)  # last, so that no check rests on it
    return {item: figures[item] for item in ITEMS if item in figures}


def _named(name: str, figures: PeriodFigures) -> str:
    return figures[name].source if name in HELPERS else name


def _counts_cogs_twice(figures: PeriodFigures) -> bool:
    """Return true if their own rows, or the profit, show that operating expenses include the cost of sales."""
    values = {name: float(figure.value) for name, figure in figures.items()}
    cogs, expenses = values.get("cogs", 0), values.get("operating_expenses", 0)
    left = values.get("revenue", 0) - expenses
    # Small items may stand before operating income. Tax and interest could bring net income near by chance.
    is_shown = abs(left - values.get("operating_income", inf)) < cogs / 10 or isclose(
        left, values.get("net_income", inf)
    )
    return 0 < cogs <= expenses and (figures["operating_expenses"].includes == WITH_COGS or is_shown)
