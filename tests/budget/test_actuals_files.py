import json
from datetime import date, timedelta

import pytest

from tests.budget.test_case_review import ACTUALS, HOURS, PLAN, SOFTWARE, by_line, months, review, warning
from tests.support.calls import post, warning_codes
from tests.support.files import upload, workbook, xlsx
from workings import calculate

MONTHS = [date(2026, month, 1) for month in (1, 2, 3, 4)]
ROWS = list(zip(MONTHS, HOURS, SOFTWARE, strict=True))


def table(header, row, rows=ROWS):
    return "\n".join([header, *(row.format(*each) for each in rows)])


def days(first, last):
    first, last = date.fromisoformat(first), date.fromisoformat(last)
    return [[first + timedelta(count)] for count in range((last - first).days + 1)]


def bill(first="2026-01-01", last="2026-04-30", name="bill.csv"):
    return upload(table("usage_date_utc,model,token_type,cost_usd", "{},m,output,5.00", days(first, last)), name)


def refusal(*files, **inputs):
    (fault,) = post("/v1/budget/case-review", PLAN | {"files": list(files)} | inputs).json["errors"]
    return fault


def across(corner, month, margin="", has_totals=False):
    rows = [[corner, *map(month.format, MONTHS)], ["Hours (h)", *HOURS], ["Software", *SOFTWARE]]
    totals = [",Plan,Total", ",20,52", ",100,570"] if has_totals else [""] * 3
    return "\n".join(margin + ",".join(map(str, row)) + total for row, total in zip(rows, totals, strict=True))


MONTH_TABLES = {
    "names": table("Month,hours,software", "{:%Y-%m},{},{}"),
    "titles, a total and notes": table("Actuals\n\nMonth,Hours freed,Software ($),Notes", "{:%b %Y},{},${}.00,ok")
    + "\nTotal,52,$570.00,",
    "counts beside it": table("Month,Tickets,Hours,Software", "{:%Y-%m},90,{},{}"),
    "German": table("Monat;Stunden;Software", "{:%m.%Y};{},0;{},00 €"),
    "first days, month first": table("Month,Hours saved,Software cost", "{:%-m/%-d/%Y},{},{}"),
    "first days, day first": table("Month,Hours saved,Software cost", "{:%d/%m/%Y},{},{}"),
    "negative costs": table("Period,Hours,Software", "{:%b-%y},{},-{}"),
    "plan beside actual": table("Month,Hours (plan),Hours (actual),Software", "{:%B %Y},20,{},{}"),
    "months still to come": table("Month,Hours,Software", "{:%Y-%m},{},{}") + "\n2026-05,,\n2026-06,-,-",
    "months still to come, as 0": table("Month,Hours,Software", "{:%Y-%m},{},{}") + "\n2026-05,0,0\n2026-06,0,",
    "a row for each line": table("Month,Line,Amount", "{0:%Y-%m},Hours,{1}\n{0:%Y-%m},software,{2}"),
    "JSON Lines": "\n".join(json.dumps(each) for each in ACTUALS),
    "months across": across("Line", "{:%b %Y}"),
    "months across, with a title, a margin and totals": "Actuals\n\n" + across("", "{:%Y-%m}", ",", has_totals=True),
    "hours as h:mm": table("Month,Hours,Software", "{:%Y-%m},{}:00,{}"),
    "a workbook": workbook(Notes=[["See the next sheet"]], Actuals=[["Month", "Hours", "Software"], *ROWS]),
}


@pytest.mark.parametrize("content", MONTH_TABLES.values(), ids=MONTH_TABLES)
def test_a_table_of_months_gives_the_same_as_typed_actuals(content):
    result = review(files=[upload(content)])
    assert (result["economic"]["npv"], result["cash"]["npv"], result["provisional"]) == (3380, 230, False)


BILLS = {
    "Anthropic": ("usage_date_utc,model,token_type,cost_usd,list_price_usd", "{0},m,input,{2}.00,999"),
    "OpenRouter": ("generation_id,created_at,cost_total,model_permaslug", "g,{0} 09:15:02.123,{2}.000000,a/b"),
    "Cursor": (
        "Date,Kind,Model,Total Tokens,Cost",
        "{0}T10:00:00.000Z,On-Demand,m,9000,${2}\n{0}T11:00:00.000Z,Included,m,5000,Included",
    ),
    "OpenAI costs": ("start_time,start_time_iso,amount_value,amount_currency,model", "1,{0}T00:00:00+00:00,{2},usd,m"),
    "a credit": ("Date,Model,Cost", "{0},m,{2}.50\n{0},m,-0.50"),
}


