"""Reads the heading of a period: `2024-12-31`, `As of Dec 31, 2020`, `Oct '21 - Sep 22`, `FY2024`, `Q1 2025`."""

import re
from datetime import date, timedelta
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from workings.core.calendar import MONTHS, month_end
from workings.core.decision import Clue, Evidence
from workings.core.wording import words
from workings.efficiency.period_labels import read_label
from workings.efficiency.readers.tables.units import without_units
from workings.efficiency.timeline import months_spanned
from workings.efficiency.vocabulary import HEADINGS, Patterns
from workings.files.cells import CellError, plain
from workings.files.dates import is_date, read_dates

_COUNTS = {"one": 1, "two": 2, "three": 3, "six": 6, "nine": 9, "twelve": 12}
_UNITS = {"half year": 6, "year": 12, "quarter": 3, "month": 1}
_SHAPES = Patterns("headings", counts=_COUNTS, months={name[:3] for name in MONTHS})


class Heading(NamedTuple):
    """A heading's dates stay text, since their order is decided from all the headings together."""

    last: str | None = None
    first: str | None = None
    anchor: date | None = None  # for a name without a date
    months: int | None = None


@lru_cache(maxsize=4096)
def read_heading(cell: str) -> Heading | None:
    text = plain(cell).casefold() if len(cell) <= 120 and "%" not in cell else ""
    if _SHAPES.day_number.fullmatch(text):
        return Heading(cell) if is_date(cell) else None
    if not _SHAPES.hint.match(text):
        return None
    if is_date(cell):
        return Heading(cell)
    text = _SHAPES.noise.sub("", without_units(" ".join(text.split())).strip())
    core = _core(text)
    if _is_day_alone(text, core):
        return None
    heading = _single(core) or _range(text) or _named_and_dated(core)
    return heading and heading._replace(months=stated_months(text) or heading.months)


@lru_cache(maxsize=1024)
def stated_months(text: str) -> int | None:
    """Return the length in `Three months ended`, `52 weeks` or `Year ended`, unless the text states several."""
    lengths = set()
    for match in _SHAPES.length.finditer(spaced := words(text[:300])):
        count = _COUNTS.get(match["count"]) or int(match["count"] or 0)
        if re.search(r"\b(?:and|fifty|twenty|thirty) $", spaced[: match.start()]):
            return None
        lengths.add(_UNITS.get(match["one"]) or (months_spanned(7 * count) if match["unit"] == "week" else count))
    return (lengths.pop() or None) if len(lengths) == 1 else None


def heading_clues(cells: list[str]) -> list[Clue]:
    """Return a clue for each cell that names a period, and a weaker one more for each that gives its date."""
    headings = list(filter(None, map(read_heading, cells)))
    return [Clue(Evidence.WORDING)] * len(headings) + [Clue(Evidence.DEFAULT) for each in headings if each.last]


def are_dates(numbers: list[str]) -> bool:
    """Return true if numbers such as 45657 or 20241231 are period ends, and not amounts that could be days."""
    try:
        days = sorted(set(read_dates(numbers).values.values()))
    except CellError:
        return False
    gaps = [months_spanned((later - earlier).days) for earlier, later in pairwise(days)]
    are_alike = any(len(set(map(part, days))) == 1 for part in (date.weekday, lambda day: day.day)) and bool(gaps)
    are_ends = all((day + timedelta(1)).day == 1 or (day.day == 1 and gaps) for day in days)
    return bool(days) and days[0].year >= 1990 and days[-1].year < 2070 and all(gaps) and (are_ends or are_alike)


def is_not_actual(cell: str) -> bool:
    return HEADINGS.says("planned", cell) or HEADINGS.says("not_a_period", cell)


def day_of_year(text: str) -> str | None:
    """Return the `december 31` of `Years ended December 31`, which completes a heading that is only a year."""
    return next((day for day in _SHAPES.day_of_year.findall(words(text[:300])) if is_date(f"{day} 2000")), None)


