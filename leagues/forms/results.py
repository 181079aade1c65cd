"""Forms that change stored results."""

from collections.abc import Mapping, Sequence
from typing import Any

from django import forms
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.models import Player
from accounts.sorting import NameOrder
from accounts.stale_forms import StaleSafeForm
from clubs.models import Club
from games.models import Placing, Result
from leagues import variants
from leagues.actions.corrections import Correction, Seen, outsiders_of
from leagues.files.cells import MAX_SCORE
from leagues.files.text import numbered_apart
from leagues.forms.entry import LONGEST_WAIT, FreeTableForm, TableForm  # noqa: F401 (release 1.0.0 had them here)
from leagues.forms.fields import FIRST_DAY, HIGHEST_SCORE, DayField, ScoreField, players_of  # noqa: F401

NOBODY = 0
LAST_PLACE = 99  # only the order of places matters, so a gap does no harm


class ReasonForm(forms.Form):
    reason = forms.CharField(label=_("Why?"), max_length=300)


class SeenForm(forms.Form):
    """What the page knew of its result. See leagues/results/seen.html."""

    seen_change = forms.IntegerField(min_value=0, max_value=2**62)
    seen_dispute = forms.IntegerField(min_value=0, max_value=2**62)

    @property
    def seen(self) -> Seen | None:
        return Seen(*self.cleaned_data.values()) if self.is_valid() else None


class CorrectionForm(StaleSafeForm, ReasonForm):
    """Who sat at an online table, and what they played and when, is on record and cannot be changed.

    Its limits take in whatever is stored, since an import allows more than the form for a real table.
    """

    winner = forms.ChoiceField(
        label=_("Who won?"), choices=[("first", _("Place 1")), ("nobody", _("Nobody"))], required=False
    )
    counts_as = forms.ChoiceField(
        label=_("Counts as"),
        choices=[("rated", _("Rated")), ("friendly", _("Friendly"))],
        required=False,
        help_text=_("A friendly match moves no rating, and is not in an open season."),
    )

    def __init__(self, club: Club, result: Result, *args: Any) -> None:
        super().__init__(*args)
        self.placings = list(result.placings.select_related("player"))
        self.has_winner = any(placing.won for placing in self.placings)
        self.fields["winner"].initial = "first" if self.has_winner else "nobody"
        self.fields["counts_as"].initial = "rated" if result.rated else "friendly"
        players = _player_choices(club, result)
        for placing in self.placings:
            self._add_row(placing, [*players, (NOBODY, _("(did not play)"))], result.online)
        if not result.online:
            self._add_forgotten_row(players)
            day = result.played_on
            self.fields["played_on"] = DayField(
                max(timezone.localdate(), day), min(FIRST_DAY, day), label=_("Played on"), initial=day
            )
            head = variants.head_of(result.game, result.variant)
            self.fields["game"] = forms.ChoiceField(label=_("Game"), choices=variants.choices, initial=head)

    def _add_row(self, placing: Placing, players: list[Any], is_online: bool) -> None:
        name = {"name": placing.player.translated_name}
        self.fields[f"player_{placing.pk}"] = forms.TypedChoiceField(
            label=_("Player, now %(name)s") % name,
            choices=players,
            coerce=int,
            initial=placing.player_id,
            disabled=is_online,
        )
        self.fields[f"place_{placing.pk}"] = forms.IntegerField(
            label=_("Place of %(name)s") % name, initial=placing.place, min_value=1, max_value=LAST_PLACE
        )
        self.fields[f"score_{placing.pk}"] = ScoreField(
            _("Score of %(name)s") % name, placing.score, max(MAX_SCORE, placing.score or 0)
        )

    def _add_forgotten_row(self, players: list[Any]) -> None:
        self.fields["player_new"] = forms.TypedChoiceField(
            label=_("A forgotten player"),
            choices=[("", _("Add a player…")), *players],
            coerce=int,
            required=False,
        )
        self.fields["place_new"] = forms.IntegerField(
            label=_("The added player's place"), min_value=1, max_value=LAST_PLACE, required=False
        )
        self.fields["score_new"] = ScoreField(str(_("The added player's score")), highest=MAX_SCORE)
        self.initial.update(player_new="", place_new="", score_new="")

    def suggest(self, values: Mapping[str, Any]) -> None:
        """Shows these places and scores as if the organiser had typed them."""
        stored = self["opened_with"].initial
        for name in values.keys() & self.fields.keys():
            if name.startswith(("place_", "score_")):
                self[name].initial = values[name]
        self["opened_with"].initial = stored

    @property
    def rows(self) -> list[list[forms.BoundField]]:
        keys = [*(placing.pk for placing in self.placings), *(["new"] if "player_new" in self.fields else [])]
        return [[self[f"{part}_{key}"] for part in ("player", "place", "score")] for key in keys]

    @property
    def corrections(self) -> list[Correction]:
        corrections = []
        for key, row in zip([*(each.pk for each in self.placings), None], self.rows, strict=False):
            player, place, score = (self.cleaned_data[field.name] for field in row)
            if key or player:
                corrections.append(Correction(key, player or None, place, score))
        return corrections

    @property
    def wants_winner(self) -> bool | None:
        return {"first": True, "nobody": False}.get(self.cleaned_data["winner"])

    @property
    def wants_rated(self) -> bool | None:
        return {"rated": True, "friendly": False}.get(self.cleaned_data["counts_as"])

    def clean(self) -> None:
        not_sent = {name for name in ("winner", "counts_as") if not self[name].data}
        changed = set(self.changed_data) - {"reason"} - not_sent
        if not changed:
            raise forms.ValidationError(_("Nothing was changed."))
        if changed & {"place_new", "score_new"} and "player_new" not in changed:
            self.add_error("player_new", _("Choose the player to add."))


