"""The three ways to choose rules, and how long a match by them takes."""

from collections.abc import Mapping
from typing import Any

from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext

from accounts.models import Player
from games.catalogue import CATALOGUE
from games.models import Placing
from games.options import options_of
from games.rules import GAMES, variant_for

LITTLE_ONES, NORMAL, OWN = "little-ones", "normal", "own"
PRESET_NAMES = {LITTLE_ONES: _("Little ones"), NORMAL: _("Normal"), OWN: _("Own rules")}

WINS_OF_A_NEWCOMER = 3


def little_ones(game: str, variant: str) -> dict[str, Any]:
    """Fields of a `Match`, for a table of the size that `variant` is for."""
    size = GAMES[game].variants[variant].players[0]
    gentlest = variant_for(game, CATALOGUE[game].guided.variant, size) or variant
    return {"variant": gentlest, "pace": "relaxed", "options": dict(CATALOGUE[game].for_little_ones)}


def minutes_for(game: str, variant: str, size: int, options: Mapping[str, Any], shared: bool = False) -> int:
    """A rough figure. 0 for a game that gives none."""
    estimate = CATALOGUE[game].seconds_of_play
    if estimate is None:
        return 0
    printed = GAMES[game].variants[variant].target
    minutes = max(
        1, round(estimate(variant, size, min(printed, options.get("target", printed)), shared) / 60)
    )
    return int(min(minutes if minutes < 15 else 5 * round(minutes / 5), options.get("minutes", minutes + 5)))


def about(minutes: int) -> str:
    return ngettext("about %d minute", "about %d minutes", minutes) % minutes if minutes else ""


def rules_in_words(game: str, variant: str, options: Mapping[str, Any]) -> list[str]:
    """Each changed rule, such as "Colours to win: 3"."""
    known = options_of(game, variant)
    return [known[key].in_words(value) for key, value in options.items() if key in known]


def wins_as_a_newcomer(player: Player | None, game: str) -> int | None:
    """None once they have won a few gentle matches, or have finished one by the printed rules."""
    if player is None:
        return 0
    played = Placing.objects.filter(player=player, result__game=game, result__void=False)
    if played.filter(result__gentle=False).exists():
        return None
    wins = played.filter(won=True).count()
    return wins if wins < WINS_OF_A_NEWCOMER else None
