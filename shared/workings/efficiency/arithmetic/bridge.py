"""Assets equal liabilities and equity, so the changes in all the other balances add up to the change in cash."""

from collections.abc import Sequence
from fractions import Fraction
from typing import TYPE_CHECKING, Annotated, NamedTuple

from typing_extensions import TypedDict

from workings.core.exact import rounded
from workings.core.fields import about
from workings.core.sheet import Sheet
from workings.core.terms import Term
from workings.efficiency.arithmetic.period_ratios import given
from workings.efficiency.items import OPENING
from workings.efficiency.periods import Figure, Period
from workings.efficiency.timeline import months_spanned

CAUSES = {
    "receivables": "-rise_in_receivables",
    "inventory": "-rise_in_inventory",
    "payables": "rise_in_payables",
    "fixed_assets": "-rise_in_net_fixed_assets",
    "other_assets": "change_in_cash - receivables - inventory - fixed_assets - rise_in_total_assets",
    "other_liabilities": "rise_in_total_assets - payables - rise_in_debt - rise_in_equity",
    "debt": "rise_in_debt",
    "owners": "rise_in_equity - net_income",
}
LINES = ("receivables", "inventory", "net_fixed_assets", "payables", "debt")  # 0 where a balance sheet has none
# What a total is taken to have risen by, if a balance sheet lacks it. Its part then goes to the other liabilities.
TOTALS = {
    "total_assets": "change_in_cash + rise_in_receivables + rise_in_inventory + rise_in_net_fixed_assets",
    "equity": "net_income",
}
_NONE = Figure(0, "not on the balance sheet")
_MOST_ROWS = 3  # named on each side


def _title(name: str) -> str:
    return name.replace("_", " ").capitalize()


if TYPE_CHECKING:
    Causes = dict[str, float]
else:
    Causes = TypedDict("Causes", {name: Annotated[float, about(_title(name), unit="money")] for name in CAUSES})


class Bar(TypedDict):
    name: Annotated[str, about("Step")]
    amount: Annotated[float, about("Amount", unit="money")]
    before: Annotated[float, about("From", unit="money")]
    after: Annotated[float, about("To", unit="money")]


class OtherRow(TypedDict):
    name: Annotated[str, about("Row")]
    cause: Annotated[str, about("Part of")]
    amount: Annotated[float, about("Effect on cash", unit="money")]


class Bridge(TypedDict):
    company: Annotated[str | None, about("Company")]
    opening: Annotated[str, about("From")]
    closing: Annotated[str, about("To")]
    opening_cash: Annotated[float, about("Opening cash", unit="money")]
    net_income: Annotated[float, about("Net income", unit="money")]
    change_in_cash: Annotated[float, about("Change in cash", unit="money")]
    closing_cash: Annotated[float, about("Closing cash", unit="money")]
    runway_months: Annotated[float | None, about("Runway", unit="months")]
    receivables_from_growth: Annotated[float | None, about("Receivables, from the change in sales", unit="money")]
    receivables_from_days: Annotated[float | None, about("Receivables, from the time to pay", unit="money")]
    causes: Annotated[Causes, about("Causes", "Each is signed by its effect on cash.")]
    steps: Annotated[list[Bar], about("From profit to cash", "The bars of a waterfall.")]
    other_rows: Annotated[list[OtherRow], about("Largest of the other rows")]


class Ends(NamedTuple):
    opening: Period
    closing: Period
    between: Sequence[Period]  # whose net income was earned from the one to the other
    sales: Sequence[Period]  # the two, of one length, that end with each


