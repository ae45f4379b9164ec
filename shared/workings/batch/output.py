"""Writes a batch's results as JSON or CSV, a piece at a time, so that they are never all in memory."""

from collections.abc import Iterable, Iterator
from itertools import islice
from time import monotonic

from pydantic_core import to_json

from workings.batch.rows import Batch, Result, row_schema
from workings.core import limits
from workings.core.errors import Fault, TooLarge
from workings.core.result import Cell
from workings.files.csv_writer import csv_text

_ROWS_IN_A_PIECE = 100
_SAME_FOR_ALL = "interpretation"  # the same text in every row, so it is written once, as a note
_REMARKS = ("error", "warnings", "missing", "notes")
_NO_REMARKS = [None] * len(_REMARKS)


def within_limits(
    pieces: Iterable[str], batch: Batch, most_bytes: int, deadline: float, advice: str, code: str = "reply_too_large"
) -> Iterator[bytes]:
    """Yield the pieces of an answer, and refuse it as soon as it is too large or has taken too long."""
    size = 0
    for piece in map(str.encode, pieces):
        yield piece
        if (size := size + len(piece)) > most_bytes:
            reason = f"The answer passed the limit of {most_bytes // limits.MEGABYTE:,} MB by row {batch.answered:,}."
            raise TooLarge(f"{reason} {advice}", code=code)
        if batch.answered < batch.source.size and monotonic() > deadline:
            reason = f"Only {batch.answered:,} of the {batch.source.size:,} rows could be answered in the time allowed."
            raise TooLarge(f"{reason} {advice}", code="too_slow")


def json_pieces(batch: Batch) -> Iterator[str]:
    yield '{"results":['
    for index, results in enumerate(_in_pieces(batch)):
        yield f"{',' if index else ''}{to_json(results).decode()[1:-1]}"
    yield f'],"notes":{to_json(batch.notes).decode()}}}\n'


def csv_pieces(batch: Batch) -> Iterator[str]:
    """Yield one line for each row and no others. What holds for all of them is said once, in the `notes` column."""
    fields = row_schema(batch.calculator)["properties"]
    groups = [name for name, field in fields.items() if "properties" in field]
    columns = ["row", "id"] if batch.source.has_ids else ["row"]
    for name, field in fields.items():
        if name != _SAME_FOR_ALL:
            columns += [f"{name}.{part}" for part in field["properties"]] if name in groups else [name]
    columns.append("provisional")
    said: set[str] = set()

    def cells(result: Result) -> list[Cell]:
        for group in groups:
            result |= {f"{group}.{part}": value for part, value in result.get(group, {}).items()}
        if _SAME_FOR_ALL in result and result[_SAME_FOR_ALL] not in said:
            said.add(result[_SAME_FOR_ALL])
            result["notes"] = [*result.get("notes", ()), result[_SAME_FOR_ALL]]
        if result["row"] == 1:
            result["notes"] = [*result.get("notes", ()), *batch.notes]
        if "provisional" in result:
            result["provisional"] = "true" if result["provisional"] else "false"
        return [*map(result.get, columns), *(_NO_REMARKS if result.keys().isdisjoint(_REMARKS) else _remarks(result))]

    yield csv_text([[*columns, *_REMARKS]])
    for results in _in_pieces(batch):
        yield csv_text(map(cells, results))


def _in_pieces(batch: Batch) -> Iterator[list[Result]]:
    results = iter(batch)
    return iter(lambda: list(islice(results, _ROWS_IN_A_PIECE)), [])


def _remarks(result: Result) -> list[Cell]:
    error = result.get("error", {})
    faults = [str(Fault(fault["field"], fault["message"])) for fault in error.get("errors", ())]
    return [
        " ".join(faults) or error.get("detail"),
        " ".join(f"{warning['code']}: {warning['message']}" for warning in result.get("warnings", ())),
        " ".join(f"{name}: {reason}" for name, reason in result.get("missing", {}).items()),
        " ".join(result.get("notes", ())),
    ]
