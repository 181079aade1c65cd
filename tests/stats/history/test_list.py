import csv
import io
import re
from datetime import date

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from accounts.models import Player
from games.ladder import RUNGS
from games.results import record_results
from leagues.actions.seasons import add_final, create_season
from leagues.models import League
from stats.derived import catch_up
from stats.history import forms
from tests.support.people import client_of, club_with, people, person
from tests.support.results import bot, crowd, day, played, table

pytestmark = pytest.mark.django_db
HISTORY = reverse("history")


def open_season(club, players, **fields):
    league = League.objects.create(club=club, name="Ladder", rotation=["coco/standard"])
    dates = {"starts_on": day(0).date(), "ends_on": day(2).date()}
    return create_season(league, players, in_process=True, name="Spring", format="open", **dates, **fields)


def listed(response):
    return [row.result for row in response.context["rows"]]


def sheet(response):
    return list(csv.DictReader(io.StringIO(response.content.decode("utf-8-sig"))))


def test_each_filter_finds_its_matches_on_the_page_and_in_the_csv():
    mira, jonas, zoe = people(3)
    club = club_with(mira, jonas, zoe)
    season = open_season(club, [mira, jonas])
    a = played(mira, jonas, at=day(1), club=club, online=False)
    b = played(zoe, mira, at=day(2), game="dance", variant="duel")
    c = played(jonas, mira, zoe, at=day(3), variant="expert", club=club)
    d = played(mira, zoe, at=day(4), void=True)
    c.placings.filter(player=mira).update(abandoned=True)
    played(jonas, zoe, at=day(1), club=club)
    client = client_of(mira)

    for query, expected in {
        "": [d, c, b, a],
        "game=dance": [b],
        "variant=expert": [c],
        "club=jungle": [c, a],
        f"season={season.pk}": [a],
        f"opponent={jonas.pk}": [c, a],
        f"since={day(2).date()}&until={day(3).date()}": [c, b],
        "outcome=won": [a],
        "outcome=lost": [c, b],
        "outcome=abandoned": [c],
        "outcome=void": [d],
        "where=in-person": [a],
        f"where=online&opponent={zoe.pk}&game=coco": [d, c],
    }.items():
        assert listed(client.get(f"{HISTORY}?{query}")) == expected, query
        rows = sheet(client.get(f"{reverse('history_csv')}?{query}"))
        assert [int(row["result"]) for row in rows] == [result.pk for result in expected], query


@pytest.mark.parametrize(
    ("query", "words"),
    [
        ("game=chess", "There is no “chess”"),
        ("opponent=" + "9" * 30, "to choose in this history"),
        ("opponent=%00", "to choose in this history"),
        ("since=soon", "Enter a valid date"),
        ("since=2026-02-01&until=2026-01-01", "before the first"),
    ],
)
def test_a_wrong_filter_is_named(query, words):
    mira, jonas = people(2)
    played(mira, jonas)

    response = client_of(mira).get(f"{HISTORY}?{query}")

    assert words in response.text
    assert listed(response) == []
    refusal = client_of(mira).get(f"{reverse('history_csv')}?{query}")
    assert (refusal.status_code, words in refusal.text) == (400, True)


def test_choosing_another_game_drops_the_variant_of_the_old_one():
    mira, jonas = people(2)
    played(mira, jonas, variant="expert")
    duel, query = played(mira, jonas, game="dance", variant="duel"), "?game=dance&variant=expert"

    response = client_of(mira).get(HISTORY + query, headers={"HX-Request": "true"})

    assert listed(response) == [duel]
    assert response["HX-Push-Url"] == f"{HISTORY}?game=dance"
    assert ('value="duel"' in response.text, 'value="expert"' in response.text) == (True, False)
    refusal = client_of(mira).get(reverse("history_csv") + query)
    assert (refusal.status_code, "“Expert” is not a variant of" in refusal.text) == (400, True)


def test_pages_keep_the_filters_and_htmx_gets_only_the_list():
    mira, jonas = people(2)
    results = [played(mira, jonas, at=day(number)) for number in range(23)]

    response = client_of(mira).get(f"{HISTORY}?game=coco&variant=&page=2", headers={"HX-Request": "true"})

    assert listed(response) == results[2::-1]
    assert "?game=coco&amp;page=1" in response.text
    assert "<form" not in response.text
    assert response["HX-Push-Url"] == f"{HISTORY}?game=coco&page=2"


