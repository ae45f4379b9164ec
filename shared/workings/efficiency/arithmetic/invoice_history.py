"""Invoices that have their dates show what was open on any earlier day."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from datetime import date, timedelta
from fractions import Fraction

from workings.core.calendar import month_end
from workings.core.exact import Exact, rounded
from workings.efficiency.invoice_results import Month
from workings.efficiency.invoices import MILLI, Invoice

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
    invoiced, opened, fell_due = (defaultdict[date, Exact](int) for _ in range(3))
    for _, _, day, due, amount, balance, paid in invoices:
        last_current = due if due and due >= day else day - timedelta(1)
        invoiced[day] += amount
        opened[day] += balance
        fell_due[last_current] += balance
        if paid and paid > day:
            opened[day] += amount - balance
            opened[paid] -= amount - balance
            if paid > last_current:
                fell_due[last_current] += amount - balance
                fell_due[paid - timedelta(1)] -= amount - balance
    first, months = min(invoiced), list[Month]()
    for back in reversed(range(_MOST_MONTHS + 1)):
        if first <= (end := month_end(as_of.year, as_of.month - back)) <= as_of:
            start = end - timedelta(window_days - 1)
            total, overdue = _sum(opened, end.__ge__), _sum(fell_due, end.__gt__)
            sales = _sum(invoiced, end.__ge__) - _sum(invoiced, start.__gt__)
            days = rounded(window_days * total / sales) if sales > 0 and start >= first.replace(day=1) else None
            months.append(Month(end=str(end), total=rounded(total), overdue=rounded(overdue), days_outstanding=days))
    return months[-_MOST_MONTHS:]


def _sum(by_day: dict[date, Exact], is_counted: Callable[[date], bool]) -> Fraction:
    return Fraction(sum(map(by_day.__getitem__, filter(is_counted, by_day))), MILLI)
