"""Reads and writes within the folders that `workings mcp --allow` opens. No network surface has any."""

import os
import stat
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from workings.core import limits
from workings.core.errors import Forbidden, InvalidInput
from workings.core.upload import FileRoom, as_upload
from workings.core.wording import listed, quoted

_NAMES_LISTED = 30
# Opening a named pipe must not wait for a writer, and a link put in since the check must not be followed.
_CAUTIOUS = getattr(os, "O_NONBLOCK", 0) | getattr(os, "O_NOFOLLOW", 0)


class Folders:
    def __init__(self, folders: Iterable[Path]) -> None:
        self._roots = [folder.resolve() for folder in folders]

    def __str__(self) -> str:
        return listed([str(root) for root in self._roots])

    def with_contents(self, arguments: dict[str, Any]) -> dict[str, Any]:
        """Return the arguments with each `path` in `files` replaced by that file's name and content."""
        entries, room = arguments.get("files"), FileRoom()
        if not isinstance(entries, list) or len(entries) > limits.FILES:
            return arguments  # the calculator says what is wrong with them
        files = []
        for index, entry in enumerate(entries):
            if isinstance(entry, dict) and "path" in entry:
                field = f"files.{index}.path"
                if entry.keys() & {"text", "base64"}:
                    raise InvalidInput.at(field, "Give exactly one of path, text and base64.")
                content = _read(self._inside(entry["path"], field), field, room)
                options = {key: value for key, value in entry.items() if key != "path"}
                files.append(as_upload(Path(entry["path"]).name, content) | options)
            else:
                files.append(entry)
        return arguments | {"files": files}

    def new_workbook(self, given: str) -> Path:
        path = self._inside(given, "path")
        if path.suffix.lower() != ".xlsx":
            raise InvalidInput.at("path", "Must end in .xlsx.")
        return path

    def _inside(self, given: object, field: str) -> Path:
        """Return the path with its links resolved. A relative one starts from the first folder that has it."""
        if not isinstance(given, str):
            raise InvalidInput.at(field, "Must be text.")
        try:
            candidates = [(root / Path(given).expanduser()).resolve() for root in self._roots]
            if allowed := list(filter(self._allows, candidates)):
                return next(filter(Path.exists, allowed), allowed[0])
        except (OSError, RuntimeError, ValueError):  # too long, a loop of links, or a NUL
            raise InvalidInput.at(field, "Is not a usable path.") from None
        raise Forbidden.at(field, f"{quoted(given)} is hidden, or leads outside {self}.", code="path_not_allowed")

    def _allows(self, path: Path) -> bool:
        """Return true for a path inside a folder, with no hidden part and no link left in it.

        Resolving stops at a loop of links and leaves later links as they are, so the result is resolved again.
        """
        inner = [path.relative_to(root).parts for root in self._roots if path.is_relative_to(root)]
        return any(not any(part.startswith(".") for part in parts) for parts in inner) and path.resolve() == path


def write_new(path: Path, content: bytes) -> None:
    """Create a file that only its owner may read. It never replaces one, and a failure leaves none behind."""
    try:
        descriptor = os.open(path, os.O_WRONLY | os.O_CREAT | os.O_EXCL | getattr(os, "O_BINARY", 0), 0o600)
        try:
            with os.fdopen(descriptor, "wb") as file:
                file.write(content)
        except OSError:
            path.unlink()
            raise
    except FileExistsError:
        raise InvalidInput.at("path", f"{path.name} exists, and is never replaced. Choose another name.") from None
    except FileNotFoundError:
        raise InvalidInput.at("path", f"There is no folder {quoted(path.parent.name)}, and none is made.") from None
    except OSError as error:
        raise InvalidInput.at("path", f"Cannot write {path.name}: {error.strerror}.") from None


def _read(path: Path, field: str, room: FileRoom) -> bytes:
    try:
        if path.is_dir():
            raise InvalidInput.at(field, f"That is a folder. {_contents(path)}")
        if not path.exists():
            raise InvalidInput.at(field, f"There is no {quoted(path.name)}. {_contents(path.parent)}")
        if not stat.S_ISREG(path.stat().st_mode):
            raise InvalidInput.at(field, f"{quoted(path.name)} is not a regular file.")
        with open(path, "rb", opener=lambda name, flags: os.open(name, flags | _CAUTIOUS)) as file:
            return room.read(file, field)
    except OSError as error:
        raise InvalidInput.at(field, f"Cannot read {quoted(path.name)}: {error.strerror}.") from None


def _contents(folder: Path) -> str:
    """Return a sentence that lists a folder's files, since an agent may have no other way to look."""
    names = sorted(path.name for path in folder.iterdir() if not path.name.startswith("."))
    return f"The folder has: {listed(list(map(quoted, names)), at_most=_NAMES_LISTED) or 'nothing'}."
