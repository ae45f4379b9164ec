"""One made-up ledger gives the same ageing in each accounting package's layout."""

import csv
import html
import io
import re
from contextlib import suppress
from itertools import zip_longest

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.efficiency.messages import kinds
from tests.support.documents import pdf
from tests.support.files import upload, xlsx
from tests.support.statements import checks, fixes_of, uploads
from workings import WorkingsError, calculate

# On 30 June 2026, North owes 5,000 from 20 May and 3,500 not yet due. Total Fitness owes 1,500, less a credit of 200.
OWED = [("North", 8500), ("Total Fitness", 1300)]
BUCKETS = [5000, -200, 5000, 0, 0]

DETAILS = {
    "QuickBooks, by band": """\
A/R Aging Detail Report
Acme Suppliers LLC
"As of June 30, 2026"

,Date,Transaction type,Num,Customer full name,Due date,Amount,Open balance
31 - 60 days past due,,,,,,,
,04/20/2026,Invoice,3,North,05/20/2026,"6,000.00","5,000.00"
Total for 31 - 60 days past due,,,,,,"$6,000.00","$5,000.00"
1 - 30 days past due,,,,,,,
,06/10/2026,Payment,,Total Fitness,,-200.00,-200.00
Total for 1 - 30 days past due,,,,,,-$200.00,-$200.00
CURRENT,,,,,,,
,06/01/2026,Invoice,4,Total Fitness,07/01/2026,"1,500.00","1,500.00"
,06/15/2026,Invoice,5,north,07/15/2026,"3,500.00","3,500.00"
Total for CURRENT,,,,,,"$5,000.00","$5,000.00"
TOTAL,,,,,,"$10,800.00","$9,800.00"

" Tuesday, June 30, 2026 11:04 PM GMTZ",,,,,,,
""",
    "QuickBooks Desktop, by customer and job": """\
Open Invoices,,,,,,,,
"As of June 30, 2026",,,,,,,,
,,,Type,Date,Num,Due Date,Aging,Open Balance
,North,,,,,,,
,,Roof,,,,,,
,,,Invoice,04/20/2026,3,05/20/2026,41,5000.00
,,Total Roof,,,,,,5000.00
,,,Invoice,06/15/2026,5,07/15/2026,,3500.00
,Total North,,,,,,,8500.00
,Total Fitness,,,,,,,
,,,Invoice,06/01/2026,4,07/01/2026,,1500.00
,,,Credit Memo,06/10/2026,9,06/10/2026,20,-200.00
,Total Total Fitness,,,,,,,1300.00
TOTAL,,,,,,,,9800.00
""",
    "Xero": """\
Aged Receivables Detail
Acme Ltd
As at 30 June 2026
Ageing by due date

Invoice Date,Due Date,Invoice Number,Invoice Reference,Current,< 1 Month,1 Month,2 Months,3 Months,Older,Total
North,,,,,,,,,,
20 Apr 2026,20 May 2026,INV-3,,0,0,5000,0,0,0,5000
15 Jun 2026,15 Jul 2026,INV-5,,3500,0,0,0,0,0,3500
Total North,,,,3500,0,5000,0,0,0,8500

Total Fitness,,,,,,,,,,
1 Jun 2026,1 Jul 2026,INV-4,,1500,0,0,0,0,0,1500
10 Jun 2026,10 Jun 2026,CN-9,,0,(200),0,0,0,0,(200)
Total Total Fitness,,,,1500,(200),0,0,0,0,1300

Total,,,,5000,(200),5000,0,0,0,9800
Percentage of total,,,,51.02%,-2.04%,51.02%,0.00%,0.00%,0.00%,100.00%
""",
    "Zoho": """\
"Acme Ltd
AR Aging Details By Invoice Due Date
As of 30/06/2026",,,,,,,,
Date,Due Date,Transaction#,Type,Status,Customer Name,Age,Amount,Balance Due
Current,,,,,,,5000,5000
01/06/2026,01/07/2026,INV-4,Invoice,Sent,Total Fitness,,1500,1500
15/06/2026,15/07/2026,INV-5,Invoice,Sent,North,,3500,3500
16 - 30 Days,,,,,,,-200,-200
10/06/2026,10/06/2026,CN-9,Credit Note,Open,Total Fitness,20 Days,200,200
31 - 45 Days,,,,,,,6000,5000
20/04/2026,20/05/2026,INV-3,Invoice,Overdue,North,41 Days,6000,5000
Total,,,,,,,10800,9800
""",
    "Sage 50": """\
Date:,02/07/2026,Acme Ltd,Page:,1
Aged Debtors Analysis (Detailed)
Report Date:,30/06/2026
No,Type,Date,Ref,Details,Balance,Future,Current,Period 1,Period 2,Period 3,Older
A/C:,NOR01,Name:,North,Contact:,,Tel:,01632 960001
11,SI,20/04/2026,3,Goods,5000.00,0.00,0.00,0.00,5000.00,0.00,0.00
15,SI,15/06/2026,5,Goods,3500.00,0.00,3500.00,0.00,0.00,0.00,0.00
,,,,Totals:,8500.00,0.00,3500.00,0.00,5000.00,0.00,0.00
Turnover:,"12,500.00"
Credit Limit £,"10,000.00"
A/C:,TOT01,Name:,Total Fitness,Contact:,,Tel:,
12,SI,01/06/2026,4,Goods,1500.00,0.00,1500.00,0.00,0.00,0.00,0.00
14,SA,10/06/2026,BACS,Payment on Account,-200.00,0.00,-200.00,0.00,0.00,0.00,0.00
,,,,Totals:,1300.00,0.00,1300.00,0.00,0.00,0.00,0.00
,,,,Grand Totals:,9800.00,0.00,4800.00,0.00,5000.00,0.00,0.00
""",
}
LISTS = {
    "Xero, a row for each line": """\
ContactName,InvoiceNumber,InvoiceDate,DueDate,Total,InvoiceAmountPaid,InvoiceAmountDue,Description,Type,Status
North,INV-1,10/03/2026,09/04/2026,4000.0000,4000.0000,0.0000,Design,Sales invoice,Paid
North,INV-3,20/04/2026,20/05/2026,6000.0000,1000.0000,5000.0000,Design,Sales invoice,Awaiting Payment
North,INV-3,20/04/2026,20/05/2026,6000.0000,1000.0000,5000.0000,Print,Sales invoice,Awaiting Payment
Total Fitness,INV-4,01/06/2026,01/07/2026,1500.0000,0.0000,1500.0000,Print,Sales invoice,Awaiting Payment
Total Fitness,CN-9,10/06/2026,10/06/2026,-200.0000,0.0000,-200.0000,Fault,Sales credit note,Awaiting Payment
North,INV-5,15/06/2026,15/07/2026,3500.0000,0.0000,3500.0000,Design,Sales invoice,Awaiting Payment
North,INV-6,,,900.0000,0.0000,900.0000,Design,Sales invoice,Draft
North,INV-7,16/06/2026,16/07/2026,800.0000,0.0000,0.0000,Design,Sales invoice,Voided
""",
    "Zoho, with the last payment": """\
Invoice Date,Invoice Number,Invoice Status,Customer Name,Due Date,Currency Code,Total,Balance,Last Payment Date
2026-03-10,INV-1,Closed,North,2026-04-09,GBP,4000,0,2026-05-19
2026-04-20,INV-3,Overdue,North,2026-05-20,GBP,6000,5000,2026-06-01
2026-06-01,INV-4,Sent,Total Fitness,2026-07-01,GBP,1500,1500,
2026-06-10,CN-9,Open,Total Fitness,2026-06-10,GBP,-200,-200,
2026-06-15,INV-5,Sent,North,2026-07-15,GBP,3500,3500,
2026-06-16,INV-7,Void,North,2026-07-16,GBP,800,800,
""",
    "kept by hand, in German": """\
Kunde;Rechnungsnr.;Rechnungsdatum;Fällig am;Betrag;Bezahlt;Belegart
North;1;10.03.2026;09.04.2026;4.000,00 €;4.000,00 €;Rechnung
North;3;20.04.2026;20.05.2026;6.000,00 €;1.000,00 €;Rechnung
Total Fitness;4;01.06.2026;01.07.2026;1.500,00 €;;Rechnung
Total Fitness;9;10.06.2026;10.06.2026;200,00 €;;Gutschrift
North;5;15.06.2026;15.07.2026;3.500,00 €;;Rechnung
""",
}
SUMMARIES = {
    "QuickBooks": """\
A/R Aging Summary
"As of June 30, 2026"
,Current,1 - 30,31 - 60,61 - 90,> 90,TOTAL
North,"3,500.00",,,,,"3,500.00"
Roof,,,"5,000.00",,,"5,000.00"
Total North,"3,500.00",,"5,000.00",,,"8,500.00"
Total Fitness,"1,500.00",-200.00,,,,"1,300.00"
TOTAL,"5,000.00",-200.00,"5,000.00",0.00,0.00,"$9,800.00"
""",
    "Xero": """\
Aged Receivables Summary
As at 30 June 2026
Contact,Current,< 1 Month,1 Month,2 Months,3 Months,Older,Total
Aged Receivables,,,,,,,
North,3500,-,5000,-,-,-,8500
Total Fitness,1500,(200),-,-,-,-,1300
Total Aged Receivables,5000,(200),5000,-,-,-,9800
Total,5000,(200),5000,-,-,-,9800
Percentage of total,51.02%,-2.04%,51.02%,-,-,-,100.00%
""",
    "Zoho": """\
AR Aging Summary By Invoice Due Date
As of 30/06/2026
Customer Name,Current,1-15 Days,16-30 Days,31-45 Days,> 45 Days,Total,Total (FCY)
North,3500,0,0,5000,0,8500,8500
Total Fitness,1500,0,-200,0,0,1300,1300
Total,5000,0,-200,5000,0,9800,
""",
    "Sage 50": """\
Aged Debtors Analysis (Summary)
Report Date:,30/06/2026
A/C,Name,Credit Limit,Turnover,Balance,Future,Current,Period 1,Period 2,Period 3,Older
NOR01,North,10000.00,12500.00,8500.00,500.00,3000.00,0.00,5000.00,0.00,0.00
TOT01,Total Fitness,0.00,1500.00,1300.00,0.00,1500.00,-200.00,0.00,0.00,0.00
,Totals:,,14000.00,9800.00,500.00,4500.00,-200.00,5000.00,0.00,0.00
""",
    "Sage 50 US": """\
Aged Receivables
"As of Jun 30, 2026"
Customer ID,Customer,Invoice/CM #,0-30,31-60,61-90,Over 90 days,Amount Due
NOR,North,3,,,5000.00,,5000.00
NOR,North,5,3500.00,,,,3500.00
NOR,North,,3500.00,,5000.00,,8500.00
TOT,Total Fitness,4,1500.00,,,,1500.00
TOT,Total Fitness,9,,-200.00,,,-200.00
TOT,Total Fitness,,1500.00,-200.00,,,1300.00
Report Total,,,5000.00,-200.00,5000.00,,9800.00
""",
}
PLAIN = "Customer,Invoice,Date,Due date,Amount,Balance\n"


