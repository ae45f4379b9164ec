"""From a bank's download to the true savings rate, and on to what it means."""

import json
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.heavy.browser.visitor import PHONE, register

RELEASED_RULES = Path(__file__).parents[2] / "release/saved_rules_1.json"
SAMPLES = Path(__file__).parents[3] / "docs/samples"
# Each month 4,000 comes in and 2,000 goes out. February also has a gift of 2,000, so 6,000 of 10,000 is saved.
MONTH = [
    (1, "ACME", 4000),
    (2, "OAK RENT", -1000),
    (10, "ZED HOLDINGS", -600),
    (12, "UBER", -100),
    (28, "UBER EATS", -300),
]
LINES = [(f"2024-{month:02}-{day:02}", *rest) for month in (1, 2) for day, *rest in MONTH] + [
    ("2024-02-20", "AUNT MAY", 2000)
]


def bank_file(lines):
    return "\n".join(
        ["Date,Description,Amount", *(f"{day},{payee},{amount}.00" for day, payee, amount in lines)]
    ).encode()


@pytest.fixture
def household(visit):
    def opened(lines=LINES, **options):
        visitor = visit("savings-rate", **options)
        visitor.choose_files(**{"bank.csv": bank_file(lines)})
        visitor.apply("Measure up to")
        return visitor

    return opened


def choice(visitor, name):
    return visitor.page.get_by_label(f"Count {name} as", exact=True)


def count(visitor, name, treatment, rate=None):
    choice(visitor, name).focus()
    choice(visitor, name).select_option(label=treatment)
    visitor.settled()
    if rate:
        expect(visitor.page.locator(".meter .amount")).to_have_text(rate)


def saved_rules(visitor):
    with visitor.page.expect_download() as download:
        visitor.press("Save rules")
    return download.value.path().read_bytes()


def test_two_downloads_reach_the_true_rate_by_accepting_and_rejecting_suggestions(visit):
    visitor = visit("savings-rate")
    visitor.choose_files(**{name: (SAMPLES / name).read_bytes() for name in ("checking.csv", "card.csv")})
    expect(visitor.page.locator(".checks")).to_contain_text("PassedRunning balance checking.csv")
    visitor.apply("Accept all suggestions")
    expect(visitor.tile("Savings rate")).to_have_text("40%")  # of 12,000: 4,500 rent, 300 power and 2,400 on the card
    expect(choice(visitor, "VANGUARD BUY")).to_have_value("saving")
    rules = visitor.sent["rules"]
    count(visitor, "VANGUARD BUY", "Spending", "25%")  # 1,800 more is spent
    assert len(visitor.sent["rules"]) == len(rules)  # the suggestion's own rule was changed
    expect(visitor.page.get_by_role("button", name="VANGUARD BUY")).to_have_count(0)  # and is not suggested again


def test_the_bank_samples_reach_the_rate_of_the_same_households_register(visit):
    visitor = visit("savings-rate")
    visitor.try_sample("Try a YNAB sample")
    spent = visitor.tile("Spending")
    with_categories = spent.inner_text().strip(), visitor.tile("Savings rate").inner_text().strip()
    visitor.press("Start empty")
    visitor.press("Try bank samples")
    expect(visitor.page.locator(".checks")).to_contain_text("Passed")
    visitor.apply("Accept all suggestions")
    expect(spent).to_have_text(with_categories[0])
    expect(visitor.tile("Savings rate")).to_have_text(with_categories[1])


def test_a_choice_beside_a_payee_moves_the_rate_in_view_and_no_other_payee(household):
    visitor = household(**PHONE)
    expect(visitor.tile("Savings rate")).to_have_text("60%")
    choice(visitor, "AUNT MAY").evaluate("(choice) => choice.scrollIntoView({ block: 'center' })")
    place = choice(visitor, "ZED HOLDINGS").bounding_box()["y"]
    count(visitor, "ZED HOLDINGS", "Saving", "72%")
    meter = visitor.page.locator(".meter")
    expect(meter).to_be_in_viewport()
    expect(meter).to_contain_text("It was 60%.")
    expect(choice(visitor, "ZED HOLDINGS")).to_be_focused()
    assert choice(visitor, "ZED HOLDINGS").bounding_box()["y"] == pytest.approx(place, abs=1)
    count(visitor, "UBER", "Left out", "74%")
    expect(choice(visitor, "UBER EATS")).to_have_value("spending")
    count(visitor, "UBER EATS", "Left out", "80%")
    visitor.press("Undo the latest change")
    expect(meter.locator(".amount")).to_have_text("74%")
    visitor.calculate()
    expect(visitor.tile("Savings rate")).to_have_text("74%")


def test_a_refund_joins_its_payee_whose_next_choice_takes_both(household):
    visitor = household([*LINES, ("2024-02-25", "OAK RENT", 1000)])
    choice(visitor, "OAK RENT").last.focus()
    visitor.page.keyboard.press("ArrowDown")  # from income to a refund
    expect(visitor.tile("Savings rate")).to_have_text("70%")  # 3,000 of 10,000 is spent
    expect(visitor.page.locator(".counted .name:focus")).to_have_count(1)  # so another arrow key changes nobody else
    count(visitor, "OAK RENT", "Transfer")
    expect(choice(visitor, "OAK RENT")).to_have_value("transfer")


