"""Data frames in, and Arrow out."""

import copy
import datetime
import subprocess
import sys

import duckdb
import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest

import worldfan

TEXT = pl.col(pl.String)
FORMS = {
    "polars": lambda it: it,
    "lazy": lambda it: it.lazy(),
    "chunks": lambda it: pl.concat([it[:0], it[:7], it[7:]], rechunk=False),
    "categories": lambda it: it.with_columns(TEXT.cast(pl.Categorical)),
    "all text": lambda it: it.cast(pl.String),
    "odd types": lambda it: it.cast({"week": pl.Int128}).with_columns(spread_line=None, x=[None]),
    "times": lambda it: it.cast({"gameday": pl.Datetime("ns")}),
    "pyarrow": lambda it: pa.concat_tables([it.to_arrow()] * 3).slice(it.height, it.height),
    "pandas": lambda it: it.to_pandas(),
    "pandas, shuffled": lambda it: it.to_pandas().sample(frac=1, random_state=1),
    "pandas, indexed": lambda it: it.to_pandas().set_index(["season", "week"]),
    "pandas, categories": lambda it: it.to_pandas().astype("category"),
    "pandas, mixed": lambda it: it.to_pandas().assign(x=[1, "a"] * 136).set_index("week"),
    "pandas, headings": lambda it: it.to_pandas().rename(columns=lambda name: f" {name.upper()}"),
    "duckdb": lambda it: duckdb.from_arrow(it.to_arrow()),
    "dicts": lambda it: it.to_dicts(),
}


@pytest.mark.parametrize("form", FORMS)
def test_any_frame_gives_the_files_digest(desk, games, form):
    games.write_csv("games.csv")
    season = worldfan.season(schedule=FORMS[form](games), worlds=5)
    assert season.json == desk.json("season --schedule games.csv --worlds 5")


def test_every_other_table_may_be_a_frame(states):
    tables = {
        "state": states[1:],
        "box_score": pl.DataFrame({"player": ["James Cook"], "team": "BUF", "rushing_yards": 80}),
        "roster": pl.DataFrame({"player": ["Travis Kelce"], "status": ["out"]}),
        "props": pl.DataFrame({"leg": ["Josh Allen over 220.5 passing yards"], "price": [-110]}),
        "projections": pl.DataFrame({"player": ["James Cook"], "rushing_yards": [55.0]}),
        "salaries": pl.DataFrame(
            {"Name": ["Josh Allen"], "TeamAbbrev": ["BUF"], "Position": ["QB"], "Salary": [8000]}
        ),
        "lineups": pl.DataFrame({"QB": ["Josh Allen"], "RB": ["James Cook"]}),
    }
    for name, table in tables.items():
        table.write_csv(name)
    plain = worldfan.game("KC", "BUF", worlds=200)

    def both(call, *names):
        # A filtered pandas frame has an index, which is no column of the table.
        frames = {it: tables[it].to_pandas().set_axis([5]) for it in names}
        ours, theirs = call(**frames), call(**{it: it for it in names})
        assert ours.json == theirs.json
        return ours

    def game(**options):
        return worldfan.game("KC", "BUF", worlds=200, **options)

    for names in [("state", "box_score"), ("roster",), ("props",), ("projections",)]:
        assert both(game, *names).digest != plain.digest
    assert both(plain.fantasy, "salaries").players["salary"] == [8000]
    assert both(plain.fantasy, "lineups").lineups["players"] == ["Josh Allen; James Cook"]
    several = [tables["projections"], [{"player": "Rashee Rice", "receptions": 5}]]
    assert len(game(projections=several).matched) == 2


@pytest.mark.parametrize(
    "spoil",
    [
        lambda it: it.drop("week"),
        lambda it: it.with_columns(pl.col("home_team").replace("KC", "XYZ")),
        lambda it: it.with_columns(pl.col("week") + 0.5),
        lambda it: it.with_columns(Week=pl.col("week")),
        lambda it: pl.concat([it, it[3]]),
        lambda it: it.clear(),
    ],
)
def test_a_frame_has_the_messages_of_its_file(desk, games, spoil):
    spoil(games).write_parquet("the schedule frame")
    message = desk.failure(2, "season --schedule", "the schedule frame")
    (desk.folder / "the schedule frame").unlink()
    with pytest.raises(worldfan.InputError) as raised:
        worldfan.season(schedule=spoil(games))
    assert f"error: {raised.value}\n" == message


