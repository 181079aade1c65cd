import math
import random
from dataclasses import replace

from games import lobby
from games.bots import BOTS
from games.devices import device_in
from games.live import store
from games.live.play import play
from games.models import Heartbeat, Match
from games.rules import table as tables

TABLET = ("device", "the-family-tablet")


class HandClock:
    """The server's clock, moved by hand."""

    now = 1_800_000_000_000

    def advance(self, ms):
        """With the server up."""
        self.now += ms
        Heartbeat.objects.exclude(at=None).update(at=self.now)

    def outage(self, ms):
        self.now += ms

    def wake(self, match):
        """Goes on to what is due next, and plays it."""
        self.advance(max(0, live(match).due_at - self.now))
        return play(match.pk, None, None)


def started(players, game="coco", variant="standard", bots=(), sharing=(), helped=(), **options):
    """A running match. The first player is its host, has seat 0 and starts.

    The seats in `sharing` are on one device, whose cookie is `TABLET`.
    """
    match = lobby.open_table(players[0], game, variant, len(players) + len(bots), **{"starter": 0, **options})
    for player in players[1:]:
        lobby.join(match, player)
    for level in bots:
        lobby.add_bot(match, level)
    device = device_in(dict([TABLET]))
    match.seats.filter(number__in=sharing).update(device=device)
    for number in sharing:
        players[number].on_devices.get_or_create(device=device)
    match.seats.filter(number__in=helped).update(helped=True)
    lobby.start(match)
    return match


def live(match):
    return store.load([match.pk])[match.pk]


def state_of(match):
    return live(match).table.game


def prompts_of(match):
    current = live(match)
    return tables.prompts(current.rules, current.table)


def rig(match, **changes):
    """Sets fields of the game's state, to reach a screen quickly. The match no longer replays."""
    current = live(match)
    table = replace(current.table, game=replace(current.table.game, **changes))
    Match.objects.filter(pk=match.pk).update(state=store.dump_table(current.rules, table))


def move(match, seat, kind, **fields):
    prompt = prompts_of(match).get(seat)
    return play(match.pk, seat, {"type": kind, **fields}, prompt and prompt.token)


def good_move(current, seat, luck):
    """The easy bot's move, but with a peek at the coconuts, so that the match is short."""
    state = current.table.game
    if current.rules.prompts(state)[seat].kind == "uncover":
        return {"type": "uncover"}
    _, chosen = BOTS[current.rules.key]["easy"].decide(None, current.rules.view(state, seat), luck)
    if chosen["type"] == "guess":
        chosen["hour"] = state.hours[state.ring.index(chosen["colour"])]
    return chosen


def play_to_end(match, clock, seed=1):
    return play_on(match, clock, math.inf, seed)


def play_on(match, clock, moves, seed=1):
    """Until the match has so many moves, or is over."""
    luck = random.Random(seed)
    while (current := live(match)).due_at is not None and current.move_count < moves:
        prompts = tables.prompts(current.rules, current.table)
        seat = next((seat for seat in prompts if current.table.holders[seat] == "person"), None)
        if seat is None:
            clock.wake(match)
        else:
            clock.advance(100)
            play(match.pk, seat, good_move(current, seat, luck), prompts[seat].token)
    match.refresh_from_db()
    return match
