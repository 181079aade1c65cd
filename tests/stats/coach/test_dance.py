import pytest

from games.rules.dance.deck import CARDS, look_alikes
from stats.coach.dance import LimbFigures, analyse, figures
from tests.stats.coach.recording import RecordedDance, bots_moments

ALIKE = next(card for card in look_alikes(1) if card not in (2, 3))


def place(table, after_ms, card):
    table.now += after_ms
    table.play(0, "place", card=card)


def bend_with_a_stray_forearm(table, seat, card):
    pose = list(CARDS[card])
    pose[3] = (pose[3] + 28) % 360
    table.play(seat, "ready", pose=pose)


def test_times_right_coconuts_and_mix_ups():
    table = RecordedDance()
    table.reveal(3, 1, 2)
    place(table, 3_000, 2)
    place(table, 1_000, ALIKE)
    place(table, 6_000, 1)
    table.search()
    found = figures(analyse(table.moments()))
    assert (found.spot_seconds, found.right, found.tries, found.percent_right) == (4.5, 2, 3, 67)
    assert found.mix_ups == [(tuple(sorted((1, ALIKE))), 1)]


def test_bending_is_measured_by_limb():
    table = RecordedDance()
    bend_with_a_stray_forearm(table, 0, 3)
    table.round([1, 2])
    table.round([3, 1, 2])
    rounds = analyse(table.moments())
    assert [(played.bend.card, played.bend.limbs_off) for played in rounds] == [(3, [1]), (3, [])]
    found = figures(rounds)
    assert (found.well_bent, found.bends, found.spot_seconds, found.percent_right) == (1, 2, None, None)
    assert found.limbs[:2] == [LimbFigures(0, 2, 0), LimbFigures(1, 1, 14)]


def test_another_s_mis_bend_and_the_cover_in_a_duel_are_no_faults():
    table = RecordedDance("duel", 2)
    bend_with_a_stray_forearm(table, 1, 1)
    table.reveal(3)
    table.search((0, 1), (0, 3))
    found = figures(analyse(table.moments()))
    assert (found.right, found.tries) == (1, 1)


def test_a_stand_in_s_round_and_an_untouched_monkey_do_not_count():
    table = RecordedDance()
    table.play(0, "leave")
    table.round([3, 1, 2], (0, 1))
    table.play(0, "return")
    for _ in range(3):
        table.run_out_the_clock()
    assert table.state.phase == "score"
    assert analyse(table.moments()) == []
    assert figures([]).limbs == []


def test_the_figures_tell_the_bots_apart():
    easy, hard = (
        figures([r for seed in range(8) for r in analyse(bots_moments("dance", "duel", [level] * 2, seed))])
        for level in ("easy", "hard")
    )
    assert hard.spot_seconds < easy.spot_seconds
    assert hard.percent_right > easy.percent_right
    assert all(good.mean_off < poor.mean_off for good, poor in zip(hard.limbs, easy.limbs, strict=True))


@pytest.mark.parametrize("held", [0, 1])
@pytest.mark.parametrize(
    ("cards", "fault"), [((3, 1, 1), "shared"), ((1, 1, 2), "shared"), ((1, 3, 2), "own")]
)
def test_a_punished_coconut_is_not_a_right_one(cards, fault, held):
    table = RecordedDance()
    table.give(held, 0, 0)
    table.round(cards, (0, 1))
    (coconut,) = analyse(table.moments())[0].tries
    assert (coconut.right, coconut.fault, coconut.cost_a_card) == (False, fault, bool(held))


@pytest.mark.parametrize(("variant", "right"), [("classic", True), ("classic-professional", False)])
def test_a_mis_bent_monkey_s_card_is_right_only_where_it_costs_nothing(variant, right):
    table = RecordedDance(variant)
    bend_with_a_stray_forearm(table, 1, 1)
    table.round([3, 2], (0, 1))
    assert [each.right for each in analyse(table.moments())[0].tries] == [right]
