"""A firm that buys few goods still has a DPO and a cash cycle."""

import pytest

from tests.efficiency.messages import kinds
from tests.support.statements import fixes_of, ratio
from tests.support.workings import assert_workings_hold
from workings import calculate
from workings.efficiency.ratios import CASH_CYCLE, DIO, DPO

BALANCES = {"receivables": 400, "payables": 150, "inventory": 0}


def run(flows, balances=BALANCES, **options):
    periods = [{"end": "2024-12-31"} | balances, {"end": "2025-12-31", "revenue": 3650} | balances | flows]
    result = calculate("efficiency-report", periods=periods, **options)
    assert_workings_hold(result)
    return result


def latest(result, *names):
    return [ratio(result, name)[-1] for name in names]


def test_with_no_stock_and_few_goods_payables_are_for_all_the_costs():
    flows = {"cogs": 50, "operating_expenses": 1775}
    result = run(flows)
    assert latest(result, DPO, CASH_CYCLE) == [30, 10]  # 365 × 150 ÷ 1825, and 40 less that
    assert kinds(result) == {"payables_not_for_goods": "assumed"}
    reversed_ = run(flows, **fixes_of(result)[0]["set"])
    assert (latest(reversed_, DPO), reversed_["warnings"]) == ([1095], [])


def test_with_stock_and_few_goods_it_is_open():
    flows, balances = {"cogs": 365, "operating_expenses": 1460}, BALANCES | {"inventory": 20}
    result = run(flows, balances)
    assert (latest(result, DPO), kinds(result)) == ([150], {"payables_not_for_goods": "open"})
    assert " 30 " in result["message"]
    settled = [run(flows, balances, **fix["set"]) for fix in fixes_of(result)]
    assert [(*latest(each, DPO), each["provisional"]) for each in settled] == [(150, False), (30, False)]


@pytest.mark.parametrize(("pay", "days", "kind"), [({}, 150, "open"), ({"pay": 365}, 37.5, "assumed")])
def test_where_goods_are_a_fifth_of_the_costs_it_depends_on_whether_pay_is_shown(pay, days, kind):
    result = run({"cogs": 365, "operating_expenses": 1460} | pay)
    assert (latest(result, DPO), kinds(result)) == ([days], {"payables_not_for_goods": kind})


def test_no_supplier_is_owed_for_pay_or_depreciation():
    assert latest(run({"cogs": 50, "operating_expenses": 3000, "pay": 1200, "depreciation": 25}), DPO) == [30]


@pytest.mark.parametrize("flows", [{}, {"cogs": 0}])
def test_a_firm_with_no_stock_and_no_cost_of_goods_has_a_cycle(flows):
    assert latest(run(flows | {"operating_expenses": 1825}), DIO, DPO, CASH_CYCLE) == [0, 30, 10]


@pytest.mark.parametrize("flows", [{"cogs": 730}, {"cogs": 50, "purchases": 730}])
def test_goods_that_are_a_large_part_or_stated_purchases_are_the_measure(flows):
    result = run(flows | {"operating_expenses": 1000})
    assert (latest(result, DPO), result["warnings"]) == ([75], [])
