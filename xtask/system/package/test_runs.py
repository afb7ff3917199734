"""Every world, with a folder or without; other models' runs; pickles."""

import gc
import gzip
import multiprocessing
import pickle
import shutil
import subprocess
import sys
import time
from pathlib import Path

import polars as pl
import pyarrow as pa
import pytest
from polars.testing import assert_frame_equal

import worldfan
from conftest import ROOT, example


def on_disk(folder, table):
    return pl.read_parquet(sorted(Path(folder, table).glob("*.parquet")))


@pytest.mark.filterwarnings("ignore::worldfan.WorldfanWarning")
def test_worlds_that_are_stored_later_are_those_of_out(desk, games, scratch):
    games.write_csv("games.csv")
    Path("roster.csv").write_text("player,status,week\nJosh Allen,out,17\n")
    options = {"schedule": "games.csv", "roster": "roster.csv", "worlds": 30}
    words = "--schedule games.csv --roster roster.csv --worlds 30"
    results = {
        "season --players": worldfan.season(players=True, **options),
        "slate --season 2026 --week 17": worldfan.slate(season=2026, week=17, **options),
        "game KC BUF --total 40": worldfan.game("KC", "BUF", total=40, **options),
    }
    for number, command in enumerate(results):
        desk.json(f"{command} {words} --out {number}")
    assert list(scratch.iterdir()) == []
    # A result needs none of its files again.
    Path("games.csv").unlink()
    Path("roster.csv").unlink()
    for number, result in enumerate(results.values()):
        assert desk.contents(result.run.folder) == desk.contents(str(number))


def test_a_temporary_folder_lasts_as_long_as_its_readers(scratch):
    game = worldfan.game("KC", "BUF", worlds=40_000, keep=True)
    assert len(list(scratch.glob("*/*"))) == 1
    reader, home_win = pa.RecordBatchReader.from_stream(game.run.games), game.home_win
    del game
    gc.collect()
    assert (pl.from_arrow(reader.read_all())["margin"] > 0).mean() == home_win
    del reader
    assert "team_periods" in worldfan.game("KC", "BUF", worlds=9, periods=True).run.tables
    assert list(scratch.glob("*/*")) == []


@pytest.mark.parametrize("ending", ["pass", "os._exit(0)", "os.kill(os.getpid(), 9)"])
def test_no_temporary_folder_outlasts_its_process(scratch, ending):
    script = "import os, worldfan; game = worldfan.game('KC', 'BUF', worlds=9, keep=True)"
    script += f"; print(game.run.folder, flush=True); {ending}"
    done = subprocess.run(
        [sys.executable, "-X", "dev", "-c", script], capture_output=True, text=True
    )
    assert (done.stdout.startswith(str(scratch)), done.stderr) == (True, "")
    deadline = time.monotonic() + 60
    while list(scratch.iterdir()):
        assert time.monotonic() < deadline
        time.sleep(0.01)


@pytest.mark.parametrize("name", ["v1", "v1-game", "v1-season", "v2", "v3-slate"])
def test_a_run_of_any_model_and_format_opens(name):
    folder = ROOT / "fixtures/runs" / name
    run = worldfan.open(folder)
    assert run.check().digest == run.digest
    for table in run.tables:
        assert_frame_equal(pl.DataFrame(run[table]), on_disk(folder, table), check_exact=True)
    assert run.digest in repr(run) and "<table>" in run._repr_html_()


def test_another_models_run_has_tables_and_no_prices():
    example("insurance", "--worlds", 3000, "--out", "run")
    run = worldfan.open("run")
    assert (run.worlds, run.shard) == (3000, None)
    assert_frame_equal(getattr(run, run.tables[0]).to_polars(), on_disk("run", run.tables[0]))
    with pytest.raises(worldfan.InputError, match=run.model):
        run.price("tie")


def test_a_stored_season_has_its_reports():
    season = worldfan.season(worlds=20, out="run")
    run = worldfan.open("run")
    assert run.overall == season.overall == worldfan.merge("run").overall
    assert "Josh Allen" in run.roster["player_name"]
    assert {"standings", "overall", "digest"} <= set(dir(run))