@pytest.mark.parametrize("layout", BILLS.values(), ids=BILLS)
def test_a_usage_bill_is_added_up_as_software(layout):
    result = review(files=[upload(table(*layout))])
    assert (by_line(result)["software"], result["provisional"]) == (-570, False)
    assert warning(result, "line_assumed")["kind"] == "assumed"


def test_amounts_that_could_be_either_of_two_lines_are_open():
    files = [upload(table("Date,Amount", "{0},{2}"))]
    fixes = warning(result := review(files=files), "line_assumed")["fixes"]
    assert result["provisional"]
    assert by_line(review(files=files, **fixes[1]["set"]))["support"] == -570
    assert by_line(review(files=[files[0] | {"name": "Support invoices.csv"}]))["support"] == -570


def test_a_ticket_counts_in_the_month_that_it_was_solved_and_only_if_it_still_is():
    rows = [
        "Id,Status,Created at,Solved at,Reopens",
        "1,Solved,2025-12-30 10:00,2026-01-02 09:00,0",
        "2,Closed,2026-01-30 10:00,2026-02-02 09:00,0",
        "3,Solved,2026-02-10 10:00,2026-02-12 09:00,0",
        "4,Open,2026-02-11 10:00,2026-02-13 09:00,1",
        "5,Pending,2026-03-01 10:00,,0",
    ]
    files = [upload("\n".join(rows))]
    half_an_hour = refusal(*files)["fixes"][-1]["set"]
    result = review(files=files, **half_an_hour)
    assert [row["economic_flow"] + 250 for row in result["schedule"][1:3]] == [25, 50]
    assert (result["months_to_date"], any("2 rows" in note for note in result["notes"])) == (2, True)


def test_a_timesheet_gives_a_line_of_time_its_hours_and_not_its_money():
    files = [upload(table("Date,Hours,Amount", "{},{},{}"))]
    assert by_line(review(files=files, file_options=[{"file": "file.csv", "line": "review"}]))["review"] == -52 * 50


def test_a_last_month_that_is_covered_in_part_is_no_bad_month():
    files = [bill(last="2026-04-09")]
    part = warning(result := review(files=files), "part_month")
    assert (result["months_to_date"], by_line(result)["software"], result["provisional"]) == (3, -450, False)
    assert by_line(review(files=files, **part["fixes"][0]["set"]))["software"] == -495


def test_a_part_month_beside_a_whole_one_goes_at_its_lines_pace():
    result = review(files=[bill(last="2026-04-09")], actuals=months("hours", HOURS))
    assert (result["months_to_date"], by_line(result)["software"], result["provisional"]) == (4, -600, False)


@pytest.mark.parametrize(("first", "is_part"), [("2026-01-20", False), ("2026-02-20", True)])
def test_a_first_month_is_covered_in_part_unless_the_work_began_in_it(first, is_part):
    assert ("part_month" in warning_codes(review(files=[bill(first)]))) == is_part


def test_a_month_that_ends_in_a_weekend_is_whole():
    weekdays = [day for day in days("2026-01-01", "2026-05-31") if day[0].weekday() < 5]
    assert review(files=[upload(table("Date,Model,Cost", "{},m,1", weekdays))])["months_to_date"] == 5


def test_less_than_a_month_is_refused_with_a_way_on():
    files = [bill(last="2026-01-10")]
    fixes = [fix for fix in refusal(*files)["fixes"] if "whole_months" in str(fix)]
    assert by_line(review(files=files, **fixes[0]["set"]))["software"] == -50


def test_downloads_that_overlap_count_each_row_once():
    files = [bill(last="2026-02-14"), bill("2026-02-01", name="later.csv")]
    result = review(files=files)
    assert (by_line(result)["software"], "part_month" in warning_codes(result)) == (-120 * 5, False)


def test_a_month_with_no_download_is_a_gap():
    result = review(files=[bill(last="2026-01-31"), bill("2026-03-01", name="later.csv")])
    assert (result["provisional"], "2026-02" in warning(result, "missing_month")["message"]) == (True, True)


