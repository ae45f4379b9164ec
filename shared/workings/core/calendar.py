"""Years and months, as people write them."""

from calendar import monthrange
from datetime import date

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
    year, month = divmod(year * 12 + month - 1, 12)
    return date(year, month + 1, monthrange(year, month + 1)[1])
