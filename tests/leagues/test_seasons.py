from collections import Counter
from datetime import UTC, date, timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from django.utils import translation

from accounts.models import Player
from clubs.members import Refused
from clubs.models import Club, Membership
from games.models import Result
from leagues.actions import merging, recording, rounds, schedule, seasons, seating
from leagues.actions.recording import Correction
from leagues.forms.seasons import NewLeagueForm
from leagues.models import Attendance, League, Season
from leagues.standings import results_of, seasons_counting, standings, standings_of
from leagues.titles import all_time, leaders
from tests.support.leagues import (
    accounts,
    entrants,
    in_order,
    owner_of,
    play_round,
    play_season,
    record,
    row_of,
    season_of,
    seated,
)
from tests.support.people import client_of, club_with

pytestmark = pytest.mark.django_db


def champions(season):
    return [row.player for row in leaders(standings(season))]


def tables_of(round_):
    return [seated(fixture) for fixture in round_.fixtures.all()]


def defaults_of(form):
    return {field.name: field.value() for field in form if field.value() is not None}


@pytest.fixture
def new_league():
    owner = accounts(1, "owner")[0]
    club_with(owner, *accounts(30))
    client, address = client_of(owner), reverse("leagues:new_league", args=["jungle"])
    defaults = defaults_of(client.get(address).context["form"])
    return lambda **changes: client.post(address, defaults | changes)


def test_the_defaults_alone_make_a_season_for_thirty(new_league):
    response = new_league(skip_new_year="")  # or the dates would depend on today
    season = Season.objects.get()
    assert response.url == season.get_absolute_url()
    assert (season.name, season.entries.count(), season.rounds.count()) == ("Season 1", 30, 8)
    assert season.ends_on - season.starts_on == timedelta(weeks=7)
    assert sorted(map(len, tables_of(season.rounds.last()))) == [3, 3] + [4] * 6


def test_a_wrong_setting_is_named_and_nothing_is_stored(new_league):
    for changes, field in [
        ({"games": ["dance/classic"], "table_size": 5}, "table_size"),
        ({"games": []}, "games"),
        ({"players": []}, "players"),
        ({"scoring": "places"}, "place_points"),
        ({"scoring": "places", "place_points": "3 two"}, "place_points"),
        ({"round_count": 0}, "round_count"),
        ({"starts_on": "9999-12-31"}, "starts_on"),
        ({"format": "open", "ends_on": "2001-01-01"}, "ends_on"),
        ({"divisions": 3, "max_tables": 2}, "max_tables"),
    ]:
        assert list(new_league(**changes).context["form"].errors) == [field]
    assert not League.objects.exists()


@pytest.mark.parametrize(
    ("language", "typed", "stored"),
    [
        ("en-gb", "5,3,1", "5 3 1"),
        ("en-gb", "5,3, 1.5;0", "5 3 1.5 0"),
        ("en-gb", "5 3 1,5", None),
        ("de", "5 3 1,5", "5 3 1.5"),
        ("fr", "5; 2,25; -0,5", "5 2.25 -0.5"),
        ("nl", "5, 3,5, 1.5", "5 3.5 1.5"),
        ("nl", "5,3,1", "5 3 1"),
        ("nl", "1,5", None),
        ("de", "5,3,1,5", None),
        ("de", "", ""),
    ],
)
def test_a_decimal_comma_never_makes_two_places(language, typed, stored):
    with translation.override(language):
        form = NewLeagueForm(club_with(*accounts(1)), {"place_points": typed})
        assert ("place_points" in form.errors) == (stored is None)
    assert form.cleaned_data.get("place_points") == stored


def test_an_open_season_ranks_by_the_best_results_unless_told_otherwise(new_league):
    new_league(format="open")
    assert "already" in new_league(format="open").text  # a second tap makes no second league
    assert Season.objects.get().ranking == "best"


def test_a_planner_that_gives_up_leaves_a_season_that_can_be_planned_later(new_league, monkeypatch):
    monkeypatch.setattr("leagues.planning.background.TIMEOUT_SECONDS", 0)
    assert new_league(round_count=1).status_code == 302
    season = Season.objects.get()
    assert not tables_of(season.rounds.get())
    seasons.set_entrants(season, dict(season.entries.values_list("player", "division")), in_process=True)
    assert len(tables_of(season.rounds.get())) == 8


def test_seven_players_at_tables_of_two_have_one_bye_each():
    season = season_of(7, table_size=2, round_count=7)
    assert [row.points for row in standings(season)] == [0] * 7  # a bye counts once its round has begun
    assert schedule.plan_quality(season)[1].repeats == 0
    play_season(season)
    assert [(row.byes, row.played) for row in standings(season)] == [(1, 6)] * 7
    assert [row.points for row in standings(season)] == [6 + 12 * wins for wins in range(6, -1, -1)]


