"""Decides whether a file's positive amounts are money in or, as on many cards' statements, money out."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from workings.core.decision import Clue, Decision, Evidence
from workings.core.grouping import by_key
from workings.core.remarks import Fix, Remarks
from workings.core.wording import listed
from workings.savings.interpret.judgement import are_most, tagged
from workings.savings.interpret.meanings import PURCHASES_TO_A_PAYMENT
from workings.savings.interpret.transfers import GAPS, SLOW_GAPS, is_worded
from workings.savings.ledger import Line, Reading
from workings.savings.wording import Wordings

KEEP, REVERSE = 1, -1
_WAYS = {KEEP: "money in", REVERSE: "money out"}
_ONE_SHOP_IN = 5  # few shops say their trade, so one name in so many marks a list of purchases
_SAMPLE = 300  # lines of a file, which are enough to show whom it pays
_REPEATS = 3  # two purchases may be equal by chance
_SHOPS = ("trade", "by_card")


def settle_signs(files: Sequence[Reading], wordings: Wordings, remarks: Remarks) -> None:
    """Reverse the amounts of each file that needs it. Files that are decided alike share a warning."""
    clues = {file: list(_own_clues(file, wordings)) for file in files if file.signs and file.lines}
    for _ in range(2):  # a file that others settled may settle one more, as another month of the same card
        if unclear := [file for file in clues if not _is_clear(file, clues[file])]:
            known = {x: _decided(x, clues[x]).choice if x in clues else KEEP for x in files if x not in unclear}
            others = _OtherFiles(known, wordings)
            clues |= {file: list(dict.fromkeys([*others.clues(file), *clues[file]])) for file in unclear}
    decisions = {file: _decided(file, clues[file]) for file in clues}
    for (sign, is_open), group in by_key(((x.choice, bool(x.rivals)), file) for file, x in decisions.items()).items():
        for file in group if sign == REVERSE else ():
            _reverse(file)
        if is_open or sign == REVERSE:
            _warn(group, decisions[group[0]], remarks)


def looks_reversed(file: Reading, wordings: Wordings) -> bool:
    """Return true if the patterns in a file's lines speak against the signs that it was given."""
    return {sign for sign, clue in _own_clues(file, wordings) if clue.evidence is Evidence.PATTERN} == {REVERSE}


def _is_clear(file: Reading, clues: list[tuple[int, Clue]]) -> bool:
    """Return true if our patterns agree. A card's balance fits either sign, so to reverse against one takes two."""
    signs = [sign for sign, clue in clues if clue.evidence is Evidence.PATTERN]
    return len(set(signs)) == 1 and (signs[0] == KEEP or len(signs) > len(file.signs[0].clues))


def _decided(file: Reading, clues: list[tuple[int, Clue]]) -> Decision[int]:
    """Add our clues to the reader's. Of equal candidates, the one that has the first of ours is taken."""
    first = clues[0][0] if clues else KEEP
    return Decision(
        replace(each, clues=[*each.clues, *(clue for sign, clue in clues if sign == each.value)])
        for each in sorted(file.signs, key=lambda candidate: candidate.value != first)
    )


def _own_clues(file: Reading, wordings: Wordings) -> Iterator[tuple[int, Clue]]:
    lines = [line for line in file.lines[:_SAMPLE] if line.account.role == "budget"]
    positive, negative = [x for x in lines if x.amount > 0], [x for x in lines if x.amount < 0]
    if len(negative) > max(len(positive), PURCHASES_TO_A_PAYMENT):
        yield KEEP, Clue(Evidence.PATTERN)
        return
    yield from _agreed(lines, _is_worded_as_arrival, "what is paid in has the other sign")
    shops, bills = len(tagged(positive, *_SHOPS)), list(filter(wordings.names, tagged(negative, *_SHOPS)))
    if are_at_shops := shops > 1 + 2 * len(bills) and _ONE_SHOP_IN * shops >= len(positive):
        yield REVERSE, Clue(Evidence.PATTERN, "they are at shops")
    elif are_most(bills, negative):
        yield KEEP, Clue(Evidence.WORDING)
    if are_most(tagged(positive, "income", "loan", "transfer", "own_account", "person", "saving"), positive):
        yield KEEP, Clue(Evidence.WORDING)
    elif file.may_be_card or any("card" in wordings.of(heading).tags for heading in file.headings[:_SAMPLE]):
        yield REVERSE, Clue(Evidence.WORDING, "it has the headings of a card's statement")
    elif _are_like_purchases(positive) and len(_strangers(negative, positive, wordings)) < 2:
        yield REVERSE, Clue(Evidence.WORDING, "they look like a card's purchases")
        is_specified = any(each.clues for each in file.signs[:1])
        if not (are_at_shops or is_specified or tagged(negative, "payment", "card_paid", "refund")):
            yield KEEP, Clue(Evidence.WORDING)  # so are a small business's takings
    elif not are_at_shops:
        yield KEEP, Clue(Evidence.DEFAULT)


