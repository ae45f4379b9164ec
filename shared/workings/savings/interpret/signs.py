"""Decides whether a file's positive amounts are money in or, as on many cards' statements, money out."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from statistics import median_low

from workings.core.decision import Clue, Decision, Evidence
from workings.core.exact import Exact
from workings.core.fixes import Fix
from workings.core.remarks import Remarks
from workings.core.wording import listed
from workings.savings.interpret.judgement import are_most, tagged
from workings.savings.ledger import Line, Reading
from workings.savings.wording import Wordings

KEEP, REVERSE = 1, -1
_PURCHASES_TO_A_PAYMENT = 3  # a card has at least so many, where an account that is paid into has the opposite
_ONE_SHOP_IN = 5  # few shops say their trade, so one name in so many marks a list of purchases
_DAYS_TO_ARRIVE = 20  # the longest that a payment takes to show on its other side
_SAMPLE = 300  # lines of a file, which are enough to show whom it pays
_SAME_AMOUNTS_TRIED = 20  # keeps the search for a payment's other side linear


def settle_signs(files: Sequence[Reading], wordings: Wordings, remarks: Remarks) -> None:
    """Reverse the amounts of each file that needs it. Files that are decided alike share a warning."""
    unsettled = [file for file in files if file.signs and file.lines]
    decisions = {file: _decided(file, _own_clues(file, wordings)) for file in unsettled}
    others = _OtherFiles({file: decisions.get(file) for file in files}, wordings)
    alike = defaultdict(list)
    for file, decision in decisions.items():
        if decision.rivals and (clues := others.clues(file)):
            decision = _decided(file, [*_own_clues(file, wordings), *clues])
        if decision.rivals or decision.choice == REVERSE:
            alike[decision.choice, bool(decision.rivals)].append((file, decision))
    for (sign, _), group in alike.items():
        for file, _ in group if sign == REVERSE else ():
            _reverse(file)
        _warn(group, remarks)


def _decided(file: Reading, clues: Iterator[tuple[int, Clue]] | list[tuple[int, Clue]]) -> Decision[int]:
    """Of equal candidates, the one that has the first clue is taken."""
    ours: dict[int, list[Clue]] = defaultdict(list)
    for sign, clue in clues:
        ours[sign].append(clue)
    first = next(iter(ours), KEEP)
    candidates = sorted(file.signs, key=lambda candidate: candidate.value != first)
    return Decision(
        replace(each, clues=[*(x for x in each.clues if x.evidence < Evidence.DEFAULT), *ours[each.value]])
        for each in candidates
    )


def _own_clues(file: Reading, wordings: Wordings) -> Iterator[tuple[int, Clue]]:
    lines = [line for line in file.lines if line.amount and line.account.role == "budget"]
    positive, negative = [x for x in lines if x.amount > 0], [x for x in lines if x.amount < 0]
    if len(positive) < len(negative) or not positive or are_most(_arrivals(positive), positive):
        yield KEEP, Clue(Evidence.PATTERN)
    elif are_most(tagged(negative, "card_paid", "pay"), negative):
        yield REVERSE, Clue(Evidence.PATTERN, "its pay or its card's payments are negative")
        yield REVERSE, Clue(Evidence.PATTERN, "most of its amounts are positive")
    elif are_most(tagged(negative, "trade", "by_card"), negative) and not tagged(positive, "trade"):
        yield KEEP, Clue(Evidence.PATTERN)
    elif _ONE_SHOP_IN * len(tagged(positive, "trade", "by_card")) >= len(positive) > _PURCHASES_TO_A_PAYMENT:
        yield REVERSE, Clue(Evidence.PATTERN, "they are at shops")
    elif is_called_card(file, lines[0], wordings):
        yield REVERSE, Clue(Evidence.WORDING, "it looks like a card's statement")
    elif _look_like_purchases(positive, negative, wordings):
        yield REVERSE, Clue(Evidence.WORDING, "they look like purchases")
        yield KEEP, Clue(Evidence.WORDING)
    elif negative and len(positive) < _PURCHASES_TO_A_PAYMENT * len(negative):
        yield KEEP, Clue(Evidence.DEFAULT)


def _arrivals(lines: list[Line]) -> list[Line]:
    """Return the lines that are worded or filed as money in usually is."""
    worded = set(tagged(lines, "pay", "income", "loan", "card_paid", "transfer", "own_account", "person"))
    return [x for x in lines if x in worded or x.transfer or (x.category and x.category.kind == "income")]


def is_called_card(file: Reading, line: Line, wordings: Wordings) -> bool:
    texts = (line.account.name.rpartition("/")[2], *file.headings[:60])
    return line.account.stated_type == "card" or any(
        wordings.of(text).tags & {"card", "by_card"} == {"card"} for text in texts
    )


def _look_like_purchases(positive: list[Line], negative: list[Line], wordings: Wordings) -> bool:
    """Return true for many small and varied amounts, beside a few negative ones from one place or the shops."""
    is_varied = 2 * len({line.amount for line in positive}) > len(positive)
    if not negative or not is_varied:
        return is_varied
    if are_most(tagged(negative, "payment", "refund"), negative):
        return len(positive) >= 2 * len(negative)
    strangers = set(map(wordings.names, negative[:_SAMPLE])).difference(map(wordings.names, positive[:_SAMPLE]))
    is_small = not strangers or median_low(x.amount for x in positive) < max(-x.amount for x in negative)
    return is_small and len(strangers) < 2 and len(positive) >= _PURCHASES_TO_A_PAYMENT * len(negative)


class _OtherFiles:
    """The money that goes out of the files whose sign is known may settle another's."""

    def __init__(self, decisions: dict[Reading, Decision[int] | None], wordings: Wordings) -> None:
        self._signs = {
            file: each.choice if each else KEEP for file, each in decisions.items() if not each or not each.rivals
        }
        self._wordings = wordings

    @cached_property
    def _outs(self) -> dict[Exact, list[Line]]:
        outs = defaultdict(list)
        for file, sign in self._signs.items():
            for line in (line for line in file.lines if sign * line.amount < 0):
                outs[line.size].append(line)
        return outs

    @cached_property
    def _shops(self) -> set[tuple[str, ...]]:
        outs = (x for file, sign in self._signs.items() for x in file.lines[:_SAMPLE] if sign * x.amount < 0)
        return {self._wordings.names(line)[:1] for line in outs} - {()}

    def _was_sent(self, line: Line) -> bool:
        outs = self._outs.get(line.size, [])[:_SAME_AMOUNTS_TRIED]
        return any(abs((line.day - out.day).days) <= _DAYS_TO_ARRIVE for out in outs)

    def clues(self, file: Reading) -> list[tuple[int, Clue]]:
        positive, negative = ([x for x in file.lines[:_SAMPLE] if sign * x.amount > 0] for sign in (1, -1))
        if are_most((line for line in positive if self._wordings.names(line)[:1] in self._shops), positive):
            return [(REVERSE, Clue(Evidence.PATTERN, "the same payees are paid in another file"))]
        if are_most(filter(self._was_sent, positive), positive):
            return [(KEEP, Clue(Evidence.PATTERN))]
        if are_most(filter(self._was_sent, negative), negative):
            return [(REVERSE, Clue(Evidence.PATTERN, "its negative amounts were paid from another account"))]
        return []


