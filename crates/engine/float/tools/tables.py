"""Prints src/tables.rs. It needs mpmath."""

import struct
import textwrap
from collections.abc import Callable, Iterable
from typing import Any

import mpmath as mp

mp.mp.dps = 80
Function = Callable[[Any], Any]


def bits_of(x: float) -> int:
    return int.from_bytes(struct.pack(">d", x))


def from_bits(bits: int) -> Any:
    return mp.mpf(struct.unpack(">d", bits.to_bytes(8))[0])


def split(x: Any, step_bits: int | None = None) -> list[float]:
    """x as two floats, the first a multiple of 2^-step_bits if that is given."""
    high = float(x if step_bits is None else mp.nint(x * 2**step_bits) / 2**step_bits)
    return [high, float(x - high)]


def fit(function: Function, low: Any, high: Any, powers: range) -> list[Any]:
    """The coefficients of these powers, by least squares on Chebyshev nodes."""
    count = 2 * len(powers) + 8
    angles = [mp.pi * (node + 0.5) / count for node in range(count)]
    nodes = [(low + high) / 2 + (high - low) / 2 * mp.cos(angle) for angle in angles]
    terms = mp.matrix([[x**power for power in powers] for x in nodes])
    return list(mp.lu_solve(terms.T * terms, terms.T * mp.matrix([function(x) for x in nodes])))


def pieces(function: Function, first: float, count: int) -> list[list[float]]:
    """A polynomial about the middle of each half of a binade, its constant in two parts."""
    rows = []
    for piece in range(count):
        start = bits_of(first) + (piece << 51)
        low, middle, high = (from_bits(start + (step << 50)) for step in range(3))

        def shifted(t: Any, middle: Any = middle) -> Any:
            return function(middle + t)

        constant, *rest = fit(shifted, low - middle, high - middle, range(18))
        rows.append(split(constant) + [float(term) for term in rest])
    return rows


def show(about: str, declaration: str, items: Iterable[str]) -> None:
    text = ", ".join(item.replace(" ", "~") if len(item) < 90 else item for item in items)
    lines = textwrap.wrap(text, 96, break_on_hyphens=False)
    print(f"\n/// {about}\n#[rustfmt::skip]\npub(crate) {declaration} = [")
    print(textwrap.indent("\n".join(lines).replace("~", " "), "    ") + ",\n];")


def constants(about: str, name: str, values: list[Any]) -> None:
    show(about, f"const {name}: [f64; {len(values)}]", (repr(float(x)) for x in values))


def table(about: str, name: str, rows: list[list[float]]) -> None:
    show(about, f"static {name}: [[f64; {len(rows[0])}]; {len(rows)}]", map(repr, rows))


def exponential() -> None:
    rows = []
    for step in range(256):
        high, low = split(mp.mpf(2) ** (mp.mpf(step) / 256))
        rows.append(f"({bits_of(high) - (step << 44):#x}, {low / high!r})")
    about = "The bits of 2^(i/256), less `i << 44`, and the relative error of their rounding."
    show(about, "static POWERS_OF_TWO: [(u64, f64); 256]", rows)
    about = "ln 2 / 256 in two parts. The first times any count of steps is exact."
    constants(about, "EXP_STEP", split(mp.ln2 / 256, 42))
    for name, reach, end in [("EXP", mp.ln2 / 512, 5), ("EXP_M1", mp.mpf(0.25), 13)]:
        terms = fit(lambda r: mp.expm1(r) - r, -reach, reach, range(2, end))
        constants(f"(exp(r) - 1 - r) / r², within {float(reach):.3} of 0.", name, terms)


