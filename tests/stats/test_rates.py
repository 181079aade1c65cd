import pytest

from stats.rates import Rate, luck_at, percent, wilson


@pytest.mark.parametrize(
    ("wins", "matches", "low", "high"),
    [
        (81, 263, 0.2553, 0.3662),
        (15, 148, 0.0624, 0.1605),
        (0, 20, 0, 0.1611),
        (1, 29, 0.0061, 0.1718),
        (29, 29, 0.8830, 1),
    ],
)
def test_wilson_intervals(wins, matches, low, high):
    assert [round(end, 4) for end in wilson(wins, matches)] == [low, high]


def test_luck_is_the_mean_over_the_table_sizes_played():
    assert Rate(1, 0, luck_at(4)).luck == 0.25
    assert (Rate(1, 0, luck_at(2)) + Rate(3, 1, 3 * luck_at(8))).luck == (1 / 2 + 3 / 8) / 4


def test_half_a_percent_is_rounded_up():
    assert [percent(share) for share in (0, 1 / 8, 0.285, 1)] == ["0%", "13%", "29%", "100%"]
