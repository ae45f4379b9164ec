import csv
import hashlib
import io
import re
import zipfile

from playwright.sync_api import expect

from tests.heavy.browser.visitor import run_in_shell
from tests.support.server import running_server

KEY = "a-key-for-this-test"
BANK = b"Date,Description,Amount\n" + b"".join(
    b"2024-0%d-01,ACME,2000.00\n2024-0%d-15,RENT,-700.00\n2024-0%d-28,ZED,-300.00\n" % (month, month, month)
    for month in (1, 2)
)


def test_a_whole_job_can_be_done_from_the_keyboard_alone(visit):
    visitor = visit()
    keyboard = visitor.page.keyboard

    def tab_to(target, key="Tab"):
        expect(target).to_be_visible()
        element = target.element_handle()
        for _ in range(80):
            keyboard.press(key)
            if element.evaluate("(element) => element === document.activeElement"):
                return keyboard
        raise AssertionError(f"{target} cannot be reached")

    def button(name):
        return visitor.page.get_by_role("button", name=name)

    tab_to(visitor.page.get_by_role("link", name="How much of my income do I keep?")).press("Enter")
    with visitor.page.expect_file_chooser() as chooser:
        tab_to(button("Choose files")).press("Enter")
    chooser.value.set_files({"name": "bank.csv", "mimeType": "", "buffer": BANK})
    rate = visitor.tile("Savings rate")
    expect(rate).to_have_text("50%")
    tab_to(visitor.page.locator("summary", has_text="Payees and months")).press("Enter")
    choice = visitor.page.get_by_label("Count ZED as")
    tab_to(choice).press("ArrowDown")
    expect(rate).to_have_text("65%")
    expect(choice).to_be_focused()
    tab_to(button("Feb 2024")).press("Enter")
    tab_to(visitor.page.get_by_label("Count RENT on 15 Feb as")).press("End")
    expect(rate).to_have_text("82.5%")
    with visitor.page.expect_download():
        tab_to(button("Save 2 rules")).press("Enter")
    keyboard.press("Control+z")
    expect(rate).to_have_text("65%")
    tab_to(visitor.field("Months"), "Shift+Tab").type("1")
    expect(visitor.state).to_contain_text("The inputs have changed")
    keyboard.press("Enter")
    expect(visitor.tile("Income")).to_have_text("2,000")
    expect(visitor.field("Months")).to_be_focused()


def test_each_error_is_shown_beside_its_field(visit):
    visitor = visit("write-actions")
    visitor.field("Hourly rate").fill("1,5")
    visitor.unfold("issue_credit")
    visitor.field("Daily volume").fill("-3")
    visitor.unfold("issue_credit")
    visitor.calculate()
    expect(visitor.field("Hourly rate")).to_be_focused()
    expect(visitor.field("Hourly rate")).to_have_accessible_description(re.compile("Write a number"))
    expect(visitor.field("Daily volume")).to_have_accessible_description(re.compile("Must be (at least|above) 0"))
    expect(visitor.form.locator("[aria-invalid]")).to_have_count(2)
    expect(visitor.state).to_contain_text("Not calculated")
    visitor.press("Action 2 (issue_credit), Daily volume")
    expect(visitor.field("Daily volume")).to_be_focused()
    visitor.field("Hourly rate").fill("15")
    visitor.field("Daily volume").fill("3")
    visitor.calculate()
    expect(visitor.state).to_have_text("Result")
    expect(visitor.form.locator("[aria-invalid]")).to_have_count(0)


def test_a_screen_reader_is_not_left_with_the_last_conclusion_after_a_refusal(visit):
    visitor = visit("automation-budget")
    visitor.calculate()
    status = visitor.page.locator(".answer > [role=status]")
    expect(status).to_have_text(visitor.conclusion.inner_text())
    visitor.enter(Setup="-1")
    visitor.calculate()
    expect(status).to_be_empty()


def test_a_link_restores_the_inputs_with_their_rows(visit):
    visitor = visit("write-actions")
    visitor.unfold("close_ticket")
    visitor.press("Remove action")
    visitor.field("Hourly rate").fill("45.5")
    with visitor.page.expect_request("**/write-actions") as first:
        visitor.calculate()
    link = visitor.copied("Copy link")
    other = visit()
    with other.page.expect_request(lambda request: request.method == "POST") as second:
        other.page.goto(link)
    assert second.value.post_data_json == first.value.post_data_json
    assert [action["name"] for action in second.value.post_data_json["actions"]] == ["issue_credit", "merge_tickets"]
    expect(other.field("Hourly rate")).to_have_value("45.5")


def test_a_link_neither_holds_nor_brings_a_ledger(visit):
    visitor = visit("savings-rate?months_count=2&plan_id=last-used&transactions.0.account=Other&brief=true")
    expect(visitor.state).to_have_text("Result for the example's data")
    assert visitor.copied("Copy link") == visitor.page.url == f"{visitor.url}/#/savings-rate?months_count=2"


def test_a_link_to_a_review_has_its_plan_and_nothing_of_its_files(visit):
    visitor = visit("case-review")
    visitor.enter(Setup="4321")
    visitor.calculate()
    link = visitor.copied("Copy link")
    assert "file" not in link
    expect(visit(link.partition("#/")[2]).field("Setup")).to_have_value("4,321")


