"""Bending the monkey of Monkeys' Dance with no clock and no opponent. It all happens on the page."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from games.rules.dance.variants import VARIANTS


@require_safe
def bending(request: HttpRequest) -> HttpResponse:
    tolerances = {variant.family: variant.tolerance for variant in VARIANTS.values()}
    return render(request, "games/dance/practice.html", {"tolerances": tolerances})
