"""What calls return. A result has its JSON's fields as attributes, and its tables by name."""

import builtins
import html
import json
from collections.abc import Mapping
from functools import cached_property
from typing import Any, ClassVar, Self, overload

from worldfan import tables
from worldfan._native import Batches
from worldfan.errors import InputError
from worldfan.tables import Arrow, Table

# The version of a pickled result.
FORMAT = 1


class Result:
    """It prints as the command's text, and pickles."""

    notices: list[str]
    """What it warned of."""

    def __init__(self, answer: Mapping[str, Any], version: int = FORMAT):
        if version > FORMAT:
            raise InputError(f"this result has format {version}; upgrade worldfan to read it")
        self._answer, self.notices = answer, answer["notices"]
        for name, value in self.json.items():
            if not isinstance(getattr(type(self), name, None), TableField):
                setattr(self, name, value)

    @cached_property
    def json(self) -> dict[str, Any]:
        """What the command's `--json` prints, with all that is nested."""
        fields: dict[str, Any] = json.loads(self._answer["json"])
        return fields

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self._answer, FORMAT)

    def __repr__(self) -> str:
        return str(self._answer["text"])


class TableField:
    """A table of a result, which is made when it is first read."""

    def __init__(self, columns: str = ""):
        """A table that may have no rows names its `columns`, since its CSV and JSON then do not."""
        self.columns = columns.split()

    def __set_name__(self, owner: type, name: str) -> None:
        self._name = name

    @overload
    def __get__(self, result: None, owner: type) -> Self: ...
    @overload
    def __get__(self, result: "Tabular", owner: type) -> Table: ...
    def __get__(self, result: "Tabular | None", owner: type) -> Self | Table:
        if result is None:
            return self
        table = vars(result)[self._name] = result._table(self._name)
        return table


class Tabular(Result, Arrow):
    """A result with tables. As Arrow data it is the first of them."""

    # The columns that a notebook shows, if not all.
    _SHOWN: ClassVar[tuple[str, ...]] = ()

    @property
    def tables(self) -> list[str]:
        """The names of the tables that it has."""
        members = (it for kind in type(self).__mro__ for it in vars(kind).items())
        names = [name for name, member in members if isinstance(member, TableField)]
        return [name for name in names if self._source(name) is not None]

    def __arrow_c_stream__(self, requested_schema: object = None) -> object:
        return self._first().__arrow_c_stream__()

    def __repr__(self) -> str:
        return super().__repr__() or tables.as_text(self._first(), self._caption())

    def _repr_html_(self) -> str:
        if self._answer["page"]:
            return _frame(self._answer["page"])
        text = self._answer["text"] and f"<pre>{html.escape(self._answer['text'])}</pre>"
        if not self.tables:
            return str(text)
        details = text and f"<details><summary>As the command prints it</summary>{text}</details>"
        columns = [name for name in self._SHOWN if name in self._shown().columns]
        return tables.as_html(self._shown(), self._caption(), columns) + str(details)

    def _shown(self) -> Table:
        return self._first()

    def _caption(self) -> str:
        fields = [
            f"{it} {self.json[it]}"
            for it in ("as_of", "seed", "worlds", "digest")
            if it in self.json
        ]
        return "; ".join([f"Tables: {', '.join(self.tables)}", *fields])

    def _first(self) -> Table:
        if not self.tables:
            raise InputError("this result has no table")
        table: Table = getattr(self, self.tables[0])
        return table

    def _source(self, name: str) -> bytes | list[dict[str, Any]] | None:
        """The command's CSV of a table, or else its rows in the JSON."""
        return dict(self._answer["tables"]).get(name, self.json.get(name))

    def _table(self, name: str) -> Table:
        source = self._source(name)
        if source is None:
            raise AttributeError(f"this result has no table {name}; it has {self.tables}")
        if not source:
            columns = getattr(type(self), name).columns
            return Table(Batches.from_columns([(it, [], False) for it in columns]))
        if isinstance(source, bytes):
            return Table(Batches.from_csv(source))
        return tables.of_json(source)


class Sampled:
    """The worlds behind a result."""

    seed: int
    worlds: int
    digest: str
    """The fingerprint of every value of every world. It is the command's."""
    as_of: str
    league_season: int
    league_week: int


