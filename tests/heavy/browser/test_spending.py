from playwright.sync_api import expect

from tests.heavy.browser.visitor import PHONE, bank_file

MONTH = [(1, "ACME PAYROLL", 4000), (2, "OAK RENT", -1000), (28, "ZORBLAT 0042", -50)]
LINES = [
    *((f"2024-{month:02}-{day:02}", *rest) for month in range(1, 7) for day, *rest in MONTH),
    *((f"2024-{month:02}-06", "NETFLIX.COM", -15 if month < 5 else -18) for month in range(1, 7)),
    *((f"2024-{month:02}-09", "OLD MAGAZINE", -9) for month in range(1, 4)),
]


def dropped(visit, **options):
    visitor = visit("spending-trends", **options)
    visitor.drop("bank.csv", bank_file(sorted(LINES)))
    expect(visitor.tile("Spending")).to_have_text("−6,423")
    return visitor


def test_a_first_drop_shows_where_the_money_went_and_what_recurs(visit):
    visitor = dropped(visit, **PHONE)
    assert visitor.drawn_charts()[0] == [[0, 300, 0], [6000, 0, 96 + 27]]  # known, and guessed
    expect(visitor.row("What recurs", "NETFLIX.COM")).to_have_text(["18.00 a monthup from 15.00", "216.00"])
    expect(visitor.row("What recurs", "OLD MAGAZINE")).to_have_count(0)
    assert visitor.page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    visitor.unfold("of which 1 stopped")
    expect(visitor.page.get_by_role("rowheader", name="OLD MAGAZINE").first).to_be_visible()


def test_one_choice_corrects_a_payee_as_a_rule(visit):
    visitor = dropped(visit)
    visitor.open_evidence()
    visitor.page.get_by_label("Category of ZORBLAT", exact=True).select_option("Health")
    expect(visitor.row("Categories", "Health").first).to_have_text("−300.00")
    assert visitor.sent["rules"] == [{"payee": "ZORBLAT", "category": "Health"}]
