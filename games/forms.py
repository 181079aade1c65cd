"""Opening a table by plain choices. The variant follows from the way to play and the number of seats."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from django import forms
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from accounts.models import Player
from accounts.templatetags.art import icon
from clubs.access import clubs_of
from games import presets
from games.catalogue import CATALOGUE
from games.catalogue.game import Option
from games.options import options_of
from games.rules import variant_for

WAYS = {key: game.ways for key, game in CATALOGUE.items()}
FIRST_WAY = {key: game.usual_variant for key, game in CATALOGUE.items()}
SIZE_HINTS = {key: game.size_hint for key, game in CATALOGUE.items()}

PRESET_ICONS = {presets.LITTLE_ONES: "star", presets.NORMAL: "play", presets.OWN: "edit"}
NO_CLOCK = "no-clock"
MOST_CHOICES = 8


class Tiles(forms.RadioSelect):
    template_name = "forms/tiles.html"


class TileField(forms.ChoiceField):
    """Radio buttons that each have a name and a line of explanation."""

    def __init__(self, label: Any, tiles: Mapping[str, tuple[Any, Any]], **kwargs: Any) -> None:
        def choices() -> list[tuple[str, str]]:  # worded when they are shown, in that viewer's language
            return [(key, format_html("<strong>{}</strong><small>{}</small>", *tiles[key])) for key in tiles]

        super().__init__(label=label, choices=choices, widget=Tiles, initial=next(iter(tiles)), **kwargs)


def preset_tile(preset: str, note: str) -> tuple[str, str]:
    picture, name = icon(PRESET_ICONS[preset]), presets.PRESET_NAMES[preset]
    return preset, format_html("{}<strong>{}</strong><small>{}</small>", picture, name, note)


SWITCH = {
    "on": pgettext_lazy("a rule, such as the clock", "on"),
    "off": pgettext_lazy("a rule, such as the clock", "off"),
}


def option_field(option: Option) -> forms.Field:
    """Empty for the printed rule."""
    if isinstance(option.values, range) and len(option.values) > MOST_CHOICES:
        lowest, highest = option.values[0], option.values[-1]
        return forms.IntegerField(label=option.name, min_value=lowest, max_value=highest, required=False)
    by_text = {str(value): value for value in option.values}
    choices = [
        ("" if value == option.printed else text, SWITCH.get(text, text)) for text, value in by_text.items()
    ]
    return forms.TypedChoiceField(
        label=option.name,
        choices=[("", _("As printed")), *choices] if option.printed is None else choices,
        coerce=lambda text: by_text.get(text, text),  # `has_changed` asks before it is checked
        empty_value=None,
        required=False,
    )


class TableForm(forms.Form):
    """The number of players and one of three presets. Only "Own rules" shows the rules themselves."""

    def __init__(
        self, game: str, host: Player | None, data: Any = None, sharing: int = 1, **kwargs: Any
    ) -> None:
        """`sharing` players are on the host's device."""
        super().__init__(data, **kwargs)
        self.game, self._is_shared = game, sharing > 1
        sizes = [n for n in range(max(2, sharing), 9) if variant_for(game, FIRST_WAY[game], n)]
        is_newcomer = presets.wins_as_a_newcomer(host, game) is not None
        self.initial = {
            "way": FIRST_WAY[game],
            "listed": "listed" if self.initial.get("club") else "link",  # only its members see a club's list
            "size": min(sizes, key=lambda n: abs(n - 4)),
            "rules": presets.LITTLE_ONES
            if is_newcomer and CATALOGUE[game].for_little_ones
            else presets.NORMAL,
            **self.initial,
        }
        size = next((n for n in sizes if str(n) == str(self._given("size"))), sizes[0])
        self.fields["size"] = forms.TypedChoiceField(
            label=_("How many players?"),
            choices=[(n, n) for n in sizes],
            coerce=int,
            widget=Tiles({"class": "sizes"}),
        )
        self._add_own_rules(size)
        self.fields["rules"] = forms.ChoiceField(
            label=_("Rules"), choices=self._presets(size), required=False, widget=Tiles({"class": "presets"})
        )
        self._add_more(host)

    @property
    def has_own_rules(self) -> bool:
        return self._given("rules") not in (presets.LITTLE_ONES, presets.NORMAL)

    @property
    def option_fields(self) -> list[forms.BoundField]:
        return [self[key] for key in self._option_keys]

    @property
    def more_fields(self) -> list[forms.BoundField]:
        return [self[name] for name in ("club", "listed", "rated") if name in self.fields]

    @property
    def more_is_open(self) -> bool:
        return any(field.errors for field in self.more_fields)

    def clean(self) -> None:
        way, size = self.cleaned_data.get("way"), self.cleaned_data.get("size")
        if self.has_own_rules and way and size and not variant_for(self.game, way, size):
            message = _(
                "“%(way)s” cannot be played by %(size)d. Choose more players, or another way to play."
            )
            self.add_error("way", message % {"way": WAYS[self.game][way][0], "size": size})

    def options(self) -> dict[str, Any]:
        """The arguments for `lobby.open_table`."""
        chosen = self.cleaned_data
        return {
            "game": self.game,
            "size": chosen["size"],
            **self._rules(chosen["rules"], chosen["size"]),
            "rated": chosen["rated"] != "friendly",
            "listed": chosen["listed"] == "listed",
            "club": chosen.get("club"),
        }

    def _given(self, name: str) -> Any:
        return self.data.get(name) if self.is_bound else self.initial.get(name)

    def _rules(self, preset: str, size: int) -> dict[str, Any]:
        """The variant, the pace and the options. For "Own rules", as far as they are chosen and valid."""
        usual = str(variant_for(self.game, FIRST_WAY[self.game], size))
        if preset == presets.LITTLE_ONES:
            return presets.little_ones(self.game, usual)
        if preset == presets.NORMAL:
            return {"variant": usual, "pace": "normal", "options": {}}
        pace, options = self._given("pace"), {}
        for key in self._option_keys:
            with suppress(forms.ValidationError):
                if (value := self.fields[key].clean(self._given(key))) is not None:
                    options[key] = value
        return {
            "variant": self._own_variant(size),
            "pace": "relaxed" if pace in ("relaxed", NO_CLOCK) else "normal",
            "options": options | ({"clock": "off"} if pace == NO_CLOCK else {}),
        }

    def _own_variant(self, size: int) -> str:
        way = self._given("way")
        chosen = way in WAYS[self.game] and variant_for(self.game, way, size)
        return str(chosen or variant_for(self.game, FIRST_WAY[self.game], size))

    def _presets(self, size: int) -> list[tuple[str, str]]:
        tiles: list[tuple[str, str]] = []
        for preset in presets.PRESET_NAMES:
            rules = self._rules(preset, size)
            minutes = presets.minutes_for(
                self.game, rules["variant"], size, rules["options"], self._is_shared
            )
            if preset != presets.LITTLE_ONES or rules["options"]:
                is_known = preset != presets.OWN or self.has_own_rules
                tiles.append(preset_tile(preset, presets.about(minutes) if is_known else ""))
        return tiles

    def _add_own_rules(self, size: int) -> None:
        known = options_of(self.game, self._own_variant(size))
        paces = {
            "normal": (_("Normal"), _("The game keeps moving.")),
            "relaxed": (_("Relaxed"), _("Much more time, for small hands.")),
        }
        if known.pop("clock", None):
            paces[NO_CLOCK] = (_("No clock"), _("Nobody is hurried."))
        self.fields["way"] = TileField(
            _("How do you want to play?"), WAYS[self.game], required=False, help_text=SIZE_HINTS[self.game]
        )
        self.fields["pace"] = TileField(_("How fast?"), paces, required=False)
        self.fields |= {key: option_field(option) for key, option in known.items()}
        self._option_keys = list(known)

    def _add_more(self, host: Player | None) -> None:
        self.fields["rated"] = TileField(
            _("Does it count?"),
            {
                "rated": (_("Rated"), _("Changes ratings, unless a bot or a guest plays.")),
                "friendly": (_("Friendly"), _("Just for fun.")),
            },
            required=False,
        )
        self.fields["listed"] = TileField(
            _("Who can join?"),
            {
                "link": (_("By link only"), _("Only those who get the link or the code.")),
                "listed": (_("Listed"), _("Shown in the lobby.")),
            },
            required=False,
        )
        if host and (clubs := clubs_of(host)):
            is_child = host.kind == Player.Kind.CHILD
            self.fields["club"] = forms.ModelChoiceField(
                clubs,
                label=_("Club"),
                to_field_name="slug",
                required=is_child,
                empty_label=None if is_child else _("No club"),
                help_text=_("A club's table is for its members, and counts in the club."),
            )
