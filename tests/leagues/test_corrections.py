"""Every mistake in a result can be mended, and a page that is out of date undoes nothing."""

import random
from datetime import date, timedelta
from html import unescape

import pytest
from django.utils import timezone

from accounts.models import Player
from clubs.members import Refused
from games import audit
from games.models import Placing, Result, ResultChange
from games.results import noon_on, record_results, summary
from games.rules import GAMES
from leagues.actions import recording, reports, rounds, seasons, seating
from leagues.actions.recording import Line
from leagues.log import log_of, places_in_words
from leagues.models import Report
from stats.derived import catch_up
from stats.models import Tally
from tests.support.leagues import (
    entrants,
    in_order,
    owner_of,
    play_season,
    record,
    route,
    row_of,
    season_of,
    seated,
)
from tests.support.matches import move, play_on, started
from tests.support.open_page import Page
from tests.support.people import client_of
from tests.support.results import bot, crowd, played

pytestmark = pytest.mark.django_db


@pytest.fixture
def season():
    return season_of(9, round_count=1, table_size=4)


@pytest.fixture
def owner(season):
    return owner_of(season)


@pytest.fixture
def closed(season):
    """The results of a season that is over, each with its table."""
    play_season(season)
    seasons.close_season(season)
    return [fixture.result for fixture in season.rounds.get().fixtures.all()]


def free_result(season, *scores):
    lines = [
        Line(p.pk, n == 0, score) for n, (p, score) in enumerate(zip(entrants(season), scores, strict=False))
    ]
    return recording.record_table(season.club, "coco", "standard", lines, None)


def correcting(by, result):
    return Page(by, route("correct", result.pk))


def rows(result):
    return list(result.placings.all())


def players(result):
    return [placing.player for placing in result.placings.all()]


def test_an_older_form_shows_the_newer_correction_and_keeps_what_was_typed(season, owner):
    result = free_result(season, 6, 3, 2)
    first, second, third = rows(result)
    older, newer = correcting(owner, result), correcting(owner, result)
    newer.send({f"place_{first.pk}": 2, f"place_{second.pk}": 1}, reason="Wrong winner")
    as_corrected = summary(result)

    older.send({f"score_{third.pk}": 1}, reason="Miscounted")
    assert summary(result) == as_corrected
    for words in (
        "changed while your page was open",
        "Wrong winner",
        owner.name,
        "Became: 1. J001 (3), 2. J000",
    ):
        assert words in older.text
    assert (older.fields["reason"], older.fields[f"score_{third.pk}"]) == (["Miscounted"], ["1"])
    older.send()
    assert places_in_words(result) == "1. J001 (3), 2. J000 (6), 3. J002 (1)"


def test_where_both_changed_one_field_the_form_shows_both_values(season, owner):
    result = free_result(season, 6, 3)
    field = f"score_{rows(result)[1].pk}"
    older = correcting(owner, result)
    correcting(owner, result).send({field: 4}, reason="Four")
    older.send({field: 5}, reason="Five")
    assert "changed this to “4”" in older.text
    assert (older.fields[field], rows(result)[1].score) == (["5"], 4)
    older.send()
    assert rows(result)[1].score == 5


def test_an_older_form_neither_drops_an_added_player_nor_brings_back_a_removed_one(season, owner):
    result = free_result(season, 6, 3, 2)
    first, _, third = rows(result)
    older = correcting(owner, result)
    changes = {f"player_{third.pk}": 0, "player_new": entrants(season)[5].pk, "score_new": 4}
    correcting(owner, result).send(changes, reason="Another child")
    older.send({f"score_{first.pk}": 7}, reason="Seven")
    assert "Another child" in older.text
    older.send()
    assert places_in_words(result) == "1. J000 (7), 2. J005 (4), 3. J001 (3)"


def test_a_post_with_only_the_released_fields_still_corrects(season, owner):
    result = free_result(season, 6, 3)
    data = {"reason": "Turned", "game": "coco/standard", "played_on": result.played_on}
    for each in rows(result):
        data |= {
            f"player_{each.pk}": each.player_id,
            f"place_{each.pk}": each.place,
            f"score_{each.pk}": each.score,
        }
    client, address = client_of(owner), route("correct", result.pk)
    assert "Nothing was changed" in client.post(address, data).text
    client.post(address, data | {f"place_{rows(result)[0].pk}": 3})
    assert [(each.score, each.won) for each in rows(result)] == [(3, True), (6, False)]


