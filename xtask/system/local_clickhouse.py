"""A real ClickHouse server on loopback, from its makers' `chdb-core`, for tests and benchmarks."""

from __future__ import annotations

import base64
import socket
import subprocess
import sys
import time
import urllib.error
import urllib.parse
import urllib.request
from pathlib import Path

USER = "odds_desk"
PASSWORD = "pä55 'w:ord"
READER = "analyst"
CREDENTIALS = {"CLICKHOUSE_USER": USER, "CLICKHOUSE_PASSWORD": PASSWORD}
SETTINGS = {"async_insert": "0", "max_table_size_to_drop": "0"}
START_SECONDS_MAX = 120

# A private entry point, which is why `.ci/python` pins the version.
SERVE = """
from chdb import _chdb
_chdb.query(
    "SYSTEM START LISTEN HTTP;"
    "SELECT sleep(3600) SETTINGS function_sleep_max_microseconds_per_block = 0",
    "TabSeparated",
    path="data",
)
"""
# A real server refuses to drop over 50 GB. This one refuses anything, to stand for a large run.
CONFIG = """<clickhouse>
<listen_host>127.0.0.1</listen_host><http_port>{port}</http_port>
<send_crash_reports><enabled>false</enabled></send_crash_reports>
<max_table_size_to_drop>1</max_table_size_to_drop>
<max_partition_size_to_drop>1</max_partition_size_to_drop>
<users_config>users.xml</users_config>
</clickhouse>"""
ACCOUNT = "<profile>default</profile><quota>default</quota><networks><ip>127.0.0.1</ip></networks>"
USERS = f"""<clickhouse>
<profiles><default/><reading><readonly>1</readonly></reading></profiles>
<quotas><default/></quotas>
<users>
<default><password/>{ACCOUNT}</default>
<{USER}><password>{PASSWORD}</password>{ACCOUNT}</{USER}>
<{READER}><password>{PASSWORD}</password>{ACCOUNT.replace("default", "reading", 1)}</{READER}>
</users>
</clickhouse>"""


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return int(listener.getsockname()[1])


class LocalClickHouse:
    """Its data outlasts `kill` and `start`."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        (folder / "config.xml").write_text(CONFIG.format(port=self.port), encoding="utf-8")
        (folder / "users.xml").write_text(USERS, encoding="utf-8")
        self.start()

    def start(self) -> None:
        self.process = subprocess.Popen([sys.executable, "-c", SERVE], cwd=self.folder)
        deadline = time.monotonic() + START_SECONDS_MAX
        while self.process.poll() is None and time.monotonic() < deadline:
            try:
                self.query("SELECT 1")
                return
            except OSError:
                time.sleep(0.1)
        self.kill()
        raise RuntimeError("ClickHouse did not start")

    def kill(self) -> None:
        self.process.kill()
        self.process.wait()

    def query(self, sql: str, data: bytes | None = None, **parameters: str) -> str:
        """With `data`, `sql` is an insert that reads it."""
        if data is not None:
            parameters["query"] = sql
        token = base64.b64encode(f"{USER}:{PASSWORD}".encode()).decode()
        request = urllib.request.Request(
            f"{self.url}/?{urllib.parse.urlencode(SETTINGS | parameters)}",
            data=sql.encode() if data is None else data,
            headers={"Authorization": f"Basic {token}"},
        )
        direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        try:
            with direct.open(request, timeout=600) as answer:
                return str(answer.read().decode().removesuffix("\n"))
        except urllib.error.HTTPError as error:
            raise RuntimeError(error.read().decode()) from None
