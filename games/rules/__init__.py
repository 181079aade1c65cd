"""Both games as plain Python: no Django, no clock, no I/O."""

from typing import Any

from games.rules.base import Rules
from games.rules.coco.game import Coco
from games.rules.dance.game import Dance

# A stored match names the version that it was played under. A change that would alter a replay (a
# rule, a clock, the deck) is a new version, added behind the old one, which stays.
_VERSIONS: list[Rules[Any]] = [Coco(), Dance()]
_BY_VERSION = {(rules.key, rules.version): rules for rules in _VERSIONS}

GAMES = {rules.key: rules for rules in _VERSIONS}


def rules_for(game: str, version: int) -> Rules[Any]:
    return _BY_VERSION[game, version]


def variant_for(game: str, variant: str, players: int) -> str | None:
    """The same way to play at another table size: `classic` for two is `duel`."""
    variants = GAMES[game].variants
    family = variants[variant].family
    return next((v.key for v in variants.values() if v.family == family and players in v.players), None)
