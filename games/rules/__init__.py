"""Both games as plain Python: no Django, no clock, no I/O."""

from typing import Any

from games.rules.base import Rules
from games.rules.coco.game import Coco
from games.rules.dance.game import Dance

GAMES: dict[str, Rules[Any]] = {}  # the latest version of each
_BY_VERSION: dict[tuple[str, int], Rules[Any]] = {}


def register(rules: Rules[Any]) -> None:
    GAMES[rules.key] = _BY_VERSION[rules.key, rules.version] = rules


# A stored match names the version that it was played under. A change that would alter a replay (a
# rule, a clock, the deck) is a new version, registered after the old one, which stays.
register(Coco())
register(Dance())


def rules_for(game: str, version: int) -> Rules[Any]:
    return _BY_VERSION[game, version]


def variant_for(game: str, variant: str, players: int) -> str | None:
    """The same way to play at another table size: `classic` for two is `duel`."""
    variants = GAMES[game].variants
    family = variants[variant].family
    return next((v.key for v in variants.values() if v.family == family and players in v.players), None)
