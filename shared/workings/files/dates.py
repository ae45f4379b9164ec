"""A column of dates is read as a whole: all of them decide the order of day, month and year."""

import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from datetime import date, timedelta
from functools import lru_cache
from typing import NamedTuple

from workings.core.calendar import MONTHS, full_year
from workings.core.data import load_data
from workings.core.decision import Clue, Evidence
from workings.core.fields import DateOrder
from workings.core.wording import words
from workings.files.cells import CellError, plain

_ISO_TIME = re.compile(r"\d{4}-\d\d-\d\d[T ]\d\d:\d\d")
_DATA = load_data("workings.files", "dates.toml")
_TIME, _FILLER = (re.compile("|".join(_DATA[name]), re.IGNORECASE) for name in ("times", "fillers"))
_NUMBERS = re.compile(r"([0-9]{1,4})(?:[-/.年년] ?| )([0-9]{1,2})(?:[-/.'月월] ?| )([0-9]{1,4})[.日일]?")
_FEWEST_SORTED = 5  # different days; one shuffle in twelve of four days is in order, and one in sixty of five
_PARTS = {"d": "day", "m": "month", "y": "year"}
_POSITIONS: dict[DateOrder, tuple[int, int, int]] = {"dmy": (2, 1, 0), "mdy": (2, 0, 1), "ymd": (0, 1, 2)}

Readings = dict[DateOrder, date]


class Dates(NamedTuple):
    values: dict[str, date]  # by cell
    order: DateOrder | None  # None when no cell depends on it


def read_dates(cells: Iterable[str], order: DateOrder | None = None) -> Dates:
    """Return the dates. Raise `CellError` for a bad cell, or for a column that can be read in two orders."""
    readings = {cell: _readings(_without_time(cell)) for cell in dict.fromkeys(cells)}
    if bad := [cell for cell, found in readings.items() if not found]:
        raise CellError(bad[0], "is not a date.")
    chosen = order or _decide_order(readings)
    for cell, found in readings.items():
        if chosen not in found:
            why = "the date order that was given" if order else "the order of the other dates"
            raise CellError(cell, f"is not a date in {why}: {', '.join(_PARTS[part] for part in chosen)}.")
    depends = any(len(found) < 3 or len({*found.values()}) > 1 for found in readings.values())
    return Dates({cell: found[chosen] for cell, found in readings.items()}, chosen if depends else None)


def is_date(cell: str) -> bool:
    return bool(_readings(_without_time(cell)))


def month_of(cell: str) -> date | None:
    """Return the first day of the month that a cell such as `2026-01`, `01/2026` or `Jan-26` names."""
    parts = re.findall(r"[0-9]+|[^\W\d]+", words(cell[:60]))
    if len(parts) != 2:
        return None
    year, month = parts if len(parts[0]) == 4 and parts[0].isdigit() else reversed(parts)
    if number := _month(month):
        return day_from(year, str(number), "1")
    return day_from(year, month, "1") if len(year) == 4 else None


def is_month(cell: str) -> bool:
    """Return true if a cell names a month, or a day in one."""
    return bool(month_of(cell)) or is_date(cell)


def dates_within(texts: Iterable[str], like: str) -> list[str]:
    """Return the dates in some texts that have a full year and another date's separator, such as a period's ends."""
    if not (parts := re.match(r"\d\d?([-/.])\d\d?\1\d{4}", like)):
        return []
    alike = re.compile(rf"(?<![\d./-])\d\d?[{parts[1]}]\d\d?[{parts[1]}]\d{{4}}(?!\d)")
    return [found for text in texts for found in alike.findall(text[:300]) if is_date(found)]


def order_clues(
    order: DateOrder, cells: Sequence[str], others: Iterable[str], is_in_order: bool, usual: str | None
) -> list[Clue]:
    """Return the evidence for an order in which all of a column's dates can be read.

    `others` are dates elsewhere in the file. `is_in_order` is true if a balance shows that the rows follow in time.
    """
    clues = []
    if not all(order in _readings(_without_time(cell)) for cell in others):
        clues.append(Clue(Evidence.FORMAT, supports=False))
    days = list(map(read_dates(cells, order).values.__getitem__, cells))
    if sorted(days) in (days, days[::-1]) and (is_in_order or len(set(days)) >= _FEWEST_SORTED):
        evidence = Evidence.ARITHMETIC if is_in_order and not clues else Evidence.PATTERN
        clues.append(Clue(evidence, "only then are the rows in order of time"))
    if order == usual:
        clues.append(Clue(Evidence.FORMAT, "another file with the same headings has that order"))
    if order == "dmy" and "." in cells[0][:3]:
        clues.append(Clue(Evidence.WORDING, "dates with points start with the day"))
    return clues


