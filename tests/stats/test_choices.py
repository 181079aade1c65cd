"""What a page of figures opens with, and what its links carry along."""

import re
from html import unescape

import pytest
from django.urls import reverse

from games.results import record_results
from stats.derived import catch_up
from tests.support.people import client_of, club_with, people
from tests.support.results import bot, played, table

pytestmark = pytest.mark.django_db


def test_the_charts_open_on_what_people_in_the_club_have_played():
    mira, jonas = people(2)
    club = club_with(mira, jonas)
    result, placings = table([mira, jonas], club=club, variant="expert", online=False, length=None)
    for placing in placings:
        placing.seat = None  # as in an import
    record_results([(result, placings)])
    for _ in range(2):
        played(mira, bot(), club=club)
    played(mira, jonas, club=club, game="dance", variant="duel", void=True)
    catch_up()

    context = client_of(mira).get(reverse("club_charts", args=[club.slug])).context

    assert (context["form"].chosen["game"], context["form"].chosen["variant"]) == ("coco", "expert")
    assert [row[0] for row in context["charts"][0].rows] == ["Mira", "Jonas"]


@pytest.mark.parametrize("headers", [{}, {"HX-Request": "true"}])
@pytest.mark.parametrize(("here", "there"), [("leaderboard", "charts"), ("charts", "leaderboard")])
def test_the_choices_go_along_between_the_leaderboard_and_the_charts(client, here, there, headers):
    query = "?game=dance&variant=duel&bots=on"
    text = client.get(reverse(here) + query, headers=headers).text
    assert unescape(re.search(r'see-also.*?href="([^"]*)"', text, re.DOTALL)[1]) == reverse(there) + query
