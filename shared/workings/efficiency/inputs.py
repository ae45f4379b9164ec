"""What `efficiency-report` takes."""

from datetime import date
from fractions import Fraction
from typing import TYPE_CHECKING, Annotated, Any, Literal, Self

from pydantic import AfterValidator, BeforeValidator, Field, create_model, model_validator

from workings.core import limits
from workings.core.errors import Fault
from workings.core.fields import DateOrder, Day, DecimalMark, Model, Name, Number, Whole, about, at_most
from workings.core.upload import FileName, FileSettings, Upload
from workings.core.validation import Faults
from workings.core.wording import did_you_mean
from workings.efficiency.items import ITEMS, SIGNED, STATEMENT_ITEMS
from workings.efficiency.period_labels import read_label
from workings.efficiency.period_ratios import Basis
from workings.efficiency.periods import Figure, Frequency
from workings.efficiency.ratios import LARGEST_FIGURE


def _field(name: str) -> tuple[object, None]:
    item, bounds = STATEMENT_ITEMS[name], Number(ge=-LARGEST_FIGURE if name in SIGNED else 0, le=LARGEST_FIGURE)
    return Annotated[Fraction | None, bounds, about(item.title, item.help, "money")], None


def _of_items(rows: dict[str, str]) -> dict[str, str]:
    if unknown := [item for item in rows if item not in ITEMS][: limits.FAULTS_LISTED]:
        hints = (did_you_mean(item, ITEMS) or f" Use {', '.join(ITEMS)}." for item in unknown)
        raise Faults(*(Fault(item[:80], f"Is not an item.{hint}") for item, hint in zip(unknown, hints, strict=True)))
    return rows


ChosenRows = Annotated[dict[str, Name], AfterValidator(_of_items)]


class _NamedPeriod(Model):
    end: Annotated[Day | None, about("End", "The period's last day.")] = None
    label: Annotated[Name | None, about("Label", "Such as FY2025 or Q1 2025. Needed if there is no end.")] = None

    @model_validator(mode="after")
    def _is_named(self) -> Self:
        if self.end is None and self.label is None:
            raise Faults(Fault("end", "Give the period an end date or a label."))
        return self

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


if TYPE_CHECKING:
    InlinePeriod = _NamedPeriod
else:
    InlinePeriod = create_model("InlinePeriod", __base__=_NamedPeriod, **{name: _field(name) for name in ITEMS})


class StatementSettings(FileSettings):
    rows: Annotated[ChosenRows | None, about("Rows", "As the request's own rows.")] = None


class StatementFile(StatementSettings, Upload):
    pass


class StatementOptions(StatementSettings):
    file: FileName


class ReportInputs(Model):
    periods: Annotated[
        list[InlinePeriod] | None,
        Field(min_length=1),
        BeforeValidator(at_most(limits.PERIODS, "periods")),
        about("Periods", "Flows of each period and balances at its end. Leave out what is unknown."),
    ] = None
    files: Annotated[
        list[StatementFile] | None,
        Field(min_length=1),
        BeforeValidator(at_most(limits.FILES, "files")),
        about("Files", "Instead of periods: statements as CSV, TSV or XLSX, or one SEC companyfacts JSON file."),
    ] = None
    file_options: Annotated[
        list[StatementOptions] | None, Field(max_length=limits.FILES), about("File options", "Each for one file.")
    ] = None
    frequency: Annotated[
        Frequency | None,
        about(
            "Frequency", "Detected from the dates if left out; annual for companyfacts. ttm is trailing twelve months."
        ),
    ] = None
    basis: Annotated[Basis, about("Basis", "Average opening and closing balances, or take closing ones.")] = "average"
    day_count: Annotated[
        Literal["nominal", "actual"], about("Day count", "Nominal is 365 a year, 365/4 a quarter and 365/12 a month.")
    ] = "nominal"
    decimals: Annotated[int | None, Whole(ge=0, le=10), about("Decimal places", "For every ratio.")] = None
    rows: Annotated[
        ChosenRows | None,
        about("Rows", 'The label, row or tag to use for an item, such as {"receivables": "Trade debtors"}.'),
    ] = None
    date_order: Annotated[DateOrder | None, about("Date order", "For dates in files such as 01/02/2025.")] = None
    decimal_mark: Annotated[DecimalMark | None, about("Decimal mark", "For amounts in files such as 1.250.")] = None
    last_periods: Annotated[
        int | None, Whole(ge=1, le=limits.PERIODS), about("Last periods", "Report only so many of the newest.", "count")
    ] = None
    explain: Annotated[
        Name | None, about("Explain", "The label or end of the period whose workings to show; else the latest.")
    ] = None

    @model_validator(mode="after")
    def _fits_together(self) -> Self:
        faults = []
        if (self.periods is None) == (self.files is None):
            faults.append(Fault("periods", "Give exactly one of periods and files."))
        elif self.periods and self.rows:
            faults.append(Fault("rows", "Applies only to files."))
        seen: set[object] = set()
        for index, period in enumerate(self.periods or ()):
            if (key := period.anchor or period.label) in seen:
                faults.append(
                    Fault(f"periods.{index}.{'end' if period.end else 'label'}", "Repeats an earlier period.")
                )
            seen.add(key)
        if faults:
            raise Faults(*faults)
        return self

    def echo(self) -> dict[str, Any]:
        options = self.model_dump(mode="json", exclude_none=True, exclude={"periods", "files"})
        return {"files": [], **options} if self.files else {"periods": {"count": len(self.periods or ())}, **options}
