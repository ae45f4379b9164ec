import pytest

from tests.efficiency.messages import kinds, numbers_in
from tests.support.calls import faults, warning_codes
from tests.support.files import upload
from tests.support.statements import companyfacts, comparison, fact, fixes_of, report, uploads
from tests.support.workings import assert_workings_hold
from workings import calculate
from workings.core import limits
from workings.core.errors import TooLarge

NAME, DSO = "efficiency-comparison", "days_sales_outstanding"
ALPHA = ",2024-12-31,2025-12-31\nRevenue,800,900\nDebtors,105,111\n"  # 43.8 days


def panel(*receivables, years=(2024, 2025)):
    """On sales of 365, each company's DSO is its receivables."""
    rows = [f"C{at},{year}-12-31,365,{owed},{owed}" for at, owed in enumerate(receivables) for year in years]
    return "\n".join(["ticker,date,revenue,receivables,total assets", *rows])


def column(result, key, name=DSO):
    return [company[key][name] for company in result["companies"]]


def names(result):
    return [company["name"] for company in result["companies"]]


def test_companies_keep_their_order_and_equal_ratios_share_a_rank():
    result = comparison(panel(30, 10, "", 30, 50))
    assert column(result, "ratios") == [30, 10, None, 30, 50]
    assert column(result, "rank") == column(result, "rank", "asset_turnover") == [2, 1, None, 2, 4]
    assert (result["median"][DSO], result["median"]["days_inventory_outstanding"]) == (30, None)
    assert numbers_in(result) == [10, 50, 4, 30]  # the lowest, the highest, how many have it, and their median
    assert_workings_hold(result)


@pytest.mark.parametrize("retyped", ["NESTLÉ", "Nestle\u0301", "\uff2eestlé"])
def test_a_name_typed_another_way_is_the_same_company(retyped):
    table = f"company,year,revenue,receivables\nNestlé,2024,365,20\n{retyped},2025,365,40\nOther,2025,365,1"
    assert column(comparison(table), "ratios") == [30, None]
    assert names(comparison(table, companies=[retyped])) == ["Nestlé"]


def test_the_median_is_of_unrounded_ratios():
    assert comparison(panel(1.4, 2.3), decimals=0)["median"][DSO] == 2


def test_a_company_has_the_ratios_that_its_own_report_gives():
    rows = [f"C{at},{year},{900 + year * at},{year - 1900 + at}" for at in range(3) for year in range(2010, 2026)]
    text = "\n".join(["company,year,revenue,receivables", *rows])
    for year, index in ((2025, -1), (2014, 4)):
        own = [report(text, company=f"C{at}")["periods"][index]["ratios"] for at in range(3)]
        assert [company["ratios"] for company in comparison(text, year=year)["companies"]] == own


def test_statements_and_companyfacts_may_be_compared_in_any_currency():
    filer = companyfacts(
        Revenues={"JPY": [fact("2024-07-01/2025-06-30", 3650)]},
        AccountsReceivableNetCurrent={"JPY": [fact("2024-06-30", 100), fact("2025-06-30", 300)]},
    )
    files = [
        upload(ALPHA[:39], "i.csv", company="Alpha"),
        upload(filer, "f.json"),
        upload(ALPHA[:23] + ALPHA[39:], "b.csv", company="Alpha"),
    ]
    result = calculate(NAME, files=files)
    assert (names(result), column(result, "ratios")) == (["Alpha", "Example Inc."], [43.8, 20])
    assert warning_codes(result) == ["period_ends_differ"]


def test_files_that_name_no_company_go_by_their_own_names():
    files = [
        upload(ALPHA[:39], "acme_income.csv"),
        upload(ALPHA[:23] + ALPHA[39:], "Acme Balance Sheet 2025.csv"),
        upload(ALPHA, "best.csv"),
    ]
    result = calculate(NAME, files=files)
    assert (names(result), column(result, "ratios"), warning_codes(result)) == (
        ["acme", "best"],
        [43.8, 43.8],
        ["company_assumed"],
    )
    assert calculate(NAME, files=files, **fixes_of(result)[0]["set"])["warnings"] == []


