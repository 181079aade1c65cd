"""Opening a table by plain choices. The variant follows from the way to play and the number of seats."""

from collections.abc import Mapping
from typing import Any

from django import forms
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _

from accounts.models import Player
from clubs.access import clubs_of
from games.catalogue import CATALOGUE
from games.rules import variant_for

WAYS = {key: game.ways for key, game in CATALOGUE.items()}
FIRST_WAY = {key: game.usual_variant for key, game in CATALOGUE.items()}
SIZE_HINTS = {key: game.size_hint for key, game in CATALOGUE.items()}


class Tiles(forms.RadioSelect):
    template_name = "forms/tiles.html"


class TileField(forms.ChoiceField):
    """Radio buttons that each have a name and a line of explanation."""

    def __init__(self, label: Any, tiles: Mapping[str, tuple[Any, Any]], **kwargs: Any) -> None:
        def choices() -> list[tuple[str, str]]:  # worded when they are shown, in that viewer's language
            return [(key, format_html("<strong>{}</strong><small>{}</small>", *tiles[key])) for key in tiles]

        super().__init__(label=label, choices=choices, widget=Tiles, initial=next(iter(tiles)), **kwargs)


class TableForm(forms.Form):
    def __init__(self, game: str, host: Player, data: Any = None, **kwargs: Any) -> None:
        super().__init__(data, **kwargs)
        self.game = game
        sizes = [n for n in range(2, 9) if variant_for(game, FIRST_WAY[game], n)]
        self.initial = {"way": FIRST_WAY[game], "size": min(sizes, key=lambda n: abs(n - 4)), **self.initial}
        self.fields["size"] = forms.TypedChoiceField(
            label=_("How many players?"),
            choices=[(n, n) for n in sizes],
            coerce=int,
            help_text=SIZE_HINTS[game],
            widget=Tiles({"class": "sizes"}),
        )
        self.fields["way"] = TileField(_("How do you want to play?"), WAYS[game])
        self.fields["pace"] = TileField(
            _("How fast?"),
            {
                "normal": (_("Normal"), _("The game keeps moving.")),
                "relaxed": (_("Relaxed"), _("Much more time, for small hands.")),
            },
        )
        self.fields["rated"] = TileField(
            _("Does it count?"),
            {
                "rated": (_("Rated"), _("Changes ratings, unless a bot or a guest plays.")),
                "friendly": (_("Friendly"), _("Just for fun.")),
            },
        )
        self.fields["listed"] = TileField(
            _("Who can join?"),
            {
                "listed": (_("Listed"), _("Shown in the lobby.")),
                "link": (_("By link only"), _("Only those who get the link or the code.")),
            },
        )
        if clubs := clubs_of(host):
            is_child = host.kind == Player.Kind.CHILD
            self.fields["club"] = forms.ModelChoiceField(
                clubs,
                label=_("Club"),
                to_field_name="slug",
                required=is_child,
                empty_label=None if is_child else _("No club"),
                help_text=_("A club's table is for its members, and counts in the club."),
            )

    def clean(self) -> None:
        way, size = self.cleaned_data.get("way"), self.cleaned_data.get("size")
        if way and size and not variant_for(self.game, way, size):
            message = _(
                "“%(way)s” cannot be played by %(size)d. Choose more players, or another way to play."
            )
            self.add_error("way", message % {"way": WAYS[self.game][way][0], "size": size})

    def options(self) -> dict[str, Any]:
        """The arguments for `lobby.open_table`."""
        chosen = self.cleaned_data
        return {
            "game": self.game,
            "variant": variant_for(self.game, chosen["way"], chosen["size"]),
            "size": chosen["size"],
            "pace": chosen["pace"],
            "rated": chosen["rated"] == "rated",
            "listed": chosen["listed"] == "listed",
            "club": chosen.get("club"),
        }