def test_what_is_no_table_is_refused(games):
    for given in [3, games["week"], games.to_pandas()["week"], {"week": [1]}, b"games.csv", []]:
        with pytest.raises(worldfan.InputError, match="the schedule frame"):
            worldfan.standings(given)
    endless = pa.RecordBatchReader.from_batches(
        pa.schema({"week": pa.int8()}),
        iter(lambda: pa.record_batch({"week": np.ones(10**6, np.int8)}), None),
    )
    with pytest.raises(worldfan.InputError, match="more than the limit of 3000000 rows"):
        worldfan.standings(endless)


def test_numpys_values_are_plain_ones():
    options = {"worlds": np.int64(50), "total": np.float32(47.5), "neutral": np.True_}
    options |= {"rules": np.float64(2024), "playoff": np.False_}
    plain = worldfan.game("KC", "BUF", worlds=50, total=47.5, neutral=True, rules=2024)
    assert worldfan.game("KC", "BUF", **options).json == plain.json
    with pytest.raises(worldfan.InputError, match="--neutral"):
        worldfan.game("KC", "BUF", neutral="no")
    with pytest.raises(worldfan.InputError, match="league must be a path"):
        worldfan.game("KC", "BUF", league=b"bytes")
    with pytest.raises(worldfan.InputError, match="as markets="):
        plain.price({"KC +3": -110})
    with pytest.raises(worldfan.InputError, match="--seed"):
        worldfan.game("KC", "BUF", seed=datetime.date.min)


def test_every_library_shares_a_results_memory():
    overall = worldfan.season(worlds=20).overall

    def address(table):
        return table["wins"].chunk(0).buffers()[1].address

    shared = [pa.table(overall), pa.table(overall), pl.DataFrame(overall).to_arrow()]
    assert len({address(it) for it in shared}) == 1
    wins = overall["wins"]
    assert duckdb.sql("SELECT wins FROM overall").fetchall() == [(it,) for it in wins]
    for frame in [overall.to_pandas(), pd.DataFrame.from_arrow(overall), pd.DataFrame(overall)]:
        assert list(frame["wins"]) == wins
    del overall
    assert shared[0]["wins"].to_pylist() == wins


def test_an_empty_column_keeps_its_type(states, games):
    first, fourth = (worldfan.live(states=states[it], worlds=200).to_polars() for it in range(2))
    assert first["go_wp"].is_null().all()
    assert first.schema == fourth.schema
    assert worldfan.standings(games).to_polars().schema["draft_rank"] == pl.Int64


@pytest.mark.filterwarnings("ignore::worldfan.WorldfanWarning")
def test_an_empty_table_has_the_columns_of_a_full_one(states, games):
    season = worldfan.season(worlds=20, players=True)
    game = worldfan.game("KC", "BUF", worlds=20, roster=[])
    salary = {"Name": "Nobody Atall", "TeamAbbrev": "BUF", "Position": "QB", "Salary": 8000}
    salaries = [salary, salary | {"Name": "Josh Allen"}]
    results = [season, worldfan.clinch(games, team="KC"), game.fantasy(salaries=salaries)]
    for result in [*results, worldfan.live(states=states, worlds=200)]:
        fields = {it: getattr(type(result), it) for it in result.tables}
        names = [name for name, field in fields.items() if field.columns]
        empty = copy.copy(result)
        empty._source = lambda _: []
        assert names
        for name in names:
            assert len(getattr(result, name)) > 0
            assert (
                getattr(empty, name).to_polars().schema == getattr(result, name).to_polars().schema
            )


def test_a_game_clock_that_was_read_as_a_time_of_day_is_a_clock(states):
    level = states.with_columns(qtr=5, posteam_score=20, drive_quarter_start=5)
    digests = []
    for clock in ["10:00", "04:30"]:
        text = level.with_columns(
            drive_game_clock_start=pl.lit(clock),
            posteam_timeouts_remaining=2,
            defteam_timeouts_remaining=2,
        )
        time = text.with_columns(pl.col("drive_game_clock_start").str.to_time("%H:%M"))
        digests += [worldfan.live(states=it, worlds=50).digest for it in (text, time)]
    assert digests[0] == digests[1] != digests[2] == digests[3]


def test_no_library_is_imported():
    script = """
import sys, worldfan
game = worldfan.game("KC", "BUF", worlds=9, roster=[{"player": "Josh Allen", "status": "out"}])
assert len(game.run.games.head(5)["margin"]) == 5 and game._repr_html_()
assert not {"polars", "pandas", "pyarrow", "numpy", "distributed", "IPython"} & set(sys.modules)
"""
    subprocess.run([sys.executable, "-c", script], check=True)
