import re

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.heavy.browser.visitor import PHONE
from workings import catalog

# Brackets, paths, codes, JSON, endless decimals and a negative zero.
PROGRAMMERS_WORDS = r'\[low|\b[a-z]+s\.\d|\b(?:dmy|mdy|ttm|null|Bearer|[Bb]rief)\b|\{"|\.\d{10}|−0(?![.\d])'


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
        text = visitor.page.locator("main").inner_text()
        assert not re.findall(r"undefined|NaN|\[object", text), calculator.name
        assert not re.findall(PROGRAMMERS_WORDS, text), calculator.name
        assert not set(re.findall(r"\w+_\w+", text)) & set(calculator.inputs.model_fields), calculator.name
        assert visitor.page.evaluate("document.documentElement.scrollWidth") == 360, calculator.name


def test_a_new_calculator_gets_a_form_and_a_result_with_no_further_work(visit, newcomer):
    visitor = visit(at=newcomer)
    visitor.page.get_by_role("main").get_by_role("link", name="Seat cost").click()
    expect(visitor.field("Seats")).to_have_accessible_description("Example People who sign in.")
    visitor.press("Add fee")
    visitor.field("Kind").last.fill("Support")
    visitor.field("Amount").last.fill("50")
    visitor.unfold("More options")
    for column, typed in (("Seat", "Login"), ("Fee", "3")):
        visitor.field("What to add to Columns").select_option(label=column)
        visitor.press("Add")
        visitor.page.keyboard.type(typed)
    visitor.calculate()
    assert visitor.sent["columns"] == {"seat": "Login", "fee": 3}
    expect(visitor.tile("Cost of a year")).to_have_text("1,800")
    expect(visitor.page.get_by_role("row", name="Support")).to_contain_text("12.50")
    expect(visitor.page.locator(".steps")).to_contain_text("12 × 150")


def test_the_page_opens_on_questions_with_the_single_ratios_folded_away(visit):
    visitor = visit()
    main = visitor.page.get_by_role("main")
    assert 6 <= main.get_by_role("link").count() <= 14
    expect(main.get_by_role("link", name="Asset turnover")).to_have_count(0)
    visitor.unfold("11 single ratios")
    expect(main.get_by_role("link", name="Asset turnover", exact=True)).to_be_visible()
    main.get_by_role("link", name="How much of my income do I keep?").click()
    expect(visitor.page.locator("h1")).to_have_text("Savings rate")
    visitor.press("All calculators")
    assert 6 <= visitor.page.get_by_role("navigation").get_by_role("link").count() <= 14


def test_an_estimate_opens_as_a_business_case_and_what_was_there_can_be_had_back(visit):
    visitor = visit("business-case")
    visitor.enter(Setup="111")
    visitor.go_to("Automation budget")
    visitor.enter(Setup="222")
    visitor.calculate()
    visitor.press("Make a business case from these inputs")
    expect(visitor.conclusion).to_contain_text("NPV")
    assert visitor.sent == catalog.find("automation-budget").example | {"setup": 222}
    expect(visitor.page.locator(".leftovers")).to_contain_text("Rollout (10 hours)")
    visitor.press("Undo")
    expect(visitor.field("Setup")).to_have_value("111")


def test_a_result_puts_its_conclusion_first_and_says_why_a_figure_is_blank(visit):
    visitor = visit("automation-budget?setup=5000&rollout=10&software=200&support=100&review=5&rate=40&hours=1")
    expect(visitor.state).to_have_text("Result")
    result = catalog.find("automation-budget").run(visitor.sent)
    expect(visitor.page.locator(".result > :first-child")).to_have_text(result["message"])
    expect(visitor.tile("Monthly net value of freed time")).to_have_text("−460 a month")
    expect(visitor.tile("Payback in time value")).to_contain_text(*result["missing"].values())
    visitor.go_to("Agent write actions")
    visitor.open_evidence()
    blank = visitor.page.get_by_role("row", name="Net if run").get_by_role("cell").last
    expect(blank).to_have_accessible_description(re.compile(r"\w+ \w+"))


def test_the_business_case_charts_show_running_totals_paybacks_and_swings(visit):
    # 1,200 goes out; then each month brings 400 in time, 200 of it in cash.
    visitor = visit(
        "business-case?setup=1200&rollout=0&software=0&support=0&review=0&rate=40&hours=10&cash_savings=200"
        "&horizon_months=12&annual_discount_percent=0&ranges.hours.0=5&ranges.hours.1=20"
    )
    expect(visitor.state).to_have_text("Result")
    visitor.open_evidence()
    (economic, economic_payback, cash, cash_payback), (at_low, at_high), in_cash = visitor.drawn_charts()
    assert [point["y"] for point in economic] == list(range(-1200, 3601, 400))
    assert [point["y"] for point in cash] == list(range(-1200, 1201, 200))
    assert (economic_payback, cash_payback) == ([{"x": 3, "y": 0}], [{"x": 6, "y": 0}])
    assert (at_low[0], at_high[0]) == ([3600, 1200], [3600, 8400])
    assert [end[0] for end in in_cash] == [[1200, 600], [1200, 1800]]  # 12 months of 150 and of 250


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

    result, [(totals,)] = example_of("spending-trends")
    assert totals == [-category["total"] for category in result["categories"]]
    visitor.unfold("More charts")
    assert visitor.drawn_charts()[1][0] == [-category["last_month"] for category in result["categories"]]


@pytest.mark.parametrize("look", [{"color_scheme": "light"}, {"color_scheme": "dark", **PHONE}], ids=["light", "dark"])
def test_axe_finds_nothing_serious(visit, look):
    visitor = visit(**look)
    visitor.press("All calculators")
    assert serious_findings(visitor.page) == []
    visitor.page.keyboard.press("Escape")
    visitor.go_to("Business case")
    visitor.unfold("More options")
    visitor.field("Setup").fill("-1")
    visitor.calculate()
    visitor.page.locator("header summary").click()
    assert serious_findings(visitor.page) == []
    visitor.page.keyboard.press("Escape")
    for title in (
        "Compare options",
        "Agent write actions",
        "Efficiency report",
        "Efficiency comparison",
        "Savings rate",
    ):
        visitor.go_to(title)
        if title == "Savings rate":
            visitor.try_sample("Try bank samples")
            visitor.open_evidence()
            visitor.page.locator(".review tbody button").first.click()
            expect(visitor.page.locator(".lines")).to_be_visible()
            visitor.copied("Copy as curl")
        visitor.open_evidence()
        assert serious_findings(visitor.page) == [], title


def test_an_assumption_is_in_plain_view_and_the_guidance_links_to_other_calculators(visit):
    visitor = visit("business-case")
    expect(visitor.form.get_by_label("Discount rate")).to_be_visible()
    visitor.unfold("When to use it")
    visitor.page.get_by_role("main").get_by_role("link", name="Automation budget").click()
    expect(visitor.page.locator("h1")).to_have_text("Automation budget")
