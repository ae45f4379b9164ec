"""These are what `invoice-ageing` takes and gives, and what every source of invoices yields."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from fractions import Fraction
from functools import cached_property
from typing import Annotated, Literal, NamedTuple

from typing_extensions import TypedDict

from workings.core import limits
from workings.core.cross_checks import Blame, CrossChecked
from workings.core.exact import MILLI, Exact
from workings.core.fields import ColumnPlace, DateOrder, Day, DecimalMark, Limited, Name, Number, Whole, about
from workings.core.upload import FileOptions, Files, TableOptions, Upload
from workings.efficiency.ratios import LARGEST_FIGURE

NO_PARTY = "(no name)"
BANDS = ("current", "1-30", "31-60", "61-90", "over 90")
Side = Literal["receivables", "payables"]
_MONEY = Number(ge=-LARGEST_FIGURE, le=LARGEST_FIGURE)


class Invoice(NamedTuple):
    """A credit note is negative. A payment that is set against no invoice has only a balance."""

    party: str
    number: str
    day: date
    due: date | None
    amount: Exact
    balance: Exact  # what is left once every payment in the source is made
    paid: date | None = None


@dataclass(frozen=True)
class Ledger:
    """A ledger has invoices or, from a summary report, only what each party has in each band."""

    name: str = ""  # of its file
    side: Side | None = None
    as_of: date | None = None  # the report's own date
    invoices: Sequence[Invoice] = ()
    is_whole: bool = True  # false if it lists only what is still open
    currencies: Sequence[str] = ()  # that its amounts are in, the commonest first
    headings: Sequence[str] = ()
    withdrawn: Collection[tuple[str, ...]] = ()  # its voids and drafts, each as a folded party and number
    banded: Sequence[tuple[str, int, Exact]] = ()  # a party, the place of a band, and an amount
    bands: Sequence[str] = BANDS
    current_bands: int = 1  # how many of the first bands are not overdue

    def open_on(self, day: date | None) -> Exact:
        """Return what it shows as open on a day, or at its own end."""
        day = day or date.max
        invoices = (x.amount if x.paid and x.paid > day else x.balance for x in self.invoices if x.day <= day)
        return sum(invoices) + sum(amount for _, _, amount in self.banded)

    @cached_property
    def has_history(self) -> bool:
        """Return true if it shows what was open on earlier days: it dates its payments, or has none in full."""
        is_dated = any(invoice.paid for invoice in self.invoices)
        return self.is_whole and (is_dated or all(invoice.balance or not invoice.amount for invoice in self.invoices))


class TypedInvoice(CrossChecked):
    party: Annotated[Name | None, about("Customer or supplier")] = None
    number: Annotated[Name | None, about("Number")] = None
    date: Annotated[Day, about("Date")]
    due: Annotated[Day | None, about("Due")] = None
    amount: Annotated[Fraction, _MONEY, about("Amount", "Negative for a credit note.", "money")]
    paid: Annotated[Day | None, about("Paid on")] = None
    balance: Annotated[Fraction | None, _MONEY, about("Balance", "What is left, if part paid.", "money")] = None

    def read(self) -> Invoice:
        balance = self.balance if self.balance is not None else 0 if self.paid else self.amount
        party, number = self.party or NO_PARTY, self.number or ""
        return Invoice(party, number, self.date, self.due, self.amount * MILLI, balance * MILLI, self.paid)

    def faults(self) -> Iterator[Blame]:
        if self.balance and (self.balance * self.amount < 0 or abs(self.balance) > abs(self.amount)):
            yield "balance", "Must lie between 0 and the amount."


_Columns = dict[Literal["party", "number", "date", "due", "paid", "amount", "balance"], ColumnPlace]
_Invoices = Annotated[list[TypedInvoice] | None, Limited(limits.INLINE_TRANSACTIONS, "invoices")]


class InvoiceOptions(TableOptions):
    columns: Annotated[_Columns | None, about("Columns", "Each a heading or a number.")] = None


class AgeingInputs(CrossChecked):
    summarised = ("files", "invoices")
    files: Annotated[Files[Upload], about("Files", "An ageing report or a list of invoices.")] = None
    invoices: Annotated[_Invoices, about("Invoices", "Instead of files.")] = None
    file_options: FileOptions[InvoiceOptions] = None
    side: Annotated[Side | None, about("Side", "Receivables, unless the file shows payables.")] = None
    as_of: Annotated[Day | None, about("As of", "Else the report's date, or its latest invoice or payment.")] = None
    terms_days: Annotated[int, Whole(ge=0, le=3650), about("Terms", "Where there is no due date.", "days")] = 30
    window_days: Annotated[int, Whole(ge=1, le=3650), about("Window", "Of invoicing, for the days.", "days")] = 90
    currency: Annotated[Name | None, about("Currency", "Keep only this one.")] = None
    date_order: Annotated[DateOrder | None, about("Date order")] = None
    decimal_mark: Annotated[DecimalMark | None, about("Decimal mark")] = None

    def faults(self) -> Iterator[Blame]:
        if (self.invoices is None) == (self.files is None):
            yield "files", "Give exactly one of files and invoices."


class Bucket(TypedDict):
    name: Annotated[str, about("Days past due")]
    total: Annotated[float, about("Open", unit="money")]


class Party(TypedDict):
    name: Annotated[str, about("Name")]
    total: Annotated[float, about("Open", unit="money")]
    overdue: Annotated[float, about("Overdue", unit="money")]
    share_percent: Annotated[float | None, about("Share", unit="percent")]
    days: Annotated[float | None, about("Part of the days", unit="days")]
    average_days_late: Annotated[float | None, about("Usually late by", "Negative if early.", "days")]


class Chased(TypedDict):
    party: Annotated[str, about("Name")]
    overdue: Annotated[float, about("Overdue", unit="money")]
    reason: Annotated[str, about("Why")]


class Week(TypedDict):
    start: Annotated[str, about("Week from")]
    total: Annotated[float, about("Expected", unit="money")]


class Month(TypedDict):
    end: Annotated[str, about("Month end")]
    total: Annotated[float, about("Open", unit="money")]
    overdue: Annotated[float, about("Overdue", unit="money")]
    days_outstanding: Annotated[float | None, about("Days outstanding", unit="days")]


class Ageing(TypedDict):
    side: Annotated[str, about("Side")]
    as_of: Annotated[str | None, about("As of")]
    total: Annotated[float, about("Open", unit="money")]
    current: Annotated[float, about("Not yet past due", unit="money")]
    overdue: Annotated[float, about("Overdue", unit="money")]
    days_outstanding: Annotated[float | None, about("Days outstanding", unit="days")]
    best_possible_days: Annotated[float | None, about("Best possible days", unit="days")]
    days_delinquent: Annotated[float | None, about("Days delinquent", unit="days")]
    collection_effectiveness_percent: Annotated[float | None, about("Collection effectiveness", unit="percent")]
    average_days_to_pay: Annotated[float | None, about("Average days to pay", unit="days")]
    expected_later: Annotated[float | None, about("Expected after 13 weeks", unit="money")]
    buckets: Annotated[list[Bucket], about("By age")]
    parties: Annotated[list[Party], about("Parties", "Largest first.")]
    chase: Annotated[list[Chased], about("To chase or pay", "In order.")]
    weeks: Annotated[list[Week], about("Expected payments")]
    months: Annotated[list[Month], about("Month ends")]