def test_a_row_has_its_points_and_its_change_of_rating_or_the_reason_for_none():
    mira, jonas, zoe, lea = people(4)
    club = club_with(mira, jonas, zoe, lea)
    open_season(club, [mira, jonas, zoe, lea], scoring="places", place_points="5 3 1 0")
    played(jonas, mira, zoe, lea, at=day(1), club=club)
    played(mira, jonas, zoe, lea, places=[1, 1, 3, 4], at=day(5))
    played(bot(), mira, at=day(6))
    played(mira, jonas, at=day(7), rated=False)
    played(mira, jonas, at=day(8), void=True)
    catch_up()

    rows = sheet(client_of(mira).get(reverse("history_csv")))
    page = client_of(mira).get(HISTORY).text

    assert [row["points"] for row in rows] == ["", "12", "0", "10", "3"]
    assert [row["not_rated_because"] for row in rows] == ["void", "friendly", "bots", "", ""]
    assert (rows[4]["season"], rows[4]["opponents"]) == ("Ladder: Spring", "Jonas; Zoë; Léa")
    assert int(rows[3]["rating_change"]) > 0
    for words in ("3 points", "10 points", f"Rating +{rows[3]['rating_change']}", "played with bots"):
        assert words in page


def test_a_rung_of_the_ladder_is_among_the_opponents():
    mira, rung = person(), RUNGS["coco"][0]
    opponent = rung.bot()
    played(mira, opponent)
    assert f'<option value="{opponent.pk}">{rung.name}</option>' in client_of(mira).get(HISTORY).text
    in_dutch = client_of(mira).get(HISTORY, headers={"Accept-Language": "nl"}).text
    assert f'<option value="{opponent.pk}">Vera Vis</option>' in in_dutch


def test_a_final_gives_no_points():
    mira, jonas = people(2)
    club = club_with(mira, jonas)
    final = add_final(open_season(club, [mira, jonas], final_size=2))
    played(mira, jonas, at=day(1), club=club)
    final.fixtures.update(result=played(mira, jonas, at=day(2), club=club))

    assert [row["points"] for row in sheet(client_of(mira).get(reverse("history_csv")))] == ["", "12"]
    assert "Final" in client_of(mira).get(HISTORY).text


def test_the_form_offers_the_opponents_met_most_and_the_one_that_a_link_chose(monkeypatch):
    monkeypatch.setattr(forms, "MOST_OPPONENTS", 2)
    mira, jonas, zoe, lea = people(4)
    for opponent in (jonas, zoe, zoe, zoe, lea, lea):
        played(mira, opponent)

    def offered(**query):
        select = str(client_of(mira).get(HISTORY, query).context["form"]["opponent"])
        return re.findall(r"(selected)?>(\w+)</option>", select)[1:]

    assert offered() == [("", "Léa"), ("", "Zoë")]
    assert offered(opponent=jonas.pk) == [("selected", "Jonas"), ("", "Léa"), ("", "Zoë")]


def test_names_stay_text():
    mira, rogue = person(), person("rogue")
    Player.objects.filter(pk=rogue.pk).update(name="=1+1<b>")
    played(mira, rogue)

    assert "1<b>" not in client_of(mira).get(HISTORY).text
    assert not sheet(client_of(mira).get(reverse("history_csv")))[0]["opponents"].startswith("=")


def test_an_outsider_sees_no_private_club_and_no_child(client):
    mira, jonas = people(2)
    pip = person("Pip", kind=Player.Kind.CHILD)
    hidden = club_with(mira, jonas, slug="hideout")
    open_season(hidden, [mira, jonas])
    secret = played(mira, jonas, club=hidden)
    public = played(mira, pip, club=club_with(mira, pip, is_public=True))
    address = reverse("player_history", args=[mira.pk])

    assert listed(client.get(address)) == [public]
    for path in (address, f"{address}matches.csv", f"{address}?opponent={pip.pk}"):
        for word in ("Pip", "Hideout", "Spring", "Jonas"):
            assert word not in client.get(path).content.decode()
    assert listed(client.get(f"{address}?opponent={pip.pk}")) == []
    assert client.get(reverse("player_history", args=[pip.pk])).status_code == 404
    assert client.get(reverse("result", args=[secret.pk])).status_code == 404
    assert listed(client_of(mira).get(reverse("player_history", args=[pip.pk]))) == [public]


def test_a_guest_has_a_history_and_a_stranger_is_invited_to_play(client):
    assert "No matches yet" in client.get(HISTORY).text
    guest = Player.objects.create(kind=Player.Kind.GUEST, name="Bo")
    session = client.session
    session["guest_player"] = guest.pk
    session.save()
    result = played(guest, bot(), with_guests=True)

    assert listed(client.get(HISTORY)) == [result]


def test_the_number_of_queries_does_not_grow_with_the_results():
    mira, pip = person(), person("Pip", kind=Player.Kind.CHILD)
    club, client = club_with(mira, pip), client_of(mira)
    open_season(club, [mira, pip])
    played(mira, pip, at=day(1), club=club)

    def queries():
        with CaptureQueriesContext(connection) as made:
            assert client.get(HISTORY, {"until": date(2030, 1, 1)}).context["rows"]
        return len(made)

    with_one = queries()
    record_results([table([mira, pip, other], at=day(1), club=club) for other in crowd(150)])
    assert queries() == with_one
