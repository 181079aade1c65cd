"""Helps the browser tests of Coco Crazy to a screen."""

from playwright.sync_api import expect

from games.rules.base import Prompt
from games.rules.coco import game
from tests.support.matches import live, move, rig, started

COLOUR_NAMES = ("Red", "Orange", "Yellow", "Green", "Blue", "Purple")


def asking(players, kind, seat=0, variant="standard", options=None, **state):
    """A match that waits for one seat. Colour c is in the coconut at 2c o'clock, so red is at 12."""
    match = started(players, variant=variant, pace="relaxed", **(options or {}))
    prompts = tuple(Prompt(kind, 5, 0, 600_000) if other == seat else None for other in range(len(players)))
    die = {"swap": "arrows", "look": "eyes", "roll": "turn"}.get(kind, kind)
    rig(match, ring=tuple(range(6)), prompts=prompts, serial=5, roller=seat, rolls=3, die=die, **state)
    return match


def roll(match, seat, symbol, monkeypatch):
    monkeypatch.setattr(game, "DIE", (symbol,))
    move(match, seat, "roll")


def sit(visit, match, player, **options):
    page = visit(player, match.get_absolute_url(), **options)
    catch_up(page, match)
    return page


def catch_up(page, match):
    expect(page.locator(".table")).to_have_attribute("data-n", str(live(match).move_count))


def coconut(page, hour):
    return page.get_by_role("button", name=f"Coconut at {hour} o’clock")


def at_step(page, step):
    expect(page.locator(".coco-table")).to_have_attribute("data-step", step)
