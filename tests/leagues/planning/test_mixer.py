from collections import Counter
from itertools import combinations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from leagues.planning import (
    PlanError,
    Request,
    Round,
    mixer,
    plan_in_subprocess,
    plan_mixer,
    quality,
    table_sizes,
)
from leagues.planning.designs import best_design


def repeats(rounds):
    pairs = [frozenset(pair) for each in rounds for table in each.tables for pair in combinations(table, 2)]
    return len(pairs) - len(set(pairs))


def everyone_in(each):
    return sorted(player for group in (*each.tables, each.byes) for player in group)


def spread(players, chosen):
    counts = Counter(chosen)
    return max(counts[p] for p in players) - min(counts[p] for p in players)


@pytest.fixture(autouse=True)
def short_searches(monkeypatch):
    monkeypatch.setattr(mixer, "EFFORT", 20_000)


@pytest.mark.parametrize(
    ("players", "size", "rounds"),
    [
        *[(n, 2, n - 1) for n in (2, 4, 6, 14, 40)],
        *[(9, 3, 4), (12, 3, 4), (15, 3, 7), (18, 3, 8), (21, 3, 10), (24, 3, 11), (27, 3, 13), (30, 3, 14)],
        *[(16, 4, 5), (20, 4, 5), (24, 4, 7), (28, 4, 9), (32, 4, 10), (25, 5, 6), (49, 7, 8), (64, 8, 9)],
        *[(15, 4, 5), (27, 4, 9), (200, 4, 12), (199, 8, 12)],
    ],
)
def test_no_pair_meets_twice(players, size, rounds):
    plan = plan_mixer(Request(range(players), [max(2, size - 1), size], rounds, seed=3))
    assert [everyone_in(each) for each in plan] == [list(range(players))] * rounds
    assert not any(each.byes for each in plan)
    assert repeats(plan) == 0


@pytest.mark.parametrize("size", range(3, 9))
def test_every_construction_is_a_season_without_a_repeat(size):
    for tables in range(1, 100 // size):
        rounds = [Round(each) for each in best_design(tables, size)]
        assert all(everyone_in(each) == list(range(tables * size)) for each in rounds)
        assert repeats(rounds) == 0


def test_the_search_finds_what_no_construction_gives():
    assert len(best_design(10, 4)) == 1
    assert repeats(plan_mixer(Request(range(40), [4], 5))) == 0


def test_seven_players_at_tables_of_two_have_one_bye_each():
    plan = plan_mixer(Request(range(7), [2], 7))
    assert sorted(player for each in plan for player in each.byes) == list(range(7))
    assert repeats(plan) == 0


@pytest.mark.parametrize(
    ("players", "legal", "cap", "sizes"),
    [
        (14, [3, 4], None, [4, 4, 3, 3]),
        (5, [3, 4], None, [4]),
        (5, [2, 3, 4], None, [3, 2]),
        (13, [7, 8], None, [8]),
        (6, [2, 4], None, [2, 2, 2]),
        (30, [3, 4], 2, [4, 4]),
        (2, [3, 4], None, []),
    ],
)
def test_table_sizes(players, legal, cap, sizes):
    assert table_sizes(players, legal, cap) == sizes


@settings(max_examples=60, derandomize=True, deadline=None, database=None)
@given(st.integers(8, 45), st.integers(2, 8), st.integers(1, 9), st.none() | st.integers(1, 5), st.integers())
def test_any_plan_is_legal_and_even(count, size, rounds, cap, seed):
    players, legal = range(100, 100 + count), [max(2, size - 1), size]
    plan = plan_mixer(Request(players, legal, rounds, seed, cap))
    for each in plan:
        assert everyone_in(each) == list(players)
        assert [len(table) for table in each.tables] == table_sizes(count, legal, cap)
    assert spread(players, [p for each in plan for p in each.byes]) <= 1
    assert spread(players, [p for each in plan for p in each.at_smaller_tables]) <= 1
    assert spread(players, [table[0] for each in plan for table in each.tables]) <= 1


def test_the_seed_fixes_the_plan():
    first, again, other = (plan_mixer(Request(range(22), [3, 4], 6, seed)) for seed in (1, 1, 2))
    assert first == again != other


def test_replanning_seats_late_entries_and_leaves_out_the_absent():
    old = plan_mixer(Request(range(30), [3, 4], 5))
    players = [*range(1, 30), 77, 78]
    new = plan_mixer(Request(players, [3, 4], 3, history=old[:2], draft=old[2:], absent=[[5, 6]]))
    assert everyone_in(new[0]) == [p for p in players if p not in (5, 6)]
    assert everyone_in(new[1]) == everyone_in(new[2]) == players
    assert repeats(old[:2] + new) == 0


def test_replanning_keeps_a_plan_that_cannot_be_bettered():
    old = plan_mixer(Request(range(15), [3], 7))
    new = plan_mixer(Request(range(15), [3], 5, seed=9, history=old[:2], draft=old[2:]))
    assert new == old[2:]


@pytest.mark.parametrize("missing", range(16))
def test_a_group_that_stays_together_keeps_its_table_number(missing):
    old = plan_mixer(Request(range(16), [3, 4], 5))
    new = plan_mixer(Request(range(16), [3, 4], 2, history=old[:3], draft=old[3:], absent=[[missing]]))
    for before, after in zip(old[3:], new, strict=True):
        assert all(len(set(a) & set(b)) >= 3 for a, b in zip(before.tables, after.tables, strict=True))


def test_earlier_byes_count():
    history = [Round([[0, 1]], [2]), Round([[0, 2]], [1])]
    assert plan_mixer(Request(range(3), [2], history=history))[0].byes == [0]


def test_a_round_with_too_few_present_has_only_byes():
    plan = plan_mixer(Request(range(4), [3, 4], 2, absent=[[0, 1]]))
    assert plan[0] == Round([], [2, 3])


def test_the_subprocess_gives_the_same_plan():
    request = Request(range(16), range(3, 5), 3, seed=4)
    assert plan_in_subprocess(request) == plan_mixer(request)


@pytest.mark.parametrize(
    ("asked", "cause"),
    [
        (Request(range(201), [4]), "200 players at most"),
        (Request([1, 1, 2], [2]), "twice"),
        (Request(range(9), [9]), "2 to 8"),
        (Request(range(9), [3], rounds=0), "rounds"),
        (Request(range(9), [3], max_tables=0), "one table"),
        (Request(range(2), [3, 4]), "needs 3 players"),
    ],
)
def test_refusals_name_the_cause(asked, cause):
    with pytest.raises(PlanError, match=cause):
        plan_mixer(asked)


def test_quality_counts_by_hand():
    report = quality([Round([[0, 1, 2], [3, 4]], [5]), Round([[0, 1]], [5])])
    assert (report.pairs, report.pairs_met, report.repeats, report.most_meetings) == (15, 4, 1, 2)
    assert (report.opponents, report.byes, report.smaller_tables) == ((0, 2), (0, 2), (0, 1))
    assert report.starts == (0, 2)
