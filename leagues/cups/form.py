"""A new cup. Every field has a default, so one tap draws it."""

from collections.abc import Mapping
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.models import Player
from clubs.members import members_of
from clubs.models import Club, Membership
from games import presets
from games.forms import TileField
from leagues import variants
from leagues.cups.making import create_cup, in_seed_order
from leagues.forms.fields import DayField, Picks, PlayersField, players_of
from leagues.models import Cup, Fixture, Season, Station
from leagues.planning.request import LARGEST_TABLE, SMALLEST_TABLE
from leagues.standings import standings

USUAL_TABLE = 4
LENGTHS = {
    "afternoon": (_("One afternoon"), _("Stage after stage.")),
    "weeks": (_("Several weeks"), _("A stage each week.")),
}


def _games() -> list[tuple[str, str]]:
    """Those that two can play, since a no-show may leave no more."""
    return [
        each for each in variants.choices() if SMALLEST_TABLE in variants.sizes_of(*variants.split(each[0]))
    ]


def _numbers(least: int, most: int) -> list[tuple[int, int]]:
    return [(number, number) for number in range(least, most + 1)]


class NewCupForm(forms.Form):
    in_sight = ("league_name", "length", "table_size", "advance", "consolation")
    groups = (
        (_("Day, time and seeding"), ("starts_on", "time_of_day", "match_minutes", "seeding")),
        (_("Games and tables"), ("games", "preset", "in_room", "online")),
    )

    league_name = forms.CharField(label=_("Cup's name"), max_length=60, initial=_("Club cup"))
    length = TileField(_("How long?"), LENGTHS)
    table_size = forms.TypedChoiceField(
        label=_("At a table"), choices=_numbers(SMALLEST_TABLE, LARGEST_TABLE), coerce=int
    )
    advance = forms.TypedChoiceField(
        label=_("Go through"), choices=_numbers(1, LARGEST_TABLE - 1), coerce=int
    )
    consolation = forms.BooleanField(
        label=_("Whoever is out plays on in a consolation cup"), required=False, initial=True
    )
    players = PlayersField(Player.objects.none(), label=_("Players"), widget=Picks, required=False)
    starts_on = DayField(label=_("First day"), initial=timezone.localdate)
    time_of_day = forms.TimeField(
        label=_("Time"), initial="16:00", widget=forms.TimeInput({"type": "time"}, "%H:%M")
    )
    match_minutes = forms.IntegerField(label=_("Minutes for a match"), min_value=3, max_value=120, initial=15)
    seeding = forms.ChoiceField(
        label=_("Seeding"), help_text=_("The best seeds meet last. At a tie, the better seed goes through.")
    )
    games = forms.MultipleChoiceField(label=_("Games"), choices=_games, widget=Picks)
    preset = forms.ChoiceField(
        label=_("Rules"),
        choices=[(key, presets.PRESET_NAMES[key]) for key in (presets.NORMAL, presets.LITTLE_ONES)],
    )
    in_room = forms.BooleanField(label=_("Use the room's boxes and tablets"), required=False, initial=True)
    online = forms.BooleanField(label=_("Tables without a station play online"), required=False)

    def __init__(self, club: Club, data: QueryDict | None = None) -> None:
        super().__init__(data, label_suffix="")
        self.club = club
        stations = list(Station.objects.filter(room__club=club))
        if not stations:
            del self.fields["in_room"]
            self.fields["online"].label = _("Play online")
        played = Fixture.objects.exclude(match=None, result=None).values("round__season")
        seasons = Season.objects.filter(league__club=club).exclude(format=Season.Format.CUP)
        seasons = seasons.filter(pk__in=played) | seasons.filter(format=Season.Format.OPEN)
        self.seasons = {str(each.pk): each for each in seasons.select_related("league__club")}
        self.fields["seeding"].choices = [  # type: ignore[attr-defined]
            *((pk, _("Standings of %(season)s") % {"season": each}) for pk, each in self.seasons.items()),
            (Cup.Seeding.LOT.value, _("By lot")),
            (Cup.Seeding.RATING.value, _("By rating")),
        ]
        self.fields["players"].queryset = players_of(club)  # type: ignore[attr-defined]
        members = members_of(club)
        size = min(USUAL_TABLE, max((station.seats for station in stations), default=USUAL_TABLE))
        usual = {variants.split(key)[0]: key for key, _label in reversed(_games())}
        boxed = [key for game, key in usual.items() if any(station.game == game for station in stations)]
        self.initial.update(
            players=[each.player_id for each in members.filter(role=Membership.Role.MEMBER) or members],
            table_size=size,
            advance=size // 2,
            games=boxed or [_games()[0][0]],
        )

    @property
    def main_fields(self) -> list[forms.BoundField]:
        return [self[name] for name in self.in_sight]

    @property
    def folded_fields(self) -> list[tuple[Any, list[forms.BoundField], bool]]:
        return [
            (title, [self[name] for name in names if name in self.fields], any(map(self.has_error, names)))
            for title, names in self.groups
        ]

    @property
    def game_keys(self) -> set[str]:
        return {variants.split(each)[0] for each in self.cleaned_data["games"]}

    def save(self, ratings: Mapping[int, float]) -> Season:
        data, merit = self.cleaned_data, ratings if self.cleaned_data["seeding"] == Cup.Seeding.RATING else {}
        if season := self.seasons.get(data["seeding"]):
            ranked = [row for row in standings(season) if row.rank and row.played]
            merit = {row.player_id: -(1000 * row.division + (row.rank or 0)) for row in ranked}
        cup = Cup(
            advance=data["advance"],
            seeding=Cup.Seeding.STANDINGS if season else data["seeding"],
            consolation=data["consolation"],
            weekly=data["length"] == "weeks",
            in_room=data.get("in_room", False),
        )
        own = ("table_size", "starts_on", "time_of_day", "match_minutes", "preset", "online")
        players = in_seed_order(data["players"], merit)
        return create_cup(
            self.club, data["league_name"], data["games"], players, cup, **{name: data[name] for name in own}
        )
