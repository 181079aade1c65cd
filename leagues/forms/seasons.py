"""Setting up a season. Only a few fields are in sight, and all of them have a default."""

import re
from typing import Any

from django import forms
from django.core.validators import MaxValueValidator, MinValueValidator
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.models import Player
from accounts.stale_forms import StaleSafeForm
from clubs.members import members_of
from clubs.models import Club, Membership
from games import presets
from games.forms import TileField, Tiles
from leagues import variants
from leagues.actions.seasons import OPEN_SEASON_LASTS
from leagues.forms.fields import DayField, Picks, PlayersField, players_of
from leagues.forms.own_rules import OwnRules
from leagues.models import Adjustment, Season
from leagues.planning import MAX_PLAYERS

RANGES = {
    "round_count": (1, 60),
    "days_between": (0, 60),
    "days_to_play": (1, 60),
    "table_size": (2, 8),
    "max_tables": (1, 100),
    "counted": (1, 200),
    "divisions": (1, 10),
    "moving": (0, 20),
    "final_size": (2, 8),
}
FORMATS = {
    "mixer": (_("Mixer"), _("Planned ahead, so that everyone meets as many others as possible.")),
    "swiss": (_("Swiss"), _("Each round seats neighbours in the standings together.")),
    "open": (_("Open"), _("No fixtures. Club matches count, and each player's best are added up.")),
}
PLACES = {
    "real": (_("At real tables"), _("You tap the winners.")),
    "online": (_("Online"), _("Results record themselves.")),
}


class SeasonForm(forms.ModelForm):
    in_sight: tuple[str, ...] = (
        "league_name",
        "name",
        "place",
        "preset",
        "starts_on",
        "ends_on",
        "time_of_day",
        "round_count",
    )
    groups = (
        (
            _("Format, tables and dates"),
            ("format", "table_size", "max_tables", "days_between", "days_to_play", "pace"),
        ),
        (_("Points"), ("scoring", "place_points", "bye_points", "ranking", "counted")),
        (_("Help at online tables"), ("helped",)),
        (_("Divisions and final"), ("divisions", "moving", "final_size")),
    )

    league_name = forms.CharField(label=_("League's name"), max_length=60)
    place = TileField(_("Where do you play?"), PLACES)
    preset = forms.ChoiceField(
        label=_("Rules"), required=False, initial=presets.NORMAL, widget=Tiles({"class": "presets"})
    )
    starts_on = DayField(label=_("First day"))
    ends_on = DayField(label=_("Last day"), required=False)

    class Meta:
        model = Season
        fields = [
            *("name", "starts_on", "ends_on", "time_of_day", "pace"),
            *("scoring", "place_points", "bye_points", "ranking"),
            *RANGES,
        ]
        widgets = {"time_of_day": forms.TimeInput({"type": "time"}, "%H:%M")}
        help_texts = {
            "table_size": _("When the numbers do not come out even, some tables are smaller."),
            "max_tables": _("If you are short of boxes or tablets. The others get a bye, in turn."),
            "days_to_play": _("Gives each round a deadline, and lets players start their own online tables."),
            "place_points": _("From first place down, such as: 5 3 2 1"),
            "bye_points": _("Leave it empty for the mean of a table."),
            "counted": _("How many of the best count; or, for the mean, how many a player needs."),
            "final_size": _("Leave it empty for no final."),
        }

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for name, (least, most) in RANGES.items():
            self.fields[name].validators += [MinValueValidator(least), MaxValueValidator(most)]
            self.fields[name].widget.attrs.update(min=least, max=most)
        if self.instance.pk:
            place = "online" if self.instance.online else "real"
            self.initial.update(
                league_name=self.instance.league.name, place=place, preset=self.instance.preset
            )
        self._own_rules = OwnRules(self, self.instance)
        self.fields["preset"].choices = self._own_rules.tiles()  # type: ignore[attr-defined]

    @property
    def main_fields(self) -> list[forms.BoundField]:
        return [self[name] for name in self.in_sight]

    @property
    def folded_fields(self) -> list[tuple[Any, list[forms.BoundField], bool]]:
        """Each group's title, its fields, and whether it must be open to show an error."""
        return [
            (title, [self[name] for name in names if name in self.fields], any(map(self.has_error, names)))
            for title, names in ((_("Own rules"), self._own_rules.names), *self.groups)
            if any(name in self.fields for name in names)
        ]

    def rotation(self) -> list[str]:
        return list(self.instance.league.rotation)

    def clean_place_points(self) -> str:
        numbers = re.split(r"[\s;,]+", self.cleaned_data["place_points"].strip(" ,;"))
        if numbers != [""] and not all(
            re.fullmatch(r"-?[0-9]{1,3}(\.[0-9]{1,2})?", each) for each in numbers
        ):
            raise forms.ValidationError(_("Give numbers with spaces between them, such as: 5 3 1.5"))
        return " ".join(numbers)

    def clean(self) -> None:
        super().clean()
        data, legal = self.cleaned_data, variants.legal_sizes(self.rotation())
        self.instance.online = data.get("place") == "online"
        self._own_rules.apply()
        for name in ("table_size", "final_size"):
            if data.get(name) and data[name] not in legal:
                message = _("This league's games can be played by %(fewest)d to %(most)d.")
                self.add_error(name, message % {"fewest": legal[0], "most": legal[-1]})
        if data.get("scoring") == Season.Scoring.PLACES and data.get("place_points") == "":
            self.add_error("place_points", _("Say what each place is worth."))
        if 0 < (data.get("max_tables") or 0) < data.get("divisions", 1):
            self.add_error("max_tables", _("Each division needs a table of its own."))
        if "starts_on" in data and "ends_on" in data:
            data["ends_on"] = data["ends_on"] or data["starts_on"] + OPEN_SEASON_LASTS
            is_open = data.get("format", self.instance.format) == Season.Format.OPEN
            if is_open and data["ends_on"] < data["starts_on"]:
                self.add_error("ends_on", _("The last day is before the first."))

    @property
    def changed_fields(self) -> set[str]:
        stored_as = {"place": "online"} | dict.fromkeys(self._own_rules.names, "own_options")
        return {stored_as.get(name, name) for name in self.changed_data} - {"league_name", "helped"}


