"""Works out which option wins in a view, and the amounts at which that would change."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import Annotated

from typing_extensions import TypedDict

from workings.budget.options.flows import WorkedOption
from workings.budget.options.inputs import LARGEST_AMOUNT, OptionLine, ViewName
from workings.core.exact import as_json
from workings.core.fields import about
from workings.core.sheet import Sheet

_SWITCH_POINTS = 5  # in each view
_Candidate = tuple[tuple[bool, Fraction], WorkedOption, OptionLine, Sheet]  # first, how far it is


class SwitchPoint(TypedDict):
    view: Annotated[ViewName, about("View")]
    option: Annotated[str, about("Option")]
    line: Annotated[str, about("Line")]
    current_amount: Annotated[float, about("Amount now")]
    amount: Annotated[float, about("Amount at a tie", "With all else unchanged.")]
    is_within_range: Annotated[bool, about("Within its range")]
    winner_beyond: Annotated[str | None, about("Winner beyond it", "None where doing nothing wins.")]


def work_out_best(best: Sheet, view: ViewName, worked: Sequence[WorkedOption]) -> None:
    """Work out the winner of a view. The first of equals wins, and a gain of under half a cent is none."""
    npvs = [each.views[view].term("npv") for each in worked]
    best.use(npvs=npvs, **{f"npv_{index}": npv for index, npv in enumerate(npvs)})
    best.use(**{f"name_{index}": each.sheet.term("name") for index, each in enumerate(worked)})
    best.step(f"highest_{view}_npv", "highest(npvs)")
    rivals = "".join(f"name_{index} if npv_{index} == highest_{view}_npv else " for index in range(len(worked) - 1))
    nothing = f"In the {view} view no option has an NPV above 0, so doing nothing wins."
    formula, words = f"{rivals}name_{len(worked) - 1}", "the option with the highest NPV, if above 0"
    best.step(view, formula, unless={f"highest_{view}_npv * 200 < 1": nothing}, words=words)


def switch_points(view: ViewName, worked: Sequence[WorkedOption], start: int, sheet: Sheet) -> list[SwitchPoint]:
    """Return those within a line's own range, and then those nearest to its amount. `start` numbers the first."""
    nearest = sorted(_candidates(view, worked), key=lambda candidate: candidate[0])[:_SWITCH_POINTS]
    points: list[SwitchPoint] = []
    for number, ((is_outside, _), each, line, line_sheet) in enumerate(nearest, start):
        rivals = [other for other in worked if other is not each]
        operands = {name: line_sheet.term(name) for name in ("value_of_one", "discounted_occurrences")}
        part = sheet.section(f"switch_points.{number}", f"{each.option.name}: {line.name}", **operands)
        part.use(current_amount=line_sheet.term("amount"))
        part.use(npv=each.views[view].term("npv"), rivals=[other.views[view].term("npv") for other in rivals])
        part.step("npv_to_match", "max(0, highest(rivals))", words="the best NPV of the others and of doing nothing")
        per_unit = "value_of_one * discounted_occurrences"
        places = min(12, len(str(abs(int(_per_unit(line_sheet))))) + 3)  # enough to tie to the cent
        no_effect = {f"{per_unit} == 0": "The line adds nothing to the NPV."}
        part.step("amount", f"current_amount + (npv_to_match - npv) / ({per_unit})", places, unless=no_effect)
        part.report("current_amount", line_sheet.term("amount"))
        rival = next((other for other in rivals if 0 < _npv(other, view) == part.values["npv_to_match"]), None)
        winner = each if _npv(each, view) < part.values["npv_to_match"] else rival
        place = {"view": view, "option": each.option.name, "line": line.name, "current_amount": as_json(line.amount)}
        beyond = winner.option.name if winner else None
        points.append(part.shown_as(SwitchPoint, **place, is_within_range=not is_outside, winner_beyond=beyond))
        if not winner:
            sheet.missing[f"switch_points.{number}.winner_beyond"] = "Beyond it, doing nothing wins."
    return points


def _candidates(view: ViewName, worked: Sequence[WorkedOption]) -> Iterator[_Candidate]:
    for each in worked:
        gap = max([Fraction(0), *(_npv(other, view) for other in worked if other is not each)]) - _npv(each, view)
        for line, part in each.lines_in(view):
            if _per_unit(part) and 0 <= (amount := line.amount + gap / _per_unit(part)) <= LARGEST_AMOUNT:
                low, high = line.ends
                distance = abs(amount - line.amount) / (line.amount or Fraction(1, LARGEST_AMOUNT))
                yield (not low <= amount <= high, distance), each, line, part


def _npv(option: WorkedOption, view: ViewName) -> Fraction:
    return Fraction(option.views[view].values["npv"])


def _per_unit(line: Sheet) -> Fraction:
    return Fraction(line.values["value_of_one"] * line.values["discounted_occurrences"])
