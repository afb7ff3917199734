"""The commands that keep no worlds. `worldfan COMMAND --help` explains each keyword."""

from collections.abc import Iterable, Mapping, Sequence

from worldfan._call import Call
from worldfan._frames import AnyPath, AnyTable
from worldfan.results import Clinch, Fetched, League, Live, Ratings, Standings


def live(
    *,
    states: AnyTable | None = None,
    game: str | None = None,
    away: str | None = None,
    home: str | None = None,
    ball: str | None = None,
    clock: str | None = None,
    down: str | None = None,
    spot: str | int | None = None,
    score: Sequence[int] | str | None = None,
    timeouts: Sequence[int] | str | None = None,
    received: str | None = None,
    sudden_death: bool | None = None,
    penalty: str | None = None,
    play: str | int | None = None,
    chart: bool = False,
    season: int | None = None,
    week: int | None = None,
    neutral: bool = False,
    playoff: bool = False,
    rules: int | None = None,
    spread: str | None = None,
    total: float | str | None = None,
    schedule: AnyTable | None = None,
    lines: bool = False,
    league: League | AnyPath | None = None,
    roster: AnyTable | None = None,
    worlds: float | str | None = None,
    seed: int = 0,
    threads: int | None = None,
    max_worlds: float | str | None = None,
    out: AnyPath | None = None,
) -> Live:
    """Advises on one typed situation, or prices every row of `states`, in nflfastR's columns.

    Without `worlds`, a close call is played until it is settled. `chart=True` prices a fourth down
    at every spot and distance, and `out` writes a page.

    >>> advice = worldfan.live(away="KC", home="BUF", ball="BUF", clock="Q4 3:20", down="4&2",
    ...                        spot="KC 40", score=(20, 17))
    >>> advice.states[0]["best_choice"], sorted(advice.choices["choice"])
    ('go', ['fg', 'go', 'punt'])
    """
    return Live(Call("live", [], locals()).answer())


def standings(schedule: AnyTable, *, season: int | None = None, seed: int = 0) -> Standings:
    """Ranks finished games into divisions, seeds and draft order. `seed` decides coin tosses.

    >>> games = [{"season": 2025, "week": 1, "game_type": "REG", "away_team": "KC",
    ...           "home_team": "BUF", "result": 3}]
    >>> [row["team"] for row in worldfan.standings(games).standings if row["wins"]]
    ['BUF']
    """
    return Standings(Call("standings", [], locals()).answer())


def clinch(
    schedule: AnyTable,
    *,
    season: int | None = None,
    through_week: int | None = None,
    team: str | None = None,
    cancel: str | Iterable[str] | None = None,
    endings: bool = False,
    threads: int | None = None,
) -> Clinch:
    """Proves who has clinched and who is eliminated, with the coming week's scenarios.

    >>> world = pl.DataFrame(worldfan.season(worlds=1).plays(0).games).filter(~pl.col("playoff"))
    >>> claims = pl.DataFrame(worldfan.clinch(world.with_columns(season=2026)).claims)
    >>> claims.filter(goal="playoff", status="clinched").height
    14
    """
    return Clinch(Call("clinch", [], locals()).answer())


def ratings(*, league: League | AnyPath | None = None, schedule: AnyTable | None = None) -> Ratings:
    """Each team's rating and style, once the league has learnt the schedule's newer results.

    >>> len(worldfan.ratings().teams["strength_mean"])
    32
    """
    return Ratings(Call("ratings", [], locals()).answer())


def fit(
    data: AnyPath | Mapping[str, AnyTable | Sequence[AnyTable] | None],
    *,
    as_of: tuple[int, int] | str | None = None,
    out: AnyPath | None = None,
) -> League:
    """Fits a league to a folder of nflverse files, knowing only what came before `as_of`.

    In place of a folder, `data` may give a table or a list of them for each of `games`,
    `play_by_play`, `roster_weekly`, `depth_charts`, `injuries` and `snap_counts`.

    >>> league = worldfan.fit("nflverse", out="today.league")
    >>> worldfan.game("KC", "BUF", league=league).as_of == league.as_of
    True
    """
    return League(Call("fit", [], locals()).answer())


def fetch(
    seasons: int | str | Iterable[int],
    data: AnyPath,
    *,
    base_url: str | None = None,
    timeout: int | None = None,
) -> Fetched:
    """Downloads nflverse's files for consecutive seasons, or brings a folder of them up to date.

    >>> worldfan.fetch(range(2025, 2027), "latest", base_url=mirror).files[0]["name"]
    'games.csv'
    """
    return Fetched(Call("fetch", [], locals()).answer())
