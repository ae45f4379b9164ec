from typing import Annotated

from workings.core.calculator import Calculator
from workings.core.fields import Name, about
from workings.core.remarks import Remarks
from workings.core.result import Brief, Chart, Table, table_of
from workings.core.sheet import Sheet
from workings.efficiency.advice.bridge_advice import choose_ends, conclude, remark_on_figures
from workings.efficiency.arithmetic.bridge import Bar, Bridge, OtherRow, bridge
from workings.efficiency.inputs import StatementSources
from workings.efficiency.roll_up import arranged
from workings.efficiency.sources import read_company


class BridgeInputs(StatementSources):
    opening: Annotated[Name | None, about("From", "A balance sheet's date; else a year before, or the first.")] = None
    closing: Annotated[Name | None, about("To", "A balance sheet's date; else the latest.")] = None


def compute(inputs: BridgeInputs, sheet: Sheet) -> Bridge:
    statements = read_company(inputs, sheet)
    timeline = arranged(statements, inputs, Remarks())  # its notes are on periods that a bridge does not show
    ends = choose_ends(timeline, "files" if inputs.files else "periods", inputs.opening, inputs.closing)
    remark_on_figures(statements, ends, sheet)
    sheet.assumptions |= {"opening": ends.opening.label, "closing": ends.closing.label}
    return bridge(ends, statements.company, sheet)


def tables(figures: Bridge) -> list[Table]:
    chart = Chart("From profit to cash", "waterfall", [2, 3])
    amounts = [figures["opening_cash"], figures["net_income"], *figures["causes"].values(), figures["closing_cash"]]
    rows = [{**step, "amount": amount} for step, amount in zip(figures["steps"], amounts, strict=True)]  # shown once
    steps = table_of("From profit to cash", Bar, rows, key="steps", is_headline=True, chart=chart)
    return [steps, table_of("Other rows", OtherRow, figures["other_rows"])] if figures["other_rows"] else [steps]


CALCULATOR = Calculator(
    name="cash-bridge",
    family="efficiency",
    title="Cash bridge",
    summary="Where the profit went: each cause of the change in cash between two balance sheets, and the runway.",
    formula="change in cash = net income − rise in other assets + rise in liabilities − what the owners took",
    use_when="Use it when cash and profit differ. It needs an income statement and two balance sheets.",
    not_when="For ratios use efficiency-report; for who owes what, invoice-ageing.",
    inputs=BridgeInputs,
    figures=Bridge,
    compute=compute,
    conclude=conclude,
    tables=tables,
    brief=Brief({"other_rows": slice(None)}),
    example={
        "periods": [
            {"end": "2024-12-31", "revenue": 800000, "cash": 120000, "receivables": 100000, "inventory": 60000}
            | {"total_assets": 300000, "payables": 50000, "equity": 210000},
            {"end": "2025-12-31", "revenue": 960000, "net_income": 90000, "cash": 40000, "receivables": 230000}
            | {"inventory": 85000, "total_assets": 380000, "payables": 62000, "equity": 270000},
        ]
    },
    notes=[
        "Each cause is a change in a balance, so it includes what moved no cash, such as a write-off or a revaluation.",
        "Fixed assets are net of depreciation. The runway takes cash to go on falling as it has.",
    ],
)
