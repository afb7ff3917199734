"""A slate reads back with the local run's digest, whatever happens on its way to the server."""

import itertools
import threading
import time

from relay import Relay


def assert_whole(desk, database, run, local):
    checked = desk.json(f"check {run['run_id']} --clickhouse {database.url}")
    assert checked["digest"] == run["digest"] == local["digest"]
    assert database.staging() == []


def published(database):
    """For each table in turn, each game's worlds and whether its rows fill them."""
    query = "SELECT game_id, max(world) + 1 AS worlds, count() = worlds * (max(row) + 1) FROM {}"
    try:
        answers = [
            database.query(f"{query.format(it)} GROUP BY game_id") for it in ("games", "players")
        ]
    except RuntimeError as error:
        assert "UNKNOWN_" in str(error)
        return [set(), set()]
    return [{tuple(row.split("\t")) for row in answer.splitlines()} for answer in answers]


def test_readers_see_whole_games_and_a_rerun_changes_nothing(desk, database, slate):
    command, local = slate
    process, counts = desk.start(f"{command} --clickhouse {database.url} --json"), set()
    outcome = []
    waiter = threading.Thread(target=lambda: outcome.append(desk.result(process)))
    waiter.start()
    while waiter.is_alive():
        games, players = published(database)
        assert games <= players
        assert {row[1:] for row in players} <= {(str(local["worlds"]), "1")}
        counts.add(len(games))
    assert counts - {0, 16}, "the reader never looked while the run went on"
    assert_whole(desk, database, outcome[0][0], local)
    assert_whole(desk, database, desk.json(f"{command} --clickhouse {database.url}"), local)


def test_the_server_is_killed_and_started_again(desk, database, slate):
    command, local = slate
    inserts = itertools.count()

    def restart():
        database.server.kill()
        time.sleep(1)
        database.server.start()

    # It dies while it takes a slice.
    killer = threading.Timer(0.02, restart)
    with Relay(database, lambda _: killer.start() if next(inserts) == 20 else None) as relay:
        run, warnings = desk.result(desk.start(f"{command} --clickhouse {relay.url} --json"))
    killer.join()
    assert "trying again" in warnings
    assert_whole(desk, database, run, local)


def test_inserts_are_cut_unanswered_and_doubled(desk, database, slate):
    command, local = slate
    faults = {2: "cut", 10: "unanswered", 17: "twice", 18: "twice", 19: "twice", 30: "cut"}
    inserts = itertools.count()
    with Relay(database, lambda _: faults.pop(next(inserts), None)) as relay:
        run, warnings = desk.result(desk.start(f"{command} --clickhouse {relay.url} --json"))
    assert not faults
    assert "trying again" in warnings
    assert_whole(desk, database, run, local)


def test_the_command_is_killed_and_run_again_on_other_threads(desk, database, slate):
    command, local = slate
    inserts = itertools.count()
    with Relay(database, lambda _: process.kill() if next(inserts) == 22 else None) as relay:
        process = desk.start(f"{command} --clickhouse {relay.url} --threads 3")
        process.communicate()
    assert database.staging() != []
    run = desk.json(f"{command} --clickhouse {database.url} --threads 2")
    assert_whole(desk, database, run, local)


def test_a_lost_slice_is_named_and_its_game_is_not_shown(desk, database):
    command = "game KC BUF --worlds 3000 --threads 3"

    def lose(statement):
        return "lost" if "_players`" in statement and "world != 1024 " in statement else None

    with Relay(database, lose) as relay:
        told = desk.failure(1, f"{command} --clickhouse {relay.url}")
    assert 'lacks worlds 1024 to 2047 of "2026_00_KC_BUF" in players' in told
    assert published(database) == [set(), set()]
    run = desk.json(f"{command} --clickhouse {database.url}")
    assert_whole(desk, database, run, desk.json(command))


def test_a_slow_server_holds_the_workers_back(desk, database):
    held, release, statements = threading.Event(), threading.Event(), []

    def hold(statement):
        statements.append(statement)
        held.set()
        release.wait()

    def cpu_ticks():
        with open(f"/proc/{process.pid}/stat") as stat:
            return stat.read().split()[13:15]

    with Relay(database, hold) as relay:
        process = desk.start(f"game KC BUF --worlds 1e8 --threads 1 --clickhouse {relay.url}")
        try:
            assert held.wait(120)
            # It may play one more slice, and then must stand still.
            ticks = []
            while len(ticks) < 5 or ticks[-5] != ticks[-1]:
                assert len(ticks) < 60
                ticks.append(cpu_ticks())
                time.sleep(0.25)
            assert (process.poll(), len(statements)) == (None, 1)
        finally:
            process.kill()
            process.communicate()
            release.set()


def test_a_server_that_stays_away_ends_the_run(desk, database):
    with Relay(database, lambda _: "cut") as relay:
        told = desk.failure(
            1, f"game KC BUF --worlds 9 --clickhouse {relay.url} --clickhouse-wait 1"
        )
    assert told.endswith("to finish, run the same command again\n")
