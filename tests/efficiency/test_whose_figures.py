"""Files that may not belong together: other companies, currencies or units, and statements that disagree."""

from itertools import permutations

import pytest

from tests.support.calls import warning_codes
from tests.support.statements import figure, fixed, fixes_of, ratio, refusal, report
from workings import calculate

DSO, YEARS = "days_sales_outstanding", ",2024-12-31,2025-12-31\n"


def books(revenue, debtors=400):
    return f"{YEARS}Revenue,3000,{revenue}\nDebtors,{debtors},{debtors}\n"


def compared(*files):
    return calculate("efficiency-comparison", files=[{"name": name, "text": text} for name, text in files])


def test_the_order_of_files_never_decides_between_them():
    files = (books(3650), books(7300, 500), books(1825, 600))
    results = [report(*order) for order in permutations(files)]
    assert len({(*figure(each, "revenue"), *figure(each, "receivables")) for each in results}) == 1
    assert all(each["provisional"] for each in results)


def test_each_of_three_statements_that_disagree_can_be_chosen_with_one_fix():
    files = (books(3650), books(7300, 500), books(1825, 600))
    after = [report(*files, **fix["set"]) for fix in fixes_of(report(*files))]
    assert {(ratio(each, DSO)[-1], each["provisional"]) for each in after} == {(40, False), (25, False), (120, False)}


@pytest.mark.parametrize(("old", "is_provisional"), [(3100, False), (9000, True)])
def test_a_later_statement_wins_but_one_that_changes_much_may_be_another_companys(old, is_provisional):
    result = report(f",2023-12-31,2024-12-31\nRevenue,1,{old}", books(3650))
    assert (figure(result, "revenue")[1], result["provisional"]) == (3000, is_provisional)


@pytest.mark.parametrize(
    "names",
    [
        ("7203.csv", "2015.csv"),
        ("2015_income.csv", "2002_income.csv"),
        ("store 1.csv", "store 2.csv"),
        ("Balance Sheet.csv", "Balance Sheet.csv"),
        ("export.csv", "export (1).csv"),
        ("acme_2025-12-31.csv", "best_2025-12-31.csv"),
    ],
)
def test_files_that_each_have_a_whole_company_are_not_merged_by_their_names(names):
    result = compared((names[0], books(3650)), (names[1], books(7300)))
    assert [company["ratios"][DSO] for company in result["companies"]] == [40, 20]


def test_files_that_nothing_ties_together_are_provisional():
    income, balance = f"{YEARS}Revenue,3000,3650", f"{YEARS}Debtors,400,400"
    assert compared(*[("Profit and Loss.csv", income), ("Balance Sheet.csv", balance)] * 2)["provisional"]
    named = [(f"{name}_{kind}.csv", text) for name in "xz" for kind, text in (("income", income), ("balance", balance))]
    assert not compared(*named)["provisional"]


def test_two_currencies_are_refused_unless_the_caller_says_that_they_are_one():
    files = (f"In EUR\n{YEARS}Revenue,3000,3650", f"In JPY\n{YEARS}Debtors,400,400")
    error = refusal(*files)
    assert (error.code, ratio(fixed(error, *files), DSO)[-1]) == ("mixed_currencies", 40)


@pytest.mark.parametrize(("sales", "debtors"), [(3650, 400_000), (3_650_000, 400), (3650, 400_000_000)])
def test_units_that_cannot_be_the_same_are_brought_together_provisionally(sales, debtors):
    files = (f"{YEARS}Revenue,3000,{sales}", f"{YEARS}Debtors,{debtors},{debtors}")
    result = report(*files)
    assert (ratio(result, DSO)[-1], warning_codes(result), result["provisional"]) == (40, ["scale_assumed"], True)
    after = [report(*files, **fix["set"]) for fix in fixes_of(result)]
    assert (40, False) in [(ratio(each, DSO)[-1], each["provisional"]) for each in after]


OTHER_KINDS = [
    ("January 2025\nDate,Description,Debit,Credit\n2025-01-02,Sales,,100\n2025-01-05,Rent,50,", "savings-rate"),
    ("OFXHEADER:100\n<OFX></OFX>", "savings-rate"),
    ("As of 31 December 2025\nCustomer,Current,1 - 30,31 - 60,Total\nAcme,1,2,3,6", "invoice-ageing"),
    ("Invoice,Customer,Date,Due date,Amount\n1,Acme,2025-01-31,2025-02-28,5", "invoice-ageing"),
]


@pytest.mark.parametrize(("text", "calculator"), OTHER_KINDS)
def test_a_file_for_another_calculator_names_it_and_spoils_no_report(text, calculator):
    assert refusal(text).calculator == calculator
    result = report(books(3650), text)
    assert (ratio(result, DSO)[-1], [each["calculator"] for each in result["warnings"]]) == (40, [calculator])
    assert not any("b.csv" in note for note in result["notes"])
