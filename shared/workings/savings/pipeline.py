"""From a savings request to its tally: read, remove overlap, choose categories, set roles, pair, tally."""

from datetime import UTC, datetime

from workings.core.sheet import Sheet
from workings.savings.categories import choose_kinds
from workings.savings.inputs import Household
from workings.savings.ledger import Ledger, Names, Reading
from workings.savings.months import complete_months, month_of
from workings.savings.overlap import without_overlap
from workings.savings.pairing import pair_transfers
from workings.savings.readers.inline import read_inline
from workings.savings.roles import set_roles
from workings.savings.tally import Tally, tally
from workings.savings.warnings import add_warnings


def tally_household(inputs: Household, sheet: Sheet) -> Tally:
    as_of = inputs.as_of or datetime.now(UTC).date()
    sheet.assumptions["as_of"] = as_of.isoformat()
    asked, names = complete_months(as_of, inputs.months_count), Names()

    readings = _read(inputs, asked, names, sheet)
    accounts = [*names.accounts.by_folded_name.values(), *filter(None, (each.unnamed_account for each in readings))]
    lines = without_overlap(readings, sheet)
    ledger = Ledger(accounts, list(names.categories.values()), lines, is_live=inputs.plan_id is not None)
    choose_kinds(ledger.categories, inputs, sheet)
    set_roles(accounts, readings, inputs.roles, sheet)
    pair_transfers(lines, readings, sheet)
    _look_back(ledger, readings[0], asked)
    result = tally(ledger, asked)
    add_warnings(result, sheet)
    return result


def _read(inputs: Household, months: range, names: Names, sheet: Sheet) -> list[Reading]:
    """A reader is imported only when it is used."""
    if inputs.plan_id is not None:
        from workings.savings.readers.ynab.plan import read_plan

        readings = [read_plan(inputs.plan_id, months, names)]
    elif inputs.files is not None:
        from workings.savings.readers.uploads import read_exports

        readings = read_exports(inputs, names, sheet)
        sheet.assumptions["files"] = [reading.summary for reading in readings]
    else:
        readings = [read_inline(inputs.transactions or [], inputs.roles, names)]
        sheet.assumptions["transactions"] = {"count": len(inputs.transactions or ())}
    for reading in readings:
        sheet.adopt(reading.remarks)
    return readings


def _look_back(ledger: Ledger, reading: Reading, asked: range) -> None:
    """Only what came before can show whether a live plan was quiet in its first months or had not begun."""
    begun = (month_of(line.day) <= asked.start and line.account.role == "budget" for line in ledger.lines)
    if reading.earlier_lines and not any(begun):
        ledger.lines.extend(reading.earlier_lines())