def test_a_rotation_takes_its_games_in_turn_and_keeps_the_hour_over_summer_time():
    season = season_of(4, ["coco/expert", "dance/classic"], round_count=3, starts_on=date(2027, 3, 20))
    assert [each.variant for each in season.rounds.all()] == ["expert", "classic", "expert"]
    season.club.time_zone = "Europe/Berlin"
    assert [schedule.new_round(season, n).starts_at.astimezone(UTC).hour for n in (1, 3)] == [15, 14]


def test_swiss_seats_the_winners_together_once_the_round_is_closed():
    season = season_of(8, format="swiss", table_size=2)
    first, second = season.rounds.all()
    assert not tables_of(second)
    with pytest.raises(Refused, match="close the round before"):
        rounds.start_round(second)
    play_round(first)
    points = [{row_of(season, player).points for player in table} for table in tables_of(second)]
    assert points == [{12}, {12}, {0}, {0}]


def test_an_open_season_counts_the_clubs_matches_in_its_dates_and_games():
    season = season_of(3, ["dance/classic"], format="open", ranking="best", counted=2)
    a, b, _ = entrants(season)

    def duel(game="dance", variant="classic", day=None):
        return recording.record_table(season.club, game, variant, in_order([a, b]), None, day)

    counted = [duel(), duel(), duel()]
    others = [duel("coco", "standard"), duel(variant="classic-beginner"), duel(day=date(2019, 1, 1)), duel()]
    Result.objects.filter(pk=others[-1].pk).update(with_bots=True)
    assert (row_of(season, a).played, row_of(season, a).points) == (3, 24)
    assert set(results_of(season)) == set(counted)
    seasons.close_season(season)
    duel()
    assert row_of(season, a).played == 3
    belongs = seasons_counting(list(Result.objects.all()))
    assert {pk for pk, found in belongs.items() if found == [season]} == {result.pk for result in counted}


@pytest.mark.parametrize("format_", ["mixer", "swiss", "open"])
def test_a_final_of_the_top_players_decides_the_title(format_):
    season = season_of(4, format=format_, final_size=2, round_count=1)
    a, b, *_ = players = entrants(season)
    if format_ == "open":
        recording.record_table(season.club, "coco", "standard", in_order(players), None)
        seasons.add_final(season)
    else:
        play_round(season.rounds.get())
    final = season.rounds.get(is_final=True)
    assert tables_of(final) == [[a, b]]
    result = recording.record_fixture(final.fixtures.get(), in_order([b, a]), None)
    seasons.close_season(season)
    assert champions(season) == [b]
    assert [row.points for row in standings(season)] == [8, 12, 4, 0]
    assert result in results_of(season)


def test_the_next_season_promotes_relegates_and_is_made_once():
    season = season_of(9, divisions=2, moving=1, table_size=5, round_count=1, pace="relaxed")
    players = entrants(season)
    assert [len(table) for table in tables_of(season.rounds.get())] == [5, 4]
    with pytest.raises(Refused, match="Close this season"):
        seasons.next_season(season)
    play_season(season)
    seasons.close_season(season)
    Membership.objects.filter(player=players[-1]).update(left_at=season.closed_at)

    following = seasons.next_season(season, in_process=True)
    assert [entry.division for entry in following.entries.order_by("player")] == [1, 1, 1, 1, 2, 1, 2, 2]
    assert (following.name, following.pace) == ("Season 2", "relaxed")
    assert following.starts_on == season.starts_on + timedelta(weeks=1)
    assert seasons.next_season(season) == following


def test_capped_tables_are_shared_among_the_divisions():
    round_ = season_of(12, divisions=2, table_size=2, max_tables=4).rounds.first()
    assert Counter(round_.fixtures.values_list("division", flat=True)) == {1: 2, 2: 2}
    assert round_.attendances.filter(status="bye").count() == 4


def test_new_settings_and_entrants_touch_only_rounds_that_have_not_begun():
    season = season_of(4)
    first = season.rounds.first()
    play_round(first)
    played, leaver = tables_of(first), entrants(season)[0]
    client, address = client_of(owner_of(season)), season.get_absolute_url()
    form = client.get(address + "settings/").context["form"]
    client.post(
        address + "settings/", defaults_of(form) | {"round_count": 3, "table_size": 2, "place": "online"}
    )
    staying = [*entrants(season)[1:], owner_of(season)]
    client.post(address + "players/", {f"player_{player.pk}": "on" for player in staying})

    assert tables_of(first) == played
    last = season.rounds.get(number=3)
    assert [fixture.online for fixture in last.fixtures.all()] == [True, True]
    assert {player for table in tables_of(last) for player in table} == set(staying)
    assert (row_of(season, leaver).points, row_of(season, leaver).rank) == (12, None)


def test_closing_needs_every_begun_table_and_drops_the_rest():
    season = season_of(8)
    first = season.rounds.first()
    record(first.fixtures.first())
    with pytest.raises(Refused, match="Table 2 has no result"):
        seasons.close_season(season)
    with pytest.raises(Refused, match="Close it instead"):
        seasons.delete_season(season)
    record(first.fixtures.last())
    seasons.close_season(season)
    assert list(season.rounds.values_list("status", flat=True)) == ["closed"]
    with pytest.raises(Refused, match="season is closed"):
        seasons.set_entrants(season, {})
    seasons.reopen_season(season, in_process=True)
    assert len(tables_of(season.rounds.get(status="planned"))) == 2


