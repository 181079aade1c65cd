"""Ranking, privacy, bad input and the cost of the pages."""

import random
import re
from base64 import b64decode
from datetime import timedelta
from xml.etree import ElementTree

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from django.utils import timezone

from accounts.models import Player
from games.results import record_results
from stats.boards import Board, page_of
from stats.derived import catch_up
from stats.players import record_of
from stats.rivals import rivalries_of
from tests.support.people import client_of, club_with, people, person
from tests.support.results import bot, crowd, day, open_season, played, table

pytestmark = pytest.mark.django_db


def pictures(response):
    return [b64decode(found).decode() for found in re.findall(r"svg\+xml;base64,([^\"]+)", response.text)]


def everything_in(response):
    return response.text + "".join(pictures(response))


def club_pages(club, season):
    names = [("club_leaderboard", []), ("club_charts", []), ("season_leaderboard", [season.pk])]
    return [reverse(name, args=[club.slug, *more]) for name, more in names]


def ranks(**choices):
    return [(row.rank, row.name, row.provisional) for row in page_of(Board("coco", **choices), None).rows]


@pytest.mark.parametrize("by", ["rating", "rate", "wins"])
def test_one_win_in_one_match_does_not_top_a_board(by):
    mira, jonas, lucky, *others = people(8)
    record_results([table(pair) for pair in [(mira, jonas), (jonas, mira), (mira, jonas)] * 2])
    played(lucky, *others)
    catch_up()
    assert ranks(by=by)[2] == (3, lucky.name, by != "wins")


def test_equal_players_share_a_rank_across_pages_and_the_viewer_sees_their_own_row():
    mira, players = person(), crowd(29)
    record_results([table([player, mira]) for player in players])
    catch_up()
    first, second = (page_of(Board("coco", by="wins"), mira, number) for number in (1, 2))
    assert [row.rank for row in first.rows + second.rows] == [1] * 29 + [30]
    assert (first.mine.rank, first.mine_is_elsewhere, second.mine_is_elsewhere) == (30, True, False)


def test_a_period_counts_its_own_matches_and_shows_the_rating_at_its_end():
    mira, jonas = people(2)
    played(mira, jonas, at=day(0))
    played(jonas, mira)
    played(jonas, mira, variant="expert")
    catch_up()

    def line(**choices):
        mine = page_of(Board("coco", **choices), mira).mine
        return mine and (mine.rating, mine.rate.wins, mine.rate.matches)

    now = line()[0]
    assert line(period="2024") == (1053, 1, 1)
    assert line(period=f"{timezone.localdate():%Y-%m}") == (now, 0, 2)
    assert line(variant="expert") == (947, 0, 1)
    assert line(period="2023") is None


def test_bots_count_only_when_asked_and_are_never_listed_and_a_guest_is_once_signed_up():
    mira, (guest,) = person(), crowd(1, Player.Kind.GUEST)
    played(mira, bot())
    played(guest, bot(), with_guests=True)
    catch_up()
    assert ranks() == []
    assert ranks(bots=True) == [(None, "Mira", False)]
    Player.objects.filter(pk=guest.pk).update(kind=Player.Kind.PERSON)
    assert len(ranks(bots=True)) == 2


def test_a_child_is_named_only_inside_the_club(client):
    owner, stranger = people(2)
    child = person("Pipsqueak", kind=Player.Kind.CHILD)
    club = club_with(owner, child, is_public=True)
    season = open_season(club, [owner, child])
    played(child, owner, club=club)
    played(child, stranger)
    catch_up()
    inside = [*club_pages(club, season), f"/players/{owner.pk}/", f"/players/{owner.pk}/statistics/"]
    childs_page = reverse("player", args=[child.pk])
    for address in [*inside, childs_page]:
        assert "Pipsqueak" in client_of(owner).get(address).text
    elsewhere = ["/leaderboard/", f"/players/{stranger.pk}/", f"/players/{owner.pk}/?opponent=Pip"]
    for outsider in (client, client_of(stranger)):
        assert outsider.get(childs_page).status_code == 404
        for address in inside + elsewhere:
            response = outsider.get(address)
            assert response.status_code == 200
            assert "Pipsqueak" not in everything_in(response)
            assert childs_page not in response.text
    assert {name for _, name, _ in ranks()} == {owner.name, stranger.name}
    assert [
        rating.club for rating in client_of(child).get(f"{childs_page}statistics/").context["ratings"]
    ] == [club, club]


