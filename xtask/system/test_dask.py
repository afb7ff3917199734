"""The driver, on a real cluster of two workers that loses one."""

import json
import os
import signal
import subprocess
import sys
import time
from contextlib import suppress

import psutil
import pytest
from distributed import Client

import worldfan
from conftest import BINARY
from local_clickhouse import CREDENTIALS, free_port
from worldfan.dask import local_cluster, run

GAME = "game KC BUF --worlds 150000"


@pytest.fixture(scope="module")
def cluster():
    with pytest.MonkeyPatch.context() as patch:
        for name, value in CREDENTIALS.items():
            patch.setenv(name, value)
        with local_cluster(2) as cluster:
            yield cluster


def drive(words):
    driver = [sys.executable, "-m", "worldfan.dask"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    return subprocess.Popen([*driver, *words.split()], text=True, **pipes)


def is_shard(process):
    with suppress(psutil.NoSuchProcess):
        return "--shard" in process.cmdline()


def drive_losing_a_worker(cluster, words, is_shard_killed):
    with Client(cluster) as client:
        client.wait_for_workers(2)
        worker = psutil.Process(min(client.run(os.getpid).values()))
    driver = drive(f"--scheduler {cluster.scheduler_address} --shards 4 {words} -- {GAME}")
    while not (shards := [it for it in worker.children() if is_shard(it)]):
        assert driver.poll() is None, driver.communicate()
        time.sleep(0.01)
    time.sleep(0.05)
    for process in [worker, *shards] if is_shard_killed else [worker]:
        with suppress(psutil.NoSuchProcess):
            process.kill()
    stdout, stderr = driver.communicate(timeout=600)
    assert driver.returncode == 0, stderr
    return json.loads(stdout)


@pytest.mark.parametrize("is_shard_killed", [True, False])
def test_a_folder_has_the_bytes_of_one_machine(desk, cluster, is_shard_killed):
    merged = drive_losing_a_worker(cluster, f"--out {desk.folder}/run", is_shard_killed)
    assert merged == desk.json(f"{GAME} --out whole")
    assert desk.contents("run") == desk.contents("whole")
    assert sorted(it.name for it in desk.folder.iterdir()) == ["run", "whole"]


def test_clickhouse_has_the_digest_of_one_machine(desk, database, cluster):
    checked = drive_losing_a_worker(
        cluster, f"--worldfan {BINARY} --clickhouse {database.url}", True
    )
    assert checked["digest"] == desk.json(GAME)["digest"]
    assert database.staging() == []


def test_bad_input_is_told_once_on_a_cluster_of_its_own(desk):
    driver = drive(f"--shards 2 --out {desk.folder}/run -- game KC XYZ")
    stdout, stderr = driver.communicate(timeout=600)
    assert (driver.returncode, stdout, stderr.count("unknown team")) == (2, "", 1), stderr


def test_a_bad_destination_is_told_before_any_shard_is_played(desk, cluster):
    (desk.folder / "notes.txt").write_text("mine")
    nowhere = f"--out {desk.folder}/run --clickhouse http://127.0.0.1:{free_port()}"
    for options, words in [(f"--out {desk.folder}", "not an empty"), (nowhere, "cannot reach")]:
        scheduler = f"--scheduler {cluster.scheduler_address}"
        driver = drive(f"{scheduler} --shards 2 {options} -- game KC BUF --worlds 4e9")
        assert words in driver.communicate(timeout=60)[1]
    assert list(desk.contents("")) == ["notes.txt"]


def test_only_the_files_of_its_own_shards_are_removed(desk, cluster):
    game = "game KC BUF --worlds 3000"
    words = f"--scheduler {cluster.scheduler_address} --shards 3 --out {desk.folder}/run -- {game}"

    def finish():
        driver = drive(words)
        stderr = driver.communicate(timeout=600)[1]
        assert driver.returncode == 0, stderr

    shards = desk.folder / "run.shards-3"
    desk.json(f"{game} --shard 0/3 --out {shards}/0")
    (shards / "0/games/notes.txt").write_text("mine")
    finish()
    assert desk.contents(shards) == {"0": False, "0/games": False, "0/games/notes.txt": b"mine"}
    # With the run complete, no command opens the shards' folders.
    desk.json(f"{game} --seed 1 --shard 1/3 --out {shards}/1")
    desk.json(f"game KC DEN --worlds 3000 --shard 2/3 --out {shards}/2")
    before = desk.contents(shards)
    finish()
    assert desk.contents(shards) == before


@pytest.mark.parametrize("has_own_cluster", [True, False])
@pytest.mark.parametrize("ending", [signal.SIGTERM, signal.SIGKILL])
def test_no_shard_outlives_the_driver(desk, cluster, has_own_cluster, ending):
    scheduler = "" if has_own_cluster else f"--scheduler {cluster.scheduler_address}"
    driver = drive(f"{scheduler} --shards 2 --out {desk.folder}/run -- game KC BUF --worlds 3e6")
    ancestor = psutil.Process(driver.pid if has_own_cluster else None)
    while not (shards := [it for it in ancestor.children(recursive=True) if is_shard(it)]):
        assert driver.poll() is None, driver.communicate()
        time.sleep(0.05)
    driver.send_signal(ending)
    driver.wait(timeout=60)
    if ending == signal.SIGTERM:
        assert (driver.returncode, list(filter(is_shard, shards))) == (143, [])
    while any(map(is_shard, shards)):
        time.sleep(0.05)
    driver.communicate(timeout=60)
    assert list(desk.folder.rglob("manifest.json")) == []


def test_a_password_reaches_no_worker_and_no_message(server):
    driver = drive(f"--shards 2 --clickhouse http://me:hush@127.0.0.1:{server.port} -- game KC BUF")
    stderr = driver.communicate(timeout=60)[1]
    assert (driver.returncode, "hush" in stderr) == (2, False)
    assert "--clickhouse may not hold" in stderr


def test_a_rerun_mends_a_shard_that_the_server_lost(desk, database, cluster):
    game = "game KC BUF --worlds 5000"
    for index in range(4):
        run_id = desk.json(f"{game} --shard {index}/5 --clickhouse {database.url}")["run_id"]
    database.query(f"DELETE FROM staging_{run_id}_games WHERE world >= 3072")
    assert "lacks worlds 3072 to 4095" in desk.failure(
        1, f"{game} --shard 4/5 --clickhouse {database.url}"
    )
    options = f"--scheduler {cluster.scheduler_address} --shards 5 --retries 0"
    driver = drive(f"{options} --clickhouse {database.url} -- {game}")
    stdout, stderr = driver.communicate(timeout=600)
    assert driver.returncode == 0, stderr
    assert json.loads(stdout)["digest"] == desk.json(game)["digest"]


def test_a_users_own_client_takes_frames_and_gives_the_calls_result(desk, cluster):
    roster = [{"player": "Josh Allen", "status": "out"}]
    options = {"roster": roster, "root_for": "DET", "worlds": 100, "seed": 3}
    with Client(cluster) as client:
        season = run(client, "season", shards=2, out=desk.folder / "run", **options)
        with pytest.raises(worldfan.InputError, match=r"^the roster frame, row 1"):
            run(
                client,
                "game",
                "KC",
                "BUF",
                shards=2,
                out=desk.folder / "no",
                roster=[{"player": "Nobody Atall", "status": "out"}],
            )
        assert client.status == "running"
    here = worldfan.season(**options)
    assert (season.json, season.overall) == (here.json, here.overall)
    assert season.next_week["root_for"] == "DET"
    assert season.run.check().digest == here.digest


def test_a_client_warns_once_and_needs_no_folder_with_a_server(database, cluster):
    games = [{"season": 2026, "week": 1, "away_team": "DEN", "home_team": "KC"}]
    with Client(cluster) as client, pytest.warns(worldfan.WorldfanWarning) as warned:
        checked = run(
            client, "game", "KC", "BUF", shards=2, clickhouse=database.url, schedule=games
        )
    with pytest.warns(worldfan.WorldfanWarning, match="has no game of KC at BUF"):
        here = worldfan.game("KC", "BUF", schedule=games)
    assert (checked.digest, [str(it.message) for it in warned]) == (here.digest, here.notices)


def test_a_relative_path_is_the_drivers_and_no_empty_shard_is_left(desk, cluster, monkeypatch):
    monkeypatch.chdir(desk.folder)
    (desk.folder / "news.csv").write_text("player,status\nJosh Allen,out\n")
    words = "game KC BUF --roster news.csv --worlds 9"
    with Client(cluster) as client:
        options = {"away": "KC", "home": "BUF", "roster": "news.csv", "worlds": 9, "keep": True}
        assert run(client, "game", shards=2, out="ours", **options).json == desk.json(words)
        with pytest.raises(TypeError, match="wrlds"):
            run(client, "game", shards=2, out="ours", wrlds=False, **options)
    driver = drive(f"--scheduler {cluster.scheduler_address} --shards 2 --out theirs -- {words}")
    assert json.loads(driver.communicate(timeout=600)[0]) == desk.json(words)
    assert sorted(os.listdir()) == ["news.csv", "ours", "theirs"]
