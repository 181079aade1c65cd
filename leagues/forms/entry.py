"""Forms that take a real table's score sheet."""

from datetime import date, timedelta
from typing import Any, NamedTuple

from django import forms
from django.db.models import Q
from django.http import QueryDict
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.languages import labelled
from accounts.models import Player
from accounts.sorting import NameOrder, name_order
from clubs.models import Club
from leagues import variants
from leagues.actions.sheets import Line
from leagues.forms.fields import DayField, PlayersField, ScoreField
from leagues.models import Fixture, Round

LONGEST_WAIT = timedelta(days=60)


class TableForm(forms.Form):
    """Who played at a real table, who won, and perhaps what each held. `source` names this one sending."""

    players = PlayersField(Player.objects.none(), error_messages={"required": _("Tap who played.")}, label="")
    won = PlayersField(Player.objects.none(), label=_("Who won?"), required=False)
    source = forms.RegexField(r"^[\w-]+$", max_length=64, required=False)
    tapped_at = forms.IntegerField(min_value=0, max_value=2**40, required=False)  # seconds since 1970

    def __init__(self, club: Club, *args: Any) -> None:
        super().__init__(*args)
        members = Player.objects.filter(memberships__club=club)
        self.fields["players"].queryset = self.fields["won"].queryset = members  # type: ignore[attr-defined]
        today = timezone.localdate()
        self.fields["played_on"] = DayField(today, label=_("Played on"), initial=today, required=False)

    @property
    def day(self) -> date:
        """An entry that waited for the wifi keeps its day, unless the device's clock is far out."""
        now, tapped_at = timezone.now(), self.cleaned_data.get("tapped_at") or 0
        waited = now.timestamp() - tapped_at
        tapped = now - timedelta(seconds=waited if 0 < waited < LONGEST_WAIT.total_seconds() else 0)
        return self.cleaned_data["played_on"] or timezone.localdate(tapped)

    def clean(self) -> None:
        self.lines = []
        for player in self.cleaned_data.get("players", []):
            try:
                score = ScoreField(player.name).clean(self.data.get(f"score_{player.pk}"))
            except forms.ValidationError as error:
                raise forms.ValidationError(labelled(player.name, error.messages[0])) from error
            self.lines.append(Line(player.pk, player in self.cleaned_data.get("won", []), score))

    def clean_source(self) -> str:
        return self.cleaned_data["source"] and f"tap:{self.cleaned_data['source']}"


class FreeTableForm(TableForm):
    """Outside a fixture, where nothing says what was played."""

    game = forms.ChoiceField(label=_("Game"), choices=variants.choices)


class SheetRow(NamedTuple):
    player: Player
    played: bool = False
    won: bool = False
    score: str = ""


class LateSheetForm(TableForm):
    """For a table that is called off or void, or with no `fixture` for one that its round lacks."""

    reason = forms.CharField(label=_("Why?"), max_length=300)

    def __init__(self, round_: Round, fixture: Fixture | None, *args: Any) -> None:
        super().__init__(round_.season.club, *args)
        self.round, self.fixture = round_, fixture
        if fixture is None and round_.season.has_stations:  # a sitting plays several games side by side
            games = [(each, variants.label(*variants.split(each))) for each in round_.season.league.rotation]
            self.fields["game"] = forms.ChoiceField(label=_("Game"), choices=dict(games))
        self.fields["played_on"].initial = min(timezone.localdate(round_.starts_at), timezone.localdate())

    def rows(self, typed: QueryDict) -> tuple[list[SheetRow], list[SheetRow]]:
        """The table's players, and the others of the round who played at no table."""
        ticked, won = typed.getlist("players"), typed.getlist("won")
        own = self.fixture.pk if self.fixture else 0
        free = self.round.attendances.filter(Q(fixture=None) | Q(fixture__called_off=True) | Q(fixture=own))
        first: list[SheetRow] = []
        others: list[SheetRow] = []
        for each in free.select_related("player").order_by(
            "seat" if own else NameOrder("player__name"), "pk"
        ):
            key, is_seated = str(each.player_id), each.fixture_id == own
            played = key in ticked if ticked else is_seated
            row = SheetRow(each.player, played, key in won, typed.get(f"score_{key}", ""))
            (first if played or is_seated or not own else others).append(row)
        return first, sorted(others, key=lambda row: name_order(row.player.name))
