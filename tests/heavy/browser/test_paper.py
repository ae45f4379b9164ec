"""Any result prints on at most three readable A4 pages, and the first can be handed over alone."""

from datetime import date

from playwright.sync_api import expect

from tests.heavy.browser.visitor import PHONE, SAMPLES, bank_file
from workings import catalog

READABLE_POINTS = 7.9


def months_of_statements(count):
    ends = [date.fromordinal(date(2023 + at // 12, at % 12 + 1, 1).toordinal() - 1) for at in range(1, count + 1)]
    items = {
        "Revenue": 900_000,
        "Cost of sales": 600_000,
        "Accounts receivable": 1_234_567,
        "Accounts payable": 450_000,
    }
    rows = [["Item", *ends], *([item, *[size] * count] for item, size in items.items())]
    return "\n".join(",".join(map(str, row)) for row in rows).encode()


def printed_in_bounds(visitor):
    printed = visitor.printed()
    assert len(printed.pages) <= 3
    assert printed.smallest_type >= READABLE_POINTS
    assert printed.count(f"{len(printed.pages)} of {len(printed.pages)}", page=-1)  # so no sheet ran over its page
    assert printed.count(visitor.conclusion.inner_text()[:30], page=0)
    return printed


def test_each_main_calculators_example_fits_and_says_that_it_is_one(visit):
    visitor = visit()
    for calculator in catalog.everything():
        if len(calculator.figures.__annotations__) > 1:
            visitor.go_to(calculator.title)
            assert printed_in_bounds(visitor).count("Worked example", page=0), calculator.name


def test_a_full_first_page_loses_none_of_its_headline(visit):
    printed = printed_in_bounds(visit("case-review"))
    assert printed.first_page_has_a_chart
    for shown in ("NPV still to come", "Where it differs from the plan", "Checks:"):
        assert printed.count(shown, page=0), shown


def test_two_years_of_months_print_their_money_a_chart_and_the_latest_periods(visit):
    visitor = visit("efficiency-report", color_scheme="dark", **PHONE)
    visitor.choose_files(**{"months.csv": months_of_statements(24)})
    printed = printed_in_bounds(visitor)
    assert printed.first_page_has_a_chart
    assert printed.count("1,234,567", page=0)
    assert printed.count("Checks:", page=0) == 1
    assert printed.count("earlier periods")  # those left out are counted
    expect(visitor.page.locator(".paper")).to_have_count(0)


def test_a_households_first_page_has_its_amounts_a_chart_and_the_checks_in_a_line(visit):
    visitor = visit("savings-rate")
    visitor.choose_files(**{name: (SAMPLES / name).read_bytes() for name in ("checking.csv", "card.csv")})
    printed = printed_in_bounds(visitor)
    assert printed.first_page_has_a_chart
    for shown in ("40%", "12,000", "7,200", "Checks: 1 passed"):
        assert printed.count(shown, page=0), shown


def test_a_long_ledger_is_cut_to_fit_and_says_so(visit):
    shops = [f"SHOP {first}{second}" for first in "ABCDEFGH" for second in "JKLMNOPQ"]
    lines = [
        (f"{year}-{month:02}-{day:02}", payee, amount)
        for year in (2023, 2024)
        for month in range(1, 13)
        for day, payee, amount in [(1, "ACME", 9000), *((28, shop, -10 - at) for at, shop in enumerate(shops))]
    ]
    visitor = visit("savings-rate")
    visitor.choose_files(**{"bank.csv": bank_file(lines)})
    visitor.enter(Months="24")
    visitor.calculate()
    assert printed_in_bounds(visitor).count("Not shown:")


def test_many_options_leave_room_for_their_inputs_and_notes(visit):
    lines = {"name": "A line with rather a long name {line}", "kind": "benefit", "amount": "1234567.{option}"}
    pairs = [f"options.{option}.name=Supplier+number+{option}" for option in range(8)] + [
        f"options.{option}.lines.{line}.{name}={value.format(option=option, line=line)}"
        for option in range(8)
        for line in range(12)
        for name, value in lines.items()
    ]
    visitor = visit(f"compare-options?{'&'.join(pairs)}")
    expect(visitor.conclusion).to_contain_text("Supplier number 7")
    printed = printed_in_bounds(visitor)
    for shown in ("The inputs used", "Discount rate", "Notes", "Not shown:"):
        assert printed.count(shown, page=-1), shown


def test_a_provisional_answer_prints_as_one_with_its_doubt_and_the_inputs(visit, newcomer):
    visitor = visit("seat-cost?seats=987&billing=yearly&fees.0.name=Base&fees.0.amount=100", at=newcomer)
    expect(visitor.state).to_have_text("Provisional result")
    printed = printed_in_bounds(visitor)
    for shown in ("Provisional result", "1 doubt could change this answer", "Seats 987", "12 × 100"):
        assert printed.count(shown, page=0), shown
    assert not printed.count("Use the usual tiers")  # a button is of no use on paper


def test_doubts_that_crowd_the_first_page_are_all_on_the_next(visit):
    doubts = [
        {"code": "a", "kind": "open", "message": f"Doubt {at} of many. " + "It is long. " * 12} for at in range(15)
    ]
    visitor = visit("business-case")
    visitor.page.route(
        "**/business-case", lambda route: route.fulfill(json=route.fetch().json() | {"warnings": doubts})
    )
    visitor.calculate()
    printed = printed_in_bounds(visitor)
    assert printed.first_page_has_a_chart
    assert [printed.count("Doubt 14 of many", page) for page in (0, 1)] == [0, 1]


def test_a_dark_page_is_printed_in_the_light_colours(visit):
    visitor = visit("business-case", color_scheme="dark")
    visitor.drawn_charts()
    visitor.page.evaluate("dispatchEvent(new Event('beforeprint'))")
    drawn = "Chart.getChart(document.querySelector('.paper canvas')).scales.x.options.ticks.color"
    assert visitor.page.evaluate(drawn) == "#5c6461"  # the light theme's grey
