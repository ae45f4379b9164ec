"""One made-up ledger gives the same ageing in the shapes that lists take outside the packages' own reports."""

import pytest

from tests.support.statements import checks, uploads
from workings import InvalidInput, calculate

# On 30 June 2026, North owes 5,000 from 20 May and 3,500 not yet due. South owes 1,500, less a credit of 200.
SHAPES = {
    "QuickBooks, with a void": """\
Date,No.,Customer,Memo,Due date,Balance,Total,Status
03/10/2026,1,North,,04/09/2026,$0.00,"$4,000.00",paid
04/20/2026,3,North,,05/20/2026,"$5,000.00","$6,000.00",overdue
06/01/2026,4,South,,07/01/2026,"$1,500.00","$1,500.00",open
06/10/2026,9,South,,06/10/2026,-$200.00,-$200.00,unapplied
06/15/2026,5,North,,07/15/2026,"$3,500.00","$3,500.00",open
06/16/2026,6,North,Voided,07/16/2026,$0.00,$0.00,voided
""",
    "QuickBooks, with payments and estimates": """\
Date,Type,No.,Customer,Due date,Balance,Total,Status
03/10/2026,Invoice,1,North,04/09/2026,0,4000,paid
05/19/2026,Payment,,North,05/19/2026,0,-4000,closed
04/20/2026,Invoice,3,North,05/20/2026,5000,6000,overdue
06/01/2026,Payment,,North,06/01/2026,0,-1000,closed
06/01/2026,Invoice,4,South,07/01/2026,1500,1500,open
06/10/2026,Credit Memo,9,South,06/10/2026,-200,-200,unapplied
06/15/2026,Invoice,5,North,07/15/2026,3500,3500,open
06/16/2026,Estimate,6,North,,0,700,pending
06/17/2026,Sales Receipt,7,South,,0,50,paid
06/17/2026,Refund,8,South,,0,-50,paid
06/18/2026,Time Charge,,South,,0,80,open
""",
    "Sage Accounting": """\
Invoice Number,Date,Reference,Customer,Due Date,Net,VAT,Total,Paid,Outstanding,Status
SI-1,10/03/2026,,North,09/04/2026,3333.33,666.67,4000.00,4000.00,0.00,Paid
SI-3,20/04/2026,,North,20/05/2026,5000,1000,6000.00,1000.00,5000.00,Part Paid
SI-4,01/06/2026,,South,01/07/2026,1250,250,1500.00,0.00,1500.00,Unpaid
SCN-9,10/06/2026,,South,10/06/2026,-166.67,-33.33,-200.00,0.00,-200.00,Unpaid
SI-5,15/06/2026,,North,15/07/2026,2916.67,583.33,3500.00,0.00,3500.00,Unpaid
SI-6,15/06/2026,,North,15/07/2026,100,20,120.00,0.00,120.00,Void
""",
    "a flag for paid": """\
Client,Invoice #,Issued,Due,Amount,Paid?
North,1,2026-03-10,2026-04-09,4000,Yes
North,3,2026-04-20,2026-05-20,5000,No
South,4,2026-06-01,2026-07-01,1500,No
South,9,2026-06-10,2026-06-10,-200,No
North,5,2026-06-15,2026-07-15,3500,
""",
    "terms for a due date": """\
Customer,Invoice,Date,Terms,Amount,Paid date
North,1,2026-03-10,Net 30,4000,2026-05-19
North,3,2026-04-20,Net 30,5000,
South,4,2026-05-02,Net 60,1500,
South,9,2026-06-10,Due on receipt,-200,
North,5,2026-05-16,Net 60,3500,
""",
    "words for no date": """\
Customer,Invoice,Date,Due,Amount,Date paid
North,1,2026-03-10,2026-04-09,4000,2026-05-19
North,3,2026-04-20,2026-05-20,5000,unpaid
South,4,2026-06-01,2026-07-01,1500,N/A
South,9,2026-06-10,2026-06-10,-200,-
North,5,2026-06-15,2026-07-15,3500,Not paid
""",
    "bills as negative": """\
Supplier,Document No,Posting Date,Due Date,Original Amount,Remaining Amount
North,1,2026-03-10,2026-04-09,-4000,0
North,3,2026-04-20,2026-05-20,-6000,-5000
South,4,2026-06-01,2026-07-01,-1500,-1500
South,9,2026-06-10,2026-06-10,200,200
North,5,2026-06-15,2026-07-15,-3500,-3500
""",
    "an amount due that was paid": """\
Customer,Invoice,Date,Due date,Amount due,Paid date
North,1,2026-03-10,2026-04-09,4000,2026-05-19
North,3,2026-04-20,2026-05-20,5000,
South,4,2026-06-01,2026-07-01,1500,
South,9,2026-06-10,2026-06-10,-200,
North,5,2026-06-15,2026-07-15,3500,
""",
    "statuses with more words": """\
Customer,Invoice,Date,Due date,Amount,Status
North,1,2026-03-10,2026-04-09,4000,Paid on 19 May
North,3,2026-04-20,2026-05-20,5000,Overdue 41 days
South,4,2026-06-01,2026-07-01,1500,Sent
South,9,2026-06-10,2026-06-10,-200,Open
North,5,2026-06-15,2026-07-15,3500,Viewed
North,6,2026-06-15,2026-07-15,300,VOID - duplicate
""",
    "Xero, whose total counts a draft": """\
Receivable Invoice Summary
Acme Ltd
For the period 1 January 2026 to 30 June 2026

Invoice Number,Contact,Invoice Date,Expected Date,Reference,Gross,Payments/Credits,Balance,Source,Status,Invoice Sent
INV-1,North,10 Mar 2026,9 Apr 2026,,4000,4000,0,Receivable Invoice,Paid,Sent
INV-3,North,20 Apr 2026,20 May 2026,,6000,1000,5000,Receivable Invoice,Approved,Sent
INV-4,South,1 Jun 2026,1 Jul 2026,,1500,0,1500,Receivable Invoice,Approved,Sent
CN-9,South,10 Jun 2026,10 Jun 2026,,(200),0,(200),Receivable Credit Note,Approved,Unsent
INV-5,North,15 Jun 2026,15 Jul 2026,,3500,0,3500,Receivable Invoice,Approved,Sent
INV-6,North,16 Jun 2026,16 Jul 2026,,900,0,900,Receivable Invoice,Draft,Unsent
Total,,,,,15700,5000,10700,,,
""",
    "Zoho, by its field names": """\
date,due_date,entity,transaction_number,status,customer_name,age,amount,balance,currency_code
2026-04-20,2026-05-20,invoice,INV-3,partially_paid,North,41,6000,5000,USD
2026-06-01,2026-07-01,invoice,INV-4,sent,South,,1500,1500,USD
2026-06-10,2026-06-10,credit_note,CN-9,open,South,20,200,200,USD
2026-06-15,2026-07-15,invoice,INV-5,sent,North,,3500,3500,USD
""",
    "a pivot table": """\
Customer,Invoice,Date,Due date,Open balance
North,3,2026-04-20,2026-05-20,5000
,5,2026-06-15,2026-07-15,3500
North Total,,,,8500
South,4,2026-06-01,2026-07-01,1500
,9,2026-06-10,2026-06-10,-200
South Total,,,,1300
Grand Total,,,,9800
""",
    "subtotals with no headings": """\
Customer,Invoice,Date,Due date,Amount,Balance
North,3,2026-04-20,2026-05-20,6000,5000
North,5,2026-06-15,2026-07-15,3500,3500
Total North,,,,9500,8500
South,4,2026-06-01,2026-07-01,1500,1500
South,9,2026-06-10,2026-06-10,-200,-200
Total South,,,,1300,1300
Total,,,,10800,9800
""",
    "a job after its customer": """\
Date,Num,Customer full name,Due date,Amount,Open balance
04/20/2026,3,North:Roof,05/20/2026,6000,5000
06/01/2026,4,South,07/01/2026,1500,1500
06/10/2026,9,South,06/10/2026,-200,-200
06/15/2026,5,North,07/15/2026,3500,3500
""",
    "an overpayment": """\
Customer,Invoice,Date,Due date,Amount,Amount paid
North,3,2026-04-20,2026-05-20,6000,1000
South,4,2026-06-01,2026-07-01,1500,0
South,2,2026-05-11,2026-06-10,100,300
North,5,2026-06-15,2026-07-15,3500,
""",
    "a phone number under the heading": """\
Acme
Unpaid Bills
All Dates
,Date,Transaction Type,Num,Due Date,Past Due,Amount,Open Balance
North,,,,,,,
(555) 123-4567,,,,,,,
,04/20/2026,Bill,3,05/20/2026,41,6000,5000
,06/15/2026,Bill,5,07/15/2026,-15,3500,3500
Total for North,,,,,,9500,8500
South,,,,,,,
,06/01/2026,Bill,4,07/01/2026,-1,1500,1500
,06/10/2026,Vendor Credit,9,06/10/2026,20,-200,-200
Total for South,,,,,,1300,1300
TOTAL,,,,,,10800,9800
""",
    "bands on two rows": """\
Aged Receivables as of 06/30/2026
,,1 - 30,31 - 60,61 - 90,Over 90,
Customer,Current,days,days,days,days,Total
North,3500,0,5000,0,0,8500
South,1500,-200,0,0,0,1300
Total,5000,-200,5000,0,0,9800
""",
    "the total first": """\
Customer,Current,1-30,31-60,61-90,91+,Total
Total,5000,-200,5000,0,0,9800
North,3500,0,5000,0,0,8500
South,1500,-200,0,0,0,1300
""",
    "the oldest band first": """\
Customer,Over 90,61-90,31-60,1-30,Current,Total
North,0,0,5000,0,3500,8500
South,0,0,0,-200,1500,1300
Total,0,0,5000,-200,5000,9800
""",
    "words before the days": """\
Customer,Total,Not yet overdue,Overdue 1-30,Overdue 31-60,Overdue 61-90,Overdue 91+
North,8500,3500,0,5000,0,0
South,1300,1500,-200,0,0,0
Total,9800,5000,-200,5000,0,0
""",
    "Sage 50, with subtotals under the party's own name": """\
Customer ID,Customer,Invoice/CM #,Date,Date Due,0 - 30,31 - 60,61 - 90,Over 90 days,Amount Due
N01,North,3,04/20/2026,05/20/2026,,5000.00,,,5000.00
N01,North,5,06/15/2026,07/15/2026,3500.00,,,,3500.00
N01,North,,,,3500.00,5000.00,,,8500.00
S01,South,4,06/01/2026,07/01/2026,1500.00,,,,1500.00
S01,South,9,06/10/2026,06/10/2026,-200.00,,,,-200.00
S01,South,,,,1300.00,,,,1300.00
Report Total,,,,,4800.00,5000.00,,,9800.00
""",
    "bands with no total": """\
Aged Receivables Detail
As at 30 June 2026
Contact,Invoice Date,Due Date,Invoice Number,Current,1-30,31-60,61-90,Older
North,20 Apr 2026,20 May 2026,3,,,5000,,
North,15 Jun 2026,15 Jul 2026,5,3500,,,,
South,1 Jun 2026,1 Jul 2026,4,1500,,,,
South,10 Jun 2026,10 Jun 2026,9,,-200,,,
Total,,,,5000,-200,5000,0,0
""",
}


