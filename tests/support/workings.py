"""An independent check of a result's workings: Python evaluates each expression, in fractions."""

import re
from decimal import ROUND_HALF_UP, Decimal, localcontext
from fractions import Fraction

from workings.efficiency.ratios import RATIOS

# The steps that the manual says are shown to fewer than 2 places.
_DAYS = "|".join(name for name, ratio in RATIOS.items() if ratio.unit == "days")
_ONE_PLACE = re.compile(rf"(?<!break_even\.)\b({_DAYS}|countback_dso|(\w+_)?rate(_\w+)?)$")


def assert_workings_hold(result):
    """A value may show more places than are due, but never fewer."""
    for step in result["workings"]:
        if step["expression"] is None:
            continue
        assert re.fullmatch(r"[\d.+\-*/() ]+", step["expression"]), step
        exact = eval(re.sub(r"[\d.]+", r"Fraction('\g<0>')", step["expression"]), {"Fraction": Fraction})
        fewest = min(1 if _ONE_PLACE.search(step["name"]) else 2, result.get("inputs", {}).get("decimals", 2))
        assert step["value"] in {_rounded(exact, each) for each in range(fewest, 11)}, step


def _rounded(exact, places):
    with localcontext(prec=400):
        value = Decimal(exact.numerator) / exact.denominator
        return float(value.quantize(Decimal(1).scaleb(-places), ROUND_HALF_UP))
