"""What a result did to a player's rating, or why it did nothing."""

from collections.abc import Iterable
from dataclasses import dataclass

from django.utils.translation import gettext_lazy as _

from accounts.models import Player
from games.models import Placing, ResultChange
from leagues.points import signed
from stats.models import RatingStep
from stats.ratings.skill import points

REASONS = {
    "void": _("void"),
    "bots": _("played with bots"),
    "guests": _("played with guests"),
    "friendly": _("a friendly match"),
    "alone": _("no opponent"),
    "child": _("not a club match"),
    "shared-device": _("played on one device"),
    "gentle": _("gentle rules"),
    "pending": _("still being counted"),
}


@dataclass(frozen=True, slots=True)
class RatingChange:
    change: int | None = None
    rating: int | None = None
    code: str = ""

    @property
    def change_text(self) -> str:
        return "" if self.change is None else signed(self.change)

    @property
    def reason(self) -> str:
        return str(REASONS.get(self.code, ""))


def rating_changes(placings: Iterable[Placing]) -> dict[int, RatingChange]:
    """By placing, in one query: the game's rating in the result's club, or on the site if it has none."""
    placings = list(placings)
    rows = RatingStep.objects.filter(result__in={placing.result_id for placing in placings})
    # The steps of a result that has just been corrected are still those of its old places.
    waiting = ResultChange.objects.filter(pending=True, kind=ResultChange.Kind.CORRECTED)
    rows = rows.exclude(result__in=waiting.values("result"))
    steps: dict[tuple[int, int | None, int], RatingChange] = {
        (result, club, player): RatingChange(change, points(mu))
        for result, club, player, change, mu in rows.values_list("result", "club", "player", "change", "mu")
    }
    changes = {}
    for placing in placings:
        code = _why_not(placing)
        step = None if code else steps.get((placing.result_id, placing.result.club_id, placing.player_id))
        changes[placing.pk] = step or RatingChange(code=code or "pending")
    return changes


def _why_not(placing: Placing) -> str:
    result = placing.result
    causes = {
        "void": result.void,
        "bots": result.with_bots,
        "guests": result.with_guests,
        "friendly": not result.rated,
        "alone": result.size < 2,
        "child": result.club_id is None and placing.player.kind == Player.Kind.CHILD,
        "shared-device": result.club_id is None and result.shared_device,
        "gentle": result.club_id is None and result.gentle,
    }
    return next((code for code, applies in causes.items() if applies), "")
