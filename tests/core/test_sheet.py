import weakref
from decimal import ROUND_HALF_UP, Decimal
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support.workings import assert_workings_hold
from workings.core.exact import decimal_text, rounded
from workings.core.formula import parse
from workings.core.sheet import Sheet


@given(st.decimals(-(10**9), 10**9, places=5), st.integers(0, 4))
def test_rounding_takes_halves_away_from_zero_and_gives_no_negative_zero(value, places):
    shown = rounded(Fraction(value), places)
    assert shown == float(value.quantize(Decimal(1).scaleb(-places), ROUND_HALF_UP))
    assert str(shown) != "-0.0"


@given(st.decimals(-(10**9), 10**9, places=12))
def test_a_decimal_is_written_with_all_its_digits(value):
    assert Decimal(decimal_text(Fraction(value))) == value


def test_one_formula_gives_the_value_the_words_and_the_expression():
    sheet = Sheet({"net_sales": Fraction(201, 2), "returns": -3})
    assert sheet.step("half", "(net_sales - returns) / 2", places=1) == Fraction(207, 4)
    assert sheet.workings() == [
        {"name": "half", "formula": "(net sales − returns) ÷ 2", "expression": "(100.5 - (-3)) / 2", "value": 51.8}
    ]


def test_an_endless_decimal_goes_into_later_steps_as_its_own_arithmetic():
    sheet = Sheet({"one": 1})
    sheet.step("third", "one / 3")
    sheet.step("tie", "third * 3 / 2", places=0)
    assert [(step["expression"], step["value"]) for step in sheet.workings()] == [
        ("1 / 3", 0.33),
        ("(1 / 3) * 3 / 2", 1),
    ]


@given(st.fractions(), st.fractions(), st.fractions().filter(bool))
def test_a_formula_agrees_with_pythons_fractions(a, b, c):
    sheet = Sheet({"a": a, "b": b, "c": c})
    assert sheet.step("d", "-a / c - (b + 2) * a") == -a / c - (b + 2) * a
    sheet.step("e", "d - d / c")
    assert_workings_hold({"workings": sheet.workings()})


def test_a_sections_null_figure_does_not_borrow_the_sheets_expression():
    sheet = Sheet({"income": 4})
    sheet.step("rate", "1 / income")
    sheet.section("may", income=0).omit("rate", "1 ÷ income", "No income.")
    assert sheet.workings()[1] == {"name": "may.rate", "formula": "1 ÷ income", "expression": None, "value": None}
    assert sheet.missing == {"may.rate": "No income."}


@pytest.mark.parametrize("text", ["a ** 2", "f(a)", "a * 0.5", "a.b"])
def test_a_formula_is_plain_arithmetic(text):
    with pytest.raises(ValueError, match="Not plain arithmetic"):
        parse(text).value({"a": 1})


@pytest.mark.parametrize(("expression", "value"), [("2 / 3", 0.66), ("5400 / 1100", 5.0), ("5400 / 1100", 4.9)])
def test_the_check_on_workings_can_fail(expression, value):
    with pytest.raises(AssertionError):
        assert_workings_hold({"workings": [{"name": "payback_months", "expression": expression, "value": value}]})


def test_a_step_cannot_overwrite_what_the_workings_show():
    sheet = Sheet({"owed": 1000, "payment": 300})
    sheet.step("left", "owed - payment")
    for name, formula in (("left", "owed"), ("owed", "owed - payment")):
        with pytest.raises(ValueError, match="overwrite"):
            sheet.step(name, formula)


def test_a_sheet_is_freed_without_waiting_for_the_collector():
    sheet = Sheet({"a": 1})
    sheet.step("b", "a + 1")
    part = sheet.section("rows.0", c=3)
    part.step("d", "b * c")
    remains = [weakref.ref(sheet), weakref.ref(part)]
    del sheet, part
    assert [each() for each in remains] == [None, None]
