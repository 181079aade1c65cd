from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from accounts.heavy import heavy
from accounts.pages import render_page_or_part
from accounts.players import viewer_of
from games.devices import family_of
from stats.badges import badges_of
from stats.charts.players import rating_chart, variant_charts
from stats.forms import PlayerForm
from stats.players import ratings_of, record_of, variant_label, visible_player
from stats.ratings.skill import PROVISIONAL_BELOW
from stats.rivals import rivalries_of


@heavy
@require_safe
def player(request: HttpRequest, pk: int) -> HttpResponse:
    viewer = viewer_of(request)
    subject = visible_player(pk, viewer, family_of(request))
    ratings, whole_record = ratings_of(subject, viewer), record_of(subject, viewer, bots=True)
    form = PlayerForm(request.GET, ratings)
    bots, opponent = form.chosen["bots"], form.chosen["opponent"]
    record = whole_record if bots else whole_record.without_bots()
    context = {
        "subject": subject,
        "is_own": subject == viewer,
        "form": form,
        "record": record,
        "left_out": len(whole_record.outings) - len(record.outings),
        "best_variant": record.best_variant and variant_label(*record.best_variant),
        "settled": PROVISIONAL_BELOW,
        "badges": badges_of(whole_record),
        "ratings": ratings,
        "rating_chart": rating_chart(subject, form.rating_shown),
        "variant_charts": variant_charts(record),
        "rivalries": rivalries_of(subject, record, viewer, opponent),
    }
    return render_page_or_part(request, "stats/player/page.html", "figures", context)
