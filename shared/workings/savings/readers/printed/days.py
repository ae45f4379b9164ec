"""Reads a printed statement's dates, whose years may stand only in its period."""

import re
from collections.abc import Sequence
from datetime import date
from functools import lru_cache
from statistics import median_low

from workings.core.fields import DateOrder
from workings.files.cells import CellError
from workings.files.dates import day_from, is_date, month_of, read_dates

_MONTH = r"[^\W\d]{3,12}\.?"
_DATE = rf"""(?:(?i:mon|tue|wed|thu|fri|sat|sun)[a-z]*,?\ )? (?:
        \d{{4}}[-/.年]\ ?\d\d?[-/.月]\ ?\d\d?[.日]?
        | \d\d?(?P<mark>[-/.])\d\d?(?:(?P=mark)(?:\d{{4}}|\d\d)|\.)?
        | \d\d?(?:st|nd|rd|th|er|\.)?[-/\ ]?(?:de\ )?{_MONTH}
          (?:,?[-/\ ]?(?:de\ )?(?:(?:19|20)\d\d|\d\d(?!\ [a-zA-Z]{{3}}\b)))?
        | {_MONTH}[-\ ]?\d\d?(?:st|nd|rd|th)?(?:,?\ ?(?:19|20)\d\d|/(?:20)?\d\d)?
    ) (?![\w/]|[.,]\d)"""
_AT_START = re.compile(_DATE, re.VERBOSE)
# A date with a time is when the page was printed.
_ANYWHERE = re.compile(rf"(?<![\w.,/])(?=(?P<day>{_DATE})(?!,?\s\d\d?:\d\d))", re.VERBOSE)
_TO = re.compile(r"\s*[-–—]\s*|\s[^\W\d]{1,7}(\s[^\W\d]{1,3})?\s")
_NAMED_MONTH = re.compile(rf"\b(?:{_MONTH} (?:de )?|\d\d?/)20\d\d\b")
_LONGEST_MONTH = 35  # days in a statement, whose end may move to a working day
_ORDERS = {"Read the day first": {"date_order": "dmy"}, "Read the month first": {"date_order": "mdy"}}
_LEAP_YEAR = 2000  # stands for a year that is not written, so that 29 February can be read


@lru_cache(maxsize=4096)
def date_at_start(text: str) -> str:
    found = _AT_START.match(text)
    return found[0] if found and is_date(_with_year(found[0])) else ""


def period_in(text: str) -> list[str]:
    """Return the two dates of a text such as `1 January to 31 March 2026`, or none."""
    for first in _dates_in(text):
        between = _TO.match(text, text.index(first) + len(first))
        if between and is_date(last := date_at_start(text[between.end() :])):
            return [first, last]
    return []


def has_year(text: str) -> bool:
    return any(map(is_date, _dates_in(text))) or bool(_NAMED_MONTH.search(text, 0, 300))


def read_days(cells: Sequence[str], around: Sequence[str], order: DateOrder | None) -> tuple[list[date], list[date]]:
    """Return the cells' days, and the period that the text around them states, if it does.

    A day with no year is taken to be within six months of the middle of the period, or else of the first dates there.
    If the day or the month could be first, the order that alone keeps the dates within a month is taken.
    """
    period = next(filter(None, map(period_in, around)), [])
    stated = period or [day for text in around for day in _dates_in(text) if is_date(day)][:3]
    months = [month for text in around for x in _NAMED_MONTH.findall(text[:300]) if (month := month_of(x))]

    def read_in(order: DateOrder | None) -> list[date]:
        read = read_dates(map(_with_year, [*cells, *stated]), order).values
        known = [read[text] for text in stated if text in read] or months[:3] or [date.min]
        middle = known[0] + (known[-1] - known[0]) / 2 if period else median_low(known)
        return [read.get(cell) or _nearest(cell, read[_with_year(cell)], middle) for cell in [*cells, *period]]

    try:
        days = read_in(order)
    except CellError as error:
        if not (error.choices and [*cells, *period]):
            raise
        days, other = sorted((read_in("dmy"), read_in("mdy")), key=lambda each: max(each) - min(each))
        if not (max(days) - min(days)).days <= _LONGEST_MONTH < (max(other) - min(other)).days:
            raise CellError([*cells, *period][0], "may have its day or its month first.", _ORDERS) from None
    return days[: len(cells)], days[len(cells) :]


def _dates_in(text: str) -> list[str]:
    return [found["day"] for found in _ANYWHERE.finditer(text, 0, 300) if date_at_start(found["day"])]


@lru_cache(maxsize=4096)
def _with_year(text: str) -> str:
    mark = next((mark for mark in "/-." if re.fullmatch(rf"\d+[{mark}]\d+\.?", text)), " ")
    return text if is_date(text) else f"{text.rstrip('.')}{mark}{_LEAP_YEAR}"


@lru_cache(maxsize=1024)
def _nearest(cell: str, day: date, middle: date) -> date:
    days = filter(None, (day_from(str(middle.year + step), str(day.month), str(day.day)) for step in (-1, 0, 1)))
    if not (found := min(days, key=lambda each: abs(each - middle), default=None)):
        raise CellError(cell, "has no year, and the statement names no period. Download it as CSV.")
    return found
