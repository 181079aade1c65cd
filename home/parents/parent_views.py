"""The one page that a parent's link opens. It needs no account, and names no other child."""

from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.cache import never_cache

from clubs.members import Refused
from clubs.models import ParentLink
from clubs.parent_links import working_links
from clubs.views.common import page_with_form
from home.parents.coming import answer_for, evenings_to_come
from home.parents.reports import overviews_of, reports_on
from home.parents.terms import chosen, terms_of

SECRET_ADDRESS = {
    # With "no-referrer" a browser posts "Origin: null", which Django takes for a forged request.
    "Referrer-Policy": "strict-origin",
    "X-Robots-Tag": "noindex, nofollow, noarchive",
}


@page_with_form
@never_cache
def parent(request: HttpRequest, key: str) -> HttpResponse:
    if link := working_links().filter(key=key).select_related("club", "player").first():
        with timezone.override(link.club.zone):
            response = _answer(request, link) if request.method == "POST" else _page(request, link)
    else:
        response = render(request, "parents/void.html", status=404)
    for name, value in SECRET_ADDRESS.items():
        response[name] = value
    return response


def _answer(request: HttpRequest, link: ParentLink) -> HttpResponse:
    if (word := request.POST.get("can_come")) not in ("yes", "no"):
        raise BadRequest("The answer must be yes or no.")
    try:
        answer_for(link.club, link.player, request.POST.get("evening", ""), word == "yes")
    except Refused as refusal:
        # Not one of Django's messages: showing those would show whatever else this browser has waiting.
        return _page(request, link, str(refusal))
    return redirect(link)


def _page(request: HttpRequest, link: ParentLink, refusal: str = "") -> HttpResponse:
    club, child = link.club, link.player
    terms, coming = terms_of(club, child), evenings_to_come(club, child)
    term = chosen(terms, request.GET.get("season"))
    context = {
        "club": club,
        "child": child,
        "terms": terms,
        "term": term,
        "report": reports_on(club, overviews_of(club, [child], term), term)[0],
        "next": coming[0] if coming else None,
        "later": coming[1:],
        "is_away_later": not all(each.is_expected for each in coming[1:]),
        "refusal": refusal,
    }
    return render(request, "parents/parent.html", context, status=409 if refusal else 200)
