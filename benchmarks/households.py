"""Counts the made-up households whose first answer is right, and those that are wrong without saying so."""

import sys
from collections import Counter

from tests.support.households import Household, outcome

for population in sys.argv[1:] or ("first",):
    counts = Counter(outcome(Household(population, seed)) for seed in range(300))
    print(f"{population}: " + ", ".join(f"{count} {name}" for name, count in counts.most_common()))
