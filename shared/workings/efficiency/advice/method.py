"""The caller, or else the statements, decide the period, the basis of the ratios and what the payables are for."""

from collections.abc import Sequence
from typing import TypeVar

from workings.core.decision import Candidate, Clue, Decision, Evidence
from workings.core.errors import InvalidInput
from workings.core.remarks import Fix, Remarks
from workings.core.wording import fold, listed, number, quoted
from workings.efficiency.arithmetic.period_ratios import NOT_BOUGHT, PeriodRatios
from workings.efficiency.inputs import ComparisonInputs, ReportInputs
from workings.efficiency.periods import Period, PeriodFigures, has_balances, has_flows
from workings.efficiency.ratios import DPO

Inputs = TypeVar("Inputs", ReportInputs, ComparisonInputs)

_SMALL_SHARE = 1 / 3  # of all costs; makers and sellers of goods, even of drugs and drinks, spend more on them
_TOKEN_SHARE = 1 / 10  # under it, the other costs are the better measure even with pay among them
_SMALLEST_MOVE = 0.02  # of DPO; a doubt that moves it less does not make an answer provisional
_OFFERED = 4  # periods, in a refusal
_AGAINST = {"cost_of_sales": "cost of sales alone", "all_costs": "cost of sales and operating expenses"}


def periods_called(wanted: str | None, field: str, periods: Sequence[Period], hint: str = "") -> list[Period]:
    """Return the periods with that label or end, or all if none is wanted. A refusal offers the year's latest."""
    if found := [each for each in periods if not wanted or fold(wanted) in (fold(each.label), str(each.end))]:
        return found
    labels = [each.label for each in reversed(periods)]
    of_that_year = [each.label for each in reversed(periods) if str(each.anchor.year) in str(wanted)]
    reason = f"No period is called {quoted(str(wanted))}. There are {listed(list(map(quoted, labels)))}.{hint}"
    fixes = [Fix(f"Use {label}", {field: label}) for label in (of_that_year or labels)[:_OFFERED]]
    raise InvalidInput.at(field, reason, fixes=fixes)


def with_basis(inputs: Inputs, periods: Sequence[Period], remarks: Remarks) -> Inputs:
    """Return the inputs with closing balances as their basis, if no period has the opening ones for an average."""
    whole = [period for period in periods if has_flows(period) and has_balances(period.figures)]
    lacking = [period for period in whole if not has_balances(period.opening)]
    if inputs.basis == "ending" or not whole or len(lacking) < len(whole):
        return inputs
    if "basis" in inputs.model_fields_set:
        message = "An average needs the balances with which each period opens, and none has them."
        remarks.warn("no_opening_balance", message, [Fix("Use closing balances", {"basis": "ending"})], "open")
        return inputs
    message = "No period has its opening balances, so closing ones were used in place of averages."
    remarks.warn("no_opening_balance", message, [Fix("Use averages only", {"basis": "average"})], "assumed")
    return inputs.model_copy(update={"basis": "ending"})


class Payables:
    """Payables are for goods, unless cost of sales is a small part of the costs of the last year's `periods`."""

    def __init__(self, periods: Sequence[Period], chosen: str | None) -> None:
        known = [period for period in periods if "operating_expenses" in period.figures]
        year = [period.figures for period in known if (known[-1].anchor - period.anchor).days < 360]
        clues: dict[str, list[Clue]] = {name: [] for name in _AGAINST}
        if chosen:
            clues[chosen].append(Clue(Evidence.CALLER))
        elif year and (share := _share_of_goods(year)) < _SMALL_SHARE:
            reason = f"cost of sales is only {share:.0%} of the costs"
            clues["all_costs"].append(Clue(Evidence.PATTERN, reason))
            if share and _amount(year[-1], "inventory") > 0:
                clues["cost_of_sales"].append(Clue(Evidence.PATTERN, f"the firm holds stock, though {reason}"))
            elif share >= _TOKEN_SHARE and "pay" not in year[-1]:
                clues["cost_of_sales"].append(Clue(Evidence.PATTERN, f"the other costs may be pay, though {reason}"))
        self._decision = Decision(
            Candidate(name, clues[name], Fix(f"Measure DPO against {words}", {"payables_against": name}))
            for name, words in _AGAINST.items()
        )
        self.against = self._decision.choice

    def warn(self, worked: PeriodRatios, remarks: Remarks) -> None:
        """Say what DPO was measured against, and what it would be against the other costs."""
        if not self._decision.chosen.clues or DPO not in worked.values:
            return
        figures, days = worked.period.figures, float(worked.values[DPO])
        goods = _amount(figures, "cogs")
        bought = goods + _amount(figures, "operating_expenses") - sum(_amount(figures, item) for item in NOT_BOUGHT)
        other, other_costs = ("cost_of_sales", goods) if self.against == "all_costs" else ("all_costs", bought)
        if not goods and self.against == "all_costs":  # there is no other way to measure it
            remarks.note("With no cost of sales, DPO is against operating expenses, less any pay and depreciation.")
            return
        message = f"DPO was measured against {_AGAINST[self.against]}{self._decision.because}."
        otherwise = days * float(worked.flow("purchases").value) / other_costs if other_costs > 0 else 0
        if otherwise:
            instead = f"{number(round(otherwise, 1))} days, not {number(round(days, 1))}"
            message += f" Against {_AGAINST[other]}, it is {instead}."
        matters = abs(otherwise - days) > _SMALLEST_MOVE * days
        remarks.warnings += self._decision.warnings("payables_not_for_goods", message, matters=matters)


def _share_of_goods(year: Sequence[PeriodFigures]) -> float:
    """Return cost of sales over all costs. Stated purchases, or an unread cost beside possible stock, leave it at 1."""
    last = year[-1]
    has_no_stock = "inventory" in last and last["inventory"].value == 0
    goods, others = (sum(_amount(figures, item) for figures in year) for item in ("cogs", "operating_expenses"))
    is_measurable = "purchases" not in last and ("cogs" in last or has_no_stock) and goods >= 0 and others > 0
    return goods / (goods + others) if is_measurable else 1


def _amount(figures: PeriodFigures, item: str) -> float:
    return float(figures[item].value) if item in figures else 0
