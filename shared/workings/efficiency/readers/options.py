from collections.abc import Mapping
from typing import NamedTuple

from workings.core.fields import DateOrder, DecimalMark
from workings.efficiency.periods import Frequency


class Options(NamedTuple):
    """What the caller has said about how to read their files."""

    frequency: Frequency | None
    rows: Mapping[str, str]
    date_order: DateOrder | None
    decimal_mark: DecimalMark | None