class SettingsForm(StaleSafeForm, SeasonForm):
    """Of a season that exists."""

    helped = PlayersField(
        Player.objects.none(),
        label=_("Who gets help?"),
        widget=Picks,
        required=False,
        help_text=_(
            "Notes or a ghost pose, as in the guided match. Everyone at the table sees that it is on."
        ),
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        entries = self.instance.entries.active()
        entrants = players_of(self.instance.club).filter(pk__in=entries.values("player"))
        self.fields["helped"].queryset = entrants  # type: ignore[attr-defined]
        self.initial["helped"] = list(entries.filter(helped=True).values_list("player", flat=True))


class NewLeagueForm(SeasonForm):
    in_sight = (
        "league_name",
        "games",
        "place",
        "preset",
        "starts_on",
        "ends_on",
        "time_of_day",
        "round_count",
    )

    games = forms.MultipleChoiceField(
        label=_("Game"),
        choices=variants.choices,
        initial=lambda: [variants.choices()[0][0]],
        widget=Picks,
        help_text=_("Tick several, and the rounds take them in turn."),
    )
    format = TileField(_("Format"), FORMATS)
    players = PlayersField(Player.objects.none(), label=_("Players"), widget=Picks, required=False)

    def __init__(self, club: Club, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.club = club
        del self.fields["name"]
        self.fields["players"].queryset = players_of(club)  # type: ignore[attr-defined]
        usual = [("", _("As usual for the format")), *Season.Ranking.choices]
        self.fields["ranking"] = forms.ChoiceField(label=_("Rank by"), choices=usual, required=False)
        members = members_of(club)
        self.initial.update(
            league_name="" if club.leagues.exists() else _("Club league"),
            starts_on=timezone.localdate(),
            ranking="",
            players=[each.player_id for each in members.filter(role=Membership.Role.MEMBER) or members],
        )

    def rotation(self) -> list[str]:
        return list(self.cleaned_data.get("games", []))

    def clean_league_name(self) -> str:
        if self.club.leagues.filter(name=self.cleaned_data["league_name"]).exists():
            raise forms.ValidationError(_("The club already has a league of that name."))
        return str(self.cleaned_data["league_name"])

    def clean_ranking(self) -> str:
        usual = Season.Ranking.BEST if self.data.get("format") == Season.Format.OPEN else Season.Ranking.SUM
        return self.cleaned_data["ranking"] or usual

    def clean_players(self) -> list[Player]:
        players = list(self.cleaned_data["players"])
        if not 2 <= len(players) <= MAX_PLAYERS:
            message = _("Tick 2 to %(most)d players, not %(count)d.")
            raise forms.ValidationError(message % {"most": MAX_PLAYERS, "count": len(players)})
        return players

    def clean(self) -> None:
        super().clean()
        players, fewest = self.cleaned_data.get("players"), variants.legal_sizes(self.rotation())[0]
        if players and len(players) < fewest * self.cleaned_data.get("divisions", 1):
            self.add_error("players", _("Each division needs %(fewest)d players.") % {"fewest": fewest})

    @property
    def season_fields(self) -> dict[str, Any]:
        others = ("league_name", "games", "place", "players", *self._own_rules.names)
        fields = {name: value for name, value in self.cleaned_data.items() if name not in others}
        return fields | {name: getattr(self.instance, name) for name in ("online", "preset", "own_options")}


class EntrantsForm(StaleSafeForm):
    """A tick for each member, or with divisions a list of them."""

    def __init__(self, season: Season, *args: Any) -> None:
        super().__init__(*args)
        entered = dict(season.entries.active().values_list("player", "division"))
        divisions = [(n, _("Division %(number)d") % {"number": n}) for n in range(1, season.divisions + 1)]
        for player in players_of(season.club):
            common: dict[str, Any] = {
                "label": player.name,
                "required": False,
                "initial": entered.get(player.pk),
            }
            self.fields[f"player_{player.pk}"] = (
                forms.TypedChoiceField(choices=[("", _("Not playing")), *divisions], coerce=int, **common)
                if season.divisions > 1
                else forms.BooleanField(**common)
            )

    @property
    def divisions(self) -> dict[int, int]:
        chosen = self.cleaned_data.items()
        return {int(name.removeprefix("player_")): int(division) for name, division in chosen if division}

    @property
    def changes(self) -> dict[int, int | None]:
        """The new division of each player whom this organiser changed, or None for a withdrawal."""
        players = (int(name.removeprefix("player_")) for name in self.changed_data)
        divisions = self.divisions
        return {player: divisions.get(player) for player in players}


class AdjustmentForm(forms.ModelForm):
    newest_seen = forms.IntegerField(required=False, widget=forms.HiddenInput)  # an adjustment's id

    class Meta:
        model = Adjustment
        fields = ["player", "points", "reason"]
        labels = {"player": _("Player")}
        help_texts = {"points": _("With a minus to take points away."), "reason": _("Members can read it.")}

    def __init__(self, season: Season, *args: Any) -> None:
        super().__init__(*args)
        entrants = Player.objects.filter(entries__season=season).order_by("name")
        self.fields["player"].queryset = entrants  # type: ignore[attr-defined]
        self.made = list(season.adjustments.all())
        self.initial["newest_seen"] = self.made[-1].pk if self.made else 0

    def clean(self) -> None:
        """Stops once at a newer adjustment for the player, or two organisers would each give the same."""
        seen, player = self.cleaned_data.pop("newest_seen", None), self.cleaned_data.get("player")
        if seen is None or player is None:
            return
        if newer := [each for each in self.made if each.pk > seen and each.player_id == player.pk]:
            self.data = {**dict(self.data.items()), "newest_seen": self.initial["newest_seen"]}
            words = _(
                "Not saved yet: %(name)s has just got %(points)s for “%(reason)s”. Save again to add yours."
            )
            facts = {
                "name": player.name,
                "points": f"{newer[-1].points.normalize():+f}",
                "reason": newer[-1].reason,
            }
            raise forms.ValidationError(words % facts)