def logarithm() -> None:
    rows, reach = [], mp.mpf(0)
    for step in range(128):
        start = 0x3FE6_B000_0000_0000 + (step << 45)
        low, middle, high = (from_bits(start + (half << 44)) for half in range(3))
        steps = 128 if middle < 1 else 256
        inverse = 1 if abs(middle - 1) < 0.005 else mp.nint(steps / middle) / steps
        reach = max(reach, abs(low * inverse - 1), abs(high * inverse - 1))
        rows.append([float(inverse), *split(-mp.log(inverse), 42)])
    assert reach < 2**-7, "a reduced argument must fit in 53 bits"
    about = "For each 128th of a binade, an inverse of 8 bits and minus its logarithm in two parts."
    table(about, "LOGARITHMS", rows)
    about = "ln 2 in two parts. The first times any exponent, plus a table's first part, is exact."
    constants(about, "LN_2", split(mp.ln2, 42))
    within = f"within {float(reach):.3} of 0."
    terms = fit(lambda r: mp.log1p(r) / r - 1, -reach, reach, range(1, 7))
    constants(f"(ln(1 + r) - r) / r², {within}", "LN", terms)
    terms = fit(lambda r: mp.log1p(r) / r - 1 + r / 2, -reach, reach, range(2, 9))
    constants(f"(ln(1 + r) - r + r²/2) / r³, {within}", "LN_WIDE", terms)
    constants("1 / ln 2 in two parts.", "LOG2_E", split(1 / mp.ln2))
    constants("1 / ln 10 in two parts.", "LOG10_E", split(1 / mp.ln10))


def trigonometry() -> None:
    digits = int(mp.floor(mp.ldexp(mp.fdiv(2, mp.pi(prec=1400), prec=1400), 1216), prec=1400))
    words = (f"{(digits >> (64 * word)) % 2**64:#018x}" for word in reversed(range(20)))
    show(
        "2/π in binary, with the point after the first word.",
        "static TWO_OVER_PI: [u64; 20]",
        words,
    )
    reach = mp.pi / 4
    terms = fit(lambda r: mp.sin(r) / r - 1, 0, reach, range(2, 16, 2))
    constants("(sin(r) - r) / r³ in powers of r², within π/4 of 0.", "SIN", terms)
    terms = fit(lambda r: mp.cos(r) - 1 + r * r / 2, 0, reach, range(4, 16, 2))
    constants("(cos(r) - 1 + r²/2) / r⁴ in powers of r², within π/4 of 0.", "COS", terms)
    rows = [split(mp.atan(mp.mpf(step) / 8)) for step in range(9)]
    table("atan(i/8) in two parts.", "ARCTANGENTS", rows)
    terms = fit(lambda r: mp.atan(r) / r - 1, 0, mp.mpf(1) / 16, range(2, 14, 2))
    constants("(atan(r) - r) / r³ in powers of r², within 1/16 of 0.", "ATAN", terms)


def gamma() -> None:
    half = mp.mpf(0.5)
    slope, *rest = fit(lambda t: mp.loggamma(2 + t) / t, -half, half, range(20))
    about = "ln Γ(2 + t) / t, within 0.5 of 0, its constant in two parts."
    constants(about, "LN_GAMMA", split(slope) + rest)
    terms = [mp.bernoulli(2 * n) / (2 * n * (2 * n - 1)) for n in range(1, 9)]
    constants("Stirling's series times x, in powers of 1/x².", "STIRLING", terms)


def normal() -> None:
    rows = pieces(lambda y: mp.log(mp.ncdf(2 - y)) + (y - 2) ** 2 / 2, 2.0, 9)
    table("ln Φ(-x) + x²/2, for each half of a binade of x + 2.", "NORMAL_TAIL", rows)

    def quantile(w: Any) -> Any:
        return mp.findroot(lambda x: mp.log(mp.ncdf(-x)) + w, mp.sqrt(2 * w) - 0.5)

    about = "-Φ⁻¹(exp(-w)), for each half of a binade of w from 1."
    table(about, "QUANTILE_TAIL", pieces(quantile, 1.0, 19))
    slope, *rest = fit(lambda q: mp.sqrt(2) * mp.erfinv(2 * q) / q, 0, 0.25, range(0, 32, 2))
    about = "Φ⁻¹(0.5 + q) / q in powers of q², within 0.25 of 0, its constant in two parts."
    constants(about, "QUANTILE_CENTRE", split(slope) + rest)


print("//! Tables, and polynomials from the lowest power up, as `tools/tables.py` prints them.")
print('\n#![allow(clippy::approx_constant, reason = "entries are computed, not named")]')
for section in (exponential, logarithm, trigonometry, gamma, normal):
    section()
