"""Users' data frames, as Arrow batches. No data-frame library is imported."""

import os
import sys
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
    is_pandas = hasattr(type(frame), "iloc")
    if kind in ("Series", "ChunkedArray") or not (
        is_pandas or hasattr(frame, "__arrow_c_stream__")
    ):
        raise InputError(f"{name} is of type {kind}: give a path, a data frame or a list of dicts")
    if type(frame).__module__.startswith("polars"):
        frame = _without_own_types(frame)
    try:
        return Batches.from_capsule(frame.__arrow_c_stream__())
    except Exception as error:
        if not is_pandas:
            raise InputError(f"{name} cannot be read: {error}") from error
    # Pandas has no Arrow before 2.2, without pyarrow, or for a column such as [-110, "EVEN"].
    levels = [it for it in frame.index.names if it is not None and it not in frame.columns]
    columns = [*((it, frame.index.get_level_values(it)) for it in levels), *frame.items()]
    return _of_columns([(heading, column.tolist()) for heading, column in columns])


def _without_own_types(frame: Any) -> Any:
    """Polars exports nulls and 128-bit integers in forms that Arrow does not have."""
    polars = sys.modules["polars"]
    return frame.with_columns(
        polars.lit("(not text)").alias(name) if kind.is_nested() else polars.nth(at).cast(str)
        for at, (name, kind) in enumerate(frame.schema.items())
        if any(it in str(kind) for it in ("Null", "Int128"))
    )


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
