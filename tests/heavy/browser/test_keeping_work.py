"""Nothing that someone entered is lost, and whatever replaces it can be undone."""

import random

from playwright.sync_api import expect

from tests.heavy.browser.visitor import register

BUDGET = "automation-budget?setup=1234&rollout=1&software=2&support=3&review=4&rate=5&hours=60"


def corrected_register(visit):
    visitor = visit("savings-rate")
    visitor.choose_files(**{"Register.csv": register()})
    visitor.open_evidence()
    visitor.page.get_by_label("Role of Pot").select_option("debt")
    expect(visitor.tile("Savings rate")).to_have_text("35%")
    return visitor


def test_inputs_outlive_the_menu_and_a_reload(visit):
    visitor = visit("automation-budget")
    visitor.enter(Setup="12345.1234567890123456")
    visitor.calculate()
    visitor.go_to("Business case")
    visitor.enter(Setup="77")  # and never calculated
    visitor.go_to("Automation budget")
    assert "setup=12345.1234567890123456&" in visitor.page.url
    visitor.page.reload()
    expect(visitor.field("Setup")).to_have_value("12,345.1234567890123456")
    expect(visitor.state).to_have_text("Result")
    expect(visitor.page.locator(".leftovers")).to_contain_text("Rollout")
    visitor.go_to("Business case")
    expect(visitor.field("Setup")).to_have_value("77")
    expect(visitor.state).to_have_text("Not calculated yet")


def test_files_and_corrections_outlive_back_a_link_and_a_reload(visit):
    visitor = corrected_register(visit)
    visitor.enter(Months="2")
    visitor.calculate()
    for title in ("Savings rate", "Cash release", "Savings rate"):
        visitor.go_to(title)
    visitor.enter(Months="1")
    visitor.calculate()
    for title in ("Cash release", "Savings rate"):  # to an address that says 2 months
        visitor.page.go_back()
        expect(visitor.page.locator("h1")).to_have_text(title)
    expect(visitor.tile("Income")).to_have_text("2,000")
    visitor.open("savings-rate?months_count=3")
    expect(visitor.tile("Income")).to_have_text("4,000")
    visitor.page.reload()
    expect(visitor.tile("Savings rate")).to_have_text("35%")
    expect(visitor.state).to_have_text("Result")


def test_a_link_pasted_into_the_same_tab_restores_its_inputs_and_can_be_undone(visit):
    visitor = visit(BUDGET)
    for calculates in (True, False):  # without a calculation, the address is still the link itself
        visitor.enter(Setup="9")
        if calculates:
            visitor.calculate()
        visitor.open(BUDGET)
        expect(visitor.field("Setup")).to_have_value("1,234")
        expect(visitor.tile("First-year cash outlay")).to_have_text("1,294")
    visitor.press("Undo")
    expect(visitor.field("Setup")).to_have_value("9")


def test_what_was_typed_before_a_drop_is_kept(visit):
    visitor = visit("savings-rate")
    visitor.enter(Months="12")
    visitor.unfold("10 transactions")
    visitor.unfold("2026-01-01")
    visitor.enter(Amount="3333")
    visitor.choose_files(**{"Register.csv": register()})
    assert visitor.sent.keys() == {"files", "months_count"}  # and none of the example's options
    expect(visitor.field("Months")).to_have_value("12")
    visitor.press("Remove Register.csv")
    visitor.press("Transactions")
    visitor.calculate()
    expect(visitor.tile("Income")).to_have_text("9,333")


def test_a_reset_an_empty_start_and_a_removed_row_can_each_be_undone(visit):
    visitor = visit("write-actions")
    names = visitor.form.locator(".rows summary > :first-child")
    visitor.unfold("close_ticket")
    visitor.enter(Name="mine")
    for button, left in (
        ("Reset to the example", ["close_ticket", "issue_credit", "merge_tickets"]),
        ("Start empty", []),
    ):
        visitor.press(button)
        expect(names).to_have_text(left)
        visitor.press("Undo")
        expect(names).to_have_text(["mine", "issue_credit", "merge_tickets"])
    visitor.unfold_all()
    visitor.page.get_by_role("button", name="Remove action").first.dblclick()
    expect(names).to_have_text(["issue_credit", "merge_tickets"])
    expect(visitor.notice).to_have_text("Removed action mine.")
    visitor.press("Undo")
    expect(names).to_have_count(3)
    visitor.press("Redo")
    expect(names).to_have_count(2)


def test_a_double_click_removes_one_file_though_the_next_moves_under_it(visit):
    visitor = visit("savings-rate")
    visitor.page.set_viewport_size({"width": 1280, "height": 1200})
    visitor.choose_files(**{"a.csv": register("A"), "b.csv": register("B")})
    visitor.page.get_by_role("button", name="Remove a.csv").dblclick()
    expect(visitor.form.locator(".file .name")).to_have_text(["b.csv"])


def test_a_second_file_of_the_same_name_is_kept_beside_the_first(visit):
    visitor = visit("savings-rate")
    for category in ("Rent", "Food"):
        visitor.choose_files(**{"export.csv": register(category)})
    expect(visitor.notice).to_contain_text("There was already a file called export.csv")
    visitor.choose_files(**{"export.csv": register("Rent")})
    expect(visitor.notice).to_have_text("export.csv is already here.")
    assert [file["name"] for file in visitor.sent["files"]] == ["export.csv", "export (2).csv"]


def test_corrections_go_both_ways_between_a_familys_calculators(visit):
    visitor = corrected_register(visit)
    visitor.go_to("Spending trends")
    expect(visitor.tile("Spending")).to_have_text("−2,600")
    visitor.open_evidence()
    visitor.page.get_by_label("Role of Pot").select_option("asset")
    expect(visitor.tile("Spending")).to_have_text("−2,000")
    visitor.go_to("Savings rate")
    expect(visitor.tile("Savings rate")).to_have_text("50%")
    # Other files are other work, and do not take the place of these.
    visitor.go_to("Spending trends")
    visitor.press("Start empty")
    visitor.choose_files(**{"Other.csv": register("Food")})
    visitor.go_to("Savings rate")
    expect(visitor.form.locator(".file .name")).to_have_text(["Register.csv"])


def test_leaving_asks_first_when_the_work_is_too_large_to_keep(visit, tmp_path):
    (tmp_path / "noise.csv").write_bytes(random.Random(0).randbytes(4_300_000))
    visitor = visit("savings-rate")
    visitor.page.route("**/savings-rate", lambda route: route.abort())
    visitor.page.locator(".dropzone input").set_input_files(tmp_path / "noise.csv")
    visitor.apply("Try again")  # a browser asks only someone who has touched the page
    with visitor.page.expect_event("dialog") as asked:
        visitor.page.close(run_before_unload=True)
    assert asked.value.type == "beforeunload"
    asked.value.dismiss()
