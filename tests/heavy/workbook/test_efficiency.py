from tests.efficiency.test_cash_bridge import AFTER, BEFORE
from tests.efficiency.test_invoice_ageing import INVOICES
from tests.heavy.workbook.live import Edit, assert_live, seeded
from tests.support.statements import uploads
from workings.core.calendar import month_end
from workings.efficiency.items import ITEMS, STAND_INS

REPORT, COMPARISON = "efficiency-report", "efficiency-comparison"
SIZES = {"revenue": 900, "cogs": 600, "total_assets": 1500, "current_assets": 700, "net_income": 40}


def periods(count, months):
    items = [item for item in ITEMS if item not in STAND_INS]
    return [
        {"end": str(month_end(2022, months * (at + 1)))}
        | {item: SIZES.get(item, 100 + 9 * len(item)) + 17 * (at % 5) + at for item in items}
        for at in range(count)
    ]


def every_figure(inputs):
    return [f"periods.{at}.{item}" for at, each in enumerate(inputs["periods"]) for item in each if item != "end"]


def test_every_figure_moves_its_own_period_and_the_next(tmp_path):
    requests = [
        {"periods": periods(4, 12)},
        {"periods": periods(3, 12), "basis": "ending", "decimals": 4},
        {"periods": periods(7, 3), "day_count": "actual"},
        {"periods": periods(14, 1)},
        {"periods": periods(7, 3), "frequency": "ttm"},
        {"periods": periods(6, 3), "frequency": "ttm", "basis": "all_dates"},
    ]
    assert_live([Edit(REPORT, each, seeded(each, every_figure(each), 1)) for each in requests], tmp_path)


def test_a_ratio_turns_to_null_and_back(tmp_path):
    years, quarters = {"periods": periods(3, 12)}, {"periods": periods(6, 3)}
    emptied = {"periods.0.inventory": 0, "periods.1.inventory": 0, "periods.2.revenue": 0, "periods.2.equity": -900}
    lacking = {"periods": periods(3, 12), "payables_against": "cost_of_sales"}
    del lacking["periods"][1]["payables"]
    lacking["periods"][2] |= {"cogs": 0, "credit_sales": 500}
    edits = [
        Edit(REPORT, years, emptied),
        Edit(
            REPORT,
            lacking,
            {"periods.1.payables": 80, "periods.2.cogs": 500, "periods.2.credit_sales": 300},
            skip=("periods.1.figures.payables",),
        ),
        Edit(REPORT, quarters, {"periods.1.receivables": 5000, "periods.5.receivables": 2500, "periods.4.revenue": 0}),
    ]
    assert_live(edits, tmp_path)


def test_a_files_figures_are_inputs_by_the_results_periods(tmp_path):
    text = "In thousands\n,2025,2024,2023\nRevenue,900,800,700\nCOGS,660,600,500\nInventory,154,{},90"
    edits = [
        Edit(
            REPORT,
            {"files": uploads(text.format(110))} | more,
            {path: value * 1000},
            {"files": uploads(text.format(value))} | more,
        )
        for value in (200, -5)
        for path, more in (("periods.1.inventory", {}), ("periods.0.inventory", {"last_periods": 2}))
    ]
    assert_live(edits, tmp_path)


def test_a_companys_figure_moves_the_medians_and_ranks(tmp_path):
    def request(owed, sales):
        rows = [
            f"A,2024,800,600,{owed},90",
            "A,2025,900,660,111,97",
            "B,2024,400,300,30,40",
            f"B,2025,{sales},330,34,48",
        ]
        rows += ["C,2024,1,1,60,", "C,2025,700,500,70,", "D,2025,x,,,"]
        return {"files": uploads("\n".join(["company,year,revenue,cogs,receivables,payables", *rows]))}

    edits = [
        Edit(COMPARISON, request(105, 450), {"companies.0.opening.receivables": 5}, request(5, 450)),
        Edit(COMPARISON, request(105, 450), {"companies.1.revenue": 0}, request(105, 0)),
        Edit(COMPARISON, request(105, 0), {"companies.1.revenue": 100}, request(105, 100)),
    ]
    assert_live(edits, tmp_path)


def test_a_target_that_was_left_out_can_be_typed_in(tmp_path):
    today = {"revenue": 3_650_000, "cogs": 1_825_000, "dso": 45, "dio": 60, "target_dso": 40}
    edits = [
        Edit("cash-release", today, {"target_dio": 50, "cost_of_capital_percent": 8}),
        Edit("cash-release", today, {"dio": 70, "dso": 50}),
        Edit("cash-release", {"revenue": 3_650_000, "dso": 45, "target_dso": 40}, {"target_dso": 47}),
    ]
    assert_live(edits, tmp_path)


def test_gaps_follow_an_edit_though_a_company_in_the_middle_was_left_out(tmp_path):
    def request(owed, current):
        rows = [f"A,{year},730,365,{owed},40,{current},50" for year in (2024, 2025)] + ["B,2025,x,,,,,"]
        rows += [
            f"{name},{year},365,365,{days},9,90,50" for name, days in (("C", 20), ("D", 30)) for year in (2024, 2025)
        ]
        header = "company,year,revenue,cogs,receivables,payables,current assets,current liabilities"
        return {"files": uploads("\n".join([header, *rows])), "subject": "A", "basis": "ending"}

    changes = {"companies.0.receivables": 10, "companies.0.current_assets": 20}
    assert_live([Edit(COMPARISON, request(100, 80), changes, request(10, 20))], tmp_path)


def test_a_service_firms_costs_move_its_dpo(tmp_path):
    balances = {"receivables": 400, "payables": 150, "inventory": 0}
    flows = {"revenue": 3650, "operating_expenses": 3000, "pay": 1175}
    request = {"periods": [{"end": "2024-12-31"} | balances, {"end": "2025-12-31"} | balances | flows]}
    assert_live([Edit(REPORT, request, {"periods.1.pay": 500, "periods.1.payables": 300})], tmp_path)


def test_a_balance_moves_its_cause_the_runway_and_the_waterfall(tmp_path):
    changes = {"balances.closing.cash": 700, "balances.opening.debt": 0, "net_income_of.0.net_income": -50}
    changes |= {"revenue_of.0.revenue": 5000}
    after = {"periods": [BEFORE | {"debt": 0, "revenue": 5000}, AFTER | {"cash": 700, "net_income": -50}]}
    assert_live([Edit("cash-bridge", {"periods": [BEFORE, AFTER]}, changes, after)], tmp_path)


def test_the_window_and_an_invoices_cells_move_the_ageing(tmp_path):
    def raise_the_third(book):
        heading = next(cell for row in book["Invoices"].iter_rows(max_row=5) for cell in row if cell.value == "Amount")
        amount, balance = heading.offset(row=3), heading.offset(row=3, column=-2)
        amount.value = balance.value = 9000

    request = {"invoices": INVOICES, "as_of": "2026-06-30"}
    larger = request | {"invoices": [*INVOICES[:2], INVOICES[2] | {"amount": 9000}, *INVOICES[3:]]}
    fixed = ("months", "chase")
    edits = [
        Edit("invoice-ageing", request, {"window_days": 45}, skip=fixed),
        Edit("invoice-ageing", request, raise_the_third, larger, skip=fixed),
    ]
    assert_live(edits, tmp_path)