def age(*contents, **options):
    return calculate("invoice-ageing", files=uploads(*contents), **options)


def refusal(*contents, **options):
    with pytest.raises(WorkingsError) as refused:
        age(*contents, **options)
    return refused.value


def owed(result):
    return [(party["name"], party["total"]) for party in result["parties"]]


def buckets(result):
    return [bucket["total"] for bucket in result["buckets"]]


@pytest.mark.parametrize("layout", DETAILS)
def test_a_detail_report_is_aged_on_its_own_date_and_checked_by_its_totals(layout):
    result = age(DETAILS[layout])
    assert (owed(result), buckets(result), result["as_of"], result["side"]) == (
        OWED,
        BUCKETS,
        "2026-06-30",
        "receivables",
    )
    assert (checks(result), result["provisional"]) == ([("total", True)], False)
    assert (result["days_outstanding"], result["months"]) == (None, [])  # what was paid is not in it


@pytest.mark.parametrize("layout", LISTS)
def test_a_list_counts_each_invoice_once_and_no_draft_or_void(layout):
    result = age(LISTS[layout], as_of="2026-06-30")
    assert (owed(result), buckets(result), result["warnings"]) == (OWED, BUCKETS, [])
    assert result["days_outstanding"] == 81.67  # 90 × 9,800 ÷ 10,800


