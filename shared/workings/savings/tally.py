from workings.savings.calculators._tally import Tally as Tally