def test_a_table_streams_in_flat_memory():
    worldfan.game("KC", "BUF", worlds=100_000, out="run")
    script = """
import resource, sys, pyarrow, worldfan
def peak(): return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * 1024
reader = pyarrow.RecordBatchReader.from_stream(worldfan.open("run").players)
reader.read_next_batch()
before, size = peak(), sum(batch.nbytes for batch in reader)
assert size > 400e6 and peak() - before < size / 10, (size, peak() - before)
"""
    subprocess.run([sys.executable, "-c", script], check=True)
    run = worldfan.open("run")
    chosen = pl.DataFrame(run.table("games", ["total", "world"]))
    assert_frame_equal(chosen, on_disk("run", "games").select("total", "world"))
    for wrong in [("nothing",), ("games", ["nothing"]), ("games", None, ["nothing"])]:
        with pytest.raises(worldfan.InputError, match='"nothing"'):
            run.table(*wrong)
    for nothing in [lambda: run.table("games", matchups=[]), lambda: run.fantasy(game=[])]:
        with pytest.raises(worldfan.InputError, match="is empty"):
            nothing()


def test_a_damaged_or_changed_folder_is_never_read():
    game = worldfan.game("KC", "BUF", worlds=100, out="run")
    run = worldfan.open("run")
    file = next(Path("run/teams").iterdir())
    file.write_bytes(file.read_bytes().replace(b"KC", b"NE"))
    with pytest.raises(pa.ArrowException, match=file.name):
        pa.table(run.teams)
    with pytest.raises(worldfan.JobError, match=file.name):
        run.check()
    shutil.rmtree("run")
    worldfan.game("KC", "BUF", worlds=100, seed=1, out="run")
    with pytest.raises(worldfan.JobError, match="now has the digest"):
        run.price("tie")
    with pytest.warns(worldfan.WorldfanWarning, match="now has the digest .* played again"):
        assert game.plays(0).digest == game.digest
    with pytest.raises(worldfan.JobError, match="now has the digest"):
        game.run.check()


def price_elsewhere(game):
    return game.price("BUF wins").probability, game.report().digest


@pytest.mark.filterwarnings("ignore:player_.* is empty")
def test_results_and_leagues_pickle(games, states, data):
    game, league = worldfan.game("KC", "BUF", worlds=500, keep=True), worldfan.fit(data)
    results = [
        game,
        league,
        worldfan.season(worlds=9),
        worldfan.slate(season=2026, week=1, worlds=9),
    ]
    results += [game.price("KC +3"), game.fantasy(), game.plays(1), game.report(), game.run.check()]
    results += [
        worldfan.live(states=states, worlds=9),
        worldfan.standings(games),
        worldfan.ratings(),
    ]
    for result in [*results, worldfan.clinch(games, team="KC")]:
        copy = pickle.loads(pickle.dumps(result))
        assert (type(copy), copy.json, repr(copy)) == (type(result), result.json, repr(result))
        assert all(getattr(copy, it) == getattr(result, it) for it in getattr(result, "tables", ()))
    assert pickle.loads(pickle.dumps(league)).to_bytes() == league.to_bytes()
    assert pickle.loads(pickle.dumps(game.players)) == game.players
    assert pickle.loads(pickle.dumps(game.run.games)).head() == game.run.games.head()
    # A forked process has none of the threads that this one has used.
    with multiprocessing.get_context("fork").Pool(1) as pool:
        assert pool.apply_async(price_elsewhere, [game]).get(60) == (game.home_win, game.digest)
    assert game.run.check().digest == game.digest


def test_a_pickle_of_format_1_opens():
    game, price, table = pickle.loads(
        gzip.decompress((ROOT / "fixtures/pickles/v1.pickle.gz").read_bytes())
    )
    assert (game.game_id, game.worlds, game.teams) == ("2026_00_KC_BUF", 200, table)
    assert (price.bet, price.probability) == ("BUF wins", game.home_win)
    if '"simulation_version":7,' in worldfan.game("KC", "BUF", worlds=1)._answer["recipe"][0]:
        assert game.price("BUF wins").json == price.json
    else:
        with pytest.raises(worldfan.InputError, match="simulation version 7"):
            game.price("BUF wins")


def test_worlds_of_another_version_are_refused():
    pickled = pickle.dumps(worldfan.game("KC", "BUF", worlds=9))
    version = str(worldfan.game("KC", "BUF", worlds=1).run.simulation_version).encode()
    field = b'"simulation_version":'
    game = pickle.loads(pickled.replace(field + version, field + b"1".rjust(len(version))))
    assert len(game.players) > 20
    with pytest.raises(worldfan.InputError, match="they are of simulation version 1"):
        game.plays(0)
