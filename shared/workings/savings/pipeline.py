"""Takes a savings request through its stages: read, interpret, tally and advise."""

from datetime import UTC, datetime
from typing import TYPE_CHECKING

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
from workings.savings.interpret.overlap import DAY
from workings.savings.interpret.payees import PayeeNames
from workings.savings.interpret.roles import set_roles
from workings.savings.interpret.rules import Rules
from workings.savings.interpret.window import Asked, choose_window
from workings.savings.ledger import Account, Ledger, Line, Names, Reading, Role
from workings.savings.months import USUAL_MONTHS, first_day, month_of
from workings.savings.readers.inline import read_inline

if TYPE_CHECKING:
    from workings.savings.interpret.judgement import Judgement

# These doubts change how everything after them is read, so only a second run can give the other side's rate.
_TRIED_AGAIN = ("outflow_sign_assumed", "possible_duplicates", "partial_first_month", "partial_last_month")
_MOST_LINES_TRIED = 5_000  # in all the second runs of a request


def tally_household(inputs: Household, sheet: Sheet) -> Tally:
    household = _Household(inputs, sheet)
    tally = household.tally()
    corrector = Corrector(tally, inputs.rules or ())
    trials = _MOST_LINES_TRIED // max(1, sum(len(file.lines) for file in tally.ledger.files)) if inputs.files else 0
    for at in [at for at, each in enumerate(sheet.warnings) if each.code in _TRIED_AGAIN and each.fixes][
        : min(trials, 2)
    ]:
        sheet.warnings[at] = _with_other_rate(sheet.warnings[at], inputs, corrector)
    sheet.warnings += [*judgement_warnings(household.judgements, corrector), *ledger_doubts(corrector)]
    is_sure = not any(each.kind == "open" or each.code == "outflow_sign_assumed" for each in sheet.warnings)
    sheet.warnings += household.rules.warnings(may_remove=is_sure)
    return tally


def _with_other_rate(warning: ResultWarning, inputs: Household, corrector: Corrector) -> ResultWarning:
    request, fix = inputs.model_dump(mode="json", exclude_unset=True, exclude_none=True), warning.fixes[0]
    try:
        other = validated(type(inputs), request | dict(fix.completed(request).set))
        rate = Corrector(_Household(other, Sheet({}, Level.VALUES)).tally(), ()).rate
    except WorkingsError:
        return warning
    stake = 100 if rate is None or corrector.rate is None else float(abs(rate - corrector.rate))
    message = f"{warning.message} Taking it the other way {rate_moves(corrector.rate, rate)}."
    return warning._replace(
        message=message, stake=stake, kind="caveat" if stake < 1 and warning.kind == "open" else warning.kind
    )


class _Household:
    """Each stage changes the lines in place. A module that only some sources need is imported when it is used."""

    def __init__(self, inputs: Household, sheet: Sheet) -> None:
        self._inputs, self._sheet, self._names, self._payees = inputs, sheet, Names(), PayeeNames()
        today = datetime.now(UTC).date()
        self._asked = Asked(inputs.as_of, inputs.months_count, today)
        if inputs.files is None:
            self._asked = Asked(inputs.as_of or today, inputs.months_count or USUAL_MONTHS, today)
        self.judgements: list[Judgement] = []

    def tally(self) -> Tally:
        inputs = self._inputs
        ledger = self._from_files() if inputs.files else self._from_a_plan() if inputs.plan_id else self._from_inline()
        self.rules.give_refunds_their_category()
        lines = sorted((line for line in ledger.lines if line.account.role == "budget"), key=DAY)
        window = choose_window(ledger, lines, self._asked, self._sheet)
        as_of = self._asked.as_of or (first_day(window.months.stop) if window.months else self._asked.today)
        count = self._asked.months_count or len(window.months) or USUAL_MONTHS
        self._sheet.assumptions |= {"as_of": str(as_of), "months_count": count}
        return Tally(ledger, lines, window, self._payees, by_line=self._sheet.wants_workbook)

    def _ledger(
        self,
        lines: list[Line],
        accounts: list[Account],
        files: list[Reading],
        saved_roles: dict[str, Role] | None = None,
    ) -> Ledger:
        """Return the ledger once the caller's rules, categories and roles are applied."""
        self.rules = Rules(self._inputs.rules or (), lines, self._payees)
        self.rules.apply(self._names)
        ledger = Ledger(accounts, list(self._names.categories.values()), lines, bool(self._inputs.plan_id), files)
        choose_kinds(ledger.categories, self._inputs, self._sheet)
        set_roles(ledger, (saved_roles or {}) | self._inputs.roles, self._sheet)
        return ledger

    def _from_inline(self) -> Ledger:
        transactions = self._inputs.transactions or []
        self._sheet.assumptions["transactions"] = {"count": len(transactions)}
        lines = read_inline(transactions, self._inputs.roles, self._names).lines
        return self._ledger(lines, list(self._names.accounts.by_folded_name.values()), [])

    def _from_a_plan(self) -> Ledger:
        from workings.savings.readers.ynab.plan import read_plan

        as_of, count, _ = self._asked
        assert as_of and count and self._inputs.plan_id
        months = range(month_of(as_of) - count, month_of(as_of))
        plan = read_plan(self._inputs.plan_id, months, self._names)
        self._sheet.adopt(plan.remarks)
        ledger = self._ledger(plan.lines, list(self._names.accounts.by_folded_name.values()), [])
        # Only what came before can show whether a plan was quiet in its first months or had not begun.
        if plan.earlier_lines and not any(
            month_of(x.day) <= months.start and x.account.role == "budget" for x in plan.lines
        ):
            ledger.lines.extend(plan.earlier_lines())
        return ledger

    def _from_files(self) -> Ledger:
        from workings.savings.interpret.accounts import AccountFinder
        from workings.savings.interpret.known_accounts import KnownAccounts
        from workings.savings.interpret.meanings import Meanings
        from workings.savings.interpret.signs import settle_signs
        from workings.savings.interpret.transfers import Transfers
        from workings.savings.readers.uploads import read_exports
        from workings.savings.wording import Wordings

        sheet, payees, wordings = self._sheet, self._payees, Wordings()
        known = KnownAccounts(self._inputs)
        files = read_exports(known.request, self._names, sheet)
        for file in files:
            sheet.adopt(file.remarks)
            wordings.tag(file.lines)
        settle_signs(files, wordings, sheet)
        finder = AccountFinder(files, self._inputs.account_names, payees, sheet)
        lines = finder.join()
        accounts = finder.accounts
        known.name(accounts, sheet)
        ledger = self._ledger(lines, accounts, files, known.roles)
        transfers = Transfers(
            lines if len(accounts) > 1 and not all(x.marks_transfers for x in files) else [], payees, wordings
        )
        self.judgements += [*finder.judgements, *transfers.pair()]
        self.judgements += Meanings(lines, files, transfers.sure, payees, wordings).judge()
        sheet.assumptions |= {
            "files": [file.summary for file in files],
            "known_accounts": known.updated(ledger, payees),
        }
        return ledger
