"""From a bank's download to the true savings rate, and on to what it means."""

import json
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.heavy.browser.visitor import PHONE, SAMPLES, bank_file, register

RELEASED_RULES = Path(__file__).parents[2] / "release/saved_rules_1.json"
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


@pytest.fixture
def household(visit):
    def opened(lines=LINES, **options):
        visitor = visit("savings-rate", **options)
        visitor.choose_files(**{"bank.csv": bank_file(lines)})
        visitor.unfold("Payees and months")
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


def test_two_downloads_give_the_true_rate_at_once_and_each_judgement_can_be_reversed(visit):
    visitor = visit("savings-rate")
    visitor.choose_files(**{name: (SAMPLES / name).read_bytes() for name in ("checking.csv", "card.csv")})
    expect(visitor.tile("Savings rate")).to_have_text("40%")  # of 12,000: 4,500 rent, 300 power and 2,400 on the card
    expect(visitor.state).to_have_text("Result")
    expect(visitor.page.locator(".doubts")).to_have_count(0)
    assumed = visitor.page.locator(".judged li")
    expect(assumed.filter(has_not=visitor.page.locator("button"))).to_have_count(0)
    assumed.filter(has_text="VANGUARD").get_by_role("button").first.click()
    expect(visitor.tile("Savings rate")).to_have_text("25%")  # 1,800 more is spent
    visitor.unfold("Payees and months")
    count(visitor, "VANGUARD BUY", "Saving", "40%")


def test_the_bank_samples_give_the_rate_of_the_same_households_register(visit):
    visitor = visit("savings-rate")
    visitor.try_sample("Try a YNAB sample")
    spent = visitor.tile("Spending")
    with_categories = spent.inner_text().strip(), visitor.tile("Savings rate").inner_text().strip()
    visitor.press("Start empty")
    visitor.try_sample("Try bank samples")
    expect(spent).to_have_text(with_categories[0])
    expect(visitor.tile("Savings rate")).to_have_text(with_categories[1])


def test_a_rate_names_the_largest_payees_and_leads_to_the_categories_of_the_same_files(household):
    visitor = household()
    largest = visitor.page.get_by_role("group", name="Where most of it went").locator("tbody tr")
    expect(largest).to_have_text(["OAK RENT2−2,000", "ZED HOLDINGS2−1,200", "UBER EATS2−600", "UBER2−200"])
    visitor.press("See it by category, and what recurs")
    expect(visitor.page.locator("h1")).to_have_text("Spending trends")
    expect(visitor.tile("Spending")).to_have_text("−4,000")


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
    expect(meter).to_contain_text("It was 80%.")
    visitor.calculate()
    expect(visitor.tile("Savings rate")).to_have_text("74%")


def test_a_payees_choice_takes_its_refund_too(household):
    visitor = household([*LINES, ("2024-02-25", "OAK RENT", 1000)])
    expect(visitor.tile("Savings rate")).to_have_text("70%")  # 3,000 of 10,000 is spent
    count(visitor, "OAK RENT", "Transfer", "80%")


def test_a_choice_that_joins_two_rows_leaves_the_focus_where_an_arrow_key_changes_nothing(household):
    visitor = household()
    visitor.press("Feb 2024")
    count(visitor, "ZED HOLDINGS on 10 Feb", "Saving", "66%")
    choice(visitor, "ZED HOLDINGS").last.focus()
    visitor.page.keyboard.press("ArrowDown")  # from spending to saving
    expect(visitor.tile("Savings rate")).to_have_text("72%")
    expect(visitor.page.locator(".counted .name:focus")).to_have_count(1)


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
    visitor.unfold("Payees and months")
    visitor.press("Jan 2024")
    count(visitor, "Landlord on 15 Jan", "Left out", "75%")  # only February's 1,000 of 4,000 is spent


