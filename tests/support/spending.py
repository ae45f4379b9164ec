"""Bank files written from rows, for the tests of categories, recurring charges and currencies."""

from datetime import date, timedelta

from workings import calculate


def bank(name, rows, currency=None, more=""):
    """Return an upload. A row is a day, a payee, an amount, and a cell for each heading in `more`."""
    header, suffix = (
        f"Date,Description,Amount{more}" + (",Currency" if currency else ""),
        [currency] if currency else [],
    )
    return {"name": name, "text": "\n".join([header, *(",".join(map(str, (*row, *suffix))) for row in rows)])}


def monthly(payee, amounts, day=5, first_month=1):
    months = enumerate(amounts, first_month - 1)
    return [(date(2025 + month // 12, month % 12 + 1, day), payee, amount) for month, amount in months if amount]


def every(days, payee, amounts, start=date(2025, 1, 3)):
    return [(start + timedelta(days * number), payee, amount) for number, amount in enumerate(amounts)]


def trends(*files, **options):
    return calculate("spending-trends", files=list(files), **options)


def kinds(result):
    return {warning["code"]: warning["kind"] for warning in result["warnings"]}
