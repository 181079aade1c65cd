"""Two workers behind nginx. One file, so that the tests share their servers under xdist too."""

import re
import time
from contextlib import ExitStack, contextmanager
from http.client import HTTPConnection

import psutil
import psycopg
import pytest
from django.contrib.auth.hashers import PBKDF2PasswordHasher
from django.db import connection
from django.db.models import F
from django.urls import reverse
from redis import Redis
from websockets.exceptions import ConnectionClosed

from accounts.limits import RATES
from games.live import clock, sockets
from games.live.news import address_for
from games.models import Match, Result
from tests.cluster.crowd import Table, playing, poor_move, someone
from tests.cluster.services import Nginx
from tests.cluster.site import CLI, CSRF, request, run
from tests.support.matches import live, started
from tests.support.people import PASSWORD, session_cookie, site_owner
from tests.support.server import wait_until
from tests.support.sockets import Line

pytestmark = pytest.mark.cluster

BACK_WITHIN_SECONDS = 15


def on_each_worker(stack, cluster, path, players):
    lines = [Line(stack.enter_context(cluster.socket(path, session_cookie(player)))) for player in players]
    assert len({line.socket.response.headers["X-Worker"] for line in lines}) == 2
    return lines


def test_players_on_different_workers_play_both_games_to_the_end(cluster):
    tables = [Table(cluster, "coco", "standard", 2), Table(cluster, "dance", "classic", 3, ["hard"])]
    with playing(cluster, tables):
        for table in tables:
            wait_until(lambda table=table: Result.objects.filter(match=table.match).exists(), 90)
            wait_until(lambda table=table: table.shown == live(table.match).move_count)
    for table in tables:
        assert len({seat.workers[0] for seat in table.seats}) == 2
        assert all(len(seat.workers) == 1 for seat in table.seats), "a socket was dropped"
        assert Result.objects.get(match=table.match).placings.filter(won=True).exists()
        table.assert_nothing_lost_or_doubled()


def assert_presence_and_reactions_cross_workers(cluster):
    players = someone(), someone()
    with ExitStack() as stack:
        mira, jonas = on_each_worker(stack, cluster, f"/ws/tables/{started(players).key}/", players)
        for line in (mira, jonas):
            wait_until(lambda line=line: line.receive("here", "beat")["here"] == [0, 1])
        mira.send({"type": "react", "reaction": "wow"})
        assert jonas.receive("reaction")["seat"] == 0
        mira.socket.close()
        assert jonas.receive("here")["here"] == [1]


def test_presence_and_reactions_cross_workers(cluster):
    assert_presence_and_reactions_cross_workers(cluster)


def test_a_new_name_for_the_site_reaches_both_workers(cluster):
    def names():
        pages = [cluster.request(reverse("about")) for _ in range(6)]
        return {page.headers["X-Worker"]: re.search("· (.*)</title>", page.text)[1] for page in pages}

    cookies = {"Cookie": f"{'='.join(session_cookie(site_owner()))}; csrftoken={CSRF}"}
    wait_until(lambda: list(names().values()) == ["Monkey League"] * 2)
    cluster.request(reverse("site_details"), {"name": "Oak School"}, cookies)
    wait_until(lambda: list(names().values()) == ["Oak School"] * 2)


def listening_to(cluster, topic):
    with Redis.from_url(cluster.redis.url) as redis:
        return redis.pubsub_numsub(f"monkey0__group__{topic}")[0][1]


def test_the_shipped_proxy_sends_a_table_to_one_worker_and_no_other_hears_it(cluster):
    players, used = (someone(), someone()), set()
    with Nginx([worker.port for worker in cluster.workers]) as shipped:
        shipped.start()
        for _ in range(30):  # until the lot has fallen on both
            match = started(players)
            path, topic = f"/ws/tables/{match.key}/", f"match.{match.pk}"
            with ExitStack() as stack:
                lines = [
                    stack.enter_context(cluster.socket(path, session_cookie(player), shipped))
                    for player in players * 2
                ]
                [worker] = {line.response.headers["X-Worker"] for line in lines}
                wait_until(lambda topic=topic: listening_to(cluster, topic) == 1)
            wait_until(lambda topic=topic: listening_to(cluster, topic) == 0)
            used.add(worker)
            if len(used) == 2:
                break
    assert len(used) == 2