def categorise(visitor, payee, category):
    visitor.go_to("Spending trends")
    visitor.open_evidence()
    visitor.page.get_by_label(f"Category of {payee}", exact=True).first.select_option(label="Another…")
    visitor.page.keyboard.type(f"{category}\n")
    visitor.settled()


def test_a_guess_is_marked_and_its_correction_holds_next_month(visit):
    visitor = visit("spending-trends", **PHONE)
    visitor.choose_files(**{"bank.csv": bank_file(LINES)})
    visitor.press("Correct a payee’s category")
    row = visitor.page.locator(".counted li", has_text="UBER EATS")
    expect(row).to_be_in_viewport()
    expect(row.locator(".badge")).to_have_text("Guessed")
    row.get_by_label("Category of").select_option("Groceries")
    expect(row.locator(".badge")).to_have_text("Your rule")

    later = visit("spending-trends")
    march = bank_file((f"2024-03-{day:02}", *rest) for day, *rest in MONTH)
    later.choose_files(**{"rules.json": saved_rules(visitor), "march.csv": march})
    later.open_evidence()
    expect(later.row("Categories", "Groceries").first).to_have_text("−300")


def test_rules_go_to_spending_trends_gain_a_category_and_are_saved_for_next_month(household, visit):
    visitor = household()
    count(visitor, "ZED HOLDINGS", "Saving")
    categorise(visitor, "OAK RENT", "Our flat")
    expect(visitor.tile("Spending")).to_have_text("−2,800")
    expect(visitor.row("Categories", "Our flat").first).to_have_text("−2,000")
    content = saved_rules(visitor)
    assert (json.loads(content)["version"], json.loads(content)["rules"]) == (
        2,
        [
            {"payee": "ZED HOLDINGS", "direction": "out", "treat_as": "saving"},
            {"payee": "OAK RENT", "category": "Our flat"},
        ],
    )

    later = visit("savings-rate")
    march = bank_file((f"2024-03-{day:02}", *rest) for day, *rest in MONTH)
    later.choose_files(**{"rules.json": content, "march.csv": march})
    expect(later.tile("Savings rate")).to_have_text("65%")  # 1,400 of 4,000 is spent


def test_a_corrected_cheque_and_a_files_date_order_hold_for_a_download_with_another_name(visit):
    lines = [(f"{day:02}/{month:02}/2024", *rest) for month in (1, 2) for day, *rest in MONTH[:4]]
    content = bank_file([*lines, ("09/02/2024", "CHECK 1043", -2000)])
    visitor = visit("savings-rate")
    visitor.choose_files(**{"february.csv": content})
    visitor.apply("as 2 January")
    visitor.unfold("Payees and months")
    visitor.press("Feb 2024")
    count(visitor, "CHECK 1043 on 9 Feb", "Saving", "57.5%")  # 3,400 of 8,000 is spent
    saved = saved_rules(visitor)
    assert [account["date_order"] for account in json.loads(saved)["known_accounts"]] == ["dmy"]

    later = visit("savings-rate")
    later.choose_files(**{"rules.json": saved, "download (7).csv": content})
    expect(later.tile("Savings rate")).to_have_text("57.5%")


def test_a_payees_rule_takes_no_longer_name_that_contains_it(household):
    visitor = household([*LINES, ("2024-02-03", "RENT", -200), ("2024-02-04", "PARENTS MAGAZINE", -300)])
    count(visitor, "RENT", "Left out", "57%")  # 4,300 of 10,000 is spent, the magazine and the oak's rent included
    assert len(visitor.sent["rules"]) == 1


def test_loaded_rules_win_over_a_choice_made_here_and_say_so(household):
    visitor = household()
    count(visitor, "ZED HOLDINGS", "Left out", "72%")
    rules = [{"payee": "ZED HOLDINGS", "direction": "out", "treat_as": "spending"}]
    visitor.choose_files(**{"rules.json": json.dumps({"version": 2, "rules": rules}).encode()})
    expect(visitor.tile("Savings rate")).to_have_text("60%")
    expect(visitor.page.locator(".notice.caution")).to_contain_text("ZED HOLDINGS")


