"""The answer can be read: on a laptop, and on a phone with large text."""

import re

from playwright.sync_api import expect

from tests.heavy.browser.visitor import PHONE, bank_file, register

LONG_NAME = "escalate_to_second_line_support_and_notify_the_account_manager_by_mail_and_by_text"
ITEMS = {"Revenue": 9000, "Cost of sales": 6000, "Accounts receivable": 800, "Inventory": 700, "Accounts payable": 2500}
HIDDEN_PIXELS = "(tables) => Math.max(...tables.map((one) => one.scrollWidth - one.clientWidth))"


def statements(years):
    rows = [["Item", *(f"{2024 - back}-12-31" for back in range(years))]]
    rows += [[item, *(str(size + 37 * back) for back in range(years))] for item, size in ITEMS.items()]
    return "\n".join(map(",".join, rows)).encode()


def test_a_laptop_shows_every_period_every_action_and_a_lines_amount(visit):
    visitor = visit("efficiency-report", viewport={"width": 1280, "height": 800})
    tables = visitor.page.locator(".scrolling")
    visitor.choose_files(**{"statements.csv": statements(14)})
    visitor.open_evidence()
    expect(visitor.page.get_by_role("columnheader", name="2024-12-31").last).to_be_visible()
    assert tables.evaluate_all(HIDDEN_PIXELS) == 0

    visitor.go_to("Agent write actions")
    visitor.unfold("close_ticket")
    visitor.enter(Name=LONG_NAME)
    visitor.calculate()
    visitor.open_evidence()
    assert tables.evaluate_all(HIDDEN_PIXELS) == 0

    visitor.go_to("Savings rate")
    visitor.choose_files(**{"Register.csv": register(LONG_NAME)})
    visitor.open_evidence()
    visitor.press("Feb 2024")
    expect(visitor.page.get_by_label("Count Landlord on 15 Feb as")).to_be_in_viewport(ratio=1)
    assert tables.evaluate_all(HIDDEN_PIXELS) == 0


def test_labels_stay_in_view_as_a_table_scrolls(visit):
    visitor = visit("efficiency-report", **PHONE)
    visitor.choose_files(**{"statements.csv": statements(14)})
    visitor.open_evidence()
    row = visitor.page.get_by_role("row", name="Days sales outstanding")
    row.evaluate("(row) => scrollBy(0, row.getBoundingClientRect().top - 300)")
    for part in (row.get_by_role("rowheader"), row.get_by_role("cell").last):
        expect(part).to_be_in_viewport(ratio=0.95)

    visitor.page.set_viewport_size({"width": 1280, "height": 500})
    visitor.go_to("Business case")
    visitor.open_evidence()
    visitor.unfold("Show 37 rows")
    visitor.page.get_by_role("rowheader", name="30", exact=True).scroll_into_view_if_needed()
    expect(visitor.page.get_by_role("columnheader", name="Cash total")).to_be_in_viewport()


def test_nothing_runs_off_a_phone_with_text_at_twice_the_size(visit):
    visitor = visit(**PHONE)
    visitor.page.evaluate("document.documentElement.style.fontSize = '200%'")
    assert visitor.page.evaluate("document.documentElement.scrollWidth") == 360
    for title in ("Business case", "Agent write actions", "Savings rate"):
        visitor.go_to(title)
        if title == "Savings rate":
            visitor.try_sample("Try a YNAB sample")
        visitor.unfold_all()
        assert visitor.page.evaluate("document.documentElement.scrollWidth") == 360, title


def test_a_range_is_refused_in_the_forms_own_words(visit):
    visitor = visit("business-case")
    visitor.unfold_all()
    setup = visitor.form.get_by_role("group", name="Setup")
    setup.get_by_label("High").fill("4000")
    visitor.calculate()
    expect(setup.get_by_label("Low")).to_have_accessible_description(re.compile("Write a number"))
    setup.get_by_label("Low").fill("6000")
    visitor.calculate()
    expect(visitor.page.get_by_role("alert")).to_have_text("Ranges, Setup: The low must not be above the high.")


def test_long_names_that_begin_alike_stay_different_on_a_phones_chart(visit):
    names = [f"{LONG_NAME}_{place}_{shift}" for place in ("north", "south") for shift in ("day", "night")]
    shared = "daily_volume=9&manual_seconds=60&sample_size=50&sample_errors=1&reversible=true&severe=false&error_cash=2"
    pairs = [f"actions.{at}.{pair}" for at, name in enumerate(names) for pair in [f"name={name}", *shared.split("&")]]
    visitor = visit(f"write-actions?hourly_rate=30&{'&'.join(pairs)}", **PHONE)
    expect(visitor.state).to_have_text("Result")
    visitor.drawn_charts()
    shown = visitor.page.evaluate(
        "Chart.getChart(document.querySelector('canvas')).scales.y.ticks.map((t) => t.label[0])"
    )
    assert [label.partition("…")[2] for label in shown] == ["north_day", "north_night", "south_day", "south_night"]


def test_the_conclusion_and_one_chart_lead_and_the_evidence_is_one_step_away(visit):
    visitor = visit("business-case")
    expect(visitor.page.locator(".result figure")).to_have_count(1)
    expect(visitor.page.locator(".steps")).to_have_count(0)
    visitor.unfold("Workings")
    expect(visitor.page.locator(".steps").first).to_be_visible()


def test_a_result_with_nothing_to_draw_has_no_empty_chart(visit):
    visitor = visit("savings-rate")
    visitor.choose_files(**{"bank.csv": bank_file([("2024-01-01", "ZED", -50), ("2024-01-31", "ZED", -50)])})
    expect(visitor.page.locator("figure")).to_have_count(1)
    visitor.open_evidence()
    visitor.page.get_by_label("Count ZED as").select_option("excluded")
    expect(visitor.tile("Spending")).to_have_text("0")
    expect(visitor.page.locator("figure")).to_have_count(0)
