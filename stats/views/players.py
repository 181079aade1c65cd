from typing import Any

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from accounts.heavy import heavy
from accounts.models import Player
from accounts.pages import is_htmx, render_page_or_part
from accounts.players import viewer_of
from games.devices import family_of
from stats.badges import badges_of
from stats.charts.players import rating_chart, variant_charts
from stats.forms import FiguresForm, PlayerForm
from stats.players import Record, ratings_of, record_of, variant_label, visible_player
from stats.ratings.skill import PROVISIONAL_BELOW
from stats.rivals import rivalries_of
from stats.showcase import climbs_of, last_matches, progress_in, shelf_of
from stats.training.summary import Training, training_of


@heavy
@require_safe
def player(request: HttpRequest, pk: int) -> HttpResponse:
    if "rating" in request.GET or "opponent" in request.GET:  # addresses from when this was one page
        return statistics(request, pk)
    viewer, family = viewer_of(request), family_of(request)
    subject = visible_player(pk, viewer, family)
    whole_record = record_of(subject, viewer, bots=True)
    context = _with_variant_charts(subject, viewer, whole_record, FiguresForm(request.GET))
    if not is_htmx(request):
        badges = badges_of(whole_record)
        # Results are for others to see. Training is not.
        training = training_of([pk])[pk] if subject in (viewer, *family) else Training()
        context |= {
            "training": training,
            "badges": badges,
            "shelf": shelf_of(subject, viewer, badges),
            "climbs": climbs_of(subject, viewer, training.levels),
            "progress": progress_in(whole_record),
            "last_matches": last_matches(subject, whole_record, viewer),
        }
    return render_page_or_part(request, "stats/player/page.html", "figures", context)


@heavy
@require_safe
def statistics(request: HttpRequest, pk: int) -> HttpResponse:
    viewer = viewer_of(request)
    subject = visible_player(pk, viewer, family_of(request))
    ratings = ratings_of(subject, viewer)
    form = PlayerForm(request.GET, ratings)
    context = _with_variant_charts(subject, viewer, record_of(subject, viewer, bots=True), form)
    record = context["record"]
    context |= {
        "best_variant": record.best_variant and variant_label(*record.best_variant),
        "settled": PROVISIONAL_BELOW,
        "ratings": ratings,
        "rating_chart": rating_chart(subject, form.rating_shown),
        "rivalries": rivalries_of(subject, record, viewer, form.chosen["opponent"]),
    }
    return render_page_or_part(request, "stats/player/statistics.html", "figures", context)


def _with_variant_charts(
    subject: Player, viewer: Player | None, whole_record: Record, form: FiguresForm
) -> dict[str, Any]:
    record = whole_record if form.chosen["bots"] else whole_record.without_bots()
    has_bots = any(outing.with_bots for outing in whole_record.outings)
    return {
        "subject": subject,
        "is_own": subject == viewer,
        "form": form,
        "record": record,
        "has_bots": has_bots,
        "variant_charts": variant_charts(record, has_bots),
    }
