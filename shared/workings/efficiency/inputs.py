"""These are the inputs of the calculators that read statements."""

from collections.abc import Iterator
from datetime import date
from fractions import Fraction
from typing import TYPE_CHECKING, Annotated, Literal

from pydantic import BeforeValidator, WithJsonSchema, create_model

from workings.core import limits
from workings.core.cross_checks import Blame, CrossChecked, Faults
from workings.core.fields import DateOrder, Day, DecimalMark, Limited, Model, Name, Number, Whole, about
from workings.core.upload import FileName, FileOptions, Files, FileSettings, Upload
from workings.core.wording import did_you_mean
from workings.efficiency.items import ITEMS, SIGNED, STATEMENT_ITEMS
from workings.efficiency.period_labels import read_label
from workings.efficiency.periods import Basis, Figure, Frequency
from workings.efficiency.ratios import LARGEST_FIGURE


def _field(name: str) -> tuple[object, None]:
    item, bounds = STATEMENT_ITEMS[name], Number(ge=-LARGEST_FIGURE if name in SIGNED else 0, le=LARGEST_FIGURE)
    return Annotated[Fraction | None, bounds, about(item.title, item.help, "money")], None


def _rows_of_items(given: object) -> object:
    """Check `rows` here, since Pydantic would report a fault once for each member of a union."""
    faults = []
    for item, rows in list(given.items())[: limits.FAULTS_LISTED] if isinstance(given, dict) else ():
        names = rows if isinstance(rows, list) else [rows]
        if item not in ITEMS:
            hint = did_you_mean(str(item), ITEMS) or f" Use {', '.join(ITEMS)}."
            faults.append((str(item)[:80], f"Is not an item.{hint}"))
        elif not 0 < len(names) <= limits.ROWS_ADDED or not all(map(_is_name, names)):
            most = f"{limits.NAME_CHARACTERS} characters, or a list of 1 to {limits.ROWS_ADDED}"
            faults.append((item, f"Must be a row's name of up to {most}."))
    if faults:
        raise Faults(*faults)
    return given


def _is_name(given: object) -> bool:
    return isinstance(given, str) and 0 < len(given.strip()) <= limits.NAME_CHARACTERS


RowNames = Annotated[Name | list[Name], WithJsonSchema({"type": ["string", "array"], "items": {"type": "string"}})]
ChosenRows = Annotated[dict[str, RowNames], BeforeValidator(_rows_of_items)]


class _NamedPeriod(CrossChecked):
    end: Annotated[Day | None, about("End", "The period's last day.")] = None
    label: Annotated[Name | None, about("Label", "Such as FY2025 or Q1 2025. Needed if there is no end.")] = None

    @property
    def name(self) -> str:
        return self.label or str(self.end)

    @property
    def anchor(self) -> date | None:
        label = None if self.end else read_label(self.name)
        return label.anchor if label else self.end

    def figures(self, index: int) -> dict[str, Figure]:
        given = vars(self)
        return {item: Figure(given[item], f"periods.{index}.{item}") for item in ITEMS if given[item] is not None}

    def faults(self) -> Iterator[Blame]:
        if self.end is None and self.label is None:
            yield "end", "Give the period an end date or a label."


if TYPE_CHECKING:
    InlinePeriod = _NamedPeriod
else:
    InlinePeriod = create_model("InlinePeriod", __base__=_NamedPeriod, **{name: _field(name) for name in ITEMS})


class StatementSettings(FileSettings):
    company: Annotated[Name | None, about("Company")] = None
    rows: Annotated[ChosenRows | None, about("Rows")] = None
    scale: Annotated[int | None, Whole(ge=1, le=10**12), about("Scale", "1000 if in thousands.")] = None
    currency: Annotated[Name | None, about("Currency", "In place of any that it mentions.")] = None
    year_to_date: Annotated[bool | None, about("Year to date", "Whether its flows run from the year's start.")] = None


class StatementFile(StatementSettings, Upload):
    pass


class StatementOptions(StatementSettings):
    file: FileName


# These say how to read statements.
class _Reading(CrossChecked):
    summarised = ("files", "periods")
    file_options: FileOptions[StatementOptions] = None
    frequency: Annotated[
        Frequency | None,
        about("Frequency", "Detected if left out. Shorter periods are added up, or make a trailing year."),
    ] = None
    fiscal_year_end_month: Annotated[
        int | None, Whole(ge=1, le=12), about("Fiscal year end month", "For adding up periods and dating quarters.")
    ] = None
    rows: Annotated[ChosenRows | None, about("Rows", "For each item, a label, row or tag, or a list to add.")] = None
    date_order: Annotated[DateOrder | None, about("Date order", "For dates such as 01/02/2025.")] = None
    decimal_mark: Annotated[DecimalMark | None, about("Decimal mark", "For amounts such as 1.250.")] = None


# These say how to work out the ratios.
class _Method(Model):
    basis: Annotated[Basis, about("Basis", "Average both ends' balances, take closing ones, or all dates.")] = "average"
    day_count: Annotated[Literal["nominal", "actual"], about("Day count", "Nominal is 365 a year.")] = "nominal"
    payables_against: Annotated[Literal["cost_of_sales", "all_costs"] | None, about("Measure DPO against")] = None
    decimals: Annotated[int | None, Whole(ge=0, le=10), about("Decimal places", "For every ratio.")] = None


_PeerFiles = Annotated[list[StatementFile], Limited(limits.FILES, "files")]
_Names = Annotated[list[Name] | None, Limited(limits.COMPANIES, "companies")]
_Periods = Annotated[list[InlinePeriod] | None, Limited(limits.PERIODS, "periods")]


class _Peers(Model):
    files: Annotated[_PeerFiles, about("Files", "SEC companyfacts, a panel, or statements that each have a company.")]
    companies: Annotated[_Names, about("Companies", "Keep only these tickers or names.")] = None
    subject: Annotated[Name | None, about("Subject", "One company, to set against the others.")] = None
    year: Annotated[int | None, Whole(ge=1900, le=2199), about("Year", "Of the period's end; else the latest.")] = None


# The fields of the last base come first.
class ComparisonInputs(_Method, _Reading, _Peers):
    pass


class _Company(Model):
    periods: Annotated[_Periods, about("Periods", "Flows of each, and balances at its end. Omit the unknown.")] = None
    files: Annotated[Files[StatementFile], about("Files", "Or statements, filings or companyfacts.")] = None
    company: Annotated[Name | None, about("Company", "Its ticker or name, if the files have several.")] = None


class StatementSources(_Reading, _Company):
    def faults(self) -> Iterator[Blame]:
        if (self.periods is None) == (self.files is None):
            yield "periods", "Give exactly one of periods and files."
        elif self.periods and self.rows:
            yield "rows", "Applies only to files."
        firsts: dict[object, int] = {}
        for at, period in enumerate(self.periods or ()):
            if firsts.setdefault(period.anchor or period.label, at) != at:
                yield f"periods.{at}.{'end' if period.end else 'label'}", "Repeats an earlier period."


class ReportInputs(_Method, StatementSources):
    last_periods: Annotated[int | None, Whole(ge=1, le=limits.PERIODS), about("Last periods", unit="count")] = None
    explain: Annotated[Name | None, about("Explain", "The period whose workings to show; else the latest.")] = None


StatementInputs = ReportInputs | ComparisonInputs
FileInputs = StatementSources | ComparisonInputs


def basis_of(inputs: FileInputs) -> Basis:
    """Return the balances that the periods need. A calculator with no basis needs those at both ends."""
    return inputs.basis if isinstance(inputs, StatementInputs) else "average"
