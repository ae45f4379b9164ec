import copy

from tests.heavy.workbook.live import Edit, assert_live
from tests.support.calls import ROOT
from tests.support.files import upload
from tests.support.spending import bank
from workings import catalog

EXAMPLE = dict(catalog.find("savings-rate").example)
COLUMNS = {"amount": "E", "counts_as": "F", "category": "G", "month": "I"}
TWO_YEARS = {
    "as_of": "2026-01-01",
    "months_count": 24,
    "transactions": [
        {"date": f"{2024 + index // 12}-{index % 12 + 1:02}-{day}", "account": "Main", "amount": amount} | more
        for index in range(24)
        for day, amount, more in (
            ("01", 3000 + 7 * index, {"category": "Income"}),
            ("15", -100 - 40 * index, {"payee": f"=Sh*p? #{index}"}),
            ("28", -1000 - 10 * index, {"category": "Living"}),
        )
    ],
}


def on_lines(wanted, **cells):
    """Edits the rows of Lines that have this payee, or the one at this place among them."""

    def edit(book):
        sheet = book["Lines"]
        for number in range(5, sheet.max_row + 1):
            for name, value in cells.items() if wanted in (number - 5, sheet[f"C{number}"].value) else ():
                sheet[f"{COLUMNS[name]}{number}"] = value

    return edit


def with_line(request, place, **changes):
    request = copy.deepcopy(request)
    request["transactions"][place] |= changes
    return request


def test_a_line_can_be_changed_or_reclassified(tmp_path):
    saved_rent = EXAMPLE | {"rules": [{"date": "2026-02-03", "treat_as": "saving"}]}
    no_pay = EXAMPLE | {"rules": [{"date": "2026-01-01", "treat_as": "excluded"}]}
    sample = {"files": [upload((ROOT / "docs/samples/checking.csv").read_bytes())]}
    invested = sample | {"rules": [{"contains": "city power", "treat_as": "saving"}]}
    edits = [
        Edit("savings-rate", EXAMPLE, on_lines(4, counts_as="saving"), saved_rent),
        Edit("savings-rate", EXAMPLE, on_lines(0, counts_as="excluded"), no_pay),
        Edit("savings-rate", no_pay, on_lines(0, counts_as="income"), EXAMPLE),
        Edit("savings-rate", EXAMPLE, on_lines(5, amount=120.5), with_line(EXAMPLE, 5, amount=120.5)),
        Edit("savings-rate", EXAMPLE, on_lines(5, month=3), with_line(EXAMPLE, 5, date="2026-03-14")),
        Edit(
            "savings-rate",
            sample,
            on_lines("CITY POWER", counts_as="saving"),
            invested,
        ),
        Edit("savings-rate", TWO_YEARS | {"payroll_savings": 300}, {"payroll_savings": 450}),
        Edit("savings-rate", TWO_YEARS, on_lines(40, amount=-900), with_line(TWO_YEARS, 40, amount=-900)),
        Edit("spending-trends", EXAMPLE, on_lines(8, category=2), with_line(EXAMPLE, 8, category="Rent")),
        Edit("spending-trends", TWO_YEARS, on_lines(70, amount=-2000), with_line(TWO_YEARS, 70, amount=-2000)),
    ]
    # Which payees are listed and which charges recur is fixed at export.
    assert_live([edit._replace(skip=("payees", "recurring")) for edit in edits], tmp_path)


def test_independence_turns_to_never_and_back(tmp_path):
    name = "financial-independence"
    example = dict(catalog.find(name).example)
    changes = [{"monthly_saved": -900}, {"real_return_percent": 0}, {"real_return_percent": -3}, {"savings": 800_000}]
    edits = [Edit(name, example, each) for each in changes]
    assert_live([*edits, Edit(name, example | {"monthly_saved": -900}, {"monthly_saved": 4000})], tmp_path)


def test_a_rate_is_an_input_that_every_converted_line_follows(tmp_path):
    home = [("2025-03-03", "ACME PAYROLL", 5000), ("2025-03-10", "WISE US INC", -1108.8), ("2025-03-28", "RENT", -2000)]
    abroad = [("2025-03-03", "HOTEL", -600), ("2025-03-11", "Top-up", 1000), ("2025-03-27", "BISTRO", -400.55)]
    daily = {"files": [bank("a.csv", home, "USD"), bank("b.csv", abroad, "EUR")], "as_of": "2025-04-01"}
    typed, higher = (daily | {"exchange_rates": [{"currency": "EUR", "rate": rate}]} for rate in (1.1, 1.12))
    names = ("savings-rate", "spending-trends")
    edits = [Edit(name, typed, {"rate_1": 1.12}, higher, ("exchange_rates", "payees")) for name in names]
    assert_live([*edits, Edit("savings-rate", daily, {})], tmp_path)
