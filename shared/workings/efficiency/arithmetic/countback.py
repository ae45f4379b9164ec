"""Countback DSO is how many days of the latest sales the closing receivables stand for."""

from collections.abc import Iterator

from workings.core.sheet import Sheet
from workings.core.terms import Term

MOST_PERIODS = 36


def countback(
    sheet: Sheet, receivables: Term, history: Iterator[tuple[Term, Term]], at_least: int, places: int
) -> Term:
    """Return the countback DSO, from a `history` of each period's sales and days, newest first.

    It goes back `at_least` so many periods even where fewer are needed, so that a workbook can follow an edit.
    """
    sheet.use(left=receivables)
    counted: list[Term] = []
    for back, (sales, days) in enumerate(history):
        sheet.use(sales=sales, days=days)
        is_needed = bool(sheet.values.get("left")) and sales.value is not None
        sheet.step(
            f"days_{back}", "0 if left <= 0 else days if left >= sales else days * left / sales", listed=is_needed
        )
        sheet.step(f"left_{back}", "0 if left <= 0 else max(0, left - sales)", listed=is_needed)
        counted.append(sheet.term(f"days_{back}"))
        sheet.use(left=sheet.term(f"left_{back}"))
        if len(counted) == MOST_PERIODS or (len(counted) >= at_least and not sheet.values["left"]):
            break
    sheet.use(receivables=receivables, counted=counted)
    unless = {
        "receivables < 0": "The receivables figure at the period's end is negative.",
        "left > 0": f"Receivables are more than the sales of the {len(counted)} periods in a row that end here.",
    }
    is_known = sheet.values["left"] == 0 and receivables.value >= 0
    sheet.step("countback_dso", "sum(counted)", places, unless=unless, words="the days counted, added", listed=is_known)
    return sheet.term("countback_dso")
