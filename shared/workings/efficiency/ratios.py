"""Each ratio is defined once here, for the report, the comparison and its own calculator."""

import re
from fractions import Fraction
from typing import Annotated, Literal, NamedTuple

from workings.core.fields import Number, Unit, about

LARGEST_FIGURE = 10**15
MOST_DAYS = 36_600
DaysInPeriod = Annotated[
    Fraction, Number(gt=0, le=MOST_DAYS), about("Days in period", "365 for a year, 91.25 for a quarter.", "days")
]

DSO, DIO, DPO = "days_sales_outstanding", "days_inventory_outstanding", "days_payables_outstanding"
CASH_CYCLE = "cash_conversion_cycle"
CYCLE_PARTS = {"dso": DSO, "dio": DIO, "dpo": DPO}
INDUSTRY_NOTE = "Good values differ by industry. Compare with the same business over time, or with close peers."
AVERAGE_NOTE = "The average is of two dates only, so it misses any seasonal peak between them."


class Ratio(NamedTuple):
    """A formula names flows as they are, balances as `{item}` for the basis to fill in, and earlier ratios."""

    title: str
    unit: Unit
    formula: str
    best: Literal["high", "low"] = "high"  # which end ranks first: the one that ties up less cash, or costs less

    @property
    def in_a_sentence(self) -> str:
        return self.title if self.title[1].isupper() else self.title.lower()

    @property
    def places(self) -> int:
        return {"times": 2, "days": 1}.get(self.unit, 4)

    @property
    def balances(self) -> list[str]:
        return re.findall(r"\{(\w+)\}", self.formula)


def _days(title: str, balance: str, flow: str, best: Literal["high", "low"] = "low") -> Ratio:
    """Return a ratio in days. It does not go through the turnover, which a balance of 0 does not have."""
    return Ratio(title, "days", f"days_in_period * {{{balance}}} / {flow}", best)


RATIOS = {
    "asset_turnover": Ratio("Asset turnover", "times", "revenue / {total_assets}"),
    "fixed_asset_turnover": Ratio("Fixed-asset turnover", "times", "revenue / {net_fixed_assets}"),
    "inventory_turnover": Ratio("Inventory turnover", "times", "cogs / {inventory}"),
    "receivables_turnover": Ratio("Receivables turnover", "times", "credit_sales / {receivables}"),
    "payables_turnover": Ratio("Payables turnover", "times", "purchases / {payables}", "low"),
    "working_capital_turnover": Ratio("Working-capital turnover", "times", "revenue / {working_capital}"),
    DIO: _days("Days inventory outstanding", "inventory", "cogs"),
    DSO: _days("Days sales outstanding", "receivables", "credit_sales"),
    DPO: _days("Days payables outstanding", "payables", "purchases", "high"),
    "operating_cycle": Ratio("Operating cycle", "days", f"{DSO} + {DIO}", "low"),
    CASH_CYCLE: Ratio("Cash conversion cycle", "days", f"{DSO} + {DIO} - {DPO}", "low"),
    "operating_ratio": Ratio("Operating ratio", "fraction", "(cogs + operating_expenses) / revenue", "low"),
    "sga_to_revenue": Ratio("SG&A to revenue", "fraction", "sga / revenue", "low"),
    "cash_conversion_efficiency": Ratio("Operating cash flow to revenue", "fraction", "operating_cash_flow / revenue"),
}
DUPONT = {
    "net_margin": Ratio("Net margin", "fraction", "net_income / revenue"),
    "equity_multiplier": Ratio("Equity multiplier", "fraction", "{total_assets} / {equity}"),
    "return_on_assets": Ratio("Return on assets", "fraction", "net_income / {total_assets}"),
    "return_on_equity": Ratio("Return on equity", "fraction", "net_income / {equity}"),
}
