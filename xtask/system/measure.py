"""The benchmarks behind docs/engine/scale.md and docs/python: python measure.py WORLDFAN PART."""

from __future__ import annotations

import json
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import duckdb

from local_clickhouse import CREDENTIALS, LocalClickHouse

ROUNDS = 3
TABLES = ("games", "teams", "players")


@dataclass(frozen=True)
class Cost:
    seconds: float
    cpu_seconds: float
    megabytes: float
    output: str


def cost(words: str, *arguments: str) -> Cost:
    """Raises if the command fails. `time` measures memory, since a child starts with our peak."""
    command = ["/usr/bin/time", "-f", "%U %S %M", BINARY, *words.split(), *arguments, "--json"]
    start = time.perf_counter()
    done = subprocess.run(command, env=CREDENTIALS, capture_output=True, text=True, check=True)
    seconds = time.perf_counter() - start
    user, system, kilobytes = map(float, done.stderr.split()[-3:])
    return Cost(seconds, user + system, kilobytes / 1024, done.stdout)


def stored(words: str) -> Cost:
    shutil.rmtree("run", ignore_errors=True)
    return cost(f"{words} --out run")


def spread(ratios: list[float]) -> str:
    return f"{statistics.median(ratios):.2f} ({min(ratios):.2f} to {max(ratios):.2f})"


def stores() -> None:
    print("Worlds | shared over per-worker, in time | shared, MB | per-worker, MB")
    for power, rounds in ((3, 15), (4, 15), (5, 5), (6, 3), (7, 1)):
        game = f"game KC BUF --worlds 1e{power} --store"
        try:
            pairs = [
                (stored(f"{game} shared"), stored(f"{game} per-worker")) for _ in range(rounds)
            ]
        except subprocess.CalledProcessError as error:
            alone = stored(f"{game} per-worker")
            print(f"1e{power} | {error.stderr.splitlines()[0]} | | {alone.megabytes:.0f}")
            continue
        ratio = spread([shared.seconds / own.seconds for shared, own in pairs])
        print(f"1e{power} | {ratio} | {pairs[0][0].megabytes:.0f} | {pairs[0][1].megabytes:.0f}")


def clickhouse_apart() -> None:
    """The server has half of the cores to itself, as it would have its own machine."""
    clickhouse(is_apart=True)