@pytest.mark.parametrize("shape", SHAPES)
def test_each_shape_gives_the_same_parties_and_buckets(shape):
    result = calculate("invoice-ageing", files=uploads(SHAPES[shape]), as_of="2026-06-30")
    assert [(party["name"], party["total"]) for party in result["parties"]] == [("North", 8500), ("South", 1300)]
    assert [bucket["total"] for bucket in result["buckets"]] == [5000, -200, 5000, 0, 0]
    assert (result["buckets"][-1]["name"], result["provisional"]) == ("over 90", False)


def test_the_days_overdue_give_a_due_date_unless_they_count_from_the_invoices_own():
    text = "Aging details\nAs of 2026-06-30\nDate,Customer,Age,Balance\n2026-03-01,A,{} Days,50"
    bands = [
        [each["total"] for each in calculate("invoice-ageing", files=uploads(text.format(age)))["buckets"]]
        for age in (20, 121)
    ]
    assert bands == [[0, 50, 0, 0, 0], [0, 0, 0, 0, 50]]  # the second fell due on 31 March, by the terms


def test_a_summary_may_hide_its_empty_bands_and_a_row_of_amounts_is_never_its_header():
    text = "Customer,Current,1 - 30,Total\nAmber,,239.00,239.00\nC,(50.00),,(50.00)\nTotal,(50.00),239.00,$189.00"
    result = calculate("invoice-ageing", files=uploads(text))
    assert (result["total"], result["overdue"], checks(result)) == (189, 239, [("total", True)])


