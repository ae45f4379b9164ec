"""These are the inputs that the budget's two readers of files share."""

from typing import Annotated, Any, TypeVar

from pydantic import BeforeValidator, Field

from workings.core import limits
from workings.core.fields import about, at_most
from workings.core.table_options import SkipRows
from workings.core.upload import FileSettings, Upload

Entry = TypeVar("Entry")
FileOptions = Annotated[list[Entry] | None, Field(max_length=limits.FILE_OPTIONS), about("File options")]
Files = Annotated[list[Upload] | None, BeforeValidator(at_most(limits.FILES, "files"))]


class TableSettings(FileSettings):
    columns: Any = None  # each reader has its own
    skip: Annotated[bool | None, about("Skip")] = None
    skip_rows: SkipRows = None
