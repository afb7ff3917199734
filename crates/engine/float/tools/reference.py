"""Prints COUNT exact values for each range of each function, for the tests. It needs mpmath.

A line is a function, its arguments, the float nearest to its value, and the rest in ulps.
"""

import math
import random
import sys
from collections.abc import Callable
from fractions import Fraction
from typing import Any

import mpmath as mp

mp.mp.dps = 50
random.seed(1)
Draw = Callable[[], float]


def even(low: float, high: float) -> Draw:
    return lambda: low + (high - low) * (random.getrandbits(80) / 2**80)


def sized(low: int, high: int, signs: tuple[int, ...] = (1,), about: float = 0) -> Draw:
    """Numbers from 2^low to 2^high away from `about`."""
    return lambda: (
        about + random.choice(signs) * math.ldexp(1 + random.random(), random.randrange(low, high))
    )


def quantile(p: Any) -> Any:
    if p > 0.001:
        return mp.sqrt(2) * mp.erfinv(2 * p - 1)
    return mp.findroot(lambda x: mp.log(mp.ncdf(x) / p), 0.3 - mp.sqrt(-2 * mp.log(p)))


def show(name: str, function: Callable[..., Any], *arguments: float) -> None:
    exact = function(*map(mp.mpf, arguments))
    # A fraction is rounded once, even to a subnormal.
    nearest = float(Fraction(mp.nstr(exact, 45)))
    print(name, *arguments, nearest, f"{float((exact - nearest) / math.ulp(nearest)):.3f}")


BOTH = (1, -1)
ANGLES = [even(-7, 7), sized(-30, 30, BOTH), sized(30, 1024, BOTH)]
ANGLES.append(lambda: random.randrange(1, 10**6) * math.pi / 2)
NEAR_ONE = [even(0.5, 2), even(0.98, 1.02), sized(-52, -1, BOTH, about=1)]
FUNCTIONS: dict[str, tuple[Callable[[Any], Any], list[Draw]]] = {
    "exp": (mp.exp, [even(-700, 709.78), even(-746, -680), even(-2, 2), sized(-60, 0, BOTH)]),
    "exp_m1": (mp.expm1, [even(-60, 60), even(-1, 1), even(-0.3, 0.3), sized(-60, 9, BOTH)]),
    "ln": (mp.log, [sized(-1074, 1024), sized(-1074, -1020), *NEAR_ONE]),
    "ln_1p": (mp.log1p, [even(-1, 2), even(-0.02, 0.02), sized(-60, 0, BOTH), sized(0, 1024)]),
    "sin": (mp.sin, ANGLES),
    "cos": (mp.cos, ANGLES),
    "ln_gamma": (
        mp.loggamma,
        [even(0, 3), even(2, 20), sized(-1074, 1013), NEAR_ONE[2], sized(-51, 0, BOTH, about=2)],
    ),
    "normal_cdf": (mp.ncdf, [even(-38.6, 0), even(-9, 9), even(-2, 2), sized(-60, 0, BOTH)]),
    "normal_quantile": (
        quantile,
        [even(0, 1), sized(-1074, -1), sized(-40, -1), sized(-53, -1, (-1,), about=1)],
    ),
}
UNIT = [even(-1, 1), sized(-60, 0, BOTH), sized(-53, -1, (-1,), 1), sized(-53, -1, about=-1)]
FUNCTIONS |= {
    "log2": (lambda x: mp.log(x, 2), FUNCTIONS["ln"][1]),
    "log10": (mp.log10, FUNCTIONS["ln"][1]),
    "cbrt": (lambda x: mp.sign(x) * mp.cbrt(abs(x)), [sized(-1074, 1024, BOTH), even(-9, 9)]),
    "atan": (mp.atan, [even(-1, 1), even(-20, 20), sized(-70, 70, BOTH)]),
    "asin": (mp.asin, UNIT),
    "acos": (mp.acos, UNIT),
}

count = int(sys.argv[1])
for name, (function, draws) in FUNCTIONS.items():
    for draw in draws * count:
        show(name, function, draw())
for draw in [sized(-1074, 1024), *NEAR_ONE] * count:
    x = draw()
    show("powf", mp.power, x, random.uniform(-745, 709.7) / math.log(x))
for _ in range(count):
    show("powi", mp.power, even(-3, 3)(), random.randrange(-20, 20))
    show("powi", mp.power, even(0.9999997, 1.0000003)(), random.randrange(-(2**31), 2**31))
SIDES = [even(-1, 1), sized(-1074, 1024, BOTH), sized(-1074, -990, BOTH), sized(990, 1024, BOTH)]
for draw in SIDES * count:
    show("atan2", mp.atan2, draw(), draw())