class Live(Sampled, Tabular):
    """Win chances and choices. A chart, or the rows of one game, shows as a page in a notebook."""

    chooser: str | None = None
    """Of a typed situation: `away` or `home`."""
    states = TableField()
    """A row for each state, with `home_wp`, `go_wp`, `best_choice` and so on."""
    cells = TableField()
    """Of a chart: a row for each spot and distance."""
    choices = TableField(
        "row choice wp wp_se cost call success wp_if_success wp_if_failure break_even"
    )
    """Each choice, the best first, with the number of its `row` in `states` or `cells`."""

    @property
    def html(self) -> str | None:
        """The page of a chart, or of one game's rows."""
        page: str | None = self._answer["page"]
        return page

    def _source(self, name: str) -> bytes | list[dict[str, Any]] | None:
        if name != "choices":
            return super()._source(name)
        rows = enumerate(self.json.get("states") or self.json.get("cells", []))
        return [{"row": at, **it} for at, row in rows for it in row.get("choices", [])]

    def _shown(self) -> Table:
        return self.choices if self.chooser and len(self.choices) else super()._shown()


class Standings(Tabular):
    """Ranks and tiebreaks, in nflseedR's columns."""

    seed: int
    standings = TableField()


class Clinch(Tabular):
    """What is proved of a season. `json` has every scenario, game by game."""

    season: int
    through_week: int | None
    week: int | None
    games_played: int
    claims = TableField()
    """A row for each `team` and `goal`, with its `status` and scenarios."""
    games_left = TableField("game_id week away_team home_team")
    endings = TableField()
    """With `endings=True`: two whole seasons for each open goal, which `standings` reads."""


class Price(Sampled, Tabular):
    """A bet's chance and fair odds. With `markets` or `list_statistics` it has only those."""

    _SHOWN = ("name", "bet", "probability", "push", "void", "standard_error", "fair_american",
              "price_american", "edge", "stake", "unpriced")  # fmt: skip

    bet: str
    """The legs as they were understood."""
    probability: float
    push: float
    void: float
    lose: float
    hits: int
    pushes: int
    voids: int
    losses: int
    partial_pushes: int
    dead_heats: int
    win_share: float
    standard_error: float | None
    fair_american: float | None
    fair_decimal: float | None
    independent: float
    kelly: float
    statistics: list[str]
    markets = TableField()
    ladder = TableField()
    quote = TableField()
    """The bet, as one row."""
    legs = TableField()


class Fantasy(Sampled, Tabular):
    """Fantasy points over the worlds, of players or else of lineups."""

    scoring: str
    game_ids: list[str]
    players = TableField()
    lineups = TableField()
    unmatched = TableField("name team position site_id salary roster_position captain_salary cause")
    """With `salaries`: its rows that matched no player."""


class Plays(Sampled, Tabular):
    """One world, played again: a game's `plays`, or a season's `teams` and `games`."""

    world: int
    game_id: str
    away_team: str
    home_team: str
    away_score: int
    home_score: int
    overtime: bool
    plays = TableField()
    teams = TableField()
    games = TableField()


class Ratings(Tabular):
    """Each team's rating and style, the strongest first."""

    as_of: str
    league_season: int
    league_week: int
    points: float
    home_edge: float
    rest_edge: float
    weekly_drift: float
    teams = TableField()


class Fetched(Tabular):
    """What became of each of nflverse's files."""

    files = TableField()


class Checked(Result):
    """A run that is complete and matches its digest."""

    seed: int
    worlds: int
    digest: str
    model: str
    simulation_version: int
    matchups: int


class Page(Sampled, Result):
    """A self-contained page of charts, which a notebook shows."""

    page: str
    """What it is of: `game`, `slate` or `season`."""
    simulation_version: int
    bytes: int

    @property
    def html(self) -> str:
        return str(self._answer["page"])

    def _repr_html_(self) -> str:
        return _frame(self.html)


class League(Result):
    """A fitted league, to give as any call's `league`."""

    as_of: str
    league_season: int
    league_week: int
    fixtures: int
    bytes: int

    def to_bytes(self) -> builtins.bytes:
        """Its file, as `out` gets it."""
        return builtins.bytes(self._answer["league"])


def _frame(page: str) -> str:
    """In a frame of its own, the page's styles stay out of the notebook."""
    # There, a link to a section would otherwise lead to the notebook's own address.
    page = page.replace('<a href="#', '<a href="about:srcdoc#')
    style = "width: 100%; height: 48em; border: 0"
    return (
        f'<iframe sandbox title="worldfan" style="{style}" srcdoc="{html.escape(page)}"></iframe>'
    )
