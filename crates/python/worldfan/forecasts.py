"""`game`, `slate` and `season`, and their results.

`worldfan COMMAND --help` explains each keyword. `keep=True`, which the command lacks, stores the
worlds as they are played, and so saves playing them again if they are read.
"""

import functools
import os
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Literal, cast

from worldfan import _jobs
from worldfan._call import Call, path
from worldfan._frames import AnyPath, AnyTable
from worldfan._scratch import Scratch
from worldfan.errors import InputError
from worldfan.results import FORMAT, League, Sampled, TableField, Tabular
from worldfan.runs import Run, Worlds
from worldfan.tables import Table

PLAYER_COLUMNS = "player_id player_name team position statistic mean sd leads"


class Forecast(Sampled, Tabular, Worlds):
    """A result whose worlds can be priced, scored, drawn and read."""

    run: Run
    """Every world."""
    shard: str | None = None
    run_id: str | None = None
    """Its id in ClickHouse."""

    def __init__(self, answer: Mapping[str, Any], version: int = FORMAT, out: str | None = None):
        super().__init__(answer, version)
        if recipe := answer["recipe"]:
            recipe = (recipe[0], [_shared(league) for league in recipe[1]])
            self._answer = {**answer, "recipe": recipe}
        self.run = Run(out, self.digest, recipe)

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self._answer, FORMAT, self.run._given)

    def _run(self) -> Run:
        return self.run


@functools.lru_cache(maxsize=8)
def _shared(league: bytes) -> bytes:
    """A league is most of a result's memory, and many results have the same one."""
    return league


class Games(Forecast):
    """The tables of a game or a slate."""

    _SHOWN = ("game_id", "away_team", "home_team", "away_win", "home_win", "tie", "away_points",
              "home_points", "margin", "total")  # fmt: skip

    games = TableField()
    """A row for each game, with its chances and mean scores."""
    teams = TableField()
    """Each team's mean box score."""
    players = TableField("game_id player_id player_name team position")
    """Each player's mean box score, over all worlds."""
    players_withheld: str | None = None
    """Why `players` is empty, if it is."""

    def _source(self, name: str) -> list[dict[str, Any]]:
        games: list[dict[str, Any]] = self.json.get("games") or [
            {key: it for key, it in self.json.items() if key not in Sampled.__annotations__}
        ]
        if name == "games":
            return games
        return [{"game_id": game["game_id"], **row} for game in games for row in game[name]]


class Game(Games):
    """One game's chances and scores. A margin is home less away."""

    game_id: str
    week: int
    away_team: str
    home_team: str
    neutral: bool
    playoff: bool
    rules: int
    spread_line: float | None = None
    total_line: float | None = None
    away_win: float
    home_win: float
    tie: float
    overtime: float
    away_points: float
    home_points: float
    margin: float
    total: float
    away_rest: int
    home_rest: int
    game_digest: str
    standard_errors: dict[str, float | None]
    distributions: dict[str, dict[str, Any]]
    away_points_by_period: list[float]
    home_points_by_period: list[float]
    starters: list[dict[str, Any]]
    absences: list[dict[str, Any]]
    questionable: list[dict[str, Any]]


class Slate(Games):
    """The forecasts of a week's or a season's games."""

    season: int
    week: int | None
    averages: dict[str, float]


class Season(Forecast):
    """Playoff odds. A chance is a share of the worlds, and only a `_status` column is a proof."""

    season: int
    through_week: int | None
    games_played: int
    games_left: int
    playoff_games_played: int
    games_with_lines: int
    results_learnt: int
    what_ifs: list[Any]
    totals_withheld: str | None
    next_week: dict[str, Any] | None
    """What rides on the coming games, and with `root_for` whom to root for."""
    starters: list[dict[str, Any]]
    absences: list[dict[str, Any]]
    questionable: list[dict[str, Any]]
    overall = TableField()
    """A row for each team, in nflseedR's columns. The JSON calls it `teams`."""
    team_wins = TableField()
    seeds = TableField()
    picks = TableField()
    game_odds = TableField(
        "game_id game_type week away_team home_team worlds away_win home_win tie away_points "
        "home_points swing"
    )
    leverage = TableField(
        "game_id week team away_win_worlds home_win_worlds playoff_if_away_win playoff_if_home_win "
        "won_sb_if_away_win won_sb_if_home_win"
    )
    player_totals = TableField(f"{PLAYER_COLUMNS} so_far")
    """With `players=True`: each statistic of each player, over the regular season."""
    player_remaining = TableField(PLAYER_COLUMNS)
    """With `players=True`: those of the games that are left."""
    teams = TableField()

    def _table(self, name: str) -> Table:
        if name.startswith("player_") and not self._source(name):
            cause = self.totals_withheld or "it needs players=True, and games still to play"
            _jobs.warn([f"{name} is empty: {cause}"])
        return super()._table(name)


