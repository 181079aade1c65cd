from datetime import date
from typing import Any

from django import forms
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from accounts.languages import labelled
from accounts.models import Player
from accounts.sorting import NameOrder
from clubs.members import members_of
from clubs.models import Club

FIRST_DAY, LAST_DAY = date(1990, 1, 1), date(2099, 12, 31)
LONGEST_ID = 18
HIGHEST_SCORE = 99


def players_of(club: Club) -> QuerySet[Player]:
    return Player.objects.filter(pk__in=members_of(club).values("player")).order_by(NameOrder("name"), "pk")


class Picks(forms.CheckboxSelectMultiple):
    """Check boxes as tiles."""

    option_template_name = "forms/pick.html"

    def __init__(self) -> None:
        super().__init__({"class": "picks"})


class PlayersField(forms.ModelMultipleChoiceField):
    def clean(self, value: Any) -> Any:
        # Django passes a list of ids on to SQLite, however large they are.
        if any(len(str(pk)) > LONGEST_ID for pk in value or ()):
            raise forms.ValidationError(_("Choose from the players in the list."))
        return super().clean(value)


class DayField(forms.DateField):
    widget = forms.DateInput({"type": "date"}, "%Y-%m-%d")

    def __init__(self, latest: date = LAST_DAY, earliest: date = FIRST_DAY, **kwargs: Any) -> None:
        super().__init__(validators=[MinValueValidator(earliest), MaxValueValidator(latest)], **kwargs)


class ScoreField(forms.IntegerField):
    def __init__(self, label: str, initial: int | None = None, highest: int = HIGHEST_SCORE) -> None:
        super().__init__(label=label, initial=initial, min_value=0, max_value=highest, required=False)


class MomentField(forms.DateTimeField):
    widget = forms.DateTimeInput({"type": "datetime-local"}, "%Y-%m-%dT%H:%M")

    def validate(self, value: Any) -> None:
        super().validate(value)
        if value and not FIRST_DAY <= value.date() <= LAST_DAY:
            raise forms.ValidationError(self.error_messages["invalid"])


def first_error(form: forms.BaseForm) -> str:
    """For the small forms that have no page of their own to show their errors on."""
    name, errors = next(iter(form.errors.items()))
    label = form[name].label if name in form.fields else None
    return labelled(label, errors[0]) if label else str(errors[0])
