"""Reads a company's statements from a request: from its typed periods, or from its files."""

from workings.core.calendar import month_end
from workings.core.remarks import Remarks
from workings.core.sheet import Sheet
from workings.efficiency.inputs import InlinePeriod, StatementSources
from workings.efficiency.period_labels import read_label
from workings.efficiency.periods import MONTHS_IN, Frequency, Period, Statements
from workings.efficiency.sentences import note, refusal, warn
from workings.efficiency.timeline import frequency_fixes, length_name, linked, settle_length


def read_company(inputs: StatementSources, sheet: Sheet) -> Statements:
    if inputs.periods:
        sheet.assumptions["periods"] = {"count": len(inputs.periods)}
        return _typed(inputs.periods, inputs.frequency, sheet)._replace(company=inputs.company)
    from workings.efficiency.interpret.companies import one_company
    from workings.efficiency.readers.uploads import StatementUploads

    uploads = StatementUploads(inputs, sheet)
    name, parts = one_company(uploads.parts, inputs.company, sheet)
    sheet.assumptions["files"] = uploads.summary()
    files = [part.file.name for part in parts if not part.refusal]
    return uploads.statements_of(parts, sheet)._replace(company=name, files=files)


def _typed(given: list[InlinePeriod], frequency: Frequency | None, remarks: Remarks) -> Statements:
    lengths = {label.months if (label := period.label and read_label(period.label)) else None for period in given}
    stated = lengths.pop() if len(lengths) == 1 else None
    periods = [Period(it.name, it.end, anchor, it.figures(at)) for at, it in enumerate(given) if (anchor := it.anchor)]
    if len(periods) == len(given):
        periods.sort(key=lambda period: period.anchor)
        is_an_end = stated == 1 and len(periods) > 1  # `Dec 2024` may name the end of any period
        return linked(periods, settle_length(periods, frequency, None if is_an_end else stated, remarks), bool(stated))
    if any(period.end for period in given):
        raise refusal("no_end", index=[period.end for period in given].index(None))
    if not (months := MONTHS_IN.get(frequency or "") or stated):
        months = 3 if frequency == "ttm" else 12
        warn(remarks, "no_dates", frequency_fixes(MONTHS_IN.values()), length=length_name(months))
    note(remarks, "no_dates")
    in_order = [Period(it.name, None, month_end(2000, at * months), it.figures(at)) for at, it in enumerate(given)]
    return linked(in_order, months, True)