@pytest.mark.parametrize("action", ["void", "restore"])
def test_an_older_page_neither_voids_nor_restores_unseen(season, owner, action):
    result = free_result(season, 6, 3)
    if action == "restore":
        recording.set_void(result, True, owner, "At first")
    older = Page(owner, route("result", result.pk), route(action, result.pk))
    correcting(owner, result).send({f"score_{rows(result)[1].pk}": 4}, reason="Mended instead")
    older.send(reason="It is wrong")
    assert Result.objects.get().void == (action == "restore")
    assert "changed while your page was open" in older.text
    assert older.fields["reason"] == ["It is wrong"]
    older.send()
    assert Result.objects.get().void == (action == "void")


def test_a_correction_settles_only_the_disputes_that_its_page_knew(season, owner):
    result, (a, b, *_) = free_result(season, 6, 3), entrants(season)
    reports.dispute(season.club, result, a, "I had five")
    page = correcting(owner, result)
    reports.dispute(season.club, result, b, "It was Tuesday")
    assert "I had five" in page.text
    page.send({f"score_{rows(result)[0].pk}": 5}, reason="Five")
    assert [report.status for report in Report.objects.all()] == ["accepted", "waiting"]


def test_an_older_page_does_not_dismiss_a_disputes_new_words(season, owner):
    result, child = free_result(season, 6, 3), entrants(season)[0]
    reports.dispute(season.club, result, child, "Hm")
    older = Report.objects.get()
    reports.dispute(season.club, result, child, "The other one won")
    answer = client_of(owner).post(route("decide", older.pk), {"dismiss": ""}, follow=True)
    assert "sent anew" in answer.text
    assert Report.objects.get(status="waiting").note == "The other one won"


@pytest.mark.parametrize(
    ("before", "after", "places"),
    [
        ((6, 3, 2, 1, 0), (6, 3, 2, 1, 5), "1. J000 (6), 2. J004 (5), 3. J001 (3), 4. J002 (2), 5. J003 (1)"),
        ((6, 3, 2), (2, 3, 2), "1. J001 (3), 2. J000 (2), 3. J002 (2)"),
        ((6, 3, 2), (6, 3, 3), "1. J000 (6), 2. J001 (3), 2. J002 (3)"),
        ((4, 4, 2), (4, 4, 1), "1. J000 (4), 2. J001 (4), 3. J002 (1)"),
        ((None, None, None), (6, 1, 2), "1. J000 (6), 2. J002 (2), 3. J001 (1)"),
    ],
)
def test_places_follow_corrected_scores(season, owner, before, after, places):
    result = free_result(season, *before)
    changes = {f"score_{each.pk}": score for each, score in zip(rows(result), after, strict=True)}
    page = correcting(owner, result).send(changes, reason="Recounted")
    assert places_in_words(result) == places
    assert [each.won for each in rows(result)] == [True] + [False] * (len(after) - 1)
    assert "worse place" not in page.text


def test_places_that_were_typed_stand_and_the_organiser_is_offered_the_order_by_score(season, owner):
    result = free_result(season, 6, 3, 2)
    first = rows(result)[0]
    correcting(owner, result).send({f"place_{first.pk}": 4}, reason="Peeked")
    page = correcting(owner, result).send({f"score_{first.pk}": 5}, reason="Five")
    assert places_in_words(result) == "1. J001 (3), 2. J002 (2), 3. J000 (5)"
    assert "J000 has more than J001, but a worse place" in page.text
    Page(owner, page.link("Order by score")).send(reason="Did not peek")
    assert places_in_words(result) == "1. J000 (5), 2. J001 (3), 3. J002 (2)"


def test_a_forgotten_player_is_added_and_a_wrong_one_taken_out_in_a_closed_season(season, owner):
    round_, forgotten = season.rounds.get(), entrants(season)[0]
    seating.mark_away(round_, forgotten, "no-show")
    play_season(season)
    seasons.close_season(season)
    fixture = round_.fixtures.first()
    result, size = fixture.result, fixture.result.size

    page = correcting(owner, result).send(score_new=9, reason="Came late")
    assert "Choose the player to add" in page.text
    page.send(player_new=forgotten.pk, score_new="")
    assert "Give the added player a place" in page.text
    page.send(score_new=9)
    row = row_of(season, forgotten)
    assert (row.points, row.wins, row.no_shows, Result.objects.get(pk=result.pk).size) == (12, 1, 0, size + 1)
    assert forgotten in seated(fixture)

    wrong = rows(result)[0]
    page = correcting(owner, result).send({f"player_{wrong.pk}": 0}, reason="Only watched")
    assert f"{forgotten.name} is now excused" in page.text
    assert (row_of(season, forgotten).played, forgotten in seated(fixture)) == (0, False)
    assert [(each.place, each.won) for each in rows(result)][:2] == [(1, True), (2, False)]
    assert [entry.change.reason for entry in log_of(result)] == ["Only watched", "Came late", ""]
    assert not audit.results_not_whole()


