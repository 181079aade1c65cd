"""The part of a season's form that chooses its preset, and the options of each game for "Own rules"."""

from django import forms
from django.utils.html import format_html
from django.utils.translation import gettext as _

from accounts.languages import labelled
from accounts.templatetags.art import icon
from games import presets
from games.catalogue import CATALOGUE
from games.forms import option_field, preset_tile
from games.rules import variant_for
from leagues import variants
from leagues.models import Season
from leagues.proposal import rules_that_fit

FITTED = "fitted"  # stored as own rules, which follow the length of a match


class OwnRules:
    def __init__(self, form: forms.BaseForm, season: Season) -> None:
        """Adds a field for each option. A league that is not made yet may come to play any game."""
        self._form, self._season = form, season
        usual = {key: game.usual_variant for key, game in CATALOGUE.items()}
        self._played = dict(map(variants.split, season.league.rotation)) if season.pk else usual
        self._options = {
            f"{game}_{key}": (game, key) for game in self._played for key in CATALOGUE[game].options
        }
        is_fitted = (
            season.has_stations
            and season.preset == presets.OWN
            and season.own_options == rules_that_fit(season.league.rotation, season.match_minutes)
        )
        self.stored_preset = FITTED if is_fitted else season.preset
        for name, (game, key) in self._options.items():
            form.fields[name] = field = option_field(CATALOGUE[game].options[key])
            field.label = labelled(CATALOGUE[game].name, field.label)
            field.initial = None if is_fitted else season.own_options.get(game, {}).get(key)

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(self._options)

    def tiles(self, with_fitted: bool = False) -> list[tuple[str, str]]:
        """Each with the minutes of its longest match."""
        size = self._season.table_size
        fitted = format_html("{}<strong>{}</strong>", icon("clock"), _("To fit the time"))
        tiles: list[tuple[str, str]] = [(FITTED, fitted)] if with_fitted else []
        for preset in presets.PRESET_NAMES:
            trial = Season(preset=preset, own_options=self._season.own_options)
            tables = [(game, variant_for(game, head, size) or head) for game, head in self._played.items()]
            minutes = max(presets.minutes_for(*table, size, trial.options_for(*table)) for table in tables)
            is_known = preset != presets.OWN or (trial.own_options and self.stored_preset != FITTED)
            tiles.append(preset_tile(preset, presets.about(minutes) if is_known else ""))
        return tiles

    def apply(self) -> None:
        """Sets the season's fields from the form's cleaned data."""
        form, season = self._form, self._season
        season.preset = form.cleaned_data.get("preset") or self.stored_preset
        chosen = {name: value for name in self._options if (value := form.cleaned_data.get(name)) is not None}
        if season.preset != presets.OWN and chosen.keys() & set(form.changed_data):
            form.add_error(
                "preset", _("You have set rules of your own below. Choose “Own rules” to play by them.")
            )
        season.own_options = {}
        for name, value in chosen.items():
            game, key = self._options[name]
            season.own_options.setdefault(game, {})[key] = value

    def fit(self, rotation: list[str], minutes: int | None) -> None:
        """After `apply`. Without a length for a match there is nothing to fit, and the printed rules hold."""
        if self._season.preset == FITTED:
            self._season.preset = presets.OWN if minutes else presets.NORMAL
            self._season.own_options = rules_that_fit(rotation, minutes) if minutes else {}
