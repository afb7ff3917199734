"""WORLDFAN names the binary. WORLDFAN_TEST_WORLDS sets the size of the slate that meets faults."""

import json
import os
import subprocess
import uuid
from pathlib import Path

import pytest

from local_clickhouse import CREDENTIALS, LocalClickHouse

ROOT = Path(__file__).parents[2]
BINARY = str(Path(os.environ.get("WORLDFAN", ROOT / "target/release/worldfan")).resolve())


def example(name, *arguments, code=0):
    """The output of an example, which `cargo test --workspace` builds."""
    command = [Path(BINARY).parents[1] / "debug/examples" / name, *map(str, arguments)]
    done = subprocess.run(command, env=CREDENTIALS, capture_output=True, text=True, timeout=900)
    assert done.returncode == code, done.stderr
    return done.stderr if code else done.stdout


class Desk:
    """A folder to run commands in. A command is a text of words, and then single arguments."""

    def __init__(self, folder):
        self.folder = folder

    def start(self, words, *arguments, **environment):
        return subprocess.Popen(
            [BINARY, *words.split(), *map(str, arguments)],
            cwd=self.folder,
            env={**CREDENTIALS, **environment},
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
        )

    def json(self, words, *arguments, **environment):
        return self.result(self.start(words, *arguments, "--json", **environment))[0]

    def result(self, process):
        stdout, stderr = process.communicate(timeout=900)
        assert process.returncode == 0, stderr
        return json.loads(stdout), stderr

    def failure(self, status, words, *arguments, **environment):
        process = self.start(words, *arguments, **environment)
        stdout, stderr = process.communicate(timeout=900)
        assert (process.returncode, stdout) == (status, ""), stderr
        return stderr

    def contents(self, name):
        root = self.folder / name
        return {
            str(it.relative_to(root)): it.is_file() and it.read_bytes() for it in root.rglob("*")
        }


class Database:
    """A new database on the one server."""

    def __init__(self, server):
        self.server = server
        self.name = f"test_{uuid.uuid4().hex}"
        self.url = f"{server.url}/{self.name}"

    def query(self, sql, data=None, **parameters):
        return self.server.query(sql, data, database=self.name, **parameters)

    def staging(self):
        where = f"database = '{self.name}' AND name LIKE 'staging%'"
        return self.server.query(f"SELECT name FROM system.tables WHERE {where}").split()


@pytest.fixture
def desk(tmp_path):
    return Desk(tmp_path)


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    server = LocalClickHouse(tmp_path_factory.mktemp("clickhouse"))
    try:
        assert server.query("SELECT version()").startswith("26.9.")
        yield server
    finally:
        server.kill()


@pytest.fixture
def database(server):
    database = Database(server)
    yield database
    server.query(f"DROP DATABASE IF EXISTS {database.name} SYNC")


@pytest.fixture(scope="session")
def slate(tmp_path_factory):
    """A command of 16 games, and what it gives with no server."""
    worlds = os.environ.get("WORLDFAN_TEST_WORLDS", "1500")
    command = f"slate --season 2026 --week 1 --worlds {worlds}"
    local = Desk(tmp_path_factory.mktemp("local")).json(command)
    assert len(local["games"]) == 16
    return command, local
