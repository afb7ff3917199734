"""Prints tests/suite/quantiles.txt. It needs SciPy and mpmath.

A line is a distribution and its parameters, then `x:chance` at quantiles from 1e-9 to 1 - 1e-9.
The chance is that of at most x or, if it is negative, minus that of more than x.
"""

import math
from collections.abc import Callable
from typing import Any

import mpmath as mp
from scipy import stats

mp.mp.dps = 60
TAILS = [1e-9, 1e-7, 1e-6, 1e-5, 1e-4, 1e-3, 0.005, 0.03, 0.1, 0.2, 0.35, 0.5]


def show(case: str, points: list[float], below: Callable[..., Any], above: Any = None) -> None:
    words = []
    for x in sorted(set(points)):
        chance = below(x)
        if chance > 0.5:
            chance = -(above(x) if above else 1 - chance)
        if abs(chance) > 1e-30:
            words.append(f"{float(x)!r}:{float(chance):.8g}")
    print(case, *words)


def from_scipy(case: str, law: Any, extra: tuple[float, ...] = ()) -> None:
    points = [x for tail in TAILS for x in (law.ppf(tail), law.isf(tail))]
    # Short numbers, where the distribution is wide enough for them.
    points = [float(f"{x:.7g}") for x in points if x == 0 or abs(x) > 1e-300]
    if not hasattr(law.dist, "pmf"):
        points = [x for x in points if x not in law.support()]
    elif law.std() < 8:
        points = list(range(int(min(points)), int(max(points)) + 1))
    show(case, [*points, *extra], law.cdf, law.sf)


def nearly_normal(case: str, mean: Any, variance: Any, third: Any, is_count: bool) -> None:
    """Edgeworth's series. Its error here is of the order of 1 / variance, under 1e-12."""
    sd = mp.sqrt(variance)

    def below(x: float) -> Any:
        z = (mp.mpf(x) + (0.5 if is_count else 0) - mean) / sd
        return mp.ncdf(z) - mp.npdf(z) * third / sd**3 * (z * z - 1) / 6

    points = [mean + sd * sign * stats.norm.ppf(tail) for tail in TAILS for sign in (1, -1)]
    show(case, [float(mp.floor(x) if is_count else x) for x in points], below)


def summed(case: str, first: int, last: int, mass: Callable[[int], Any]) -> None:
    sums, total = {}, mp.mpf(0)
    for count in range(first, last):
        sums[count] = total = total + mass(count)
    levels = [level for tail in TAILS for level in (tail, 1 - tail)]
    points = [float(next(k for k in sums if sums[k] >= level)) for level in levels]
    show(case, points, lambda x: sums[int(x)])


from_scipy("normal 0 1", stats.norm())
from_scipy("normal -3 250", stats.norm(-3, 250))
from_scipy("log_normal 10 2", stats.lognorm(2, scale=math.exp(10)))
from_scipy("log_normal 0 25", stats.lognorm(25))
from_scipy("exponential 0.25", stats.expon(scale=4))
from_scipy("pareto 1000 1.5", stats.pareto(1.5, scale=1000))
from_scipy("pareto 1 0.1", stats.pareto(0.1))
from_scipy("uniform -2 6", stats.uniform(-2, 8))
for mode in (1, 2, 5):
    from_scipy(f"triangular 1 {mode} 5", stats.triang((mode - 1) / 4, 1, 4))
for p in (0.0001, 0.7):
    from_scipy(f"bernoulli {p}", stats.bernoulli(p))

for shape in (0.0001, 0.05, 0.999, 1, 1.001, 2.5, 400):
    from_scipy(f"gamma {shape} 3", stats.gamma(shape, scale=3), (1e-300,) * (shape < 0.1))
show(
    "gamma 0.001 1e300",
    [1e-300, 1e-100, 1.0, 1e200, 1e299],
    lambda x: mp.gammainc(0.001, 0, mp.mpf(x) / 1e300, regularized=True),
)
for shape in (1e12, 1e20):
    nearly_normal(f"gamma {shape:g} 1", mp.mpf(shape), shape, 2 * shape, False)
for a, b in [(0.5, 0.5), (1, 1), (2, 5), (0.3, 40), (900, 100), (2, 1e9)]:
    from_scipy(f"beta {a} {b:g}", stats.beta(a, b))
for a, b in [(1e-300, 3e-300), (0.001, 0.002), (0.02, 0.01)]:
    # A draw below 1 was below halfway from the float before it.
    show(
        f"beta {a} {b}",
        [1e-300, 1e-100, 1e-10, 0.5, 1 - 1e-10, math.nextafter(1, 0)],
        lambda x, a=a, b=b: mp.betainc(a, b, 0, mp.mpf(x) + math.ulp(x) / 2, regularized=True),
    )
nearly_normal("beta 1e15 1e15", mp.mpf(0.5), 1 / mp.mpf(8e15 + 4), 0, False)

for mean in (0.001, 0.2, 0.7, 4.99, 5, 14.05, 800, 31234.5):
    from_scipy(f"poisson {mean}", stats.poisson(mean))
for mean in (1e15, 1e18):
    nearly_normal(f"poisson {mean:g}", mp.mpf(mean), mean, mean, True)
for n, p in [(1, 0.5), (9, 0.5), (10, 0.5), (40, 0.9), (100, 0.83), (100000, 0.3)]:
    from_scipy(f"binomial {n} {p}", stats.binom(n, p))
for n, p in [(10**18, 3e-18), (2**64 - 1, 1e-17)]:
    q = 1 - mp.mpf(p)
    summed(
        f"binomial {n} {p}",
        0,
        400,
        lambda k, n=n, q=q: mp.binomial(n, k) * (1 - q) ** k * q ** (n - k),
    )
for n, p in [(10**15, 0.25), (2**64 - 1, 0.75)]:
    variance = mp.mpf(n) * p * (1 - p)
    nearly_normal(f"binomial {n} {p}", mp.mpf(n) * p, variance, variance * (1 - 2 * p), True)
for r, p in [(1, 0.5), (0.01, 0.001), (7.5, 0.08), (1e6, 0.99999)]:
    from_scipy(f"negative_binomial {r:g} {p}", stats.nbinom(r, p))
