"""Matches with time-outs, stand-ins, pauses and an early end, on every page that reads their moves."""

import random
from contextlib import suppress

import pytest
from django.urls import reverse

from games.live.play import play
from games.rules import GAMES
from games.rules.base import IllegalMove
from stats.derived import differences
from tests.support.matches import live, play_on, started
from tests.support.people import client_of, people

pytestmark = pytest.mark.django_db


def play_roughly(match, clock, luck, troubles, ending):
    for _ in range(troubles):
        play_on(match, clock, live(match).move_count + luck.randint(0, 6), luck.random())
        trouble, seat = luck.choice(["time-out", "time-out", "leave", "return", "pause"]), luck.randrange(2)
        with suppress(IllegalMove):
            if trouble != "time-out":
                play(match.pk, seat, {"type": trouble})
            if trouble in ("time-out", "pause") and live(match).due_at:
                clock.wake(match)
    with suppress(IllegalMove):  # it may have ended by itself
        play(match.pk, None, {"type": ending})
    match.refresh_from_db()


@pytest.mark.parametrize(("troubles", "ending"), [(0, "void"), (25, "call-time")])
@pytest.mark.parametrize(
    ("game", "variant"), [("coco", "expert"), ("dance", "classic"), ("dance", "duel"), ("dance", "simple")]
)
def test_every_page_takes_it(clock, game, variant, troubles, ending):
    mira, jonas = people(2)
    bots = ["easy"] * (GAMES[game].variants[variant].players[0] - 2)
    match = started([mira, jonas], game, variant, bots)
    play_roughly(match, clock, random.Random(1), troubles, ending)

    routes = ("result", "replay", "replay_frames", "match_json")
    addresses = [
        *(reverse(route, args=[match.result.pk]) for route in routes),
        f"{reverse('replay', args=[match.result.pk])}?seat=1&move={match.move_count}",
        reverse("coach:match", args=[match.key]),
        reverse("coach:progress"),
        reverse("history"),
        reverse("history_csv"),
    ]
    assert differences() == []
    client = client_of(mira)
    assert [address for address in addresses if client.get(address).status_code != 200] == []