def test_a_link_and_a_command_have_the_inputs_that_are_now_in_the_form(visit, tmp_path):
    visitor = visit("automation-budget")
    visitor.calculate()
    visitor.copied("Copy link")
    visitor.enter(Setup="1")
    expect(visitor.page.locator(".said")).to_be_empty()  # it spoke of other inputs
    assert "?setup=1&" in visitor.copied("Copy link")
    assert run_in_shell(visitor.copied("Copy as curl"), tmp_path)["first_year_cash_outlay"] == 1 + 12 * 300


def test_a_key_is_asked_for_and_used_but_never_copied(visit, tmp_path):
    with running_server(WORKINGS_API_KEY_HASHES=hashlib.sha256(KEY.encode()).hexdigest()) as server:
        visitor = visit("automation-budget", at=server)
        visitor.calculate()
        field = visitor.page.get_by_role("textbox", name="API key")
        for reason, key in (("needs a key", "wrong"), ("not accepted", KEY)):
            expect(field).to_be_focused()
            expect(field).to_have_accessible_description(re.compile(reason))
            field.fill(key)
            field.press("Enter")
        expect(visitor.state).to_have_text("Result")
        expect(visitor.page.locator("body")).not_to_contain_text("Bearer")
        command = visitor.copied("Copy as curl")
        assert KEY not in command + visitor.copied("Copy link")
        assert run_in_shell(command, tmp_path, WORKINGS_API_KEY=KEY)["first_year_cash_outlay"] == 8600

        visitor.enter(Setup="7")
        visitor.page.reload()
        expect(visitor.field("Setup")).to_have_value("7")
        assert KEY not in visitor.page.evaluate("JSON.stringify([sessionStorage, localStorage, history.state])")
        visitor.calculate()
        field.fill(KEY)
        visitor.calculate()  # with the key's panel left open
        expect(visitor.state).to_have_text("Result")
        expect(visitor.page.locator("#key-fault")).to_be_empty()
        expect(visitor.page.locator("[aria-invalid]")).to_have_count(0)


def test_the_downloads_are_the_workbook_and_then_each_table_of_the_result_on_show(visit):
    def downloaded(title):
        visitor.unfold("Download")
        with visitor.page.expect_download() as download:
            visitor.page.locator(".downloads").get_by_role("button", name=title).click()
        return download.value.suggested_filename, download.value.path().read_bytes()

    visitor = visit("business-case")
    visitor.enter(Setup="1")
    name, content = downloaded("Schedule")
    expect(visitor.page.locator(".said")).to_contain_text("from before your latest changes")
    expect(visitor.page.locator(".downloads button").first).to_contain_text("Workbook")
    rows = list(csv.DictReader(content.decode("utf-8-sig").splitlines()))
    assert (name, len(rows), float(rows[0]["Cash flow"])) == ("business-case-schedule.csv", 37, -5000)
    name, content = downloaded("Workbook")
    assert name == "business-case.xlsx"
    assert b"in_setup" in zipfile.ZipFile(io.BytesIO(content)).read("xl/workbook.xml")


def test_the_download_menu_has_the_tables_of_the_result_at_hand_and_no_empty_one(visit):
    visitor = visit("savings-rate")
    offers = visitor.page.locator(".downloads ul")
    visitor.unfold("Download")
    expect(offers).to_contain_text("Months (CSV)")
    expect(offers).not_to_contain_text("The month explained")
    visitor.open_evidence()
    visitor.page.locator("tbody button").first.click()
    expect(visitor.page.locator(".lines")).to_be_visible()
    visitor.unfold("Download")
    expect(offers).to_contain_text("The month explained (CSV)")


def test_a_lost_connection_or_a_gateways_own_error_is_explained(visit):
    visitor = visit("automation-budget")
    for answer, told in (
        (lambda route: route.abort(), "could not be reached"),
        (lambda route: route.fulfill(status=429, json={"message": "Too Many Requests"}), "busy"),
        (lambda route: route.fulfill(status=413, json={"message": "Request Entity Too Large"}), "too large"),
        (lambda route: route.fulfill(status=502, body="<h1>Bad Gateway</h1>"), "status 502"),
    ):
        visitor.page.route("**/automation-budget", answer, times=1)
        visitor.calculate()
        expect(visitor.page.get_by_role("alert")).to_contain_text(told)
    visitor.apply("Try again")
    expect(visitor.state).to_have_text("Result")


def test_a_request_that_hangs_can_be_cancelled_and_ends_by_itself(visit):
    visitor = visit("automation-budget")
    visitor.page.clock.install()
    visitor.page.route("**/automation-budget", lambda route: None)
    visitor.press("Calculate")
    visitor.press("Cancel")
    expect(visitor.state).to_have_text("Worked example")
    visitor.press("Calculate")
    visitor.page.clock.fast_forward(29_000)
    expect(visitor.state).to_have_text("Calculating…")
    visitor.page.clock.fast_forward(7_000)
    expect(visitor.page.get_by_role("alert")).to_contain_text("has not answered in 35 seconds")