def test_a_bill_beside_a_table_that_has_its_line_is_open():
    files = [upload(MONTH_TABLES["names"]), bill()]
    twice = warning(review(files=files), "possible_double_count")
    assert (twice["kind"], by_line(review(files=files, **twice["fixes"][1]["set"]))["software"]) == ("open", -570)


def test_tokens_with_no_cost_are_named_and_can_be_priced():
    files = [upload(table("start_time_iso,model,input_tokens,output_tokens", "{0},m,7,{2}000"))]
    assert "tokens" in refusal(*files)["message"]
    doubt = warning(review(files=files, actuals=months("hours", HOURS)), "no_cost")
    assert not review(files=files, actuals=months("hours", HOURS), **doubt["fixes"][0]["set"])["provisional"]
    priced = [{"file": "file.csv", "line": "software", "columns": {"amount": "output_tokens"}, "per_row": 0.001}]
    assert by_line(review(files=files, file_options=priced))["software"] == -570


def test_a_column_that_is_no_line_is_open_until_it_is_named():
    files = [upload(table("Month,Hours,Vendor bill", "{:%Y-%m},{},{}"))]
    doubt = warning(review(files=files), "column_left_out")
    result = review(files=files, **doubt["fixes"][0]["set"])
    assert (doubt["kind"], result["economic"]["npv"], result["provisional"]) == ("open", 3380, False)


def test_two_currencies_are_open():
    result = review(files=[upload("Date,Model,Cost,Currency\n2026-01-05,m,1,USD\n2026-01-06,m,1,EUR")])
    assert warning(result, "mixed_currencies")["kind"] == "open"


@pytest.mark.parametrize("row", ["2026-05,lots,1", "2026-13,1,1", "soon,1,1"])
def test_a_row_that_cannot_be_read_is_refused_by_file_and_row_with_a_fix(row):
    files = [upload(f"{MONTH_TABLES['names']}\n{row}", "a.csv")]
    fault = refusal(*files)
    assert (fault["field"], fault["message"].startswith("a.csv, row 6:")) == ("files.0", True)
    assert review(files=files, **fault["fixes"][0]["set"])["economic"]["npv"] == 3380


def test_a_log_is_sent_on_to_its_own_calculator():
    log = upload("date,action,decision\n2026-01-05,refund,approved", "log.csv")
    result = review(files=[log, upload(MONTH_TABLES["names"])])
    assert (result["economic"]["npv"], warning(result, "file_left_out")["calculator"]) == (3380, "write-actions")
    assert post("/v1/budget/case-review", PLAN | {"files": [log]}).json["calculator"] == "write-actions"


def test_a_credit_stays_one_in_a_file_of_its_own():
    files = [upload("Month,Software\n2026-01,200", "jan.csv"), upload("Month,Software\n2026-02,-50", "feb.csv")]
    assert by_line(review(files=files))["software"] == -150


SIGNS = {  # each file's amounts, by month; what they cost; and whether that is in doubt
    "negative costs and a refund": ([{1: -100, 2: -100, 3: -100, 4: 30}], 270, False),
    "a file of each custom": ([{1: -100, 2: -100}, {3: 100, 4: 100}], 400, True),
    "a file of credits": ([{1: 100, 2: 100}, {3: -30, 4: -20}], 150, True),
}


@pytest.mark.parametrize(("files", "cost", "is_open"), SIGNS.values(), ids=SIGNS)
def test_a_cost_is_never_turned_into_income_by_its_signs(files, cost, is_open):
    texts = (table("Month,Software", "2026-{:02},{}", each.items()) for each in files)
    result = review(files=[upload(text, f"{at}.csv") for at, text in enumerate(texts)])
    assert (by_line(result)["software"], "sign_assumed" in warning_codes(result)) == (-cost, is_open)


def test_two_downloads_that_disagree_on_a_month_leave_a_doubt():
    earlier, later = "Month,Software\n2026-01,100\n2026-02,60", "Month,Software\n2026-01,100\n2026-02,120\n2026-03,130"
    files = [upload(earlier, "earlier.csv"), upload(later, "later.csv")]
    doubt = warning(review(files=files), "possible_double_count")
    assert (doubt["kind"], by_line(review(files=files, **doubt["fixes"][0]["set"]))["software"]) == ("open", -350)


