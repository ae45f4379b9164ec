"""Puts a PDF's words together as rows of cells that know their places."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from workings.core import limits
from workings.core.remarks import ResultWarning
from workings.files.amounts import is_amount
from workings.files.cells import plain
from workings.files.grids import Allowance, File, Grid
from workings.files.pdf import Word, read_words

# Distances are in heights of the type. A space is a quarter of one, or half in a typewriter's font.
_SAME_LINE, _SAME_WORD, _SAME_CELL, _BESIDE_A_FIGURE = 0.35, 0.18, 0.75, 2
_BEFORE_A_FIGURE = re.compile(r"[-(]?[A-Z]?[$£¥₹]")  # the euro's sign may follow one
_AFTER_A_FIGURE = re.compile(r"[-+)%€SHCD]|[CcDd][RrBb]\.?|OD")
_ENDS_IN_A_FIGURE = re.compile(r"\d[.,]\d\d\)?$|^\(?[\d,.]+$")
_FIGURES_MEET = re.compile(r"\d\)? \S+$|\d[.,]\d\S*$")
_ALL_ONES, _is_amount = str.maketrans("23456789", "1" * 8), lru_cache(maxsize=4096)(is_amount)
_LEADER = re.compile(r"(?:[._·…] ?){4,}")
_TIME_OF_PRINTING = re.compile(r"(?!.*\d[.,]\d\d\b(?![.]))(?s:.{0,60}\d:\d\d.*)")  # and no amount
_PAGE_NUMBER = re.compile(
    r"(?i)(\b(?:page|seite|blatt|p[aá]g\w*|str\w*|sid\w|sivu|hoja|folha|blad)[.:]* ?)?"
    r"\b([1-9][0-9]{0,3}) ?(?:/|of|von|sur|de|di|van|av|af|z) ?([1-9][0-9]{0,2})(?![\d/])"
)


class Cell(NamedTuple):
    text: str
    left: float
    right: float

    def overlap(self, other: "Cell") -> float:
        """Return the width that two cells share, or as a negative number the gap between them."""
        return min(self.right, other.right) - max(self.left, other.left)

    def moved(self, by: float) -> "Cell":
        return Cell(self.text, self.left + by, self.right + by)

    def joined(self, other: "Cell", by: str = " ") -> "Cell":
        return Cell(f"{self.text}{by}{other.text}", min(self.left, other.left), max(self.right, other.right))


class Row(NamedTuple):
    page: int
    line: float
    height: float
    cells: list[Cell]

    @property
    def text(self) -> str:
        return "\t".join(cell.text for cell in self.cells)


def read_printed(file: File, allowance: Allowance) -> tuple[list[Row], Grid]:
    """Return a PDF's rows without its page numbers and times of printing.

    The grid has the same rows with no regard to columns, and warns if the numbers show that a page is missing.
    """
    pages, rows, spans = read_words(file, allowance), list[Row](), set[tuple[int, int]]()
    for page, words in enumerate(pages, 1):
        own = list(_rows(page, words))
        allowance.take(file, lines=len(own))
        for row in own:
            is_at_edge = row is own[0] or row is own[-1]
            found = _PAGE_NUMBER.search(row.cells[-1].text) or _PAGE_NUMBER.search(row.cells[0].text)
            # With no word before it, 1/2 is a page's number only if it stands alone at the end of the foot or head.
            if found and (found[1] or (is_at_edge and found[0] == row.cells[-1].text)):
                spans.add((first := page - int(found[2]) + 1, first + int(found[3]) - 1))
                row.cells[:] = [cell for cell in row.cells if cell.text != found[0]]
            if row.cells and not (is_at_edge and _TIME_OF_PRINTING.fullmatch(row.text)):
                rows.append(row)
    if any(len(row.cells) > limits.PDF_COLUMNS for row in rows):
        raise file.too_large(limits.PDF_COLUMNS, "cells on one line")
    has_gap = any(last >= first for (_, last), (first, _) in pairwise(sorted(spans)))
    is_part = any(first < 1 or last > len(pages) for first, last in spans)
    doubt = f"The page numbers of {file.name} show that a page is missing."
    warning = ResultWarning(
        "page_missing", f"{doubt} Download it again.", (), "open" if has_gap else "caveat", 0, doubt
    )
    texts, warnings = [[cell.text for cell in row.cells] for row in rows], [warning] if has_gap or is_part else []
    return rows, Grid(file, None, texts, pages=[row.page for row in rows], warnings=warnings)


def is_figure(text: str) -> bool:
    """Return true for an amount. Those that differ only in their digits are studied once."""
    return _is_amount(text[:100].translate(_ALL_ONES))


def columns_of(cells: Iterable[Cell]) -> list[Cell]:
    """Return, from the left, the stretches of the page's width that some cells cover."""
    columns: list[Cell] = []
    for _, left, right in sorted(cells, key=lambda cell: cell.left):
        if columns and left < columns[-1].right:
            left, right = columns[-1].left, max(right, columns.pop().right)
        columns.append(Cell("", left, right))
    return columns


