"""Reads the name of a period that has no date, such as `FY2024`, `2023/24`, `Q1 2025` or `Mar 2025`."""

import re
from datetime import date
from typing import NamedTuple

from workings.core.calendar import MONTHS, full_year, month_end

_MONTH = r"(?P<name>[a-z]{3,10})"
_YEAR = r"(?P<year>(?:19|20|21)[0-9]{2})"
_FISCAL = r"(?:fye?|cy|fiscal year|financial year|fiscal|year) ?"
_ANY_YEAR = rf"(?:{_FISCAL})?(?P<year>(?:19|20|21)?[0-9]{{2}})"
_PART = r"(?P<part>(?:q|qtr|quarter) ?[1-4]|[1-4]q|h[12]|[12]h|[369]m)"
_SPLIT_YEAR = re.compile(r"(?<![0-9])((?:19|20|21)?[0-9]{2}) ((?:19|20|21)?[0-9]{2})(?![0-9])")
_FORMS = [
    rf"{_YEAR}(?: ?(?:fy|a|actuals?))?",
    rf"(?={_FISCAL}){_ANY_YEAR}(?: ?(?:a|actuals?))?",
    rf"{_PART}(?: ?{_ANY_YEAR}a?)?",
    rf"{_ANY_YEAR} ?{_PART}",
    rf"{_MONTH}(?: ?{_ANY_YEAR})?",
    rf"{_YEAR} ?(?:m| )(?P<number>0?[1-9]|1[0-2])",
    rf"(?P<number>0?[1-9]|1[0-2]) {_YEAR}",
]


class PeriodName(NamedTuple):
    anchor: date | None  # its last day, were the fiscal year the calendar's; None without a year
    months: int


def read_label(text: str) -> PeriodName | None:
    spaced = " ".join(re.findall(r"[^\W_]+", text.casefold()))
    spaced = _SPLIT_YEAR.sub(_later_year, spaced)
    match = next(filter(None, (re.fullmatch(form, spaced) for form in _FORMS)), None)
    if not match:
        return None
    found = match.groupdict()
    if part := found.get("part"):
        number = int(re.sub(r"\D", "", part))
        months = number if part.endswith("m") else 6 if "h" in part else 3
        month = number if part.endswith("m") else months * number
    elif name := found.get("name"):
        if name not in MONTHS:
            return None
        months, month = 1, MONTHS[name]
    else:
        months, month = (1, int(found["number"])) if found.get("number") else (12, 12)
    return PeriodName(month_end(full_year(found["year"]), month) if found["year"] else None, months)


def _later_year(match: re.Match[str]) -> str:
    """Return the year in which a split year ends. `2011/12` alone may be a month, and is left as one."""
    first, second = match.groups()
    is_month = match[0] == match.string and len(first) == 4 and int(second) <= 12
    is_year = len(first) == 4 or match.start() > 0
    return (
        str(full_year(second)) if is_year and not is_month and full_year(first) + 1 == full_year(second) else match[0]
    )