def test_the_variant_follows_a_corrected_size_and_an_impossible_one_is_refused(season, owner):
    result = recording.record_table(
        season.club, "dance", "classic", in_order(entrants(season)[:3]), None, None, "", True
    )
    correcting(owner, result).send({f"player_{rows(result)[0].pk}": 0}, reason="Two")
    assert (Result.objects.get().variant, [each.seat for each in rows(result)]) == ("duel", [0, 1])
    page = correcting(owner, result).send({f"player_{rows(result)[0].pk}": 0}, reason="One")
    assert "needs 2 to 4 players, not 1" in page.text
    assert len(rows(result)) == 2


def test_two_children_who_swapped_tables_are_swapped_back_in_one_step(season, owner, closed):
    one, other = closed[:2]
    winner, loser = rows(one)[0], rows(other)[-1]
    page = correcting(owner, one).send({f"player_{winner.pk}": loser.player_id}, reason="They swapped")
    assert f"Did {loser.player.name} and {winner.player.name} swap?" in unescape(page.text)
    assert players(one)[0] == winner.player

    page.press("agreed")
    assert (players(one)[0], players(other)[-1]) == (loser.player, winner.player)
    assert (row_of(season, loser.player).points, row_of(season, winner.player).points) == (12, 0)
    for result in (one, other):
        assert set(seated(result.fixture)) == set(players(result))
        change = log_of(result)[0].change
        assert (change.kind, change.made_by, change.reason) == ("corrected", owner, "They swapped")


def test_a_swap_with_a_table_that_has_no_result_yet_moves_the_seats(season, owner):
    first, second = season.rounds.get().fixtures.all()[:2]
    result, other = record(first), seated(second)[0]
    mine = rows(result)[0]
    correcting(owner, result).send({f"player_{mine.pk}": other.pk}, reason="Swapped").press("agreed")
    assert (other in seated(first), seated(second)[0]) == (True, mine.player)


def test_a_child_who_was_entered_at_the_wrong_table_moves_out_of_it(season, owner, closed):
    one, other = closed[:2]
    child = players(other)[0]
    page = correcting(owner, one).send(player_new=child.pk, place_new=9, reason="Sat here")
    assert f"Take {child.name} out of {other.fixture}?" in page.text
    page.press("agreed")
    assert (players(one)[-1], child in players(other), rows(other)[0].won) == (child, False, True)
    assert (row_of(season, child).played, audit.results_not_whole()) == (1, [])


def test_nobody_is_swapped_out_of_an_online_match(season, owner):
    first, second = season.rounds.get().fixtures.all()[:2]
    result = record(first)
    rounds.start_table(second)
    page = correcting(owner, result).send({f"player_{rows(result)[0].pk}": seated(second)[0].pk}, reason="Hm")
    assert "played online at another table" in page.text
    assert set(seated(first)) == set(players(result))


def test_a_guest_who_turns_out_to_be_a_member_makes_the_result_count_and_can_be_put_back(season, owner):
    (guest,), (a, b, *_) = crowd(1, Player.Kind.GUEST), entrants(season)
    result = played(a, guest, club=season.club, online=False, with_guests=True)
    field = f"player_{rows(result)[1].pk}"
    for player, with_guests in ((b, False), (guest, True)):
        correcting(owner, result).send({field: player.pk}, reason="Who it was")
        assert (players(result)[1], Result.objects.get().with_guests) == (player, with_guests)