@pytest.mark.parametrize("layout", SUMMARIES)
def test_a_summary_gives_what_it_can(layout):
    result = age(SUMMARIES[layout])
    assert (owed(result), result["current"], result["overdue"], result["as_of"]) == (OWED, 5000, 4800, "2026-06-30")
    assert (checks(result), result["provisional"]) == ([("total", True)], False)
    assert (result["days_outstanding"], "days_outstanding" in result["missing"]) == (None, True)
    assert [each["party"] for each in result["chase"]] == ["North"]


def test_a_summary_of_payables_is_paid_from_its_oldest_band():
    chase = age("Vendor,Current,1-30,31-60,61-90,91+\nLarge,0,900,0,0,0\nOld,0,5,0,10,0")["chase"]
    assert [(each["party"], "61-90" in each["reason"]) for each in chase] == [("Old", True), ("Large", False)]


def test_a_summary_keeps_its_own_bands_unless_they_are_the_usual_ones():
    names = [[bucket["name"] for bucket in age(SUMMARIES[layout])["buckets"]] for layout in ("QuickBooks", "Zoho")]
    assert names[0] == ["current", "1-30", "31-60", "61-90", "over 90"]
    assert names[1] == ["Current", "1-15 Days", "16-30 Days", "31-45 Days", "> 45 Days"]


