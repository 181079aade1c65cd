"""Tells a page that something on it has changed. The page then asks its own view again, by htmx."""

from functools import partial
from typing import Any

from django.core import signing

from accounts.models import Player
from clubs.access import is_member
from clubs.models import Club, Tablet
from games.access import may_watch, player_at
from games.devices import device_of_tablet
from games.live import hosts, hub
from games.live.sockets import Socket
from games.live.writer import writer
from games.models import Match

_signer = signing.Signer(salt="news")


def address_for(topic: str, viewer: Player | None) -> str:
    """Given out by a page that has checked the viewer, and good for that viewer alone."""
    return f"/ws/news/{_signer.sign_object([topic, viewer.pk if viewer else None])}/"


class NewsSocket(Socket):
    def admit(self, player: Player | None) -> bool:
        try:
            self.topic, player_id = _signer.unsign_object(self.scope["url_route"]["kwargs"]["ticket"])
        except signing.BadSignature:
            return False
        return player_id == self.player_id and _still_belongs(self.topic, player, self.device)

    def opened(self) -> None:
        hub.listen(self.topic, self._on_word)
        # Something may have changed since the page was made, or while its line was down.
        self._on_word(hub.CHANGED)
        self.answered({})

    def answered(self, message: dict[str, Any]) -> None:
        """Only the host's waiting room is given the topic "host.<match>.<player>"."""
        kind, *ids = self.topic.split(".")
        if kind == "host":
            writer.do(partial(hosts.note_here, *map(int, ids)))

    def closed(self) -> None:
        hub.stop_listening(self.topic, self._on_word)

    def _on_word(self, word: hub.Word) -> None:
        self.say('{"type": "changed"}')


def _still_belongs(topic: str, player: Player | None, device: str) -> bool:
    """A ticket outlasts a membership."""
    kind, _, pk = topic.partition(".")
    if kind == "club":
        return (
            is_member(int(pk), player)
            or Club.objects.filter(pk=pk, is_public=True).exists()
            or device in map(device_of_tablet, Tablet.objects.working().filter(club=int(pk)))
        )
    if kind == "table":
        return any(
            may_watch(match, player_at(match, player, device)) for match in Match.objects.filter(pk=pk)
        )
    return True
