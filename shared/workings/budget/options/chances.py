"""Draws each uncertain amount from its triangle, and reads the chances off the NPVs that result.

An NPV is linear in each amount, so a draw only adds to it. The draws use `random()`, which Python keeps the same for a
seed, and only arithmetic that IEEE 754 fixes to the last bit.
"""

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Sequence
from fractions import Fraction
from itertools import compress
from math import sqrt
from operator import add, eq
from random import Random

from workings.budget.options.flows import WorkedOption
from workings.budget.options.inputs import VIEWS, OptionLine, Options, ViewName, Views
from workings.core.sheet import Sheet

_HALF_A_CENT = 0.005  # an NPV nearer to 0 than this is neither a loss nor a win


def work_out_chances(inputs: Options, worked: Sequence[WorkedOption]) -> None:
    drawn = [_drawn_npvs(each, inputs) for each in worked]
    for view in VIEWS:
        columns = [npvs[view] for npvs in drawn]
        for each, npvs, wins in zip(worked, columns, _wins(columns), strict=True):
            _state(each.views[view], sorted(npvs), wins, any(line.is_uncertain for line in each.option.lines))


def _drawn_npvs(worked: WorkedOption, inputs: Options) -> dict[ViewName, list[float]]:
    changes: dict[Views, list[float]] = defaultdict(lambda: [0.0] * inputs.draws)  # by the views that they count in
    for line, part in worked.lines:
        if line.is_uncertain:
            # Each has its own stream, so adding a line leaves the others' draws as they were.
            stream = ("driver", line.driver.casefold()) if line.driver else (worked.option.name, line.name)
            chance = Random("\0".join([str(inputs.seed), *stream]))
            per_unit = float(part.values["value_of_one"] * part.values["discounted_occurrences"])
            changes[line.views] = _with_draws(changes[line.views], line, per_unit, chance)
    npvs = {view: [float(worked.views[view].values["npv"])] * inputs.draws for view in VIEWS}
    for views, change in changes.items():
        npvs |= {view: list(map(add, npvs[view], change)) for view in VIEWS if views in (view, "both")}
    return npvs


def _with_draws(totals: list[float], line: OptionLine, per_unit: float, chance: Random) -> list[float]:
    """Add how far each draw moves the NPV, by the inverse of the triangle's distribution."""
    low, high = line.ends
    peak = float((line.amount - low) / (high - low))
    at_low, at_high, width = (per_unit * float(gap) for gap in (low - line.amount, high - line.amount, high - low))
    rise, fall, draw = width * sqrt(peak), width * sqrt(1 - peak), chance.random
    return [
        total + (at_low + rise * sqrt(share) if (share := draw()) < peak else at_high - fall * sqrt(1.0 - share))
        for total in totals
    ]


def _wins(columns: list[list[float]]) -> list[Fraction]:
    """Return the number of draws in which each option beats the others and doing nothing. A tie is shared."""
    best = list(map(max, [_HALF_A_CENT] * len(columns[0]), *columns))
    is_best = [list(map(eq, column, best)) for column in columns]
    tied = list(map(sum, zip(*is_best, strict=True)))
    counts = (Counter(compress(tied, column)) for column in is_best)
    return [sum((Fraction(draws, ways) for ways, draws in count.items()), Fraction()) for count in counts]


def _state(view: Sheet, npvs: list[float], wins: Fraction, has_range: bool) -> None:
    is_certain = npvs[0] == npvs[-1] == float(view.values["npv"])
    for percent in (10, 50, 90):
        row, part = divmod(percent * (len(npvs) - 1), 100)
        below, above = Fraction(npvs[row]), Fraction(npvs[min(row + 1, len(npvs) - 1)])
        value = view.values["npv"] if is_certain else below + (above - below) * part / 100
        view.state(f"npv_p{percent}", f"the NPV that {percent}% of the draws are below", value)
    losses, words = bisect_left(npvs, -_HALF_A_CENT), "the share of draws with an NPV below 0"
    if has_range:
        view.state("loss_chance_percent", words, Fraction(100 * losses, len(npvs)))
    else:
        view.omit("loss_chance_percent", words, "No line has a range, so the chance of a loss is not known.")
    view.state("best_chance_percent", "the share of draws in which it is best", 100 * wins / len(npvs))