def test_a_company_that_cannot_be_read_does_not_fail_the_others():
    result = comparison(panel(10, "1O"), "%PDF-1.4", f"Tied Ltd\n{ALPHA}Debtors,1,2")
    assert column(result, "ratios") == [10, None, None, None]
    assert ["reason" in company for company in result["companies"]] == [False, True, True, True]
    assert "'1O'" in result["companies"][1]["reason"]
    assert kinds(result) == {"company_left_out": "open"}
    assert warning_codes(result) == ["company_left_out"] * 3
    after = comparison(panel(10, "1O"), "%PDF-1.4", f"Tied Ltd\n{ALPHA}Debtors,1,2", **fixes_of(result)[0]["set"])
    assert column(after, "ratios") == [10, None, None, 43.8]


def test_a_year_that_a_company_lacks_is_its_reason():
    result = comparison(panel(10), f"Old Ltd\n{ALPHA.replace('202', '201')}", year=2025)
    assert "2025" in result["companies"][1]["reason"]
    assert list(faults(NAME, files=uploads(panel(10)), year=2030)) == ["year"]


def test_companies_keeps_only_some_in_the_order_asked():
    assert names(comparison(panel(1, 2, 3), companies=["c2", "C0"])) == ["C2", "C0"]
    assert warning_codes(comparison(panel(10, 20, 30), companies=["C2", "Zeta"])) == ["unknown_name"]
    assert list(faults(NAME, files=uploads(panel(1)), companies=["Zeta"])) == ["companies"]


def test_odd_spaces_and_a_grand_total_make_no_more_companies():
    panel = "Company,Year,Sales,Debtors\nA\xa0Co,2024,800,105\nA  Co,2025,900,111\nTotal,,1700,216"
    result = comparison(panel)
    assert [(each["name"], each["ratios"]["days_sales_outstanding"]) for each in result["companies"]] == [
        ("A Co", 43.8)
    ]
    assert result["warnings"] == []


def test_tickers_that_look_alike_stay_apart():
    text = panel(1, 2, 3).replace("C0", "BRK").replace("C1", "BRK CO").replace("C2", "CO")
    assert names(comparison(text)) == ["BRK", "BRK CO", "CO"]


@pytest.mark.parametrize("row", ["{0},{1},{2},{2}", "{1},{0},{2},{2}"])
def test_a_ticker_like_a_quarter_beside_amounts_like_dates_is_no_header(row):
    sales, companies = ("revenue", 36500), {"ABC": 20000, "T100": 30000, "Q124": 40000}
    lines = [(x, *line) for x, owed in companies.items() for line in (sales, ("receivables", owed))]
    header = row.format("ticker", "item", "{}").format(2024, 2025)
    result = comparison("\n".join([header, *(row.format(*line) for line in lines)]))
    assert (names(result), column(result, "ratios")) == (["ABC", "T100", "Q124"], [200, 300, 400])


def test_what_many_companies_share_is_said_once():
    result = comparison(panel(*range(11, 41), years=[2025]), frequency="annual")
    assert kinds(result) == {"no_opening_balance": "assumed"}
    assert (result["inputs"]["basis"], result["median"][DSO]) == ("ending", 25.5)


def test_periods_of_different_lengths_are_warned_of():
    files = (panel(1), f"Q Ltd\n{ALPHA.replace('2024-12-31', '2025-09-30')}")
    (fix,) = fixes_of(comparison(*files), "frequency_differs")
    assert not {"frequency_differs", "company_left_out"} & set(warning_codes(comparison(*files, **fix["set"])))


def test_too_many_companies_are_over_a_stated_limit_unless_some_are_chosen():
    text = panel(*[1] * (limits.COMPANIES + 1))
    with pytest.raises(TooLarge, match="1,001"):
        comparison(text)
    assert names(comparison(text, companies=["C1000"])) == ["C1000"]
