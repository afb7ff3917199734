"""Each call gives what its command does."""

import inspect
import io
import json
import re
import shlex
import subprocess
import warnings
from pathlib import Path

import polars as pl
import pytest
from polars.testing import assert_frame_equal

import worldfan
from conftest import BINARY
from worldfan import Run

MOMENT = {"ball": "BUF", "clock": "Q4 3:20", "score": (20, 17), "timeouts": [3, 2]}
TYPED = "--ball BUF --clock 'Q4 3:20' --score 20-17 --timeouts 3-2"


def printed(line):
    done = subprocess.run([BINARY, *shlex.split(line)], capture_output=True, text=True, check=True)
    return done.stdout, [it.removeprefix("warning: ") for it in done.stderr.splitlines()]


def same(call, line, table=None, as_csv=""):
    """The JSON, the warnings, and the text or else the CSV of `table`."""
    with warnings.catch_warnings(record=True) as warned:
        warnings.simplefilter("always")
        result = call()
    text, notices = printed(f"{line} --json")
    assert result.json == json.loads(text)
    assert [str(it.message) for it in warned] == notices
    for name, value in result.json.items():
        assert name in getattr(result, "tables", ()) or getattr(result, name) == value, name
    if table:
        assert_is_csv(getattr(result, table), printed(f"{line} {as_csv}")[0])
    else:
        assert f"{result}\n" == printed(line)[0]
    return result


def assert_is_csv(table, text):
    frame = pl.DataFrame(table)
    assert frame.height > 0
    assert_frame_equal(frame, pl.read_csv(io.StringIO(text), schema=frame.schema), check_exact=True)
    assert frame.columns == text.partition("\n")[0].split(",")


def test_game():
    options = {
        "spread": "BUF:-2.5",
        "total": 51.5,
        "neutral": True,
        "worlds": 3e3,
        "seed": 2**64 - 1,
    }
    line = f"game kc Bills --spread BUF:-2.5 --total 51.5 --neutral --worlds 3e3 --seed {2**64 - 1}"
    game = same(lambda: worldfan.game("kc", "Bills", **options), line)
    assert game.players["passing_yards"] == [it["passing_yards"] for it in game.json["players"]]
    assert game.games[0]["standard_errors_home_win"] == game.standard_errors["home_win"]
    moment = {**MOMENT, "down": "4&2", "spot": "KC 40", "choice": "go"}
    line = f"game KC BUF {TYPED} --down '4&2' --spot 'KC 40' --choice go"
    same(lambda: worldfan.game("KC", "BUF", **moment), line)


def test_slate(games):
    games.write_csv("games.csv")
    line = "slate --season 2026 --week 16 --schedule games.csv --worlds 200"
    slate = same(lambda: worldfan.slate(season=2026, week=16, schedule=games, worlds=200), line)
    assert slate.games["home_win"] == [it["home_win"] for it in slate.json["games"]]
    assert len(slate.teams) == 2 * len(slate.games) == 2 * len(set(slate.players["game_id"]))


@pytest.mark.filterwarnings("ignore:player_totals is empty")
def test_season(games):
    games.write_csv("games.csv")
    game = games.filter(week=17).row(0, named=True)
    options = {"what_if": {game["game_id"]: game["away_team"]}, "root_for": ("DET", "won_sb")}
    line = f"season --what-if {game['game_id']}={game['away_team']}"
    line += " --schedule games.csv --players --worlds 50"
    season = same(
        lambda: worldfan.season(schedule=games, players=True, worlds=50, **options),
        f"{line} --root-for DET:won_sb",
    )
    for name in ["overall", "game_odds", "leverage", "player_remaining"]:
        assert_is_csv(getattr(season, name), printed(f"{line} --csv {name}")[0])
    assert season.teams == season.overall == season.json["teams"]
    with pytest.warns(worldfan.WorldfanWarning, match="needs players=True"):
        assert len(worldfan.season(worlds=1).player_totals) == 0


def test_live(states):
    states.write_csv("states.csv")
    line = "live --states states.csv --worlds 500"
    live = same(lambda: worldfan.live(states=states, worlds=500), line, "states")
    assert set(live.choices["row"]) == {1}
    printed(f"{line} --out page.html")
    assert live.html == Path("page.html").read_text()
    typed, line = {"away": "KC", "home": "BUF", **MOMENT}, f"live --away KC --home BUF {TYPED}"
    down = {"down": "3&2", "spot": 50, "penalty": "KC offside", "play": 1}
    words = "--down '3&2' --spot 50 --penalty 'KC offside' --play 1"
    advice = same(lambda: worldfan.live(**typed, **down), f"{line} {words}")
    assert advice.choices["choice"] == ["accept", "decline"]
    same(
        lambda: worldfan.live(**typed, chart=True, worlds=20),
        f"{line} --chart --worlds 20",
        "cells",
    )


