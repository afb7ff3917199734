"""Every world of a run, and what is worked out from them."""

import json
import os
import sys
import threading
from collections.abc import Iterable, Sequence
from typing import Any, TypeAlias

from worldfan import _jobs, tables
from worldfan._call import Call, path
from worldfan._frames import AnyPath, AnyTable
from worldfan._native import Batches, Job, Stored
from worldfan._scratch import Scratch
from worldfan.errors import Error, InputError, JobError
from worldfan.results import Checked, Fantasy, Page, Plays, Price
from worldfan.tables import Arrow, Table

# A forecast's settings and leagues, from which its worlds are played again.
Recipe: TypeAlias = tuple[str, list[bytes]]


class Worlds:
    """The commands that read football's worlds."""

    def _run(self) -> "Run":
        raise NotImplementedError

    def _read(self, command: str, options: dict[str, Any]) -> dict[str, Any]:
        options = {name: it for name, it in options.items() if name not in ("self", "legs")}
        return Call(command, [self._run().folder], options).answer()

    def price(
        self,
        *legs: str | Sequence[str],
        leg: str | Sequence[str] = (),
        game: str | None = None,
        ladder: bool | str | Iterable[float] = False,
        teaser: float | str | None = None,
        scoring: AnyPath | None = None,
        markets: AnyTable | None = None,
        keep_going: bool = False,
        kelly: float | None = None,
        list_statistics: bool = False,
        threads: int | None = None,
    ) -> Price:
        """Prices a leg, a parlay of several, or a table of `markets` with a book's prices.

        >>> game = worldfan.game("KC", "BUF")
        >>> game.price("BUF wins").probability == game.home_win
        True
        >>> game.price("over 47.5", ladder=[44.5, 50.5]).ladder["line"]
        [44.5, 50.5]
        >>> game.price(markets=[{"leg": "KC +3.5", "price": -110}]).markets["price_american"]
        [-110.0]
        """
        leg = [it for some in (*legs, leg) for it in _legs(some)]
        return Price(self._read("price", locals()))

    def fantasy(
        self,
        *,
        scoring: AnyPath | None = None,
        salaries: AnyTable | None = None,
        lineups: AnyTable | None = None,
        week: int | str | Iterable[int] | None = None,
        game: str | Iterable[str] | None = None,
        percentiles: str | Iterable[int] | None = None,
        correlations: AnyPath | None = None,
        matrix: AnyPath | None = None,
        threads: int | None = None,
    ) -> Fantasy:
        """Scores every player, or a table of `lineups`, in each world.

        >>> points = worldfan.game("KC", "BUF").fantasy(scoring="half-ppr", percentiles=[10, 90])
        >>> points.players.columns[:8]
        ['player_id', 'player_name', 'team', 'position', 'mean', 'sd', 'p10', 'p90']
        """
        return Fantasy(self._read("fantasy", locals()))

    def plays(self, world: int, *, game: str | None = None) -> Plays:
        """Plays one world again, counted from 0. A slate needs the `game`'s id.

        >>> worldfan.game("KC", "BUF").plays(7).plays[0]["play_type"]
        'kickoff'
        """
        return Plays(self._read("plays", locals()))

    def report(
        self, out: AnyPath | None = None, *, game: str | None = None, week: int | None = None
    ) -> Page:
        """Draws a page of charts, and writes it to `out` if that is given.

        >>> worldfan.game("KC", "BUF").report("kc-buf.html").page
        'game'
        """
        return Page(self._read("report", locals()))


