"""From a savings request to its tally: read, remove overlap, apply rules, set roles, pair, tally."""

from datetime import UTC, datetime

from workings.core.remarks import Remarks
from workings.core.sheet import Sheet
from workings.savings.advice.corrections import Corrector, rate_moves
from workings.savings.advice.ledger_doubts import ledger_doubts
from workings.savings.advice.unmatched import unmatched_doubts
from workings.savings.calculators._tally import Tally, tally
from workings.savings.categories import choose_kinds
from workings.savings.coverage import coverage_doubts, coverage_notes
from workings.savings.inputs import Household
from workings.savings.interpret.roles import set_roles
from workings.savings.interpret.rules import apply_rules
from workings.savings.ledger import Ledger, Line, Names, Reading
from workings.savings.months import complete_months, month_of
from workings.savings.readers.inline import read_inline

_MOST_LINES_TRIED = 100_000  # again, to say how far reversing a file's signs would move the rate


def tally_household(inputs: Household, sheet: Sheet) -> Tally:
    as_of = inputs.as_of or datetime.now(UTC).date()
    sheet.assumptions["as_of"] = as_of.isoformat()
    asked, names = complete_months(as_of, inputs.months_count), Names()
    readings = _read(inputs, asked, names, sheet)
    if inputs.files:
        corrector = _tally_files(inputs, readings, names, asked, sheet)
    else:
        ledger = _classified(readings[0].lines, inputs, readings, names, sheet)
        _look_back(ledger, readings[0], asked)
        corrector = Corrector(tally(ledger, asked), inputs.rules or ())
    may_suggest = not any(fix.suggested for doubt in sheet.warnings for fix in doubt.fixes)
    sheet.warnings += coverage_doubts(corrector.tally)
    sheet.warnings += [*unmatched_doubts(corrector, may_suggest=may_suggest), *ledger_doubts(corrector)]
    for note in coverage_notes(corrector.tally):
        sheet.note(note)
    return corrector.tally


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


def _classified(lines: list[Line], inputs: Household, readings: list[Reading], names: Names, sheet: Sheet) -> Ledger:
    apply_rules(lines, inputs.rules or (), names, sheet)
    accounts = [*names.accounts.by_folded_name.values(), *filter(None, (each.unnamed_account for each in readings))]
    files = readings if inputs.files else []
    ledger = Ledger(accounts, list(names.categories.values()), lines, inputs.plan_id is not None, files)
    choose_kinds(ledger.categories, inputs, sheet)
    set_roles(accounts, files, inputs.roles, sheet)
    return ledger


def _tally_files(inputs: Household, files: list[Reading], names: Names, asked: range, sheet: Sheet) -> Corrector:
    """Only files overlap, leave transfers unmarked, and need suggestions."""
    from workings.savings.overlap import conflicting_exports, without_overlap
    from workings.savings.paired import paired_doubts
    from workings.savings.pairing import pair_transfers
    from workings.savings.suggestions import suggest

    rules, as_read = inputs.rules or (), without_overlap(files, sheet)
    ledger = _classified(as_read.copy(), inputs, files, names, sheet)
    guesses = pair_transfers(ledger.lines, files)
    corrector = Corrector(tally(ledger, asked), rules)
    trials = iter(range(_MOST_LINES_TRIED // len(as_read)))

    def effect_of_reversing(file: Reading) -> str | None:
        if next(trials, None) is None:
            return None
        lines = [line._replace(amount=-line.amount) if line.file == file.name else line for line in as_read]
        apply_rules(lines, rules, names, Remarks())
        pair_transfers(lines, files)
        return rate_moves(corrector.tally.rate, tally(ledger._replace(lines=lines), asked).rate)

    sheet.warnings += conflicting_exports(corrector)
    if not all(file.marks_transfers for file in files):
        sheet.warnings += [*suggest(corrector, effect_of_reversing), *paired_doubts(corrector, guesses)]
    return corrector


def _look_back(ledger: Ledger, reading: Reading, asked: range) -> None:
    """Only what came before can show whether a live plan was quiet in its first months or had not begun."""
    begun = (month_of(line.day) <= asked.start and line.account.role == "budget" for line in ledger.lines)
    if reading.earlier_lines and not any(begun):
        ledger.lines.extend(reading.earlier_lines())
