from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_safe

from accounts.players import viewer_of
from games.models import Result
from stats.history.record import company_for, finished_match, moves_in_words
from stats.history.rows import rows_of, with_placings

PAGE_SIZE = 20


@require_safe
def history(request: HttpRequest) -> HttpResponse:
    viewer = viewer_of(request)
    results = (
        Result.objects.visible_to(viewer).filter(placings__player=viewer) if viewer else Result.objects.none()
    )
    page = Paginator(with_placings(results).order_by("-played_at", "-order", "-pk"), PAGE_SIZE).get_page(
        request.GET.get("page")
    )
    return render(
        request, "stats/history/list.html", {"page": page, "rows": rows_of(list(page), viewer, viewer)}
    )


@require_safe
def result(request: HttpRequest, pk: int) -> HttpResponse:
    viewer = viewer_of(request)
    result = get_object_or_404(with_placings(Result.objects.visible_to(viewer)), pk=pk)
    match = finished_match(result)
    context = {
        "result": result,
        "row": rows_of([result], viewer, viewer)[0],
        "moves": moves_in_words(match, company_for(match, viewer)) if match else [],
    }
    return render(request, "stats/history/result.html", context)