@pytest.mark.parametrize("report", [*DETAILS.values(), *SUMMARIES.values()], ids=[*DETAILS, *SUMMARIES])
def test_a_report_that_has_lost_a_row_fails_its_check(report):
    lines = report.splitlines()
    lines.remove(next(line for line in lines if "1500" in line.replace("1,500", "1500")))
    result = age("\n".join(lines))
    assert (checks(result), result["provisional"]) == ([("total", False)], True)


@pytest.mark.parametrize(
    "report",
    [
        DETAILS["Xero"].replace("Receivables", "Payables"),
        DETAILS["Sage 50"].replace("Debtors", "Creditors").replace(",SI,", ",PI,"),
        SUMMARIES["QuickBooks"].replace("A/R", "A/P"),
        LISTS["Zoho, with the last payment"].replace("Customer", "Vendor"),
    ],
)
def test_a_file_shows_that_it_is_of_payables(report):
    assert (age(report)["side"], age(report)["total"]) == ("payables", 9800)


def test_receivables_and_payables_are_never_added():
    both = (SUMMARIES["QuickBooks"], "Vendor,Bill no,Date,Due date,Open balance\nMill,7,2026-06-01,2026-06-20,40")
    result = age(*both)
    assert (result["total"], kinds(result)) == (9800, {"side_assumed": "assumed"})
    assert owed(age(*both, **fixes_of(result)[0]["set"])) == [("Mill", 40)]


def test_files_that_have_the_same_invoices_count_them_once():
    listing = LISTS["Zoho, with the last payment"]
    assert age(listing, listing)["total"] == 9800
    result = age(SUMMARIES["Xero"], DETAILS["Xero"], listing)
    assert (result["total"], result["as_of"], result["days_outstanding"]) == (9800, "2026-06-30", 81.67)


LINES = "Customer,Invoice,Date,Due date,Amount,Paid date\n"
FIRST, SECOND = "A,1,2026-03-10,2026-04-09,", "B,2,2026-03-11,2026-04-10,"


@pytest.mark.parametrize("numbered", [True, False])
def test_overlapping_files_count_an_invoice_of_several_lines_once(numbered):
    earlier = f"{LINES}{FIRST}100,\n{FIRST}50,\n{SECOND}1000,\n"
    earlier = earlier if numbered else re.sub(r",[12],", ",,", earlier)
    later = earlier.replace("1000,", "1000,2026-06-01") + "C,3,2026-06-11,2026-07-10,7,\n"
    assert age(earlier, later, as_of="2026-06-30")["total"] == 100 + 50 + 7


STATED = "Customer,Invoice,Date,Due date,Amount,Status\n"
CHANGED = {  # an invoice of 100 as a later download has it, beside a new one of 7
    "its due date extended": ("A,1,2026-03-10,2026-05-09,100,Open", 107),
    "its party in another case": ("a,1,2026-03-10,2026-04-09,100,Open", 107),
    "amended": (f"{FIRST}150,Open", 157),
    "paid": (f"{FIRST}100,Paid", 7),
    "void": (f"{FIRST}100,Void", 7),
}


@pytest.mark.parametrize("order", [1, -1])
@pytest.mark.parametrize(("row", "total"), CHANGED.values(), ids=CHANGED)
def test_an_invoice_that_changed_between_downloads_counts_once_as_it_now_is(row, total, order):
    files = [f"{STATED}{FIRST}100,Open\n", f"{STATED}{row}\n{SECOND}7,Open\n"][::order]
    assert age(*files, as_of="2026-06-30")["total"] == total


def test_a_download_in_which_nothing_is_paid_yet_joins_the_earlier_ones():
    header = "Customer,Invoice,Date,Due date,Amount,Balance\n"
    assert age(f"{header}A,0,2026-01-05,2026-02-04,9,0\n{FIRST}100,100", f"{header}{SECOND}7,7")["total"] == 107


