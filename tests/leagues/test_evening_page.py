"""The evening's page, as its organiser's phone and a member's use it."""

import re
from datetime import timedelta

import pytest
from django.utils import timezone

from leagues.actions import evenings, rounds
from leagues.evening import rounds_to_run
from leagues.models import Round
from tests.support.evenings import STATIONS, evenings_of, record_all, sitting
from tests.support.leagues import entrants, owner_of, record, route, season_of, seated
from tests.support.open_page import Page
from tests.support.people import client_of

pytestmark = pytest.mark.django_db
BOXES, BOX_AND_TABLET = STATIONS[:2], STATIONS[1:3]


def phone(season, marker=None):
    return Page(owner_of(season), sitting(season).get_absolute_url(), marker=marker)


def post(season, name, row, **data):
    return client_of(owner_of(season)).post(route(name, row.pk), data, follow=True)


def step(season):
    return client_of(owner_of(season)).get(sitting(season).get_absolute_url()).context["step"]


def started(count, stations):
    season = evenings_of(count, stations, round_count=1, sittings=2)
    evenings.start_sitting(sitting(season), in_process=True)
    return season


def test_the_next_step_leads_through_the_evening_and_a_second_warning_gives_no_more_time():
    season = evenings_of(4, BOXES, round_count=1, sittings=2)
    first, second = season.rounds.all()
    assert step(season) == "start"
    post(season, "start_round", first)
    assert step(season) == "warn"
    post(season, "call_time", first, call="warn")
    assert step(season) == "time"
    post(season, "call_time", first, call="time")
    post(season, "call_time", first, call="warn")
    assert step(season) == "results"
    assert "has no result" in post(season, "start_round", second).text
    record_all(first)
    assert step(season) == "start-next"
    post(season, "start_round", second)
    record_all(second)
    assert step(season) == "end"
    assert post(season, "end_evening", second).context["step"] == "podium"


def test_a_member_sees_the_tables_and_who_waits_but_no_controls():
    season = started(12, BOXES)
    waiting = sitting(season).attendances.filter(fixture=None).first().player
    page = Page(waiting, sitting(season).get_absolute_url())
    assert all(words in page.text for words in ("Coco box", "Dance box", "Waiting:", waiting.name))
    assert "<form" not in page.html
    assert not re.search(r"\bbye\b", phone(season).text, re.I)


def test_two_phones_share_one_attendance_even_when_a_sitting_has_passed():
    season = started(6, BOXES)
    one, other = entrants(season)[:2]
    a, b = phone(season, "attendance/"), phone(season, "attendance/")
    record_all(sitting(season))
    assert "is in no later sitting" in a.untick("here", one.pk).send().text
    assert str(one.pk) not in a.fields["here"]
    evenings.start_sitting(sitting(season, 1, 2), in_process=True)
    b.untick("here", other.pk).send()
    away = sitting(season, 1, 2).attendances.filter(status="excused")
    assert {each.player for each in away} == {one, other}


def test_a_page_gets_new_tools_only_when_the_sitting_has_changed():
    season = started(4, BOXES)
    page = phone(season)
    address = re.search(r'hx-get="([^"]+)"', page.html)[1]
    assert "Who is here?" not in page.client.get(address, headers={"HX-Request": "true"}).text
    record_all(sitting(season))
    evenings.start_sitting(sitting(season, 1, 2), in_process=True)
    answer = page.client.get(address, headers={"HX-Request": "true"})
    assert answer.headers["HX-Retarget"] == "#evening"
    assert route("move", sitting(season, 1, 2).pk) in answer.text


def test_a_wrong_winner_is_mended_by_a_tap_unless_the_result_has_changed_since():
    season = started(4, BOXES[:1])
    table = sitting(season).fixtures.get()
    players = seated(table)
    lines = {"players": [each.pk for each in players], "won": players[0].pk}
    post(season, "record_fixture", table, **lines)
    a, b = phone(season, "winner/"), phone(season, "winner/")
    a.send(won=players[1].pk)
    assert "was changed while your page was open" in b.send(won=players[2].pk).text
    table.refresh_from_db()
    places = {each.player: (each.place, each.won) for each in table.result.placings.all()}
    assert [places[each] for each in players] == [(2, False), (1, True), (2, False), (2, False)]


def test_a_tap_does_not_overwrite_scores():
    season = started(4, BOXES[:1])
    table = sitting(season).fixtures.get()
    result = record(table)
    assert "Nothing was changed" in post(season, "mend_winner", result, won=seated(table)[1].pk).text
    assert result.placings.get(won=True).player == seated(table)[0]


def test_a_flat_tablets_table_plays_on_with_a_box():
    season = started(8, BOX_AND_TABLET)
    table = sitting(season).fixtures.get(online=True)
    players = seated(table)
    rounds.start_table(table)
    post(season, "steer", table, action="box")
    assert "out for the rest" in post(season, "set_working", sitting(season), station=table.station_id).text
    table.refresh_from_db()
    assert (table.is_unplayed, table.online, seated(table)) == (True, False, players)
    assert [str(each) for each in sitting(season, 1, 2).fixtures.all()] == ["Dance box"]
    post(season, "set_working", sitting(season), station=table.station_id, works="true")
    assert sitting(season, 1, 2).fixtures.count() == 2


def test_a_move_in_a_later_sitting_is_kept_and_shown():
    season = started(8, BOX_AND_TABLET)
    later = sitting(season, 1, 2)
    here, there = later.fixtures.all()
    child = seated(here)[0]
    page = Page(owner_of(season), route("round", later.pk), marker="move/")
    assert "Back to sitting 1" in page.send(player=child.pk, to=f"table:{there.number}").text
    assert child in seated(there)


def test_a_missing_table_of_a_sitting_says_which_game_it_played():
    season = started(12, BOXES)
    pair = [each.player_id for each in sitting(season).attendances.filter(fixture=None)]
    sheet = {"players": pair, "won": pair[0], "reason": "They found a box", "game": "dance/classic"}
    post(season, "missing_table", sitting(season), **sheet)
    table = sitting(season).fixtures.last()
    assert (table.game, table.result.game) == ("dance", "dance")


def test_the_front_page_offers_an_organiser_todays_round_before_one_that_was_left_open():
    season = season_of(4)
    first, second = season.rounds.all()
    Round.objects.filter(pk=first.pk).update(starts_at=timezone.now() - timedelta(days=7))
    assert rounds_to_run(owner_of(season)) == [first]
    Round.objects.filter(pk=second.pk).update(starts_at=timezone.now())
    assert rounds_to_run(owner_of(season)) == [second]
    assert f'href="{second.get_absolute_url()}"' in Page(owner_of(season), "/").html
    assert rounds_to_run(entrants(season)[0]) == []
