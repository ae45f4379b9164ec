"""The page acts on the fixes that the API offers, whatever its sentences say."""

import io
import zipfile

from playwright.sync_api import expect

from tests.heavy.browser.visitor import AMBIGUOUS, DAY_FIRST, register

DOUBTFUL = "seat-cost?seats=100&fees.0.name=Base&fees.0.amount=100"


def test_fixes_are_buttons_and_the_suggested_one_is_marked(visit, newcomer):
    visitor = visit(DOUBTFUL, at=newcomer)
    expect(visitor.page.locator(".fixes button")).to_have_text(["Bill yearly", "Bill monthly Suggested"])
    visitor.apply("Bill yearly")
    expect(visitor.field("Billing")).to_have_value("yearly")
    visitor.apply("Use the usual tiers")
    visitor.enter(Seats="200")
    visitor.calculate()
    assert visitor.sent["tiers"] == [[1, 99]]  # which no control could have typed


def test_an_open_doubt_marks_the_answer_as_provisional_until_it_is_settled(visit, newcomer):
    visitor = visit(f"{DOUBTFUL}&billing=yearly&fees.1.name=Support&fees.1.amount=5", at=newcomer)
    expect(visitor.state).to_have_text("Provisional result")
    expect(visitor.page.locator(".doubts li")).to_have_count(1)
    expect(visitor.page.locator(".tiles dt")).to_have_text(["Cost of a year"])  # the flag is no figure
    visitor.apply("Use the usual tiers")
    expect(visitor.state).to_have_text("Result")


def test_an_assumption_and_a_caveat_are_no_warnings_and_the_assumption_can_be_reversed(visit, newcomer):
    visitor = visit(DOUBTFUL.replace("seats=100", "seats=12"), at=newcomer)
    expect(visitor.state).to_have_text("Result")
    for part, count in ((".doubts", 0), (".judged li", 1), (".caveats li", 1)):
        expect(visitor.page.locator(part)).to_have_count(count)
    visitor.page.locator(".judged button").click()
    expect(visitor.page.locator(".judged")).to_have_count(0)
    assert visitor.sent["billing"] == "yearly"


def test_a_fix_is_named_above_the_result_and_can_be_undone_there(visit, newcomer):
    visitor = visit(DOUBTFUL, at=newcomer)
    visitor.apply("Bill monthly")
    expect(visitor.page.locator(".applied p")).to_have_text("Bill monthly")
    visitor.press("Undo what was applied")
    expect(visitor.page.get_by_role("alert")).to_contain_text("Is needed for so many seats")
    visitor.calculate()
    assert visitor.sent == {"seats": 100, "fees": [{"name": "Base", "amount": 100}]}


def test_a_fix_does_not_overwrite_an_edit_made_since_it_was_offered(visit, newcomer):
    visitor = visit(f"{DOUBTFUL}&billing=yearly", at=newcomer)
    visitor.apply("Use the usual tiers")
    visitor.enter(Amount="200")
    visitor.apply("Add support")
    expect(visitor.notice).to_contain_text("not applied")
    visitor.apply("Add support")
    expect(visitor.tile("Cost of a year")).to_have_text("3,000")


def test_a_choice_applies_to_its_file_alone_outlives_calculate_and_goes_with_the_file(visit):
    visitor = visit("savings-rate")
    visitor.choose_files(**{"first.csv": AMBIGUOUS})
    visitor.apply(DAY_FIRST)
    expect(visitor.tile("Income")).to_have_text("1,000")
    visitor.open_evidence()
    visitor.page.get_by_label("Date order of first.csv").select_option("mdy")
    visitor.calculate()
    assert visitor.sent["file_options"] == [{"file": "first.csv", "date_order": "mdy"}]
    expect(visitor.row("Months", "Jan 2024").first).to_have_text("1,000")

    visitor.choose_files(**{"second.csv": AMBIGUOUS.replace(b"/03/", b"/04/")})
    visitor.page.get_by_label("Date order of second.csv").select_option("dmy")
    expect(visitor.row("Months", "Apr 2024").first).to_have_text("1,000")
    expect(visitor.page.get_by_label("Date order of first.csv")).to_have_value("mdy")
    visitor.press("Remove first.csv")
    visitor.settled()
    assert visitor.sent["file_options"] == [{"file": "second.csv", "date_order": "dmy"}]


