"""Unpacks a request's files, and gives each a name and settings of its own."""

from collections.abc import Iterator, Sequence
from itertools import count
from typing import Any, Generic, TypeVar

from workings.core.remarks import Fix, Remarks
from workings.core.upload import FileSettings
from workings.core.wording import did_you_mean, quoted
from workings.files.archives import unpack
from workings.files.grids import Allowance, File

Settings = TypeVar("Settings", bound=FileSettings)


class Uploads(Generic[Settings]):
    """Takes `files` and `file_options` from a calculator's inputs. `defaults` holds what applies to every file."""

    def __init__(self, inputs: Any, defaults: Settings) -> None:
        self.allowance = Allowance()
        self._files: Sequence[Any] = inputs.files
        self._options: Sequence[Any] = sorted(inputs.file_options or (), key=lambda entry: len(entry.file))
        self._defaults = defaults
        self._names: dict[str, None] = {}
        self._used: set[str] = set()

    def __iter__(self) -> Iterator[File]:
        for index, upload in enumerate(self._files):
            field, name = f"files.{index}", self._distinct(upload.name)
            for file in unpack(File(name, upload.content(field), field), self.allowance):
                file = file._replace(name=name if file.name == name else self._distinct(file.name))
                yield file._replace(encoding="utf-8" if upload.text else self.settings(file).encoding)

    def settings(self, file: File, name: str | None = None) -> Settings:
        """Return the settings of a file, or of its part `name`. Those of a zip or workbook apply to all within it."""
        name = name or file.name
        named = [entry for entry in self._options if f"{name}/".startswith((f"{entry.file}/", f"{entry.file}, sheet "))]
        self._used.update(entry.file for entry in named)
        entries = [self._files[int(file.field.removeprefix("files."))], *named]
        values = dict(self._defaults)
        for entry in entries:
            for key, value in entry:
                if key in values and key != "file" and value is not None:
                    values[key] = values[key] | value if isinstance(values[key], dict) else value
        return self._defaults.model_copy(update=values)

    def warn_of_unused_options(self, remarks: Remarks) -> None:
        for name in dict.fromkeys(entry.file for entry in self._options if entry.file not in self._used):
            hint = did_you_mean(name, self._names)
            others = [entry.model_dump(mode="json", exclude_none=True) for entry in self._options if entry.file != name]
            message = f"No file is named {quoted(name)}, so the options for it changed nothing.{hint}"
            fixes = [Fix("Remove those options", {"file_options": others})] if len(remarks.warnings) < 10 else []
            remarks.warn("unknown_name", message, fixes)

    def _distinct(self, name: str) -> str:
        candidates = (name if number == 1 else f"{name} ({number})" for number in count(1))
        name = next(candidate for candidate in candidates if candidate not in self._names)
        self._names[name] = None
        return name