def game(
    away: str,
    home: str,
    *,
    season: int | None = None,
    week: int | None = None,
    neutral: bool = False,
    playoff: bool = False,
    rules: int | None = None,
    spread: str | None = None,
    total: float | str | None = None,
    state: AnyTable | None = None,
    box_score: AnyTable | None = None,
    choice: str | None = None,
    ball: str | None = None,
    clock: str | None = None,
    down: str | None = None,
    spot: str | int | None = None,
    score: Sequence[int] | str | None = None,
    timeouts: Sequence[int] | str | None = None,
    received: str | None = None,
    sudden_death: bool | None = None,
    props: AnyTable | None = None,
    projections: AnyTable | Sequence[AnyTable] | None = None,
    periods: bool = False,
    schedule: AnyTable | None = None,
    lines: bool = False,
    league: League | AnyPath | None = None,
    roster: AnyTable | None = None,
    worlds: float | str | None = None,
    seed: int = 0,
    threads: int | None = None,
    out: AnyPath | None = None,
    keep: bool = False,
    resume: bool = False,
    extend: bool = False,
    store: Literal["shared", "per-worker"] | None = None,
    shard: tuple[int, int] | str | None = None,
    clickhouse: str | None = None,
    clickhouse_wait: int | None = None,
) -> Game:
    """Forecasts one matchup: chances, scores and a box score. `worlds` is 10,000 by default.

    >>> game = worldfan.game("KC", "BUF", spread="BUF:-2.5", total=51.5, worlds=20_000)
    >>> round(game.away_win + game.home_win + game.tie, 6), game.spread_line
    (1.0, 2.5)
    >>> short = worldfan.game("KC", "BUF", roster=[{"player": "Josh Allen", "status": "out"}])
    >>> short.home_win < worldfan.game("KC", "BUF").home_win
    True
    """
    options = dict(locals())
    return cast(Game, _play("game", [options.pop("away"), options.pop("home")], options))


def slate(
    *,
    season: int,
    week: int | None = None,
    props: AnyTable | None = None,
    projections: AnyTable | Sequence[AnyTable] | None = None,
    periods: bool = False,
    schedule: AnyTable | None = None,
    lines: bool = False,
    league: League | AnyPath | None = None,
    roster: AnyTable | None = None,
    worlds: float | str | None = None,
    seed: int = 0,
    threads: int | None = None,
    out: AnyPath | None = None,
    keep: bool = False,
    resume: bool = False,
    extend: bool = False,
    store: Literal["shared", "per-worker"] | None = None,
    shard: tuple[int, int] | str | None = None,
    clickhouse: str | None = None,
    clickhouse_wait: int | None = None,
) -> Slate:
    """Forecasts every game of a week or a season, each from what was known before its week.

    >>> week = worldfan.slate(season=2026, week=1, worlds=1000)
    >>> pl.DataFrame(week.games).select("game_id", "home_win", "margin", "total").shape
    (16, 4)
    """
    return cast(Slate, _play("slate", [], dict(locals())))


def season(
    *,
    season: int | None = None,
    through_week: int | None = None,
    what_if: Mapping[str, str] | Iterable[str] | None = None,
    cancel: str | Iterable[str] | None = None,
    players: bool = False,
    root_for: str | tuple[str, str] | None = None,
    schedule: AnyTable | None = None,
    lines: bool = False,
    league: League | AnyPath | None = None,
    roster: AnyTable | None = None,
    worlds: float | str | None = None,
    seed: int = 0,
    threads: int | None = None,
    out: AnyPath | None = None,
    keep: bool = False,
    resume: bool = False,
    extend: bool = False,
    store: Literal["shared", "per-worker"] | None = None,
    shard: tuple[int, int] | str | None = None,
    clickhouse: str | None = None,
    clickhouse_wait: int | None = None,
) -> Season:
    """Plays the rest of a season and its playoffs: playoff odds, draft order and leverage.

    `schedule` has nflverse's columns, and its results count. `what_if` gives games their winners.

    >>> odds = worldfan.season(what_if={"2026_01_DEN_KC": "DEN"}, worlds=200)
    >>> round(pl.DataFrame(odds.overall)["playoff"].sum())
    14
    """
    return cast(Season, _play("season", [], dict(locals())))


def merge(
    *shards: AnyPath,
    out: AnyPath | None = None,
    resume: bool = False,
    threads: int | None = None,
    clickhouse: str | None = None,
    clickhouse_wait: int | None = None,
) -> Game | Slate | Season:
    """Joins shards into the run that one machine would have made. One whole run gives its forecast.

    >>> for part in range(2):
    ...     _ = worldfan.game("KC", "BUF", shard=(part, 2), out=f"part-{part}")
    >>> worldfan.merge("part-0", "part-1").digest == worldfan.game("KC", "BUF").digest
    True
    """
    options = dict(locals())
    call = Call("merge", map(path, options.pop("shards")), options)
    whole = os.path.abspath(path(shards[0])) if len(shards) == 1 else None
    return cast(Game | Slate | Season, of_answer(call.answer(), call.out or whole))


def of_answer(answer: Mapping[str, Any], out: str | None) -> Forecast:
    kind = {"game": Game, "slate": Slate, "season": Season}.get(answer["kind"], Forecast)
    return kind(answer, out=out)


def _play(command: str, teams: list[str], options: dict[str, Any]) -> Forecast:
    """A shard of no worlds has a plain `Forecast`, with only its digest."""
    keep = options.pop("keep")
    if keep and options["shard"] is not None:
        raise InputError("a shard is kept only with out")
    # Periods are tables of worlds and nothing else, so asking for them is asking to keep them.
    keep = (keep or options.get("periods")) and options["shard"] is None
    scratch = Scratch() if keep and options["out"] is None else None
    call = Call(command, teams, {**options, "out": scratch.path} if scratch else options)
    result = of_answer(call.answer(), None if scratch else call.out)
    result.run._scratch = scratch
    result.run._threads = options["threads"] and int(float(options["threads"]))
    return result
