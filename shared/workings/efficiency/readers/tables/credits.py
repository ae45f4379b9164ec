"""Folds a trial balance's Debit and Credit columns into one signed column for each period."""

import re

from workings.core.wording import words
from workings.efficiency.readers.tables.cells import LOOKED_AT, Rows, captions_in, cell_at, is_number, leading_text
from workings.efficiency.readers.tables.headings import read_heading
from workings.efficiency.readers.tables.titled import titled_period
from workings.efficiency.vocabulary import HEADINGS

_SIDES = ("debit", "credit")


def folded(rows: Rows) -> Rows | None:
    """Return the rows with credits negative, or None if they are no trial balance. A list by date is none."""
    is_titled = HEADINGS.says("trial_balance", *captions_in(leading_text(rows)))
    is_signed = is_titled and any(cell.startswith(("-", "(")) and is_number(cell) for _, row in rows for cell in row)
    for at, (number, header) in enumerate(rows[:LOOKED_AT]):
        names = [words(cell[:40]) for cell in header]
        if is_signed and HEADINGS.says("closing_balance", *names):  # its debits and credits are only movements
            break
        debits, credits = ([at for at, name in enumerate(names) if HEADINGS.says(side, name)] for side in _SIDES)
        if not debits or len({*debits, *credits}) != 2 * len(debits) or HEADINGS.says("dated_rows", *names):
            continue
        pairs = list(zip(debits, credits, strict=False))
        header, last = ["" if at in debits + credits else cell for at, cell in enumerate(header)], min(pairs[-1])
        if not any(read_heading(cell_at(row, last)) for _, row in rows[:at][-2:]):
            if not (period := titled_period(rows[:at])):
                return None
            header[last] = period.text  # earlier pairs are the opening balances, or the month's movements
        return [*rows[:at], (number, header), *((place, _signed(row, pairs)) for place, row in rows[at + 1 :])]
    return rows if is_signed else None


def _signed(row: list[str], pairs: list[tuple[int, int]]) -> list[str]:
    """Return the row with one amount in the first column of each pair. Both at once, as in a total, are none."""
    row = row + [""] * (max(pairs[-1]) + 1 - len(row))
    for pair in pairs:
        debit, credit = (row[at] if re.search(r"[^\W0]", row[at]) else "" for at in pair)
        turned = type(credit)(credit.strip("-()") if credit[:1] in "-(" else f"-{credit}")
        row[min(pair)], row[max(pair)] = f"{debit} less {credit}" if debit and credit else debit or turned or "0", ""
    return row
