import random
from dataclasses import replace
from itertools import permutations

import pytest

from games.bots import BOTS
from games.bots.clues import NO_CLUES, learn, odds, slot
from games.rules import GAMES
from games.rules.coco.state import turned
from tests.games.rules.harness import random_match
from tests.games.rules.playing import CocoSitting

COCO = GAMES["coco"]
EASY, MEDIUM, HARD = BOTS["coco"].values()


def asked_to(symbol, variant="standard", players=2, **arranged):
    table = CocoSitting(variant, players)
    table.arrange(**arranged)
    table.roll(symbol)
    return table.view(0)


def choices(bot, memory, view, *fields):
    moves = [bot.decide(memory, view, random.Random(seed))[1] for seed in range(80)]
    return {move[field] for move in moves for field in fields}


def test_easy_guesses_on_a_joker_any_coconut_and_a_colour_that_it_lacks_and_may_name():
    view = asked_to("joker", "expert", monkeys=((0, 1, 2), ()), banned=(3, None))
    assert choices(EASY, None, view, "type") == {"guess"}
    assert choices(EASY, None, view, "hour") == set(view.hours)
    assert choices(EASY, None, view, "colour") == {4, 5}


@pytest.mark.parametrize("bot", [EASY, MEDIUM, HARD])
def test_with_its_last_colour_banned_a_bot_names_any_other(bot):
    view = asked_to("guess", "expert", monkeys=((0, 1, 2, 3, 4), ()), banned=(5, None))
    assert choices(bot, bot.observe(None, view, [], random.Random(0)), view, "colour") == {0, 1, 2, 3, 4}


def test_medium_uses_what_it_remembers_and_looks_elsewhere():
    memory = [[slot(4), 2]]
    assert choices(MEDIUM, memory, asked_to("guess"), "hour", "colour") == {4, 2}
    assert choices(MEDIUM, memory, asked_to("eyes"), "hour") == {2, 6, 8, 10, 12}


def test_medium_holds_three_facts_and_loses_track_of_some_swaps():
    view, luck = asked_to("arrows"), random.Random(0)
    took = [{"type": "guess", "seat": 1, "hour": 2 * c + 2, "colour": c, "took": True} for c in range(5)]
    assert MEDIUM.observe(None, view, took, luck) == [[2, 2], [3, 3], [4, 4]]
    swap = {"type": "swap", "seat": 1, "a": 2, "b": 6}
    followed = sum(MEDIUM.observe([[slot(2), 0]], view, [swap], luck) == [[slot(6), 0]] for _ in range(200))
    assert 120 < followed < 160


def test_hard_deduces_from_the_failed_guesses_of_others():
    view = asked_to("guess", monkeys=((1, 2, 3, 4, 5), ()))
    failed = [{"type": "guess", "seat": 1, "hour": h, "colour": 0, "took": False} for h in (2, 4, 6, 10, 12)]
    assert choices(HARD, HARD.observe(None, view, failed, random.Random(0)), view, "hour") == {8}


def test_hard_swaps_what_the_leader_has_looked_at():
    view = asked_to("arrows", players=3, monkeys=((), (1,), (1, 2)))
    looks = [{"type": "look", "seat": seat, "hour": hour} for seat, hour in ((1, 2), (1, 4), (2, 6), (2, 10))]
    assert choices(HARD, HARD.observe(None, view, looks, random.Random(0)), view, "a", "b") == {6, 10}


@pytest.mark.parametrize(("variant", "players"), [("standard", 2), ("expert", 4), ("big-table", 8)])
def test_the_clues_stand_for_exactly_the_arrangements_that_agree_with_what_was_shown(variant, players):
    """Against the slow way: keep each arrangement in which the real rules would have shown the same."""
    first, *moments = random_match("coco", variant, players)
    # A watcher who joins late has the most to deduce, and at a big table meets empty coconuts.
    for seat, start in ((0, 0), (None, 0), (1, len(moments) * 4 // 5)):
        while any([first, *moments][start].table.game.opened):
            start += 1
        before, clues = [first, *moments][start].table.game, NO_CLUES
        worlds = [dict(zip(before.hours, ring, strict=True)) for ring in permutations(range(6))]
        for moment in moments[start : start + 70]:
            state = moment.table.game
            for event in moment.events:
                worlds = [after for world in worlds if (after := follow(world, event, before))]
            view = COCO.view(state, seat)
            if view.shown and not before.opened[seat]:
                worlds = [
                    w for w in worlds if in_world(before, w).inside(view.shown[0].hour) == view.shown[0]
                ]
            clues, before = learn(clues, view, moment.events), state
            counted = [
                [[w[hour] for w in worlds].count(colour) for colour in range(6)] for hour in view.hours
            ]
            assert [list(ways) for ways in odds(clues)] == counted


def in_world(state, world):
    return replace(state, ring=tuple(world[hour] for hour in state.hours))


def follow(world, event, before):
    if event["type"] == "swap":
        return {**world, event["a"]: world[event["b"]], event["b"]: world[event["a"]]}
    if event["type"] == "turn":
        return {turned(hour): colour for hour, colour in world.items()}
    if event["type"] == "guess":
        step = COCO.apply(in_world(before, world), event["seat"], event, None, 0)
        return world if step.events[0] == event else None
    return world
