"""Numbers stay exact until they are shown. This is the one place where anything is rounded."""

from decimal import Decimal
from fractions import Fraction
from functools import lru_cache

Exact = int | Fraction

whole = lru_cache(maxsize=4096)(Fraction)  # rates, counts and hours repeat, and a look-up is quicker than a new one
MILLI = 1000  # amounts from files are thousandths of their unit, so that nearly all sums are of integers


def rounded(value: Exact, places: int = 2) -> float:
    """Round halves away from zero. Dividing integers gives the nearest float, and never `-0.0`."""
    numerator, denominator = value.as_integer_ratio()
    if denominator == 1:
        return float(numerator)
    scale: int = 10**places
    units = (2 * abs(numerator) * scale + denominator) // (2 * denominator)
    return (-units if numerator < 0 else units) / scale


def as_json(value: Exact) -> int | float:
    """Return an input as the caller wrote it."""
    numerator, denominator = value.as_integer_ratio()
    return numerator if denominator == 1 else numerator / denominator


def as_decimal(value: Exact) -> Decimal:
    """Return it to the precision of the decimal context in force."""
    return Decimal(value.numerator) / value.denominator


def decimal_text(value: Exact) -> str | None:
    """Return all of a number's digits, or None if they never end."""
    numerator, denominator = value.as_integer_ratio()
    if denominator == 1:
        return str(numerator)
    places = denominator.bit_length()  # enough for every factor of 2 and of 5
    units, remainder = divmod(abs(numerator) * 10**places, denominator)
    if remainder:
        return None
    digits = str(units).zfill(places + 1)
    return f"{'-' if numerator < 0 else ''}{digits[:-places]}.{digits[-places:].rstrip('0')}"


def thousandths(numerator: int, denominator: int) -> Exact:
    units, remainder = divmod(numerator * MILLI, denominator)
    return Fraction(numerator * MILLI, denominator) if remainder else units


def in_units(thousandths: Exact, places: int = 3) -> float:
    return rounded(Fraction(thousandths, MILLI), places)
