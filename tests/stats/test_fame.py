"""The hall of fame, the yearbook, and what a player's page begins with."""

from datetime import UTC, date, datetime

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from accounts.models import Player
from games.ladder import RUNGS
from games.results import record_results
from home.merging.actions import merge_or_ask
from home.people.deleting import delete_person
from leagues.actions import recording
from leagues.models import Season
from stats.derived import catch_up
from stats.fame.awards import OF_A_YEAR, RECORDS, awards
from stats.fame.deeds import chronicle_of
from stats.models import Workout
from tests.support.people import client_of, club_with, people, person
from tests.support.results import bot, crowd, day, open_season, played, table

pytestmark = pytest.mark.django_db

HALL, BOOK = "/clubs/jungle/hall-of-fame/", "/clubs/jungle/yearbook/"


def closed_season(club, players, first, last):
    """It counts the results of those days."""
    dates = {"starts_on": day(first).date(), "ends_on": day(last).date(), "closed_at": day(last)}
    return open_season(club, players, **dates)


def in_person(club, *tables, first=0):
    """One on each day."""
    record_results([table(each, club=club, online=False, at=day(n)) for n, each in enumerate(tables, first)])


def given(page, key):
    return {
        award["name"]: ([face.name for face in award["faces"]], award["reason"])
        for award in page.context[key]
    }


def champions(page):
    return [(face.name, titles) for face, titles in page.context["champions"]]


def test_the_awards_of_a_year_go_to_more_than_the_strongest():
    mira, jonas, zoe, lea = people(4)
    club = club_with(mira, jonas, zoe, lea)
    played(mira, jonas, zoe, club=club, at=day(-100))  # the year before
    in_person(club, *[(mira, jonas, zoe)] * 4, *[(mira, zoe, jonas)] * 3, (zoe, mira, jonas))
    in_person(club, (jonas, lea), (jonas, lea), first=8)
    played(lea, bot(), club=club, at=day(10))
    played(lea, mira, club=club, at=day(11), void=True)
    played(lea, mira, at=day(12))
    assert given(client_of(mira).get(BOOK), "awards") == {
        "Most improved": (["Zoë"], "Finished ahead of 0% of opponents at first, and of 63% later."),
        "Most evenings": (["Jonas"], "Played on 10 evenings."),
        "Never gives up": (["Jonas"], "Kept going for 8 matches, and then won."),
        "Everybody's friend": (["Jonas"], "Played with 3 different players."),
        "Keenest newcomer": (["Léa"], "Played 2 matches."),
        "Most wins": (["Mira"], "Won 7 matches."),
        "Longest run of wins": (["Mira"], "Won 7 matches in a row."),
    }


def test_those_who_are_level_share_a_prize_unless_all_are():
    mira, jonas, zoe = people(3)
    club = club_with(mira, jonas, zoe)
    in_person(club, (mira, jonas, zoe), (jonas, zoe, mira))
    (award,) = awards([*RECORDS, *OF_A_YEAR[:2]], chronicle_of(club).deeds)
    assert (award.name, set(award.winners)) == ("Most wins", {mira.pk, jonas.pk})


def test_a_match_from_home_is_no_evening():
    mira, jonas = people(2)
    club = club_with(mira, jonas)
    in_person(club, (mira, jonas))
    played(mira, jonas, club=club, at=day(0), online=False)
    played(mira, jonas, club=club, at=day(1))
    deeds = chronicle_of(club).deeds[mira.pk]
    assert (deeds.matches, deeds.evenings, deeds.best_day) == (3, 1, 2)


def test_a_correction_a_merge_and_a_deletion_reach_the_hall_and_the_players_page():
    owner, (ada, ben, twin) = person(), crowd(3, Player.Kind.NAME)
    club = club_with(owner, ada, ben, twin)
    closed_season(club, [ada, ben], 0, 9)
    in_person(club, (ada, ben), (ada, ben), (ben, ada))
    in_person(club, (twin, ada), (twin, ada), first=20)
    get = client_of(owner).get
    assert champions(get(HALL)) == [(ada.name, 1)]
    assert "Champion" in get(f"/players/{ada.pk}/").text

    for result in club.results.order_by("played_at")[:2]:
        recording.set_void(result, True, owner, "Wrong table")
    assert champions(get(HALL)) == [(ben.name, 1)]
    assert "Champion" not in get(f"/players/{ada.pk}/").text
    assert given(get(HALL), "records")["Most wins"] == ([twin.name], "Won 2 matches.")

    merge_or_ask(club.memberships.get(player=twin), club.memberships.get(player=ben), owner)
    assert given(get(HALL), "records")["Most wins"] == ([ben.name], "Won 3 matches.")

    name = ben.name
    delete_person(ben)
    for address in (HALL, BOOK):
        assert name not in get(address).text
    assert champions(get(HALL)) == [("Deleted player", 1)]
    assert "Most wins" not in given(get(HALL), "records")


