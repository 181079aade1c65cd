"""A room in which a king leads. All of it is one row, so any worker can serve any screen."""

from datetime import timedelta
from typing import Any

from django.contrib.sessions.backends.base import SessionBase
from django.db.models import F, QuerySet
from django.utils import timezone

from accounts.codes import new_key
from games.floor.forms import cards_in
from games.live import hub
from games.live.clock import now_ms
from games.models import DanceRoom

LIFETIME = timedelta(days=1)  # after the king's last change
CROWN_KEY = "dance_crown"


def open_rooms() -> QuerySet[DanceRoom]:
    return DanceRoom.objects.filter(changed_at__gt=timezone.now() - LIFETIME)


def open_room(session: SessionBase, steps: str, tempo: int) -> DanceRoom:
    """A king has one room. Opening it again brings the new dance to those who are already in it."""
    DanceRoom.objects.filter(changed_at__lte=timezone.now() - LIFETIME).delete()
    crown = session.setdefault(CROWN_KEY, new_key())
    if room := open_rooms().filter(crown=crown).first():
        lead(room, steps, tempo, step=0, starts_at=None)
        return room
    return DanceRoom.objects.create(crown=crown, steps=steps, tempo=tempo)


def is_king(room: DanceRoom, session: SessionBase) -> bool:
    return bool(session.get(CROWN_KEY) == room.crown)


def lead(room: DanceRoom, steps: str, tempo: int, step: int, starts_at: int | None) -> None:
    DanceRoom.objects.filter(pk=room.pk).update(
        steps=steps,
        tempo=tempo,
        step=step,
        starts_at=starts_at,
        version=F("version") + 1,
        changed_at=timezone.now(),
    )
    room.refresh_from_db()
    hub.announce(f"floor.{room.key}")


def state_of(room: DanceRoom) -> dict[str, Any]:
    """For static/js/floor/. `now` lets a screen set its clock by the server's."""
    dance = {
        "cards": cards_in(room.steps),
        "tempo": room.tempo,
        "step": room.step,
        "startsAt": room.starts_at,
    }
    return {"dance": dance, "version": room.version, "now": now_ms()}
