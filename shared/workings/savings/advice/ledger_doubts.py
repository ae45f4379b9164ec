"""Warnings about anything in a ledger that may make its figures misleading."""

from collections.abc import Iterator
from fractions import Fraction

from workings.core.exact import rounded
from workings.core.fixes import Fix
from workings.core.remarks import ResultWarning
from workings.core.wording import counted, listed, quoted
from workings.savings.advice.corrections import Corrector
from workings.savings.calculators._tally import by_category, total_of
from workings.savings.interpret.placing import SPENDING
from workings.savings.interpret.roles import role_by_name
from workings.savings.ledger import NO_CATEGORIES, Account

_NOT_REAL_MONEY = ("balance adjustment", "starting balance")


def ledger_doubts(corrector: Corrector) -> Iterator[ResultWarning]:
    for find in (_guessed_roles, _uncategorized, _no_categories, _categories, _adjustments, _borrowing):
        yield from find(corrector)


def _guessed_roles(corrector: Corrector) -> Iterator[ResultWarning]:
    tally = corrector.tally
    if guessed := [account for account in tally.ledger.accounts if account.guessed]:
        guesses = [f"{quoted(account.name)} as {account.role}" for account in guessed]
        as_guessed = [{"name": account.name, "role": account.role} for account in guessed[:200]]
        yield ResultWarning(
            "account_role_guessed",
            f"The file gives no account types, so these are guesses: {listed(guesses)}. Money moved to an asset is "
            "saved and money moved to a debt is spent, and the lines within either are not counted. "
            "If a role is wrong, set it in accounts.",
            [
                *_roles_by_name(guessed),
                Fix("These roles are right", add={"accounts": as_guessed}),
                *_other_roles(guessed[:4]),
            ],
        )


def _roles_by_name(accounts: list[Account]) -> Iterator[Fix]:
    """For accounts that were left in the budget, though they are named like a loan or an investment."""
    roles = {each.name: role for each in accounts[:200] if each.role == "budget" and (role := role_by_name(each))}
    if roles:
        label = "Count " + listed([f"{quoted(name)} as {role}" for name, role in roles.items()])
        yield Fix(
            label, add={"accounts": [{"name": name, "role": role} for name, role in roles.items()]}, suggested=True
        )


def _other_roles(accounts: list[Account]) -> Iterator[Fix]:
    for account in accounts:
        for role, kind in (("budget", "day-to-day money"), ("asset", "an investment"), ("debt", "a loan")):
            if role != account.role:
                yield Fix(f"{account.name} is {kind}", add={"accounts": [{"name": account.name, "role": role}]})


def _uncategorized(corrector: Corrector) -> Iterator[ResultWarning]:
    tally = corrector.tally
    if not (lines := list(tally.lines("uncategorized_in"))):
        return
    unknown, income = tally.total("uncategorized_in"), tally.total("income")
    saved = income + tally.total(*SPENDING)
    as_income = _percent(saved + unknown, income + unknown)
    either_way = (
        f"The rate is {_percent(saved, income)} without it, {as_income} if it is income, and "
        f"{_percent(saved + unknown, income)} if it is refunds."
        if income > 0
        else f"If it is income, the rate is {as_income}."
    )
    yield ResultWarning(
        "uncategorized",
        f"Money in of {tally.written(unknown)} ({counted(len(lines), 'line')}) has no category and is not counted. "
        + either_way,
        [*corrector.fixes("It is income", (lines, "income")), *corrector.fixes("It is refunds", (lines, "spending"))],
    )


def _no_categories(corrector: Corrector) -> Iterator[ResultWarning]:
    tally = corrector.tally
    if assumed := [line for line in tally.lines("income") if line.category is NO_CATEGORIES and not line.treat_as]:
        yield ResultWarning(
            "no_categories",
            f"A file has no categories, so its money in ({tally.written(total_of(assumed))}) counts as income, refunds "
            "and transfers from accounts that were not sent included. Money moved to savings counts as spending until "
            "a rule says otherwise: go through the payees and any suggestions.",
            corrector.fixes("All of that money in is income", (assumed, "income")),
        )


def _categories(corrector: Corrector) -> Iterator[ResultWarning]:
    tally = corrector.tally
    reversals, positive = [], {}
    for category, lines in by_category(line for line in tally.lines(*SPENDING) if not line.treat_as).items():
        if category and category.kind == "income":
            reversals += lines
        elif category and (net := total_of(lines)) > 0:
            positive[category.name] = f"{quoted(category.name)} ({tally.written(net)})"
    if reversals:
        yield ResultWarning(
            "income_reversed",
            f"Money out of {tally.written(total_of(reversals))} has an income category. "
            "It counts as spending, not as less income.",
            [
                *corrector.fixes("It is less income", (reversals, "income")),
                *corrector.fixes("It is spending", (reversals, "spending")),
            ],
        )
    if positive:
        yield ResultWarning(
            "category_nets_positive",
            f"More came in than went out in {listed(list(positive.values()))}, which lowers spending. "
            "If it is income, name it in income_categories.",
            [Fix(f"{name} is income", add={"income_categories": [name]}) for name in list(positive)[:8]],
        )


def _adjustments(corrector: Corrector) -> Iterator[ResultWarning]:
    tally = corrector.tally
    counted_lines = [line for line in tally.lines("income", *SPENDING) if not line.treat_as]
    payees = {payee for payee in {line.payee for line in counted_lines} if "balance adjustment" in payee.lower()}
    categories = {
        each for each in tally.ledger.categories if any(name in each.name.lower() for name in _NOT_REAL_MONEY)
    }
    if not payees and not categories:
        return
    if lines := [line for line in counted_lines if line.payee in payees or line.category in categories]:
        net = total_of(lines)
        yield ResultWarning(
            "balance_adjustment",
            f"Balance adjustments ({counted(len(lines), 'line')}) {'add' if net > 0 else 'take'} {tally.written(net)} "
            f"{'to' if net > 0 else 'from'} the amount saved. They may correct old records rather than be real money.",
            corrector.fixes("Leave them out", (lines, "excluded")),
        )


def _borrowing(corrector: Corrector) -> Iterator[ResultWarning]:
    tally = corrector.tally
    if loans := [line for line in tally.lines("transfer") if line.transfer and line.transfer.role == "debt"]:
        yield ResultWarning(
            "loan_inflow",
            f"{tally.written(total_of(loans))} was borrowed from debt accounts. It is not income, yet both what it "
            "bought and its repayments count as spending.",
            corrector.fixes("Count only the repayments", (loans, "spending")),
        )


def _percent(part: Fraction, whole: Fraction) -> str:
    return f"{rounded(100 * part / whole, 1)}%" if whole > 0 else "null"