def test_nothing_of_a_private_club_shows_outside_it(client):
    owner, member, stranger = people(3)
    (name_only,) = crowd(1, Player.Kind.NAME)
    club = club_with(owner, member, name_only, slug="hideout")
    season = open_season(club, [owner, member])
    played(owner, member, name_only, club=club)
    catch_up()
    other_club = club_with(stranger, slug="other")
    assert (
        client_of(stranger).get(reverse("season_leaderboard", args=[other_club.slug, season.pk])).status_code
        == 404
    )
    for address in [*club_pages(club, season), f"/players/{name_only.pk}/"]:
        assert client_of(member).get(address).status_code == 200
        assert client_of(stranger).get(address).status_code == 404
        assert client.get(address).status_code in (302, 404)
    page = client_of(stranger).get(f"/players/{owner.pk}/?rating=hideout.coco.")
    assert "Hideout" not in everything_in(page)
    assert not any([page.context["record"].outings, page.context["ratings"], page.context["rivalries"]])
    front = client_of(stranger).get(f"/players/{owner.pk}/")
    assert not any(badge.earned for badge in front.context["badges"])
    assert not pictures(page) + pictures(client.get("/charts/")) + pictures(client.get("/leaderboard/"))


@pytest.mark.parametrize("kind", [Player.Kind.BOT, Player.Kind.DELETED, Player.Kind.GUEST])
def test_some_players_have_no_page(client, kind):
    assert client.get(f"/players/{crowd(1, kind)[0].pk}/").status_code == 404


def test_a_name_stays_text_in_pages_and_pictures(client):
    mira, odd = person(), Player.objects.create(name="<b>&\x08</text>")
    played(odd, mira)
    catch_up()
    response = client.get("/leaderboard/")
    assert "<b>&" not in response.text
    (picture,) = pictures(response)
    assert "<b>&</text>" in ElementTree.fromstring(picture).itertext()
    assert "<script" not in picture


@pytest.mark.parametrize(
    "query",
    [
        "game=chess",
        "variant=%00",
        "period=1999-01",
        "period=9999",
        "by=luck",
        "page=-1",
        "page=" + "9" * 30,
        "size=x",
        "rating=x",
        "opponent=%00",
        "game=dance&variant=expert",
    ],
)
def test_a_wrong_choice_still_gives_a_page(client, query):
    mira = person()
    for address in ("/leaderboard/", "/charts/", f"/players/{mira.pk}/", f"/players/{mira.pk}/statistics/"):
        assert client.get(f"{address}?{query}").status_code == 200


def test_a_wrong_choice_is_named_and_only_reading_is_allowed(client):
    assert "chess is not one of the available choices" in client.get("/leaderboard/?game=chess").text
    assert "A period is a year" in client.get("/leaderboard/?period=soon").text
    assert client.post("/leaderboard/").status_code == 405
    assert client.get(f"/players/{10**30}/").status_code == 404


def test_each_page_takes_the_same_queries_however_much_there_is():
    mira, chance = person(), random.Random(1)
    players = [mira, *crowd(40)]
    club = club_with(*players, is_public=True)
    season = open_season(club, players)
    client = client_of(mira)

    def queries_after(tables):
        began = timezone.now() - timedelta(minutes=1)
        record_results([table(seated, club=club, at=began) for seated in tables])
        catch_up()
        counts = []
        own_pages = [f"/players/{mira.pk}/", f"/players/{mira.pk}/statistics/"]
        for address in ["/leaderboard/", "/charts/", *own_pages, *club_pages(club, season)]:
            with CaptureQueriesContext(connection) as queries:
                assert pictures(client.get(address))
            counts.append(len(queries))
        return counts

    few = queries_after([players[:2]])
    assert queries_after([chance.sample(players, 4) for _ in range(80)]) == few
    assert max(few) <= 22


def test_head_to_head_reads_only_the_tables_that_were_shared():
    mira, jonas, zoe = people(3)
    record_results([table([mira, jonas]), *(table([jonas, zoe]) for _ in range(30))])
    record = record_of(mira, mira)

    with CaptureQueriesContext(connection) as queries:
        (rivalry,) = rivalries_of(mira, record, mira)

    assert (rivalry.opponent, rivalry.ahead, rivalry.behind) == (jonas, 1, 0)
    with connection.cursor() as cursor:
        for query in queries:
            cursor.execute(query["sql"])
            assert len(cursor.fetchall()) <= 2
