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


def in_words(months: range) -> str:
    """Return months as a sentence has them: `June 2026`, `June to November 2026` or `June 2025 to May 2026`."""
    first, last = first_day(months[0]), first_day(months[-1])
    start = f"{first:%B} to " if first.year == last.year else f"{first:%B %Y} to "
    return f"{start if months[1:] else ''}{last:%B %Y}"


def labelled(first: str, last: str = "") -> range:
    """Return the months from one label to another, or that of a single label."""
    start, end = (month_of(date.fromisoformat(f"{each}-01")) for each in (first, last or first))
    return range(start, end + 1)
