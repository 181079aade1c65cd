"""Helps the browser tests of Coco Crazy to a screen."""

from dataclasses import replace

from django.db.models import F
from playwright.sync_api import expect

from games.models import Match
from games.rules.base import Prompt
from games.rules.coco import game
from tests.support.matches import TABLET, live, move, rig, started, state_of
from tests.support.voice import listen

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


def open_tablet(visit, site, match, **options):
    page = visit(match.host, "/healthz", {"width": 768, "height": 1024}, has_touch=True, **options)
    page.context.add_cookies([{"name": TABLET[0], "value": TABLET[1], "url": site.url}])
    listen(page)
    page.goto(match.get_absolute_url())
    catch_up(page, match)
    return page


def catch_up(page, match):
    expect(page.locator(".table")).to_have_attribute("data-n", str(live(match).move_count))


def coconut(page, hour):
    return page.get_by_role("button", name=f"Coconut at {hour} o’clock")


def at_step(page, step):
    expect(page.locator(".coco-table")).to_have_attribute("data-choosing", step)


def make_move(page, choose, prompt, chosen):
    def button(name):
        return page.locator(".stage").get_by_role("button", name=name)

    expect(page.locator(".table")).to_have_attribute("data-prompt", prompt.token)
    if prompt.kind == "uncover":
        choose(page.locator("#cover button"))
    elif prompt.kind == "joker":
        choose(button(chosen["type"]))
    for field in ("hour", "a", "b"):
        if field in chosen:
            choose(coconut(page, chosen[field]))
    if chosen["type"] == "guess":
        choose(button(COLOUR_NAMES[chosen["colour"]]))
    elif chosen["type"] in ("roll", "close"):
        choose(button({"roll": "Roll the die", "close": "Got it"}[chosen["type"]]))
