"""Finds the main statements in a whole annual or quarterly report, which has many other tables like them."""

import re
from itertools import groupby

from workings.core.data import load_data
from workings.core.wording import words
from workings.files.formats import format_of
from workings.files.grids import Grid

_PROSE = re.compile(r"^[a-z]|\.$")
_TITLE_ROWS = 10  # from a title down to the first row of figures, with the header and a section's name
_MOST_TABLES = 8  # in a file that has only statements


def main_statements(grid: Grid) -> Grid:
    """Return a document's grid with only the longest table under each statement's title, and any that continues it."""
    runs = [list(run) for is_filled, run in groupby(range(len(grid.rows)), lambda at: bool(grid.rows[at])) if is_filled]
    if len(runs) <= _MOST_TABLES or format_of(grid.file) not in ("pdf", "html", "xbrl"):
        return grid
    kept: list[int] = []
    for pattern in load_data("workings.efficiency", "data/tags.toml")["titles"].values():
        titled = {at: rows for at, run in enumerate(runs) if (rows := _from_title(grid, run, pattern))}
        of_group = [at for at, rows in titled.items() if "consolidated" in "".join(grid.rows[rows[0]]).lower()]
        for longest in sorted(of_group or titled, key=lambda at: -len(titled[at]))[:1]:
            name = [] if kept else [row for row in runs[longest] if row == titled[longest][0] - 1]
            kept += name + [row for at in (longest - 1, longest, longest + 1) for row in titled.get(at, ())]
    wanted = set(kept)
    return grid._replace(rows=[row if at in wanted else [] for at, row in enumerate(grid.rows)]) if kept else grid


def _from_title(grid: Grid, run: list[int], pattern: str) -> list[int]:
    """Return a table's rows from its title on, if it has this one above its first row of several cells."""
    first = next((at for at, row in enumerate(run) if sum(map(bool, grid.rows[row])) > 2), len(run))
    texts = {at: " ".join(grid.rows[run[at]]).strip() for at in range(max(0, first - _TITLE_ROWS), first)}
    titles = (at for at, text in texts.items() if re.fullmatch(pattern, words(text[:150])) and not _PROSE.search(text))
    rows = run[max(titles, default=len(run)) :]
    return [row for row in rows if not grid.pages or grid.pages[row] <= grid.pages[rows[0]] + 1]  # and not the notes
