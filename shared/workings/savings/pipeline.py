"""Takes a savings request through its stages: read, interpret, tally and advise."""

from collections.abc import Mapping
from datetime import UTC, datetime

from workings.core.calendar import first_day, month_of
from workings.core.errors import WorkingsError
from workings.core.remarks import ResultWarning
from workings.core.sheet import Level, Sheet
from workings.core.validation import validated
from workings.savings.advice.corrections import Corrector, rate_moves
from workings.savings.advice.judgements import judgement_warnings
from workings.savings.advice.ledger_doubts import ledger_doubts
from workings.savings.calculators._tally import Tally
from workings.savings.categories import choose_kinds
from workings.savings.inputs import Household
from workings.savings.interpret.judgement import Judgement
from workings.savings.interpret.payees import name_payees
from workings.savings.interpret.roles import set_roles
from workings.savings.interpret.rules import Rules
from workings.savings.interpret.window import Asked, choose_window
from workings.savings.ledger import DAY, USUAL_MONTHS, Ledger, Line, Names, Role
from workings.savings.readers.inline import read_inline

# These doubts change how everything after them is read, so only a second run can give the other side's rate.
_TRIED_AGAIN = ("outflow_sign_assumed", "possible_duplicates", "partial_first_month", "partial_last_month", "undone")
_MOST_LINES_TRIED = 2_500  # in a request that is run again
_MOST_TRIED = 2  # warnings


def tally_household(inputs: Household, sheet: Sheet, *, guesses_categories: bool = False) -> Tally:
    household = _Household(inputs, sheet)
    tally = household.tally(guesses_categories)
    corrector = Corrector(tally, inputs.rules or ())
    is_small = inputs.files and len(tally.ledger.lines) <= _MOST_LINES_TRIED
    doubts = [at for at, each in enumerate(sheet.warnings) if is_small and each.fixes and each.code in _TRIED_AGAIN]
    for at in doubts[:_MOST_TRIED]:
        sheet.warnings[at] = _with_other_rate(sheet.warnings[at], inputs, corrector)
    sheet.warnings += judgement_warnings([*household.judgements, *ledger_doubts(tally)], corrector)
    sheet.warnings += household.rules.warnings(may_remove=all(each.kind != "open" for each in sheet.warnings))
    return tally


def _with_other_rate(warning: ResultWarning, inputs: Household, corrector: Corrector) -> ResultWarning:
    """Say how far the first of its fixes that changes anything moves the rate. Under a point, it is not open."""
    request, rate = inputs.model_dump(mode="json", exclude_unset=True, exclude_none=True), corrector.rate
    others = (validated(type(inputs), request | dict(fix.completed(request).set)) for fix in warning.fixes[:2])
    rates = (Corrector(_Household(each, Sheet({}, Level.VALUES)).tally(), ()).rate for each in others)
    try:
        other = next((each for each in rates if each != rate), rate)
    except WorkingsError:
        return warning
    stake = 100 if other is None or rate is None else float(abs(other - rate))
    kind = "caveat" if stake < 1 and warning.kind == "open" else warning.kind
    message = f"{warning.message} The other way {rate_moves(rate, other)}."
    return warning._replace(message=message, stake=stake, kind=kind)