def test_outsiders_see_neither_a_childs_name_nor_a_private_clubs_title(client):
    mira, child = person(), person("Pipsqueak", kind=Player.Kind.CHILD)
    club = club_with(mira, child)
    closed_season(club, [mira, child], 0, 9)
    in_person(club, (child, mira))
    played(mira, RUNGS["coco"][1].bot(), club=club, at=day(20))
    page = f"/players/{mira.pk}/"
    for feat in ("Second place", "opponent 2 of 8"):
        assert feat in client_of(child).get(page).text
        assert feat not in client.get(page).text
    assert not client.get(page).context["last_matches"]

    club.is_public = True
    club.save()
    assert "Second place" in client.get(page).text
    assert champions(client.get(HALL)) == [("A club member", 1)]
    for address in (HALL, page):
        assert "Pipsqueak" in client_of(mira).get(address).text
        assert "Pipsqueak" not in client.get(address).text
        assert reverse("player", args=[child.pk]) not in client.get(address).text


@pytest.mark.parametrize(
    ("query", "name", "matches", "fault"),
    [
        ("", "2025", 1, ""),
        ("?year=2024", "2024", 2, ""),
        ("?month=9", "2024/25", 2, ""),
        ("?year=2025&month=9", "2024/25", 2, ""),
        ("?year=2023&month=9", "2023/24", 1, ""),
        ("?year=0", "2025", 1, "0 is not one of the available choices"),
        ("?year=2024&month=13", "2024", 2, "13 is not one of the available choices"),
    ],
)
def test_a_year_may_begin_in_any_month(query, name, matches, fault):
    mira, jonas = people(2)
    club = club_with(mira, jonas)
    for each in (date(2024, 8, 31), date(2024, 9, 1), date(2025, 8, 31)):
        played(mira, jonas, club=club, at=datetime(each.year, each.month, each.day, 12, tzinfo=UTC))
    page = client_of(mira).get(BOOK + query)
    assert f"<h1>Yearbook {name}</h1>" in page.text
    assert page.context["chronicle"].matches == matches
    assert bool(page.context["form"].errors) == bool(fault)
    assert fault in page.text


def test_a_players_page_begins_with_trophies_and_leads_to_the_statistics():
    mira, jonas = people(2)
    club = club_with(mira, jonas)
    closed_season(club, [mira, jonas], 0, 9)
    in_person(club, (mira, jonas))
    text = client_of(mira).get(f"/players/{mira.pk}/").text
    marks = ["Champion", "Won 1 of 1 match.", "Win rate by variant"]
    assert sorted(marks, key=text.index) == marks
    assert "95% interval" not in text[: text.index("The figures")]
    assert f"/players/{mira.pk}/statistics/" in text
    assert "Head-to-head" in client_of(mira).get(f"/players/{mira.pk}/?opponent=jo").text


def test_training_shows_only_on_ones_own_page():
    mira, jonas = people(2)
    Workout.objects.create(
        player=mira, game="coco", kind="drill", day=day(0).date(), answered=3, best_level=4
    )
    own, other = (client_of(viewer).get(f"/players/{mira.pk}/").text for viewer in (mira, jonas))
    for words in ("Level 4 in training.", "1 day of training"):
        assert words in own
        assert words not in other


def test_each_page_takes_the_same_queries_however_many_seasons_there_are():
    players = [person(), *crowd(12)]
    club, client = club_with(*players), client_of(players[0])

    def queries_after(seasons, seated):
        for _ in range(seasons):
            first = 10 * Season.objects.count()
            closed_season(club, seated, first, first + 9)
            in_person(club, *(seated[n : n + 2] for n in range(len(seated) - 1)[:9]), first=first)
        catch_up()
        counts = []
        for address in (HALL, BOOK, f"/players/{players[0].pk}/"):
            client.get(address)  # the first look sums the new seasons up
            with CaptureQueriesContext(connection) as queries:
                assert "Champion" in client.get(address).text
            counts.append(len(queries))
        return counts

    few = queries_after(1, players[:2])
    assert queries_after(7, players) == few
