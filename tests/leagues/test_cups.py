from datetime import date

import pytest
from django.urls import reverse

from clubs.members import Refused, leave
from leagues.actions import corrections, evenings, rounds, seasons, seating, term
from leagues.actions.recording import Line, record_fixture
from leagues.audit import faults_of_cups
from leagues.cups.bracket import bracket_of
from leagues.cups.making import create_cup
from leagues.models import Cup, Holiday, League
from leagues.planning.cup import plan_cup
from leagues.standings import standings
from leagues.titles import leaders
from stats.derived import catch_up
from tests.support.evenings import STATIONS, record_all, room_of
from tests.support.leagues import accounts, entrants, in_order, owner_of, record, seated
from tests.support.people import club_with

pytestmark = pytest.mark.django_db


def club_of(count, stations=STATIONS):
    owner, players = accounts(1, "owner")[0], accounts(count)
    club = club_with(owner, *players, slug="jungle")
    if stations:
        room_of(club, stations)
    return club, owner, players


def cup_of(count=13, stations=STATIONS, table_size=4, **rules):
    """P000 is the best seed, and `record` lets the better seed win."""
    club, _owner, players = club_of(count, stations)
    games = ["coco/standard", "dance/classic"]
    return create_cup(club, "Cup", games, players, Cup(**rules), table_size=table_size)


def ahead(season):
    return season.rounds.filter(status="planned").first()


def start(season):
    """As if every table were a real one."""
    sitting = ahead(season)
    sitting.fixtures.update(station=None, online=False)
    for earlier in season.rounds.filter(status="begun"):
        rounds.finish(earlier)
    rounds.begin(sitting)
    return sitting


def play_out(season):
    while ahead(season):
        record_all(start(season))


def names(spots):
    return sorted(int(spot.player.name[1:]) for spot in spots if spot.player)


def still_in(season, stage):
    return names(bracket_of(season).stages[stage - 1].spots)


def seated_in(sitting):
    return sorted(int(player.name[1:]) for table in sitting.fixtures.all() for player in seated(table))


def reverse_result(fixture):
    placings = list(fixture.outcome.placings.all())
    lines = [corrections.Correction(p.pk, p.player_id, len(placings) + 1 - p.place, None) for p in placings]
    corrections.correct(fixture.outcome, lines, None, "Upside down")


def posted(client, club, **changes):
    address = reverse("new_cup", args=[club.slug])
    form = client.get(address).context["form"]
    data = {field.name: field.value() for field in form if field.value() not in (None, False)}
    return client.post(address, {"seeding": "lot", "preset": "normal", **data, **changes}, follow=True)


def test_a_cup_of_13_reaches_its_podium_through_the_pages(client):
    club, owner, players = club_of(13, [("Coco box", "coco", 6), ("Dance box", "dance", 4)])
    client.force_login(owner.user)
    page = posted(client, club)
    season = page.context["season"]
    assert "At a tie, the better seed does." in page.text
    assert "17:40 · 6 sittings" in page.text  # four tables in each stage, at two boxes

    evening = reverse("leagues:evening", args=[club.slug, season.pk, 1])
    while sitting := ahead(season):
        client.post(reverse("leagues:start_round", args=[club.slug, sitting.pk]))
        for table in sitting.fixtures.all():
            order = sorted(player.pk for player in seated(table))
            scores = {f"score_{pk}": 8 - index for index, pk in enumerate(order)}
            address = reverse("leagues:record_fixture", args=[club.slug, table.pk])
            client.post(address, {"players": order, "won": order[0], **scores})
        assert sitting.fixtures.exists()
        assert not sitting.fixtures.unplayed().exists()
        assert ("Through: " in client.get(evening).text) == (sitting.sitting <= 3)

    client.post(reverse("leagues:end_evening", args=[club.slug, season.rounds.last().pk]))
    page = client.get(season.get_absolute_url())
    assert [row.player for row in page.context["podium"]][:2] == players[:2]
    assert [row.rank for row in page.context["podium"]] == [1, 2, 3]
    assert "wins the consolation cup" in page.text
    assert {row.played for row in standings(season)} == {3}
    certificates = client.get(reverse("leagues:certificates", args=[club.slug, season.pk]))
    assert certificates.context["champions"] == {players[0].pk}
    assert certificates.text.count("Winner of the consolation cup") == 1
    assert faults_of_cups() == []
    last = client.get(f"/api/v1/seasons/{season.pk}/rounds").json()["rounds"][-1]["tables"]
    assert [(table["stage"], table["consolation"]) for table in last] == [(3, True), (3, False)]


