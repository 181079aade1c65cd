"""The changes to the printed rules that a table or a season asks for."""

from collections.abc import Mapping
from typing import Any

from django.utils.translation import gettext as _

from clubs.members import Refused
from games.catalogue import CATALOGUE
from games.catalogue.game import Option
from games.rules import GAMES


def options_of(game: str, variant: str) -> dict[str, Option]:
    """A target can only be shorter than the variant's own, which the pieces are made for."""
    options = dict(CATALOGUE[game].options)
    if target := options.get("target"):
        printed = GAMES[game].variants[variant].target
        options["target"] = Option(target.name, [n for n in target.values if int(n) <= printed], printed)
    return options


def checked_options(game: str, variant: str, asked: Mapping[str, Any]) -> dict[str, Any]:
    """Without those that change nothing, so that a match by the printed rules has none."""
    known = options_of(game, variant)
    for key, value in asked.items():
        if key not in known:
            message = _("%(game)s has no option “%(option)s”. It has: %(known)s.")
            raise Refused(message % {"game": CATALOGUE[game].name, "option": key, "known": ", ".join(known)})
        # 3.0 equals 3, and True equals 1, yet the rules could not store either.
        if type(value) not in (int, str) or value not in known[key].values:
            message = _("“%(option)s” cannot be %(value)s. Choose one of: %(values)s.")
            raise Refused(
                message % {"option": known[key].name, "value": value, "values": _listed(known[key])}
            )
    return {key: value for key, value in asked.items() if value != known[key].printed}


def _listed(option: Option) -> str:
    values = list(map(str, option.values))
    return ", ".join(values if len(values) <= 8 else [*values[:2], "…", values[-1]])
