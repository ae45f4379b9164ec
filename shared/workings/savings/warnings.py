"""Warnings about anything in a ledger that may make its figures misleading."""

import re
from collections.abc import Iterator
from fractions import Fraction

from workings.core.exact import rounded
from workings.core.fixes import Fix
from workings.core.remarks import Doubt
from workings.core.sheet import Sheet
from workings.core.wording import counted, listed, quoted
from workings.savings.ledger import Account
from workings.savings.months import first_day, label, month_of
from workings.savings.tally import SPENDING, Tally, by_category, total_of

_FIRST_DAYS = 3  # a ledger that starts by then has missed too little of its month to mention
_LAST_DAYS = 25
_NOT_REAL_MONEY = re.compile("balance adjustment|starting balance", re.IGNORECASE)


def add_warnings(tally: Tally, sheet: Sheet) -> None:
    for check in (_coverage, _guessed_roles, _uncategorized, _categories, _adjustments, _borrowing):
        sheet.doubts += check(tally)
    if 0 < len(tally.months) < len(tally.asked):
        sheet.note(f"The ledger covers only {len(tally.months)} of the {len(tally.asked)} months asked for.")
    last = tally.last_day
    if last and not tally.ledger.is_live and month_of(last) in tally.months and last.day < _LAST_DAYS:
        sheet.note(f"The last transaction is on {last}, and its month is taken to be complete.")


def why_no_months(tally: Tally) -> str:
    if tally.first_day is None or tally.last_day is None:
        return "No budget account has a transaction before as_of."
    if month_of(tally.first_day) >= tally.asked.stop:
        return f"The ledger starts on {tally.first_day}, so it holds no complete month before as_of."
    return _where_data_ends(tally)


def _where_data_ends(tally: Tally) -> str:
    assert tally.last_day is not None
    fitting = first_day(month_of(tally.last_day) + 1)
    return f"The data ends on {tally.last_day}. Set as_of to {fitting} to measure the months up to then."


def _coverage(tally: Tally) -> Iterator[Doubt]:
    first, last = tally.first_day, tally.last_day
    if first and month_of(first) in tally.months and first.day > _FIRST_DAYS:
        yield Doubt(
            "partial_first_month", f"The ledger starts on {first}, so {label(month_of(first))} may be incomplete."
        )
    if last and not tally.ledger.is_live and month_of(last) < tally.asked[-1]:
        fix = Fix(
            f"Measure up to {label(month_of(last))}", {"as_of": str(first_day(month_of(last) + 1))}, suggested=True
        )
        yield Doubt("stale_data", f"{_where_data_ends(tally)} Later months are not counted.", [fix])


def _guessed_roles(tally: Tally) -> Iterator[Doubt]:
    if guessed := [account for account in tally.ledger.accounts if account.guessed]:
        guesses = [f"{quoted(account.name)} as {account.role}" for account in guessed]
        as_guessed = [{"name": account.name, "role": account.role} for account in guessed[:200]]
        yield Doubt(
            "account_role_guessed",
            f"The file gives no account types, so these are guesses: {listed(guesses)}. Money moved to an asset is "
            "saved and money moved to a debt is spent, and the lines within either are not counted. "
            "If a role is wrong, set it in accounts.",
            [Fix("These roles are right", add={"accounts": as_guessed}), *_other_roles(guessed[:4])],
        )


def _other_roles(accounts: list[Account]) -> Iterator[Fix]:
    for account in accounts:
        for role, kind in (("budget", "day-to-day money"), ("asset", "an investment"), ("debt", "a loan")):
            if role != account.role:
                yield Fix(f"{account.name} is {kind}", add={"accounts": [{"name": account.name, "role": role}]})


def _uncategorized(tally: Tally) -> Iterator[Doubt]:
    if not (count := len(list(tally.lines("uncategorized_in")))):
        return
    unknown, income = tally.total("uncategorized_in"), tally.total("income")
    saved = income + tally.total(*SPENDING)
    as_income = _percent(saved + unknown, income + unknown)
    either_way = (
        f"The rate is {_percent(saved, income)} without it, {as_income} if it is income, and "
        f"{_percent(saved + unknown, income)} if it is refunds."
        if income
        else f"If it is income, the rate is {as_income}."
    )
    yield Doubt(
        "uncategorized",
        f"Money in of {tally.written(unknown)} ({counted(count, 'line')}) has no category and is not counted. "
        + either_way,
    )


def _categories(tally: Tally) -> Iterator[Doubt]:
    if assumed := [line for line in tally.lines("income") if line.category and line.category.kind == "absent"]:
        yield Doubt(
            "no_categories",
            f"A file has no categories, so all its money in ({tally.written(total_of(assumed))}) counts as income, "
            "refunds and transfers from accounts that were not sent included.",
        )
    reversed_income, positive = Fraction(), {}
    for category, lines in by_category(tally.lines(*SPENDING)).items():
        if category and category.kind == "income":
            reversed_income += total_of(lines)
        elif category and (net := total_of(lines)) > 0:
            positive[category.name] = f"{quoted(category.name)} ({tally.written(net)})"
    if reversed_income:
        yield Doubt(
            "income_reversed",
            f"Money out of {tally.written(reversed_income)} has an income category. "
            "It counts as spending, not as less income.",
        )
    if positive:
        yield Doubt(
            "category_nets_positive",
            f"More came in than went out in {listed(list(positive.values()))}, which lowers spending. "
            "If it is income, name it in income_categories.",
            [Fix(f"{name} is income", add={"income_categories": [name]}) for name in list(positive)[:8]],
        )


def _adjustments(tally: Tally) -> Iterator[Doubt]:
    counted_lines = list(tally.lines("income", *SPENDING))
    payees = {payee for payee in {line.payee for line in counted_lines} if "balance adjustment" in payee.lower()}
    categories = {category for category in tally.ledger.categories if _NOT_REAL_MONEY.search(category.name)}
    if not payees and not categories:
        return
    if lines := [line for line in counted_lines if line.payee in payees or line.category in categories]:
        net = total_of(lines)
        yield Doubt(
            "balance_adjustment",
            f"Balance adjustments ({counted(len(lines), 'line')}) {'add' if net > 0 else 'take'} {tally.written(net)} "
            f"{'to' if net > 0 else 'from'} the amount saved. They may correct old records rather than be real money.",
        )


def _borrowing(tally: Tally) -> Iterator[Doubt]:
    if loans := [line for line in tally.lines("transfer") if line.transfer and line.transfer.role == "debt"]:
        yield Doubt(
            "loan_inflow",
            f"{tally.written(total_of(loans))} was borrowed from debt accounts. It is not income, yet both what it "
            "bought and its repayments count as spending.",
        )


def _percent(part: Fraction, whole: Fraction) -> str:
    return f"{rounded(100 * part / whole, 1)}%"
