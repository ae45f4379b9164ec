"""Works out the beta distribution's lower tail and its inverse. SciPy has both, but would dwarf the layer.

Every point x comes with y = 1 − x, so that whichever is near 0 keeps all its digits.
"""

from itertools import count
from math import exp, expm1, inf, lgamma, log, log1p, sqrt, tau


def log_ratio_to(tail: float, a: int, b: int, x: float, y: float) -> float:
    """Return log(the tail below x ÷ `tail`), with a sure sign and all its digits near 0. x is below the median."""
    without_fraction = _log_density(a, b, x, y) - log(tail)
    for precision in (1e-2, 1e-5, 1e-14):
        ratio = without_fraction - log(_density_over_tail(a, b, x, y, precision))
        if abs(ratio) > 2 * precision:
            break
    return ratio


def quantile(a: int, b: int, tail: float) -> tuple[float, float]:
    """Return the x, and its y, below which lies a `tail` of at most a half.

    The tail's logarithm is concave in the log-odds of x, so Newton's method converges there from any start.
    Each step squares the miss, so it ends with one of 1e-14 or so. The first steps are rough, which is cheaper.
    """
    log_odds = log(a / b) - sqrt(-2 * log(tail) * (1 / a + 1 / b))
    for precision, near_enough in ((1e-3, 0.1), (1e-8, 1e-3), (1e-14, 1e-7)):
        miss = inf
        while abs(miss) > near_enough:
            x, y = _from_log_odds(log_odds)
            slope = _density_over_tail(a, b, x, y, precision)
            miss = log(tail * slope) - _log_density(a, b, x, y)
            log_odds += miss / slope
    return _from_log_odds(log_odds)


def _from_log_odds(log_odds: float) -> tuple[float, float]:
    return 1 / (1 + exp(-log_odds)), 1 / (1 + exp(log_odds))


def _log_density(a: int, b: int, x: float, y: float) -> float:
    """Return log(xᵃyᵇ ÷ B(a, b)), taken about the mean, since three `lgamma`s of millions cancel most digits."""
    gap = a * y - b * x
    log_x_over_mean = log1p(-gap / a) if gap < a / 2 else log(x * (a + b) / a)
    corrections = _stirling_error(a + b) - _stirling_error(a) - _stirling_error(b)
    return a * log_x_over_mean + b * log1p(gap / b) + log(a * b / (a + b) / tau) / 2 + corrections


def _stirling_error(n: int) -> float:
    if n < 40:
        return lgamma(n) - (n - 0.5) * log(n) + n - log(tau) / 2
    return 1 / (12 * n) - 1 / (360 * n**3) + 1 / (1260 * n**5)


def _density_over_tail(a: int, b: int, x: float, y: float, precision: float) -> float:
    """Return the density ÷ the tail. Near the middle of a large sample, integrating is quicker than the fraction."""
    spread = sqrt(1 / a + 1 / b)  # of the log-odds
    if min(a, b) < 10_000 or (a * y - b * x) * spread > 3:
        return _continued_fraction(a, b, x, y, precision)
    tail = 0.0
    for step in range(-40, 28):  # the trapezium rule, on a scale that makes both ends vanish quickly
        below = spread * exp(step / 10 - exp(-step / 10))
        tail += exp(-a * below - (a + b) * log1p(x * expm1(-below))) * below * (1 + exp(-step / 10)) / 10
    return 1 / tail


def _continued_fraction(a: int, b: int, x: float, y: float, precision: float) -> float:
    """Return xᵃyᵇ ÷ B(a, b) ÷ the tail, by Lentz's method.

    Its terms are positive until the b-th, which ends it, so the last change to its value bounds the error.
    """
    shift = a * y - b * x + 1
    value = upper = a * shift / (a + 1)
    lower = 0.0
    for m in count(1):
        width = a + 2 * m - 1
        term = m * (b - m) * x / width
        numerator = (a + m - 1) * (a + b + m - 1) * x / width * term
        denominator = m + term + (a + m) * (shift + m * (1 + y)) / (width + 2)
        lower = 1 / (denominator + numerator * lower)
        upper = denominator + numerator / upper
        value *= upper * lower
        if abs(upper * lower - 1) < precision:
            break
    return value
