from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from accounts.models import Player
from accounts.sorting import NameOrder
from accounts.stale_forms import StaleSafeForm
from clubs.models import Club
from games.forms import Tiles
from leagues.forms.fields import MomentField, PlayersField, players_of
from leagues.models import Attendance, Round, Station
from leagues.night import status_in_words
from leagues.term import doubts_about

Status = Attendance.Status


class AttendanceForm(StaleSafeForm):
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
        self.club = round_.season.club
        self.expected = {each.player_id for each in round_.attendances.all() if each.is_expected}
        self.initial["here"] = sorted(self.expected)

    @property
    def ticked(self) -> set[int]:
        return {player.pk for player in self.cleaned_data["here"]}

    @property
    def came(self) -> set[int]:
        """Without anyone who has left the club since the page was opened."""
        return (self.ticked - self.expected) & set(players_of(self.club).values_list("pk", flat=True))

    @property
    def went(self) -> set[int]:
        return self.expected - self.ticked


class MoveForm(forms.Form):
    """`to` is table:3, table: for a new one, seat:<the id of a player>, or status:<a status>."""

    player = forms.ModelChoiceField(Player.objects.none(), label=_("Who?"))
    to = forms.ChoiceField(
        label=_("Where to?"),
        error_messages={"invalid_choice": _("That table has started or changed. Look at it again.")},
    )
    places = forms.CharField(
        label="", required=False, widget=forms.HiddenInput
    )  # everyone's, as the page showed them

    def __init__(self, round_: Round, *args: Any) -> None:
        super().__init__(*args)
        self.fields["player"].queryset = players_of(round_.season.club)  # type: ignore[attr-defined]
        self.attendances = {each.player_id: each for each in round_.attendances.select_related("fixture")}
        self.initial["places"] = " ".join(map(_place, self.attendances.values()))
        self.season = round_.season
        tables = round_.fixtures.unplayed()
        if self.season.has_stations:
            here = round_.attendances.exclude(status__in=Attendance.AWAY).values("player")
            self.fields["player"].queryset = players_of(self.season.club).filter(pk__in=here)  # type: ignore[attr-defined]
            self.fields["to"].choices = [  # type: ignore[attr-defined]
                ("", "---------"),
                *((f"table:{each.number}", each) for each in tables),
                ("status:bye", _("Wait this sitting out")),
            ]
            return
        seated = round_.attendances.filter(fixture__in=tables).order_by(NameOrder("player__name"), "pk")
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
                    ("status:bye", _("Bye") if self.season.waiting_is_a_bye else _("Waiting")),
                ],
            ),
            (
                _("In the place of"),
                [(f"seat:{pk}", name) for pk, name in seated.values_list("player", "player__name")],
            ),
        ]

    def clean(self) -> None:
        data = self.cleaned_data
        if self.errors or not data["places"]:
            return
        kind, target = data["to"].split(":")
        for player in (data["player"].pk, *([int(target)] if kind == "seat" else [])):
            now = self.attendances.get(player)
            if now and _place(now) not in data["places"].split():
                words = _("Nobody was moved, since this is newer than your page: %(name)s, %(place)s.")
                place = now.fixture or status_in_words(now.status, self.season)
                raise forms.ValidationError(words % {"name": now.player.name, "place": place})


def _place(attendance: Attendance) -> str:
    return f"{attendance.player_id}:{attendance.fixture_id or attendance.status}"


class StationForm(forms.Form):
    station = forms.ModelChoiceField(
        Station.objects.none(),
        label="",
        error_messages={"invalid_choice": _("That is no longer in the room.")},
    )
    works = forms.BooleanField(required=False)

    def __init__(self, club: Club, *args: Any) -> None:
        super().__init__(*args)
        self.fields["station"].queryset = Station.objects.filter(room__club=club)  # type: ignore[attr-defined]


class AbsenceForm(forms.Form):
    """A choice of `who` holds the status that the page showed, so a newer one is not overwritten."""

    who = forms.ChoiceField(
        label=_("Who?"),
        error_messages={"invalid_choice": _("Someone has changed this meanwhile. Look, and choose again.")},
    )
    status = forms.ChoiceField(
        label=_("Should be"),
        choices=[
            (Status.EXCUSED, _("Excused: no result")),
            (Status.NO_SHOW, _("No-show: 0 points")),
            (Status.BYE, _("Bye")),
        ],
        initial=Status.EXCUSED,
        widget=Tiles,
    )
    reason = forms.CharField(label=_("Why?"), max_length=300, help_text=_("Members can read it."))

    def __init__(self, round_: Round, *args: Any) -> None:
        super().__init__(*args)
        people = (
            round_.attendances.without_a_match()
            .select_related("player")
            .order_by(NameOrder("player__name"), "pk")
        )
        self.attendances = {f"{each.player_id}:{each.status}": each for each in people}
        choices: list[tuple[str, Any]] = [("", "---------")]
        for key, each in self.attendances.items():
            status = _("table called off") if each.fixture_id else status_in_words(each.status, round_.season)
            choices.append((key, f"{each.player.translated_name} ({status})"))
        self.fields["who"].choices = choices  # type: ignore[attr-defined]
        if not round_.season.waiting_is_a_bye:
            status_field: Any = self.fields["status"]
            status_field.choices = [*status_field.choices[:-1], (Status.BYE, _("Waiting: no result"))]

    @property
    def attendance(self) -> Attendance:
        return self.attendances[self.cleaned_data["who"]]

    def clean(self) -> None:
        if "who" in self.cleaned_data and self.attendance.status == self.cleaned_data.get("status"):
            self.add_error("status", _("That is what they are down as already."))


class TimesForm(StaleSafeForm):
    starts_at = MomentField(label=_("Starts"))
    deadline = MomentField(
        label=_("Deadline"),
        required=False,
        help_text=_("With a deadline, players start their own online tables until then."),
    )

    agreed_day = forms.CharField(
        label="", required=False, widget=forms.HiddenInput
    )  # after a doubt about it was shown
    round: Round | None = None  # set it to have the new day compared with the season's other evenings

    def clean(self) -> None:
        starts_at, deadline = self.cleaned_data.get("starts_at"), self.cleaned_data.get("deadline")
        agreed = self.cleaned_data.pop("agreed_day", "")
        if starts_at and deadline and deadline <= starts_at:
            self.add_error("deadline", _("It must come after the start."))
        elif self.round and starts_at and "agreed_day" in self.data:
            day = starts_at.date()
            if agreed != str(day) and (doubt := doubts_about(self.round, day)):
                self.data = {**dict(self.data.items()), "agreed_day": str(day)}
                self.add_error("starts_at", doubt)