def is_opening_date(cell: str) -> bool:
    """Return true for the first day of a month, such as the `1 January 2023` of a restated balance sheet."""
    heading = read_heading(cell)
    return bool(heading and heading.last and not heading.months and re.match(r"(?:[a-z]+ )?0?1 ", words(heading.last)))


def _core(text: str) -> str:
    return " ".join(HEADINGS["filler"].sub(" ", _SHAPES.length.sub(" ", words(text))).replace("fiscal", "fy").split())


def _is_day_alone(text: str, core: str) -> bool:
    """Return true for `September 28` or `Dec 31,`, whose year stands in another cell. `Sep 22` is a month."""
    match = re.fullmatch(r"(?:fy )?([a-z]+) ([0-2][0-9]|3[01])", core)
    if not match or match[1] not in MONTHS or not re.search(r"[a-z.] [0-9]", text):
        return False
    return len(match[1]) > 4 or text.endswith(",") or int(match[2]) >= month_end(2001, MONTHS[match[1]]).day


def _single(core: str) -> Heading | None:
    undecorated = re.sub(r"^(?:fye?|ye) ?(?=[a-z]|[0-9]+ )", "", core)
    months = 12 if undecorated != core else None  # `2024-09` alone heads years as often as months
    if " " in undecorated and is_date(undecorated):
        return Heading(undecorated, months=months)
    if day := _month_end(undecorated):
        return Heading(day.isoformat(), months=months)
    label = read_label(core) or read_label(undecorated)
    return Heading(anchor=label.anchor, months=label.months) if label and label.anchor else None


def _named_and_dated(core: str) -> Heading | None:
    """Read `Fiscal 2024 (Feb 2, 2025)`, in which the date gives the end and the name gives the length."""
    tokens = core.split()
    for name, day in ((tokens[:-3], tokens[-3:]), (tokens[3:], tokens[:3])):
        if (label := read_label(" ".join(name))) and label.months > 1 and is_date(" ".join(day)):
            return Heading(" ".join(day), months=label.months)
    return None


def period_in_title(title: str) -> tuple[str, Heading] | None:
    """Return the longest run of a title's words that is a period, as in `Income 01/01/2025 to 12/31/2025`."""
    tokens = title.split()[:24]
    for length in range(len(tokens), 0, -1):
        for start in range(len(tokens) - length + 1):
            text = " ".join(tokens[start : start + length]).strip(",;:()")
            if (heading := read_heading(text)) and not _SHAPES.day_number.fullmatch(text):
                return text, heading._replace(months=heading.months or stated_months(title))
    return None


def _month_end(core: str) -> date | None:
    return label.anchor if (label := read_label(core)) and label.months == 1 else None


def _range(text: str) -> Heading | None:
    dashes = _SHAPES.dash.finditer(text)
    sides = ((_core(text[: dash.start()]), _core(text[dash.end() :].replace("ytd", ""))) for dash in dashes)
    return next(filter(None, (_whole_months(*each) or _days(*each) for each in sides)), None)


def _whole_months(left: str, right: str) -> Heading | None:
    if not (last := _month_end(right)):
        return None
    first = month_end(last.year - (MONTHS[left] > last.month), MONTHS[left]) if left in MONTHS else _month_end(left)
    return Heading(last.isoformat(), first.replace(day=1).isoformat()) if first else None


def _days(left: str, right: str) -> Heading | None:
    if (month := left.partition(" ")[0]) in MONTHS and re.fullmatch(r"[0-9]{1,2} [0-9]{2,4}", right):
        right = f"{month} {right}"  # January 1-31, 2025
    if " " not in left or " " not in right or not is_date(right):
        return None
    first = next(filter(is_date, (left, f"{left} {right.rpartition(' ')[2]}")), None)
    return Heading(right, first) if first else None
