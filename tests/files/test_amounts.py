from decimal import Decimal

import pytest

from workings.files.amounts import read_amounts
from workings.files.cells import CellError, Numeral


def read(*cells, **options):
    values = read_amounts(cells, **options).values
    return [values[cell] for cell in cells]


@pytest.mark.parametrize(
    "cell",
    [
        *("-1234.5", "-$1,234.50", "$-1,234.50", "($1,234.50)", "$ (1,234.50)", "1,234.50-", "−1 234,50 €", "-1.234,5"),
        *(
            "-kr 1234,50",
            "-1234,50грн.",
            "CHF -1'234.50",
            "1,234.50 DR",
            "-R$ 1.234,50",
            "（１，２３４．５）",
            "-1.2345E3",
        ),
        *("-Rs.1,234.50", "-1\u202f234,50\xa0zł", "\u200e-1234.50 USD", "'-1234.50"),
    ],
)
def test_an_amount_is_read_however_it_is_written(cell):
    assert read(cell) == [Decimal("-1234.5")]


@pytest.mark.parametrize(
    "cell",
    ["", "abc", "12abc", "5k", "1.2M", "5%", "--5", "(5", "(-5)", "1,23,4", "1.2.3", "NaN", "1 2", "9" * 50, "1e99"],
)
def test_anything_else_is_refused(cell):
    with pytest.raises(CellError):
        read(cell)


@pytest.mark.parametrize(
    ("cells", "first"),
    [
        (("1,200", "3.50"), "1200"),
        (("1,200", "3,5"), "1.2"),
        (("1.200", "1.000.000"), "1200"),
        (("1,200", "600"), "1200"),
        (("$1,234",), "1234"),
        (("KWD 1.250", "600"), "1.25"),
        (("0,125",), "0.125"),
        (("12,34,567.50",), "1234567.5"),
        ((Numeral("1.234"), "1.234", "0,5"), "1.234"),
    ],
)
def test_the_whole_column_decides_the_decimal_mark(cells, first):
    assert read(*cells)[0] == Decimal(first)


@pytest.mark.parametrize("cells", [("1,200",), ("1.125", "600"), ("1.250", "2,500")])
def test_a_column_that_reads_two_ways_offers_both_marks(cells):
    with pytest.raises(CellError) as error:
        read(*cells)
    assert sorted(each["decimal_mark"] for each in error.value.choices.values()) == [",", "."]


def test_a_workbooks_number_is_either_equal_or_unequal_to_a_text():
    assert (Numeral("1.5") == "1.5", Numeral("1.5") != "1.5") == (False, True)
    assert (Numeral("15") == "15", Numeral("15") != "15") == (True, False)


def test_where_only_credits_are_marked_the_rest_are_debits():
    assert read("5.00", "7.00 CR") == [-5, 7]