def bridge(ends: Ends, company: str | None, sheet: Sheet) -> Bridge:
    for side, period, title in (("opening", ends.opening, OPENING), ("closing", ends.closing, "{}")):
        figures = {**dict.fromkeys(LINES, _NONE), **period.figures}
        terms = given(sheet.unlisted(f"balances.{side}"), figures, ("cash", *LINES, *TOTALS), title)
        sheet.use(**{f"{side}_{item}": term for item, term in terms.items()})
    sheet.total("net_income", "the net income of the periods between, added", _flows(sheet, "net_income", ends.between))
    sheet.step("change_in_cash", "closing_cash - opening_cash")
    for item in (*LINES, *TOTALS):
        is_known = all(sheet.values[f"{side}_{item}"] is not None for side in ("opening", "closing"))
        sheet.step(f"rise_in_{item}", f"closing_{item} - opening_{item}" if is_known else TOTALS[item])
    causes = sheet.section("causes")
    for name, formula in CAUSES.items():
        causes.step(name, formula)
    _split_receivables(ends, sheet)
    days = (ends.closing.anchor - ends.opening.anchor).days
    sheet.state("months", "from the one balance sheet to the other", months_spanned(days) or Fraction(12 * days, 365))
    unless = {"change_in_cash >= 0": "Cash did not fall."}
    sheet.step("runway_months", "max(0, closing_cash) * months / -change_in_cash", unless=unless)
    names = {"company": company, "opening": ends.opening.label, "closing": ends.closing.label}
    cash = {name: sheet.report(name, sheet.term(name)) for name in ("opening_cash", "closing_cash")}
    rows, steps = _largest(ends, "total_assets", -1) + _largest(ends, "equity", 1), _steps(sheet, causes)
    return sheet.shown_as(Bridge, **names, **cash, causes=causes.shown_as(Causes), steps=steps, other_rows=rows)


def _flows(sheet: Sheet, item: str, periods: Sequence[Period]) -> list[Term]:
    parts = (sheet.unlisted(f"{item}_of.{at}", period.label) for at, period in enumerate(periods))
    return [given(part, period.figures, [item])[item] for part, period in zip(parts, periods, strict=True)]


def _split_receivables(ends: Ends, sheet: Sheet) -> None:
    """Work out what receivables would have done had they only kept pace with sales, and the rest."""
    earlier, later = _flows(sheet, "revenue", ends.sales)
    sheet.use(earlier_revenue=earlier, later_revenue=later)
    unless = {
        "not known(earlier_revenue) or not known(later_revenue)": "It needs the revenue up to both balance sheets.",
        "earlier_revenue <= 0": "There was no revenue in the period up to the first balance sheet.",
    }
    sheet.step("receivables_from_growth", "-opening_receivables * (later_revenue / earlier_revenue - 1)", unless=unless)
    sheet.step("receivables_from_days", "-rise_in_receivables - receivables_from_growth")


def _steps(sheet: Sheet, causes: Sheet) -> list[Bar]:
    """Return the bars of a waterfall. The two amounts of cash stand on 0, and each other where the last one ended."""
    steps: list[Bar] = []
    for at, name in enumerate(("opening_cash", "net_income", *CAUSES, "closing_cash")):
        part = sheet.unlisted(f"steps.{at}", amount=causes.term(name))
        part.step("before", "0" if name.endswith("_cash") else "so_far")
        part.step("after", "before + amount")
        sheet.use(so_far=part.term("after"))
        amount = part.report("amount", part.term("amount"))
        steps.append(part.shown_as(Bar, name=_title(name), amount=amount))
    return steps


def _largest(ends: Ends, total: str, sign: int) -> list[OtherRow]:
    """Return the rows that moved most, of those beneath a total that belong to no item."""
    before, after = (period.figures.get(total, _NONE).rest for period in (ends.opening, ends.closing))
    moves = {name: rounded(sign * (after.get(name, 0) - before.get(name, 0))) for name in {**before, **after}}
    largest = sorted(filter(moves.get, moves), key=lambda name: -abs(moves[name]))[:_MOST_ROWS]
    cause = "other assets" if sign < 0 else "other liabilities"
    return [{"name": name, "cause": cause, "amount": moves[name]} for name in largest]
