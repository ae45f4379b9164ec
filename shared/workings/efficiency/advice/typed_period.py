"""A flow that is typed in is taken as a year's unless the caller says otherwise, so every message says which."""

from collections.abc import Mapping
from fractions import Fraction
from typing import Any

from workings.core.exact import Exact, rounded
from workings.core.remarks import Fix, Remarks
from workings.core.wording import counted

_DAYS = {"month": rounded(Fraction(365, 12), 10), "quarter": 91.25, "year": 365}


def period_in_words(days: Exact) -> str:
    """Return `a year` or the like, or else the number of days."""
    named = (f"a {name}" for name, length in _DAYS.items() if round(length, 2) == rounded(days))
    return next(named, counted(rounded(days), "day"))


def warn_if_longer_than_assumed(days: Mapping[str, Exact | None], inputs: Any, remarks: Remarks) -> None:
    """Warn if a DSO or DPO is longer than the year that was assumed, as it is when the flow is only a month's."""
    longer = [name for name, value in days.items() if value and value > inputs.days_in_period]
    if longer and "days_in_period" not in inputs.model_fields_set:
        fixes = [Fix(f"Use a {name}", {"days_in_period": _DAYS[name]}, suggested=name == "month") for name in _DAYS]
        message = f"{longer[0]} is more than the year assumed, so the figures may be a month's or a quarter's."
        remarks.warn("period_assumed", message, fixes, "open")
