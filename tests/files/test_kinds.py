import pytest

from workings.core.problems import problem
from workings.files.grids import File, Grid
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
    assert problem(belongs("log", text))["calculator"] == calculator
    assert belongs("log", text).as_left_out().shown()["calculator"] == calculator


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


@pytest.mark.parametrize("wanted", ["statements", "invoices", "usage"])
@pytest.mark.parametrize(
    "text",
    [
        "01/09/2026,TESCO STORES,-12.34\n03/09/2026,ACME SALARY,2000.00",
        "Siku,Jina,Kiasi\n2026-01-02,Works,2000\n2026-01-03,Landlord,-900\n2026-01-04,Market,-30",
        "Fecha,Concepto,Cargo,Abono\n2026-01-02,Mercado,9.50,",
        "Kartennummer,Einkaufsdatum,Buchungstext,Betrag\n1234,09.05.2021,Kiosk,3.20",
        "Previous Balance,10.00\nNew Balance,52.86\n12/15,GROCER,42.86",
        "# saved by hand\n!Type:Bank",
    ],
)
def test_a_banks_file_is_known_in_any_language_or_with_no_headings(wanted, text):
    assert belongs(wanted, text).calculator == "savings-rate"


@pytest.mark.parametrize(
    ("wanted", "text"),
    [
        (
            "invoices",
            "Date,Name,Amount,Balance\n2026-01-02,Acme,500,500\n2026-01-09,Bolt,70,0\n2026-01-10,Acme,-20,-20",
        ),
        ("invoices", "Date,Type,Name,Amount\n2026-01-02,Invoice,Acme,500\n2026-01-09,Payment,Acme,-500"),
        ("invoices", "IBAN,DE02120300000000202051\nRechnungsnummer,Datum,Betrag\n7,2026-01-02,500"),
        ("usage", "Date,Description,Amount\n2026-01-31,Seats,-90\n2026-02-28,Seats,-95"),
        ("usage", "Date,Description,Amount\n2026-01-31,Seats,90\n2026-02-28,Seats,95\n2026-02-28,Credit,-5"),
        ("statements", "Date,Income,Expenses,Result\n2024-12-31,900,950,-50\n2025-12-31,990,900,90"),
        ("statements", "Company,Date,Umsatz,Ergebnis\nAcme,2024-12-31,900,-50\nAcme,2025-12-31,990,90"),
    ],
)
def test_other_dated_amounts_are_not_taken_for_a_banks(wanted, text):
    assert belongs(wanted, text) is None
