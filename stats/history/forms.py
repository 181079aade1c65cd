"""The filters of one player's history. They offer only what the viewer can see in it."""

from typing import Any, cast

from django import forms
from django.db.models import Count, Q, QuerySet
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from accounts.models import Player
from accounts.sorting import NameOrder, name_order
from clubs.access import clubs_of
from clubs.models import Club
from games.catalogue import CATALOGUE
from games.labels import GAME_NAMES, LEVEL_NAMES, VARIANT_NAMES
from games.models import Placing, Result
from games.rules import GAMES
from leagues.models import Season
from stats.history.filters import OUTCOME_NAMES, WHERE_NAMES, Filters
from stats.history.naming import nameable
from stats.widgets import QuickSelect

MOST_OPPONENTS = 100
LATEST_MATCHES = 200
ANY = ("", _("Any"))


def _choice(label: Any, choices: Any = ()) -> forms.ChoiceField:
    unknown = _("There is no “%(value)s” to choose in this history.")
    return forms.ChoiceField(
        label=label,
        choices=[ANY, *choices],
        required=False,
        widget=QuickSelect,
        error_messages={"invalid_choice": unknown},
    )


def _day(label: Any) -> forms.DateField:
    # A year that is being typed counts as 0002, 0020 and 0202 first. htmx sends none that is out of range.
    widget = forms.DateInput({"type": "date", "min": "1000-01-01"})
    return forms.DateField(label=label, required=False, widget=widget)


class HistoryForm(forms.Form):
    game = _choice(_("Game"), GAME_NAMES.items())
    variant = _choice(
        _("Variant"),
        [(game.name, list(game.variant_names.items())) for game in CATALOGUE.values()],
    )
    club = _choice(_("Club"))
    season = _choice(_("Season"))
    opponent = _choice(_("Opponent"))
    outcome = _choice(_("Outcome"), OUTCOME_NAMES.items())
    since = _day(_("From"))
    until = _day(_("To"))
    where = _choice(pgettext_lazy("online or in person", "Played"), WHERE_NAMES.items())

    def __init__(self, query: QueryDict, subject: Player, viewer: Player | None) -> None:
        super().__init__(query)
        self.subject = subject
        self.everything = Filters(subject.pk).narrow(Result.objects.visible_to(viewer))
        clubs = _clubs_of(subject, viewer)
        seasons = Season.objects.filter(entries__player=subject, league__club__in=clubs)
        self._seasons = {str(season.pk): season for season in seasons.select_related("league")}
        if game := CATALOGUE.get(query.get("game", "")):
            # Only what is shown: `clean` has better words for another game's variant.
            self.fields["variant"].widget.choices = [ANY, *game.variant_names.items()]
        self._offer("club", list(clubs.order_by(NameOrder("name"), "pk").values_list("slug", "name")))
        self._offer("season", [(pk, str(season)) for pk, season in self._seasons.items()])
        self._offer("opponent", self._opponents(viewer))

    def clean(self) -> None:
        since, until = self.cleaned_data.get("since"), self.cleaned_data.get("until")
        if since and until and until < since:
            self.add_error("until", _("This day is before the first one."))
        game, variant = self.cleaned_data.get("game"), self.cleaned_data.get("variant")
        if game and variant and variant not in GAMES[game].variants:
            names = {"variant": VARIANT_NAMES[variant], "game": GAME_NAMES[game]}
            self.add_error("variant", _("“%(variant)s” is not a variant of %(game)s.") % names)

    def results(self) -> QuerySet[Result]:
        if not self.is_valid():
            return self.everything.none()
        chosen: dict[str, Any] = self.cleaned_data | {
            "season": self._seasons.get(self.cleaned_data["season"]),
            "opponent": int(self.cleaned_data["opponent"] or 0),
            "player": self.subject.pk if self.cleaned_data["outcome"] else None,
        }
        return Filters(**chosen).narrow(self.everything)

    def _offer(self, name: str, choices: list[tuple[Any, str]]) -> None:
        cast(forms.ChoiceField, self.fields[name]).choices = [ANY, *choices]

    def _opponents(self, viewer: Player | None) -> list[tuple[int, str]]:
        """Those met most often of late, and whoever a link has chosen."""
        met = Placing.objects.filter(nameable(clubs_of(viewer), viewer, "player__")).exclude(
            player=self.subject
        )
        met_as = met.values_list(
            "player", "player__name", "player__bot_level", "player__kind", "player__avatar"
        )
        lately = met_as.filter(result__in=self.everything.order_by("-pk")[:LATEST_MATCHES])
        most_met = lately.annotate(times=Count("*")).order_by("-times", "player")[:MOST_OPPONENTS]
        found = [row[:5] for row in most_met]
        chosen = self.data.get("opponent", "")
        if chosen.isdecimal() and len(chosen) < 19:
            found += met_as.filter(player=chosen, result__in=self.everything).order_by()[:1]
        names = {}
        for pk, stored, level, kind, avatar in found:
            name = Player(name=stored, bot_level=level, kind=kind, avatar=avatar).translated_name
            names[pk] = f"{name} ({LEVEL_NAMES[level]})" if level in LEVEL_NAMES else name
        return sorted(names.items(), key=lambda choice: name_order(choice[1]))


def without_stale_variant(query: QueryDict) -> QueryDict:
    """Choosing another game sends the old game's variant along, which is nobody's mistake."""
    game, kept = GAMES.get(query.get("game", "")), query.copy()
    if game and query.get("variant") in VARIANT_NAMES.keys() - game.variants.keys():
        del kept["variant"]
    return kept


def _clubs_of(subject: Player, viewer: Player | None) -> QuerySet[Club]:
    """Now or in the past."""
    clubs = Club.objects.filter(memberships__player=subject)
    return clubs if subject == viewer else clubs.filter(Q(is_public=True) | Q(pk__in=clubs_of(viewer)))