@contextmanager
def both_workers_racing(cluster):
    """No move can be stored until both workers are in the middle of making the one that is due."""
    with psycopg.connect(cluster.database_url) as gate:
        gate.execute("LOCK games_move IN EXCLUSIVE MODE")
        yield
        wait_until(lambda: gate.execute("SELECT count(*) FROM pg_locks WHERE NOT granted").fetchone() == (1,))
        time.sleep(1.5 * clock.BEAT_MS / 1000)  # the other finds it due at its next beat, and keeps trying


def test_each_bot_move_and_time_out_happens_once(cluster):
    def moves():
        return [(move.made_by, move.move["type"]) for move in match.moves.all()]

    with both_workers_racing(cluster):
        match = started([someone(), someone()], bots=["hard"])
    wait_until(lambda: len(moves()) >= 2)
    with both_workers_racing(cluster):
        left = live(match).due_at - clock.now_ms()
        Match.objects.filter(pk=match.pk).update(epoch=F("epoch") - left, due_at=F("due_at") - left)
    wait_until(lambda: len(moves()) >= 3)
    time.sleep(0.5)  # for a second one to show
    assert moves() == [("bot", "look"), ("bot", "close"), ("clock", "clock")]
    assert "ERROR" not in cluster.new_log()  # the loser stood back, and did not run into the unique key


def go_on(tables, moves, seconds):
    goals = [live(table.match).move_count + moves for table in tables]
    wait_until(lambda: all(table.has_shown(goal) for table, goal in zip(tables, goals, strict=True)), seconds)


@contextmanager
def under_load(cluster):
    """Once the block has brought the service back, each table must go on in time, with nothing lost."""
    tables = [Table(cluster, "coco", "standard", 2, choose=poor_move) for _ in range(3)]
    tables += [Table(cluster, "coco", "standard", 3, ["easy"], poor_move, think=0.1) for _ in range(2)]
    tables.append(Table(cluster, "dance", "classic", 4, choose=poor_move, think=0.7))  # it has 20 rounds
    with playing(cluster, tables):
        go_on(tables, 4, 60)
        yield tables
        connection.close()
        go_on(tables, 8, BACK_WITHIN_SECONDS)
    assert all(live(table.match).due_at for table in tables[:3]), "the load ended too soon"
    for table in tables:
        table.assert_nothing_lost_or_doubled()


def test_a_worker_is_killed(cluster):
    with under_load(cluster) as tables:
        cluster.workers[0].kill()
        go_on(tables, 4, BACK_WITHIN_SECONDS)  # the other one is enough
        cluster.workers[0].start()
    assert all(any(len(seat.workers) > 1 for seat in table.seats) for table in tables)


def log_in(cluster, player, password, **options):
    form = {"login": player.user.username, "password": password}
    return cluster.request(reverse("account_login"), form, **options)


def test_redis_restarts(cluster):
    with under_load(cluster) as tables:
        cluster.redis.kill()
        go_on(tables, 1, BACK_WITHIN_SECONDS)  # slowly, by the database alone
        assert [log_in(cluster, someone(), "wrong").status for _ in range(2)] == [200, 200]
        assert [cluster.request("/api/v1/leaderboard?game=coco").status for _ in range(2)] == [200, 200]
        cluster.redis.start()
    assert_presence_and_reactions_cross_workers(cluster)


def test_pages_are_told_to_look_for_themselves_while_redis_is_away(cluster):
    host = someone()
    with ExitStack() as stack:
        pages = on_each_worker(stack, cluster, address_for("table.1", host), [host, host])
        for page in pages:
            page.receive("changed")  # on opening
            page.receive("changed")  # when its worker has joined the topic
        cluster.redis.kill()
        for page in pages:
            assert page.receive("changed")
    cluster.redis.start()


def test_postgresql_restarts(cluster):
    with under_load(cluster):
        cluster.postgres.kill()
        time.sleep(4)  # longer than the pool tries to reconnect, and than a gap in the heartbeat
        cluster.postgres.start()
    assert [cluster.request("/").status for _ in range(4)] == [200] * 4
    assert "The database failed" in cluster.new_log()
    with psycopg.connect(cluster.database_url) as database:  # both take the workers' lock again
        held = "SELECT count(*) FROM pg_locks WHERE locktype = 'advisory' AND granted"
        wait_until(lambda: database.execute(held).fetchone() == (2,))
    run([*CLI, "verify"], cluster.env)


