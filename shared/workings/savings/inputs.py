"""What the savings calculators take: one source, and the choices that apply to any source."""

from fractions import Fraction
from typing import Annotated, Any, Literal, Self

from pydantic import BeforeValidator, Field, StringConstraints, WrapValidator, model_validator

from workings.core import limits
from workings.core.errors import Fault, TooLarge
from workings.core.exact import decimal_text
from workings.core.fields import DateOrder, Day, DecimalMark, Model, Name, Number, Whole, about, at_most
from workings.core.upload import FileName, FileSettings, Upload
from workings.core.validation import Faults, until_enough_faults
from workings.core.wording import fold, number, quoted
from workings.savings.ledger import Role, Treatment
from workings.savings.months import MOST_MONTHS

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
    if max(lines, len(rows)) > limits.INLINE_TRANSACTIONS:
        limit = number(limits.INLINE_TRANSACTIONS)
        raise TooLarge.at("transactions", f"There are more than the limit of {limit} lines, counting each split.")
    return given


class Split(Model):
    amount: LineAmount
    category: CategoryName = None
    transfer_account: OtherAccount = None


class Transaction(Model):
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

    @model_validator(mode="after")
    def _splits_add_up(self) -> Self:
        if not self.splits:
            return self
        if (total := sum(split.amount for split in self.splits)) != self.amount:
            raise Faults(Fault("splits", f"Add up to {decimal_text(total)}, not to {decimal_text(self.amount)}."))
        if self.transfer_account:
            raise Faults(Fault("transfer_account", "A split counts by its lines, so give this on the line."))
        return self


class AccountRole(Model):
    name: Annotated[Name, about("Account")]
    role: Annotated[Role, about("Role", "budget: day-to-day cash and cards. asset: investments. debt: loans.")]


class Rule(Model):
    payee: Annotated[Name | None, about("Payee", "A whole name, as payees shows it.")] = None
    contains: Annotated[Name | None, about("Contains", "In the payee, memo or type.")] = None
    in_category: Annotated[Name | None, about("In category")] = None
    account: Annotated[Name | None, about("Account")] = None
    direction: Annotated[Literal["in", "out"] | None, about("Direction")] = None
    amount: Annotated[Fraction | None, Number(), about("Amount", unit="money")] = None
    date: Annotated[Day | None, about("Date")] = None
    treat_as: Annotated[Treatment | None, about("Treat as")] = None
    category: Annotated[Name | None, about("Category")] = None

    @model_validator(mode="after")
    def _does_something(self) -> Self:
        if not self.treat_as and not self.category:
            raise Faults(Fault("treat_as", "A rule needs this or a category."))
        return self


def _heading_or_number(given: object) -> object:
    if (type(given) is str and 0 < len(given) <= limits.NAME_CHARACTERS) or (type(given) is int and given > 0):
        return given
    raise ValueError("Must be a heading, or a column's number from 1.")


SignOfOutflow = Annotated[OutflowSign | None, about("Sign of money out")]
Columns = Annotated[
    dict[MappedColumn, Annotated[str | int, BeforeValidator(_heading_or_number)]] | None,
    about("Columns", "A heading or number for each."),
]
FileCurrency = Annotated[CurrencyCode | None, about("Currency", "Its code, such as USD.")]
OutflowWord = Annotated[Name | None, about("Outflow word", "In the direction column.")]


class AccountSettings(Model):
    """These are the settings of a file that hold for every download of its account."""

    outflow_sign: SignOfOutflow = None
    outflow_word: OutflowWord = None
    columns: Columns = None
    date_order: Annotated[DateOrder | None, about("Date order")] = None
    decimal_mark: Annotated[DecimalMark | None, about("Decimal mark")] = None
    currency: FileCurrency = None


class KnownAccount(AccountSettings):
    name: Annotated[Name, about("Account")]
    role: Annotated[Role | None, about("Role")] = None
    headings: Annotated[Text | None, about("Headings")] = None
    payees: Annotated[list[Name], Field(max_length=20), about("Usual payees")] = _NONE


class ExportBasics(FileSettings):
    account: Annotated[Name | None, about("Account", "The account that a bank file is from.")] = None
    outflow_sign: SignOfOutflow = None


class ExportSettings(ExportBasics):
    columns: Columns = None
    outflow_word: OutflowWord = None
    currency: FileCurrency = None
    skip: Annotated[bool | None, about("Skip")] = None
    skip_rows: Annotated[list[int] | None, Field(max_length=limits.SKIPPED_ROWS), about("Skip rows")] = None
    check_balances: Annotated[bool | None, about("Check balances")] = None

    @model_validator(mode="after")
    def _has_one_kind_of_amount(self) -> Self:
        if "amount" in (named := set(self.columns or ())) and named & {"money_out", "money_in"}:
            raise Faults(Fault("columns", "Give amount, or money_out and money_in, but not both."))
        return self


class Export(ExportBasics, Upload):
    pass


class ExportOptions(ExportSettings):
    file: FileName


class ExchangeRate(Model):
    currency: Annotated[CurrencyCode, about("Currency")]
    rate: Annotated[Fraction, Number(gt=0, le=10**9), about("Rate", "Home units for one unit.")]
    since: Annotated[Day | None, about("Since", "The first day on which it holds.")] = None


class Household(Model):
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
        list[Export] | None,
        BeforeValidator(at_most(limits.FILES, "files")),
        about("Files", "From a bank, card or budgeting app: CSV, Excel, PDF, HTML, OFX, QIF, camt, MT940 or a zip."),
    ] = None
    file_options: Annotated[
        list[ExportOptions] | None, Field(max_length=limits.FILE_OPTIONS), about("File options", "Each for one file.")
    ] = None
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

    @model_validator(mode="after")
    def _is_consistent(self) -> Self:
        given = [source for source in SOURCES if getattr(self, source) is not None]
        wrong = (given or ["transactions"]) if len(given) != 1 else []
        faults = [Fault(source, "Give exactly one of plan_id, transactions and files.") for source in wrong]
        faults += [Fault("files", "Must hold at least one file.")] if self.files == [] and not wrong else []
        roles: dict[str, Role] = {}
        for index, each in enumerate(self.accounts):
            if roles.setdefault(fold(each.name), each.role) != each.role:
                faults.append(Fault(f"accounts.{index}.name", f"{quoted(each.name)} is listed with another role too."))
        if faults:
            raise Faults(*faults)
        return self

    @property
    def roles(self) -> dict[str, Role]:
        return {account.name: account.role for account in self.accounts}

    @property
    def account_names(self) -> list[str]:
        """Return the names that the caller gave to the accounts of files."""
        return [each.account for each in (*(self.files or ()), *(self.file_options or ())) if each.account]

    def echo(self) -> dict[str, Any]:
        return self.model_dump(mode="json", exclude_none=True, exclude={"transactions", "files"})
