import pytest

from workings.core.problems import problem
from workings.files.archives import File
from workings.files.cells import Grid
from workings.files.kinds import misplaced

INVOICES = "Report\nCustomer,Invoice date,Due date,Amount"
STATEMENT = ",2025\nTotal revenue,9\nGross profit,5"


def belongs(wanted, *sheets):
    file = File("sent", sheets[0].encode(), "files.0")
    return misplaced(file, [Grid(file, None, [row.split(",") for row in text.split("\n")]) for text in sheets], wanted)


@pytest.mark.parametrize(
    ("text", "calculator"),
    [
        (INVOICES, "invoice-ageing"),
        (",Current,1 - 30,31 - 60,Total", "invoice-ageing"),
        (STATEMENT, "efficiency-report"),
        ('{"cik": 1, "entityName": "A"}', "efficiency-report"),
        ("Date,Description,Money out,Money in", "savings-rate"),
        ("OFXHEADER:100", "savings-rate"),
        ("usage_date_utc,model,token_type,cost_usd", "case-review"),
    ],
)
def test_a_file_of_another_kind_names_its_calculator(text, calculator):
    assert problem(belongs("log", text).refusal())["calculator"] == calculator
    assert belongs("log", text).warning().shown()["calculator"] == calculator


@pytest.mark.parametrize(
    ("wanted", "sheets"),
    [
        ("ledger", ["Date,Name,Gross,Fee,Invoice Number,Balance"]),
        ("ledger", ["Payment due date,2026-01-05\nDate,Description,Amount"]),
        ("ledger", ["Category,Date,Payee,Amount\nCost of sales,,,1\nAccounts payable,,,2"]),
        ("invoices", ["Date,Customer,Description,Amount"]),
        ("statements", [INVOICES, STATEMENT]),
    ],
)
def test_a_file_that_may_be_of_the_wanted_kind_is_left_to_its_reader(wanted, sheets):
    assert belongs(wanted, *sheets) is None
