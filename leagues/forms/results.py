from datetime import date, timedelta
from typing import Any

from django import forms
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.models import Player
from clubs.models import Club
from games.models import Result
from leagues import variants
from leagues.actions.recording import Correction, Line
from leagues.forms.fields import DayField, PlayersField, players_of

HIGHEST_SCORE = 99
LONGEST_WAIT = timedelta(days=60)


def _score_field(label: str, initial: int | None = None) -> forms.IntegerField:
    return forms.IntegerField(
        label=label, initial=initial, min_value=0, max_value=HIGHEST_SCORE, required=False
    )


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
                score = _score_field(player.name).clean(self.data.get(f"score_{player.pk}"))
            except forms.ValidationError as error:
                raise forms.ValidationError(f"{player.name}: {error.messages[0]}") from error
            self.lines.append(Line(player.pk, player in self.cleaned_data.get("won", []), score))

    def clean_source(self) -> str:
        return self.cleaned_data["source"] and f"tap:{self.cleaned_data['source']}"


class FreeTableForm(TableForm):
    """Outside a fixture, where nothing says what was played."""

    game = forms.ChoiceField(label=_("Game"), choices=variants.choices)


class ReasonForm(forms.Form):
    reason = forms.CharField(label=_("Why?"), max_length=300)


class CorrectionForm(ReasonForm):
    """Who sat at an online table, and what they played and when, is on record and cannot be changed."""

    def __init__(self, club: Club, result: Result, *args: Any) -> None:
        super().__init__(*args)
        self.placings = list(result.placings.select_related("player"))
        known = Q(pk__in=players_of(club)) | Q(pk__in=[placing.player_id for placing in self.placings])
        names = list(Player.objects.filter(known).order_by("name").values_list("pk", "name"))
        for placing in self.placings:
            name = {"name": placing.player.name}
            self.fields[f"player_{placing.pk}"] = forms.TypedChoiceField(
                label=_("Player, now %(name)s") % name,
                choices=names,
                coerce=int,
                initial=placing.player_id,
                disabled=result.online,
            )
            self.fields[f"place_{placing.pk}"] = forms.IntegerField(
                label=_("Place of %(name)s") % name, initial=placing.place, min_value=1, max_value=8
            )
            self.fields[f"score_{placing.pk}"] = _score_field(_("Score of %(name)s") % name, placing.score)
        if not result.online:
            today = max(timezone.localdate(), result.played_on)
            self.fields["played_on"] = DayField(today, label=_("Played on"), initial=result.played_on)
            head = variants.head_of(result.game, result.variant)
            self.fields["game"] = forms.ChoiceField(label=_("Game"), choices=variants.choices, initial=head)

    @property
    def rows(self) -> list[list[forms.BoundField]]:
        return [
            [self[f"{part}_{each.pk}"] for part in ("player", "place", "score")] for each in self.placings
        ]

    @property
    def corrections(self) -> list[Correction]:
        return [
            Correction(placing.pk, *(self.cleaned_data[field.name] for field in row))
            for placing, row in zip(self.placings, self.rows, strict=True)
        ]

    def clean(self) -> None:
        if self.changed_data == ["reason"]:
            raise forms.ValidationError(_("Nothing was changed."))
