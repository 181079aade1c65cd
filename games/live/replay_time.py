"""How much time a seat is owed while its page shows missed moves. All of this runs in the writer's thread."""

from collections.abc import Sequence

from django.conf import settings

from games.live import clock
from games.live.play import Attempt
from games.live.store import LiveMatch
from games.rules.base import Event
from games.rules.catching_up import MOST_CATCH_UP_MS, replay_ms
from games.tables.scene import prompts_for

LEAST_MS = 1_500  # less is not worth a move, nor the prompt's one chance of more time

_owed: list[Attempt] = []


def ends_at(match: LiveMatch, events: Sequence[Event], begins_at: int) -> int:
    return begins_at + round(replay_ms(match.rules, events) * settings.WAIT_SCALE)


def owe(match: LiveMatch, seats: tuple[int, ...], until: int) -> None:
    """Notes how long each seat's clock will have run by then. The rules decide whether it is given."""
    for seat, prompt in prompts_for(match.rules, match.table, seats).items():
        runs_from = max(clock.now_ms(), match.epoch + match.table.stood_still_ms + prompt.opens_at)
        if (ms := min(until - runs_from, MOST_CATCH_UP_MS)) >= LEAST_MS:
            _owed.append(Attempt(match.id, seat, token=prompt.token, catch_up_ms=ms))


def take_owed() -> list[Attempt]:
    owed = _owed.copy()
    _owed.clear()
    return owed
