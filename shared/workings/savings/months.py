"""Months are consecutive integers, so that a window of them is a range."""

from datetime import date, timedelta

USUAL_MONTHS, MOST_MONTHS = 6, 24


def month_of(day: date) -> int:
    return day.year * 12 + day.month - 1


def first_day(month: int) -> date:
    return date(month // 12, month % 12 + 1, 1)


def last_day(month: int) -> date:
    return first_day(month + 1) - timedelta(1)


def label(month: int) -> str:
    return f"{month // 12}-{month % 12 + 1:02}"


def span_label(months: range) -> str:
    return label(months[0]) + (f" to {label(months[-1])}" if months[1:] else "")
