"""Helps the browser tests of Coco Crazy to a screen."""

from dataclasses import replace

from django.db.models import F
from playwright.sync_api import expect

from games.models import Match
from games.rules.base import Prompt
from games.rules.coco import game
from tests.support.matches import live, move, rig, started, state_of

COLOUR_NAMES = ("Red", "Orange", "Yellow", "Green", "Blue", "Purple")


def asking(players, kind, seat=0, variant="standard", options=None, **state):
    """A match that waits for one seat. Colour c is in the coconut at 2c o'clock, so red is at 12."""
    match = started(players, variant=variant, pace="relaxed", **(options or {}))
    seats = range(match.size)
    prompts = tuple(Prompt(kind, 5, 0, 60_000) if other == seat else None for other in seats)
    die = {"swap": "arrows", "look": "eyes", "roll": "turn"}.get(kind, kind)
    rig(match, ring=tuple(range(6)), prompts=prompts, serial=5, roller=seat, rolls=3, die=die, **state)
    hold_the_clock(match)
    return match


def hold_the_clock(match, ms=600_000):
    """So that a screen stays for as long as a slow machine takes to check it."""
    asked = state_of(match).prompts
    rig(match, prompts=tuple(prompt and replace(prompt, deadline=prompt.deadline + ms) for prompt in asked))
    # A new epoch makes the server send the clock again, or the page would shut an open coconut by itself.
    Match.objects.filter(pk=match.pk).update(due_at=F("due_at") + ms + 1, epoch=F("epoch") + 1)


def wait_for_opening(page, match, words):
    expect(page.locator(".opened")).to_contain_text(words)
    hold_the_clock(match)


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
    expect(page.locator(".coco-table")).to_have_attribute("data-choosing", step)