def test_files_in_two_currencies_leave_a_doubt():
    files = [upload("Month,Software\n2026-01,$100", "a.csv"), upload("Month,Software\n2026-02,¥15000", "b.csv")]
    assert warning(review(files=files), "mixed_currencies")["kind"] == "open"


def test_a_benefit_that_is_all_negative_may_be_a_loss():
    result = review(files=[upload("Month,Cash savings\n2026-01,-200\n2026-02,-50")])
    assert (by_line(result)["cash_savings"], warning(result, "sign_assumed")["kind"]) == (250, "open")


@pytest.mark.parametrize("name", ["usage", "other", "duration", "amount", "count", "status", "line", "currency"])
def test_a_line_may_have_the_name_of_a_usual_column(name):
    lines = [{"name": name, "kind": "cost", "amount": 100}, {"name": "savings", "kind": "benefit", "amount": 500}]
    files = [upload(f"Month,{name},savings\n2026-01,150,400\n2026-02,160,450")]
    result = calculate("case-review", lines=lines, start="2026-01", files=files)
    assert by_line(result) == {name: -310, "savings": 850}


def test_a_hidden_sheet_is_not_added():
    sheet = [["Month", "Hours", "Software"], *ROWS[:2]]
    content = xlsx(hidden=["Old"], Old=[sheet[0], [MONTHS[0], 99, 99]], Now=sheet)
    result = review(files=[upload(content)])
    assert (by_line(result)["hours"], warning(result, "file_left_out")["kind"]) == (22 * 50, "assumed")


@pytest.mark.parametrize(("last", "count"), [("2026-04-24", 4), ("2026-04-22", 4), ("2026-04-18", 3)])
def test_a_month_is_judged_by_the_rhythm_of_the_others(last, count):
    even_days_to_the_24th = [day for day in days("2026-01-01", last) if day[0].day in range(2, 25, 2)]
    assert review(files=[upload(table("Date,Model,Cost", "{},m,1", even_days_to_the_24th))])["months_to_date"] == count


def test_monthly_invoices_are_whole_on_any_day():
    invoices = [[date(2026, month, day)] for month, day in enumerate((28, 27, 30, 28, 29, 2), 1)]
    assert review(files=[upload(table("Date,Model,Cost", "{},m,1", invoices))])["months_to_date"] == 6


def test_a_column_of_costs_that_is_blank_is_no_bill_of_zero():
    files = [upload(table("Date,Model,Cost", "{},m,"))]
    assert warning(review(files=files, actuals=months("hours", HOURS)), "no_cost")["kind"] == "open"


def test_a_fix_names_a_column_of_amounts_with_an_unknown_heading():
    files = [upload(table("Date,Paid out", "{0},{2}"))]
    fix = refusal(*files, file_options=[{"file": "file.csv", "line": "software"}])["fixes"][0]
    assert by_line(review(files=files, **fix["set"]))["software"] == -570


def test_a_lines_column_that_cannot_be_read_is_not_passed_over():
    assert "row 2" in refusal(upload(table("Month,Hours,Software", "{:%Y-%m},{} hours,{}")))["message"]


def test_a_bad_cell_among_months_across_is_refused_by_its_column():
    fault = refusal(upload("Line,2026-01,2026-02\nHours,4,lots", "a.csv"))
    assert fault["message"].startswith("a.csv, column 3:")


def test_a_timesheet_in_hours_and_minutes_is_added_up():
    files = [upload("Date,Hours\n2026-01-05,1:30\n2026-01-20,00:45:00\n2026-01-21,0.75", "a.csv")]
    assert by_line(review(files=files, file_options=[{"file": "a.csv", "line": "hours"}]))["hours"] == 3 * 50


def test_a_cost_in_cents_is_read_as_such():
    files = [upload("Date,Model,Cost (cents)\n2026-01-05,m,12050\n2026-01-20,m,950", "a.csv")]
    assert by_line(review(files=files))["software"] == -130


def test_rows_that_each_stand_for_many_tickets_are_a_doubt_with_a_fix():
    files = [upload("Date,Tickets solved\n2026-01-05,30\n2026-01-20,10", "a.csv")]
    result = review(files=files, file_options=[{"file": "a.csv", "line": "hours", "per_row": 0.25}])
    (fix,) = warning(result, "column_left_out")["fixes"]
    fixed = review(files=files, **fix["set"])
    assert (result["provisional"], fixed["provisional"], by_line(fixed)["hours"]) == (True, False, 10 * 50)