@pytest.mark.parametrize(
    ("count", "size", "advance"), [(2, 4, 2), (5, 4, 2), (7, 2, 1), (10, 3, 2), (19, 8, 3)]
)
def test_when_the_better_seed_always_wins_the_cup_is_its_preview(count, size, advance):
    season = cup_of(count, [], size, advance=advance)
    play_out(season)
    played = [[names(table.spots) for table in stage.tables] for stage in bracket_of(season).stages]
    assert played == [[sorted(table) for table in each.tables] for each in plan_cup(count, size, advance)]
    assert [row.player.name for row in leaders(standings(season))] == ["P000"]


@pytest.mark.parametrize(
    ("stations", "changes", "cause"),
    [
        (STATIONS, {"table_size": 3, "advance": 3}, "This cup cannot end"),
        (STATIONS, {"table_size": 8, "advance": 4}, "No station in the room seats"),
        ([], {"table_size": 8, "advance": 4, "games": "dance/classic"}, "games do not seat"),
        (STATIONS[:1], {"table_size": 2, "advance": 1}, "Play it over several weeks"),
        ([], {"players": []}, "Tick 2 to 200 players"),
    ],
)
def test_a_cup_that_cannot_be_played_says_why_and_stores_nothing(client, stations, changes, cause):
    club, owner, _players = club_of(13, stations)
    client.force_login(owner.user)
    assert cause in posted(client, club, **changes).text
    assert not League.objects.exists()


@pytest.mark.parametrize("by_rating", [False, True])
def test_seeding_by_the_standings_or_by_rating(client, by_rating):
    club, owner, players = club_of(4, [])
    league = club.leagues.create(name="Friday", rotation=["coco/standard"])
    last = seasons.create_season(league, players, in_process=True, round_count=1)
    record_fixture(last.rounds.get().fixtures.get(), in_order(players[::-1]), None)
    catch_up()
    client.force_login(owner.user)
    season = posted(client, club, seeding="rating" if by_rating else last.pk).context["season"]
    assert [entry.player for entry in season.entries.order_by("seed")] == players[::-1]


def test_over_several_weeks_each_stage_has_its_evening():
    season = cup_of(weekly=True, stations=STATIONS[:2])
    assert list(season.rounds.values_list("number", flat=True)) == [11, 12, 21, 22, 31, 32]
    with pytest.raises(Refused, match="drawn once the stage before"):
        evenings.start_sitting(season.rounds.get(number=21))
    for evening in (1, 2, 3):
        for sitting in season.rounds.filter(evening=evening):
            evenings.start_sitting(sitting)
            record_all(sitting)
        evenings.end_evening(season, evening)
    assert season.closed_at
    assert (season.planned_end - season.starts_on).days == 14


def test_a_tie_at_the_cut_goes_to_the_better_seed_and_says_so():
    season = cup_of(8)
    table = start(season).fixtures.first()
    best, second, third, worst = seated(table)
    record_fixture(table, [Line(each.pk, each == worst) for each in seated(table)], None)
    lines = bracket_of(season).stages[0].tables[0].lines
    assert [(spot.player, spot.goes_on) for spot in lines] == [
        (worst, True),
        (best, True),
        (second, False),
        (third, False),
    ]
    assert [spot.note for spot in lines[:3]] == ["", "seed 1", "seed 4"]
    assert bracket_of(season).stages[0].tables[0].note == "A tie, so the better seed goes through."


def test_a_no_show_is_out_and_whoever_is_left_alone_goes_through():
    season = cup_of(4, table_size=2, advance=1, consolation=False)
    evenings.change_attendance(season, 1, [], [entrants(season)[0].pk])
    assert seated_in(ahead(season)) == [1, 2]
    record_all(start(season))
    assert seated_in(ahead(season)) == [1, 3]


def test_a_latecomer_gets_only_their_own_seat():
    season = cup_of(8)
    late = entrants(season)[1]
    evenings.change_attendance(season, 1, [], [entrants(season)[0].pk, late.pk])
    sitting = start(season)
    evenings.change_attendance(season, 1, [late.pk], [])
    assert [late in seated(table) for table in sitting.fixtures.all()] == [False, True]
    with pytest.raises(Refused, match="the draw decides"):
        evenings.move(sitting, late, sitting.fixtures.first())