class Run(Worlds):
    """The worlds of any model. Each table is an attribute, and is streamed from disk.

    A forecast that had no `out` plays its worlds again when they are first read, into a temporary
    folder that lasts as long as the run or any stream of it.

    >>> run = worldfan.game("KC", "BUF", worlds=100).run
    >>> run.tables
    ['games', 'teams', 'players', 'scores']
    >>> pl.DataFrame(run.games).height
    100
    """

    digest: str
    model: str
    simulation_version: int
    seed: int
    worlds: int
    shard: str | None
    inputs: Any
    matchups: list[str]
    tables: list[str]
    """The tables of worlds. A CSV attachment, such as `roster`, is an attribute too."""
    attachments: list[str]

    def __init__(self, folder: str | None, digest: str, recipe: Recipe | None = None):
        self._given, self.digest, self._recipe = folder, digest, recipe
        self._scratch: Scratch | None = None
        self._threads: int | None = None
        self._outline: dict[str, Any] = {}
        self._lock = threading.Lock()

    @property
    def folder(self) -> str:
        """Where the Parquet files are."""
        return self._open()[0]

    def table(
        self, name: str, columns: Iterable[str] | None = None, matchups: Iterable[str] | None = None
    ) -> "StoredTable":
        """A table with only these columns and matchups, which are all that is then decoded.

        >>> run = worldfan.slate(season=2026, week=1, worlds=100).run
        >>> pl.DataFrame(run.table("games", ["world", "margin"], "2026_01_DEN_KC")).shape
        (100, 2)
        """
        table = StoredTable(
            self, (name, _chosen("columns", columns), _chosen("matchups", matchups))
        )
        table.head(0)
        return table

    def attachment(self, name: str) -> bytes:
        """One of the other files that the manifest lists, such as `run.league`."""
        return self._open()[1].attachment(name)

    def check(self) -> Checked:
        """Verifies every file, and works out the digest again from the rows."""
        if self._given is not None:
            self._checked(self._given)
        return Checked(self._read("check", {}))

    def __getitem__(self, name: str) -> "StoredTable | Table":
        """A table whose name is also that of an attribute, or is no identifier."""
        if name not in self.tables and f"{name}.csv" in self.attachments:
            return Table(Batches.from_csv(self.attachment(f"{name}.csv")))
        return self.table(name)

    def __getattr__(self, name: str) -> Any:
        if not name.startswith("_"):
            self._outline = self._outline or json.loads(self._open()[1].outline())
            if name in self._outline:
                return self._outline[name]
            if name in self._names():
                return self[name]
        raise AttributeError(f"the run has no table or attribute {name!r}")

    def __dir__(self) -> list[str]:
        return [*super().__dir__(), *self._outline, *(self._names() if self._outline else ())]

    def __reduce__(self) -> tuple[Any, ...]:
        return Run, (self._given, self.digest, self._recipe)

    def __repr__(self) -> str:
        what = f"{self.worlds:,} worlds of {self.model}, seed {self.seed}, digest {self.digest}"
        return f"{what}\nTables: {', '.join(self._names())}"

    def _repr_html_(self) -> str:
        head = self.table(self.tables[0]).head()
        return tables.as_html(head, f"The first rows of {self.tables[0]}. {self!r}")

    def _names(self) -> list[str]:
        reports = [it.removesuffix(".csv") for it in self.attachments if it.endswith(".csv")]
        return [*self.tables, *reports]

    def _run(self) -> "Run":
        return self

    def _open(self) -> tuple[str, Stored]:
        """The given folder while it holds these worlds, or else a temporary one."""
        if self._given is not None:
            try:
                return self._given, self._checked(self._given)
            except Error as error:
                if self._recipe is None:
                    raise
                if self._scratch is None:
                    _jobs.warn([f"{error}; its worlds are played again into a temporary folder"])
        if self._recipe is None:
            raise InputError("the worlds of a shard or a merge are kept only with out")
        with self._lock:
            self._scratch = self._scratch or Scratch()
            recipe, folder = self._recipe, self._scratch.path
            if not os.path.exists(os.path.join(folder, "manifest.json")):
                _jobs.run(lambda: Job.store(*recipe, folder, self._threads), folder)
        return folder, self._checked(folder)

    def _checked(self, folder: str) -> Stored:
        stored = Stored(folder)
        if stored.digest != self.digest:
            raise JobError(f"{folder} now has the digest {stored.digest}, not {self.digest}")
        return stored


class StoredTable(Arrow):
    """A table of every world, read a few megabytes at a time, and as often as it is asked for.

    >>> players = worldfan.game("KC", "BUF").run.table("players", ["player_id", "passing_yards"])
    >>> duckdb.sql("SELECT count(*) > 100000 FROM players").fetchall()
    [(True,)]
    """

    def __init__(self, run: Run, selection: tuple[str, list[str], list[str]]):
        self._run, self._selection = run, selection

    @property
    def columns(self) -> list[str]:
        return self.head(0).columns

    def head(self, rows: int = 10) -> Table:
        if not 0 <= rows <= sys.maxsize:
            raise InputError(f"a table has no first {rows} rows")
        return Table(self._run._open()[1].head(self._selection, rows))

    def __arrow_c_stream__(self, requested_schema: object = None) -> object:
        return self._run._open()[1].capsule(self._selection, self._run)

    def __reduce__(self) -> tuple[Any, ...]:
        return StoredTable, (self._run, self._selection)

    def __repr__(self) -> str:
        return tables.as_text(self.head(), self._caption())

    def _repr_html_(self) -> str:
        return tables.as_html(self.head(), self._caption())

    def _caption(self) -> str:
        worlds, columns = self._run.worlds, len(self.columns)
        return f"The first rows of {self._selection[0]}: {worlds:,} worlds, {columns} columns"


def open(folder: AnyPath) -> Run:
    """Opens a run's folder, of any model and any release. It reads only the manifest.

    >>> game = worldfan.game("KC", "BUF", out="kc-buf")
    >>> worldfan.open("kc-buf").check().digest == game.digest
    True
    """
    return Run(os.path.abspath(path(folder)), Stored(path(folder)).digest)


def _legs(given: object) -> list[str]:
    legs: list[Any] = list(given) if isinstance(given, list | tuple) else [given]
    if not all(isinstance(leg, str) for leg in legs):
        raise InputError("a leg is a text, such as 'KC +3'; give a table of bets as markets=")
    return legs


def _chosen(kind: str, names: Iterable[str] | None) -> list[str]:
    """Empty for all."""
    chosen = [] if names is None else [names] if isinstance(names, str) else list(map(str, names))
    if names is not None and not chosen:
        raise InputError(f"the list of {kind} is empty; leave it out for all")
    return chosen
