"""A short match of each game, to its end, by the pointer alone, in WebKit and in Firefox.

`.ci/engines` runs this file by its name. Plain pytest does not collect it, and so needs only Chromium.
"""

import random

import pytest

from games.models import Result
from games.rules.dance.deck import CARDS, REST
from games.tables import monkey
from tests.engines import drivers
from tests.engines.window import PHONE, TABLET_SCREEN, Window
from tests.support.matches import good_move, live, move, prompts_of, rig, started, state_of
from tests.support.people import people

WAIT_SCALE = 0.02
# Three guesses for the starter. A match uses these up, so the next engine gets the same.
ROLLS = ("guess", "arrows", "guess", "turn", "eyes", "guess", "guess")


@pytest.fixture(scope="module", params=[drivers.webkit, drivers.firefox])
def engine(request):
    driver, host = request.param()
    with driver:
        print(driver.capabilities["browserName"], driver.capabilities["browserVersion"])
        yield driver, host


@pytest.fixture
def window(engine, site):
    driver, host = engine
    window = Window(driver, f"http://{host}:{site.port}")
    yield window
    assert not window.script_errors()
    # The answer to any request with this session, such as for the icon, would log the next test's player out.
    driver.delete_all_cookies()
    driver.get("about:blank")


def scores(match):
    return list(Result.objects.get(match=match).placings.order_by("place").values_list("score", flat=True))


def make_coco_move(window, chosen):
    for field in ("hour", "a", "b"):
        if field in chosen:
            window.tap(f'.nut[data-hour="{chosen[field]}"]:enabled')
    if chosen["type"] == "guess":
        window.tap(f'[data-colour="{chosen["colour"]}"]')
    elif button := {"uncover": "#cover button", "roll": "button#die", "close": "#ask .primary"}.get(
        chosen["type"]
    ):
        window.tap(button)


def test_two_children_play_coco_crazy_on_one_tablet(window):
    players = people(2)
    match = started(players, sharing=(0, 1), options={"target": 3, "clock": "off"})
    window.open(players[0], match.get_absolute_url(), TABLET_SCREEN)
    luck = random.Random(1)
    while prompts := prompts_of(match):
        current, seat = live(match), min(prompts)
        window.wait_for(f'.table[data-prompt="{prompts[seat].token}"]')
        window.check(f"coco-{prompts[seat].kind}")
        make_coco_move(window, good_move(current, seat, luck))
        window.wait_for(f'.table:not([data-n="{current.move_count}"])')

    assert "Mira wins!" in window.text("#ending h2")
    window.box(".finale .primary")  # Play again
    window.check("coco-ending")
    assert (scores(match)[0], state_of(match).rolls) == (3, len(ROLLS))


def bend(window, target):
    box = window.box(".bender > .monkey")
    assert box["width"] > 200

    def spot(pose, limb):
        x, y = monkey.joints(pose, limb)[2]
        return box["x"] + (x + 100) / 200 * box["width"], box["y"] + (y + 100) / 200 * box["height"]

    for limb in range(4):
        window.drag(spot(REST, limb), window.middle(".bender"), spot(target, limb))


def test_a_child_wins_monkeys_dance_on_a_phone(window):
    players = people(3)
    match = started(players, "dance", "classic", options={"target": 1, "cards": 9, "clock": "off"})
    own, *others = 0, 1, 2
    rig(match, grid=tuple(range(9)))  # so that the pose to bend is always the same
    for seat, card in enumerate(others, 1):
        move(match, seat, "ready", pose=list(CARDS[card]))
    window.open(players[0], match.get_absolute_url(), PHONE)
    window.wait_for(".table[data-n]")

    window.tap(f'#cards [data-card="{own}"][aria-disabled=false]')  # once the missed moves are shown
    bend(window, CARDS[own])
    window.check("dance-bend")
    window.tap("#ready")

    window.wait_for('#call[data-phase="search"]')
    # Jonas finds the bent monkey's card only if the drags have made its pose.
    move(match, 1, "place", card=own)
    for seat in (1, 2):
        move(match, seat, "done")
    for card in others:
        window.tap(f'#cards [data-card="{card}"]:not([aria-disabled=true])')
    window.tap("#done")
    window.wait_for('#call[data-phase="score"]')
    window.check("dance-score")
    for seat in (1, 2):
        move(match, seat, "next")
    window.tap("#next")

    assert window.text("#ending h2") == "You win!"
    window.check("dance-ending")
    assert scores(match) == [2, 1, 0]