def clickhouse(is_apart: bool = False) -> None:
    slate = f"slate --season 2026 --week 1 --worlds {'5e4' if is_apart else '1e5'}"
    cores = sorted(os.sched_getaffinity(0))
    if is_apart:
        os.sched_setaffinity(0, cores[: len(cores) // 2])
    server = LocalClickHouse(Path.cwd())
    if is_apart:
        os.sched_setaffinity(0, cores[len(cores) // 2 :])

    def sent(words: str) -> Cost:
        server.query("DROP DATABASE IF EXISTS bench SYNC")
        return cost(f"{words} --clickhouse {server.url}/bench")

    def ingest() -> float:
        """The same rows into the same tables, each table from one file."""
        files = {table: Path(f"{table}.parquet").read_bytes() for table in TABLES}
        for table in TABLES:
            server.query(f"TRUNCATE TABLE bench.{table} SYNC")
        start = time.perf_counter()
        for table, rows in files.items():
            server.query(f"INSERT INTO bench.{table} FORMAT Parquet", rows)
        return time.perf_counter() - start

    try:
        sent(slate)
        for table in TABLES:
            select = f"SELECT * FROM bench.{table} ORDER BY run_id, matchup, world, row"
            server.query(f"INSERT INTO FUNCTION file('{Path.cwd()}/{table}.parquet') {select}")
        rows = sum(duckdb.read_parquet(f"{table}.parquet").shape[0] for table in TABLES)
        size = "SELECT sum(bytes_on_disk) FROM system.parts WHERE active AND database = 'bench'"
        games = duckdb.read_parquet("games.parquet").shape[0]
        print(f"{rows:,} rows, {int(server.query(size)) / games:.0f} bytes a game on the server")
        for _ in range(ROUNDS):
            ours, ready, alone = sent(slate), ingest(), stored(slate)
            print(
                f"{rows / ours.seconds:,.0f} rows a second: {ready / ours.seconds:.2f} of a "
                f"ready-made file's rate, {alone.seconds / ours.seconds:.2f} of --out's; "
                f"our process took {ours.cpu_seconds / ours.seconds:.2f} cores"
            )
        if not is_apart:
            fewer, more = (sent(f"game KC BUF --worlds {it}").megabytes for it in ("2e5", "2e6"))
            print(f"Peak memory: {fewer:.0f} MB for 200,000 worlds, {more:.0f} MB for 2 million")
    finally:
        server.kill()


def costs() -> None:
    game = "game KC BUF --worlds 1e6"
    for index in range(4):
        cost(f"{game} --shard {index}/4 --out {index}")
    for _ in range(ROUNDS):
        steps = {"play": cost(game), "store": stored(game), "merge": stored("merge 0 1 2 3")}
        steps["check"] = cost("check run")
        print(", ".join(f"{name} {it.cpu_seconds:.1f} µs a world" for name, it in steps.items()))
    for words in (game, "season --worlds 2048", "season --worlds 512 --players"):
        worlds = json.loads(stored(words).output)["worlds"]
        size = sum(file.stat().st_size for file in Path("run").rglob("*.parquet"))
        print(f"{words}: {size / worlds:,.0f} bytes a world")


def price() -> None:
    legs = ("margin > 3.5", "total < 47", "Josh Allen: passing_yards >= 250")
    options = [word for leg in legs for word in ("--leg", leg)]
    for worlds in ("1e5", "1e6"):
        game = f"game KC BUF --worlds {worlds}"
        stored(game)
        pairs = [(cost("price run", *options), cost(game)) for _ in range(ROUNDS)]
        ratio = spread([priced.seconds / played.seconds for priced, played in pairs])
        print(f"{worlds} worlds: {ratio} of the time to play them, {pairs[0][0].megabytes:.0f} MB")


def python() -> None:
    """It needs the package, as `.ci/package` installs it."""

    def seconds(*command: str) -> tuple[float, str]:
        shutil.rmtree("run", ignore_errors=True)
        start = time.perf_counter()
        done = subprocess.run(command, capture_output=True, text=True, check=True)
        return time.perf_counter() - start, done.stdout

    def timed(setup: str, line: str) -> tuple[float, float]:
        """The seconds of a new process, and of that line in it."""
        script = f"import time; {setup}; t = time.time(); {line}; print(time.time() - t)"
        whole, printed = seconds(sys.executable, "-c", script)
        return whole, float(printed)

    for words, keyword in (("", ""), ("--out run", "out='run'")):
        command = [BINARY, *f"game KC BUF --worlds 1e6 {words}".split()]
        call = ("import worldfan", f"worldfan.game('KC', 'BUF', worlds=1e6, {keyword})")
        pairs = [(timed(*call), seconds(*command)[0]) for _ in range(15)]
        whole, alone = (spread([ours[it] / theirs for ours, theirs in pairs]) for it in (0, 1))
        print(f"1e6 games {words}, over the command: the call {alone}, the process {whole}")
    imports = [
        [timed("pass", f"import {it}")[1] for it in ("worldfan", "polars")] for _ in range(15)
    ]
    milliseconds = 1000 * statistics.median(ours for ours, _ in imports)
    print(f"import: {milliseconds:.0f} ms, {spread([a / b for a, b in imports])} of Polars'")


PARTS: dict[str, Callable[[], None]] = {
    it.__name__: it for it in (stores, clickhouse, clickhouse_apart, costs, price, python)
}

if __name__ == "__main__":
    if len(sys.argv) != 3 or sys.argv[2] not in PARTS:
        sys.exit(f"usage: measure.py WORLDFAN {'|'.join(PARTS)}")
    BINARY = str(Path(sys.argv[1]).resolve())
    with tempfile.TemporaryDirectory() as scratch:
        os.chdir(scratch)
        PARTS[sys.argv[2]]()
