"""Tests whether figures agree, to the rounding of the statement that they come from."""

from collections.abc import Sequence

from workings.core.exact import Exact


def adds_up(total: Exact | float, parts: Sequence[Exact | float]) -> bool:
    """Return true if the parts give the total, when each figure may be off by half of its last digit."""
    if not (difference := total - sum(parts)):
        return True
    figures = [abs(float(figure)) for figure in (total, *parts)]
    gap, largest, halves = abs(float(difference)), max(figures), len(figures) / 2
    if gap <= 1e-8 * largest:  # what a spreadsheet's own arithmetic leaves
        return True
    if gap > max(halves, largest / 500):
        return False
    # Zeros at the end count as rounding, as in a vendor's 383,285,000,000, but only within that fifth of a percent.
    digit = 10.0 ** len(str(int(largest)))
    while digit > 1e-7 and not all(_is_whole(figure / digit) for figure in figures):
        digit /= 10
    return gap <= halves * digit * (1 + 1e-9)


def is_rounded(one: Exact, other: Exact) -> bool:
    """Return true if two versions of a figure are equal, or one only rounds the other."""
    if one == other:
        return True
    digits = [str(abs(int(value))) for value in (one, other)]
    last_digit = 10 ** max(len(text) - len(text.rstrip("0")) for text in digits)
    # A small figure may end in zeros by chance, so only one rounded to tenths of a million may move by a percent.
    share = 100 if last_digit >= 100_000 else 2000
    return abs(float(one - other)) <= min(float(last_digit), abs(float(one)) / share)


def _is_whole(number: float) -> bool:
    return abs(number - round(number)) < 1e-6 + 4e-15 * number
