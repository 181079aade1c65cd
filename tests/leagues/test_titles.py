"""A title, once won, stays won."""

from importlib import import_module

import pytest
from django.apps import apps
from django.urls import reverse

from clubs import members
from games.models import ResultChange
from games.results import changing
from home.people.deleting import delete_person
from leagues.actions.seasons import close_season, reopen_season
from leagues.files.exports import standings_rows
from leagues.standings import standings
from leagues.titles import leaders
from stats.boards import Board, page_of
from stats.derived import catch_up
from tests.support.people import client_of, club_with, people
from tests.support.results import day, open_season, played

pytestmark = pytest.mark.django_db


class Cup:
    def __init__(self):
        self.owner, self.first, self.second, self.third = people(4)
        self.players = [self.first, self.second, self.third]
        self.club = club_with(self.owner, *self.players, is_public=True)
        self.season = open_season(self.club, self.players)
        self.result = played(*self.players, club=self.club, at=day(1))
        catch_up()

    def ranks(self):
        return {row.player_id: row.rank for row in standings(self.season)}

    def champions(self):
        return [row.player_id for row in leaders(standings(self.season))]

    def page(self, name, *args):
        return client_of(self.owner).get(reverse(name, args=args))


@pytest.fixture
def cup():
    return Cup()


def test_a_deleted_champion_keeps_the_title_everywhere_without_a_name(cup):
    close_season(cup.season)
    delete_person(cup.first)
    catch_up()

    expected = [(1, "Deleted player"), (2, cup.second.name), (3, cup.third.name)]
    assert [tuple(row[1:3]) for row in standings_rows(cup.season, True)][1:] == expected
    answer = cup.page("api:standings", cup.season.pk).json()
    assert [(row["rank"], row["player"]["name"]) for row in answer["rows"]] == expected
    board = page_of(Board("coco", club=cup.club, season=cup.season), cup.owner)
    assert [(row.rank, row.name) for row in board.rows] == expected
    assert board.rows[0].player_id is None
    careers = cup.page("leagues:league", cup.club.slug, cup.season.league_id).context["careers"]
    assert [(career.rank, career.player.name) for career in careers] == expected
    assert [career.titles for career in careers] == [1, 0, 0]
    sheets = cup.page("leagues:certificates", cup.club.slug, cup.season.pk).text
    assert [word in sheets for word in ("Champion", "Deleted", "Second place", "Third place")] == [
        False,
        False,
        True,
        True,
    ]


def test_a_champion_who_is_removed_keeps_it_too(cup):
    close_season(cup.season)
    members.remove(cup.first.memberships.get(), by=cup.owner)
    assert cup.champions() == [cup.first.pk]


def test_a_leader_who_was_deleted_before_the_close_does_not_take_it(cup):
    delete_person(cup.first)
    before = cup.ranks()
    close_season(cup.season)
    assert cup.ranks() == before == {cup.first.pk: None, cup.second.pk: 1, cup.third.pk: 2}


def test_reopening_does_not_move_it_and_a_correction_does(cup):
    close_season(cup.season)
    delete_person(cup.first)
    reopen_season(cup.season, in_process=True)
    close_season(cup.season)
    assert cup.champions() == [cup.first.pk]

    with changing(cup.result, ResultChange.Kind.CORRECTED, None, "") as result:
        result.placings.filter(player=cup.first).update(place=2, won=False)
        result.placings.filter(player=cup.second).update(place=1, won=True)
    assert cup.champions() == [cup.second.pk]


def test_deletions_stored_by_the_first_release_are_told_apart_by_their_time(cup):
    under_way = open_season(cup.club, cup.players)
    delete_person(cup.first)
    close_season(cup.season)
    delete_person(cup.second)
    for season in (cup.season, under_way):
        season.entries.update(withdrawn=False)  # as that release left them

    import_module("leagues.migrations.0004_withdraw_the_deleted").withdraw_the_deleted(apps, None)

    assert cup.ranks() == {cup.first.pk: None, cup.second.pk: 1, cup.third.pk: 2}
    assert [row.player_id for row in standings(under_way) if row.rank] == [cup.third.pk]
