"""Reads CSV and its cousins as people save them, row by row."""

import csv
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from itertools import chain, count, islice

from workings.core import limits
from workings.files.grids import File
from workings.files.text import TextFile

SEPARATORS = "\t;|,"  # on a tie the rarer character wins, since commas also stand inside numbers
_RULE = re.compile(r"[-=_*:+ ]*[-=_*]{2}[-=_*:+ ]*|```\w*|")
_DATE = re.compile(r"\d{1,4}[-/. ]\d\d?[-/. ]\d{1,4}")
_DATE_AS_A_CELL = re.compile(rf'[",;]{_DATE.pattern}"*[,;]\S')
_WRAPPED = re.compile(r'"([^"]*(?:""[^"]*)*)"\s*')
_TEXT_FORMULA = re.compile(r'^="([^"]*)"$')  # keeps a spreadsheet from reformatting the cell
_SAMPLE_LINES = 200


def read_rows(text: TextFile) -> Iterator[list[str]]:
    """Yield each row's cells, stripped. An empty or ruled row is `[]`."""
    file, lines = text.file, text.lines()
    sample = list(islice(lines, _SAMPLE_LINES))
    if any(map(_is_wrapped, sample)):
        sample, lines = list(map(_unwrapped, sample)), map(_unwrapped, lines)
    stated = re.fullmatch(r'"?sep=(.)"?[,;\r\n]*', sample[0], re.IGNORECASE) if sample else None
    if stated and stated[1] in SEPARATORS:
        separator, sample[0] = stated[1], "\n"
    else:
        separator = max(SEPARATORS, key=lambda candidate: _fit(sample, candidate))
    has_text_formulas = any('="' in line for line in sample)
    for cells in _records(file, chain(sample, lines), separator):
        row = list(map(str.strip, cells))
        if has_text_formulas:
            row = [_TEXT_FORMULA.sub(r"\1", cell) for cell in row]
        first = row[0] if row and row[0] else next(filter(None, row), "")
        yield [] if first[:1] in "-=_*:+`" and all(map(_RULE.fullmatch, row)) else row


def _is_wrapped(line: str) -> bool:
    """Return true if a whole row is one quoted cell, as a spreadsheet saves it when it expected another separator."""
    return line.startswith('"') and bool(_WRAPPED.fullmatch(line) and _DATE_AS_A_CELL.search(line))


def _unwrapped(line: str) -> str:
    match = _WRAPPED.fullmatch(line)
    return match[1].replace('""', '"') + "\n" if match else line


def _records(file: File, lines: Iterator[str], separator: str) -> Iterator[list[str]]:
    record_lines: list[str] = []

    def remembered() -> Iterator[str]:
        for line in lines:
            record_lines.append(line)
            yield line

    reader = csv.reader(remembered(), delimiter=separator, skipinitialspace=True, strict=True)
    for row in count(1):
        record_lines.clear()
        try:
            cells = next(reader)
        except StopIteration:
            return
        except csv.Error as error:
            cells = _leniently(file, record_lines, separator, row, error)
        if len(cells) > limits.COLUMNS:
            raise file.too_large(limits.COLUMNS, f"columns, on row {row}")
        yield cells


def _leniently(file: File, lines: list[str], separator: str, row: int, error: csv.Error) -> list[str]:
    """Return the cells of a line with a stray quote. Refuse a quote that runs over lines: it may swallow rows."""
    if len(lines) == 1 and "expected after" in str(error):
        with suppress(csv.Error):
            cells = next(csv.reader(lines, delimiter=separator, skipinitialspace=True))
            if not cells[-1].endswith(("\r", "\n")):
                return cells
    if "field limit" in str(error) and len(lines) == 1:
        raise file.too_large(csv.field_size_limit(), f"characters in a cell, on row {row}")
    raise file.refusal("a quotation mark opens a cell and is not closed properly.", row)


def _fit(sample: list[str], separator: str) -> tuple[bool, int, int]:
    """Return whether the separator sets a date apart in most lines, how many it splits evenly, and how many dates."""
    try:
        rows = list(csv.reader((line[:20_000] for line in sample), delimiter=separator, skipinitialspace=True))
    except csv.Error:
        return False, 0, 0
    split = Counter(len(row) for row in rows if len(row) > 1)
    dates = [sum(bool(_DATE.fullmatch(cell)) for cell in row) for row in rows[-20:] if len(row) > 1]
    is_dated = 2 * sum(map(bool, dates)) > len(rows[-20:])
    return is_dated, split.total() + max(split.values(), default=0), sum(dates)
