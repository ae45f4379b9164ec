"""Turns Python's own values into the JSON that a calculator takes. NumPy and pandas are never imported."""

import io
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from datetime import date, datetime
from decimal import Decimal
from os import PathLike
from pathlib import Path
from typing import IO, Any

from workings.core.calculator import Calculator
from workings.core.errors import InvalidInput
from workings.core.upload import FileRoom, as_upload

_AS_THEY_ARE = (str, int, float, bool, Decimal, type(None))
_DEEPEST = 8  # beyond any calculator's inputs, so that validation refuses what is deeper


def as_inputs(inputs: Mapping[str, Any]) -> dict[str, Any]:
    return {name: _uploads(value) if name == "files" else as_json_value(value) for name, value in inputs.items()}


def as_json_value(value: Any, depth: int = 0) -> Any:
    if type(value) in _AS_THEY_ARE or depth > _DEEPEST:
        return value
    if isinstance(value, Mapping):
        return {key: as_json_value(part, depth + 1) for key, part in value.items()}
    if isinstance(value, date):  # a datetime's day is its own, in no other zone
        return (value.date() if isinstance(value, datetime) else value).isoformat()
    if is_frame(value):
        return as_json_value(_records(value), depth)
    if getattr(value, "ndim", None) == 0 and hasattr(value, "dtype"):
        return _numpy_scalar(value)
    if isinstance(value, list | tuple | Iterator) or hasattr(value, "tolist"):
        return [as_json_value(part, depth + 1) for part in value]
    return value


def is_file(value: object) -> bool:
    return isinstance(value, PathLike | bytes | bytearray) or hasattr(value, "read")


def refuse_text(value: object, field: str) -> None:
    """Refuse text in place of a file, so that a stranger's JSON can be passed on without opening the disk."""
    if isinstance(value, str):
        raise InvalidInput.at(field, "Text is not taken for a path. Give a pathlib.Path.")


def with_input_names(calculator: Calculator, frame: Any) -> Any:
    """Return the DataFrame with its headings matched to inputs, as those of a batch's file are."""
    from workings.batch.header import find_header

    frame = _with_index_as_columns(frame)
    return frame.set_axis(find_header(calculator, "DataFrame", [list(map(str, frame.columns))]).names, axis=1)


@contextmanager
def opened(file: Any, field: str) -> Iterator[tuple[str, IO[bytes]]]:
    """Yield a file's name, and a stream of it that can seek."""
    name = Path(file).name if isinstance(file, PathLike) else Path(str(getattr(file, "name", "file"))).name
    try:
        if isinstance(file, PathLike):
            with Path(file).open("rb") as stream:
                yield name, stream
        else:
            content = file if isinstance(file, bytes | bytearray) else _read_in_place(file, field)
            if isinstance(content, str):  # the byte order mark keeps it from being taken for another encoding
                content = content.removeprefix("\ufeff").encode("utf-8-sig", "replace")
            yield name, io.BytesIO(content)
    except OSError as error:
        raise InvalidInput.at(field, f"Cannot read {name}: {error.strerror or error}.") from None
    except UnicodeDecodeError:
        raise InvalidInput.at(field, f"{name} is not text in that encoding. Open it with mode 'rb'.") from None


def _read_in_place(file: IO[Any], field: str) -> Any:
    """Return the rest of an open file. If it can seek, it is left where it was, so that it can be passed again."""
    start = file.tell() if getattr(file, "seekable", bool)() else None
    content = FileRoom().read(file, field)
    if start is not None:
        file.seek(start)
    return content


def _uploads(files: Any) -> Any:
    if is_file(files) or is_frame(files):
        files = [files]
    if not isinstance(files, Iterable) or isinstance(files, str | Mapping):
        return files
    uploads, room = [], FileRoom()
    for index, entry in enumerate(files):
        field = f"files.{index}"
        file, options = entry, {}
        if isinstance(entry, Mapping) and isinstance(entry.get("path"), PathLike):
            file, options = entry["path"], {key: as_json_value(value) for key, value in entry.items() if key != "path"}
        refuse_text(file, field)
        if is_file(file):
            with opened(file, field) as (name, stream):
                uploads.append(as_upload(name, room.read(stream, field)) | options)
        else:
            uploads.append(_frame_as_upload(file) if is_frame(file) else as_json_value(file))
    return uploads


def _numpy_scalar(value: Any) -> Any:
    if value.dtype.kind == "f":
        return Decimal(str(value))  # as a float, a float32 of 0.1 would be 0.10000000149
    return str(value.astype("datetime64[D]")) if value.dtype.kind == "M" else value.item()


def is_frame(value: object) -> bool:
    return hasattr(value, "columns") and hasattr(value, "to_csv")


def _with_index_as_columns(frame: Any) -> Any:
    return frame.reset_index() if any(frame.index.names) else frame


def _records(frame: Any) -> list[dict[str, Any]]:
    """Return a DataFrame's rows as dictionaries, without their missing cells."""
    frame = _with_index_as_columns(frame)
    rows: list[dict[str, Any]] = [{} for _ in range(len(frame))]
    for name, column in frame.items():
        for row, cell, is_known in zip(rows, column.array, column.notna(), strict=True):
            if is_known:
                row[name] = cell
    return rows


def _frame_as_upload(frame: Any) -> dict[str, str]:
    """Return a DataFrame as a CSV file. Its index is kept unless it only numbers the rows."""
    has_labels = any(frame.index.names) or frame.index.dtype.kind not in "iu"
    upload = {"name": "DataFrame", "text": frame.to_csv(index=has_labels, float_format="%.15g")}
    return upload | {"decimal_mark": "."} if any(dtype.kind == "f" for dtype in frame.dtypes) else upload
