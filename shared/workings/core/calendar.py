"""Reads years and months as people write them, and numbers months in a row so that a span of them is a range."""

from datetime import date, timedelta

from workings.core.data import load_data

MONTHS = {
    spelling: month
    for month, names in enumerate(load_data(__package__, "months.toml")["names"], 1)
    for name in names.split()
    for spelling in (name, name[:3], name[:4])
    if spelling != "jui"  # juin or juillet
}


def full_year(digits: str) -> int:
    """Return the year. Two digits mean one from 1970 to 2069."""
    return int(digits) + (0 if len(digits) == 4 else 1900 if int(digits) >= 70 else 2000)


def month_end(year: int, month: int) -> date:
    """Return a month's last day. `month` may lie outside 1 to 12, and then counts on into other years."""
    return last_day(year * 12 + month - 1)


def month_of(day: date) -> int:
    return day.year * 12 + day.month - 1


def first_day(month: int) -> date:
    return date(month // 12, month % 12 + 1, 1)


def last_day(month: int) -> date:
    return first_day(month + 1) - timedelta(1)


def label(month: int) -> str:
    return f"{month // 12}-{month % 12 + 1:02}"


def labelled(first: str, last: str = "") -> range:
    """Return the months from one label to another, or that of a single label."""
    start, end = (month_of(date.fromisoformat(f"{each}-01")) for each in (first, last or first))
    return range(start, end + 1)


def in_words(months: range) -> str:
    """Return months as a sentence has them: `June 2026`, `June to November 2026` or `June 2025 to May 2026`."""
    first, last = first_day(months[0]), first_day(months[-1])
    start = f"{first:%B} to " if first.year == last.year else f"{first:%B %Y} to "
    return f"{start if months[1:] else ''}{last:%B %Y}"
