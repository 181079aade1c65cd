"""Setting up a season. Only a few fields are in sight, and all of them have a default."""

import re
from itertools import pairwise
from typing import Any

from django import forms
from django.core.validators import MaxValueValidator, MinValueValidator
from django.utils import timezone
from django.utils.formats import get_format
from django.utils.translation import gettext_lazy as _

from accounts.languages import with_decimal_mark
from accounts.models import Player
from accounts.sorting import NameOrder
from accounts.stale_forms import StaleSafeForm
from clubs.members import Refused
from clubs.models import Club
from games import presets
from games.forms import TileField, Tiles
from leagues import variants, waiting
from leagues.actions.evening_plans import RoomPlanner, likely_players
from leagues.actions.seasons import OPEN_SEASON_LASTS, first_divisions
from leagues.forms.fields import DayField, Picks, PlayersField, players_of
from leagues.forms.own_rules import FITTED, OwnRules
from leagues.models import Adjustment, League, Season
from leagues.planning import MAX_PLAYERS
from leagues.planning.request import MAX_SITTINGS
from leagues.proposal import Proposal, games_in, propose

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
    "sittings": (1, MAX_SITTINGS),
    "match_minutes": (5, 120),
}
ONLY_FOR_EVENINGS = ("sittings", "match_minutes")
# The room decides these. A season of evenings has one division, no final and no byes.
NOT_FOR_EVENINGS = (
    "place",
    "table_size",
    "max_tables",
    "days_to_play",
    "bye_points",
    "divisions",
    "moving",
    "final_size",
)
NOT_FOR_OPEN = (
    *("time_of_day", "round_count", "days_between", "days_to_play", "max_tables", "table_size"),
    *("bye_points", "place", "pace", "skip_new_year"),
)
FORMATS = {
    "mixer": (_("Mixer"), _("Planned ahead, so that everyone meets as many others as possible.")),
    "swiss": (_("Swiss"), _("Each round seats neighbours in the standings together.")),
    "open": (_("Open"), _("No fixtures. Club matches count, and each player's best are added up.")),
    "evenings": (_("Evenings"), _("Several short matches each time, at your room's boxes and tablets.")),
}
PLACES = {
    "real": (_("At real tables"), _("You tap the winners.")),
    "online": (_("Online"), _("Results record themselves.")),
}


def formats_without(name: str) -> list[str]:
    """Those in which this field means nothing."""
    if name in ONLY_FOR_EVENINGS or name == "ends_on":
        return [each for each in FORMATS if each != ("open" if name == "ends_on" else "evenings")]
    return [each for each, names in (("evenings", NOT_FOR_EVENINGS), ("open", NOT_FOR_OPEN)) if name in names]