def _without_time(cell: str) -> str:
    if _ISO_TIME.match(cell):  # a log has a different one in each row
        return cell[:10]
    text = plain(cell[:60]).removeprefix("'")
    return _TIME.sub("", text) if len(text) > len("2026-01-31") else text


def _decide_order(readings: dict[str, Readings]) -> DateOrder:
    fitting = {order: [found[order] for found in readings.values() if order in found] for order in _POSITIONS}
    whole = {order: days for order, days in fitting.items() if len(days) == len(readings)}
    if not whole:
        return max(fitting, key=lambda order: len(fitting[order]))
    # A two-digit year comes first so seldom that it is a rival only if it draws the dates much closer together.
    others = [_span(days) for order, days in whole.items() if order != "ymd"]
    if "ymd" in whole and others and _span(whole["ymd"]) + timedelta(366) > min(others):
        del whole["ymd"]
    orders = sorted(whole, key=lambda order: _span(whole[order]))  # the likeliest has the dates closest together
    for cell, found in readings.items() if orders[1:] else ():
        if len(days := sorted({str(found[order]) for order in orders})) > 1:
            choices = {f"Read {cell} as {found[x].day} {found[x]:%B %Y}": {"date_order": x} for x in orders}
            raise CellError(cell, f"could be {' or '.join(days)}, and no other date shows the order.", choices)
    return next(iter(whole))


def _span(days: list[date]) -> timedelta:
    return max(days) - min(days) if days else timedelta()


@lru_cache(maxsize=4096)
def _readings(text: str) -> Readings:
    """Return the date that the text means in each order in which it means one."""
    if match := _NUMBERS.fullmatch(text):
        return _by_order(match.groups())
    if re.fullmatch(r"[0-9]{6}|[0-9]{8}", text):
        return _by_order((text[:4], text[4:6], text[6:])) or _by_order((text[:2], text[2:4], text[4:]))
    day = _counted(text) or _spelt(text)
    return dict.fromkeys(_POSITIONS, day) if day else {}


def _by_order(parts: tuple[str, ...]) -> Readings:
    positions = dict.fromkeys(_POSITIONS, _POSITIONS["ymd"]) if len(parts[0]) == 4 else _POSITIONS
    days = {order: day_from(parts[y], parts[m], parts[d]) for order, (y, m, d) in positions.items()}
    return {order: day for order, day in days.items() if day}


def _counted(text: str) -> date | None:
    """Return the day of a spreadsheet's day number, or of Unix seconds or milliseconds."""
    if re.fullmatch(r"[2-6][0-9]{4}(?:\.[0-9]+)?", text):
        return date(1899, 12, 30) + timedelta(int(text[:5]))
    if re.fullmatch(r"[12][0-9]{9}(?:[0-9]{3}|\.[0-9]+)?", text):
        return date(1970, 1, 1) + timedelta(seconds=int(text[:10]))
    return None


def _spelt(text: str) -> date | None:
    tokens = [token for token in re.findall(r"[0-9]+|[^\W\d]+", words(text)) if not _FILLER.fullmatch(token)]
    months = list(filter(None, map(_month, tokens)))
    numbers = [token for token in tokens if token.isascii() and token.isdigit()]
    if len(tokens) != 3 or len(months) != 1 or len(numbers) != 2:
        return None
    year, day = numbers if len(numbers[0]) == 4 else reversed(numbers)
    return day_from(year, str(months[0]), day)


def _month(name: str) -> int | None:
    return MONTHS.get(name) or _DATA["months"].get(name[:3])


def day_from(year: str, month: str, day: str) -> date | None:
    """Return the day that these digits stand for, if there is one."""
    with suppress(ValueError):
        if len(year) in (2, 4) and len(month) <= 2 and len(day) <= 2 and 1900 <= full_year(year) <= 2199:
            return date(full_year(year), int(month), int(day))
    return None
