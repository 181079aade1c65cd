"""Tells a page that something on it has changed. The page then asks its own view again, by htmx."""

from django.core import signing

from accounts.models import Player
from games.live import hub
from games.live.sockets import Socket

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
        return bool(player_id == self.player_id)

    def opened(self) -> None:
        hub.listen(self.topic, self._on_word)
        # Something may have changed since the page was made, or while its line was down.
        self._on_word(hub.CHANGED)

    def closed(self) -> None:
        hub.stop_listening(self.topic, self._on_word)

    def _on_word(self, word: hub.Word) -> None:
        self.say('{"type": "changed"}')
