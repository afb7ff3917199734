"""A result's tables, as Arrow data."""

import html
import importlib
import operator
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, SupportsIndex, overload

from worldfan._native import Batches

# All of a league's teams.
WHOLE_ROWS_MAX = 32
HEAD_ROWS = 20
TEXT_COLUMNS = 12


class Arrow:
    """What any data-frame library takes: `pl.DataFrame(table)`, `pa.table(table)`, DuckDB."""

    def __arrow_c_stream__(self, requested_schema: object = None) -> object:
        raise NotImplementedError

    def to_polars(self) -> Any:
        """It needs Polars."""
        return importlib.import_module("polars").DataFrame(self)

    def to_pandas(self) -> Any:
        """It needs pandas and pyarrow."""
        return importlib.import_module("pyarrow").table(self).to_pandas()


class Table(Arrow):
    """Rows in memory, which a data frame shares and does not copy. It can be read without one too.

    >>> teams = worldfan.game("KC", "BUF").teams
    >>> len(teams), teams["team"], teams[0]["game_id"]
    (2, ['KC', 'BUF'], '2026_00_KC_BUF')
    """

    def __init__(self, batches: Batches):
        self._batches = batches

    @property
    def columns(self) -> list[str]:
        return self._batches.columns

    def __arrow_c_stream__(self, requested_schema: object = None) -> object:
        return self._batches.capsule()

    def __len__(self) -> int:
        return len(self._batches)

    def __iter__(self) -> Iterator[dict[str, Any]]:
        columns, row = self.columns, self._batches.row
        return (dict(zip(columns, row(index), strict=True)) for index in range(len(self)))

    @overload
    def __getitem__(self, key: SupportsIndex) -> dict[str, Any]: ...
    @overload
    def __getitem__(self, key: str | slice) -> list[Any]: ...
    def __getitem__(self, key: SupportsIndex | str | slice) -> dict[str, Any] | list[Any]:
        """A row by its number, some rows by a slice, or a column by its name."""
        if isinstance(key, str):
            if key not in self.columns:
                raise KeyError(key)
            return [row[key] for row in self]
        if isinstance(key, slice):
            return [self[index] for index in range(len(self))[key]]
        row = self._batches.row(range(len(self))[operator.index(key)])
        return dict(zip(self.columns, row, strict=True))

    def __eq__(self, other: object) -> bool:
        return list(self) == list(other) if isinstance(other, Table | list) else NotImplemented

    def __reduce__(self) -> tuple[Any, ...]:
        return Table, (self._batches,)

    def __repr__(self) -> str:
        return as_text(self, self._size())

    def _repr_html_(self) -> str:
        return as_html(self, self._size())

    def _size(self) -> str:
        return f"{len(self):,} x {len(self.columns)} table"


def of_json(rows: Sequence[Mapping[str, Any]]) -> Table:
    """The rows' plain fields. An object of plain fields is spread out, as `pace_mean`."""
    flat = [dict(_plain_fields(row)) for row in rows]
    columns = []
    for name in dict.fromkeys(name for row in flat for name in row):
        cells = [row.get(name) for row in flat]
        is_text = any(isinstance(cell, str) for cell in cells)
        texts = [it if it is None or isinstance(it, str) else str(it).lower() for it in cells]
        columns.append((name, texts, is_text))
    return Table(Batches.from_columns(columns))


def _plain_fields(row: Mapping[str, Any]) -> Iterator[tuple[str, Any]]:
    for name, value in row.items():
        if not isinstance(value, dict | list):
            yield name, value
        # Few rows have these two, so the columns would differ from run to run.
        elif isinstance(value, dict) and name not in ("if_plays", "state"):
            parts = ((key, it) for key, it in value.items() if not isinstance(it, dict | list))
            yield from ((f"{name}_{key}", it) for key, it in parts)


def as_text(table: Table, caption: str) -> str:
    lines = _cells(table, table.columns[:TEXT_COLUMNS])
    if len(table.columns) > TEXT_COLUMNS:
        lines = [[*line, "…"] for line in lines]
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    return "\n".join([*("  ".join(map(str.rjust, line, widths)) for line in lines), caption])


def as_html(table: Table, caption: str, columns: Sequence[str] = ()) -> str:
    def line(tag: str, cells: list[str]) -> str:
        return "<tr>" + "".join(f"<{tag}>{html.escape(cell)}</{tag}>" for cell in cells) + "</tr>"

    header, *rows = _cells(table, columns or table.columns)
    body = "".join(line("td", row) for row in rows)
    grid = f"<table><thead>{line('th', header)}</thead><tbody>{body}</tbody></table>"
    # Jupyter would take text between dollar signs for mathematics.
    box = (
        '<div class="tex2jax_ignore mathjax_ignore" style="overflow-x: auto; white-space: nowrap">'
    )
    return f"{box}{grid}<small>{html.escape(caption)}</small></div>"


def _cells(table: Table, columns: Sequence[str]) -> list[list[str]]:
    def text(value: object) -> str:
        if isinstance(value, float):
            # Rounding must not make a near certainty look like a certain one.
            return f"{value:.4f}" if abs(value) >= 1 or value == 0 else _fraction(value)
        return "" if value is None else str(value)

    is_cut = len(table) > WHOLE_ROWS_MAX
    shown = table[:HEAD_ROWS] if is_cut else table
    rows = [[text(row[name]) for name in columns] for row in shown]
    return [list(columns), *rows, *([["…"] * len(columns)] if is_cut else [])]


def _fraction(value: float) -> str:
    return f"{value:.4f}" if 0 < abs(round(value, 4)) < 1 else f"{value:.7g}"
