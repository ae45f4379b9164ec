"""An upload is a file as a request carries it, with the options for reading it."""

import binascii
import codecs
import re
from base64 import b64encode
from collections.abc import Iterator
from contextlib import suppress
from typing import IO, Annotated, Any, AnyStr, TypeVar

from pydantic import AfterValidator, Field, StringConstraints, model_validator

from workings.core import limits
from workings.core.cross_checks import Blame, CrossChecked, Faults
from workings.core.errors import InvalidInput, TooLarge
from workings.core.fields import DateOrder, DecimalMark, Limited, Model, Name, about

_NO_PATHS = (
    "Only `workings mcp --allow FOLDER` reads a path given as text. Send the file's name, and its text or base64."
)
_CODE_PAGES = re.compile(r"utf-(8|16|32)|cp\d|iso8859|mac-|koi8|gb|big5|shift_jis|euc_|ascii")


def is_encoding(name: str) -> bool:
    with suppress(LookupError, ValueError):
        return bool(_CODE_PAGES.match(codecs.lookup(name).name))
    return False


def _code_page(name: str) -> str:
    if is_encoding(name):
        return name
    raise ValueError("Is not a known encoding, such as utf-8, utf-16, cp1252 or shift_jis.")


Encoding = Annotated[Name, AfterValidator(_code_page)]
FileName = Annotated[str, StringConstraints(max_length=2000), about("File", "As inputs.files names it.")]
SkipRows = Annotated[list[int] | None, Field(max_length=limits.SKIPPED_ROWS), about("Skip rows")]
Entry = TypeVar("Entry")
Files = Annotated[list[Entry] | None, Limited(limits.FILES, "files")]
ExtraFiles = Annotated[list[Entry] | None, Limited(limits.FILES, "files", least=0)]  # beside what is typed
FileOptions = Annotated[list[Entry] | None, Field(max_length=limits.FILE_OPTIONS), about("File options")]


class FileSettings(Model):
    encoding: Annotated[Encoding | None, about("Encoding", "Such as cp1252. Detected if left out.")] = None
    date_order: Annotated[DateOrder | None, about("Date order")] = None
    decimal_mark: Annotated[DecimalMark | None, about("Decimal mark")] = None


class TableOptions(FileSettings):
    """These are the options for one table of dated rows. Each calculator has its own `columns`."""

    file: FileName
    columns: Any = None
    skip: Annotated[bool | None, about("Skip")] = None
    skip_rows: SkipRows = None


class Upload(CrossChecked):
    name: Annotated[Name, about("File name", "Used in messages. The format is detected from the content.")]
    text: Annotated[str | None, about("Text", "The content of a text file.")] = None
    base64: Annotated[str | None, about("Base64", "The content of any file, in base64.")] = None

    @model_validator(mode="before")
    @classmethod
    def _has_no_path(cls, given: object) -> object:
        """Refuse a path. Where one may be read, the file's content has already replaced it."""
        if isinstance(given, dict) and "path" in given:
            raise Faults(("path", _NO_PATHS))
        return given

    def faults(self) -> Iterator[Blame]:
        if (self.text is None) == (self.base64 is None):
            yield "", "Give exactly one of text and base64."

    def content(self, field: str) -> bytes:
        """Return the file's bytes. `field` is its place in the request, such as `files.0`."""
        if self.base64 is None:
            return (self.text or "").encode(errors="replace")
        try:
            return binascii.a2b_base64("".join(self.base64.split()), strict_mode=True)
        except ValueError:
            raise InvalidInput.at(f"{field}.base64", f"{self.name} is not valid base64.") from None


def as_upload(name: str, content: bytes) -> dict[str, str]:
    return {"name": name, "base64": b64encode(content).decode()}


class FileRoom:
    """This is the room that one request's files share. A file is read only as far as it takes to see if it fits."""

    def __init__(self) -> None:
        self._left = limits.UNPACKED_BYTES

    def read(self, file: IO[AnyStr], field: str) -> AnyStr:
        content = file.read(self._left + 1)
        self._left -= len(content)
        if self._left < 0:
            raise TooLarge.at(field, f"The files are over the limit of {limits.UNPACKED_BYTES // limits.MEGABYTE} MB.")
        return content
