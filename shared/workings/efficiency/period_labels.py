"""Reads the name of a period that has no date, such as `FY2024`, `2023/24`, `Q1 2025` or `Mar 2025`."""

import re
from datetime import date
from typing import NamedTuple

from workings.core.calendar import MONTHS, full_year, month_end
from workings.efficiency.vocabulary import Patterns

_SHAPES = Patterns("period_labels")
_FORMS = ("year_alone", "fiscal_year", "part_first", "part_last", "named_month", "month_last", "month_first")


class PeriodName(NamedTuple):
    anchor: date | None  # its last day, were the fiscal year the calendar's; None without a year
    months: int


def read_label(text: str) -> PeriodName | None:
    spaced = _SHAPES.split_year.sub(_later_year, " ".join(re.findall(r"[^\W_]+", text.casefold())))
    if not (match := next(filter(None, (getattr(_SHAPES, form).fullmatch(spaced) for form in _FORMS)), None)):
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
    is_year = (len(first) == 4 or match.start() > 0) and full_year(first) + 1 == full_year(second)
    return str(full_year(second)) if is_year and not is_month else match[0]
