"""The stubs, the docstrings' examples, the manual's and the notebook."""

import doctest
import importlib
import re
import subprocess
import sys
from pathlib import Path

import duckdb
import nbclient
import nbformat
import polars as pl
import pytest
from distributed import Client

import worldfan
from conftest import ROOT
from worldfan.dask import local_cluster


def test_the_stubs_are_those_of_the_module():
    subprocess.run([sys.executable, "-m", "mypy.stubtest", "worldfan._native"], check=True)


def test_a_users_mistakes_are_found_by_mypy():
    lines = [
        "import worldfan",
        "game = worldfan.game('KC', 'BUF', roster=[{'player': 'Josh Allen'}], worlds=1e6)",
        "chance: float = game.price('tie').probability + game.home_win + len(game.players)",
        "game.home_wins",
        "worldfan.season(world=5)",
        "text: str = worldfan.season().overall",
    ]
    Path("user.py").write_text("\n".join(lines))
    done = subprocess.run([sys.executable, "-m", "mypy", "user.py"], capture_output=True, text=True)
    assert re.findall(r"user.py:(\d): error", done.stdout) == ["4", "5", "6"], done.stdout


def test_a_results_declared_fields_exist(games, states):
    game = worldfan.game("KC", "BUF", worlds=500)
    results = [game, worldfan.slate(season=2026, week=1, worlds=1), worldfan.season(worlds=1)]
    results += [game.fantasy(), game.plays(0), game.report(), game.run.check(), game.run]
    results += [
        worldfan.live(states=states, worlds=1),
        worldfan.ratings(),
        worldfan.clinch(games, team="KC"),
    ]
    for result in results:
        names = {
            it for kind in type(result).__mro__ for it in vars(kind).get("__annotations__", ())
        }
        assert [name for name in names if not hasattr(result, name)] == []


@pytest.mark.filterwarnings("ignore::worldfan.WorldfanWarning")
@pytest.mark.parametrize("name", ["", ".commands", ".forecasts", ".runs", ".tables", ".dask"])
def test_the_docstrings_examples(name, data, mirror, monkeypatch, tmp_path_factory):
    tests = doctest.DocTestFinder().find(importlib.import_module(f"worldfan{name}"))
    names, runner = (
        {"worldfan": worldfan, "pl": pl, "duckdb": duckdb, "mirror": mirror},
        doctest.DocTestRunner(),
    )
    for test in (it for it in tests if it.examples):
        monkeypatch.chdir(tmp_path_factory.mktemp("example"))
        Path("nflverse").symlink_to(data)
        if name == ".dask":
            with local_cluster(1) as cluster, Client(cluster) as client:
                test.globs = names | {"client": client}
                runner.run(test)
        else:
            test.globs = dict(names)
            runner.run(test)
    assert (runner.tries > 0, runner.failures) == (True, 0)


@pytest.mark.parametrize("page", ["README.md", "docs/python/manual.md", "docs/python/from-r.md"])
def test_the_manuals_examples(page, games, states):
    games.write_csv("games.csv")
    names = {"games": games, "plays": states}
    blocks = re.findall(
        r"^```python\n(.*?)^```", (ROOT / page).read_text(), re.DOTALL | re.MULTILINE
    )
    assert blocks
    for block in blocks:
        exec(block, names)


def test_the_notebook_runs_and_shows_tables_charts_and_progress(monkeypatch):
    monkeypatch.setenv("IPYTHONDIR", str(Path.cwd()))
    notebook = nbformat.read(ROOT / "docs/python/week.ipynb", as_version=4)
    assert not any(cell.get("outputs") for cell in notebook.cells)
    # This one outlasts the bar's delay on any machine, and is interrupted as a user would.
    endless = """
import os, signal, threading
threading.Timer(1, os.kill, [os.getpid(), signal.SIGINT]).start()
try:
    worldfan.game("KC", "BUF", worlds=1e9)
except KeyboardInterrupt:
    print("stopped")
"""
    notebook.cells.append(nbformat.v4.new_code_cell(endless))
    messages = []

    class Watcher(nbclient.NotebookClient):
        def process_message(self, message, *rest):
            messages.append(message["content"])
            return super().process_message(message, *rest)

    Watcher(notebook, kernel_name="python3", timeout=600).execute()
    shown = "".join(it.get("data", {}).get("text/html", "") for it in messages)
    assert all(
        it in shown for it in ("<table>", "<iframe", "</progress> ", " of 1,000,000,000 games")
    )
    outputs = [it for cell in notebook.cells for it in cell.get("outputs", ())]
    assert "<progress" not in str(outputs)
    assert [it.text for it in outputs if it.get("name") == "stderr"] == []
    assert outputs[-1].text == "stopped\n"
