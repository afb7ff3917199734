"""NFL forecasts, prices and fantasy projections, from millions of simulated worlds.

Each function is the command of that name, and its keyword arguments are the command's options. A
table may be a path or a data frame. A result has the JSON's fields as attributes, and its tables as
Arrow data.

>>> import worldfan
>>> game = worldfan.game("KC", "BUF", spread="BUF:-2.5")
>>> round(game.price("BUF -2.5").probability, 1)
0.5
>>> game.price("BUF -2.5", "Allen 250+ passing yards").bet
'BUF -2.5 & Josh Allen (BUF): passing_yards >= 250'
"""

from worldfan._native import VERSION
from worldfan.commands import clinch, fetch, fit, live, ratings, standings
from worldfan.errors import Error, InputError, InternalError, JobError, WorldfanWarning
from worldfan.forecasts import Game, Season, Slate, game, merge, season, slate
from worldfan.results import (
    Checked,
    Clinch,
    Fantasy,
    Fetched,
    League,
    Live,
    Page,
    Plays,
    Price,
    Ratings,
    Result,
    Standings,
)
from worldfan.runs import Run, StoredTable, open
from worldfan.tables import Table

__version__ = VERSION
__all__ = [
    "Checked",
    "Clinch",
    "Error",
    "Fantasy",
    "Fetched",
    "Game",
    "InputError",
    "InternalError",
    "JobError",
    "League",
    "Live",
    "Page",
    "Plays",
    "Price",
    "Ratings",
    "Result",
    "Run",
    "Season",
    "Slate",
    "Standings",
    "StoredTable",
    "Table",
    "WorldfanWarning",
    "clinch",
    "fetch",
    "fit",
    "game",
    "live",
    "merge",
    "open",
    "ratings",
    "season",
    "slate",
    "standings",
]