@pytest.mark.parametrize(("owed_by_a", "kind"), [(100, "caveat"), (60, "open")])
def test_a_report_that_is_not_used_leaves_a_doubt_if_its_total_differs(owed_by_a, kind):
    summary = f"Customer,Current,1-30,31-60,61-90,Over 90,Total\nA,{owed_by_a},0,0,0,0,{owed_by_a}"
    assert kinds(age(f"{LINES}{FIRST}100,\n{SECOND}7,2026-03-12", summary))["file_left_out"] == kind


def test_a_file_of_credit_notes_lowers_what_is_owed():
    credit_notes = "Customer,Credit Note Number,Credit Note Date,Total,Balance\nA,CN-1,2026-03-20,30,30"
    assert age(f"{LINES}{FIRST}100,", credit_notes, as_of="2026-06-30")["total"] == 70


def test_a_hidden_sheet_is_counted_only_if_asked():
    old, now = ([line.split(",") for line in f"{LINES}{row},".splitlines()] for row in (f"{FIRST}100", f"{SECOND}7"))
    files = [upload(xlsx(hidden=["Old"], Old=old, Now=now))]
    result = calculate("invoice-ageing", files=files)
    (hidden,) = (each for each in result["warnings"] if each["code"] == "file_left_out")
    assert (result["total"], calculate("invoice-ageing", files=files, **hidden["fixes"][0]["set"])["total"]) == (7, 107)


def test_the_callers_side_shows_that_negative_amounts_are_what_is_owed():
    text = f"{LINES.replace('Customer', 'Name')}{FIRST}-100,\n{SECOND}-1000,\n"
    assert age(text, side="payables", as_of="2026-06-30")["total"] == 1100


def test_a_list_that_does_not_say_what_was_paid_is_provisional():
    result = age("Customer,Invoice,Date,Due date,Amount\nNorth,1,2026-03-10,2026-04-09,4000", as_of="2026-06-30")
    assert kinds(result) == {"payments_unknown": "open"}


def test_an_earlier_day_needs_the_dates_of_payments():
    assert kinds(age(DETAILS["Xero"], as_of="2026-05-31")) == {"payments_unknown": "open"}
    assert fixes_of(refusal(SUMMARIES["Xero"], as_of="2026-05-31"))[0]["set"] == {"as_of": "2026-06-30"}


@pytest.mark.parametrize(
    "row",
    [
        "B,2,2026-13-45,2026-07-01,50,50",
        "B,2,,2026-07-01,50,50",
        "B,2,2026-06-01,soon,50,50",
        "B,2,2026-06-01,2026-07-01,5O,50",
        "B,2,2026-06-01,2026-07-01,,",
        "B,2,2026-06-01,2026-07-01,50,900",
        "Total Fitness,2,,2026-07-01,50,50",
    ],
)
def test_a_row_that_cannot_be_read_is_refused_by_file_and_row_with_a_fix(row):
    text = f"{PLAIN}A,1,2026-06-01,2026-07-01,100,100\n{row}\nC,3,2026-06-01,2026-07-01,7,7"
    refused = refusal(text)
    assert "a.csv, row 3" in str(refused)
    assert age(text, **fixes_of(refused)[-1]["set"])["total"] == 107


def test_two_currencies_are_refused_and_a_fix_keeps_one():
    text = LISTS["Zoho, with the last payment"].replace("GBP,1500", "EUR,1500")
    refused = refusal(text)
    assert refused.code == "mixed_currencies"
    assert [age(text, **fix["set"])["total"] for fix in fixes_of(refused)] == [8300, 1500]


@pytest.mark.parametrize(
    "files",
    [
        [f"Currency,{LINES}USD,{FIRST}1000,\n", f"Currency,{LINES}JPY,{SECOND}500,\n"],
        [f"{LINES}{FIRST}$1000,\n", f"{LINES}{SECOND}€500,\n"],
        [f"{LINES}{FIRST}$1000,\n{SECOND}€500,\n"],
        ["Customer,Currency,Current,1-30,Over 30,Total\nA,GBP,1000,0,0,1000\nB,JPY,500,0,0,500"],
        [f"Customer,Current,1-30,Over 30,Total\nA,{each},0,0,{each}" for each in ("£1000", "$500")],
    ],
)
def test_two_currencies_are_not_added_across_files_or_by_their_signs(files):
    refused = refusal(*files)
    assert refused.code == "mixed_currencies"
    assert [age(*files, **fix["set"])["total"] for fix in fixes_of(refused)] == [1000, 500]