def test_a_payee_put_in_savings_counts_as_saved_and_can_still_be_corrected(household):
    visitor = household()
    categorise(visitor, "ZED HOLDINGS", "Savings")
    expect(visitor.tile("Spending")).to_have_text("−2,800")
    visitor.go_to("Savings rate")
    visitor.open_evidence()
    expect(choice(visitor, "ZED HOLDINGS")).to_have_value("saving")
    count(visitor, "ZED HOLDINGS", "Spending", "60%")


def test_a_payee_that_a_rule_took_out_of_the_spending_can_be_brought_back_there(household):
    visitor = household()
    categorise(visitor, "ZED HOLDINGS", "Savings")
    visitor.press("Remove the rule for ZED HOLDINGS")
    expect(visitor.tile("Spending")).to_have_text("−4,000")


def test_no_button_removes_rules_while_a_sign_is_in_doubt(visit):
    bank = bank_file([("2024-03-01", "ACME PAYROLL", 2000), ("2024-03-30", "RENT", -700)])
    unsigned = bank_file([("2024-03-02", "ZED", 100), ("2024-03-29", "OAK", 200)])
    rules = json.dumps({"version": 2, "rules": [{"payee": "OAK", "direction": "in", "treat_as": "excluded"}]})
    visitor = visit("savings-rate")
    visitor.choose_files(**{"bank.csv": bank, "other.csv": unsigned, "rules.json": rules.encode()})
    expect(visitor.state).to_have_text("Provisional result")
    unmatched = visitor.page.locator(".caveats li", has_text="OAK")
    expect(unmatched).to_be_visible()
    expect(unmatched.get_by_role("button")).to_have_count(0)
    visitor.apply("are money in")
    expect(visitor.tile("Income")).to_have_text("2,100")  # the rule was a good one


def test_a_shops_category_takes_its_refunds(household):
    visitor = household([*LINES, ("2024-02-05", "COAT SHOP", -300), ("2024-02-15", "COAT SHOP", 100)])
    categorise(visitor, "COAT SHOP", "Clothes")
    expect(visitor.row("Categories", "Clothes").first).to_have_text("−200")


def test_leaving_out_one_leg_of_a_card_payment_does_not_make_the_other_income(visit):
    visitor = visit("savings-rate")
    visitor.choose_files(**{name: (SAMPLES / name).read_bytes() for name in ("checking.csv", "card.csv")})
    visitor.unfold("Payees and months")
    count(visitor, "CREDIT CARD AUTOPAY", "Left out", "40%")
    expect(visitor.tile("Income")).to_have_text("12,000")


def test_equal_months_have_no_best_and_no_worst(household):
    visitor = household(LINES[:-1])
    for title in ("Best month", "Worst month"):
        expect(visitor.tile(title).locator(".amount")).to_have_text("—")


def test_the_command_lines_rules_load_once_and_other_files_are_refused(visit):
    def load(content):
        with visitor.page.expect_file_chooser() as chooser:
            visitor.press("Load rules")
        chooser.value.set_files({"name": "mine.json", "mimeType": "", "buffer": content})
        return expect(visitor.notice)

    visitor, released = visit("savings-rate"), RELEASED_RULES.read_bytes()
    load(released).to_have_text("Loaded 6 rules from mine.json.")
    load(json.dumps(json.loads(released)["rules"]).encode()).to_contain_text("no rule that is not here already")
    load(b'{"version": 3, "rules": []}').to_contain_text("A newer Workings")
    load(b'{"version": 1, "rules": [null]}').to_contain_text("entry 1 is not a rule")
    load(b"Date,Amount").to_contain_text("is not a file of saved rules")
    visitor.go_to("Spending trends")
    assert json.loads(saved_rules(visitor))["rules"] == json.loads(released)["rules"]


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