def _is_worded_as_arrival(line: Line) -> int:
    return bool(line.tags & {"pay", "card_paid"} or (line.category and line.category.kind == "income"))


def _agreed(lines: list[Line], direction: Callable[[Line], int], reason: str) -> Iterator[tuple[int, Clue]]:
    """Yield the sign on which two in three of the lines agree, of those whose direction is known to be 1 or -1."""
    votes = Counter(KEEP if known * line.amount > 0 else REVERSE for line in lines if (known := direction(line)))
    yield from ((sign, Clue(Evidence.PATTERN, reason)) for sign in votes if votes[sign] >= 2 * votes[-sign])


def _are_like_purchases(lines: list[Line]) -> bool:
    """Return true if most of the money is in amounts that do not repeat."""
    counts = Counter(line.amount for line in lines)
    return len(lines) > 1 and are_most((line for line in lines if counts[line.amount] < _REPEATS), lines)


def _strangers(lines: list[Line], others: list[Line], wordings: Wordings) -> set[tuple[str, ...]]:
    """Return the names that only the first lines have. On a card that is its payment's; a bank account has many."""
    names = {wordings.names(line) for line in lines if "refund" not in line.tags}
    return names.difference(map(wordings.names, others)) if len(names) > 1 else names


class _OtherFiles:
    """The money that goes out of the files whose sign is known may settle another's."""

    def __init__(self, signs: dict[Reading, int], wordings: Wordings) -> None:
        outs = [line for file, sign in signs.items() for line in file.lines if sign * line.amount < 0]
        self._outs = {(line.size, line.day.toordinal()): line for line in outs if line.tags.isdisjoint(_SHOPS)}
        self._shops = {wordings.names(line)[:1] for line in outs[:: 1 + len(outs) // _SAMPLE**2]} - {()}
        self._wordings = wordings

    def clues(self, file: Reading) -> Iterator[tuple[int, Clue]]:
        lines = file.lines[:_SAMPLE]
        positive = [line for line in lines if line.amount > 0]
        are_purchases = _are_like_purchases(positive) and not are_most(filter(is_worded, positive), positive)
        purchases = set(positive if are_purchases else ())
        if are_most((line for line in purchases if self._wordings.names(line)[:1] in self._shops), purchases):
            yield REVERSE, Clue(Evidence.PATTERN, "the same payees are paid in another file")
        others = [line for line in lines if line not in purchases]
        yield from _agreed(others, self._was_sent, "its other amounts were paid from another account")

    def _was_sent(self, line: Line) -> int:
        outs = filter(None, (self._outs.get((line.size, line.day.toordinal() - gap)) for gap in (*GAPS, *SLOW_GAPS)))
        return any(is_worded(out) or out.payee != line.payee for out in outs)  # partners may pay the same rent


def _reverse(file: Reading) -> None:
    for line in file.lines:
        line.amount = -line.amount
        line.balance = line.balance and -line.balance
    file.summary["money_in"], file.summary["money_out"] = file.summary["money_out"], file.summary["money_in"]
    file.may_be_card = True


def _warn(files: list[Reading], decision: Decision[int], remarks: Remarks) -> None:
    def fix(sign: int, some: list[Reading]) -> Fix:
        fixes = (each.fix for file in some for each in file.signs if each.value == sign and each.fix)
        label = f"Positive amounts in {listed([file.name for file in some], at_most=3)} are {_WAYS[sign]}"
        return Fix(label, add={"file_options": [entry for each in fixes for entry in each.add["file_options"]]})

    fixes = [fix(-decision.choice, files), *([fix(decision.choice, files)] if decision.rivals else [])]
    fixes += [fix(-decision.choice, [file]) for file in files if 1 < len(files) < 5]
    names = listed([file.name for file in files], at_most=3)
    message = f"Positive amounts in {names} were taken as {_WAYS[decision.choice]}{decision.because}."
    message += " Nothing proves it." if decision.rivals else ""
    remarks.warn("outflow_sign_assumed", message, fixes, "open" if decision.rivals else "assumed")
