"""A header says on which row a table's headings stand, and which column is which."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache, cached_property
from itertools import islice
from statistics import median_low

from workings.core.decision import Candidate, Clue, Decision, Evidence
from workings.core.wording import key_of, listed, quoted
from workings.files.amounts import is_amount
from workings.files.columns.vocabulary import BLANKS, Vocabulary, places_by_heading
from workings.files.dates import is_date
from workings.files.grids import Grid

ROWS_SEARCHED = 50  # for a header; the most that any known export puts above one is 13
ROWS_SAMPLED = 300
COLUMNS_SAMPLED = 60
_DAY_NUMBER = re.compile(r"4[0-9]{4}(\.[0-9]+)?")  # a spreadsheet's, from 2009 to 2036


@dataclass(frozen=True)
class Header:
    vocabulary: Vocabulary
    row: int  # from 1; the records start below it
    cells: list[str]  # all empty, if the table has no headings
    sample: Sequence[Sequence[str]]  # the cells of the first records, by column
    named: Mapping[str, list[int]]  # the places whose headings could mean each column
    fixed: Mapping[str, int] = field(default_factory=dict)  # what the caller or the cells have settled
    is_guess: bool = False  # the cells chose its columns

    @cached_property
    def columns(self) -> dict[str, int]:
        """Return each column's place, from 0. A column that its cells do not fit takes only a place that is left."""
        columns = dict(self.fixed)
        for must_fit in (True, False):
            for name, places in self.named.items():
                free = [Candidate(at, self._clues(name, at)) for at in places if at not in columns.values()]
                if name not in columns and free:
                    best = Decision(free).choice
                    columns |= {name: best} if self.fits(name, best) or not must_fit else {}
        return columns

    def fits(self, name: str, at: int) -> bool:
        """Return true unless a place has cells, and none of them is of the kind that a column holds."""
        column = self.vocabulary.columns[name]
        cells = set(self.sample[at]).difference(BLANKS, column.empty)
        return not cells or any(map(column.fits, cells))

    def with_columns(self, columns: Mapping[str, int]) -> "Header":
        kept = {name: at for name, at in self.fixed.items() if at not in columns.values()}
        return replace(self, fixed={**kept, **columns})

    def as_option(self, columns: Mapping[str, int] | None = None) -> dict[str, int]:
        """Return some columns, or all, as a caller would give them."""
        columns = self.columns if columns is None else columns
        titled = [name for name, column in self.vocabulary.columns.items() if column.title and name in columns]
        return {name: columns[name] + 1 for name in titled}

    def described(self, columns: Mapping[str, int] | None = None) -> str:
        """Return a phrase such as "'Wann' as the date and column 3 as the amount"."""
        places = [quoted(cell) if cell else f"column {at}" for at, cell in enumerate(self.cells, 1)]
        titles = {at: self.vocabulary.columns[name].title for name, at in self.as_option(columns).items()}
        return listed([f"{places[at - 1]} as {title}" for at, title in titles.items()])

    def _clues(self, name: str, at: int) -> list[Clue]:
        cells, prefer = self.sample[at], self.vocabulary.columns[name].prefer
        is_constant = len(cells) > 2 and len(set(cells)) == 1  # two records may be alike by chance
        is_unlike = (prefer == "full" and not all(cells)) or (prefer == "varied" and is_constant)
        faults = [Evidence.FORMAT] * ((not self.fits(name, at)) + (not any(cells))) + [Evidence.PATTERN] * is_unlike
        return [Clue(evidence, supports=False) for evidence in faults]


def by_headings(grid: Grid, vocabularies: Sequence[Vocabulary], chosen: Mapping[str, str] = {}) -> Header | None:
    """Return the header that has known or `chosen` headings. A title may too, so one above records is preferred."""
    found: Header | None = None
    above: list[str] = []
    first = next(at for at, cells in enumerate(grid.rows) if cells)
    for row, cells in enumerate(grid.rows[first : first + ROWS_SEARCHED], first + 1):
        header = header_on(grid, row, cells, vocabularies, chosen)
        is_under_a_header = found and found.row == row - 1
        if not (header or is_under_a_header or any(map(is_date, cells))):  # a header may be spread over two rows
            joined = [f"{upper} {lower}".strip() for upper, lower in zip(above, cells, strict=False)]
            header = header_on(grid, row, joined, vocabularies, chosen)
        below = list(islice(filter(None, grid.rows[row : row + ROWS_SEARCHED]), 2))
        if header and _records(header.vocabulary, header.named, below, len(header.cells)):
            return header
        found, above = found or header, cells
    return found


