"""Turns a file's bytes into lines of text."""

import codecs
import io
from collections.abc import Iterator
from typing import IO

import chardet

from workings.core import limits
from workings.core.remarks import file_fix
from workings.core.upload import is_encoding
from workings.files.formats import refuse_other_formats
from workings.files.grids import File

_ENCODINGS = """ascii utf-8 utf-8-sig utf-16 utf-16-le utf-16-be utf-32
    cp1250 cp1251 cp1252 cp1253 cp1254 cp1255 cp1256 cp932 cp949 gb18030 big5 koi8-r""".split()  # noqa: SIM905
_BYTE_ORDER_MARKS = (codecs.BOM_UTF8, codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)


class TextFile:
    """A text file can be read many times. One too large to hold comes as a seekable stream, and `file` is its start."""

    def __init__(self, file: File, stream: IO[bytes] | None = None) -> None:
        refuse_other_formats(file)
        self.file, self._stream = file, stream or io.BytesIO(file.content)
        self._stream.seek(0)
        content = stream.read(limits.PAYLOAD_BYTES) if stream else file.content
        self.encoding = codecs.lookup(file.encoding or _detected(content)).name

    @property
    def note(self) -> str | None:
        is_guess = not self.file.encoding and not self.encoding.startswith("utf")
        return f"{self.file.name} is not Unicode, and was read as {self.encoding}." if is_guess else None

    def lines(self) -> Iterator[str]:
        self._stream.seek(0)
        text = io.TextIOWrapper(self._stream, "utf-8-sig" if self.encoding == "utf-8" else self.encoding, newline="")
        try:
            while line := text.readline(limits.LINE_CHARACTERS):
                if len(line) == limits.LINE_CHARACTERS:
                    raise self.file.too_large(limits.LINE_CHARACTERS, "characters in a line")
                yield line
        except UnicodeError:
            reason = f"this is not {self.encoding} text throughout. Save it as CSV in UTF-8, or set its encoding."
            fix = file_fix(self.file.name, "Read it as Western European text", encoding="latin-1")
            raise self.file.refusal(reason, code="not_a_table", fixes=[fix] if self.file.field else []) from None
        finally:
            if not self._stream.closed:
                text.detach()  # or it would close the stream


def _detected(content: bytes) -> str:
    found = chardet.detect(content, max_bytes=len(content) or 1, include_encodings=_ENCODINGS, compat_names=False)
    return "utf-8" if found["encoding"] in ("ascii", None) else str(found["encoding"])


def whole_text(file: File, declared: str = "") -> str:
    """Return the text of a file that is no table, with line feeds. Its figures are ASCII, so no bad byte spoils it.

    `declared` is the encoding that the file names for itself. The caller's wins, and so does a byte order mark.
    """
    is_declared = is_encoding(declared) and not file.content.startswith(_BYTE_ORDER_MARKS)
    encoding = file.encoding or (declared if is_declared else _detected(file.content))
    return io.TextIOWrapper(io.BytesIO(file.content), encoding, "replace").read().removeprefix("\ufeff")
