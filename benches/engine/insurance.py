"""The insurance example's job in NumPy: insurance.py WORLDS

It prints the seconds that it took, and then each column's mean, error, quantile and tail mean.
"""

import sys
import time

import numpy as np

LAYERS = [(0.0, 0.0), (1e6, 50e6), (2e6, 50e6), (5e6, 50e6), (10e6, 50e6)]
# The claims of this many worlds stay in the cache, which is faster than one array of them all.
CHUNK = 500


def figures(worlds: int) -> list[float]:
    generator = np.random.default_rng(0)
    years = np.empty((2 * len(LAYERS), worlds))
    for start in range(0, worlds, CHUNK):
        chunk = years[:, start : start + CHUNK]
        counts = generator.poisson(100, size=len(chunk[0]))
        # `reduceat` needs a claim in every year, and one in 10^43 has none.
        firsts = np.cumsum(counts) - counts
        claims = np.exp(10 + 2 * generator.standard_normal(counts.sum()))
        gross = np.add.reduceat(claims, firsts)
        for layer, (retention, limit) in enumerate(LAYERS):
            ceded = np.add.reduceat(np.clip(claims - retention, 0, limit), firsts)
            chunk[2 * layer], chunk[2 * layer + 1] = gross - ceded, ceded
    rank = worlds // 200 * 199 - 1
    years.partition(rank)
    errors = years.std(axis=1) / worlds**0.5
    columns = [years.mean(axis=1), errors, years[:, rank], years[:, rank + 1 :].mean(axis=1)]
    return [float(figure) for figure in np.column_stack(columns).flat]


if __name__ == "__main__":
    begun = time.perf_counter()
    found = figures(int(sys.argv[1]))
    print(time.perf_counter() - begun, *found)