def test_a_month_opens_on_its_lines_and_a_line_keeps_its_own_correction(household):
    visitor = household()
    visitor.press("Feb 2024")
    expect(visitor.page.get_by_role("heading", name="6 lines in Feb 2024")).to_be_focused()
    count(visitor, "AUNT MAY on 20 Feb", "Left out", "50%")
    count(visitor, "ZED HOLDINGS on 10 Feb", "Saving", "57.5%")  # 4,600 of 8,000
    choice(visitor, "ZED HOLDINGS").nth(1).select_option("transfer")  # its other line, which is January's
    visitor.settled()
    expect(visitor.tile("Savings rate")).to_have_text("65%")
    expect(choice(visitor, "ZED HOLDINGS on 10 Feb")).to_have_value("saving")
    visitor.press("Month before")
    expect(choice(visitor, "ZED HOLDINGS on 10 Jan")).to_have_value("transfer")

    visitor.enter(Months="1")  # January is no longer measured, so it closes
    visitor.calculate()
    expect(visitor.tile("Income")).to_have_text("4,000")
    expect(visitor.page.locator(".lines")).to_have_count(0)
    visitor.drawn_charts()
    visitor.page.locator("canvas").first.click()
    expect(visitor.page.get_by_role("heading", name="6 lines in Feb 2024")).to_be_in_viewport()
    visitor.press("Close")
    expect(visitor.page.get_by_role("button", name="Feb 2024")).to_be_focused()


def test_a_line_with_a_category_is_corrected_too(visit):
    visitor = visit("savings-rate")
    visitor.choose_files(**{"Register.csv": register()})
    visitor.apply("Measure up to")
    visitor.press("Jan 2024")
    count(visitor, "Landlord on 15 Jan", "Left out", "75%")  # only February's 1,000 of 4,000 is spent


def test_rules_go_to_spending_trends_gain_a_category_and_are_saved_for_next_month(household, visit):
    visitor = household()
    count(visitor, "ZED HOLDINGS", "Saving")
    visitor.go_to("Spending trends")
    expect(visitor.tile("Spending")).to_have_text("−2,800")
    assert visitor.drawn_charts() == [[[1000, 300, 100], [1000, 300, 100]]]  # by payee, for want of categories
    visitor.press("Categorise OAK RENT")
    visitor.page.keyboard.type("Housing\n")
    expect(visitor.page.get_by_role("row", name="Housing").get_by_role("cell").first).to_have_text("−2,000")
    content = saved_rules(visitor)
    unfiled = {"in_category": "Uncategorized", "direction": "out"}
    assert json.loads(content) == {
        "version": 1,
        "rules": [
            {"contains": "zed holdings", **unfiled, "treat_as": "saving"},
            {"contains": "oak rent", **unfiled, "category": "Housing"},
        ],
    }

    later = visit("savings-rate")
    march = bank_file((f"2024-03-{day:02}", *rest) for day, *rest in MONTH)
    later.choose_files(**{"rules.json": content, "march.csv": march})
    later.apply("Measure up to")
    expect(later.tile("Savings rate")).to_have_text("65%")  # 1,400 of 4,000 is spent


def test_the_command_lines_rules_load_once_and_other_files_are_refused(visit):
    def load(content):
        with visitor.page.expect_file_chooser() as chooser:
            visitor.press("Load rules")
        chooser.value.set_files({"name": "mine.json", "mimeType": "", "buffer": content})
        return expect(visitor.notice)

    visitor, released = visit("savings-rate"), RELEASED_RULES.read_bytes()
    load(released).to_have_text("Loaded 6 rules from mine.json.")
    load(json.dumps(json.loads(released)["rules"]).encode()).to_contain_text("no rule that is not here already")
    load(b'{"version": 2, "rules": []}').to_contain_text("is not of version 1")
    load(b'{"version": 1, "rules": [null]}').to_contain_text("entry 1 is not a rule")
    load(b"Date,Amount").to_contain_text("is not a file of saved rules")
    visitor.go_to("Spending trends")
    assert json.loads(saved_rules(visitor)) == json.loads(released)


def test_two_years_show_the_trend_and_lead_on_to_independence(household):
    # 1,500 of each month's 2,000 is spent in the first year, and 500 in the second.
    lines = [
        (f"{year}-{month:02}-{day:02}", payee, amount)
        for year, spent in ((2022, -1500), (2023, -500))
        for month in range(1, 13)
        for day, payee, amount in ((1, "ACME", 2000), (28, "SHOP", spent))
    ]
    visitor = household(lines)
    visitor.enter(Months="24", Saved_from_pay="500")
    visitor.calculate()
    assert visitor.page.locator(".rates dd").all_inner_texts() == ["50%", "60%"]  # 1,500 of 2,500 with pay's share
    _, (_, rolling, year_before) = visitor.drawn_charts()
    assert (rolling[10:12], rolling[17], rolling[23]) == ([None, 25], 50, 75)
    assert year_before == [None] * 12 + [25] * 12

    visitor.press("How long would my money last?")
    expect(visitor.tile("Years to independence")).to_have_text("16.62")  # half of income, from nothing
    expect(visitor.notice).to_contain_text("Savings are 0 until you enter")
    [series] = visitor.drawn_charts()
    lower, given, higher, target = (points for points in series if points[1:])
    assert [path[2]["y"] for path in (lower, given, higher, target)] == [24_360, 24_600, 24_840, 300_000]
    visitor.enter(Savings="6000")
    visitor.go_to("Savings rate")
    visitor.press("The same, with what is saved from pay")
    expect(visitor.tile("Runway")).to_have_text("6 months")
    assert visitor.sent == {"savings": 6000, "monthly_spending": 1000, "monthly_saved": 1500}
