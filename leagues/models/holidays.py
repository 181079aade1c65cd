from datetime import date

from django.db import models
from django.utils.translation import gettext_lazy as _

from clubs.models import Club


class Holiday(models.Model):
    """Days on which none of a club's seasons plans an evening."""

    club = models.ForeignKey(Club, on_delete=models.CASCADE, related_name="holidays")
    first_day = models.DateField(_("first day"))
    last_day = models.DateField(_("last day"))
    every_year = models.BooleanField(_("every year"), default=False)

    class Meta:
        ordering = ["first_day", "pk"]

    def __str__(self) -> str:
        return f"{self.first_day} to {self.last_day}"

    def covers(self, day: date) -> bool:
        if not self.every_year:
            return self.first_day <= day <= self.last_day
        first, last, asked = ((each.month, each.day) for each in (self.first_day, self.last_day, day))
        return first <= asked <= last if first <= last else not last < asked < first
