"""Invoices are columns on a sheet, from which come the buckets, the days, each party's part and the weeks ahead."""

from collections.abc import Iterable, Sequence
from datetime import date, timedelta
from functools import cache
from operator import itemgetter

from workings.core import limits
from workings.core.exact import MILLI, Exact
from workings.core.grouping import totals_by_key
from workings.core.series import Series
from workings.core.sheet import Sheet
from workings.core.wording import counted, fold
from workings.efficiency.invoices import Ageing, Bucket, Invoice, Ledger, Party, Week

WEEKS = 13
_NO_DATES = "The report has no invoice dates."
_ONLY_OPEN = "The report does not show all that was invoiced, as a list of every invoice would."
_NO_PAYMENTS = "The source does not say when invoices were paid."


class Parties:
    """Parties are numbered from 1 by what they have open, largest first. Past the limit, the rest share a number."""

    def __init__(self, names: Sequence[str], balances: Iterable[Exact]) -> None:
        key_of, spellings = cache(lambda name: " ".join(fold(name).split())), dict[str, str]()
        for name in sorted(dict.fromkeys(names), key=lambda name: name.isupper() or name.islower()):
            spellings.setdefault(key_of(name), " ".join(name.split()))
        keys = list(map(key_of, names))
        totals = totals_by_key(filter(itemgetter(1), zip(keys, balances, strict=True)))
        ordered = sorted(totals, key=lambda key: -totals[key])
        self.names = [spellings[key] for key in ordered[: limits.PARTIES]]
        if rest := len(ordered) - len(self.names):
            self.names.append(counted(rest, "other"))
        places = {key: min(at, limits.PARTIES) + 1 for at, key in enumerate(ordered)}
        self.numbers = [places.get(key, 0) for key in keys]  # of each row; 0 has nothing open