def test_a_void_online_match_can_be_given_its_winner_and_restored(season, owner, clock):
    match = started(entrants(season)[:2], club=season.club)
    play_on(match, clock, 4)
    move(match, None, "void")
    result = Result.objects.get()
    with pytest.raises(Refused, match="no winner"):
        recording.set_void(result, False, owner, "By mistake")
    correcting(owner, result).send(winner="first", reason="Voided by mistake")
    recording.set_void(result, False, owner, "By mistake")
    assert [each.won for each in rows(result)] == [each.place == 1 for each in rows(result)]
    match.refresh_from_db()
    assert audit.faults_of(match) == []
    assert "This result was corrected later." in client_of(owner).get(f"/results/{result.pk}/").text


def test_a_clubs_new_time_zone_does_not_move_a_corrected_result_to_another_day(season, owner):
    day = date(2024, 5, 1)
    result = played(
        *entrants(season)[:2], club=season.club, at=noon_on(day, season.club) + timedelta(hours=11)
    )
    type(season.club).objects.update(time_zone="Asia/Tokyo")
    recording.set_void(result, True, owner, "Unfinished")
    assert Result.objects.get().played_on == day


def any_result(luck, club, pool):
    """Whatever an import or an online match can leave behind."""
    game = luck.choice(sorted(GAMES))
    variant = luck.choice(list(GAMES[game].variants.values()))
    table = luck.sample(pool, luck.choice(variant.players))
    ranks = [luck.randrange(len(table)) for _ in table]
    has_winner, most = luck.random() < 0.7, luck.choice([0, 6, 999])
    placings = []
    for player, rank in zip(table, ranks, strict=True):
        place = 1 + sum(other < rank for other in ranks)
        placings.append(
            Placing(
                player=player,
                place=place,
                score=luck.choice([None, most, luck.randint(0, most), luck.randint(0, most)]),
                won=has_winner and place == 1 and luck.random() < 0.8,
                abandoned=luck.random() < 0.3,
            )
        )
    day = luck.choice([date(1980, 1, 1), date(2024, 2, 29), timezone.localdate(), date(2099, 12, 31)])
    result = Result(
        club=club,
        game=game,
        variant=variant.key,
        played_at=noon_on(day, club),
        online=luck.random() < 0.4,
        void=luck.random() < 0.3,
    )
    record_results([(result, placings)])
    return result


def test_the_form_accepts_whatever_the_site_can_store_and_changes_nothing_else(season, owner):
    club, members = season.club, entrants(season)
    club.memberships.filter(player__in=members[:3]).update(left_at=timezone.now())
    Player.objects.filter(pk__in=[members[0].pk, members[1].pk]).update(kind="deleted", name="Deleted player")
    pool = [*members[:6], bot(), *crowd(2, Player.Kind.GUEST), *crowd(1)]
    for seed in range(40):
        luck = random.Random(seed)
        result = any_result(luck, club, pool)
        expected, page = summary(result), correcting(owner, result)
        assert "Nothing was changed" in page.send(reason="Look").text, seed

        at = luck.randrange(result.size)
        expected["placings"][at]["score"] = score = None if rows(result)[at].score is not None else 0
        if score is None or any(each["score"] is None for each in expected["placings"]):
            page.send({f"score_{rows(result)[at].pk}": "" if score is None else score})
            result.refresh_from_db()
            assert summary(result) == expected, seed

        last = rows(result)[-1]
        changes = {f"place_{each.pk}": 1 if each == last else each.place + 1 for each in rows(result)}
        correcting(owner, result).send(changes, winner="first", reason="Turned")
        assert [each for each in rows(result) if each.won] == [last], seed
        assert ResultChange.objects.filter(result=result, reason="Turned").exists(), seed


def test_a_friendly_mark_is_corrected_both_ways_and_ratings_and_an_open_season_follow():
    season = season_of(3, format="open")
    result, owner, winner = free_result(season, 6, 2, 1), owner_of(season), entrants(season)[0]

    def counted():
        catch_up()
        rated = Tally.objects.filter(player=winner, rated_matches=1).exists()
        return rated, row_of(season, winner).wins

    assert counted() == (True, 1)
    older = correcting(owner, result)
    assert "· friendly" in correcting(owner, result).send(counts_as="friendly", reason="A lesson").text
    assert counted() == (False, 0)
    assert log_of(result)[0].differences == [("rated", "friendly")]
    older.send({f"score_{rows(result)[0].pk}": "7"}, reason="Miscounted").send()
    assert (rows(result)[0].score, counted()) == (7, (False, 0))
    correcting(owner, result).send(counts_as="rated", reason="That was the other match")
    assert counted() == (True, 1)
