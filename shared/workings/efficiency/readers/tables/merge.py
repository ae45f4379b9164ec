"""Brings the series of several statements together: one figure for each item and period."""

from collections.abc import Iterator, Mapping, Sequence
from datetime import date
from itertools import pairwise

from workings.core.errors import Fault, InvalidInput
from workings.core.remarks import Remarks
from workings.core.wording import counted, listed
from workings.efficiency.findings import Caveat, Finding
from workings.efficiency.inputs import StatementInputs
from workings.efficiency.items import BALANCES, MAIN_ITEMS, NO_ROW
from workings.efficiency.periods import MONTHS_IN, Figure, Period, Statements
from workings.efficiency.readers.derived import completed
from workings.efficiency.readers.tables.alignment import choose_length, period_of_each_column
from workings.efficiency.readers.tables.columns import Slot
from workings.efficiency.readers.tables.conflicts import SeriesValue, ValuesByPeriod, conflicts, tie
from workings.efficiency.readers.tables.row_names import described
from workings.efficiency.readers.tables.statement import ItemSeries, Statement
from workings.efficiency.timeline import frequency_fixes, settle_length

Slots = Mapping[Statement, Sequence[Slot | None]]


def merged(
    series: Sequence[ItemSeries], slots: Slots, inputs: StatementInputs, remarks: Remarks
) -> tuple[Statements, dict[Slot, Slot]]:
    """Also gives the period of each column that was used."""
    period_of = period_of_each_column(
        (slot for own in slots.values() for slot in own if slot), inputs.fiscal_year_end_month, remarks
    )
    months, unused = _length(series, slots, period_of, inputs, remarks)
    entries: dict[Slot, dict[str, list[SeriesValue]]] = {
        period: {} for slot, period in period_of.items() if slot not in unused
    }
    # The statement that reaches furthest comes first, since its earlier periods may have been restated.
    reach = {
        statement: max((slot.anchor for slot in own if slot), default=date.min) for statement, own in slots.items()
    }
    for each in sorted(series, key=lambda each: (each.rank, -reach[each.statement].toordinal())):
        is_balance = each.item in BALANCES
        for column, (slot, value) in enumerate(zip(slots[each.statement], each.values, strict=True)):
            if slot and value is not None and (is_balance or not unused or slot not in unused):
                entries.setdefault(period_of[slot], {}).setdefault(each.item, []).append((each, column))
    ordered = sorted(entries.items(), key=lambda pair: pair[0].anchor)
    _refuse_ties(ordered)
    unwanted = {item for each in slots for item, name in (each.table.settings.rows or {}).items() if name == NO_ROW}
    periods = [_period(period, by_item, slots, unwanted) for period, by_item in ordered]
    findings = [*_findings(ordered), *conflicts(ordered), *_changes_of_line(ordered)]
    is_own = months and months < MONTHS_IN.get(inputs.frequency or "", 0)
    months = settle_length(periods, None if is_own else inputs.frequency, months, remarks)
    return Statements(_with_opening_stock(periods, ordered), months, findings), period_of


def _length(
    series: Sequence[ItemSeries],
    slots: Slots,
    period_of: Mapping[Slot, Slot],
    inputs: StatementInputs,
    remarks: Remarks,
) -> tuple[int | None, set[Slot]]:
    """The months in each period, and the columns whose flows are for another length."""

    def filled(chosen: Sequence[ItemSeries]) -> set[Slot]:
        return {
            slot
            for each in chosen
            for slot, value in zip(slots[each.statement], each.values, strict=True)
            if slot and value is not None
        }

    flows = [each for each in series if each.item not in BALANCES]
    sales = filled([each for each in flows if each.item in ("revenue", "cogs")]) or filled(flows)
    several = len({slot.months for slot in period_of}) > 1
    balances = (
        filled([each for each in series if each.item in BALANCES and each.item in MAIN_ITEMS]) if several else set()
    )
    anchors = {slot: period_of[slot].anchor for slot in sales}
    months, leaves_out = choose_length(anchors, {period_of[slot].anchor for slot in balances}, inputs, remarks)
    unused = (
        {slot for slot in filled(flows) if slot.months not in (None, months)}
        if months and leaves_out and several
        else set()
    )
    if unused:
        lengths = {slot.months for slot in unused}
        spans = listed([counted(length, "month") for length in sorted(filter(None, lengths))])
        sentence = (
            f"The report is for periods of {counted(months or 0, 'month')}, so the flows of {spans} were left out."
        )
        if inputs.frequency:
            remarks.note(sentence)
        else:
            remarks.warn(
                "period_left_out",
                f"{sentence} Set frequency to choose.",
                frequency_fixes({*lengths, months} & {slot.months for slot in sales}),
            )
    return months, unused


def _refuse_ties(ordered: ValuesByPeriod) -> None:
    faults: dict[str, Fault] = {}
    for period, by_item in ordered:
        for item, found in by_item.items():
            if (
                found[1:]
                and (item in MAIN_ITEMS or item in found[0][0].statement.named)
                and (fault := tie(item, period, found))
            ):
                faults[fault.field] = fault
    if faults:
        raise InvalidInput.of(list(faults.values()), code="ambiguous_rows")


def _period(period: Slot, by_item: Mapping[str, Sequence[SeriesValue]], slots: Slots, unwanted: set[str]) -> Period:
    figures, start = {}, None
    for item, ((each, column), *_) in by_item.items():
        figures[item] = Figure(each.values[column] or 0, each.source(column))
        if item == "revenue" and (slot := slots[each.statement][column]):
            start = slot.start
    return Period(period.label, period.end, period.anchor, completed(figures, unwanted), start)


def _with_opening_stock(periods: list[Period], ordered: ValuesByPeriod) -> list[Period]:
    """A trading account states the stock with which its first period opened."""
    if found := ordered[0][1].get("opening_inventory"):
        each, column = found[0]
        return [
            periods[0]._replace(opening={"inventory": Figure(each.values[column] or 0, each.source(column))}),
            *periods[1:],
        ]
    return periods


def _findings(ordered: ValuesByPeriod) -> Iterator[Finding]:
    for period, by_item in ordered:
        for item, found in by_item.items():
            each, column = found[0]
            if each.caveats or each.proofs:
                for about in (*each.caveats, *(proofs[column] for proofs in each.proofs)):
                    if about:
                        yield Finding(period.anchor, period.label, item, about)


def _changes_of_line(ordered: ValuesByPeriod) -> Iterator[Finding]:
    for item in sorted(MAIN_ITEMS):
        used = [(period, by_item[item][0][0]) for period, by_item in ordered if item in by_item]
        for (period, earlier), (following, later) in pairwise(used):
            if (
                earlier.statement is not later.statement
                and min(earlier.rank, later.rank)[0] >= 0
                and earlier.rank[0] != later.rank[0]
            ):
                first, second = (described(each.statement.block, each.rows) for each in (earlier, later))
                before, after = f"{first} in {earlier.statement.name}", f"{second} in {later.statement.name}"
                lead = f"The line changes from {before} to {after} after"
                caveat = Caveat(code="mixed_lines", lead=lead, tail="They may not measure the same.")
                yield Finding(period.anchor, period.label, item, caveat, following.anchor)
