"""Kills the server while matches and league fixtures run. MONKEY_KILLS=200 is the long run."""

import os
import random
import threading
import time
from contextlib import ExitStack, suppress

from websockets.exceptions import ConnectionClosed

from games.models import Match, Move
from games.rules import table as tables
from leagues.actions import rounds, seasons
from leagues.standings import standings
from tests.support.commands import output_of
from tests.support.leagues import accounts, season_of
from tests.support.matches import good_move, live, started
from tests.support.server import Server
from tests.support.sockets import seated

KILLS = int(os.environ.get("MONKEY_KILLS", "3"))
SEED = int(os.environ.get("MONKEY_SEED", "1"))
SECONDS_BETWEEN_MOVES = 0.04  # within a socket's limit


class Sitter:
    """A person who plays as fast as they may, and notes what the server has told them."""

    def __init__(self, line, seat, luck):
        self.line, self.match, self.seat, self.luck = line, seat.match, seat.number, luck
        self.told = []  # after move, up to move, events
        self.sent_at, self.answered = 0, True

    def listen(self):
        with suppress(TimeoutError):
            while True:
                before, message = self.line.n, self.line.receive("table", "refused", "beat", timeout=0)
                self.answered = True
                if message["type"] == "table":
                    self.told.append((before, message["n"], message["events"]))

    def act(self):
        if self.line.prompt and self.answered and time.monotonic() - self.sent_at > SECONDS_BETWEEN_MOVES:
            current = live(self.match)
            if self.seat in tables.prompts(current.rules, current.table):
                chosen = good_move(current, self.seat, self.luck)
                self.line.move(chosen.pop("type"), **chosen)
                self.sent_at, self.answered = time.monotonic(), False

    def assert_nothing_is_lost(self):
        with suppress(ConnectionClosed):
            self.listen()
        stored = list(self.match.moves.values_list("events", flat=True))
        assert len(stored) >= self.line.n
        for after, up_to, events in self.told:
            told = [{k: v for k, v in event.items() if k not in ("words", "n")} for event in events]
            assert told == [event for of_move in stored[after:up_to] for event in of_move]


def running():
    return Match.objects.filter(status=Match.Status.RUNNING)


def keep_the_tables_full(season, friends):
    for game, variant in (("coco", "standard"), ("dance", "classic")):
        if not running().filter(game=game, is_fixture=False).exists():
            started(friends, game, variant, bots=["medium"])
    if not running().filter(is_fixture=True).exists():
        if begun := season.rounds.filter(status="begun").first():
            rounds.close_round(begun, in_process=True)
        if not season.rounds.filter(status="planned").exists():
            seasons.close_season(season)
            season.refresh_from_db()
            season = seasons.next_season(season, in_process=True)
        rounds.start_round(season.rounds.filter(status="planned").first())
    return season


def sit_down(server, stack, luck):
    seats = [seat for match in running() for seat in match.seats.exclude(player__kind="bot")]
    return [Sitter(stack.enter_context(seated(server, s.match, s.player)), s, luck) for s in seats]


def play_until(sitters, condition):
    deadline = time.monotonic() + 240
    while not condition():
        assert time.monotonic() < deadline, "the matches do not go on"
        for sitter in sitters:
            sitter.listen()
            sitter.act()
        time.sleep(SECONDS_BETWEEN_MOVES / 4)


def test_no_acknowledged_move_is_lost_and_the_matches_go_on(transactional_db):
    moments, luck = random.Random(SEED), random.Random(SEED)
    first = season = season_of(6, ["coco/standard", "dance/classic"], online=True)
    friends = accounts(2, "friend")
    with Server(MONKEY_WAIT_SCALE="0.01") as server:
        for kill in range(1, KILLS + 1):
            season = keep_the_tables_full(season, friends)
            with ExitStack() as stack:
                sitters = sit_down(server, stack, luck)
                play_until(sitters, every_match_moves_on())
                killer = threading.Timer(moments.uniform(0, 1.5), server.kill)
                killer.start()
                with suppress(ConnectionClosed):
                    play_until(sitters, killer.finished.is_set)
                killer.join()
                for sitter in sitters:
                    sitter.assert_nothing_is_lost()
            assert "No differences" in output_of("verify")
            print(f"Kill {kill} of {KILLS}: nothing lost of {Move.objects.count()} moves", flush=True)
            server.start()

        with ExitStack() as stack:
            play_until(sit_down(server, stack, luck), lambda: not running().exists())
        server.assert_no_errors()
    assert "No differences" in output_of("verify")
    assert all(row.played for row in standings(first))


def every_match_moves_on():
    counts = dict(running().values_list("pk", "move_count"))
    return lambda: all(count > counts[pk] for pk, count in running().values_list("pk", "move_count"))
