import json
import random
from collections import Counter
from itertools import combinations

import pytest
from django.core.management import CommandError

from leagues.planning.evenings import EveningsRequest, Slot, Station, plan_sittings
from tests.support.commands import output_of

SIZES = {"coco": range(2, 9), "dance": range(2, 5)}
ROOM = [Station("coco", 6), Station("dance", 4), *[Station("any", 4)] * 3]


def planned(players, stations=ROOM, sittings=3, evenings=1, slot=None, **wishes):
    slots = [Slot(each, range(players), **(slot or {})) for each in range(evenings) for _ in range(sittings)]
    return plan_sittings(EveningsRequest(stations, SIZES, slots, **wishes))


def seated(sitting):
    return [player for table in sitting.tables for player in table.players]


def spread(counts, players):
    return max(counts[player] for player in range(players)) - min(counts[player] for player in range(players))


def assert_even(plan, players):
    term = Counter()
    for evening in {sitting.evening for sitting in plan}:
        tonight = Counter(
            player for sitting in plan if sitting.evening == evening for player in seated(sitting)
        )
        term += tonight
        assert max(spread(tonight, players), spread(term, players)) <= 1


@pytest.mark.parametrize("seed", range(40))
def test_any_room_seats_all_that_it_can_and_in_turn(seed):
    luck = random.Random(seed)
    games = luck.choices(["coco", "dance", "any"], k=luck.randint(1, 6))
    stations = [Station(game, luck.randint(2, 4 if game == "dance" else 8)) for game in games]
    players = luck.randint(2, 30)
    plan = planned(players, stations, luck.randint(1, 4), 3, seed=seed)
    seats = [station.seats for station in stations]
    for sitting in plan:
        assert sorted(seated(sitting) + sitting.waiting) == list(range(players))
        assert len({table.station for table in sitting.tables}) == len(sitting.tables)
        for table in sitting.tables:
            assert stations[table.station].game in (table.game, "any")
            assert len(table.players) in SIZES[table.game]
            assert len(table.players) <= seats[table.station]
        odd_one_out = max(seats) == 2 and players % 2 and players < sum(seats)
        assert len(sitting.waiting) == max(0, players - sum(seats)) + odd_one_out
    assert_even(plan, players)


def test_everyone_gets_both_games_the_tablets_and_the_start_about_equally_and_meets_everyone():
    plan, had, met = planned(22, evenings=8), Counter(), Counter()
    for table in (table for sitting in plan for table in sitting.tables):
        had.update(
            (player, kind) for player in table.players for kind in (table.game, ROOM[table.station].game)
        )
        had[table.players[0], "start"] += 1
        met.update(combinations(sorted(table.players), 2))
    tablets = Counter({player: had[player, "any"] for player in range(22)})
    starts = Counter({player: had[player, "start"] for player in range(22)})
    coco = Counter(p for sitting in plan for t in sitting.tables if t.game == "coco" for p in t.players)
    assert max(spread(tablets, 22), spread(starts, 22)) <= 2
    assert all(10 <= coco[player] <= 14 for player in range(22))
    assert all({table.game for table in sitting.tables} == set(SIZES) for sitting in plan)
    assert (len(met), max(met.values()) <= 6) == (231, True)  # a pair meets four times on average


def test_two_are_kept_apart_even_if_one_must_wait():
    for stations, players, waiting in ((ROOM, 22, 0), (ROOM, 6, 0), ([Station("coco", 4)], 4, 1)):
        plan = planned(players, stations, evenings=3, apart={(0, 1), (2, 1)})
        assert not any({1} < {0, 1, 2} & set(table.players) for sitting in plan for table in sitting.tables)
        assert min(len(sitting.waiting) for sitting in plan) == waiting


def test_a_pin_holds_and_a_broken_station_stays_empty():
    for sitting in planned(22, slot={"pinned": {5: 1, 6: 1, 7: None}, "out_of_order": [2]}):
        assert {5, 6} <= set(sitting.tables[1].players)
        assert [table.station for table in sitting.tables] == [0, 1, 3, 4]
        assert (7 in sitting.waiting, len(sitting.waiting)) == (True, 4)


def test_own_devices_add_seats_for_their_owners_and_no_extra_matches():
    stations = [Station("coco", 4), Station("dance", 4), Station("any", 4, for_own_devices=True)]
    assert not any(sitting.waiting for sitting in planned(12, stations, own_devices={0, 1, 2, 3}))
    plan = planned(22, stations, evenings=4, own_devices={0, 1, 2, 3})
    own_tables = [table for sitting in plan for table in sitting.tables if table.station == 2]
    assert own_tables
    assert {player for table in own_tables for player in table.players} <= {0, 1, 2, 3}
    assert_even(plan, 22)


def test_a_late_child_moves_few_others():
    [before] = planned(21, sittings=1)
    draft = {player: table.station for table in before.tables for player in table.players}
    [after] = planned(22, sittings=1, slot={"draft": draft}, seed=5)
    assert (
        sum(draft.get(p, table.station) != table.station for table in after.tables for p in table.players)
        <= 2
    )


def test_the_command_prints_evenings_of_sittings():
    arguments = (
        "plan_evening --players 10 --station coco:4 --station any:4 --sittings 2 --evenings 3 --seed 7"
    )
    printed = output_of(*arguments.split(), "--json")
    evenings = json.loads(printed)
    assert [len(evening) for evening in evenings] == [2, 2, 2]
    assert [list(evenings[0][0]), list(evenings[0][0]["tables"][0])] == [
        ["tables", "waiting"],
        ["station", "game", "players"],
    ]
    assert printed == output_of(*arguments.split(), "--json")
    assert "Matches for each player: 4 to 5." in output_of(*arguments.split())


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("--players 8 --station dance:6", "2 to 4 seats"),
        ("--players 8 --station coco:1", "2 to 8 seats"),
        ("--players 8 --station chess:2", "GAME is one of"),
        ("--players 8 --station any", "GAME:SEATS"),
        ("--players 201 --station any:4", "from 2 to 200"),
        ("--players 8 --station any:4 --sittings 0", "from 1 to 9"),
    ],
)
def test_the_command_says_what_to_change(arguments, cause):
    with pytest.raises(CommandError, match=cause):
        output_of("plan_evening", *arguments.split())
