"""From a firm's books to why its cash is tight and whom to chase, without typing."""

from playwright.sync_api import expect

from tests.efficiency.test_cash_bridge import BALANCE_SHEET, PROFIT_AND_LOSS
from tests.efficiency.test_invoice_exports import SUMMARIES
from tests.heavy.browser.visitor import PHONE

BOOKS = {"pl.csv": PROFIT_AND_LOSS.encode(), "bs.csv": BALANCE_SHEET.encode()}
INVOICES = b"""Customer,Invoice,Date,Due date,Amount,Paid date
North,1,2025-08-01,2025-08-31,300,2025-09-30
North,2,2025-10-20,2025-11-19,450,
South,3,2025-12-31,2026-01-30,250,
"""


def test_three_files_lead_from_the_ratio_to_the_cash_and_to_whom_to_chase(visit):
    visitor = visit("efficiency-report")
    visitor.choose_files(**BOOKS, **{"invoices.csv": INVOICES})
    expect(visitor.row("The money behind it", "Cash")).to_have_text(["500", "100"])

    visitor.press("Where did the profit go?")
    expect(visitor.tile("Change in cash")).to_have_text("−400")
    cash, brought, took = visitor.drawn_charts()[0]
    assert (cash[0], brought[1], took[2], cash[-1]) == ([0, 500], [500, 900], [900, 400], [0, 100])
    expect(visitor.row("Within the bars", "time to pay")).to_have_text("−450")

    visitor.press("Who owes it?")
    expect(visitor.tile("Overdue")).to_have_text("450")
    expect(visitor.page.locator(".cards li")).to_contain_text(["North"])
    assert visitor.drawn_charts() == [[[250, 0, 450, 0, 0]]]
    visitor.unfold("The next 13 weeks")
    expect(visitor.page.locator("canvas")).to_have_count(2)
    assert visitor.drawn_charts()[1][0][:5] == [0, 450, 0, 0, 250]  # North is 12 days past its usual 30


def test_with_no_invoices_yet_the_ageing_asks_for_them_and_a_summary_shows_what_it_can(visit):
    visitor = visit("efficiency-report", **PHONE)
    visitor.choose_files(**BOOKS)
    visitor.press("Who owes it?")
    expect(visitor.state).to_have_text("Not calculated yet")
    visitor.choose_files(**{"ageing.csv": SUMMARIES["QuickBooks"].encode()})
    expect(visitor.row("Largest customers", "North")).to_have_text(["8,500", "5,000", "86.73%"])
    expect(visitor.tile("Days outstanding")).to_have_count(0)
