"""What the readers of statements say is data, in `data/sentences.toml`, with each remark's code and kind."""

from collections.abc import Iterable, Sequence

from workings.core.errors import InvalidInput
from workings.core.remarks import Fix, Remarks
from workings.efficiency.figure_remarks import FigureWarning
from workings.efficiency.vocabulary import data_file


def note(remarks: Remarks, name: str, /, **values: object) -> None:
    remarks.note(data_file("sentences")["notes"][name].format_map(values))


def warn(remarks: Remarks, name: str, fixes: Iterable[Fix] = (), /, **values: object) -> None:
    entry = data_file("sentences")["warnings"][name]
    if (message := entry["text"].format_map(values)) not in [each.message for each in remarks.warnings]:
        remarks.warn(entry.get("code", name), message, fixes, entry["kind"])


def figure_warning(name: str, fixes: Sequence[Fix] = (), /, **values: object) -> FigureWarning:
    entry = data_file("sentences")["figures"][name]
    lead, tail = (entry[part].format_map(values) for part in ("lead", "tail"))
    return FigureWarning(entry.get("code", name), lead, tail, fixes, entry["kind"])


def refusal(name: str, fixes: Iterable[Fix] = (), /, **values: object) -> InvalidInput:
    entry = data_file("sentences")["refusals"][name]
    field, text = (entry[part].format_map(values) for part in ("field", "text"))
    return InvalidInput.at(field, text, code=entry.get("code"), fixes=fixes)
