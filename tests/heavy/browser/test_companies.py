"""A company's periods, and companies side by side."""

from playwright.sync_api import expect

QUARTERS = b"""Item,2023-09-30,2023-12-31,2024-03-31,2024-06-30,2024-09-30,2024-12-31
Revenue,365,365,365,365,365,730
Net income,36.5,36.5,36.5,36.5,36.5,146
Accounts receivable,120,120,120,120,120,600
Total assets,1460,1460,1460,1460,1460,1460
Total equity,365,365,365,365,365,365
"""


def statement(receivables, label="Accounts receivable"):
    """A day's sales are 10, so DSO is a tenth of the receivables."""
    return f"Item,2023-12-31,2024-12-31\nRevenue,3650,3650\n{label},{receivables},{receivables}\n".encode()


def test_a_quarter_is_set_against_the_year_before_and_starts_a_cash_release(visit):
    visitor = visit("efficiency-report")
    visitor.choose_files(**{"quarters.csv": QUARTERS})
    # 91.25 × 360 ÷ 730, against 91.25 × 120 ÷ 365; and 600 of the quarter's 730 is 75 of its days.
    expect(visitor.tile("Days sales outstanding")).to_have_text("45 daysUp 15 on a year before")
    expect(visitor.tile("Countback DSO")).to_have_text("75 days")
    visitor.open_evidence()
    on_year = visitor.row("Change from a year before", "Days sales outstanding")
    expect(on_year.last).to_have_text("15")
    for name, value in (("Net margin", "20%"), ("Equity multiplier", "4"), ("Return on equity", "40%")):
        expect(visitor.row("DuPont", name).last).to_have_text(value)

    visitor.page.get_by_role("combobox", name="Period").select_option("2024-09-30")
    expect(visitor.tile("Days sales outstanding")).to_contain_text("30 days")
    expect(visitor.conclusion).to_contain_text("2024-09-30, DSO is 30 days")
    visitor.press("What would better terms free up?")
    visitor.enter(Target_DSO="20")
    visitor.calculate()
    assert visitor.sent == {
        "revenue": 365,
        "dso": 30,
        "days_in_period": 91.25,
        "target_dso": 20,
        "period": "2024-09-30",
    }
    expect(visitor.tile("Cash released, once")).to_have_text("40")  # 10 days at 4 a day


def test_files_are_given_their_companies_and_rows_and_compared_in_a_table_and_a_chart(visit):
    visitor = visit()
    visitor.page.get_by_role("link", name="How do these companies compare?").click()
    owed = statement(100, "Owed by shops") + b"Owed by others,100,100\nTotal assets,900,900\n"
    visitor.choose_files(**{"one.csv": statement(500), "two.csv": statement(300), "three.csv": owed})
    for field, name in zip(visitor.field("Company").all(), ("Slow", "Fair", "Quick"), strict=True):
        field.fill(name)
    visitor.form.get_by_text("Options for this file").last.click()
    visitor.field("What to add to Rows").select_option(label="Closing trade receivables")
    visitor.press("Add")
    visitor.page.keyboard.type("Owed by shops\nOwed by others")
    visitor.calculate()
    expect(visitor.page.get_by_role("columnheader").filter(has_text="2024")).to_contain_text(["Slow", "Fair", "Quick"])
    expect(visitor.row("Ratios", "Days sales outstanding")).to_have_text(["50 rank 3", "30 rank 2", "20 rank 1", "30"])
    assert visitor.drawn_charts() == [[[20, 30, 50, None], [None, None, None, 30]]]
    visitor.page.get_by_label("Rank by").select_option("receivables_turnover")
    assert visitor.drawn_charts()[0][0] == [18.25, 12.17, 7.3, None]


def test_many_companies_are_listed_by_rank_under_their_median(visit):
    rows = [f"Firm {n},{year},3650,{10 * n}" for n in range(41, 0, -1) for year in (2023, 2024)]
    visitor = visit("efficiency-comparison")
    visitor.choose_files(**{"panel.csv": "\n".join(["company,year,revenue,receivables", *rows]).encode()})
    expect(visitor.page.get_by_role("rowheader").nth(1)).to_have_text("Firm 12024")
    expect(visitor.row("Ratios", "Median").last).to_have_text("21")
    assert visitor.drawn_charts()[0][0] == [*range(1, 26), None]
    visitor.unfold("Show the other 11 rows")
    expect(visitor.row("Ratios", "Firm 41").last).to_have_text("41 rank 41")


def test_one_company_is_set_against_the_others_in_days_and_in_cash(visit):
    visitor = visit("efficiency-comparison")
    visitor.choose_files(**{"slow.csv": statement(500), "fair.csv": statement(300), "quick.csv": statement(100)})
    visitor.page.get_by_label("Set against the others").select_option("slow")
    expect(visitor.row("Gaps", "DSO")).to_have_text(["20", "30", "300"])


def test_a_frequency_goes_with_its_file(visit):
    visitor = visit("efficiency-report")
    visitor.choose_files(**{"quarters.csv": QUARTERS})
    visitor.unfold("More options")
    visitor.field("Frequency").select_option("quarterly")
    visitor.calculate()
    visitor.form.get_by_role("button", name="Remove").click()
    visitor.choose_files(**{"years.csv": statement(500)})
    assert "frequency" not in visitor.sent
    expect(visitor.tile("Days sales outstanding")).to_contain_text("50 days")


def test_a_release_shows_every_target_and_no_saving_without_a_rate(visit):
    visitor = visit("cash-release")
    expect(visitor.tile("Financing saved each year")).to_have_text("6,400")
    visitor.enter(Target_DIO="50", Cost_of_capital="")
    visitor.calculate()
    expect(visitor.tile("From inventory, once")).to_have_text("50,000")  # 10 days at 5,000
    expect(visitor.tile("Financing saved each year")).to_have_count(0)


def test_a_release_starts_from_unrounded_days_counted_back_where_sales_are_seasonal(visit):
    seasonal = b"""Acme Ltd
Item,2023-12-31,2024-03-31,2024-06-30,2024-09-30,2024-12-31
Revenue,900,300,200,300,900
Accounts receivable,400,100,100,100,400
"""
    visitor = visit("efficiency-report")
    visitor.choose_files(**{"quarters.csv": seasonal})
    visitor.press("What would better terms free up?")
    expect(visitor.conclusion).to_contain_text("Each day off DSO")
    dso = 40.5555555556  # 91.25 × 400 ÷ 900
    assert visitor.sent == {
        "revenue": 900,
        "dso": dso,
        "days_in_period": 91.25,
        "company": "Acme Ltd",
        "period": "2024-12-31",
    }