def test_a_client_that_stops_reading_is_dropped_and_told_to_start_over(cluster):
    processes = [psutil.Process(worker.process.pid) for worker in cluster.workers]
    ports = [worker.port for worker in cluster.workers]

    def memory():
        return sum(process.memory_info().rss for process in processes)

    def open_lines():
        lines = [line for process in processes for line in process.net_connections()]
        return sum(line.laddr.port in ports and bool(line.raddr) for line in lines)

    table = Table(cluster, "coco", "standard", 2, choose=poor_move)
    path, cookie = f"/ws/watch/{table.match.watch_key}/", table.seats[0].cookie
    with playing(cluster, [table]), ExitStack() as stack:
        # With its queue full, the client library leaves the rest in the socket.
        deaf = [stack.enter_context(cluster.socket(path, cookie, max_queue=1)) for _ in range(20)]
        go_on([table], 30, 30)
        before = memory()
        given_up_at = time.monotonic() + sockets.BEAT_SECONDS * (sockets.MOST_MISSED_BEATS + 4)
        while open_lines() > len(table.seats):
            assert time.monotonic() < given_up_at
            go_on([table], 5, 5)
        assert memory() - before < 8_000_000
        for line in deaf:
            with pytest.raises(ConnectionClosed) as closed:
                read_all(line)
            assert closed.value.rcvd.code == sockets.START_OVER
        assert Line(stack.enter_context(cluster.socket(path, cookie))).receive("table")["whole"]
    assert all(len(seat.workers) == 1 for seat in table.seats), "a reading socket was dropped"
    table.assert_nothing_lost_or_doubled()


def read_all(line):
    while True:
        line.recv(5)


def test_limits_are_shared_and_count_the_visitors_own_address(cluster):
    times, seconds = RATES["wrong code"]
    path = reverse("join_by_code") + "?code=ZZZZZZ"
    for visitor in ("127.0.0.2", "127.0.0.6", "127.0.0.7"):
        window = int(time.time()) // seconds
        forgeries = [{"X-Forwarded-For": f"192.0.2.{number}"} for number in range(times + 1)]
        answers = [cluster.request(path, headers=forged, visitor=visitor) for forged in forgeries]
        if int(time.time()) // seconds == window:  # or the count has started afresh meanwhile
            break
    assert len({answer.headers["X-Worker"] for answer in answers}) == 2
    assert [answer.status == 429 for answer in answers] == [False] * times + [True]
    assert cluster.request(path, visitor="127.0.0.3").status != 429


def test_forms_and_allauth_see_https_and_the_visitors_address(cluster):
    player = someone()
    player.user.password = PBKDF2PasswordHasher().encode(PASSWORD, "s" * 22, iterations=1)
    player.user.save()
    assert log_in(cluster, player, PASSWORD, visitor="127.0.0.4").status == 302
    assert log_in(cluster, player, PASSWORD, headers={"Origin": "https://elsewhere.example"}).status == 403
    with Redis.from_url(cluster.redis.url) as redis:
        assert redis.keys("*allauth*127.0.0.4*")


def test_a_visitor_who_reaches_a_worker_cannot_speak_as_the_proxy(cluster):
    def status_for(address):
        direct = HTTPConnection("127.0.0.1", cluster.workers[0].port, source_address=(address, 0))
        return request(direct, "/", headers={"X-Forwarded-Proto": "https"}).status

    assert (status_for("127.0.0.1"), status_for("127.0.0.5")) == (200, 301)  # 301: to https


def test_nginx_serves_the_files_and_sends_plain_http_on(cluster):
    script = re.search(r'"(/static/js/site\.\w{12}\.js)"', cluster.request("/").text)[1]
    assert "immutable" in cluster.request(script).headers["Cache-Control"]
    plain = request(HTTPConnection("127.0.0.1", cluster.nginx.plain_port), "/tables/?a=1")
    assert (plain.status, plain.headers["Location"]) == (301, "https://monkeys.example.org/tables/?a=1")