def _reverse(file: Reading) -> None:
    for line in file.lines:
        line.amount = -line.amount
        line.balance = line.balance and -line.balance
    file.summary["money_in"], file.summary["money_out"] = file.summary["money_out"], file.summary["money_in"]
    file.may_be_card = True


def _warn(group: list[tuple[Reading, Decision[int]]], remarks: Remarks) -> None:
    names, decision = listed([file.name for file, _ in group], at_most=3), group[0][1]
    ways = {KEEP: "money in", REVERSE: "money out"}

    def fix(sign: int, files: Sequence[Reading]) -> Fix:
        fixes = (each.fix for file in files for each in file.signs if each.value == sign and each.fix)
        options = [entry for each in fixes for entry in each.add["file_options"]]
        where = listed([file.name for file in files], at_most=3)
        return Fix(f"Positive amounts in {where} are {ways[sign]}", add={"file_options": options})

    files = [file for file, _ in group]
    fixes = [fix(-decision.choice, files), *([fix(decision.choice, files)] if decision.rivals else [])]
    fixes += [fix(-decision.choice, [file]) for file in files if 1 < len(files) < 5]
    message = f"Positive amounts in {names} were taken as {ways[decision.choice]}{decision.because}."
    message += " Nothing proves it, and a card's statement often has its purchases positive." if decision.rivals else ""
    remarks.warn("outflow_sign_assumed", message, fixes, "open" if decision.rivals else "assumed")
