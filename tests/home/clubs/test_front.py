from django.utils import timezone

from leagues.actions.seasons import create_season
from leagues.models import League
from tests.support.people import client_of

CHECKLIST = "Four steps to your first season"


def test_organisers_get_the_checklist_until_a_season_takes_its_place(jungle):
    organiser, member, url = client_of(jungle.organiser), client_of(jungle.member), jungle.url("club")
    assert CHECKLIST in organiser.get(url).text
    assert CHECKLIST not in member.get(url).text
    league = League.objects.create(club=jungle.club, name="Cup", rotation=["coco/standard"])
    entrants = [jungle.member, jungle.child]
    season = create_season(league, entrants, True, name="1", starts_on=timezone.localdate(), format="open")
    assert CHECKLIST not in organiser.get(url).text
    assert season.get_absolute_url() in member.get(url).text
