"""From an estimate to a case, from a case to its review, and from a log to verdicts."""

from playwright.sync_api import expect

from tests.budget.test_actuals_files import days, table
from tests.budget.test_logs import ROWS, closes, csv
from tests.heavy.browser.test_options import BUY

# A link as the first release wrote it. Undiscounted, it nets 750 a month after 1,250 upfront.
CASE = (
    "business-case?setup=1000&rollout=5&software=100&support=50&review=2&rate=50&hours=20&cash_savings=300"
    "&horizon_months=12&annual_discount_percent=0"
)
DAYS = days("2026-01-01", "2026-03-06")
BILL = table("usage_date_utc,model,cost_usd", "{},m,5.00", DAYS).encode()
TICKETS = table("Status,Solved at", "Solved,{} 10:00", DAYS).encode()


def test_a_case_in_progress_keeps_what_an_estimate_does_not_have(visit):
    visitor = visit("business-case")
    visitor.field("Ramp-up").fill("9")
    visitor.enter(Cash_savings="450")
    visitor.go_to("Automation budget")
    visitor.enter(Setup="7000")
    visitor.calculate()
    with visitor.page.expect_response("**/business-case"):
        visitor.press("Make a business case from these inputs")
    assert [visitor.sent[name] for name in ("setup", "ramp_months", "cash_savings")] == [7000, 9, 450]


def test_a_saved_link_leads_on_to_its_review_from_a_bill_and_tickets(visit):
    visitor = visit(CASE)
    visitor.press("Review it against what happened")
    visitor.enter(First_month="2026-01")
    visitor.choose_files(**{"bill.csv": BILL, "tickets.csv": TICKETS})
    visitor.apply("30 minutes")
    # Two whole months, of 59 days: 29.5 hours at 50 for 40 planned, and 295 of software for 200.
    expect(visitor.row("Where it differs from the plan", "Hours freed").nth(2)).to_have_text("−525")
    expect(visitor.row("Where it differs from the plan", "Software").nth(2)).to_have_text("−95")
    expect(visitor.tile("Verdict")).to_have_text("Continue")
    assert [len(series) for series in visitor.drawn_charts()[0]] == [13, 3, 11]  # planned, actual and forecast
    printed = visitor.printed()
    assert (len(printed.pages) <= 3, printed.count("NPV still to come", page=0)) == (True, 1)


def test_an_option_is_reviewed_against_typed_actuals(visit):
    visitor = visit(BUY)
    visitor.press("Review Buy")
    visitor.field("First month").fill("2026-01")
    visitor.field("Month of actual 1").fill("2026-01")
    visitor.field("Line of actual 1").select_option("Postage")
    visitor.field("Amount of actual 1").fill("60")
    visitor.calculate()
    expect(visitor.row("Where it stands", "NPV still to come").last).to_have_text("1,380")  # 23 months of 60 to come


def test_a_dropped_log_fills_the_form_and_its_figures_stand_beside_the_verdict(visit):
    visitor = visit("write-actions")
    visitor.drop("log.csv", csv(ROWS).encode())
    expect(visitor.field("Name")).to_have_value("refund")
    expect(visitor.field("Cases checked")).to_have_attribute("placeholder", "40")
    visitor.enter(Hourly_rate="30", Time_by_hand="90", Cash_per_error="12")
    for choice in ("Reversible", "Severe"):
        visitor.field(choice).select_option("false")
    visitor.calculate()
    expect(visitor.row("What the log shows", "refund")).to_have_text(["Approve", "40", "4", "20", "75%", "7.8"])
    visitor.drop("more.csv", csv(closes("ok")).encode())
    visitor.press("Add the others to the form")
    expect(visitor.field("Name").last).to_have_value("close")
