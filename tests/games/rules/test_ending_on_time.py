from games.rules.coco.state import DIE
from tests.games.rules.playing import CocoSitting


def test_the_turn_in_which_time_comes_is_played_out_and_what_is_held_decides():
    table = CocoSitting(players=2)
    table.roll("guess")
    table.play(None, "ends-in", ms=0)
    assert table.asked == {0: "guess"}
    table.play(0, "guess", hour=12, colour=0)
    table.play(0, "close")
    assert [(place.score, place.won) for place in table.outcome.places] == [(1, True), (0, False)]


def test_a_later_end_replaces_an_earlier_one_and_a_break_uses_none_of_it():
    table = CocoSitting(players=2)
    table.play(None, "ends-in", ms=0)
    table.play(None, "ends-in", ms=10_000)
    table.play(None, "adjourn")
    table.now += 60_000
    table.play(None, "resume")
    table.play(0, "roll", [DIE.index("turn")])
    assert table.outcome is None
    table.now += 10_000
    table.play(1, "roll", [DIE.index("turn")])
    assert table.outcome
