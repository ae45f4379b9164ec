"""Tells companyfacts from tables by their content, and hands each to its reader."""

import re

from workings.core import limits
from workings.core.errors import TooLarge
from workings.core.sheet import Sheet
from workings.core.upload import Upload
from workings.efficiency.periods import Statements
from workings.efficiency.readers.options import Options
from workings.files.archives import Allowance, File
from workings.files.tables import open_uploads, read_grids

_JSON = re.compile(rb"""^(?:\xef\xbb\xbf|\xff\xfe|\xfe\xff)?(?:\s*\[)?\s*\{\s*["'}]|"facts"\s*:\s*\{""")


def read_statements(uploads: list[Upload], options: Options, sheet: Sheet) -> Statements:
    allowance = Allowance()
    files = list(open_uploads(uploads, allowance))
    if json_file := next(filter(_is_json, files), None):
        from workings.efficiency.readers.companyfacts.reader import read_companyfacts

        if len(files) > 1:
            raise json_file.refusal("a companyfacts file must be sent alone, since it holds a whole company.")
        statements = read_companyfacts(json_file, options, sheet)
    else:
        from workings.efficiency.readers.tables.reader import read_tables

        statements = read_tables([grid for file in files for grid in read_grids(file, allowance)], options, sheet)
    if len(statements.periods) > limits.PERIODS:
        raise TooLarge.at("files", f"There are {len(statements.periods):,} periods; the limit is {limits.PERIODS}.")
    return statements


def _is_json(file: File) -> bool:
    return bool(_JSON.search(file.content[:1000].replace(b"\0", b"")))