def test_the_next_at_the_table_takes_the_place_of_one_who_withdraws():
    season = cup_of(8, consolation=False)
    record_all(start(season))
    seasons.change_entrants(season, {entrants(season)[0].pk: None})
    assert seated_in(ahead(season)) == [1, 2, 3, 4]


def test_a_correction_changes_the_next_stage_only_until_that_begins():
    season = cup_of(8, consolation=False)
    heats = start(season)
    record_all(heats)
    reverse_result(heats.fixtures.first())
    assert seated_in(ahead(season)) == [1, 2, 4, 7]
    start(season)
    reverse_result(heats.fixtures.last())
    assert still_in(season, 2) == [1, 2, 4, 7]
    assert [table.note[:9] for table in bracket_of(season).stages[0].tables] == ["", "Corrected"]


def test_tables_that_lose_their_station_or_their_evening_are_played_later():
    season = cup_of(8, STATIONS[:2], consolation=False)
    first = ahead(season)
    evenings.start_sitting(first)
    evenings.set_working(season, 1, first.fixtures.last().station, works=False)
    assert seated_in(ahead(season)) == [1, 2, 5, 6]
    record(first.fixtures.get())
    evenings.end_evening(season, 1)
    assert (ahead(season).evening, seated_in(ahead(season))) == (2, [1, 2, 5, 6])
    play_out(season)
    assert still_in(season, 2) == [0, 1, 2, 3]


def test_a_table_that_is_called_off_is_a_tie_and_the_evenings_page_seats_what_follows(client):
    season = cup_of(8, consolation=False)
    for table in start(season).fixtures.all():
        rounds.call_off(table)
    client.force_login(owner_of(season).user)
    assert "No result, so all are level." in client.get(season.get_absolute_url()).text
    client.get(ahead(season).get_absolute_url())
    assert seated_in(ahead(season)) == [0, 1, 2, 3]


def test_a_cup_that_is_ended_early_has_no_champion():
    season = cup_of(8)
    record_all(start(season))
    seasons.close_season(season)
    assert [row.rank for row in standings(season)] == [None] * 4 + [5, 5, 7, 7]
    seasons.reopen_season(season)
    assert seated_in(ahead(season)) == list(range(8))


def test_a_new_player_is_drawn_in_before_the_start_and_later_joins_the_consolation_cup():
    club, _owner, (*players, early, late) = club_of(9)
    season = create_cup(club, "Cup", ["coco/standard"], players, Cup())
    seasons.change_entrants(season, {early.pk: 1})
    heats = start(season)
    assert seated_in(heats) == list(range(8))
    seasons.change_entrants(season, {late.pk: 1})
    record_all(heats)
    assert (still_in(season, 2), seated_in(ahead(season))) == ([0, 1, 2, 3], list(range(9)))


def test_verify_finds_a_broken_draw():
    season = cup_of(8, consolation=False)
    record_all(start(season))
    season.cup.heats.filter(stage=2, kind="main").update(seeds=[1, 1, 2, 99])
    assert faults_of_cups() == [
        f"Cup {season.pk}: stage 2 has a player twice",
        f"Cup {season.pk}: stage 2 has a player who was out",
    ]


def test_an_afternoon_s_cup_keeps_its_day_in_the_holidays_and_a_weekly_one_does_not():
    club, _owner, players = club_of(4)
    day = date(2088, 12, 28)
    term.skip_the_turn_of_the_year(club)
    cups = [
        create_cup(club, f"Cup {weekly}", ["coco/standard"], players, Cup(weekly=weekly), starts_on=day)
        for weekly in (False, True)
    ]
    term.add_holiday(Holiday(club=club, first_day=day, last_day=day))
    assert [ahead(each).starts_at.date() for each in cups] == [day, date(2089, 1, 4)]


def test_a_finalist_who_comes_after_the_start_gets_the_final_that_evening():
    season = cup_of(2, table_size=2, advance=1)
    late = entrants(season)[0]
    seating.change_attendance(ahead(season), [], [late.pk])
    seating.change_attendance(start(season), [late.pk], [])
    assert (ahead(season).evening, seated_in(ahead(season))) == (1, [0, 1])


def test_a_champion_whose_opponent_left_the_club_stays_one_when_the_cup_is_closed():
    season = cup_of(2, table_size=2, advance=1)
    leaver, champion = entrants(season)
    leave(season.club.memberships.get(player=leaver))
    seasons.close_season(season)
    assert [row.player for row in standings(season) if row.rank == 1] == [champion]
