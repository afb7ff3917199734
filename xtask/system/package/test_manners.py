"""Threads, Ctrl-C, progress, warnings and errors."""

import os
import pty
import signal
import subprocess
import sys
import threading
import time
from contextlib import suppress
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq
import pytest

import worldfan

# Far more than any test would wait for.
ENDLESS = 10**9
TASKS = Path("/proc/self/task")


def interrupt_when(is_ready):
    """Sends this process Ctrl-C from another thread, which a job that held the GIL would block."""

    def wait():
        deadline = time.monotonic() + 60
        while not is_ready() and time.monotonic() < deadline:
            time.sleep(0.005)
        os.kill(os.getpid(), signal.SIGINT)

    threading.Thread(target=wait).start()


def wait_for_threads(before):
    deadline = time.monotonic() + 60
    while set(TASKS.iterdir()) - before:
        assert time.monotonic() < deadline
        time.sleep(0.01)


def has_played(folder):
    return lambda: len(list(Path(folder).rglob("*"))) > 12


def test_ctrl_c_leaves_a_run_that_resumes_at_once(desk):
    options = {"worlds": 300_000, "threads": 1, "out": "ours"}
    interrupt_when(has_played("ours"))
    with pytest.raises(KeyboardInterrupt):
        worldfan.game("KC", "BUF", **options)
    with pytest.raises(worldfan.InputError, match="holds an interrupted run"):
        worldfan.game("KC", "BUF", **options)
    resumed = worldfan.game("KC", "BUF", **options, resume=True)
    assert resumed.json == desk.json("game KC BUF --worlds 300000 --out theirs")
    assert desk.contents("ours") == desk.contents("theirs")


def test_a_resume_waits_for_a_block_that_outlasts_ctrl_c():
    interrupt_when(Path("run/.staging").exists)
    with pytest.raises(KeyboardInterrupt):
        worldfan.season(worlds=700, out="run", threads=1)
    assert worldfan.season(worlds=700, out="run", resume=True).run.check().worlds == 700


def test_interrupted_work_stops(data, states):
    game = worldfan.game("KC", "BUF", worlds=100_000, keep=True)
    calls = [
        lambda: worldfan.game("KC", "BUF", worlds=ENDLESS),
        lambda: worldfan.live(states=states.to_dicts(), worlds=ENDLESS),
        lambda: worldfan.fit(data, out="written"),
        lambda: game.fantasy(matrix="written"),
    ]
    for call in calls:
        before = set(TASKS.iterdir())
        interrupt_when(lambda before=before: len(set(TASKS.iterdir()) - before) > 1)
        with pytest.raises(KeyboardInterrupt):
            call()
        wait_for_threads(before)
        assert os.listdir() == []


def test_a_job_that_nothing_holds_stops():
    before = set(TASKS.iterdir())
    worldfan._native.Job(["game", "KC", "BUF", f"--worlds={ENDLESS}"], [], None, None)
    wait_for_threads(before)


def test_a_terminal_shows_progress_and_a_pipe_does_not():
    script = f"import worldfan; worldfan.game('KC', 'BUF', worlds={ENDLESS})"
    screen, terminal = pty.openpty()
    piped = subprocess.Popen([sys.executable, "-c", script], stderr=subprocess.PIPE)
    shown, process = b"", subprocess.Popen([sys.executable, "-c", script], stderr=terminal)
    os.close(terminal)
    try:
        while shown.count(b" of 1,000,000,000 games") < 5:
            shown += os.read(screen, 4096)
    finally:
        process.send_signal(signal.SIGINT)
        piped.send_signal(signal.SIGINT)
    with suppress(OSError):
        while more := os.read(screen, 4096):
            shown += more
    assert process.wait(60) == -signal.SIGINT
    assert b"\r\x1b[KTraceback" in shown
    assert piped.communicate(timeout=60)[1].startswith(b"Traceback")


def test_a_warning_names_the_callers_line():
    game = worldfan.game("KC", "BUF", worlds=200)
    with pytest.warns(worldfan.WorldfanWarning, match="too few to trust") as warned:
        price = game.price("tie")
    assert [(it.filename, str(it.message)) for it in warned] == [(__file__, *price.notices)]


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: worldfan.game("KC", "XYZ"), "game KC XYZ"),
        (lambda: worldfan.game("KC", "KC"), "game KC KC"),
        (lambda: worldfan.game("--help", "KC"), "game -- --help KC"),
        (lambda: worldfan.game("KC", "BUF", worlds=-1), "game KC BUF --worlds -1"),
        (lambda: worldfan.game("KC", "BUF", total=float("nan")), "game KC BUF --total nan"),
        (lambda: worldfan.game("KC", "BUF", resume=True), "game KC BUF --resume"),
        (lambda: worldfan.season(lines=True), "season --lines"),
        (lambda: worldfan.season(schedule="absent.csv"), "season --schedule absent.csv"),
        (lambda: worldfan.live(), "live"),
        (lambda: worldfan.open("absent"), "check absent"),
    ],
)
def test_bad_input_has_the_commands_message(desk, call, words):
    with pytest.raises(worldfan.InputError) as raised:
        call()
    assert desk.failure(2, words).partition("\n\n")[0].rstrip() == f"error: {raised.value}"


def test_a_decoders_panic_is_an_error_and_prints_nothing(capfd):
    games = {"season": [2024] * 2, "week": [1, 2], "away_team": ["KC", "DET"]}
    games |= {"home_team": ["BUF", "PHI"], "result": [3, 3]}
    pq.write_table(pa.table(games), "good.parquet", compression="none")
    good = Path("good.parquet").read_bytes()

    def panics(place, bit):
        Path("bad.parquet").write_bytes(
            good[:place] + bytes([good[place] ^ bit]) + good[place + 1 :]
        )
        try:
            worldfan.standings("bad.parquet")
        except worldfan.InputError as error:
            return "its pages cannot be decoded" in str(error)

    assert any(panics(place, 1 << bit) for place in range(len(good)) for bit in range(8))
    assert capfd.readouterr().err == ""


def test_text_stays_text_in_a_notebook():
    game, name = worldfan.game("KC", "BUF", worlds=500), '<img src="x">'
    priced = game.price(markets=[{"name": name, "leg": "KC +3", "price": -110}])
    for shown in (priced._repr_html_(), priced.markets._repr_html_()):
        assert "<img" not in shown and "<td>&lt;img src=&quot;x&quot;&gt;</td>" in shown
    assert game.report()._repr_html_().count("<") == 2


def test_a_home_folder_is_written_as_in_a_shell(monkeypatch, scratch):
    monkeypatch.setenv("HOME", str(scratch))
    digest = worldfan.game("KC", "BUF", worlds=9, out="~/run").digest
    assert (os.listdir(), worldfan.open("~/run").digest) == ([], digest)
