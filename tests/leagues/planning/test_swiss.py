import random

from leagues.planning import Request, Round, plan_in_subprocess, plan_swiss_round, quality


def tables_of(each):
    return [sorted(table) for table in each.tables]


def test_neighbours_in_the_ranking_sit_together():
    each = plan_swiss_round(Request([9, 8, 7, 6, 5, 4, 3], [3, 4]))
    assert tables_of(each) == [[6, 7, 8, 9], [3, 4, 5]]


def test_a_repeat_is_avoided_by_the_nearest_swap():
    history = [Round([[0, 1], [2, 3], [4, 6], [5, 7]])]
    each = plan_swiss_round(Request(range(8), [2], history=history))
    assert tables_of(each) == [[0, 2], [1, 3], [4, 5], [6, 7]]


def test_the_bye_goes_to_the_lowest_who_has_had_none():
    assert plan_swiss_round(Request(range(5), [2], history=[Round([[0, 1], [2, 3]], [4])])).byes == [3]


def test_a_season_has_no_repeat_and_even_smaller_tables():
    history = []
    for number in range(5):
        ranking = random.Random(number).sample(range(38), 38)
        history.append(plan_swiss_round(Request(ranking, [3, 4], seed=number, history=history)))
    report = quality(history)
    assert (report.repeats, report.smaller_tables) == (0, (0, 1))


def test_the_absent_are_left_out_also_in_the_subprocess():
    [each] = plan_in_subprocess(Request(range(5), [2], absent=[[1]]), swiss=True)
    assert (tables_of(each), each.byes) == ([[0, 2], [3, 4]], [])


def test_nobody_present_gives_an_empty_round():
    assert plan_swiss_round(Request(range(2), [2], absent=[[0, 1]])) == Round([], [])
