import gzip
import io
import random
import zipfile
from base64 import b64decode

import pytest
from playwright.sync_api import expect

from tests.heavy.browser.visitor import AMBIGUOUS, DAY_FIRST, register, run_in_shell
from tests.support.documents import inline_filing, instance, pdf, tagged

STATEMENTS = b"Item,2023-12-31,2024-12-31\nRevenue,700,730\nAccounts receivable,50,70\n"
MARKUP = "<img src=x onerror=alert(1)><b>Rent</b>"

PRINTED_STATEMENT = """
1 March 2024 to 31 March 2024
Date          Details            Paid out    Paid in     Balance
01 Mar 2024   Opening balance                             100.00
01 Mar 2024   ACME PAYROLL                  2,000.00    2,100.00
30 Mar 2024   RENT                 500.00               1,600.00
"""
WEB_STATEMENT = """<html><table><tr><th>Date<th>Description<th>Amount
<tr><td>2024-03-01<td>ACME PAYROLL<td>2000.00<tr><td>2024-03-30<td>RENT<td>-500.00</table></html>"""
FACTS = [
    ("Revenues", "2024-01-01/2024-12-31", 730),
    ("AccountsReceivableNetCurrent", "2023-12-31", 50),
    ("AccountsReceivableNetCurrent", "2024-12-31", 70),
]


def test_a_dropped_export_is_gzipped_and_a_guessed_role_can_be_corrected(visit):
    visitor = visit("savings-rate")
    visitor.page.route("**/savings-rate", lambda route: None)  # holds the request
    with visitor.page.expect_request("**/savings-rate") as sent:
        visitor.drop("Register.csv", register())
    expect(visitor.page.get_by_role("progressbar")).to_be_visible()
    visitor.page.unroute("**/savings-rate")
    visitor.calculate()
    assert list(sent.value.post_data_json) == ["files"]  # and none of the example's options
    assert gzip.decompress(b64decode(sent.value.post_data_json["files"][0]["base64"])) == register()
    expect(visitor.tile("Savings rate")).to_have_text("50%")
    visitor.open_evidence()
    visitor.page.get_by_label("Role of Pot").select_option("debt")
    expect(visitor.tile("Savings rate")).to_have_text("35%")
    expect(visitor.page.get_by_text("Guessed", exact=True)).to_have_count(0)
    assert "Pot" not in visitor.copied("Copy link")

    visitor.go_to("Spending trends")
    expect(visitor.tile("Spending")).to_have_text("−2,600")


def test_the_copied_command_gives_the_same_answer_from_the_same_files(visit, tmp_path):
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w") as packed:
        packed.writestr("Plan - Register.csv", register())
    files = {"Jo's plan, 2024; $HOME.zip": archive.getvalue(), "bank.csv": AMBIGUOUS}
    visitor = visit("savings-rate")
    for (name, content), income in zip(files.items(), (4000, 5000), strict=True):
        (tmp_path / name).write_bytes(content)
        visitor.choose_files(**{name: content})
        if name == "bank.csv":
            visitor.apply(DAY_FIRST)
        answer = run_in_shell(visitor.copied("Copy as curl"), tmp_path)
        assert (answer["income"], answer["message"]) == (income, visitor.conclusion.inner_text())


def test_a_file_over_lambdas_limit_fits_both_the_page_and_the_copied_command(visit, tmp_path):
    (tmp_path / "bank.csv").write_text("Date,Description,Amount\n" + f"2024-03-15,{'Pay ' * 250},1.00\n" * 7000)
    visitor = visit("savings-rate")
    visitor.page.locator(".dropzone input").set_input_files(tmp_path / "bank.csv")
    expect(visitor.tile("Income")).to_have_text("7,000")
    assert run_in_shell(visitor.copied("Copy as curl"), tmp_path)["income"] == 7000


def test_markup_in_a_category_or_a_file_name_stays_text(visit):
    visitor = visit("spending-trends")
    visitor.choose_files(**{"<i>plan.csv": register(MARKUP)})
    visitor.settled()
    visitor.unfold_all()
    expect(visitor.page.get_by_role("rowheader", name=MARKUP).first).to_be_visible()
    expect(visitor.form.get_by_text("<i>plan.csv", exact=True)).to_be_visible()
    expect(visitor.page.locator("main :is(img, b, i:not(:empty))")).to_have_count(0)


