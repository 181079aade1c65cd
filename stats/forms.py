"""The choices above a leaderboard or a page of charts. They live in the query string."""

import re
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from games.labels import GAME_NAMES, VARIANT_NAMES
from games.rules import GAMES
from stats import periods
from stats.boards import Board

ORDER_NAMES = {"rating": _("Rating"), "wins": _("Wins"), "rate": _("Win rate")}


class ChoiceForm(forms.Form):
    """What is left out or wrong falls back to its default, so that there is always something to show."""

    game = forms.ChoiceField(label=_("Game"), choices=GAME_NAMES)
    variant = forms.ChoiceField(label=_("Variant"), required=False)
    bots = forms.BooleanField(label=_("Include matches with bots"), required=False)

    use_required_attribute = False

    def __init__(self, query: QueryDict | dict[str, Any], **defaults: str) -> None:
        self.defaults = {"game": next(iter(GAMES)), "variant": "", "bots": False} | defaults
        data = self.defaults | {name: query.get(name) for name in query}
        self.game_key = data["game"] if data["game"] in GAMES else self.defaults["game"]
        variants = GAMES[str(self.game_key)].variants
        # Choosing the other game sends the old game's variant along, which is nobody's mistake.
        if data["variant"] in VARIANT_NAMES and data["variant"] not in variants:
            data["variant"] = self.defaults["variant"] = ""
        super().__init__(data)
        self.offer("variant", {"": _("All variants")} | {key: VARIANT_NAMES[key] for key in variants})

    def offer(self, name: str, choices: dict[str, Any]) -> None:
        self.fields[name].choices = choices  # type: ignore[attr-defined]

    @property
    def chosen(self) -> dict[str, Any]:
        self.is_valid()
        return {name: self.cleaned_data.get(name, self.defaults[name]) for name in self.fields}


class BoardForm(ChoiceForm):
    period = forms.CharField(label=_("Period"), required=False, widget=forms.Select)
    by = forms.ChoiceField(label=_("Ranked by"), choices=ORDER_NAMES)

    def __init__(self, query: QueryDict | dict[str, Any], **defaults: str) -> None:
        super().__init__(query, **{"period": "", "by": "rating"} | defaults)

    def offer_periods(self, offered: dict[str, str]) -> None:
        asked = self.chosen["period"]
        self.fields["period"].widget.choices = list((offered | {asked: offered.get(asked, asked)}).items())

    def clean_period(self) -> str:
        period: str = self.cleaned_data["period"]
        if period not in periods.offered() and not re.fullmatch(r"[0-9]{4}", period):
            raise forms.ValidationError(_("A period is a year, this month or last month."))
        return period

    def board(self, **where: Any) -> Board:
        """`where` gives the club or the season."""
        return Board(**self.chosen, **where)
