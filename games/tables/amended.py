"""A match's last screen shows how it was played. Its result may have been changed since."""

from django.utils.translation import gettext as _

from games.models import Match, Result
from games.rules.table import Outcome


def note_on_result(match: Match, outcome: Outcome | None) -> str:
    """Empty while the result says what the table does."""
    result = outcome and Result.objects.filter(match=match).first()
    if not outcome or not result:
        return ""
    if result.void:
        return "" if outcome.void else _("This result was voided later.")
    seated = match.seats.values_list("player", flat=True)
    played = {
        (player, place.place, place.score, place.won)
        for player, place in zip(seated, outcome.places, strict=True)
    }
    if outcome.void or played != set(result.placings.values_list("player", "place", "score", "won")):
        return _("This result was corrected later.")
    return ""
