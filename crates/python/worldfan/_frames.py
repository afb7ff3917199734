"""Users' data frames, as Arrow batches. No data-frame library is imported."""

import os
from collections.abc import Mapping, Sequence
from typing import Any, Protocol, TypeAlias

from worldfan._native import Batches
from worldfan.errors import InputError


class ArrowStream(Protocol):
    """A Polars, pandas or pyarrow frame, or any other with the Arrow PyCapsule interface."""

    def __arrow_c_stream__(self, requested_schema: Any = None) -> object: ...


class LazyFrame(Protocol):
    def collect(self) -> Any: ...


AnyPath: TypeAlias = str | os.PathLike[str]
AnyTable: TypeAlias = AnyPath | ArrowStream | LazyFrame | Sequence[Mapping[str, object]]


def is_path(value: object) -> bool:
    return isinstance(value, str | os.PathLike)


def are_rows(value: object) -> bool:
    return isinstance(value, list | tuple) and all(isinstance(row, Mapping) for row in value)


def several(tables: Any) -> list[Any]:
    """One table or a list of them, as a list."""
    is_list = isinstance(tables, list | tuple) and not (tables and are_rows(tables))
    return list(tables) if is_list else [tables]


def batches(name: str, frame: Any) -> Batches:
    """`name` is what messages call it."""
    # On the type, since a pandas frame has an attribute for each column.
    if hasattr(type(frame), "collect"):
        frame = frame.collect()
    if are_rows(frame):
        return _of_rows(frame)
    kind = type(frame).__name__
    if kind in ("Series", "ChunkedArray") or not hasattr(type(frame), "__arrow_c_stream__"):
        raise InputError(f"{name} is of type {kind}: give a path, a data frame or a list of dicts")
    if type(frame).__module__.startswith("polars"):
        # Polars exports these two in forms of its own.
        types = ((column, str(it)) for column, it in frame.schema.items())
        frame = frame.cast({column: str for column, it in types if it in ("Null", "Int128")})
    try:
        return Batches.from_capsule(frame.__arrow_c_stream__())
    except (ImportError, TypeError, ValueError, NotImplementedError, OverflowError) as error:
        if not hasattr(type(frame), "iloc"):
            raise InputError(f"{name} cannot be read: {error}") from None
    # Pandas has no Arrow without pyarrow, nor for a column such as [-110, "EVEN"].
    frame = frame.reset_index(drop=not any(frame.index.names), allow_duplicates=True)
    return _of_columns([(heading, column.tolist()) for heading, column in frame.items()])


def _of_rows(rows: Sequence[Mapping[str, object]]) -> Batches:
    headings = dict.fromkeys(heading for row in rows for heading in row)
    return _of_columns([(heading, [row.get(heading) for row in rows]) for heading in headings])


def _of_columns(columns: list[tuple[str, list[object]]]) -> Batches:
    """As text, which the readers take as they do a CSV file's."""
    return Batches.from_columns([(str(it), list(map(_text, cells)), True) for it, cells in columns])


def _text(cell: object) -> str | None:
    if isinstance(cell, float) and cell.is_integer():
        return str(int(cell))
    return None if cell is None or str(cell) == "NaT" else str(cell)
