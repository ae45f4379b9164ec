"""A comparison ranks only what is like for like, and gives one company's gaps to the others."""

import pytest

from tests.efficiency.messages import kinds
from tests.support.calls import faults
from tests.support.files import upload
from tests.support.workings import assert_workings_hold
from workings import calculate
from workings.efficiency.ratios import CASH_CYCLE, DIO, DPO, DSO

NAME, TURNOVER = "efficiency-comparison", "working_capital_turnover"


def firm(name, receivables=400, inventory=300, payables=150, label="Accounts payable", current=900):
    """A day of its sales is 10, and a day of its costs 5."""
    rows = {"Revenue": 3650, "Cost of sales": 1825, "Accounts receivable": receivables, "Inventory": inventory}
    rows |= {"Current assets": current, label: payables, "Current liabilities": 1000}
    lines = [",2024-12-31,2025-12-31", *(f"{row},{value},{value}" for row, value in rows.items())]
    return upload("\n".join(lines), f"{name}.csv", company=name)


def compare(*files, **options):
    result = calculate(NAME, files=list(files), **options)
    assert_workings_hold(result)
    return result


def ranks(result, name):
    return [company["rank"][name] for company in result["companies"]]


def test_a_gap_is_to_the_median_of_the_others_and_its_cash_is_negative_where_the_subject_is_ahead():
    others = [firm("B", 200, 300, 100), firm("C", 300, 400, 200), firm("D", 600, 500, 250)]
    result = compare(others[0], firm("Acme", 800, 300, 150), *others[1:], subject="acme")
    assert result["subject"] == "Acme"
    assert {name: (gap["days"], gap["cash"]) for name, gap in result["gaps"].items()} == {
        DSO: (50, 500),  # 80 days against 30
        DIO: (-20, -100),  # 60 against 80
        DPO: (-10, 50),  # 30 against 40: paying as late as they do would keep cash
    }


def test_a_subject_must_be_one_of_the_companies_and_needs_others():
    assert list(faults(NAME, files=[firm("A"), firm("B")], subject="Zeta")) == ["subject"]
    alone = compare(firm("A"), subject="A")
    assert (alone["gaps"][DSO]["days"], f"gaps.{DSO}.days" in alone["missing"]) == (None, True)


@pytest.mark.parametrize("name", [DPO, "payables_turnover", CASH_CYCLE])
def test_payables_that_include_accruals_are_shown_but_not_ranked_beside_plain_ones(name):
    wide = firm("C", payables=900, label="Accounts payable and accrued expenses")
    result = compare(firm("A", payables=100), firm("B", payables=200), wide, subject="C")
    assert (ranks(result, name), ranks(result, DSO)) == ([2, 1, None], [1, 1, 1])
    assert result["companies"][2]["ratios"][DPO] == 180
    assert (result["median"][DPO], result["gaps"][DPO]["days"]) == (30, None)
    assert name in result["companies"][2]["not_ranked"]
    assert kinds(result)["not_like_for_like"] == "caveat"


def test_payables_that_all_include_accruals_are_like_for_like():
    label = "Accounts payable and accrued expenses"
    assert ranks(compare(firm("A", payables=100, label=label), firm("B", payables=200, label=label)), DPO) == [2, 1]


def test_a_turnover_of_negative_working_capital_is_in_no_rank_or_median():
    result = compare(firm("A", current=1365), firm("B", current=1730), firm("C", current=900))
    assert [company["ratios"][TURNOVER] for company in result["companies"]] == [10, 5, -36.5]
    assert (ranks(result, TURNOVER), result["median"][TURNOVER]) == ([1, 2, None], 7.5)
