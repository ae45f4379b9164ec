"""A reader is given a context, and finds a part for each company in a file."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple

from workings.core.errors import InvalidInput
from workings.core.remarks import Fix, Remarks, file_fix
from workings.core.wording import quoted
from workings.efficiency.facts import Fact
from workings.efficiency.inputs import ComparisonInputs, FileInputs, StatementSettings
from workings.files.grids import File
from workings.files.uploads import Uploads


class StatementContext(Uploads[StatementSettings]):
    def __init__(self, inputs: FileInputs) -> None:
        defaults = StatementSettings(rows=inputs.rows, date_order=inputs.date_order, decimal_mark=inputs.decimal_mark)
        super().__init__(inputs, defaults)
        self.inputs = inputs

    def renaming(self, item: str, wrong: str, right: str, file: File, table: str) -> Fix:
        """Return a fix for a name in `rows`, made where the name was given."""
        label, given = f"Use {quoted(right)}", (self.settings(file, table).rows or {})[item]
        names = right if isinstance(given, str) else [right if name == wrong else name for name in given]
        if (self.inputs.rows or {}).get(item) == given:
            return Fix(label, add={"rows": {item: names}})
        given_for = [entry.file for entry in self.inputs.file_options or () if (entry.rows or {}).get(item) == given]
        where = next((name for name in given_for if table.startswith(name)), file.name)
        return file_fix(where, label, rows={item: names})

    def refuse_name(self, item: str, reason: str, fixes: Sequence[Fix], remarks: Remarks) -> None:
        """Refuse a name that no file has, or only warn in a comparison, where it may be meant for another company."""
        if not isinstance(self.inputs, ComparisonInputs):
            raise InvalidInput.at(f"rows.{item}", reason, fixes=fixes)
        remarks.warn("unknown_name", f"{reason} So that choice changed nothing for {item.replace('_', ' ')}.")


class CompanyPart(NamedTuple):
    """A part is one company's share of one file. Its facts are worked out only if that company is wanted."""

    file: File  # without its bytes
    names: Sequence[str]  # such as its ticker and its name; none if the file gives none
    content: Any = None
    combine: "Combiner | None" = None
    refusal: InvalidInput | None = None  # in place of those two, if the file cannot be read
    is_titled: bool = False  # its name is only what a title seems to say
    sheets: Any = ()  # those that have periods, as `file_options` names them


# Gives a company's facts from all of its parts that one reader found.
Combiner = Callable[[Sequence[CompanyPart], StatementContext, Remarks], Iterable[Fact]]


def row_names(named: str | list[str]) -> list[str]:
    return [named] if isinstance(named, str) else named
