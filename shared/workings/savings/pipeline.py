"""Reads whichever source a savings request names, and sorts it into months. A source is imported when it is used."""

from datetime import UTC, datetime

from workings.core.sheet import Sheet
from workings.savings.cautions import add_cautions
from workings.savings.choices import choose_kind
from workings.savings.inputs import Household
from workings.savings.ledger import Ledger
from workings.savings.months import complete_months
from workings.savings.readers.inline import read_inline
from workings.savings.tally import Tally, tally


def tally_household(inputs: Household, sheet: Sheet) -> Tally:
    as_of = inputs.as_of or datetime.now(UTC).date()
    sheet.assumptions["as_of"] = as_of.isoformat()
    asked = complete_months(as_of, inputs.months_count)
    ledger = _ledger(inputs, asked, sheet)
    # In rising order of precedence, as the rules have it.
    choose_kind(ledger.categories, inputs.income_categories, "income", sheet)
    choose_kind(ledger.categories, inputs.saving_categories, "saving", sheet)
    choose_kind(ledger.categories, inputs.excluded_categories, "excluded", sheet)
    result = tally(ledger, asked)
    add_cautions(result, sheet)
    return result


def _ledger(inputs: Household, months: range, sheet: Sheet) -> Ledger:
    if inputs.plan_id is not None:
        from workings.savings.readers.ynab.plan import read_plan

        return read_plan(inputs.plan_id, months, inputs.roles, sheet)
    if inputs.files is not None:
        from workings.savings.readers.uploads import read_exports

        return read_exports(inputs.files, inputs, sheet)
    return read_inline(inputs.transactions or [], inputs.roles, sheet)
