import functools
import json
import operator

import pytest
from django.core.management import CommandError

from leagues.planning.cup import plan_cup
from tests.support.commands import output_of


@pytest.mark.parametrize("size", range(2, 9))
def test_any_number_of_entrants_leads_to_a_final_of_the_best_seeds(size):
    for advance in range(1, size):
        for players in (*range(2, 41), 200):
            *heats, final = plan_cup(players, size, advance)
            left = list(range(players))
            for stage in heats:
                sizes = [len(table) for table in stage.tables]
                assert sorted(stage.byes + functools.reduce(operator.iadd, stage.tables, [])) == left
                assert advance < min(sizes) <= max(sizes) <= min(size, min(sizes) + 1)
                left = sorted(
                    stage.byes + [seed for table in stage.tables for seed in sorted(table)[:advance]]
                )
                assert left == list(range(len(left)))
            assert (final.tables, final.byes) == ([left], [])
            assert 2 <= len(left) <= size


def test_duels_give_their_byes_to_the_best_seeds_at_the_start():
    stages = plan_cup(13, 2, 1)
    assert [stage.byes for stage in stages] == [[0, 1, 2], [], [], []]
    assert stages[1].tables == [[0, 7], [1, 6], [2, 5], [3, 4]]


def test_smaller_tables_come_before_byes_and_those_who_just_met_are_parted():
    assert [stage.byes for stage in plan_cup(9, 4, 2)] == [[], [], []]
    heats, semis, _final = json.loads(
        output_of(*["plan_cup", "--players", "13", "--table-size", "4", "--advance", "2", "--json"])
    )
    assert [len(table) for table in heats["tables"]] == [3, 3, 3, 4]
    assert all(len(set(heat) & set(semi)) == 1 for heat in heats["tables"] for semi in semis["tables"])


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("--players 9 --advance 4", "cannot end"),
        ("--players 9 --advance 0", "at least 1"),
        ("--players 1", "2 to 200 players"),
        ("--players 9 --table-size 9", "2 to 8 players"),
    ],
)
def test_a_cup_that_cannot_be_says_what_to_change(arguments, cause):
    with pytest.raises(CommandError, match=cause):
        output_of("plan_cup", *arguments.split())