def _rows(page: int, words: list[Word]) -> Iterator[Row]:
    lines: list[list[Word]] = []
    for word in sorted(words):
        if not lines or word.line - lines[-1][0].line > _SAME_LINE * max(word.height, lines[-1][0].height):
            lines.append([])
        lines[-1].append(word)
    draws_spaces = sum(word.follows_space for word in words) > len(words) / 10
    for line in lines:
        height = max(word.height for word in line)
        line.sort(key=lambda word: word.left)
        if cells := _with_affixes(_phrases(line, draws_spaces), height):
            yield Row(page, line[0].line, height, cells)


def _phrases(words: list[Word], draws_spaces: bool) -> list[Cell]:
    """Return a line's phrases. Tight cells are no farther apart than words, but no space is drawn between them."""
    cells, has_spaces = list[Cell](), any(word.follows_space for word in words)
    for word in words:
        cell = Cell(plain(word.text), word.left, word.right)
        gap = (word.left - cells[-1].right) / (word.height or 1) if cells else _SAME_CELL
        # The font of a title or a header may have no spaces to draw, though the rest of the page has.
        seam = f"{cells[-1].text[-2:]} {cell.text}" if cells else ""
        is_prose = gap < _SAME_CELL and not has_spaces and not _FIGURES_MEET.search(seam)
        if cell.text == "$" and not (cells and re.search(r",\d\d$", cells[-1].text)):  # the next column's
            cells.append(cell)
        elif abs(gap) < _SAME_WORD and not word.follows_space:
            cells[-1] = cells[-1].joined(cell, "")
        elif is_prose or (gap < _SAME_CELL and (word.follows_space or not draws_spaces)):
            cells[-1] = cells[-1].joined(cell)
        elif not cells or cell.text != cells[-1].text or gap > 0:  # bold type may be printed twice over
            cells.append(cell)
    return cells


def _with_affixes(cells: list[Cell], height: float) -> list[Cell]:
    """Return the cells with each sign, mark and currency beside its figure, though the page sets it apart."""
    joined: list[Cell] = []
    for cell in cells:
        last = joined[-1] if joined else None
        is_near = last is not None and cell.left - last.right < _BESIDE_A_FIGURE * height
        if last and is_near and _AFTER_A_FIGURE.fullmatch(cell.text) and _ENDS_IN_A_FIGURE.search(last.text):
            joined[-1] = last._replace(text=f"{last.text} {cell.text}")
        elif last and _BEFORE_A_FIGURE.fullmatch(last.text) and _ENDS_IN_A_FIGURE.search(cell.text):
            joined[-1] = cell._replace(text=last.text + cell.text)
        elif text := _LEADER.sub("", cell.text).strip():
            joined.append(Cell(text, cell.left, cell.right))
    return joined
