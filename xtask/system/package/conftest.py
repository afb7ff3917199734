import functools
import signal
import tempfile
import threading
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import polars as pl
import pytest

import worldfan
from package import invented


@pytest.fixture(autouse=True)
def scratch(desk, monkeypatch, tmp_path_factory):
    """Each test works in its desk, and has a temporary folder of its own."""
    folder = tmp_path_factory.mktemp("scratch")
    monkeypatch.chdir(desk.folder)
    monkeypatch.setattr(tempfile, "tempdir", str(folder))
    monkeypatch.setenv("TMPDIR", str(folder))
    return folder


@pytest.fixture(autouse=True)
def ctrl_c():
    """A shell's background job starts with SIGINT ignored, and so would its children."""
    former = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield
    signal.signal(signal.SIGINT, former)


@pytest.fixture(scope="session")
def games():
    """The bundled league's season, with one world's results through week 15."""
    world = pl.DataFrame(worldfan.season(worlds=1).plays(0).games).filter(~pl.col("playoff"))
    scores = pl.when(pl.col("week") <= 15).then(pl.col("away_score", "home_score"))
    day = pl.date(2026, 9, 6) + pl.duration(weeks=pl.col("week"))
    return world.drop("playoff", "simulated").with_columns(scores, season=2026, gameday=day)


@pytest.fixture(scope="session")
def data(tmp_path_factory):
    """A folder that `fit` reads."""
    folder, (games, plays) = tmp_path_factory.mktemp("data"), invented.season()
    pl.DataFrame(games).write_csv(folder / "games.csv")
    pl.DataFrame(plays).write_csv(folder / "play_by_play_2024.csv")
    return folder


@pytest.fixture(scope="session")
def mirror(tmp_path_factory, data):
    """The address of a server on loopback, which has the schedule and no other release."""
    root = tmp_path_factory.mktemp("mirror")
    (root / "schedules").symlink_to(data)
    handler = functools.partial(SimpleHTTPRequestHandler, directory=root)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


@pytest.fixture
def states():
    row = {"game_id": "g", "away_team": "KC", "home_team": "BUF", "posteam": "BUF", "qtr": 4}
    row |= {"quarter_seconds_remaining": 200, "ydstogo": 2, "yardline_100": 40}
    row |= {"posteam_score": 17, "defteam_score": 20}
    row |= {"posteam_timeouts_remaining": 2, "defteam_timeouts_remaining": 3}
    return pl.DataFrame([row | {"play_id": down, "down": down} for down in (3, 4)])
