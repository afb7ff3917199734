"""Keyword arguments as a command line. The command's own parser then checks them."""

import os
from collections.abc import Iterable, Mapping
from typing import Any, Protocol, runtime_checkable

from worldfan import _frames, _jobs
from worldfan._native import Batches, Job
from worldfan.errors import InputError

TABLES = {"schedule", "roster", "state", "states", "box_score", "props", "projections"}
TABLES |= {"markets", "salaries", "lineups"}
PATHS = {"out", "data", "league", "scoring", "correlations", "matrix"}
# What stands between the parts of one value. Any other option is repeated for each.
SEPARATORS = {"score": "-", "timeouts": "-", "as_of": ":", "root_for": ":", "shard": "/"}
SEPARATORS |= {"ladder": ",", "percentiles": ",", "seasons": ",", "week": ","}


@runtime_checkable
class FittedLeague(Protocol):
    def to_bytes(self) -> bytes: ...

    @property
    def notices(self) -> list[str]: ...


class Call:
    """A command, with what its words cannot hold. It pickles, to be done elsewhere."""

    def __init__(self, command: str, arguments: Iterable[object], options: Mapping[str, Any]):
        self.frames: list[tuple[str, Batches]] = []
        self.fit_tables: list[tuple[str, str]] | None = None
        self.league: bytes | None = None
        self.out = (
            None if options.get("out") is None else os.path.abspath(path(options["out"], "out"))
        )
        self.options = [word for name, it in options.items() for word in self._words(name, it)]
        self.command, self.arguments = command, [str(it) for it in arguments]

    def answer(self) -> dict[str, Any]:
        words = [self.command, *self.options, "--", *self.arguments]
        return _jobs.run(lambda: Job(words, self.frames, self.fit_tables, self.league), self.out)

    def _words(self, name: str, value: Any) -> list[str]:
        if value is None:
            return []
        option = "--" + name.replace("_", "-")
        # NumPy's is no subclass of bool.
        if type(value).__name__ in ("bool", "bool_") and name != "sudden_death":
            return [option] if value else []
        if name == "league" and isinstance(value, FittedLeague):
            self.league = value.to_bytes()
            return []
        if name == "data" and isinstance(value, Mapping):
            given = [(kind, it) for kind, it in value.items() if it is not None]
            self.fit_tables = [
                (kind, it) for kind, some in given for it in self._tables(kind, some)
            ]
            return [f"{option}=data"]
        texts = self._tables(name, value) if name in TABLES else _texts(name, value)
        return [f"{option}={text}" for text in texts]

    def _tables(self, kind: str, given: Any) -> list[str]:
        """Each table's path, or the name that it has as a frame."""
        tables, names = _frames.several(given), []
        # An empty list of changes changes nothing. Any other table needs its columns.
        if not tables and kind not in ("roster", "props", "projections"):
            tables = [given]
        for number, table in enumerate(tables, 1):
            if _frames.is_path(table):
                names.append(path(table))
                continue
            names.append(f"{kind} frame {number}" if len(tables) > 1 else f"the {kind} frame")
            self.frames.append((names[-1], _frames.batches(names[-1], table)))
        return names


def path(given: Any, name: str = "a folder") -> str:
    """With `~` as a shell takes it."""
    if not _frames.is_path(given):
        raise InputError(f"{name} must be a path, and not of type {type(given).__name__}")
    return os.path.expanduser(os.fsdecode(given))


def _texts(name: str, value: Any) -> list[str]:
    if name in PATHS:
        return [path(value, name)]
    if isinstance(value, Mapping):
        return [f"{key}={it}" for key, it in value.items()]
    if isinstance(value, str | bytes) or not isinstance(value, Iterable):
        return [_text(value)]
    parts = [_text(part) for part in value]
    if name == "game" and not parts:
        raise InputError("the list of games is empty; leave it out for all")
    if name in ("seasons", "week") and _are_consecutive(parts):
        return [f"{parts[0]}-{parts[-1]}"]
    return [SEPARATORS[name].join(parts)] if name in SEPARATORS else parts


def _text(value: object) -> str:
    return str(int(value) if isinstance(value, float) and value.is_integer() else value)


def _are_consecutive(parts: list[str]) -> bool:
    first = int(parts[0]) if parts and parts[0].isdecimal() else None
    return first is not None and parts == [str(first + it) for it in range(len(parts))]
