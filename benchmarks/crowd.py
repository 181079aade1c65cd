"""Adds a past and a club of 200 to a site, and prints what its other visitors need to keep it busy."""

import json
from typing import Any

import django

django.setup()

from django.contrib.auth.hashers import make_password  # noqa: E402
from django.urls import reverse  # noqa: E402
from django.utils import timezone  # noqa: E402

from accounts.models import Player  # noqa: E402
from benchmarks import page_list, past  # noqa: E402
from benchmarks.fill import PASSWORD, signed_in  # noqa: E402
from clubs.members import add_names, found_club  # noqa: E402
from clubs.models import Club, Membership  # noqa: E402
from leagues.forms.seasons import NewLeagueForm  # noqa: E402
from stats.derived import catch_up  # noqa: E402

RESULTS, LOG_INS, ENTRANTS, ROUNDS = 10_000, 20, 200, 12


def new_league(organiser: Player) -> dict[str, Any]:
    club = found_club(organiser, "Large", "UTC", False)
    add_names(club, [f"Entrant {number}" for number in range(ENTRANTS)])
    form = NewLeagueForm(club)
    fields = {field.name: field.value() for field in form if field.value() is not None}
    fields |= {"round_count": ROUNDS, "starts_on": timezone.localdate().isoformat(), "time_of_day": "16:00"}
    return {"path": reverse("leagues:new_league", args=[club.slug]), "form": fields}


def fill() -> dict[str, Any]:
    facts, password_hash = past.fill(RESULTS), make_password(PASSWORD)
    catch_up()
    organiser, cookie = signed_in("organiser", password_hash)
    Membership.objects.create(club=Club.objects.get(slug=facts["club"]), player=organiser)
    names = [signed_in(f"latecomer-{number}", password_hash)[0].name for number in range(LOG_INS)]
    return {
        "cookie": cookie,
        "pages": list(page_list.addresses(facts["viewer"], facts["club"], facts["season"]).values()),
        "log_ins": [{"login": name, "password": PASSWORD} for name in names],
        "league": new_league(organiser),
    }


if __name__ == "__main__":
    print(json.dumps(fill(), default=str))
