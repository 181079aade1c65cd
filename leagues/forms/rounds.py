from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from accounts.models import Player
from games.forms import Tiles
from leagues.forms.fields import MomentField, PlayersField, players_of
from leagues.models import Attendance, Round

Status = Attendance.Status


class AttendanceForm(forms.Form):
    here = PlayersField(Player.objects.none(), label=_("Who is here?"), required=False)
    away_as = forms.ChoiceField(
        label=_("Those whom you untick are"),
        choices=[(Status.EXCUSED, _("Excused: no result")), (Status.NO_SHOW, _("No-shows: 0 points"))],
        initial=Status.EXCUSED,
        widget=Tiles,
    )

    def __init__(self, round_: Round, *args: Any) -> None:
        super().__init__(*args)
        members = Player.objects.filter(memberships__club=round_.season.club)
        self.fields["here"].queryset = members  # type: ignore[attr-defined]


class MoveForm(forms.Form):
    """`to` is table:3, table: for a new one, seat:<the id of a player>, or status:<a status>."""

    player = forms.ModelChoiceField(Player.objects.none(), label=_("Who?"))
    to = forms.ChoiceField(label=_("Where to?"))

    def __init__(self, round_: Round, *args: Any) -> None:
        super().__init__(*args)
        self.fields["player"].queryset = players_of(round_.season.club)  # type: ignore[attr-defined]
        tables = round_.fixtures.unplayed()
        seated = round_.attendances.filter(fixture__in=tables).order_by("player__name")
        self.fields["to"].choices = [  # type: ignore[attr-defined]
            ("", "---------"),
            (
                _("To a table"),
                [*((f"table:{each.number}", each) for each in tables), ("table:", _("A new table"))],
            ),
            (
                _("Not playing"),
                [
                    ("status:excused", _("Excused")),
                    ("status:no-show", _("No-show")),
                    ("status:bye", _("Bye")),
                ],
            ),
            (
                _("In the place of"),
                [(f"seat:{pk}", name) for pk, name in seated.values_list("player", "player__name")],
            ),
        ]


class TimesForm(forms.Form):
    starts_at = MomentField(label=_("Starts"))
    deadline = MomentField(
        label=_("Deadline"),
        required=False,
        help_text=_("With a deadline, players start their own online tables until then."),
    )

    def clean(self) -> None:
        starts_at, deadline = self.cleaned_data.get("starts_at"), self.cleaned_data.get("deadline")
        if starts_at and deadline and deadline <= starts_at:
            self.add_error("deadline", _("It must come after the start."))