def header_on(
    grid: Grid, row: int, cells: list[str], vocabularies: Sequence[Vocabulary], chosen: Mapping[str, str] = {}
) -> Header | None:
    """Return these cells as a header, if they have the columns that one of the vocabularies requires."""
    places = places_by_heading(cells)
    if not all(key_of(heading) in places for heading in chosen.values()):
        return None
    for vocabulary in vocabularies:
        named = vocabulary.named_among(places)
        if named or not vocabulary.signature:
            named |= {name: places[key_of(heading)] for name, heading in chosen.items()}
        if vocabulary.is_met_by(named) and named.keys() <= vocabulary.columns.keys():
            return with_sample(vocabulary, row, cells, named, grid.rows[row : row + ROWS_SAMPLED])
    return None


def with_sample(
    vocabulary: Vocabulary, row: int, cells: list[str], named: Mapping[str, list[int]], rows: Sequence[list[str]]
) -> Header:
    sample = list(zip(*_records(vocabulary, named, rows, len(cells)), strict=True)) or [()] * len(cells)
    return Header(vocabulary, row, cells, sample, named)


def _records(
    vocabulary: Vocabulary, named: Mapping[str, list[int]], rows: Sequence[list[str]], width: int
) -> list[list[str]]:
    fits, places = cache(vocabulary.columns[vocabulary.key].fits), named.get(vocabulary.key, range(width))
    padded = (row[:width] + [""] * (width - len(row)) for row in rows if row)
    return [row for row in padded if any(fits(row[at]) for at in places)]


def by_content(grid: Grid, vocabulary: Vocabulary) -> Iterator[Header]:
    """Yield the headers that a table with unknown headings could have, each with its column of dates settled."""
    rows = [row[:COLUMNS_SAMPLED] for row in grid.rows[:ROWS_SAMPLED]]
    needs_amount = any(vocabulary.columns[name].holds == "amounts" for name in vocabulary.required[0])
    dated = _date_places(rows)
    full = [row and (_has_amount(row, places) or not needs_amount) for row, places in zip(rows, dated, strict=True)]
    counts = Counter(at for places, is_full in zip(dated, full, strict=True) if is_full for at in places)
    if not counts or vocabulary.columns[vocabulary.key].holds not in ("dates", "months"):
        return
    dates = sorted(at for at, count in counts.items() if count >= 0.9 * max(counts.values()))  # a few may be pending
    records = [at for at, places in enumerate(dated) if full[at] and dates[0] in places]
    start, cells = _row_above(rows, records, dated)
    data = [rows[at] for at in records if at >= start]
    widths = Counter(map(len, data))
    widest, usual = max(len(cells), *widths), min(widths, key=lambda width: (-widths[width], width))
    named = vocabulary.named_among(places_by_heading(cells))
    known = [at for at in named.get(vocabulary.key, ()) if at in dates]
    named[vocabulary.key] = list(dict.fromkeys([*known, *dates]))
    yield with_sample(vocabulary, start, cells + [""] * (widest - len(cells)), named, data)
    if not cells and max(dates) < usual < widest:  # a separator within a text may have shifted some rows
        yield with_sample(vocabulary, start, [""] * usual, named, [row for row in data if len(row) == usual])


def _date_places(rows: list[list[str]]) -> list[set[int]]:
    """Return where each row has dates. Day numbers look like amounts, so they count only if no date is written."""
    written = [{at for at, cell in enumerate(row) if _is_written_date(cell)} for row in rows]
    counted = [{at for at, cell in enumerate(row) if _DAY_NUMBER.fullmatch(cell)} for row in rows]
    at, count = max(Counter(at for places in counted for at in places).items(), key=lambda x: x[1], default=(0, 0))
    if 2 * count <= sum(map(bool, rows)) or any(written[-count:]):
        return written
    return [dates | (days & {at}) for dates, days in zip(written, counted, strict=True)]


def _row_above(rows: list[list[str]], records: list[int], dated: list[set[int]]) -> tuple[int, list[str]]:
    """Return the number of the row above the records, and its cells if they are headings."""
    filled = [sum(map(bool, row)) for row in rows]
    usual = median_low(filled[at] for at in records)
    first = next(at for at in records if filled[at] >= min(usual, max(3, usual - 3)))  # a dated title has fewer cells
    for at in reversed(range(max(0, first - 4), first)):
        if filled[at] >= max(2, usual - 1) and not dated[at] and not _has_amount(rows[at], dated[at]):
            return at + 1, rows[at]
    # A record with a bad date must not pass for a title. A title may have an amount and a date, but in other places.
    alike = (at for at in range(first) if filled[at] >= filled[first] - 1 and len(rows[at]) >= len(rows[first]))
    return next((at for at in alike if _has_amount(rows[at], dated[at]) and dated[at] <= dated[first]), first), []


def _has_amount(row: Sequence[str], dates: set[int]) -> bool:
    return any(is_amount(cell) for at, cell in enumerate(row) if cell and at not in dates)


def _is_written_date(cell: str) -> bool:
    return is_date(cell) and (not is_amount(cell) or (len(cell) in (8, 14) and cell.isdigit() and cell[:2] == "20"))
