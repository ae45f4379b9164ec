from workings.core.calculator import Calculator
from workings.core.result import Brief, Chart, Table, table_of
from workings.core.sheet import Sheet
from workings.efficiency.advice.ageing_advice import conclude, settle_day, to_chase, warn_of_gaps
from workings.efficiency.arithmetic.ageing import AgeingSheet
from workings.efficiency.arithmetic.invoice_history import month_ends, standing_on
from workings.efficiency.invoices import Ageing, AgeingInputs, Bucket, Chased, Ledger, Month, Party, Week

_LEADING = 5  # parties on the first page, and in a brief result


def compute(inputs: AgeingInputs, sheet: Sheet) -> Ageing:
    if inputs.invoices:
        sheet.assumptions["invoices"] = {"count": len(inputs.invoices)}
        ledger = Ledger(invoices=[invoice.read() for invoice in inputs.invoices])
    else:
        from workings.efficiency.readers.invoices.uploads import read_ledger

        ledger = read_ledger(inputs, sheet)
    as_of, side = settle_day(ledger, inputs, sheet), inputs.side or ledger.side or "receivables"
    invoices, months = [], []
    if as_of and ledger.invoices:
        warn_of_gaps(ledger, as_of, inputs, sheet)
        invoices = standing_on(as_of, ledger.invoices, inputs.terms_days)
        months = month_ends(invoices, as_of, inputs.window_days) if invoices and ledger.has_history else []
    sheet.freeze("terms_days")
    sheet.assumptions |= {"side": side, "as_of": str(as_of)} if as_of else {"side": side}
    ageing = AgeingSheet(sheet, ledger, invoices, as_of)
    figures = ageing.figures(side=side, as_of=str(as_of) if as_of else None, chase=[], months=months)
    figures["chase"] = to_chase(figures, ageing.parties.numbers, invoices, ledger)
    return figures


def tables(figures: Ageing) -> list[Table]:
    parties = figures["parties"]
    known = [key for key in Party.__annotations__ if any(isinstance(dict(each)[key], str | float) for each in parties)]
    found = [
        table_of("Parties", Party, parties),
        table_of("Largest parties", Party, parties[:_LEADING], known, is_headline=True),
        table_of("By age", Bucket, figures["buckets"], is_headline=True, chart=Chart("Open, by age", "column", [1])),
        table_of("To chase" if figures["side"] == "receivables" else "To pay", Chased, figures["chase"], key="chase"),
        table_of("Weeks", Week, figures["weeks"], chart=Chart("Expected payments", "column", [1])),
        table_of("Months", Month, figures["months"], chart=Chart("Open and overdue", "line", [1, 2])),
    ]
    return [found[0], *(table for table in found[1:] if table.rows)]


_INVOICES = """\
Customer,Invoice,Date,Due date,Amount,Paid date
North,101,2026-03-10,2026-04-09,4000,2026-05-19
South,102,2026-04-05,2026-05-05,2000,2026-05-03
North,103,2026-04-20,2026-05-20,5000,
South,104,2026-06-01,2026-07-01,1500,
North,105,2026-06-15,2026-07-15,3500,
"""

CALCULATOR = Calculator(
    name="invoice-ageing",
    family="efficiency",
    title="Invoice ageing",
    summary="Who owes what and how late, whom to chase, and 13 weeks of expected payments.",
    formula="days outstanding = window × open ÷ invoiced in the window",
    use_when="Use it for an ageing report or invoice list, of receivables or payables.",
    not_when="For statements use efficiency-report.",
    inputs=AgeingInputs,
    figures=Ageing,
    compute=compute,
    conclude=conclude,
    tables=tables,
    brief=Brief({"buckets": slice(None), "parties": slice(_LEADING), "chase": slice(_LEADING), "weeks": slice(None)}),
    example={"files": [{"name": "invoices.csv", "text": _INVOICES}], "as_of": "2026-06-30"},
    notes=[
        "Invoices include any sales tax, so these days may differ from the DSO or DPO of the statements.",
        "The weeks have only what is open now. They allow for no new invoices, and for no bad debts.",
    ],
)
