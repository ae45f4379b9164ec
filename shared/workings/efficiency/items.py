"""These are the items of a statement. An entry here gives an item its input, and `data/` has its labels and tags."""

from functools import cache
from typing import Literal, NamedTuple


class Item(NamedTuple):
    """An incidental item never makes a table a statement, or has one refused. A helper only derives or checks one."""

    title: str
    kind: Literal["flow", "balance"]
    sign: Literal["positive", "cost", "debt", "either"] = "positive"  # a file may show a cost or a debt as negative
    role: Literal["main", "incidental", "helper"] = "main"
    help: str | None = None


STATEMENT_ITEMS = {
    "revenue": Item("Revenue", "flow"),
    "credit_sales": Item("Credit sales", "flow", help="Revenue stands in if absent."),
    "cogs": Item("Cost of goods sold", "flow", "cost"),
    "purchases": Item("Purchases", "flow", "cost", help="Cost of goods sold stands in if absent."),
    "operating_expenses": Item("Operating expenses", "flow", "cost", help="Without cost of goods sold."),
    "sga": Item("Selling, general and administrative expenses", "flow", "cost"),
    "pay": Item("Pay", "flow", "cost", "incidental", "Wages and salaries, within the costs."),
    "depreciation": Item("Depreciation", "flow", "cost", "incidental", "With amortisation, within the costs."),
    "operating_cash_flow": Item("Operating cash flow", "flow", "either"),
    "net_income": Item("Net income", "flow", "either", "incidental"),
    "cash": Item("Closing cash", "balance", "either", "incidental"),
    "inventory": Item("Closing inventory", "balance"),
    "receivables": Item("Closing trade receivables", "balance"),
    "payables": Item("Closing trade payables", "balance", "debt"),
    "debt": Item("Closing debt", "balance", "debt", "incidental", "Loans, notes and bonds, however long their term."),
    "total_assets": Item("Closing total assets", "balance"),
    "net_fixed_assets": Item("Closing net fixed assets", "balance"),
    "current_assets": Item("Closing current assets", "balance"),
    "current_liabilities": Item("Closing current liabilities", "balance", "debt"),
    "equity": Item("Closing equity", "balance", "either", "incidental"),
    "liabilities_and_equity": Item("Closing liabilities and equity", "balance", "debt", "incidental"),
    "gross_profit": Item("Gross profit", "flow", "either", "helper"),
    "operating_income": Item("Operating income", "flow", "either", "helper"),
    "selling": Item("Selling expenses", "flow", "cost", "helper"),
    "administrative": Item("Administrative expenses", "flow", "cost", "helper"),
    "opening_inventory": Item("Opening inventory", "flow", "cost", "helper"),
    "unbilled_receivables": Item("Unbilled receivables", "balance", role="helper"),
    "capital_employed": Item("Total assets less current liabilities", "balance", "either", "helper"),
    "total_liabilities": Item("Total liabilities", "balance", "debt", "helper"),
    "total_equity": Item("Equity with minorities", "balance", "either", "helper"),
}

MAIN_ITEMS, INCIDENTAL, HELPERS = (
    frozenset(name for name, item in STATEMENT_ITEMS.items() if item.role == role)
    for role in ("main", "incidental", "helper")
)
ITEMS = tuple(name for name in STATEMENT_ITEMS if name not in HELPERS)
AT_A_DATE = frozenset(name for name, item in STATEMENT_ITEMS.items() if item.kind == "balance")  # with the helpers
FLOWS = tuple(name for name in ITEMS if name not in AT_A_DATE)
BALANCES = tuple(name for name in ITEMS if name in AT_A_DATE)
SIGNED = frozenset(name for name, item in STATEMENT_ITEMS.items() if item.sign == "either")
STAND_INS = {"credit_sales": "revenue", "purchases": "cogs"}  # each is used where the item is absent

# What `rows` takes in place of a row.
NO_ROW = "none"
FROM_GROSS_PROFIT = "revenue less gross profit"

WITH_COGS = "cost of sales"  # what a total of operating expenses `includes`, until that is taken off

OPENING = "Opening {}"


@cache
def title_of(item: str, pattern: str = "{}") -> str:
    """Return an item's title. With `OPENING`, `Closing inventory` is `Opening inventory`."""
    title = STATEMENT_ITEMS[item].title
    return title if pattern == "{}" else pattern.format(title.removeprefix("Closing ").lower())
