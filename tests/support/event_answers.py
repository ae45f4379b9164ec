"""What each file in events/ must be answered with. The figures are hand arithmetic or published."""

import json

from tests.support.calls import ROOT

# File stem: values by dotted path. A problem document's own `status` is among them; the others are 200.
ANSWERS = {
    # budget
    "automation-budget": {"monthly_net_capacity_value": 1100, "payback_months": 4.91, "first_year_cash_outlay": 8600},
    "business-case": {"economic.npv": 24978.36, "economic.payback_months": 8.55, "cash.irr_percent": 45.26},
    "write-actions": {"actions.0.verdict": "run", "actions.1.clean_cases_needed": 530, "daily_net_total": 205.09},
    "compare-options": {"options.0.cash.payback_months": 27.78, "options.0.cash.peak_outlay": 63000},
    # 78 of 100 hours at 40, and 990 of software for 800
    "case-review": {"economic.variance": -1070, "lines.0.name": "hours", "verdict": "continue"},
    "write-actions-log": {"actions.0.measured.sample_errors": 2, "actions.0.measured.reviewer_catch_percent": 50},
    "invalid-budget-misspelt-field": {"status": 422, "errors.0.field": "software", "errors.1.field": "sofware"},
    "invalid-budget-not-json": {"status": 400, "code": "invalid_json"},
    "invalid-budget-more-errors-than-cases": {"status": 422, "errors.0.field": "actions.0.sample_errors"},
    # efficiency
    "asset-turnover": {"asset_turnover": 0.86},
    "cash-bridge": {"change_in_cash": -80000, "causes.receivables": -130000, "runway_months": 6},
    "cash-conversion-cycle": {"cash_conversion_cycle": 57.7},
    "cash-release": {"cash_released": 80000, "annual_financing_saving": 6400},
    "days-inventory-outstanding": {"days_inventory_outstanding": 60.8},
    "days-inventory-outstanding-apple": {"days_inventory_outstanding": 11.8},
    "days-payables-outstanding": {"days_payables_outstanding": 48.7},
    "days-sales-outstanding": {"days_sales_outstanding": 45.6},
    "efficiency-comparison": {
        "companies.0.ratios.days_inventory_outstanding": 73,
        "companies.1.rank.operating_cycle": 1,
    },
    "efficiency-report": {"periods.2.ratios.days_inventory_outstanding": 73, "periods.2.ratios.operating_cycle": 116.8},
    "efficiency-report-files": {"periods.1.ratios.days_inventory_outstanding": 73},
    "fixed-asset-turnover": {"fixed_asset_turnover": 2.12},
    "inventory-turnover": {"inventory_turnover": 6},
    "invoice-ageing": {"total": 10000, "overdue": 5000, "days_outstanding": 75, "chase.0.party": "North"},
    "operating-cycle": {"operating_cycle": 106.4},
    "payables-turnover": {"payables_turnover": 7.5},
    "receivables-turnover": {"receivables_turnover": 8},
    "working-capital-turnover": {"working_capital_turnover": 6},
    "invalid-efficiency-ambiguous-rows": {"status": 422, "code": "ambiguous_rows", "errors.0.field": "rows.inventory"},
    "invalid-efficiency-zero-average": {"status": 422, "code": "zero_average"},
    "invalid-efficiency-text-for-number": {"status": 422, "errors.0.field": "dso", "errors.1.field": "dio"},
    # savings: 9,000 in; 3,600 rent and 1,950 groceries out; 500 to a broker
    "savings-rate": {
        "income": 9000,
        "spending": -5550,
        "rate": 38.3,
        "moved_to_tracking": 500,
        "worst_month": "2026-02",
    },
    "savings-rate-bank-file": {"income": 1000, "spending": -110.7, "provisional": False},
    # 30,000 a year at 4% needs 750,000, and ln(55,500 / 21,000) / ln(1.05) is 19.92
    "financial-independence": {"runway_months": 24, "target": 750000, "years_to_independence": 19.92},
    "spending-trends": {"categories.0.total": -3600, "categories.1.category": "Groceries", "categories.1.change": 300},
    "invalid-savings-ambiguous-dates": {"status": 422, "code": "unreadable_file", "errors.0.field": "files.0"},
    "invalid-savings-no-ynab-key": {"status": 403, "errors.0.field": "plan_id"},
    "invalid-savings-too-many-months": {"status": 422, "errors.0.field": "months_count"},
}
EVENTS = {path.stem: json.loads(path.read_text()) for path in sorted((ROOT / "events").glob("*.json"))}


def assert_answers(stem, reply):
    """`reply` is what the handler returned for `EVENTS[stem]`."""
    assert reply["statusCode"] == ANSWERS[stem].get("status", 200), reply["body"]
    body = json.loads(reply["body"])
    assert {path: _pick(body, path) for path in ANSWERS[stem]} == ANSWERS[stem]


def _pick(value, path):
    for step in path.split("."):
        value = value[int(step) if isinstance(value, list) else step]
    return value
