"""The savings calculators take one source of transactions, and choices that apply to any source."""

from collections.abc import Iterator
from fractions import Fraction
from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field, StringConstraints, WrapValidator

from workings.core import limits
from workings.core.cross_checks import Blame, CrossChecked
from workings.core.errors import keep_within
from workings.core.exact import decimal_text
from workings.core.fields import ColumnPlace, DateOrder, Day, DecimalMark, Model, Name, Number, Whole, about
from workings.core.upload import FileName, FileOptions, Files, FileSettings, SkipRows, Upload
from workings.core.validation import until_enough_faults
from workings.core.wording import fold, quoted
from workings.savings.ledger import MOST_MONTHS, Role, Treatment

OutflowSign = Literal["negative", "positive"]
Text = Annotated[str, StringConstraints(strip_whitespace=True, max_length=limits.NAME_CHARACTERS)]
LineAmount = Annotated[Fraction, Number(ge=-(10**15), le=10**15), about("Amount", "Money out is negative.", "money")]
CategoryName = Annotated[Text | None, about("Category")]
OtherAccount = Annotated[Text | None, about("Transfer account", "The other account, if this is a transfer.")]
CategoryNames = Annotated[list[Name], Field(max_length=500)]
CurrencyCode = Annotated[str, StringConstraints(strip_whitespace=True, pattern=r"^[A-Za-z]{3}$")]
_NONE: list[Any] = []  # each model gets its own copy
SOURCES = ("plan_id", "transactions", "files")
MappedColumn = Literal[
    "date", "amount", "money_out", "money_in", "direction", "payee", "category", "account", "balance", "fee"
]  # fmt: skip


def _within_line_limit(given: object) -> object:
    rows = given if isinstance(given, list) else []
    lines = sum(len(row["splits"]) if isinstance(row, dict) and type(row.get("splits")) is list else 1 for row in rows)
    keep_within(limits.INLINE_TRANSACTIONS, max(lines, len(rows)), "lines, counting each split", "transactions")
    return given


class Split(Model):
    amount: LineAmount
    category: CategoryName = None
    transfer_account: OtherAccount = None


class Transaction(CrossChecked):
    date: Annotated[Day, about("Date")]
    account: Annotated[Name, about("Account")]
    amount: LineAmount
    category: CategoryName = None
    payee: Annotated[Text | None, about("Payee")] = None
    transfer_account: OtherAccount = None
    splits: Annotated[
        list[Split] | None,
        WrapValidator(until_enough_faults),
        about("Splits", "Its parts, which add up to the amount."),
    ] = None

    def faults(self) -> Iterator[Blame]:
        if self.splits and (total := sum(split.amount for split in self.splits)) != self.amount:
            yield "splits", f"Add up to {decimal_text(total)}, not to {decimal_text(self.amount)}."
        elif self.splits and self.transfer_account:
            yield "transfer_account", "A split counts by its lines, so give this on the line."


class AccountRole(Model):
    name: Annotated[Name, about("Account")]
    role: Annotated[Role, about("Role", "budget: day-to-day cash and cards. asset: investments. debt: loans.")]


class Rule(CrossChecked):
    payee: Annotated[Name | None, about("Payee", "A whole name, as payees shows it.")] = None
    contains: Annotated[Name | None, about("Contains", "In the payee, memo or type.")] = None
    in_category: Annotated[Name | None, about("In category")] = None
    account: Annotated[Name | None, about("Account")] = None
    direction: Annotated[Literal["in", "out"] | None, about("Direction")] = None
    amount: Annotated[Fraction | None, Number(), about("Amount", unit="money")] = None
    date: Annotated[Day | None, about("Date")] = None
    treat_as: Annotated[Treatment | None, about("Treat as")] = None
    category: Annotated[Name | None, about("Category")] = None

    def faults(self) -> Iterator[Blame]:
        if not self.treat_as and not self.category:
            yield "treat_as", "A rule needs this or a category."


SignOfOutflow = Annotated[OutflowSign | None, about("Sign of money out")]


class AccountSettings(Model):
    """These are the settings of a file that hold for every download of its account."""

    outflow_sign: SignOfOutflow = None
    outflow_word: Annotated[Name | None, about("Outflow word", "In the direction column.")] = None
    columns: Annotated[dict[MappedColumn, ColumnPlace] | None, about("Columns", "A heading or number for each.")] = None
    date_order: Annotated[DateOrder | None, about("Date order")] = None
    decimal_mark: Annotated[DecimalMark | None, about("Decimal mark")] = None
    currency: Annotated[CurrencyCode | None, about("Currency", "Its code, such as USD.")] = None


ACCOUNT_SETTINGS = set(AccountSettings.model_fields)