class AgeingSheet:
    """`invoices` are the ledger's as they stood on `as_of`. A summary has none."""

    def __init__(self, sheet: Sheet, ledger: Ledger, invoices: Sequence[Invoice], as_of: date | None) -> None:
        self._sheet, self._ledger, self._as_of = sheet, ledger, as_of if invoices else None
        names = [row[0] for row in ledger.banded or invoices]
        balances = [row[2] for row in ledger.banded] or [invoice.balance for invoice in invoices]
        self.parties, sheet.table = Parties(names, balances), "Invoices"
        sheet.give("name", names, title="Party")
        sheet.give("party", Series(self.parties.numbers), title="Party's number")
        sheet.give("balance", Series.of(balances, MILLI), title="Open")
        if self._as_of:
            self._give_invoices(invoices, self._as_of)
        else:
            sheet.give("band", Series([row[1] for row in ledger.banded]), title="Band, from 0")

    def figures(self, **others: object) -> Ageing:
        buckets = self._buckets()
        self._measures()
        parties = [self._party(at, name) for at, name in enumerate(self.parties.names)]
        return self._sheet.shown_as(Ageing, buckets=buckets, parties=parties, weeks=self._weeks(parties), **others)

    def _give_invoices(self, invoices: Sequence[Invoice], as_of: date) -> None:
        sheet, ago = self._sheet, cache(lambda day: (as_of - day).days if day else 0)
        _, numbers, days, dues, amounts, balances, paid = zip(*invoices, strict=True)
        settled = [amount - balance if day else 0 for amount, balance, day in zip(amounts, balances, paid, strict=True)]
        sheet.give("number", list(numbers), title="Number")
        sheet.give("amount", Series.of(amounts, MILLI), title="Amount")
        sheet.give("age", Series(list(map(ago, days))), title="Days since its date")
        sheet.give("late", Series(list(map(ago, dues))), title="Days past due")
        sheet.give("settled", Series.of(settled, MILLI), title="Paid on a known day")
        sheet.give("since_paid", Series(list(map(ago, paid))), title="Days since that payment")
        sheet.step("band", "min(4, max(0, ceil(late / 30)))", 0, listed=False)
        sheet.step("lateness", "settled * (late - since_paid)", listed=False)

    def _buckets(self) -> list[Bucket]:
        sheet, terms = self._sheet, []
        sheet.step("total", "sum(balance)", words="what is open, added")
        for at, name in enumerate(self._ledger.bands):
            part = sheet.section(f"buckets.{at}", name)
            part.step("total", f"sum_where(balance, band, {at})", words=f"what is open in the band {name}, added")
            terms.append(part.term("total"))
        sheet.total("current", "the bands that are not past due, added", terms[: self._ledger.current_bands])
        sheet.step("overdue", "total - current")
        return [{"name": name, "total": term.shown} for name, term in zip(self._ledger.bands, terms, strict=True)]

    def _measures(self) -> None:
        """Work out the collection measures of the Credit Research Foundation."""
        sheet, ledger = self._sheet, self._ledger
        no_list = None if ledger.is_whole else _ONLY_OPEN if self._as_of else _NO_DATES
        no_history = no_list or (None if ledger.has_history else _NO_PAYMENTS)
        open_before = "(balance + settled * (since_paid < window_days)) * (age >= window_days)"
        for name, words, formula, reason in (
            ("invoiced", "the invoices dated within the window, added", "amount * (age < window_days)", no_list),
            ("opening", "what was open on the day before the window, added", open_before, no_history),
            ("paid", "the payments whose day is known, added", "settled", no_history),
            ("days_by_amount", "each payment × its days, added", "settled * (age - since_paid)", no_history),
        ):
            if reason:
                sheet.omit(name, words, reason)
                del sheet.missing[name]  # it is no figure; those that need it give the reason
            else:
                sheet.step(name, f"sum({formula})", words=words)
        unless = {"invoiced <= 0": "Nothing was invoiced within the window."}
        sheet.step("days_outstanding", "window_days * total / invoiced", unless=unless)
        sheet.step("best_possible_days", "window_days * current / invoiced", unless=unless)
        sheet.step("days_delinquent", "days_outstanding - best_possible_days")
        formula = "100 * (opening + invoiced - total) / (opening + invoiced - current)"
        unless = {"opening + invoiced - current <= 0": "Nothing fell due within the window."}
        sheet.step("collection_effectiveness_percent", formula, unless=unless)
        sheet.step("average_days_to_pay", "days_by_amount / paid", unless={"paid <= 0": "Nothing has been paid yet."})

    def _party(self, at: int, name: str) -> Party:
        """Work out one party. The workings show only the first."""
        own = "party, own_number"
        part = self._sheet.unlisted(f"parties.{at}", name, all_open=self._sheet.term("total"))
        part.state("own_number", "its place among the parties", at + 1, 0)
        part.listed_as = None if at else "parties.0."
        part.step("total", f"sum_where(balance, {own})", words="what it has open, added")
        current = (f" - sum_where(balance, {own}, band, {band})" for band in range(self._ledger.current_bands))
        part.step("overdue", f"total{''.join(current)}", words="its total, less what is not past due")
        part.step("share_percent", "100 * total / all_open", unless={"all_open <= 0": "Nothing is owed in all."})
        part.step("days", "window_days * total / invoiced", unless={"invoiced <= 0": "Nothing was invoiced."})
        if self._as_of:
            formula, words = f"sum_where(lateness, {own}) / sum_where(settled, {own})", "its days late, by amount paid"
            unless = {f"sum_where(settled, {own}) <= 0": "None of its payments has a date."}
            part.step("average_days_late", formula, unless=unless, words=words)
        else:
            part.omit("average_days_late", "", _NO_DATES)
        return part.shown_as(Party, name=name)

    def _weeks(self, parties: Sequence[Party]) -> list[Week]:
        """Return the payments expected.

        An invoice is expected when its party usually pays. One that is later than that takes as long again.
        """
        sheet = self._sheet
        if not self._as_of:
            sheet.omit("expected_later", "", _NO_DATES)
            return []
        habits = [0, *(round(party["average_days_late"] or 0) for party in parties)]  # by the party's number
        sheet.give("habit", Series([habits[number] for number in self.parties.numbers]), title="Usual days late")
        sheet.step("week", "max(1, ceil(abs(habit - late) / 7))", 0, listed=False)
        parts = [sheet.unlisted(f"weeks.{at}") for at in range(WEEKS)]
        for at, part in enumerate(parts):
            part.step("total", f"sum_where(balance, week, {at + 1})")
        sheet.total("expected_soon", f"the {WEEKS} weeks, added", [part.term("total") for part in parts])
        sheet.step("expected_later", "total - expected_soon")
        starts = [self._as_of + timedelta(1 + 7 * at) for at in range(WEEKS)]
        return [{"start": str(start), "total": part.shown["total"]} for start, part in zip(starts, parts, strict=True)]