def test_the_sign_of_a_cards_amounts_is_set_for_the_card_alone(visit):
    bank = b"Date,Description,Amount\n2024-03-01,Pay,2000.00\n2024-03-30,Rent,-700.00\n"
    card = b"Date,Description,Amount\n2024-03-02,Food,100.00\n2024-03-29,Fuel,200.00\n"
    visitor = visit("savings-rate")
    visitor.choose_files(**{"bank.csv": bank, "card.csv": card})
    row = visitor.form.locator("li", has_text="card.csv")
    row.get_by_text("Options for this file").click()
    row.get_by_label("Sign of money out").select_option("positive")
    visitor.calculate()
    expect(visitor.tile("Savings rate")).to_have_text("50%")
    row.get_by_label("Sign of money out").select_option("")
    visitor.calculate()
    assert "file_options" not in visitor.sent


def test_a_choice_reaches_a_member_of_a_zip_and_goes_with_the_zip(visit):
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w") as packed:
        packed.writestr("bank.csv", AMBIGUOUS)
    visitor = visit("savings-rate")
    visitor.choose_files(**{"all.zip": archive.getvalue(), "Register.csv": register()})
    visitor.apply(DAY_FIRST)
    assert visitor.sent["file_options"] == [{"file": "all.zip/bank.csv", "date_order": "dmy"}]
    expect(visitor.field("Date order")).to_have_value("dmy")
    visitor.press("Remove all.zip")
    visitor.settled()
    assert "file_options" not in visitor.sent


def test_a_statements_row_is_chosen_with_no_json(visit):
    statement = b"Item,2023-12-31,2024-12-31\nRevenue,700,730\nOwed to us,50,70\n"
    visitor = visit("efficiency-report")
    visitor.choose_files(**{"accounts.csv": statement})
    visitor.unfold("Options for this file")
    visitor.field("What to add to Rows").select_option("receivables")
    visitor.press("Add")
    visitor.page.keyboard.type("Owed to us")
    visitor.calculate()
    expect(visitor.tile("Days sales outstanding")).to_contain_text("30 days")  # 365 × 60 ÷ 730


def test_rows_that_tie_are_offered_as_buttons_and_not_as_json(visit):
    statement = b"Item,2023-12-31,2024-12-31\nRevenue,700,730\nAccounts receivable,50,70\nAccounts receivable,10,20\n"
    visitor = visit("efficiency-report")
    visitor.choose_files(**{"accounts.csv": statement})
    expect(visitor.page.locator(".answer")).not_to_contain_text("{")
    visitor.page.locator(".fixes button").first.click()
    expect(visitor.tile("Days sales outstanding")).to_contain_text("30 days")  # 365 × 60 ÷ 730


def test_checks_are_shown_with_failures_first(visit):
    checks = [
        {"name": "running_balance", "file": "a.csv", "passed": True, "message": "Every row agrees."},
        {"name": "closing_balance", "file": "b.csv", "passed": False, "message": "Row 7 disagrees."},
    ]
    visitor = visit("savings-rate")
    visitor.page.route("**/savings-rate", lambda route: route.fulfill(json=route.fetch().json() | {"checks": checks}))
    visitor.choose_files(**{"Register.csv": register()})
    visitor.unfold("1 of 2 failed (closing balance)")
    expect(visitor.page.locator(".checks li")).to_have_text(
        ["FailedClosing balance b.csvRow 7 disagrees.", "PassedRunning balance a.csvEvery row agrees."]
    )