def test_an_adjustment_needs_a_reason_and_shows_it():
    season = season_of(2)
    player, client = entrants(season)[0], client_of(owner_of(season))
    address = season.get_absolute_url()
    client.post(address + "adjust/", {"player": player.pk, "points": "-1.5"})
    client.post(address + "adjust/", {"player": player.pk, "points": "-1.5", "reason": "Peeked"})
    assert row_of(season, player).points == -1.5
    assert "Peeked" in client.get(f"{address}players/{player.pk}/").text


def test_the_page_shows_what_separated_two_level_players_and_the_matches_behind_it():
    season = season_of(4, format="open")
    a, b, x, y = entrants(season)
    tables = [[b, a], [a, x], [y, b], [y, x]]
    met, *_ = (recording.record_table(season.club, "coco", "standard", in_order(t), None) for t in tables)
    client, address = client_of(a), season.get_absolute_url()
    link = f"{address}players/{b.pk}/?show=head-to-head"
    page = client.get(address).text
    assert f'<a href="{link}" class="decided" title="decided the tie">+1</a>' in page
    assert page.count('title="decided the tie"') == 2
    assert [result for _, result in client.get(link).context["matches"]] == [met]
    opponents = client.get(link.replace("head-to-head", "opponents")).context["opponents"]
    assert opponents == [(a, 1, 6), (y, 1, 12)]


@pytest.fixture
def closed():
    season = season_of(3, round_count=1)
    play_season(season)
    seasons.close_season(season)
    return season


def test_a_correction_after_the_close_moves_the_title_and_is_logged(closed):
    a, b, c = entrants(closed)
    result, owner = Result.objects.get(), owner_of(closed)
    places = {a.pk: 2, b.pk: 1, c.pk: 5}
    corrections = [Correction(p.pk, p.player_id, places[p.player_id], None) for p in result.placings.all()]
    recording.correct(result, corrections, owner, "Misheard")
    assert champions(closed) == [b]
    careers = all_time([closed], standings_of([closed]))
    assert [(each.player, each.titles) for each in careers] == [(b, 1), (a, 0), (c, 0)]
    [entry, _] = client_of(c).get(reverse("leagues:result", args=["jungle", result.pk])).context["log"]
    assert (entry.change.made_by, entry.change.reason, entry.change.pending) == (owner, "Misheard", True)
    assert entry.differences == [("1. J000 (8), 2. J001 (7), 3. J002 (6)", "1. J001, 2. J000, 3. J002")]


def test_a_deleted_champion_keeps_the_title_until_it_is_voided_and_breaks_no_page(closed):
    a, *_ = entrants(closed)
    client, address = client_of(owner_of(closed)), closed.get_absolute_url()
    pages = [
        address,
        address + "certificates/",
        f"{address}players/{a.pk}/",
        closed.league.get_absolute_url(),
    ]
    Player.objects.filter(pk=a.pk).update(kind="deleted", user=None)
    assert champions(closed) == [a]
    assert [client.get(page).status_code for page in pages] == [200] * 4
    recording.set_void(Result.objects.get(), True, None, "Wrong game")
    assert champions(closed) == []
    assert [client.get(page).status_code for page in pages] == [200] * 4
    recording.set_void(Result.objects.get(), False, None, "It was right")
    assert champions(closed) == [a]


def test_merging_keeps_one_entry_and_the_seat_that_was_played():
    season = season_of(4)
    first, (twin, kept, *_) = season.rounds.first(), entrants(season)
    seating.mark_away(first, kept, "no-show")
    record(first.fixtures.get())
    seasons.adjust(season, twin, 2, "Helped", None)
    merging.move_player(twin, kept, Club.objects.create(slug="other"))
    assert season.entries.count() == 4
    merging.move_player(twin, kept, season.club)
    assert season.entries.count() == 3
    assert not Attendance.objects.filter(player=twin).exists()
    assert kept in seated(first.fixtures.get())
    assert (row_of(season, kept).adjustment, row_of(season, kept).no_shows) == (2, 0)


def test_pages_take_as_many_queries_for_a_large_season_as_for_a_small_one():
    def counts(season):
        play_round(season.rounds.first())
        client, address = client_of(owner_of(season)), season.get_absolute_url()
        pages = [address + each for each in ("", "plan/", "projector/", f"players/{entrants(season)[0].pk}/")]
        pages += [each.get_absolute_url() for each in (season.league, *season.rounds.all()[:2])]
        for page in (*pages, reverse("leagues:results", args=[season.club.slug])):
            with CaptureQueriesContext(connection) as queries:
                assert client.get(page).status_code == 200
            yield len(queries)

    assert list(counts(season_of(4))) == list(counts(season_of(16, slug="large", round_count=4)))