def test_columns_with_unknown_headings_can_be_named():
    text = "Qui,Quand,Combien,Encore\nA,2026-06-01,100,60\nB,2026-03-01,50,0"
    columns = {"party": "Qui", "date": "Quand", "amount": 3, "balance": "Encore"}
    assert refusal(text).code == "unreadable_file"
    assert owed(age(text, file_options=[{"file": "a.csv", "columns": columns}])) == [("A", 60)]


@pytest.mark.parametrize(
    ("text", "calculator"),
    [
        ("Date,Number,Payee,Amount\n2026-06-01,1,Shop,-20.00\n2026-06-02,2,Pay,900.00", "savings-rate"),
        ("!Type:Bank\nD06/01/2026\nT-20.00\n^", "savings-rate"),
        (",2024,2025\nRevenue,800,900\nCost of sales,600,660", "efficiency-report"),
    ],
)
def test_a_file_of_another_kind_names_its_calculator(text, calculator):
    assert refusal(text).calculator == calculator
    beside = age(text, SUMMARIES["Xero"])
    assert (beside["total"], beside["warnings"][0]["calculator"]) == (9800, calculator)


def test_a_list_with_a_banks_headings_is_known_by_its_customers():
    assert owed(age("Date,Description,Customer,Amount,Balance\n2026-06-01,Design,A,100,60")) == [("A", 60)]


@pytest.mark.parametrize("report", [DETAILS["QuickBooks, by band"], SUMMARIES["QuickBooks"]])
def test_the_order_of_the_columns_does_not_matter(report):
    rows, out = list(csv.reader(report.splitlines())), io.StringIO()
    width = max(map(len, rows))
    csv.writer(out).writerows((row + [""] * (width - len(row)))[::-1] for row in rows)
    result = age(out.getvalue())
    assert (owed(result), buckets(result), checks(result)) == (OWED, BUCKETS, [("total", True)])


REPORTS = [*DETAILS.values(), *LISTS.values(), *SUMMARIES.values()]
ODD_CELLS = ["", "0", "-5", "Total", "Current", "1900-01-01", "2199-12-31", "9999-12-31", "1e14", "Void", "Name:", "x"]


@settings(max_examples=150, deadline=None)
@given(
    st.sampled_from(REPORTS),
    st.lists(st.tuples(st.integers(0, 20), st.integers(0, 11), st.sampled_from(ODD_CELLS)), max_size=4),
    st.integers(0, 20),
)
def test_a_damaged_report_is_refused_or_its_parts_add_up(report, edits, kept):
    rows, out = list(csv.reader(report.splitlines(keepends=True))), io.StringIO()
    for row, column, cell in edits:
        if cells := rows[row % len(rows)]:
            cells[column % len(cells)] = cell
    csv.writer(out).writerows(rows[: kept or None])
    with suppress(WorkingsError):
        result = age(out.getvalue())
        assert sum(buckets(result)) == pytest.approx(result["total"]) == sum(total for _, total in owed(result))


def as_html(rows):
    cells = ("".join(f"<td>{html.escape(cell)}</td>" for cell in row) for row in rows)
    return f"<html><body><table>{''.join(f'<tr>{row}</tr>' for row in cells)}</table></body></html>"


def as_pdf(rows):
    """Each column is as wide as its widest cell, and amounts stand at its right."""
    columns = list(zip_longest(*(row for row in rows if any(row[2:])), fillvalue=""))
    is_money = re.compile(r"-|[-($\d,]+(\.\d\d|00\)?)").fullmatch
    forms = [f"{'>' if any(map(is_money, column)) else '<'}{max(map(len, column))}" for column in columns]
    return pdf("\n".join("  ".join(map(format, row, forms)) for row in rows))


@pytest.mark.parametrize("printed", [as_html, as_pdf])
@pytest.mark.parametrize("report", [*DETAILS.values(), *SUMMARIES.values()], ids=[*DETAILS, *SUMMARIES])
def test_a_report_gives_the_same_as_a_web_page_or_in_print(report, printed):
    result = age(printed(list(csv.reader(report.splitlines(keepends=True)))))
    assert (owed(result), result["current"], result["as_of"]) == (OWED, 5000, "2026-06-30")
    assert (checks(result), result["provisional"]) == ([("total", True)], False)


def test_a_printed_report_that_has_lost_its_end_is_provisional_though_its_subtotals_hold():
    kept = DETAILS["QuickBooks, by band"].partition("CURRENT")[0]
    result = age(as_pdf(list(csv.reader(kept.splitlines()))))
    assert (result["total"], result["provisional"]) == (4800, True)
