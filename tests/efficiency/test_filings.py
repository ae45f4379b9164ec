"""A filing gives the facts that companyfacts would, and a report with no tags gives its main statements."""

import pytest

from tests.support.calls import warning_codes
from tests.support.documents import inline_filing, instance, pdf, tagged
from tests.support.files import zipped
from tests.support.statements import figure, ratio, refusal, report

FY23, FY24 = "2023-01-01/2023-12-31", "2024-01-01/2024-12-31"
DSO = "days_sales_outstanding"
# DSO is 365 × (90 + 110) / 2 ÷ 1,000 = 36.5.
FACTS = [
    ("Revenues", FY24, 1000),
    ("AccountsReceivableNetCurrent", "2023-12-31", 90),
    ("AccountsReceivableNetCurrent", "2024-12-31", 110),
]
TAGGED = [tagged(*fact) for fact in FACTS]


@pytest.mark.parametrize(
    "content",
    [
        inline_filing(*TAGGED),
        inline_filing(*TAGGED).encode("utf-16"),
        instance(*FACTS),
        zipped({"a.htm": inline_filing(*TAGGED), "a.xsd": "<?xml?>", "exhibit.htm": "<html>", "logo.png": b"\x89PNG"}),
    ],
    ids=["inline", "utf-16", "instance", "package"],
)
def test_each_form_of_filing_gives_the_same_ratio(content):
    assert ratio(report(content), DSO) == [36.5]


def test_a_source_names_the_tag_and_the_filing():
    result = report(inline_filing(*TAGGED))
    assert result["periods"][0]["figures"]["revenue"]["source"] == "Revenues, 10-K to 2024-12-31 (a.csv)"
    assert (result["inputs"]["company"], result["inputs"]["currency"]) == ("Example Inc.", "USD")


@pytest.mark.parametrize(
    ("text", "attributes", "value"),
    [
        ("1,234.5", {"format": "ixt:num-dot-decimal", "scale": 6}, 1_234_500_000),
        ("1.234,5", {"format": "ixt:num-comma-decimal", "scale": 3}, 1_234_500),
        ("1&#160;234,5", {"format": "ixt:numspacecomma"}, 1234.5),
        ("<b>12</b>", {"sign": "-", "scale": -1}, -1.2),
        ("—", {"format": "ixt:fixed-zero", "scale": 6}, 0),
        ("none", {"format": "ixt-sec:numwordsen"}, 0),
        ("", {"xsi_nil": "true"}, None),
        ("5", {"unit": "shares"}, None),
    ],
)
def test_a_figure_has_its_format_scale_and_sign(text, attributes, value):
    result = report(inline_filing(*TAGGED, tagged("NetIncomeLoss", FY24, text, **attributes)))
    assert figure(result, "net_income") == [value]


def test_segments_and_rounded_repeats_are_left_out():
    exact = tagged("Revenues", FY24, 1234, decimals=0)
    others = tagged("Revenues", FY24, 1.2, scale=3, decimals=-2), tagged("Revenues", f"{FY24}Europe", 400)
    assert figure(report(inline_filing(exact, *others)), "revenue") == [1234]


def test_one_figure_may_have_two_tags():
    both = tagged("CostOfRevenue", FY24, tagged("Revenues", FY24, 70))
    result = report(inline_filing(both))
    assert (figure(result, "revenue"), figure(result, "cogs")) == ([70], [70])


def test_ifrs_tags_give_the_same_items():
    facts = [("Revenue", FY24, 1000), ("CurrentTradeReceivables", "2024-12-31", 110), ("Borrowings", "2024-12-31", 7)]
    result = report(inline_filing(*(tagged(*fact, unit="eur") for fact in facts), form="20-F"))
    assert (figure(result, "receivables"), figure(result, "debt"), result["inputs"]["currency"]) == ([110], [7], "EUR")


def test_trade_payables_in_a_note_beat_those_with_accruals_on_the_face():
    face = tagged("AccountsPayableAndAccruedLiabilitiesCurrent", "2024-12-31", 400)
    note = tagged("AccountsPayableTradeCurrent", "2024-12-31", 100)
    assert figure(report(inline_filing(*TAGGED, face, note)), "payables") == [100]


@pytest.mark.parametrize("order", [1, -1])
def test_the_later_filing_wins(order):
    earlier = inline_filing(tagged("Revenues", FY23, 800))
    later = inline_filing(tagged("Revenues", FY23, 750), *TAGGED)
    amended = inline_filing(tagged("Revenues", FY24, 990), form="10-K/A")
    assert figure(report(*[earlier, later, amended][::order]), "revenue") == [750, 990]


def test_two_companies_filings_are_refused():
    assert refusal(inline_filing(*TAGGED), inline_filing(*TAGGED, name="Other Corp")).code == "mixed_companies"


@pytest.mark.parametrize(
    ("content", "named"),
    [
        (inline_filing(*TAGGED)[:-20], "cut short"),
        (instance(*FACTS)[:-20], "cut short"),
        (inline_filing(tagged("Revenues", FY24, "lots")), "'lots', tagged Revenues"),
        (inline_filing(tagged("Revenues", FY24, 1, scale=999)), "tagged Revenues"),
        (instance(*FACTS).replace("?>", '?><!DOCTYPE x [<!ENTITY a "b">]>', 1), "DOCTYPE"),
    ],
    ids=lambda value: value if len(value) < 30 else "",
)
def test_a_damaged_filing_is_refused(content, named):
    assert named in str(refusal(content))


INCOME = [["", "2024", "2023"], ["Revenue", "1,000", "900"], ["Cost of sales", "600", "500"]]
INCOME += [["Gross profit", "400", "400"]]
BALANCES = [["", "2024", "2023"], ["Cash", "10", "10"], ["Accounts receivable", "110", "90"]]
BALANCES += [["Total current assets", "120", "100"]]
SEGMENT = [["", "2024", "2023"], ["Revenue", "300", "200"], ["Cost of sales", "100", "90"]]
TABLES = [
    *[(f"Results of segment {name}", SEGMENT) for name in "ABCD"],
    ("Consolidated Statements of Income", INCOME),
    ("Consolidated Balance Sheets", BALANCES),
    *[(f"Sales of region {name}", SEGMENT) for name in "ABCD"],
]


def as_html(title, rows):
    return f"<p>{title}</p><table>{''.join('<tr><td>' + '<td>'.join(row) for row in rows)}</table>"


def as_page(title, rows):
    return "\n".join([title, *(f"{label:30}{one:>10}{other:>10}" for label, one, other in rows)])


def test_a_filing_with_no_tagged_amounts_falls_to_its_main_tables():
    result = report(inline_filing(body="".join(as_html(*table) for table in TABLES)))
    assert (ratio(result, DSO)[-1], result["provisional"]) == (36.5, False)


def test_a_whole_report_as_pdf_gives_its_main_statements_with_their_pages():
    result = report(pdf(*(as_page(*table) for table in TABLES)))
    assert (ratio(result, DSO)[-1], result["provisional"]) == (36.5, False)
    assert "page 6" in result["periods"][-1]["figures"]["receivables"]["source"]


def test_statements_as_pdf_that_no_total_confirms_are_provisional():
    result = report(pdf(as_page("Income statement", INCOME[:3]), as_page("Balance sheet", BALANCES[:3])))
    assert (ratio(result, DSO)[-1], result["provisional"]) == (36.5, True)
    assert "unconfirmed_reading" in warning_codes(result)
