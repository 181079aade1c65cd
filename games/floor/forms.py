from typing import Any

from django import forms
from django.utils.text import format_lazy
from django.utils.translation import gettext_lazy as _

from games.live.clock import now_ms
from games.rules.dance.deck import CARDS

MOST_STEPS = 12
SLOWEST, USUAL_TEMPO, FASTEST, TEMPO_STEP = 60, 120, 220, 20
# Slowing the drums after a long dance moves its start far back, to keep the count.
EARLIEST_START_MS, LATEST_START_MS = -7 * 24 * 3_600_000, 60_000

_CARD_NUMBERS = {str(card) for card in range(len(CARDS))}
_BAD_TEMPO = format_lazy(
    _("The tempo must be from {slowest} to {fastest} beats a minute."), slowest=SLOWEST, fastest=FASTEST
)


def cards_in(steps: str) -> list[int]:
    return [int(card) for card in steps.split("-")] if steps else []


class RoutineForm(forms.Form):
    """A dance as a link or a page sends it. Its row may still be empty."""

    steps = forms.CharField(required=False)
    tempo = forms.IntegerField(
        required=False,
        min_value=SLOWEST,
        max_value=FASTEST,
        error_messages=dict.fromkeys(("invalid", "min_value", "max_value"), _BAD_TEMPO),
    )

    def clean_steps(self) -> str:
        steps: str = self.cleaned_data["steps"]
        if steps.count("-") >= MOST_STEPS:
            raise forms.ValidationError(_("A dance has %(most)d steps at most.") % {"most": MOST_STEPS})
        if steps and not _CARD_NUMBERS.issuperset(steps.split("-")):
            raise forms.ValidationError(_("This dance has a step that is not one of the cards."))
        return steps

    def clean_tempo(self) -> int:
        return self.cleaned_data["tempo"] or USUAL_TEMPO

    @property
    def problem(self) -> str:
        return " ".join(str(message) for messages in self.errors.values() for message in messages)


class FinishedRoutineForm(RoutineForm):
    steps = forms.CharField(error_messages={"required": _("Pick a card first: this dance has no steps.")})


class LeadForm(RoutineForm):
    """All that the king has set."""

    step = forms.IntegerField(min_value=0, error_messages={"required": _("The step is missing.")})
    starts_at = forms.IntegerField(required=False)

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        if self.errors:
            return data
        count = len(cards_in(data["steps"]))
        if data["step"] >= max(count, 1):
            raise forms.ValidationError(_("The dance has no such step."))
        if data["starts_at"] is not None:
            if not count:
                raise forms.ValidationError(_("The drums need at least one step."))
            if not EARLIEST_START_MS < data["starts_at"] - now_ms() < LATEST_START_MS:
                raise forms.ValidationError(_("The drums cannot start at that time."))
        return data
