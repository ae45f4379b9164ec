"""An ageing summary has a row for each party, and a column for each band of age."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import compress, pairwise, zip_longest

from workings.core.remarks import Fix, Remarks
from workings.core.wording import quoted, words
from workings.efficiency.invoices import BANDS, AgeingInputs, InvoiceOptions, Ledger
from workings.efficiency.readers.invoices.groups import CENT, Groups, amounts_in, in_currency, label_of
from workings.efficiency.readers.invoices.wording import DATA, report_date, says, side_of
from workings.files.amounts import is_amount
from workings.files.columns.header import ROWS_SEARCHED, Header, header_on
from workings.files.columns.table import Table
from workings.files.columns.vocabulary import Column, load_vocabulary
from workings.files.grids import Grid

_BESIDE_BANDS = ("balance", "amount", "party", "name", "number", "currency")
_USUAL_STARTS = [1, 31, 61]  # the last band is the rest, whether it is called `91 and over`, `> 90` or `Older`


def band_places(cells: Sequence[str]) -> range:
    """Return the columns from the first band to the last. Those between may have any heading, such as a month."""
    found = [at for at, cell in enumerate(cells) if any(says(kind, cell) for kind in ("not_due", "band", "oldest"))]
    worded = [at for at in found if not is_amount(cells[at])]  # `30` may head a band, but only beside words
    return range(found[0], found[-1] + 1) if len(worded) > 1 or (worded and len(found) > 2) else range(0)


def summary_header(grid: Grid) -> Header | None:
    """Return the first row that has bands. Headings may go on in the next row, which then has no amounts."""
    for row, (cells, below) in enumerate(pairwise([*grid.rows[:ROWS_SEARCHED], []]), 1):
        joined = [f"{upper} {lower}".strip() for upper, lower in zip_longest(cells, below, fillvalue="")]
        runs_on = not any(map(is_amount, filter(None, below))) and any(cells[2:]) and any(below[2:])
        if runs_on and len(band_places(joined)) >= max(len(band_places(cells)), len(band_places(below)), 1):
            row, cells = row + 1, joined
        if places := [at for at in band_places(cells) if cells[at]]:
            vocabulary = load_vocabulary(*DATA)
            bands = {f"band {at}": Column((), holds="amounts") for at in places}
            kept = {name: vocabulary.columns[name] for name in _BESIDE_BANDS}
            vocabulary = replace(vocabulary, columns=bands | kept, required=[[*bands], []])
            header = header_on(grid, row, cells, [vocabulary])
            return header and header.with_columns(dict(zip(bands, places, strict=True)))
    return None


def read_summary(
    grid: Grid, header: Header, settings: InvoiceOptions, inputs: AgeingInputs, remarks: Remarks
) -> list[Ledger]:
    """Return its ledger, or none if all of it is in another currency than was asked for."""
    table, columns = Table(grid, header, settings, remarks), header.columns
    places = [at for name, at in columns.items() if name.startswith("band ")]
    places = places if _is_current(header, places[0]) or not _is_current(header, places[-1]) else places[::-1]
    places.sort(key=lambda at: not _is_current(header, at))
    total = "balance" if "balance" in columns else "amount"
    totalled = [columns[total]] if total in columns else places
    _set_totals_aside(table, [*places, *totalled])
    *amounts, stated = amounts_in(table, *places, total)
    sums = [sum(filter(None, row)) for row in zip(*amounts, strict=True)]
    for number, own, whole in zip(table.numbers, stated, sums, strict=True):
        if own and abs(own - whole) > len(places) * CENT:
            raise table.refusal("its bands do not add up to its total.", [number])
    groups = Groups(table, sums, totalled, _labels(table, [*places, *totalled]))
    kept, currencies = in_currency(table, inputs.currency, groups, *places)
    banded = [
        (party, band, amount)
        for band, column in enumerate(amounts)
        for party, amount in compress(zip(groups.parties, column, strict=True), kept)
        if amount
    ]
    names = [header.cells[at] for at in places]
    current = sum(_is_current(header, at) for at in places) or _within_terms(names, inputs.terms_days, remarks)
    starts = [int(match[0]) for name in names[1:4] if (match := re.search(r"\d+", name))]
    bands = BANDS if current == 1 and len(names) == len(BANDS) and starts == _USUAL_STARTS else names
    ledger = Ledger(grid.name, side_of(table), report_date(table, settings.date_order), currencies=currencies)
    ledger = replace(ledger, is_whole=False, banded=banded, bands=bands, current_bands=current)
    return [ledger] if any(kept) or not kept else []


def _is_current(header: Header, at: int) -> bool:
    return bool(says("not_due", header.cells[at]))


def _labels(table: Table, money: Sequence[int]) -> list[str]:
    """Return each record's party: from its column, or else its first text outside the columns of `money`."""
    named = table.cells("party" if "party" in table.header.columns else "name")
    return [name or label_of(row, money) for name, row in zip(named, table.rows, strict=True)]


def _set_totals_aside(table: Table, money: Sequence[int]) -> None:
    """Count among the other rows those that pass for records, but are totals or shares of the total."""
    labels, numbers = _labels(table, money), table.cells("number")
    found, has_numbers = {}, any(numbers)
    seen = {None, *(words(label_of(row, money)) for row in table.others.values())}
    for at, (row, label) in enumerate(zip(table.rows, labels, strict=True)):
        total = says("total", label)  # `Total Fitness` is a customer, unless there is a `Fitness` above it
        if says("share", label) or row[money[0]].endswith("%"):
            found[table.numbers[at]] = [""] * len(row)
        elif not label or (total and ((name := total[1] or total[2]) in seen or says("section", name))):
            found[table.numbers[at]] = row
        elif has_numbers and not numbers[at] and at and label == labels[at - 1]:  # a party's subtotal, in Sage 50
            found[table.numbers[at]] = [cell if place in money else "" for place, cell in enumerate(row)]
        seen.add(words(label))
    table.drop(found)
    table.others |= {number: row for number, row in found.items() if any(row)}


def _within_terms(names: Sequence[str], terms_days: int, remarks: Remarks) -> int:
    """Return how many bands are within the terms, if they count from the invoice's date, as `0-30` and `< 30` do."""
    if not re.match(r"\s*(0\b|<|under)", names[0], re.IGNORECASE):
        return 0
    ends = [int(numbers[-1]) for name in names[:-1] if (numbers := re.findall(r"\d+", name))]
    if count := sum(end <= terms_days for end in ends):
        message = f"No band is called current, so {quoted(names[count - 1])} was taken as within the terms."
        remarks.warn("terms_assumed", message, [Fix("Count every band as overdue", {"terms_days": 0})], "assumed")
    return count
