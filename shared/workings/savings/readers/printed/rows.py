"""Tells what each row of a printed statement has: dates, figures, headings, and labels of balances and totals."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise
from math import inf
from typing import NamedTuple

from workings.core.data import WordLists
from workings.core.wording import words
from workings.files.columns.vocabulary import BANKS, load_vocabulary, places_by_heading
from workings.files.printed import Cell, Row, is_figure
from workings.savings.readers.printed.days import date_at_start, period_in
from workings.savings.readers.wording import has_part, label_of

SIDES = {"money_in": 1, "money_out": -1}
MONEY = (*SIDES, "amount")
LABELS = ("carried", "opening", "closing", "dated_balance", "total")
_CENTS = re.compile(r"\d([.,])\d\d(?![\d.,])")
_LAST_FIGURE = re.compile(r" ((?:[-+−(] ?)?[$€£]?-?\d{1,3}(?:[.,' ]?\d{3})*[.,]\d\d(?: ?(?:[-+)€SH]|[CD][Rr]))?)$")
_MOST_CELLS = 20  # no statement has so many columns
_FEWEST_WITH_CENTS = 3  # fewer may be rates of interest on a statement in yen


says = WordLists(__package__, "wording.toml").find


class PrintedRow(NamedTuple):
    number: int  # from 1
    printed: Row
    dates: list[Cell]
    figures: list[Cell]
    texts: list[Cell]
    headings: list[Cell]  # if it is a header, each with the name of its column for its text
    labels: dict[str, Cell]  # the figures that are balances or totals, by their kind


def statement_rows(rows: list[Row]) -> Iterator[PrintedRow]:
    """Yield the rows. If a statement's amounts have cents, its whole numbers are references and not figures."""
    marks = [found[1] for row in rows if (found := _CENTS.search(row.cells[-1].text[-30:]))]
    figure = re.compile(rf"[{max('.,', key=marks.count)}]\d\d(?!\d)" if len(marks) >= _FEWEST_WITH_CENTS else r"\d")
    above: list[Cell] = []
    for number, row in _one_table_wide(rows):
        start = row.cells[0].joined(row.cells[1]) if row.cells[1:] and len(row.cells[0].text) < 4 else None
        cells = [start, *row.cells[2:]] if start and date_at_start(start.text) == start.text else row.cells  # 15  Dec
        cells = [part for cell in cells[:_MOST_CELLS] for part in _parts(cell)]
        is_period = not row.cells[1:] and period_in(row.text)
        dates = [cell for cell in cells if date_at_start(cell.text) == cell.text and not is_period]
        figures = [cell for cell in cells if figure.search(cell.text) and is_figure(cell.text)]
        texts = [cell for cell in cells if cell not in dates and cell not in figures]
        headings = [cell._replace(text=_column_of(cell.text)) for cell in cells if cells[1:] and not figures]
        names = {heading.text for heading in headings}
        headings = headings if "date" in names and names & {*MONEY, "balance"} else []
        yield PrintedRow(number, row, dates, figures, texts, headings, _labels(figures, texts, above))
        above = texts if texts[1:] and not (headings or figures) else []


def direction_in(title: str) -> int:
    return bool(says("money_in", title)) - bool(says("money_out", title))


def _one_table_wide(rows: list[Row]) -> Iterator[tuple[int, Row]]:
    """Yield the rows with their numbers. Under a header that repeats across the page, each table's part is a row."""
    starts, width = list[float](), 0
    for number, row in enumerate(rows, 1):
        texts = [cell.text for cell in row.cells]
        if texts[1:] and not re.search(r"\d", row.text):
            starts = [cell.left for cell in row.cells if cell.text == texts[0]]
            width = len(texts) // len(starts)
            starts = starts if width > 1 and texts == texts[:width] * len(starts) else []
        if len(starts) < 2 or len(texts) <= width:
            yield number, row
            continue
        for start, end in pairwise([*starts, inf]):
            if cells := [cell.moved(starts[0] - start) for cell in row.cells if start < cell.right <= end]:
                yield number, row._replace(cells=cells)


def _parts(cell: Cell) -> list[Cell]:
    """Return a cell's leading dates, its text and its trailing figures, which only a space may set apart."""
    (text, left, right), before, after = cell, list[Cell](), list[Cell]()
    width = (right - left) / len(text)
    if is_figure(text):
        return [cell]
    while len(before) < 2 and (day := date_at_start(text)):
        before.append(Cell(day, left, left + width * len(day)))
        text, left = text[len(day) :].lstrip(), left + width * (len(day) + 1)
    while len(after) < 3 and (figure := _LAST_FIGURE.search(text, max(0, len(text) - 40))) and not is_figure(text):
        after.insert(0, Cell(figure[1], right - width * len(figure[1]), right))
        text, right = text[: figure.start()], right - width * len(figure[0])
    return [*before, *([Cell(text, left, right)] if text else []), *after]


@lru_cache(maxsize=1024)
def _column_of(heading: str) -> str:
    """Return the column that a heading names as a whole, or else by one of its words."""
    if len(heading) > 50 or re.search(r"\d", heading) or has_part("foreign", heading) - {"transfer"}:
        return ""
    columns, keys = load_vocabulary(*BANKS).columns, set(places_by_heading([heading]))
    parts = {word for word in words(heading).split() if len(word) > 2}
    whole = [name for name, column in columns.items() if keys.intersection(column.headings)]
    side = ["date"] if says("date", heading) else [name for name in SIDES if SIDES[name] == direction_in(heading)]
    by_word = [name for name in ("date", "balance", *MONEY) if parts.intersection(columns[name].headings)]
    return next(iter(whole + side + (["amount"] if SIDES.keys() <= {*by_word} else by_word)), "")


def _labels(figures: list[Cell], texts: list[Cell], above: list[Cell]) -> dict[str, Cell]:
    """Return the labelled figures. A label stands before its figure or, in a summary that runs across, above it."""
    labels = {}
    for figure in figures:
        before = [cell.text for cell in texts if cell.left < figure.left and len(cell.text) > 3]
        over = {*[_kind_of(cell.text) for cell in above if cell.left < figure.right][-1:]} & {"opening", "closing"}
        if kind := next(filter(None, [*map(_kind_of, before[-1:]), *over]), None):
            labels[kind] = figure
    return labels


@lru_cache(maxsize=1024)
def _kind_of(label: str) -> str | None:
    kind = next((kind for kind in LABELS if says(kind, label)), None) or label_of(label)
    return "total" if kind == "other_balance" else kind