def test_a_refusal_names_the_file_as_it_was_given(visit):
    visitor = visit("savings-rate")
    visitor.choose_files(**{"as_of.csv": b"Dear all"})
    expect(visitor.page.get_by_role("alert")).to_contain_text("as_of.csv")


def test_a_file_that_cannot_be_used_is_refused_beside_its_name(visit, tmp_path):
    visitor = visit("savings-rate")
    visitor.choose_files(**{"Register.csv": register(), "letter.txt": b"Dear all"})
    expect(visitor.form.locator("li", has_text="letter.txt").locator(".fault").first).to_contain_text("not be used")
    expect(visitor.page.get_by_role("alert")).to_contain_text("letter.txt")
    expect(visitor.conclusion).to_have_count(0)  # or the example's figures could pass for the file's
    visitor.press("Remove letter.txt")
    expect(visitor.state).to_have_text("Result")
    (tmp_path / "noise.csv").write_bytes(random.Random(0).randbytes(5_000_000))
    visitor.page.locator(".dropzone input").set_input_files(tmp_path / "noise.csv")
    expect(visitor.notice).to_contain_text("noise.csv was not added. Even compressed, it is 6.4 MB")


def test_statements_dropped_on_any_page_can_go_to_the_report(visit):
    visitor = visit("automation-budget")
    visitor.drop("statements.csv", STATEMENTS)
    visitor.press("Efficiency report")
    expect(visitor.state).to_have_text("Result")
    expect(visitor.tile("Days sales outstanding")).to_contain_text("30 days")  # 365 × 60 ÷ 730


@pytest.mark.parametrize(
    ("calculator", "sample", "shown"),
    [("savings-rate", "Try a YNAB sample", "26,250"), ("efficiency-report", "Try a sample", "12,360,000")],
)
def test_a_sample_is_marked_as_invented_and_can_be_saved_for_curl(visit, tmp_path, calculator, sample, shown):
    visitor = visit(calculator)
    visitor.try_sample(sample)
    visitor.unfold_all()
    expect(visitor.page.locator(".result")).to_contain_text(shown)
    with visitor.page.expect_download() as download:
        visitor.page.get_by_role("button", name="Save Sample").click()
    download.value.save_as(tmp_path / download.value.suggested_filename)
    assert run_in_shell(visitor.copied("Copy as curl"), tmp_path)["message"] == visitor.conclusion.inner_text()


def test_a_file_dropped_on_the_wrong_calculator_is_taken_to_the_right_one(visit):
    visitor = visit("efficiency-report")
    visitor.choose_files(**{"Register.csv": register()})
    visitor.press("Open in Savings rate")
    expect(visitor.tile("Savings rate")).to_have_text("50%")
    visitor.go_to("Efficiency report")
    expect(visitor.form.locator(".file")).to_have_count(0)  # or it would spoil the statements that come next


def test_a_misplaced_file_goes_alone_and_the_result_that_was_there_stays(visit):
    visitor = visit("savings-rate")
    visitor.choose_files(**{"Register.csv": register()})
    visitor.choose_files(**{"statements.csv": STATEMENTS})
    visitor.press("Open in Efficiency report")
    expect(visitor.tile("Days sales outstanding")).to_contain_text("30 days")
    visitor.go_to("Savings rate")
    expect(visitor.tile("Savings rate")).to_have_text("50%")


def test_a_banks_pdf_and_web_page_are_read_as_they_are_dropped(visit):
    visitor = visit("savings-rate")
    for name, content in {"march.pdf": pdf(PRINTED_STATEMENT), "march.xls": WEB_STATEMENT.encode()}.items():
        visitor.drop(name, content)
        expect(visitor.tile("Savings rate")).to_have_text("75%")
        visitor.press(f"Remove {name}")
        expect(visitor.conclusion).to_have_count(0)


def test_a_filing_is_read_in_either_form(visit):
    visitor = visit("efficiency-report")
    filings = {"10k.htm": inline_filing(*(tagged(*fact) for fact in FACTS)), "10k.xbrl": instance(*FACTS)}
    for name, content in filings.items():
        visitor.drop(name, content.encode())
        expect(visitor.tile("Days sales outstanding")).to_contain_text("30 days")
        visitor.press(f"Remove {name}")
        expect(visitor.conclusion).to_have_count(0)
