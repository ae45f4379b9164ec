import os
import re
import shutil
from pathlib import Path

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

import workings
from tests.heavy.browser.visitor import PHONE
from tests.support.server import running_server
from workings import catalog

NEWCOMER = """
from fractions import Fraction
from typing import Annotated
from typing_extensions import TypedDict
from workings.core.calculator import Calculator
from workings.core.fields import Model, Name, Number, about

class Fee(Model):
    name: Annotated[Name, about("Kind")]
    amount: Annotated[Fraction, Number(ge=0), about("Amount", unit="money/month")]

class Inputs(Model):
    seats: Annotated[Fraction, Number(gt=0), about("Seats", "People who sign in.", "count")]
    fees: Annotated[list[Fee], about("Fees")]

class Share(TypedDict):
    name: Annotated[str, about("Kind")]
    each: Annotated[float, about("For each seat", unit="money")]

class Figures(TypedDict):
    yearly: Annotated[float, about("Cost of a year", unit="money")]
    shares: Annotated[list[Share], about("Shares")]

def compute(inputs, sheet):
    sheet.values["fees"] = sum(fee.amount for fee in inputs.fees)
    shares = [{"name": fee.name, "each": float(fee.amount / inputs.seats)} for fee in inputs.fees]
    return {"yearly": float(sheet.step("yearly", "12 * fees")), "shares": shares}

CALCULATOR = Calculator(
    name="seat-cost", family="budget", title="Seat cost", summary="What seats cost.", formula="12 × fees",
    use_when="Always.", not_when="Never.", inputs=Inputs, figures=Figures, compute=compute,
    conclude=lambda inputs, figures: "Seats cost money.",
    example={"seats": 4, "fees": [{"name": "Base", "amount": 100}]},
)
"""


def serious_findings(page):
    page.evaluate(Axe().axe_script)
    violations = page.evaluate("axe.run({ resultTypes: ['violations'] }).then((found) => found.violations)")
    return [
        (violation["id"], violation["nodes"][0]["html"])
        for violation in violations
        if violation["impact"] in ("serious", "critical")
    ]


def test_every_form_sends_its_worked_example_and_fits_a_phone(visit):
    visitor = visit(**PHONE)
    for calculator in catalog.everything():
        visitor.go_to(calculator.title)
        expect(visitor.state).to_have_text("Worked example")
        with visitor.page.expect_request(f"**{calculator.path}") as sent:
            visitor.calculate()
        assert sent.value.post_data_json == calculator.example
        expect(visitor.state).to_contain_text("Result")
        expect(visitor.conclusion).to_have_text(calculator.run(calculator.example)["message"])
        expect(visitor.conclusion).to_be_in_viewport()
        visitor.unfold_all()
        assert not re.search(r"undefined|NaN|\[object", visitor.page.locator("main").inner_text()), calculator.name
        assert visitor.page.evaluate("document.documentElement.scrollWidth") == 360, calculator.name


def test_a_new_calculator_gets_a_form_and_a_result_with_no_further_work(visit, tmp_path):
    shutil.copytree(Path(workings.__file__).parent, tmp_path / "workings")
    (tmp_path / "workings/budget/calculators/seat_cost.py").write_text(NEWCOMER, encoding="utf-8")
    with running_server(PYTHONPATH=os.fspath(tmp_path)) as server:
        visitor = visit(at=server)
        visitor.go_to("Seat cost")
        expect(visitor.field("Seats")).to_have_accessible_description("People who sign in.")
        visitor.press("Add fee")
        visitor.field("Kind").last.fill("Support")
        visitor.field("Amount").last.fill("50")
        visitor.calculate()
        expect(visitor.tile("Cost of a year")).to_have_text("1,800")
        expect(visitor.page.get_by_role("row", name="Support")).to_contain_text("12.50")
        expect(visitor.page.locator(".steps")).to_contain_text("12 × 150")