def test_standings_clinch_and_ratings(games):
    games.write_csv("games.csv")
    standings = worldfan.standings(games, seed=3)
    assert_is_csv(standings, printed("standings --schedule games.csv --seed 3")[0])
    line = "clinch --schedule games.csv --team DET"
    same(lambda: worldfan.clinch(games, team="DET"), line, "claims", "--csv")
    endings = worldfan.clinch(games, endings=True).endings
    assert_is_csv(endings, printed("clinch --schedule games.csv --endings")[0])
    assert len(worldfan.standings(endings).standings) == 32 * len(set(endings["sim"]))
    same(lambda: worldfan.ratings(schedule=games), "ratings --schedule games.csv")


def test_prices_fantasy_plays_and_reports():
    game = worldfan.game("KC", "BUF", spread="BUF:-2.5", worlds=2000)
    printed("game KC BUF --spread BUF:-2.5 --worlds 2000 --out run")
    line = "price run --leg 'BUF -2.5' --leg 'Allen 250+ passing yards'"
    same(lambda: game.price("BUF -2.5", "Allen 250+ passing yards"), line)
    line = "price run --leg 'KC +3' --ladder=-3.5,7"
    same(lambda: game.price(leg="KC +3", ladder=[-3.5, 7]), line, "ladder", "--csv")
    same(lambda: game.price(list_statistics=True), "price run --list-statistics")
    markets = pl.DataFrame(
        {"name": ["=1+1", "007"], "leg": ["tie", "KC +3"], "price": [9000, -110]}
    )
    markets.write_parquet("markets.parquet")
    priced = same(lambda: game.price(markets=markets), "price run --markets markets.parquet")
    assert priced.markets["name"] == ["=1+1", "007"]
    assert priced.markets["edge"] == [it["edge"] for it in priced.json["markets"]]
    line = "fantasy run --scoring ppr --percentiles 10,90"
    same(lambda: game.fantasy(scoring="ppr", percentiles=[10, 90]), line, "players")
    world = same(lambda: game.plays(7), "plays run --world 7")
    assert world.plays == world.json["plays"]
    page = same(lambda: game.report("page.html"), "report run --out page.html")
    assert game.report().html == page.html == Path("page.html").read_text()
    same(worldfan.open("run").check, f"check {Path('run').resolve()}")


def test_merge():
    for part in range(3):
        worldfan.game("KC", "BUF", worlds=2000, shard=(part, 3), out=str(part))
    merged = same(lambda: worldfan.merge("0", "1", "2"), "merge 0 1 2")
    assert merged.digest == worldfan.game("KC", "BUF", worlds=2000).digest
    with pytest.raises(worldfan.InputError, match="kept only with out"):
        merged.price("tie")


def test_fit_from_a_folder_or_from_frames(data):
    fields = json.loads(printed(f"fit --data {data} --as-of 2024:3 --out theirs.league --json")[0])
    league = worldfan.fit(data, as_of=(2024, 3), out="ours.league")
    assert league.json == fields
    assert (
        league.to_bytes() == Path("ours.league").read_bytes() == Path("theirs.league").read_bytes()
    )
    plays = pl.read_csv(data / "play_by_play_2024.csv")
    # The future is in the frames, and must not be seen.
    future = plays.with_columns(season=2025, game_id=pl.col("game_id").str.replace("2024", "2025"))
    weeks = [
        plays.filter(week=1).to_pandas(),
        pl.concat([plays.filter(week=2), future], how="vertical_relaxed"),
    ]
    frames = {"games": data / "games.csv", "play_by_play": weeks}
    assert worldfan.fit(frames, as_of="2024:3").to_bytes() == league.to_bytes()
    same(lambda: worldfan.game("KC", "BUF", league=league), "game KC BUF --league theirs.league")
    with pytest.raises(worldfan.InputError, match='"pbp" is none of games, play_by_play'):
        worldfan.fit({"games": data / "games.csv", "pbp": plays})


def test_fetch(desk, mirror):
    with pytest.warns(worldfan.WorldfanWarning, match="is not published") as warned:
        fetched = worldfan.fetch([2023, 2024], "ours", base_url=mirror)
    text, notices = printed(f"fetch --seasons 2023-2024 --data theirs --base-url {mirror} --json")
    assert fetched.files == json.loads(text)["files"]
    assert [f"notice: {it.message}" for it in warned] == notices
    assert Path("ours/games.csv").read_bytes() == Path("theirs/games.csv").read_bytes()
    with pytest.raises(worldfan.InputError, match="a first and a last"):
        worldfan.fetch([2016, 2024], "ours", base_url=mirror)


CALLS = ["game", "slate", "season", "live", "standings", "clinch", "ratings", "fit", "fetch"]
CALLS += ["merge", "price", "fantasy", "plays", "report"]


@pytest.mark.parametrize("name", CALLS)
def test_keywords_are_the_options(name):
    options = re.findall(r"^ {6}--([a-z-]+)", printed(f"{name} --help")[0], re.MULTILINE)
    options = {it.replace("-", "_") for it in options} - {"json", "csv", "print_scoring"}
    parameters = inspect.signature(getattr(worldfan, name, None) or getattr(Run, name)).parameters
    positional = {"self", "legs", "shards", *(["away", "home"] if name == "game" else [])}
    assert set(parameters) - positional - {"keep"} == options
