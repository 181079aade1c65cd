from datetime import date, timedelta

import pytest
from django.urls import reverse
from django.utils import timezone

from clubs.members import Refused
from games.models import Result, ResultChange
from leagues.actions import recording, reports, seating
from leagues.actions.recording import Correction, Line, places_of
from leagues.models import Report
from tests.support.leagues import accounts, entrants, in_order, owner_of, record, row_of, season_of, seated
from tests.support.people import client_of

pytestmark = pytest.mark.django_db


@pytest.fixture
def season():
    return season_of(8, ["dance/classic"])


@pytest.fixture
def fixture(season):
    return season.rounds.first().fixtures.first()


def route(name, *args):
    return reverse(f"leagues:{name}", args=["jungle", *args])


def tap(by, players, fixture=None, **fields):
    data = {"players": [p.pk for p in players], "won": [players[0].pk], "game": "dance/classic", **fields}
    address = route("record_fixture", fixture.pk) if fixture else route("record")
    return client_of(by).post(address, data, headers={"Accept": "application/json"}).json()


def test_places_follow_from_the_winners_and_the_scores():
    assert places_of([Line(1, False), Line(2, True), Line(3, False)]) == [2, 1, 2]
    assert places_of([Line(1, True), Line(2, True), Line(3, False)]) == [1, 1, 3]
    assert places_of([Line(1, False, 0), Line(2, True, 4), Line(3, False, 4), Line(4, False, 0)]) == [
        3,
        1,
        2,
        3,
    ]


def test_an_entry_sent_twice_is_stored_once_and_a_second_one_is_told(season, fixture):
    owner, players = owner_of(season), seated(fixture)[::-1]
    assert [tap(owner, players, fixture, source=source)["saved"] for source in "aab"] == [True, True, False]
    placings = Result.objects.get().placings.order_by("seat")
    assert [(each.player, each.place) for each in placings] == list(
        zip(seated(fixture), [2, 2, 2, 1], strict=True)
    )
    assert row_of(season, players[0]).points == 12


def test_an_entry_that_waited_keeps_its_day_but_not_a_table_that_has_changed(season, fixture):
    owner, players = owner_of(season), seated(fixture)
    seating.mark_away(fixture.round, players[-1], "excused")
    assert "have changed" in tap(owner, players, fixture)["message"]
    then = timezone.now() - timedelta(days=2)
    tap(owner, players[:-1], fixture, tapped_at=int(then.timestamp()))
    assert Result.objects.get().played_on == then.date()


def test_outside_a_league_the_variant_follows_the_size_and_days_keep_their_order(season):
    for source in "aab":
        tap(owner_of(season), entrants(season)[:2], source=source, played_on="2020-05-01")
    stored = Result.objects.in_order_played().values_list("variant", "played_on", "order", "source")
    assert list(stored) == [("duel", date(2020, 5, 1), 1, "tap:a"), ("duel", date(2020, 5, 1), 2, "tap:b")]


def test_a_bad_entry_is_refused_with_its_cause(season):
    a, b, *_ = players = entrants(season)
    for table, fields, words in [
        (players[:5], {}, "needs 2 to 4 players, not 5"),
        ([a, b], {"won": []}, "Tap who won"),
        ([a, b], {f"score_{a.pk}": 4}, "every player, or for none"),
        ([a, b], {f"score_{a.pk}": 1, f"score_{b.pk}": 2}, "cannot have fewer"),
        ([a, b], {f"score_{a.pk}": "many"}, f"{a.name}: Enter a whole number"),
        ([a, b], {"played_on": "2098-01-01"}, "Played on"),
        ([a, b], {"game": "chess/"}, "Game"),
        ([a, *accounts(1, "stranger")], {}, "valid choice"),
    ]:
        assert words in tap(owner_of(season), table, **fields)["message"]
    assert not Result.objects.exists()


