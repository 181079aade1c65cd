"""The choices above a page of figures. They live in the query string."""

import re
from collections.abc import Callable, Mapping, Sequence
from functools import cached_property
from typing import Any

from django import forms
from django.utils.http import urlencode
from django.utils.translation import gettext, ngettext
from django.utils.translation import gettext_lazy as _

from accounts.names import LONGEST_NAME
from games.catalogue import CATALOGUE
from games.labels import GAME_NAMES, GENTLE, GENTLE_NAME, VARIANT_NAMES
from games.rules import GAMES
from leagues import variants
from leagues.models import Season
from stats import periods
from stats.boards import Board
from stats.players import Rating
from stats.widgets import QuickSelect

ORDER_NAMES = {"rating": _("Rating"), "wins": _("Wins"), "rate": _("Win rate")}

Query = Mapping[str, Any]


class FiguresForm(forms.Form):
    """What is left out or wrong falls back to its default, so that there is always something to show."""

    bots = forms.BooleanField(label=_("Include matches with bots"), required=False)

    use_required_attribute = False

    def __init__(self, query: Query, **defaults: Any) -> None:
        self.defaults: dict[str, Any] = {"bots": False, **defaults}
        self.asked = self.defaults | {name: query[name] for name in query}
        super().__init__(self.asked)

    def offer(self, name: str, choices: Mapping[str, Any]) -> None:
        self.fields[name].choices = choices  # type: ignore[attr-defined]

    @cached_property
    def chosen(self) -> dict[str, Any]:
        self.is_valid()
        return {name: self.cleaned_data.get(name, self.defaults[name]) for name in self.fields}


class GameForm(FiguresForm):
    game = forms.ChoiceField(label=_("Game"), choices=GAME_NAMES, widget=QuickSelect)
    variant = forms.ChoiceField(label=_("Variant"), required=False, widget=QuickSelect)

    field_order = ["game", "variant"]

    def __init__(self, query: Query, **defaults: Any) -> None:
        super().__init__(query, **{"game": next(iter(GAMES)), "variant": ""} | defaults)
        self.game_key = self.asked["game"] if self.asked["game"] in GAMES else self.defaults["game"]
        self.variant_names = dict(CATALOGUE[self.game_key].variant_names)
        # Choosing the other game sends the old game's variant along, which is nobody's mistake.
        if self.asked["variant"] in VARIANT_NAMES.keys() - self.variant_names.keys():
            self.asked["variant"] = ""
        self.offer("variant", {"": _("All variants")} | self.variant_names)

    @property
    def shared_query(self) -> str:
        """The choices that go along from the leaderboard to the charts, and back."""
        chosen = self.chosen | {"bots": self.chosen["bots"] and "on"}
        return urlencode({name: chosen[name] for name in ("game", "variant", "bots") if chosen[name]})


class BoardForm(GameForm):
    period = forms.CharField(label=_("Period"), required=False, widget=QuickSelect)
    by = forms.ChoiceField(label=_("Ranked by"), choices=ORDER_NAMES, widget=QuickSelect)

    field_order = ["game", "variant", "period", "by"]

    def __init__(self, query: Query, **defaults: Any) -> None:
        super().__init__(query, **{"period": "", "by": "rating"} | defaults)
        self.offer("variant", {"": _("All variants"), **self.variant_names, GENTLE: GENTLE_NAME})

    def offer_periods(self, offered: dict[str, str]) -> None:
        asked = self.chosen["period"]
        self.fields["period"].widget.choices = list((offered | {asked: offered.get(asked, asked)}).items())

    @property
    def chosen_names(self) -> list[str]:
        """What the board shows, for the line that opens the filters. Defaults go without saying."""
        names = [
            str(dict(field.widget.choices)[self.chosen[name]])
            for name, field in self.fields.items()
            if name == "game" or (name != "bots" and self.chosen[name] != self.defaults[name])
        ]
        return [*names, gettext("with bots")] if self.chosen["bots"] else names

    def clean_period(self) -> str:
        period: str = self.cleaned_data["period"]
        if period not in periods.offered() and not re.fullmatch(r"[0-9]{4}", period):
            raise forms.ValidationError(_("A period is a year, this month or last month."))
        return period

    def board(self, **where: Any) -> Board:
        """`where` gives the club or the season."""
        return Board(**self.chosen, **where)


class SeasonForm(BoardForm):
    def __init__(self, query: Query, season: Season) -> None:
        games = [variants.split(each)[0] for each in season.league.rotation]
        super().__init__(query, game=games[0])
        self.offer("game", {game: GAME_NAMES[game] for game in games})
        del self.fields["period"]


class VariantForm(GameForm):
    """Always one variant, since their seats and lengths cannot be compared."""

    size = forms.ChoiceField(label=_("Table size"), required=False, widget=QuickSelect)

    def __init__(self, query: Query, usual_variant: Callable[[str], str | None], **defaults: Any) -> None:
        super().__init__(query, size="", **defaults)
        self.defaults["variant"] = usual_variant(self.game_key) or next(iter(self.variant_names))
        if self.asked["variant"] in ("", GENTLE):
            self.asked["variant"] = self.defaults["variant"]
        self.offer("variant", self.variant_names)
        known = GAMES[self.game_key].variants
        sizes = [
            str(size) for size in known.get(self.asked["variant"], known[self.defaults["variant"]]).players
        ]
        if self.asked["size"] not in sizes:  # left over from another variant
            self.asked["size"] = ""
        named = {size: ngettext("%s player", "%s players", int(size)) % size for size in sizes}
        self.offer("size", {"": _("All sizes")} | named)


class PlayerForm(FiguresForm):
    rating = forms.ChoiceField(label=_("Rating to chart"), required=False, widget=QuickSelect)
    opponent = forms.CharField(
        label=_("Find an opponent"), required=False, max_length=LONGEST_NAME, widget=forms.SearchInput
    )

    def __init__(self, query: Query, ratings: Sequence[Rating]) -> None:
        most_played = max(ratings, key=lambda rating: rating.matches, default=None)
        super().__init__(query, rating=most_played.key if most_played else "", opponent="")
        self._ratings = {rating.key: rating for rating in ratings}
        self.offer("rating", {rating.key: f"{rating.what} · {rating.where}" for rating in ratings})

    @property
    def rating_shown(self) -> Rating | None:
        return self._ratings.get(self.chosen["rating"] or self.defaults["rating"])