class _Household:
    """Each stage changes the lines in place. A module that only some sources need is imported when it is used."""

    def __init__(self, inputs: Household, sheet: Sheet) -> None:
        self._inputs, self._sheet, self._names = inputs, sheet, Names()
        today = datetime.now(UTC).date()
        as_of, count = (None, None) if inputs.files else (today, USUAL_MONTHS)
        self._asked = Asked(inputs.as_of or as_of, inputs.months_count or count, today)
        self.judgements: list[Judgement] = []

    def tally(self, guesses_categories: bool = False) -> Tally:
        inputs, asked = self._inputs, self._asked
        ledger = self._from_files() if inputs.files else self._from_a_plan() if inputs.plan_id else self._from_inline()
        self.rules.give_refunds_their_category()
        lines = sorted([line for line in ledger.lines if line.account.role == "budget"], key=DAY)
        window = choose_window(ledger, lines, asked, self._sheet)
        as_of = asked.as_of or (first_day(window.months.stop) if window.months else asked.today)
        count = asked.months_count or len(window.months) or USUAL_MONTHS
        self._sheet.assumptions |= {"as_of": str(as_of), "months_count": count}
        if guesses_categories:
            from workings.savings.interpret.guessing import guess_categories

            guess_categories(lines, inputs.rules or ())
        return Tally(ledger, lines, window, by_line=self._sheet.wants_workbook)

    def _with_choices(self, ledger: Ledger, saved_roles: Mapping[str, Role]) -> Ledger:
        """Return the ledger once the caller's rules, categories and roles are applied."""
        self.rules = Rules(self._inputs.rules or (), ledger.lines)
        self.rules.apply(self._names)
        choose_kinds(list(self._names.categories.values()), self._inputs, self._sheet)
        set_roles(ledger, {**saved_roles, **self._inputs.roles}, self._sheet)
        return ledger

    def _without_files(self, lines: list[Line]) -> Ledger:
        name_payees(lines)
        accounts = list(self._names.accounts.by_folded_name.values())
        return self._with_choices(Ledger(accounts, self._names, lines, is_live=bool(self._inputs.plan_id)), {})

    def _from_inline(self) -> Ledger:
        transactions = self._inputs.transactions or []
        self._sheet.assumptions["transactions"] = {"count": len(transactions)}
        return self._without_files(read_inline(transactions, self._inputs.roles, self._names))

    def _from_a_plan(self) -> Ledger:
        from workings.savings.readers.ynab.plan import read_plan

        end = month_of(self._asked.as_of or self._asked.today)
        months = range(end - (self._asked.months_count or USUAL_MONTHS), end)
        lines, fetch_earlier = read_plan(self._inputs.plan_id or "", months, self._names, self._sheet)
        ledger = self._without_files(lines)
        # Only what came before can show whether a plan was quiet in its first months or had not begun.
        if not any(month_of(line.day) <= months.start and line.account.role == "budget" for line in lines):
            name_payees(earlier := fetch_earlier())
            ledger.lines.extend(earlier)
        return ledger

    def _from_files(self) -> Ledger:
        from workings.savings.interpret.accounts import AccountFinder
        from workings.savings.interpret.currencies import convert
        from workings.savings.interpret.habits import Habits
        from workings.savings.interpret.known_accounts import KnownAccounts
        from workings.savings.interpret.meanings import Meanings
        from workings.savings.interpret.signs import settle_signs
        from workings.savings.interpret.transfers import pair_transfers
        from workings.savings.readers.uploads import read_exports
        from workings.savings.wording import Wordings

        sheet, wordings, known = self._sheet, Wordings(), KnownAccounts(self._inputs)
        files = read_exports(known.request, self._names, sheet)
        for file in files:
            sheet.adopt(file.remarks)
            wordings.tag(file.lines)
        name_payees([line for file in files for line in file.lines])
        settle_signs(files, wordings, sheet)
        found = AccountFinder(files, self._inputs.account_names)
        found.warn(sheet)
        ledger = Ledger(found.accounts, self._names, found.lines, is_live=False, files=files)
        self._with_choices(ledger, known.apply(found.accounts, wordings, sheet))
        self.judgements += found.judgements
        if ledger.accounts[1:] and not all(file.marks_transfers for file in files):
            self.judgements += pair_transfers(ledger.lines, Habits(ledger.lines, wordings))
        self.judgements += convert(ledger, self._inputs, sheet)
        self.judgements += Meanings(Habits(ledger.lines, wordings), files).judge()
        sheet.assumptions["files"] = [file.summary for file in files]
        sheet.assumptions["known_accounts"] = known.updated(ledger.accounts)
        return ledger