class KnownAccount(AccountSettings):
    name: Annotated[Name, about("Account")]
    role: Annotated[Role | None, about("Role")] = None
    headings: Annotated[Text | None, about("Headings")] = None
    payees: Annotated[list[Name], Field(max_length=20), about("Usual payees")] = _NONE


class ExportBasics(FileSettings):
    account: Annotated[Name | None, about("Account", "The account that a bank file is from.")] = None
    outflow_sign: SignOfOutflow = None


class ExportSettings(AccountSettings, ExportBasics, CrossChecked):
    skip: Annotated[bool | None, about("Skip")] = None
    skip_rows: SkipRows = None
    check_balances: Annotated[bool | None, about("Check balances")] = None

    def faults(self) -> Iterator[Blame]:
        if "amount" in (named := set(self.columns or ())) and named & {"money_out", "money_in"}:
            yield "columns", "Give amount, or money_out and money_in, but not both."


class Export(ExportBasics, Upload):
    pass


class ExportOptions(ExportSettings):
    file: FileName


class ExchangeRate(Model):
    currency: Annotated[CurrencyCode, about("Currency")]
    rate: Annotated[Fraction, Number(gt=0, le=10**9), about("Rate", "Home units for one unit.")]
    since: Annotated[Day | None, about("Since", "The first day on which it holds.")] = None


class Household(CrossChecked):
    summarised = ("files", "transactions")
    plan_id: Annotated[
        str | None,
        StringConstraints(pattern=r"^[A-Za-z0-9][A-Za-z0-9_-]{0,63}$"),
        about("YNAB plan", "A plan's id, or last-used. It is read live with the deployment's own token."),
    ] = None
    transactions: Annotated[
        list[Transaction] | None,
        WrapValidator(until_enough_faults),
        BeforeValidator(_within_line_limit),
        about("Transactions", "An inline ledger. Income has the category Income or Ready to Assign."),
    ] = None
    files: Annotated[
        Files[Export],
        about("Files", "From a bank, card or budgeting app: CSV, Excel, PDF, HTML, OFX, QIF, camt, MT940 or a zip."),
    ] = None
    file_options: FileOptions[ExportOptions] = None
    months_count: Annotated[
        Annotated[int, Whole(ge=1, le=MOST_MONTHS)] | None,
        about("Months", "Complete months to measure, 6 by default.", "months"),
    ] = None
    as_of: Annotated[
        Day | None, about("As of", "Months before this day's are measured. By default, where files end, or today.")
    ] = None
    accounts: Annotated[
        list[AccountRole],
        Field(max_length=limits.ACCOUNTS),
        about("Account roles", "Overrides what the source implies."),
    ] = _NONE
    rules: Annotated[
        list[Rule] | None, Field(max_length=limits.RULES), about("Rules", "The first that matches decides a line.")
    ] = None
    known_accounts: Annotated[
        list[KnownAccount] | None,
        Field(max_length=limits.ACCOUNTS),
        about("Known accounts", "From an earlier result's inputs, for new downloads of the same accounts."),
    ] = None
    income_categories: Annotated[CategoryNames, about("More income categories", "Added to the usual ones.")] = _NONE
    saving_categories: Annotated[CategoryNames, about("Saving categories", "Counted as saved, not spent.")] = _NONE
    excluded_categories: Annotated[CategoryNames, about("Excluded categories", "Left out, in and out.")] = _NONE
    date_order: Annotated[DateOrder | None, about("Date order", "For files whose dates could be read two ways.")] = None
    decimal_mark: Annotated[DecimalMark | None, about("Decimal mark", "For amounts that read two ways.")] = None
    outflow_sign: Annotated[OutflowSign | None, about("Sign of money out", "Often positive on a card.")] = None
    currency: Annotated[Name | None, about("Currency", "Leaves out lines in any other.")] = None
    home_currency: Annotated[
        CurrencyCode | None, about("Home currency", "Of the figures. By default, that in which most income arrives.")
    ] = None
    exchange_rates: Annotated[
        list[ExchangeRate] | None, Field(max_length=500), about("Exchange rates", "In place of the ECB's daily ones.")
    ] = None

    @property
    def roles(self) -> dict[str, Role]:
        return {account.name: account.role for account in self.accounts}

    @property
    def account_names(self) -> list[str]:
        """Return the names that the caller gave to the accounts of files."""
        return [each.account for each in (*(self.files or ()), *(self.file_options or ())) if each.account]

    def faults(self) -> Iterator[Blame]:
        if len(given := [source for source in SOURCES if getattr(self, source) is not None]) != 1:
            for source in given or ["transactions"]:
                yield source, "Give exactly one of plan_id, transactions and files."
        roles: dict[str, Role] = {}
        for at, each in enumerate(self.accounts):
            if roles.setdefault(fold(each.name), each.role) != each.role:
                yield f"accounts.{at}.name", f"{quoted(each.name)} is listed with another role too."
