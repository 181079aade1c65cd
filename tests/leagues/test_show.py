from datetime import timedelta
from fractions import Fraction

import pytest
from django.db import connection
from django.template.loader import render_to_string
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from games.models import Result
from leagues.actions import evenings, recording, rounds, seasons
from leagues.show import MOST_FACES, show_of
from leagues.standings import standings
from tests.leagues.test_cups import cup_of, play_out, start
from tests.support.evenings import STATIONS, evenings_of, record_all, sitting
from tests.support.leagues import in_order, owner_of, play_round, play_season, record, season_of, seated
from tests.support.people import client_of, person
from tests.support.tokens import without_tokens

pytestmark = pytest.mark.django_db
BOXES = STATIONS[:2]


def kinds(season, **how):
    season.refresh_from_db()
    return [slide.kind for slide in show_of(season, **how).slides]


def steps(slide):
    return {place: {face.player for face in faces} for place, faces in slide.content["steps"]}


def page_of(season):
    return client_of(owner_of(season)).get(season.get_absolute_url() + "projector/").content.decode()


def begin(season, evening=1, number=1):
    evenings.start_sitting(sitting(season, evening, number), in_process=True)
    return sitting(season, evening, number)


def test_it_follows_a_term_from_the_first_tables_to_the_champions():
    season = evenings_of(12, BOXES, sittings=2)
    assert kinds(season) == ["tables"]
    first = begin(season)
    record(first.fixtures.first())
    assert kinds(season) == ["tables"]
    assert show_of(season).timed == first
    record_all(first)
    assert kinds(season) == ["tables", "tables", "standings"]
    assert show_of(season).timed is None
    record_all(begin(season, 1, 2))
    assert kinds(season) == ["tables"]

    evenings.end_evening(season, 1, in_process=True)
    assert kinds(season) == ["podium", "standings"]
    assert show_of(season).later == sitting(season, 2)
    season.rounds.filter(evening=2).update(starts_at=timezone.now())
    assert kinds(season) == ["podium", "standings", "tables"]
    Result.objects.update(played_at=timezone.now() - timedelta(days=7))
    assert kinds(season) == ["tables", "standings"]

    evenings.end_evening(season, 2, in_process=True)
    seasons.close_season(season)
    assert kinds(season) == ["podium", "standings"]
    assert steps(show_of(season).slides[0])[1] == {row.player for row in standings(season) if row.rank == 1}


def test_those_who_wait_see_where_they_play_next():
    season = evenings_of(12, BOXES, sittings=2)
    begin(season)
    waiting = show_of(season).slides[0].content["waiting"]
    assert len(waiting) == 2
    assert all(face.player in seated(face.goes_to) and face.goes_to.round.sitting == 2 for face in waiting)
    assert "Waiting" in page_of(season)
    assert "bye" not in without_tokens(page_of(season)).lower()


def test_an_evenings_podium_is_by_its_own_mean_and_equals_share_a_step():
    season = evenings_of(4, STATIONS[:1], sittings=2)
    a, b, c, d = seated(sitting(season).fixtures.get())
    for evening, orders in enumerate([[(d, c, b, a)] * 2, [(a, b, c, d), (b, a, c, d)]], 1):
        for number, order in enumerate(orders, 1):
            recording.record_fixture(begin(season, evening, number).fixtures.get(), in_order(order), None)
        evenings.end_evening(season, evening, in_process=True)
    assert steps(show_of(season).slides[0]) == {1: {a, b}, 3: {c}}


@pytest.mark.parametrize(("mean", "words"), [("1", "1 point"), ("1.001", "1 point"), ("1.5", "1.5 points")])
def test_a_mean_that_shows_as_one_is_a_singular(mean, words):
    steps = [(1, [{"player": person(), "points": Fraction(mean)}])]
    assert f">{words} a match<" in render_to_string(
        "leagues/projector/podium.html", {"content": {"steps": steps}}
    )


def test_a_season_of_one_sitting_has_no_clock_and_keeps_its_standings_in_turn():
    season = season_of(9, max_tables=2, divisions=1)
    first = season.rounds.first()
    record(first.fixtures.first())
    assert kinds(season) == ["tables", "standings"]
    assert show_of(season).timed is None
    assert "Bye" in page_of(season)
    play_round(season.rounds.first())
    assert kinds(season)[0] == "podium"
    assert all(row.rank <= 3 for row in show_of(season, only_leaders=True).slides[1].content["rows"])


def test_each_division_has_a_podium_and_the_top_one_comes_last():
    season = season_of(8, divisions=2, round_count=1)
    play_season(season)
    seasons.close_season(season)
    season.refresh_from_db()
    assert [slide.key for slide in show_of(season).slides[:2]] == ["season-2", "season-1"]


def test_a_cup_has_its_bracket_and_ends_on_its_podium():
    season = cup_of(13)
    assert kinds(season) == ["tables", "bracket"]
    record_all(start(season))
    assert "Semi-final" in page_of(season)
    play_out(season)
    podium = show_of(season).slides[0]
    assert [[face.player.name for face in faces] for _, faces in podium.content["steps"]] == [
        ["P000"],
        ["P001"],
        ["P002"],
    ]


def test_a_crowd_takes_turns_and_costs_no_more_queries():
    def queries(season):
        rounds.begin(sitting(season))
        record(sitting(season).fixtures.first())
        with CaptureQueriesContext(connection) as made:
            page_of(season)
        return len(made)

    boxes = [(f"Box {n}", ("coco", "dance")[n % 2], 4) for n in range(30)]
    small = evenings_of(10, boxes[:2], round_count=1, sittings=2)
    large = evenings_of(200, boxes, slug="large", round_count=1, sittings=2)
    assert queries(small) == queries(large)
    pages = [
        [
            *slide.content.get("waiting", []),
            *(f for _, faces in slide.content.get("tables", []) for f in faces),
        ]
        for slide in show_of(large).slides
    ]
    assert max(map(len, pages)) <= MOST_FACES
    assert len({face.player for page in pages for face in page}) == 200