class SeasonForm(forms.ModelForm):
    in_sight: tuple[str, ...] = (
        *("league_name", "name", "place", "preset", "starts_on", "ends_on", "time_of_day", "round_count"),
    )
    groups = (
        (
            _("Format, tables and dates"),
            (
                "format",
                *ONLY_FOR_EVENINGS,
                "table_size",
                "max_tables",
                "days_between",
                "days_to_play",
                "pace",
            ),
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
            "max_tables": _("If you are short of boxes or tablets. The others wait, in turn."),
            "days_to_play": _("Gives each round a deadline, and lets players start their own online tables."),
            "place_points": _("From first place down, such as: 5 3 2 1"),
            "bye_points": _("Leave it empty for the mean of a table."),
            "sittings": _("Leave it empty for about three matches a child."),
            "match_minutes": _("Leave it empty for the longest that fits."),
            "counted": _("How many of the best count; or, for the mean, how many a player needs."),
            "final_size": _("Leave it empty for no final."),
        }

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for name, (least, most) in RANGES.items():
            self.fields[name].validators += [MinValueValidator(least), MaxValueValidator(most)]
            self.fields[name].widget.attrs.update(min=least, max=most)
        for name in ONLY_FOR_EVENINGS:
            self.fields[name].required = False
        self._own_rules = OwnRules(self, self.instance)
        if self.instance.pk:
            place = "online" if self.instance.online else "real"
            self.initial.update(
                league_name=self.instance.league.name, place=place, preset=self._own_rules.stored_preset
            )
        self._offer_presets(with_fitted=self.instance.has_stations)

    def _offer_presets(self, with_fitted: bool) -> None:
        self.fields["preset"].choices = self._own_rules.tiles(with_fitted)  # type: ignore[attr-defined]

    @property
    def chosen_format(self) -> str:
        return str(self["format"].value() if "format" in self.fields else self.instance.format)

    @property
    def main_fields(self) -> list[forms.BoundField]:
        return [self[name] for name in self.in_sight if name in self.fields]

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
        """A comma stands between numbers, or in a list with spaces it may be the language's decimal mark."""
        typed = re.split(r"[\s;]+", self.cleaned_data["place_points"].strip(" ,;"))
        if len(typed) > 1 and get_format("DECIMAL_SEPARATOR") == ",":
            typed = [re.sub(r"^(-?[0-9]+),([0-9]+),?$", r"\1.\2", each) for each in typed]
        runs = [re.findall("[^,]+", each) for each in typed]
        numbers = [number for run in runs for number in run]
        are_numbers = all(re.fullmatch(r"-?[0-9]{1,3}(\.[0-9]{1,2})?", each) for each in numbers)
        # Nobody means "1,5" to give the second place more than the first.
        if not are_numbers or any(float(a) < float(b) for run in runs for a, b in pairwise(run)):
            raise forms.ValidationError(_("Give numbers with spaces between them, such as: 5 3 1.5"))
        return " ".join(numbers)

    def clean(self) -> None:
        super().clean()
        data, legal = self.cleaned_data, variants.legal_sizes(self.rotation())
        if self.chosen_format == Season.Format.EVENINGS:
            self._clean_evenings()
        else:
            for name in ONLY_FOR_EVENINGS:
                data.pop(name, None)
        self.instance.online = data.get("place") == "online"
        self._own_rules.apply()
        self._own_rules.fit(self.rotation(), data.get("match_minutes", self._stored_length))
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
    def _stored_length(self) -> int | None:
        return self.instance.match_minutes if self.instance.has_stations else None

    def propose(self, sittings: int | None = None, match_minutes: int | None = None) -> Proposal | None:
        entrants = self.instance.entries.active().values_list("player", flat=True)
        return propose(self.instance.league, list(entrants), sittings, match_minutes)

    @property
    def proposal(self) -> Proposal | None:
        """For the fields as they stand."""
        data = self.cleaned_data if self.is_bound else self.initial
        return self.propose(*map(data.get, ONLY_FOR_EVENINGS))

    def _clean_evenings(self) -> None:
        """Fills in the sittings and their length where they were left empty."""
        data, proposal = self.cleaned_data, self.proposal
        for name in NOT_FOR_EVENINGS:
            data.pop(name, None)
        for name in ONLY_FOR_EVENINGS:
            if name in data:
                data[name] = data[name] or getattr(proposal or self.instance, name)
        if (
            proposal
            and proposal.minutes > proposal.room_minutes
            and {*ONLY_FOR_EVENINGS} & {*self.changed_data}
        ):
            message = _(
                "These sittings take %(needed)d minutes, and you have %(minutes)d. "
                "Choose fewer or shorter ones, or give the room more minutes."
            )
            self.add_error(
                "sittings", message % {"needed": proposal.minutes, "minutes": proposal.room_minutes}
            )

    @property
    def changed_fields(self) -> set[str]:
        stored_as = {"place": "online"} | dict.fromkeys(self._own_rules.names, "own_options")
        changed = {stored_as.get(name, name) for name in self.changed_data} - {"league_name", "helped"}
        return changed | ({"preset", "own_options"} if changed & {"preset", "match_minutes"} else set())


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
        for name in NOT_FOR_EVENINGS if self.instance.has_stations else ONLY_FOR_EVENINGS:
            del self.fields[name]
        if self.instance.has_stations:
            self.fields["round_count"].label = _("Evenings")
            self.fields["days_between"].label = _("Days between evenings")
        for name in ("round_count", *ONLY_FOR_EVENINGS) if self.instance.is_cup else ():
            del self.fields[name]
        if not self.instance.waiting_is_a_bye:
            self.fields.pop("bye_points", None)
        entries = self.instance.entries.active()
        entrants = players_of(self.instance.club).filter(pk__in=entries.values("player"))
        self.fields["helped"].queryset = entrants  # type: ignore[attr-defined]
        self.initial["helped"] = list(entries.filter(helped=True).values_list("player", flat=True))


class NewLeagueForm(SeasonForm):
    in_sight = (
        *("league_name", "starts_on", "ends_on", "time_of_day", "round_count", "skip_new_year"),
        *("games", "place", "preset"),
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
    skip_new_year = forms.BooleanField(
        label=_("No club from 24 December to 1 January"), required=False, initial=True
    )

    def __init__(self, club: Club, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.club = club
        del self.fields["name"]
        self.fields["players"].queryset = players_of(club)  # type: ignore[attr-defined]
        usual = [("", _("As usual for the format")), *Season.Ranking.choices]
        self.fields["ranking"] = forms.ChoiceField(label=_("Rank by"), choices=usual, required=False)
        self.fields["bye_points"].help_text = _("Leave it empty, and waiting neither helps nor hurts.")
        if club.holidays.exists():
            del self.fields["skip_new_year"]
        self.initial.update(
            league_name="" if club.leagues.exists() else _("Club league"),
            starts_on=timezone.localdate(),
            ranking="",
            players=likely_players(club),
            **dict.fromkeys(ONLY_FOR_EVENINGS),
        )
        if hasattr(club, "room"):
            self.initial.update(format=Season.Format.EVENINGS, games=games_in(club), preset=FITTED)
            self.fields["games"].help_text = _(
                "Evenings play them side by side. Other formats take them in turn."
            )
            self._offer_presets(with_fitted=True)
            self.fields["round_count"].label = _("Evenings or rounds")
        if self.chosen_format == Season.Format.EVENINGS:
            for name in NOT_FOR_EVENINGS:
                self.fields[name].required = False

    def propose(self, sittings: int | None = None, match_minutes: int | None = None) -> Proposal | None:
        if not self.is_bound:
            return propose(League(club=self.club, rotation=games_in(self.club)), self.initial["players"])
        players = [player.pk for player in self.cleaned_data.get("players", [])]
        return propose(League(club=self.club, rotation=self.rotation()), players, sittings, match_minutes)

    def rotation(self) -> list[str]:
        return list(self.cleaned_data.get("games", []))

    def clean_league_name(self) -> str:
        if self.club.leagues.filter(name=self.cleaned_data["league_name"]).exists():
            raise forms.ValidationError(_("The club already has a league of that name."))
        return str(self.cleaned_data["league_name"])

    def clean_games(self) -> list[str]:
        ticked = list(self.cleaned_data["games"])
        games = {variants.split(each)[0] for each in ticked}
        if self.chosen_format == Season.Format.EVENINGS and len(games) < len(ticked):
            raise forms.ValidationError(_("Evenings play each game in one way. Tick one for each game."))
        return ticked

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
        if self.errors:
            return
        season = Season(league=League(club=self.club, rotation=self.rotation()), **self.season_fields)
        if season.has_stations:
            try:
                RoomPlanner(season, [player.pk for player in self.cleaned_data["players"]]).check()
            except Refused as refusal:
                raise forms.ValidationError(str(refusal)) from refusal
        self._make_waiting_fair(season)

    def _make_waiting_fair(self, season: Season) -> None:
        """An organiser who sets points for a bye, or chooses a sum of rounds, has asked for byes."""
        data = self.cleaned_data
        if not self["ranking"].data:
            season.ranking = Season.Ranking.MEAN
        wants_byes = season.bye_points is not None or season.ranking != Season.Ranking.MEAN
        if wants_byes and not season.has_stations:
            return
        if waiting.is_expected(season, first_divisions(season, data["players"])):
            data.update(waiting_is_a_bye=False, ranking=season.ranking)
            if "counted" not in self.changed_data:
                data["counted"] = waiting.matches_needed(season)

    @property
    def season_fields(self) -> dict[str, Any]:
        others = ("league_name", "games", "place", "players", "skip_new_year", *self._own_rules.names)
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
                "label": player.translated_name,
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
    newest_seen = forms.IntegerField(label="", required=False, widget=forms.HiddenInput)  # an adjustment's id

    class Meta:
        model = Adjustment
        fields = ["player", "points", "reason"]
        labels = {"player": _("Player")}
        help_texts = {"points": _("With a minus to take points away."), "reason": _("Members can read it.")}

    def __init__(self, season: Season, *args: Any) -> None:
        super().__init__(*args)
        entrants = Player.objects.filter(entries__season=season).order_by(NameOrder("name"), "pk")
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
                "name": player.translated_name,
                "points": with_decimal_mark(f"{newer[-1].points.normalize():+f}"),
                "reason": newer[-1].reason,
            }
            raise forms.ValidationError(words % facts)