def _player_choices(club: Club, result: Result) -> list[Any]:
    """The members, and whoever the result knows. Then those who have left since."""
    known = outsiders_of(result)
    present = players_of(club) | Player.objects.filter(pk__in=known)
    left = Player.objects.filter(pk__in=club.memberships.exclude(left_at=None).values("player"))
    left = left.exclude(pk__in=known).exclude(kind=Player.Kind.DELETED)
    first, last = (
        dict(each.order_by(NameOrder("name"), "pk").values_list("pk", "name")) for each in (present, left)
    )
    names = numbered_apart(first | last)
    groups = [(_("No longer in the club"), [(pk, names[pk]) for pk in last])] if last else []
    return [*((pk, names[pk]) for pk in first), *groups]


class DayOrderForm(ReasonForm):
    """A number for each result of a day. `seen` has their ids, in the order that the page showed them."""

    seen = forms.RegexField(r"^[0-9]{1,18}( [0-9]{1,18})*$", label="", widget=forms.HiddenInput)

    def __init__(self, results: Sequence[Result], *args: Any) -> None:
        super().__init__(*args)
        self.results = results
        self.fields["seen"].initial = " ".join(str(result.pk) for result in results)
        for position, result in enumerate(results, 1):
            self.fields[f"position_{result.pk}"] = forms.IntegerField(
                label=_("New number of result %(position)d") % {"position": position},
                initial=position,
                min_value=1,
                max_value=len(results),
                required=False,
            )

    @property
    def shown(self) -> list[int]:
        return [int(pk) for pk in self.cleaned_data.get("seen", "").split()]

    @property
    def positions(self) -> dict[int, int]:
        """Only the numbers that the organiser changed."""
        typed = {pk: self.cleaned_data.get(f"position_{pk}") for pk in self.shown}
        return {pk: new for old, (pk, new) in enumerate(typed.items(), 1) if new and new != old}

    @property
    def rows(self) -> list[tuple[Result, forms.BoundField]]:
        return [(result, self[f"position_{result.pk}"]) for result in self.results]
