"""Invoices that have their dates show what was open on any earlier day."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import date, timedelta
from fractions import Fraction

from workings.core.calendar import month_end
from workings.core.exact import MILLI, Exact, rounded
from workings.efficiency.invoices import Invoice, Month

_MOST_MONTHS = 36


def standing_on(day: date, invoices: Sequence[Invoice], terms_days: int) -> list[Invoice]:
    """Return the invoices dated by a day, each with a due date, and without the payments that came later."""
    terms, standing = timedelta(terms_days), []
    for invoice in invoices:
        if invoice.day <= day:
            if invoice.paid and invoice.paid > day:
                invoice = invoice._replace(balance=invoice.amount, paid=None)
            standing.append(invoice if invoice.due else invoice._replace(due=invoice.day + terms))
    return standing


def month_ends(invoices: Sequence[Invoice], as_of: date, window_days: int) -> list[Month]:
    """Return what was open and overdue at each month's end. The days need a whole window of invoices before it."""
    invoiced, opened, fell_due = (defaultdict[int, Exact](int) for _ in range(3))  # each day's change, by its number
    for _, _, day, due, amount, balance, paid in invoices:
        issued = day.toordinal()
        late = max(issued, (due or day).toordinal() + 1)
        settled = max(issued, (paid or day).toordinal())
        invoiced[issued] += amount
        opened[issued] += amount
        opened[settled] -= amount - balance
        fell_due[late] += amount
        fell_due[max(late, settled)] -= amount - balance
    first, months = date.fromordinal(min(invoiced)), list[Month]()
    for back in reversed(range(_MOST_MONTHS + 1)):
        if first <= (end := month_end(as_of.year, as_of.month - back)) <= as_of:
            total, overdue, start = _up_to(end, opened), _up_to(end, fell_due), end - timedelta(window_days - 1)
            sales = _up_to(end, invoiced) - _up_to(start - timedelta(1), invoiced)
            days = rounded(window_days * total / sales) if sales > 0 and start >= first.replace(day=1) else None
            months.append(Month(end=str(end), total=rounded(total), overdue=rounded(overdue), days_outstanding=days))
    return months[-_MOST_MONTHS:]


def _up_to(end: date, changes: dict[int, Exact]) -> Fraction:
    last = end.toordinal()
    return Fraction(sum(change for day, change in changes.items() if day <= last), MILLI)
