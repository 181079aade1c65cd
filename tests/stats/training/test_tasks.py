"""The tasks, against the games' own rules and not against the trainers' idea of them."""

import json
from datetime import date, timedelta
from itertools import pairwise, permutations
from random import Random
from statistics import mean

import pytest

from games.bots.clues import carried, slot
from games.rules.dance.deck import CARD_SHAPES, CARDS, errors, look_alikes
from games.rules.dance.variants import VARIANTS
from stats.coach import coco as coco_coach
from stats.coach import dance as dance_coach
from stats.training.tasks import coco, dance
from stats.training.trainers import TOP_LEVEL, BadAnswer
from stats.training.workouts import puzzle_of
from tests.stats.coach.recording import bots_moments

YEAR = [date(2028, 1, 1) + timedelta(days) for days in range(366)]
LEVELS = range(1, TOP_LEVEL + 1)
RINGS = list(permutations(range(6)))


def hours_that_may_hold_it(task):
    """Over every arrangement that agrees with the looks."""
    odd, came_from = task["looks"][0][0] % 2, list(range(6))
    assert all(hour % 2 == odd for hour, _ in task["looks"])
    rings = RINGS
    for hour, colour in task["looks"]:
        rings = [ring for ring in rings if ring[slot(hour)] == colour]
    for move in task["moves"]:
        named = move.get("hours") or [move["a"], move["b"]]
        assert len(set(named)) == len(named)
        assert all(hour % 2 == odd for hour in named)
        came_from, odd = carried(came_from, move), odd ^ (move["type"] == "turn")
    return {2 * came_from.index(ring.index(task["colour"])) + 2 - odd for ring in rings}


def cards_that_may_match(task):
    """The same at the strictest level and at the kindest."""
    assert len(set(task["cards"])) == len(task["cards"])
    (found,) = {
        frozenset(card for card in task["cards"] if max(errors(task["pose"], card)) <= tolerance)
        for tolerance in {variant.tolerance for variant in VARIANTS.values()}
    }
    return found


GAMES = [("coco", coco, hours_that_may_hold_it), ("dance", dance, cards_that_may_match)]


def accepted(trainer, task):
    def is_right(answer):
        try:
            return trainer.judge(task, str(answer))["right"]
        except BadAnswer:
            return False

    return set(filter(is_right, range(25)))


@pytest.mark.parametrize(("game", "trainer", "possible"), GAMES)
def test_each_puzzle_of_a_year_has_exactly_one_answer_and_only_that_is_accepted(game, trainer, possible):
    puzzles = [puzzle_of(game, day) for day in YEAR]
    for task in puzzles:
        assert len(possible(task)) == 1
        assert accepted(trainer, task) == possible(task)
    assert len({json.dumps(task) for task in puzzles}) == len(YEAR)
    assert len({trainer.solution(task) for task in puzzles}) >= 6


@pytest.mark.parametrize("game", ["coco", "dance"])
def test_a_puzzle_cannot_be_worked_out_without_the_sites_secret(game, settings):
    ours = puzzle_of(game, YEAR[0])
    assert puzzle_of(game, YEAR[0]) == ours
    settings.SECRET_KEY = "another site"
    assert puzzle_of(game, YEAR[0]) != ours


@pytest.mark.parametrize(("game", "trainer", "possible"), GAMES)
def test_each_drill_has_exactly_one_answer(game, trainer, possible):
    luck = Random(1)
    for task in (trainer.drill(level, luck) for level in LEVELS for _ in range(5)):
        assert len(possible(task)) == 1
        assert accepted(trainer, task) == possible(task)


def test_coco_grows_longer_and_quicker():
    def size(level):
        task = coco.drill(level, Random(level))
        kinds = [move["type"] for move in task["moves"]]
        return len(task["looks"]), kinds.count("swap"), kinds.count("turn"), -task["pace"]

    sizes = [size(level) for level in LEVELS]
    assert (sizes[0][:3], sizes[-1][:3]) == ((1, 1, 0), (3, 7, 3))
    for easier, harder in pairwise(sizes):
        assert easier != harder
        assert all(a <= b for a, b in zip(easier, harder, strict=True))


def test_dance_grows_closer_and_quicker():
    def nearest(level, seed):
        """In how many limbs the three most alike differ from the right card."""
        task = dance.drill(level, Random(seed))
        right = CARD_SHAPES[int(dance.solution(task))]
        return mean(sorted(sum(map(int.__ne__, right, CARD_SHAPES[card])) for card in task["cards"])[1:4])

    first, middle, last = (mean(nearest(level, seed) for seed in range(20)) for level in (1, 4, TOP_LEVEL))
    assert 4 == first > middle > last
    assert all(a > b > 3 for a, b in pairwise(dance.drill(level, Random(1))["seconds"] for level in LEVELS))


def test_a_coco_slip_replays_from_the_last_look_to_where_the_coconut_was_at_the_guess():
    count = 0
    for seed in range(4):
        moments = list(bots_moments("coco", "standard", ["easy", "medium"], seed))
        for guess in coco_coach.analyse(moments):
            for task in coco.slips([guess]):
                between = moments[guess.known.seen_at + 1 : guess.number]
                shuffles = [e["type"] for m in between for e in m.events if e["type"] in ("swap", "turn")]
                assert guess.verdict == "slip"
                assert [move["type"] for move in task["moves"]] == shuffles
                assert hours_that_may_hold_it(task) == {guess.known.hour} == accepted(coco, task)
                count += 1
    assert count > 10


def test_perfect_play_leaves_no_slip():
    assert not coco.slips(coco_coach.analyse(bots_moments("coco", "standard", ["hard", "medium"], 1)))


def bent(card, **off):
    """A round in which limbs, named l0 to l3, were off by so many degrees."""
    by_limb = tuple(off.get(f"l{limb}", 0) for limb in range(4))
    pose = tuple((angle + by_limb[segment // 2]) % 360 for segment, angle in enumerate(CARDS[card]))
    return dance_coach.Round(1, 1, dance_coach.Bend(pose, card, by_limb, 25), ())


def test_dance_sets_the_limb_that_was_off_most_often_at_its_worst():
    (task,) = dance.slips([bent(1, l2=30), bent(2, l2=50, l0=90), bent(3)])
    assert (task["card"], task["limb"]) == (2, 2)
    assert errors(task["pose"], 2) == (0, 0, 0, 0, 50, 50, 0, 0)

    def is_right(**off):
        return dance.judge(task, " ".join(map(str, bent(2, **off).bend.pose)))["right"]

    assert [is_right(l2=25), is_right(l2=26), is_right(l1=90)] == [True, False, True]
    assert not dance.slips([bent(3, l1=25)])


def test_dance_sets_any_other_wrong_card_after_the_look_alikes():
    tries = (
        dance_coach.Try(0, False, 1, None, nearest_shown=5),
        dance_coach.Try(look_alikes(7)[0], False, 1, 7),
    )
    tasks = dance.slips([dance_coach.Round(1, 1, None, tries)])
    assert [dance.solution(task) for task in tasks] == ["7", "5"]


def test_dance_sets_the_look_alikes_that_were_mixed_up():
    picked = look_alikes(7)[-1]
    tries = (dance_coach.Try(picked, False, 1000, 7), dance_coach.Try(3, True, 1000, None))
    (task,) = dance.slips([dance_coach.Round(1, 1, None, tries)] * 2)
    assert picked in task["cards"]
    assert cards_that_may_match(task) == {7}
    assert len({dance.again(task, Random(seed))["cards"].index(7) for seed in range(20)}) == 4
