from datetime import timedelta

from django import forms
from django.utils.translation import gettext_lazy as _

from leagues.forms.fields import DayField
from leagues.models import Holiday

LONGEST_HOLIDAY = timedelta(days=180)


class HolidayForm(forms.ModelForm):
    first_day = DayField(label=_("First day"))
    last_day = DayField(label=_("Last day"), required=False, help_text=_("Leave it empty for a single day."))

    class Meta:
        model = Holiday
        fields = ["first_day", "last_day", "every_year"]

    def clean(self) -> None:
        if not (first := self.cleaned_data.get("first_day")) or "last_day" not in self.cleaned_data:
            return
        last = self.cleaned_data["last_day"] = self.cleaned_data["last_day"] or first
        if last < first:
            self.add_error("last_day", _("The last day is before the first."))
        elif last - first > LONGEST_HOLIDAY:
            self.add_error("last_day", _("A holiday can last half a year at most. Check the year."))


class DayOffForm(forms.Form):
    day = DayField(label=_("Day"))
    evening = forms.IntegerField(
        label=_("Evening"), required=False, min_value=1, max_value=1000
    )  # without one, the day comes back
