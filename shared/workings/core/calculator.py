"""A calculator is defined once, and HTTP, OpenAPI, MCP, the CLI, batches and the page all derive from that."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Generic

from typing_extensions import TypeVar

from workings.core.brief import shortened, split_off_brief
from workings.core.errors import WorkingsError
from workings.core.fields import Model
from workings.core.remarks import Fix, ResultWarning, by_importance
from workings.core.result import Brief, Table
from workings.core.sheet import Level, Sheet
from workings.core.validation import validated

InputsT = TypeVar("InputsT", bound=Model, default=Any)
FiguresT = TypeVar("FiguresT", bound=Mapping[str, Any], default=Any)


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class Calculator(Generic[InputsT, FiguresT]):
    name: str  # its module's name, with hyphens
    family: str  # its package's name
    title: str
    summary: str
    formula: str
    use_when: str
    not_when: str  # names the sibling to use instead
    inputs: type[InputsT]
    figures: type[FiguresT]  # a TypedDict
    compute: Callable[[InputsT, Sheet], FiguresT]  # the sheet starts with the inputs as its values
    conclude: Callable[[InputsT, FiguresT], str]  # gives `message`
    example: Mapping[str, Any]
    notes: Sequence[str] = ()  # those that hold for every input
    tables: Callable[[FiguresT], list[Table]] | None = None  # else each list is one; the first is the CSV
    brief: Brief | None = None  # for one whose results can be long
    tool_name: str | None = None

    @property
    def path(self) -> str:
        return f"/v1/{self.family}/{self.name}"

    @property
    def tool(self) -> str:
        return self.tool_name or "calculate_" + self.name.replace("-", "_")

    @property
    def reads_files(self) -> bool:
        return "files" in self.inputs.model_fields

    @property
    def reads_ynab(self) -> bool:
        return "plan_id" in self.inputs.model_fields

    def work(self, given: object, level: Level = Level.WORKBOOK) -> tuple[InputsT, FiguresT, Sheet]:
        """Return the valid inputs, the figures, and the sheet on which they were worked out."""
        inputs = validated(self.inputs, split_off_brief(given)[0] if self.brief else given)
        sheet = Sheet(vars(inputs), level)
        try:
            figures = self.compute(inputs, sheet)
        except WorkingsError as refusal:
            for fault in refusal.faults:
                fault.fixes = _completed(fault.fixes, inputs)
            raise
        if warnings := sheet.warnings:
            sheet.warnings = [each._replace(fixes=_completed(each.fixes, inputs)) for each in by_importance(warnings)]
        return inputs, figures, sheet

    def run(self, given: object) -> dict[str, Any]:
        return self.as_asked(given, self.result(*self.work(given, Level.WORKINGS)))

    def as_asked(self, given: object, result: dict[str, Any]) -> dict[str, Any]:
        return shortened(result, self.brief) if self.brief and split_off_brief(given)[1] else result

    def result(self, inputs: InputsT, figures: FiguresT, sheet: Sheet) -> dict[str, Any]:
        doubts = [warning for warning in sheet.warnings if warning.kind == "open"]
        return {
            "message": _with_largest_doubt(self.conclude(inputs, figures), doubts),
            "provisional": bool(doubts),
            **figures,
            **({"checks": sheet.checks} if self.reads_files else {}),
            "missing": sheet.missing,
            "warnings": [warning.shown() for warning in sheet.warnings],
            "inputs": inputs.echo() | sheet.assumptions,
            "workings": sheet.workings(),
            "notes": [*sheet.notes, *self.notes],
        }


def _with_largest_doubt(conclusion: str, doubts: Sequence[ResultWarning]) -> str:
    return f"Provisional: {conclusion} {doubts[0].summary or doubts[0].message}" if doubts else conclusion


def _completed(fixes: Sequence[Fix], inputs: Model) -> list[Fix]:
    names = {name for fix in fixes for name in fix.add}
    request = inputs.model_dump(mode="json", include=names, exclude_unset=True, exclude_none=True) if names else {}
    return [fix.completed(request) for fix in fixes]
