import weakref
from decimal import ROUND_HALF_UP, Decimal
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support.workings import assert_workings_hold
from workings import catalog
from workings.core.exact import decimal_text, rounded
from workings.core.formula import parse
from workings.core.series import Series
from workings.core.sheet import Level, Sheet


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


@pytest.mark.parametrize("text", ["a // 2", "f(a)", "a * 0.5", "a.b", "a < b < c"])
def test_a_formula_has_only_what_a_spreadsheet_can_say_too(text):
    with pytest.raises(ValueError, match="Not part of a formula"):
        parse(text)


def test_an_earlier_step_keeps_its_own_operands_in_a_section_that_overrides_one():
    sheet = Sheet({"x": 1})
    sheet.step("third", "x / 3")
    sheet.section("part", x=7).step("sum", "third + x")
    assert [(step["expression"], step["value"]) for step in sheet.workings()][1] == ("(1 / 3) + 7", 7.33)


def test_an_expression_shows_the_branch_taken_and_is_null_where_it_cannot_say_the_step():
    sheet = Sheet({"a": 2, "b": 5})
    for name, formula in {"c": "a * 3 if a > b else b - 1", "d": "min(a + 9, b)", "e": "a ** b"}.items():
        sheet.step(name, formula)
    assert [(step["expression"], step["value"]) for step in sheet.workings()] == [("5 - 1", 4), ("5", 5), (None, 32)]


def test_a_null_passes_its_reason_on_but_not_through_a_branch_that_is_not_taken():
    sheet = Sheet({"a": 0})
    sheet.step("b", "1 / a", unless={"a == 0": "No a."})
    assert [sheet.step(name, formula) for name, formula in (("c", "b + 1"), ("d", "b if known(b) else 7"))] == [None, 7]
    assert sheet.missing == {"b": "No a.", "c": "No a."}


@given(st.lists(st.fractions(max_denominator=50), min_size=1, max_size=6), st.fractions(1, 9, max_denominator=9))
def test_a_column_has_the_arithmetic_of_each_of_its_rows(values, k):
    formula = "max(x, 1 / k) * x - mod(x, k) if x < k else floor(x / k) + k / (abs(x) + 1)"
    column = parse(formula).value({"x": Series.of(values), "k": k})
    assert [column[row] for row in range(len(values))] == [
        max(x, 1 / k) * x - x % k if x < k else x // k + k / (abs(x) + 1) for x in values
    ]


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


@pytest.mark.parametrize("calculator", catalog.everything(), ids=lambda calculator: calculator.name)
def test_every_level_gives_the_same_figures_and_only_a_workbook_keeps_the_terms(calculator):
    values, workings, workbook = (calculator.work(dict(calculator.example), level)[1:] for level in Level)
    assert workings[0] == workbook[0]
    assert (workings[1].missing, workings[1].warnings) == (workbook[1].missing, workbook[1].warnings)
    assert {name: figure for name, figure in values[0].items() if not isinstance(figure, list)} == {
        name: figure for name, figure in workbook[0].items() if not isinstance(figure, list)
    }
    assert [bool(sheet.terms) for _, sheet in (values, workings, workbook)] == [False, False, True]


@pytest.mark.parametrize("level", Level)
def test_a_steps_places_and_a_nulls_reason_are_kept_at_every_level(level):
    part = Sheet({"a": 1, "b": None}, level).unlisted("part", c=0)
    part.step("third", "a / 3", 4)
    part.step("none", "a / c", unless={"c == 0": "No c."})
    assert [part.step(name, formula) for name, formula in (("d", "none * 2"), ("e", "b + 1"))] == [None, None]
    assert (part.section("inner").term("third").shown, part.term("d").reason) == (0.3333, "No c.")


@given(st.fractions(), st.fractions(), st.fractions().filter(bool))
def test_a_comparison_holds_whatever_the_sign_of_a_divisor(a, b, c):
    assert parse("a / c < b").value({"a": a, "b": b, "c": c}) == (a / c < b)


def test_a_division_by_zero_within_a_divisor_is_not_lost():
    with pytest.raises(ZeroDivisionError):
        parse("1 / (1 / a)").value({"a": 0})


def test_a_sheet_is_freed_without_waiting_for_the_collector():
    sheet = Sheet({"a": 1})
    sheet.step("b", "a + 1")
    part = sheet.section("rows.0", c=3)
    part.step("d", "b * c")
    remains = [weakref.ref(sheet), weakref.ref(part)]
    del sheet, part
    assert [each() for each in remains] == [None, None]
