import io

from openpyxl import load_workbook

from tests.budget.test_case_review import ACTUALS, PLAN
from tests.budget.test_logs import ROWS, closes, csv, request
from tests.heavy.workbook.live import Edit, assert_live, seeded
from workings import catalog, workbook

BUDGET, CASE, DESK = (catalog.find(name).example for name in ("automation-budget", "business-case", "write-actions"))
CASE = CASE | {"annual_discount_percent": 10, "target_payback_months": 12}
ORDER = ("sensitivity",)  # its rows keep the order that they had at export


def test_a_payback_turns_to_null_and_back(tmp_path):
    edits = [
        Edit("automation-budget", BUDGET, {"hours": 5}),
        Edit("automation-budget", BUDGET | {"hours": 5}, {"hours": 40}),
        Edit("business-case", CASE, {"hours": 5, "cash_savings": 310}, skip=ORDER),
        Edit("business-case", CASE | {"hours": 5, "cash_savings": 0}, {"hours": 40, "cash_savings": 900}, skip=ORDER),
        Edit("business-case", CASE, {"rate": 0, "setup": 0, "ramp_months": 0}, skip=ORDER),
    ]
    assert_live(edits, tmp_path)


def test_a_business_case_follows_its_discount_ramp_and_ranges(tmp_path):
    ranged = CASE | {"ranges": {"hours": [15, 50]}}
    edits = [
        Edit("business-case", CASE, {"annual_discount_percent": 17.5, "ramp_months": 6.5}),
        Edit("business-case", ranged, {"ranges.hours.0": 10, "target_payback_months": 7.5}),
        Edit("business-case", CASE, {"setup": 20, "rollout": 0, "ramp_months": 0}, skip=ORDER),
        *(Edit("business-case", CASE, seeded(CASE, CASE, seed), skip=ORDER) for seed in range(8)),
    ]
    assert_live(edits, tmp_path)


def test_a_sample_changes_an_actions_interval_and_verdict(tmp_path):
    changes = [
        {"actions.1.sample_size": 2000},
        {"actions.0.sample_size": 20, "confidence_percent": 99},
        {"actions.0.sample_size": 0, "actions.0.sample_errors": 0, "actions.1.sample_errors": 17},
        {"actions.2.reversible": True, "actions.1.approval_seconds": 95, "actions.0.severe": True},
        {"actions.2.error_cash": 3, "actions.2.severe": False, "reviewer_catch_percent": 40},
        {"hourly_rate": 0, "actions.1.reviewer_catch_percent": 0},
    ]
    assert_live([Edit("write-actions", DESK, each) for each in changes], tmp_path)


def test_options_follow_their_lines_to_another_winner(tmp_path):
    quotes = catalog.find("compare-options").example
    drawn_or_ordered = ("npv_p", "chance", "switch_points")
    changes = [
        {"options.0.lines.1.amount": 30000, "options.0.lines.1.growth_percent": 20, "annual_discount_percent": 4},
        {"options.1.lines.1.every": "quarter", "options.1.lines.1.quantity": 2.5, "options.0.lines.0.start_month": 2},
        {"rate": 5, "options.0.lines.3.ramp_months": 30, "options.1.lines.3.ramp_months": 25.5},
        {"options.0.lines.0.high": 40000, "options.1.lines.1.end_month": 20},
    ]
    edits = [Edit("compare-options", quotes, each, skip=drawn_or_ordered) for each in changes]
    assert_live([*edits, Edit("compare-options", quotes, {})], tmp_path)


def test_a_review_follows_its_plan_and_a_further_months_actuals(tmp_path):
    typed = PLAN | {"actuals": ACTUALS}

    def add_may(book):
        book["Actuals"]["L10"], book["Actuals"]["M10"] = 4, 1  # the hours of month 5, and that there are some
        (cell,) = book.defined_names["in_months_to_date"].destinations
        book[cell[0]][cell[1]] = 5

    changes = [{"case.rate": 12, "case.annual_discount_percent": 8}, {"case.ramp_months": 6, "case.support": 0}]
    edits = [Edit("case-review", typed, each, skip=("lines",)) for each in changes]
    later = PLAN | {"actuals": [*ACTUALS, {"month": "2026-05", "line": "hours", "amount": 4}]}
    edits.append(Edit("case-review", typed, add_may, later, skip=("status",)))
    assert_live(edits, tmp_path)


def test_verdicts_from_a_log_follow_what_is_typed(tmp_path):
    logged = request(csv([*ROWS, *closes("ok", "wrong")]))
    changes = [{"actions.0.error_cash": 90}, {"hourly_rate": 300, "actions.0.reviewer_catch_percent": 10}]
    assert_live([Edit("write-actions", logged, each) for each in changes], tmp_path)


def test_options_whose_names_begin_alike_have_sheets_of_their_own():
    names = [f"Enterprise subscription with support, {years} years" for years in (1, 3)]
    options = [{"name": name, "lines": [{"name": "Fee", "kind": "cost", "amount": 5}]} for name in names]
    book = load_workbook(io.BytesIO(workbook("compare-options", options=options)))
    titles = [sheet["A1"].value for sheet in book]
    assert [titles.count(f"{name} by month") for name in names] == [1, 1]
