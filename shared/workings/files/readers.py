"""A family lists a reader for each format that it reads."""

import re
from collections.abc import Sequence
from importlib import import_module
from typing import Any, NamedTuple

from workings.files.archives import File


class Reader(NamedTuple):
    """`module` has a `read(file, ...)`, and is imported only when such a file arrives."""

    module: str
    signature: bytes = b""  # a pattern found near the start of the format's files

    def identify(self, file: File) -> bool:
        return bool(re.search(self.signature, file.head))

    def read(self, file: File, *context: Any) -> Any:
        return import_module(self.module).read(file, *context)


def reader_for(file: File, readers: Sequence[Reader]) -> Reader:
    return next(reader for reader in readers if reader.identify(file))
