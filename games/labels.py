"""What people call the games, variants, paces and bots. The keys belong to the rules."""

from typing import Any

from django.utils.translation import gettext_lazy as _

from accounts.languages import labelled
from games.catalogue import CATALOGUE

GAME_NAMES = {key: game.name for key, game in CATALOGUE.items()}

# Of all games at once. Two games may share a variant's key, so `variant_name` is the way to name one.
VARIANT_NAMES = {key: name for game in CATALOGUE.values() for key, name in game.variant_names.items()}

# In figures by variant, this stands for all of a game's matches with changed rules or with help.
GENTLE, GENTLE_NAME = "gentle", _("Gentle rules")

PACE_NAMES = {"normal": _("Normal"), "relaxed": _("Relaxed")}

LEVEL_NAMES = {"easy": _("Easy"), "medium": _("Medium"), "hard": _("Hard")}


def variant_name(game: str, variant: str) -> str:
    return str(GENTLE_NAME if variant == GENTLE else CATALOGUE[game].variant_names[variant])


# A field's choices are given as functions, so that a new game needs no migration.
def game_choices() -> dict[str, Any]:
    return GAME_NAMES


def variant_choices() -> dict[str, Any]:
    return VARIANT_NAMES


def game_and_variant(game: str, variant: str) -> str:
    return labelled(GAME_NAMES[game], variant_name(game, variant))
