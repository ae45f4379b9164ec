from collections.abc import Callable
from typing import NamedTuple

from workings.efficiency.inputs import StatementSettings
from workings.efficiency.periods import Frequency
from workings.files.archives import Allowance, File


class StatementContext(NamedTuple):
    """What a reader is given beside its files."""

    frequency: Frequency | None
    settings: Callable[[File, str | None], StatementSettings]  # for a file, or for one of its sheets by name
    allowance: Allowance