def test_a_members_report_counts_once_an_organiser_confirms_it(season, fixture):
    players, organiser = seated(fixture), client_of(owner_of(season))
    outsider = next(player for player in entrants(season) if player not in players)
    assert "at which you played" in tap(outsider, players, fixture)["message"]
    for by, source in [(players[0], "a"), (players[0], "a"), (players[1], "b")]:
        assert tap(by, players, fixture, source=source)["saved"]
    first, _ = Report.objects.all()
    assert not Result.objects.exists()
    assert "Confirm" in organiser.get(fixture.round.get_absolute_url()).text

    organiser.post(route("decide", first.pk), {"confirm": ""})
    assert (
        "dealt with already" in organiser.post(route("decide", first.pk), {"confirm": ""}, follow=True).text
    )
    assert [report.status for report in Report.objects.all()] == ["accepted", "dismissed"]
    assert row_of(season, players[0]).wins == 1


def test_a_dismissed_report_stores_nothing_and_there_is_a_limit(season, monkeypatch):
    monkeypatch.setattr(reports, "MOST_WAITING_EACH", 1)
    table = entrants(season)[:2]
    tap(table[0], table)
    assert "reports waiting" in tap(table[0], table)["message"]
    client_of(owner_of(season)).post(route("decide", Report.objects.get().pk), {"dismiss": ""})
    assert (Report.objects.get().status, Result.objects.count()) == ("dismissed", 0)


def test_a_result_reported_as_wrong_is_settled_by_voiding_it(season, fixture):
    result, (a, b, *_) = record(fixture), seated(fixture)
    organiser = client_of(owner_of(season))
    for _ in range(2):
        client_of(a).post(route("dispute", result.pk), {"reason": "We never finished"})
    assert "We never finished" in organiser.get(route("results")).text
    assert "We never finished" not in client_of(b).get(route("results")).text
    for reason in ("", "Unfinished", "Again"):
        organiser.post(route("void", result.pk), {"reason": reason})
    assert list(ResultChange.objects.order_by("pk").values_list("kind", "reason")) == [
        ("recorded", ""),
        ("voided", "Unfinished"),
    ]
    assert Report.objects.get().status == "accepted"
    assert row_of(season, a).played == 0


def test_a_correction_can_name_another_player_but_not_one_from_another_table(season, fixture):
    result, other = record(fixture), seated(fixture.round.fixtures.last())[0]
    first, *rest = (Correction(p.pk, p.player_id, p.place, p.score) for p in result.placings.all())
    for player_id, words in [(other.pk, "another table"), (rest[0].player_id, "twice")]:
        with pytest.raises(Refused, match=words):
            recording.correct(result, [first._replace(player_id=player_id), *rest], None, "Mixed up")
    seating.mark_away(fixture.round, other, "no-show")
    recording.correct(result, [first._replace(player_id=other.pk), *rest], None, "Mixed up")
    assert (row_of(season, other).points, row_of(season, other).no_shows) == (12, 0)
    assert other in seated(fixture)


def test_the_correction_form_changes_the_day_and_the_game(season):
    result = recording.record_table(season.club, "coco", "standard", in_order(entrants(season)[:2]), None)
    client, address = client_of(owner_of(season)), route("correct", result.pk)
    data = {field.name: field.value() for field in client.get(address).context["form"]} | {"reason": "Typo"}
    assert "Nothing was changed" in client.post(address, data).text
    assert "needs 3 to 4" in client.post(address, data | {"game": "dance/simple"}).text
    client.post(address, data | {"game": "dance/classic", "played_on": "2021-02-03"})
    result.refresh_from_db()
    assert (result.game, result.variant, result.played_on) == ("dance", "duel", date(2021, 2, 3))


def test_the_organiser_is_warned_when_two_players_report_one_table(season):
    a, b, c = entrants(season)[:3]
    tap(a, [a, b])
    tap(b, [a, b])
    tap(b, [b, a])
    tap(c, [a, b, c])
    organiser = client_of(owner_of(season))
    assert "count twice" not in organiser.get(route("results")).text
    reports.confirm(Report.objects.first(), owner_of(season))
    assert organiser.get(route("results")).text.count("count twice") == 1


def test_a_play_that_nobody_won_gets_no_winner_from_a_new_date_and_can_be_restored(season):
    tap(owner_of(season), entrants(season)[:2])
    result = Result.objects.get()
    result.placings.update(place=1, won=False)
    as_they_are = [Correction(each.pk, each.player_id, 1, None) for each in result.placings.all()]
    recording.correct(result, as_they_are, None, "Wrong day", date(2024, 5, 1))
    for void in (True, False):
        recording.set_void(result, void, None, "A slip")
    assert not result.placings.filter(won=True).exists()
