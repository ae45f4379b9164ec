"""Warns of likely slips in the terms that every plan has. What was typed still stands, so the answer is provisional."""

from fractions import Fraction

from workings.core.exact import as_json, rounded
from workings.core.fixes import Fix
from workings.core.formula import parse
from workings.core.sheet import Sheet
from workings.core.wording import money, number

MATERIAL = Fraction(2, 100)  # a doubt that moves the headline by less than this share of it is only a caveat
_HIGHEST_USUAL_DISCOUNT = 30  # percent. 0.5 is likelier to be a low rate, meant as typed, than to be 50%


def warn_of_small_discount(sheet: Sheet, view: Sheet) -> None:
    """Warn if the discount rate looks like a fraction, and say what the NPV of `view` would be if it is one."""
    if not 0 < (typed := sheet.values["annual_discount_percent"]) < 1:
        return
    meant, is_likely = as_json(100 * typed), 1 < 100 * typed <= _HIGHEST_USUAL_DISCOUNT
    npv = parse("sum(flow * (1 + meant) ** (-month / 12))").value(view.values | {"meant": typed})
    sheet.warn(
        "percent_looks_like_fraction",
        f"The discount rate was taken as {number(float(typed))}% a year. "
        f"If {number(meant)}% was meant, the NPV is {money(rounded(npv))}.",
        [Fix(f"Use {number(meant)}%", {"annual_discount_percent": meant}, suggested=is_likely)] if meant > 1 else [],
        "open" if is_likely else "caveat",
        stake=abs(npv - view.values["npv"]),
    )
