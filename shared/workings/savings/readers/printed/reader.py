"""Each statement in a PDF is read in the first way that its own arithmetic confirms."""

import re
from collections.abc import Iterator
from itertools import pairwise

from workings.core.fields import DateOrder
from workings.files.amounts import currencies_of, read_thousandths
from workings.files.cells import CellError
from workings.files.columns.vocabulary import currencies_in
from workings.files.grids import File
from workings.files.kinds import misplaced
from workings.files.printed import read_printed
from workings.savings.ledger import Reading
from workings.savings.readers.context import ExportContext, either_sign
from workings.savings.readers.printed.days import has_year, period_in, read_days
from workings.savings.readers.printed.entries import possible_entries
from workings.savings.readers.printed.proof import PrintedStatement, Signed
from workings.savings.readers.printed.rows import PrintedRow, says, statement_rows
from workings.savings.readers.statements import BankStatement, as_reading

_NUMBER = re.compile(r"\b[A-Z]{2}\d\d(?: ?[A-Z\d]{2,4}){3,8}\b|(?<![\w/.,])[\dXx*•][\dXx*• -]{2,30}\d\b(?![/.,]\d)")
_SORT_CODE = re.compile(r"\b\d\d-\d\d-\d\d\b(?!-)")  # a British branch's, which all of its accounts share
_CONFIRMED = {
    "running_balance": "Each step in the balance agrees.",
    "stated_totals": "The lines add up to the totals or balances that the statement gives.",
}


def read(file: File, context: ExportContext) -> Iterator[Reading]:
    (printed, grid), settings = read_printed(file, context.allowance), context.settings(file, None)
    rows, outflow_sign = list(statement_rows(printed)), settings.outflow_sign or context.banks_outflow_sign
    try:
        # Beside a negative figure, those with no mark are read as they are written, and not taken for debits.
        values = read_thousandths(["-0", *(x.text for row in rows for x in row.figures)], settings.decimal_mark).values
        statements = [PrintedStatement(own, values, outflow_sign) for own in _statements(rows)]
        found = {each: signed for each in statements if (signed := _best_reading(each))}
        converted = list(_bank_statements(found, settings.date_order))
    except CellError as error:
        raise grid.cell_refusal(error, next((x.number for x in rows if error.cell in x.printed.text), None)) from None
    has_balances = any(signed.closing for signed in found.values())
    if not has_balances and (elsewhere := misplaced(file, [grid], "ledger", code="not_a_table")):
        raise elsewhere
    if not found:
        raise file.refusal("no transactions were found in it. Send a statement, or a CSV.", code="not_a_table")
    reading = as_reading(file, "PDF", converted, context)
    reading.settings = context.banks_settings
    for one, other in pairwise(sorted((x for x in converted if x.lines), key=lambda x: (x.number, x.lines[0].day))):
        if one.number == other.number and one.closing != other.opening:  # a statement between them is missing
            one.lines[0].account.jumps = [*one.lines[0].account.jumps, (one.lines[-1].day, other.lines[0].day)]
    for name in sorted(_CONFIRMED.keys() & {signed.proof for signed in found.values()}):
        reading.remarks.check(name, file.name, True, _CONFIRMED[name])
    if not all(signed.proof or signed.closing for signed in found.values()):
        reading.remarks.warnings.append(grid.unconfirmed())
    # A page of terms may well be missing, if the lines reach the one closing balance that the statement names.
    if not all(signed.proof and each.names_its_closing for each, signed in found.items()):
        reading.remarks.warnings += [warning._replace(kind="open") for warning in grid.warnings]
    if not outflow_sign and not any(signed.is_settled or signed.is_card for signed in found.values()):
        reading.signs = either_sign(file.name)
    yield reading


def _statements(rows: list[PrintedRow]) -> Iterator[list[PrintedRow]]:
    """Yield each statement's rows. Another starts with a new opening balance, or a new period at the top of a page."""
    start, last_dated, seen = 0, None, dict[str, object]()
    for at, row in enumerate(rows):
        is_top = last_dated is None or rows[last_dated].printed.page < row.printed.page
        marks: dict[str, object] = {"period": days} if is_top and (days := period_in(row.printed.text)) else {}
        marks |= {"opening": re.sub(r"\D", "", row.labels["opening"].text)} if "opening" in row.labels else {}
        if last_dated is not None and any(seen.get(kind, mark) != mark for kind, mark in marks.items()):
            before = (x for x in range(last_dated, at) if rows[x].printed.page < row.printed.page or not is_top)
            cut = 1 + max((x for x in before if is_top or rows[x].figures), default=last_dated)
            yield rows[start:cut]
            start, last_dated, seen = cut, None, {}
        seen = marks | seen
        last_dated = at if row.dates and row.printed.cells[1:] and not row.labels and not marks else last_dated
    yield rows[start:]


def _best_reading(statement: PrintedStatement) -> Signed | None:
    """Return the first reading that is confirmed, or else the likeliest. A quiet month has only its balances."""
    likeliest = None
    for entries in filter(None, possible_entries(statement.rows)):
        for signed in filter(lambda each: each.entries, statement.readings(entries)):
            if signed.proof:
                return signed
            likeliest = likeliest or signed
    return likeliest or next((signed for signed in statement.readings([]) if signed.proof), None)


def _bank_statements(found: dict[PrintedStatement, Signed], order: DateOrder | None) -> Iterator[BankStatement]:
    dated: list[str] = []
    for statement, signed in found.items():
        used = {row.number for entry in signed.entries for row in entry.lines}
        around = [row.printed.text for row in statement.rows if row.number not in used]
        dated = around if any(map(has_year, around)) else dated  # a second account's has the first one's period
        days, period = read_days([entry.day for entry in signed.entries], dated, order)
        figures = [x.amount for x in signed.entries] + [x for row in statement.rows for x in row.labels.values()]
        signs = {*currencies_of(figure.text for figure in figures).values()}
        signs.update(*(currencies_in(row.printed.text) for row in statement.rows if row.headings))
        naming = (_SORT_CODE.sub("", text[:200]) for text in around if says("account", text))
        numbers = (match[0] for match in map(_NUMBER.search, naming) if match)
        currency = max(sorted(signs), key=len, default="")  # a code says more than a sign
        result = BankStatement(next(numbers, ""), "card" if signed.is_card else "", currency, covers=period)
        if signed.closing:
            result.opening, _, result.closing, result.closing_row = signed.closing
        lines = list(zip(days, signed.amounts, signed.entries, strict=True))
        for day, amount, entry in sorted(lines[::-1] if days[:1] > days[-1:] else lines, key=lambda line: line[0]):
            result.add(entry.row.number, day, amount, entry.text, "", "", "").page = entry.row.printed.page
        yield result
