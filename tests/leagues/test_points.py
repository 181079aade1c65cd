from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from leagues.points import PointsRule, mean, shown, total
from leagues.ranking import Finish, Method, Score, Standing, mark_moves, rank

SHARE = PointsRule()


def table_points(places, rule=SHARE):
    return [rule.points(place, places, place == 1) for place in places]


@pytest.mark.parametrize(
    ("places", "points"),
    [
        ([1, 2, 3, 4], [12, 8, 4, 0]),
        ([1, 2, 3], [12, 6, 0]),
        ([1, 1, 3, 4], [10, 10, 4, 0]),
        ([1, 1, 2, 3], [10, 10, 4, 0]),
        ([1, 2, 2, 2], [12, 4, 4, 4]),
    ],
)
def test_the_share_of_opponents_beaten(places, points):
    assert table_points(places) == points


@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.lists(st.integers(1, 8), min_size=2, max_size=8))
def test_the_mean_is_exactly_six_at_any_table(places):
    points = table_points(places)
    assert mean(points) == 6
    assert total(points) == sum(points)


def test_other_rules_and_their_byes():
    own = PointsRule("places", (Fraction(5), Fraction(3), Fraction(1, 2)))
    assert table_points([1, 1, 3, 4], own) == [4, 4, Fraction(1, 2), 0]
    assert table_points([1, 1, 3], PointsRule("win")) == [1, 1, 0]
    assert [SHARE.bye(3), PointsRule("win").bye(4), own.bye(2)] == [6, Fraction(1, 4), 4]
    assert PointsRule(for_bye=Fraction(0)).bye(4) == 0


def test_points_as_text():
    values = [0, 10, Fraction(15, 2), Fraction(20, 3), -2, Fraction(-1, 1000)]
    assert [shown(value) for value in values] == ["0", "10", "7.5", "6.67", "−2", "0"]


def ranked(*tables, method=None, final="", players=None, **rows):
    """Each table is its players' letters in finishing order. Keywords give some rows a start."""

    def finishes(table):
        return [Finish(player, place, place == 1) for place, player in enumerate(table, 1)]

    players = players or sorted(set("".join(tables)))
    standings = [Standing(player, **rows.get(player, {})) for player in players]
    played = dict(enumerate(map(finishes, tables)))
    return {row.player_id: row for row in rank(standings, played, method or Method(SHARE), finishes(final))}


def ranks(rows):
    return [(player, row.rank) for player, row in rows.items()]


def test_wins_separate_equal_points():
    rows = ranked("axb", "xby", "yba", players="ba")
    assert rows["a"].points == 12
    assert rows["b"].points == 12
    assert ranks(rows) == [("a", 1), ("b", 2)]
    assert rows["a"].separated_by == rows["b"].separated_by == {"wins"}


def test_then_head_to_head_among_those_tied():
    rows = ranked("ba", "ax", "yb", players="ab")
    assert ranks(rows) == [("b", 1), ("a", 2)]
    assert (rows["b"].head_to_head, rows["a"].head_to_head) == (1, -1)
    assert rows["a"].separated_by == {"head_to_head"}


def test_then_the_opponents_mean():
    rows = ranked("ax", "by", "yx", players="ab")
    assert ranks(rows) == [("b", 1), ("a", 2)]
    assert (rows["b"].opponents_mean, rows["a"].opponents_mean) == (6, 0)
    assert rows["a"].separated_by == {"opponents_mean"}


def test_those_still_level_share_the_rank():
    assert ranks(ranked("ab", "cd")) == [("a", 1), ("c", 1), ("b", 3), ("d", 3)]


def test_sevenths_add_up_exactly():
    rows = ranked("cadefgbh", "cdeabfgh", "cbdefgah", "cdebafgh", players="ab")
    assert rows["a"].points == rows["b"].points == Fraction(12 * 14, 7)


def test_the_best_results_count():
    rows = ranked("ab", "ab", "ab", "ba", method=Method(SHARE, "best", 2))
    assert (rows["a"].points, rows["b"].points) == (24, 12)
    assert [score.counts for score in rows["a"].scores] == [True, True, False, False]


def test_a_mean_needs_enough_played_and_a_no_show_lowers_it():
    no_show = {"scores": [Score("no-show", 1, Fraction(0))]}
    rows = ranked("ab", "bc", "bc", method=Method(SHARE, "mean", 2), b=no_show)
    assert [(player, row.points, row.too_few) for player, row in rows.items()] == [
        ("b", 6, False),
        ("c", 0, False),
        ("a", 12, True),
    ]


def test_the_final_orders_the_top_and_gives_no_points():
    rows = ranked("abcd", final="ba")
    assert [(player, row.points) for player, row in rows.items()] == [("b", 8), ("a", 12), ("c", 4), ("d", 0)]


def test_the_withdrawn_have_no_rank():
    assert ranks(ranked("abc", a={"withdrawn": True})) == [("b", 1), ("c", 2), ("a", None)]


def test_a_tie_across_the_line_goes_up_and_does_not_go_down():
    lower = {player: {"division": 2} for player in "efgh"}
    rows = ranked("ab", "cd", "ef", "gh", **lower)
    mark_moves(list(rows.values()), divisions=2, moving=1)
    assert {player: row.moves for player, row in rows.items() if row.moves} == {"e": -1, "g": -1}
