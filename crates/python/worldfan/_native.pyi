from typing import Any, Self, final

__all__ = ["VERSION", "Batches", "Job", "Stored", "main"]

VERSION: str

def main(words: list[str]) -> int:
    """Runs a command line, and gives its exit code."""

@final
class Job:
    """A command at work on other threads."""

    def __new__(
        cls,
        words: list[str],
        frames: list[tuple[str, Batches]],
        fit_tables: list[tuple[str, str]] | None,
        league: bytes | None,
    ) -> Self: ...
    @staticmethod
    def store(settings: str, leagues: list[bytes], folder: str, threads: int | None) -> Job:
        """Plays the worlds of a recipe into a folder."""

    def wait(self, milliseconds: int) -> bool:
        """Whether it has ended by then."""

    def cancel(self) -> None: ...
    def progress(self) -> tuple[int, int | None, str]:
        """The steps done, the steps in all, and what they are of."""

    def take_warnings(self) -> list[str]: ...
    def take_answer(self) -> dict[str, Any]:
        """Raises the job's error, if it failed."""

@final
class Batches:
    """A table in memory. It pickles as Arrow's IPC stream."""

    def __new__(cls, stream: bytes) -> Self: ...
    @staticmethod
    def from_capsule(capsule: object) -> Batches: ...
    @staticmethod
    def from_csv(csv: bytes) -> Batches: ...
    @staticmethod
    def from_columns(columns: list[tuple[str, list[str | None], bool]]) -> Batches:
        """Each has a name, its cells, and whether they stay text."""

    @property
    def columns(self) -> list[str]: ...
    def __len__(self) -> int: ...
    def row(self, index: int) -> list[Any]: ...
    def capsule(self) -> object: ...

@final
class Stored:
    """A run's folder. A selection is a table, its columns and its matchups; empty means all."""

    def __new__(cls, folder: str) -> Self: ...
    @property
    def digest(self) -> str: ...
    def outline(self) -> str:
        """What the manifest says, as JSON."""

    def attachment(self, name: str) -> bytes: ...
    def head(self, selection: tuple[str, list[str], list[str]], rows: int) -> Batches: ...
    def capsule(self, selection: tuple[str, list[str], list[str]], owner: object) -> object:
        """A stream that keeps `owner` alive."""
