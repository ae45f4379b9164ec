"""The single ratios and the report against FinanceToolkit's formulas, which are pure and fetch nothing."""

import random

import pandas as pd
import pytest
from financetoolkit.ratios import efficiency_model as oracle

from workings import calculate
from workings.efficiency.items import BALANCES, FLOWS

CLOSE = {"rel": 1e-9, "abs": 1e-9}
SINGLES = {
    "asset_turnover": ("net_sales", "revenue", "total_assets"),
    "fixed_asset_turnover": ("net_sales", "revenue", "net_fixed_assets"),
    "inventory_turnover": ("cogs", "cogs", "inventory"),
    "receivables_turnover": ("net_credit_sales", "credit_sales", "receivables"),
    "payables_turnover": ("cogs_or_purchases", "purchases", "payables"),
    "working_capital_turnover": ("net_sales", "revenue", "working_capital"),
    "days_inventory_outstanding": ("cogs", "cogs", "inventory"),
    "days_sales_outstanding": ("net_credit_sales", "credit_sales", "receivables"),
    "days_payables_outstanding": ("cogs_or_purchases", "purchases", "payables"),
}


def seeded_statements(seed, spacing):
    generator = random.Random(seed)
    ends = pd.date_range("2001-01-01", periods=24, freq=spacing).strftime("%Y-%m-%d")
    return pd.DataFrame({item: [generator.randint(1, 10**9) for _ in ends] for item in FLOWS + BALANCES}, index=ends)


def with_working_capital(frame):
    return frame.assign(working_capital=frame.current_assets - frame.current_liabilities)


def expected_ratios(flows, balances, days):
    balances = with_working_capital(balances)
    dio = oracle.get_days_of_inventory_outstanding(balances.inventory, flows.cogs, days)
    dso = oracle.get_days_of_sales_outstanding(balances.receivables, flows.credit_sales, days)
    dpo = oracle.get_days_of_accounts_payable_outstanding(flows.purchases, balances.payables, days)
    ratios = {
        "asset_turnover": oracle.get_asset_turnover_ratio(flows.revenue, balances.total_assets),
        "fixed_asset_turnover": oracle.get_fixed_asset_turnover(flows.revenue, balances.net_fixed_assets),
        "inventory_turnover": oracle.get_inventory_turnover_ratio(flows.cogs, balances.inventory),
        "receivables_turnover": oracle.get_receivables_turnover(balances.receivables, flows.credit_sales),
        "payables_turnover": oracle.get_accounts_payables_turnover_ratio(flows.purchases, balances.payables),
        "working_capital_turnover": oracle.get_working_capital_turnover_ratio(flows.revenue, balances.working_capital),
        "days_inventory_outstanding": dio,
        "days_sales_outstanding": dso,
        "days_payables_outstanding": dpo,
        "operating_cycle": oracle.get_operating_cycle(dio, dso),
        "cash_conversion_cycle": oracle.get_cash_conversion_cycle(dio, dso, dpo),
        "operating_ratio": oracle.get_operating_ratio(flows.operating_expenses, flows.cogs, flows.revenue),
        "sga_to_revenue": oracle.get_sga_to_revenue_ratio(flows.sga, flows.revenue),
        "cash_conversion_efficiency": oracle.get_cash_conversion_efficiency(flows.operating_cash_flow, flows.revenue),
    }
    return pd.DataFrame(ratios)


@pytest.mark.parametrize("seed", range(5))
@pytest.mark.parametrize("basis", ["average", "ending"])
@pytest.mark.parametrize(
    ("spacing", "options", "window", "days"),
    [
        ("YE", {}, 1, 365),
        ("QE", {}, 1, 365 / 4),
        ("ME", {}, 1, 365 / 12),
        ("QE", {"frequency": "ttm"}, 4, 365),
        ("ME", {"frequency": "ttm"}, 12, 365),
    ],
)
def test_a_report_on_a_file_agrees_in_every_ratio_change_and_null(seed, basis, spacing, options, window, days):
    frame = seeded_statements(seed, spacing)
    balances = (frame + frame.shift(window)) / 2 if basis == "average" else frame
    expected = expected_ratios(frame.rolling(window).sum(), balances, days)
    text = (frame if seed % 2 else frame.T).to_csv()
    result = calculate("efficiency-report", files=[{"name": "s", "text": text}], basis=basis, decimals=10, **options)
    for key, table in (("ratios", expected), ("change", expected.diff())):
        assert [period[key] for period in result["periods"]] == [
            {name: None if pd.isna(value) else pytest.approx(value, **CLOSE) for name, value in row.items()}
            for _, row in table.iterrows()
        ]


@pytest.mark.parametrize("seed", range(5))
def test_the_single_calculators_agree(seed):
    frame = seeded_statements(seed, "YE")
    expected = expected_ratios(frame, frame.rolling(2).mean(), 365).to_dict("records")
    years = with_working_capital(frame).to_dict("records")
    for before, year, ratios in zip(years, years[1:], expected[1:], strict=False):
        given = {
            name: {field: year[flow], f"begin_{balance}": before[balance], f"end_{balance}": year[balance]}
            for name, (field, flow, balance) in SINGLES.items()
        }
        given["operating_cycle"] = {
            "dso": ratios["days_sales_outstanding"],
            "dio": ratios["days_inventory_outstanding"],
        }
        given["cash_conversion_cycle"] = given["operating_cycle"] | {"dpo": ratios["days_payables_outstanding"]}
        for name, inputs in given.items():
            result = calculate(name.replace("_", "-"), **inputs, decimals=10)
            assert result[name] == pytest.approx(ratios[name], **CLOSE)
