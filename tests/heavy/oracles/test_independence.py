import random

import numpy_financial
import pytest

from workings import calculate


@pytest.mark.parametrize("seed", range(100))
def test_the_years_and_balances_are_numpy_financials(seed):
    chance = random.Random(seed)
    savings, spending, saved = chance.randrange(200_000), chance.randrange(2000, 6000), chance.randrange(100, 4000)
    percent, withdrawal = chance.randrange(210, 900) / 100, chance.randrange(25, 60) / 10
    result = calculate(
        "financial-independence",
        savings=savings,
        monthly_spending=spending,
        monthly_saved=saved,
        real_return_percent=percent,
        withdrawal_percent=withdrawal,
    )
    last = result["balances"][-1]
    for path in result["paths"]:
        rate = path["real_return_percent"] / 100
        years = numpy_financial.nper(rate, -12 * saved, -savings, 1200 * spending / withdrawal)
        assert path["years_to_independence"] == pytest.approx(years, abs=0.0051)
        assert last[path["name"]] == pytest.approx(
            numpy_financial.fv(rate, last["year"], -12 * saved, -savings), abs=0.0051
        )
