"""Recognises a file that was sent to the wrong calculator, and names the right one."""

import re
from collections.abc import Mapping, Sequence
from itertools import chain
from typing import Any

from workings.core.data import load_data
from workings.core.errors import InvalidInput
from workings.core.wording import words
from workings.files.amounts import is_amount
from workings.files.columns.header import by_content, by_headings
from workings.files.columns.vocabulary import BANKS, load_vocabulary
from workings.files.grids import File, Grid

_HEADING_ROWS = 20  # banks put up to 13 lines above a header
_LABEL_ROWS = 200  # a statement's totals may come late
_CELLS = 60  # of a row


def misplaced(file: File, grids: Sequence[Grid], *wanted: str, code: str = "unreadable_file") -> InvalidInput | None:
    """Return a refusal that names a file's calculator, if it shows another kind and no sheet shows a `wanted` one.

    With no grids only its signature is tried, which suits a file that may be no table.
    """
    kinds = load_data(__package__, "kinds.toml")
    shown = [name for name, kind in kinds.items() if re.search(kind.get("signature", "(?!)").encode(), file.head)]
    for grid in grids:
        rows = [[words(cell[:80]) for cell in row[:_CELLS] if cell] for row in grid.rows[:_HEADING_ROWS]]
        shown += [name for name, kind in kinds.items() if _has_headings(kind, rows) or _has_labels(kind, grid)][:1]
        if not shown and "ledger" not in wanted and _is_like_a_banks(kinds["ledger"], grid, {*chain(*rows)}):
            shown.append("ledger")
    if not shown or not set(wanted).isdisjoint(shown):
        return None
    refusal = file.refusal("this looks like {called}, which {calculator} reads.".format_map(kinds[shown[0]]), code=code)
    refusal.calculator = kinds[shown[0]]["calculator"]
    return refusal


def _has_headings(kind: Mapping[str, Any], rows: Sequence[Sequence[str]]) -> bool:
    return any(
        all(any(re.fullmatch(pattern, cell) for cell in row) for pattern in patterns)
        for patterns in kind.get("headings", ())
        for row in rows
    )


def _has_labels(kind: Mapping[str, Any], grid: Grid) -> bool:
    if "labels" not in kind:
        return False
    labels = {words(next(filter(None, row), "")[:80]) for row in grid.rows[:_LABEL_ROWS]}
    return sum(bool(re.fullmatch(kind["labels"], label)) for label in labels) >= 2


def _is_like_a_banks(ledger: Mapping[str, Any], grid: Grid, top: set[str]) -> bool:
    """Return true for dated amounts with a bank's words, or with money going both ways. `top` are the first cells."""
    banks = load_vocabulary(*BANKS)
    if not top or any(re.fullmatch(ledger["unless"], cell) for cell in top):
        return False
    if not (header := by_headings(grid, [banks]) or next(by_content(grid, banks), None)):
        return False
    has_hint = any(re.fullmatch(ledger["hints"], cell) for cell in top)
    has_payees = any(re.search(r"[^\W\d]{4}", cell) for cell in chain(*header.sample))  # which a statement has not
    has_sides = header.columns.keys() >= {"money_out", "money_in"}
    return has_hint or (has_payees and (has_sides or any(map(_is_mostly_negative, header.sample[:_CELLS]))))


def _is_mostly_negative(cells: Sequence[str]) -> bool:
    """Return true if half or more are, but not all: some bills write every cost with a minus."""
    are_negative = [cell.startswith("-") for cell in cells if is_amount(cell)]
    return sum(are_negative) < len(are_negative) <= 2 * sum(are_negative)