def test_a_result_puts_its_conclusion_first_and_says_why_a_figure_is_blank(visit):
    visitor = visit("automation-budget?setup=5000&rollout=10&software=200&support=100&review=5&rate=40&hours=1")
    expect(visitor.page.locator(".result > :first-child")).to_contain_text("It never pays back")
    expect(visitor.tile("Monthly net value of freed time")).to_have_text("−460 a month")
    expect(visitor.tile("Payback in time value")).to_contain_text("never recovered")
    visitor.go_to("Agent write actions")
    blank = visitor.page.get_by_role("row", name="Net if run").get_by_role("cell").last
    expect(blank).to_have_accessible_description(re.compile("No error cost"))


def test_the_business_case_charts_show_running_totals_paybacks_and_swings(visit):
    # 1,200 goes out; then each month brings 400 in time, 200 of it in cash.
    visitor = visit(
        "business-case?setup=1200&rollout=0&software=0&support=0&review=0&rate=40&hours=10&cash_savings=200"
        "&horizon_months=12&annual_discount_percent=0&ranges.hours.0=5&ranges.hours.1=20"
    )
    expect(visitor.state).to_have_text("Result")
    (economic, economic_payback, cash, cash_payback), (at_low, at_high) = visitor.drawn_charts()
    assert [point["y"] for point in economic] == list(range(-1200, 3601, 400))
    assert [point["y"] for point in cash] == list(range(-1200, 1201, 200))
    assert (economic_payback, cash_payback) == ([{"x": 3, "y": 0}], [{"x": 6, "y": 0}])
    assert (at_low[0], at_high[0]) == ([3600, 1200], [3600, 8400])


def test_a_chart_follows_a_change_from_light_to_dark(visit):
    visitor = visit("write-actions", color_scheme="light")
    visitor.drawn_charts()
    visitor.page.emulate_media(color_scheme="dark")
    visitor.page.wait_for_function("""() =>
      Chart.getChart(document.querySelector("canvas")).scales.x.options.ticks.color ===
      getComputedStyle(document.body).getPropertyValue("--muted")""")


def test_the_other_charts_show_the_figures_of_their_results(visit):
    def example_of(name):
        calculator = catalog.find(name)
        visitor.go_to(calculator.title)
        return calculator.run(calculator.example), visitor.drawn_charts()

    visitor = visit()
    result, [(_, intervals, break_evens)] = example_of("write-actions")
    assert intervals == [action["error_interval_percent"] for action in result["actions"]]
    assert break_evens == [action["break_even_error_percent"] for action in result["actions"]]

    result, [(*_, payables, cycle)] = example_of("efficiency-report")
    latest = result["periods"][-1]["ratios"]
    assert (-payables[-1], cycle[-1]) == (latest["days_payables_outstanding"], latest["cash_conversion_cycle"])

    result, [(income, spending), (rates,)] = example_of("savings-rate")
    assert list(zip(income, spending, rates, strict=True)) == [
        (month["income"], -month["spending"], month["rate"]) for month in result["months"]
    ]

    result, [(last_month, _)] = example_of("spending-trends")
    assert last_month == [-category["last_month"] for category in result["categories"]]


@pytest.mark.parametrize("look", [{"color_scheme": "light"}, {"color_scheme": "dark", **PHONE}], ids=["light", "dark"])
def test_axe_finds_nothing_serious(visit, look):
    visitor = visit("business-case", **look)
    visitor.unfold("More options")
    visitor.field("Setup").fill("-1")
    visitor.calculate()
    visitor.page.locator("header summary").click()
    assert serious_findings(visitor.page) == []
    visitor.page.keyboard.press("Escape")
    for title in ("Agent write actions", "Efficiency report", "Savings rate"):
        visitor.go_to(title)
        if title == "Savings rate":
            visitor.press("Try a sample")
            visitor.settled()
            visitor.copied("Copy as curl")
        assert serious_findings(visitor.page) == [], title


def test_an_assumption_is_in_plain_view_and_the_guidance_links_to_other_calculators(visit):
    visitor = visit("business-case")
    expect(visitor.form.get_by_label("Discount rate")).to_be_visible()
    visitor.unfold("When to use it")
    visitor.page.get_by_role("main").get_by_role("link", name="Automation budget").click()
    expect(visitor.page.locator("h1")).to_have_text("Automation budget")