@pytest.mark.parametrize("mark", ",.")
@pytest.mark.parametrize(
    "text",
    [
        "Customer;Date;Due;Amount;Paid on\nA;2026-06-01;2026-07-01;50{0}000;\nB;2026-06-02;2026-07-02;12{0}500;",
        "Customer;Current;1-30;31-60\nA;50{0}000;;\nB;;12{0}500;",
    ],
)
def test_amounts_that_all_have_three_digits_after_a_mark_are_thousands(text, mark):
    result = calculate("invoice-ageing", files=uploads(text.format(mark)))
    assert (result["total"], result["provisional"]) == (62_500, False)
    [assumed] = [warning for warning in result["warnings"] if warning["code"] == "decimal_mark_assumed"]
    assert calculate("invoice-ageing", files=uploads(text.format(mark)), **assumed["fixes"][0]["set"])["total"] == 62.5


def test_dinars_have_three_decimal_places_so_their_mark_is_asked_for():
    with pytest.raises(InvalidInput, match="decimal mark"):
        calculate("invoice-ageing", files=uploads("Customer,Date,Balance,Currency\nA,2026-06-01,50.250,KWD"))


def test_a_list_that_looks_like_a_banks_is_read_once_its_columns_are_named():
    files = uploads("Date,Description,Amount\n2026-06-01,North,500.00\n2026-06-02,North,-20.00\n2026-06-03,South,70.00")
    options = [{"file": files[0]["name"], "columns": {"date": 1, "party": 2, "balance": 3}}]
    assert calculate("invoice-ageing", files=files, file_options=options)["total"] == 550
