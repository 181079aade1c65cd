"""An export that is imported again brings nobody back who has gone."""

import pytest

from accounts.models import Player
from clubs import members
from home.people.deleting import delete_person
from leagues.files.compare_results import compare_results
from leagues.files.exports import results_rows
from leagues.files.report import Report
from leagues.files.results import read_results
from leagues.files.roster import read_roster
from leagues.files.store_results import store_results
from leagues.files.writing import as_csv
from stats.boards import Board, page_of
from stats.derived import catch_up
from tests.support.people import club_with
from tests.support.results import day, played


def imported(rows, club):
    report = Report({})
    new = compare_results(read_results(as_csv(rows), report), club, report)
    assert report.is_clear, report.fault_lines()
    store_results(new, club, None)
    catch_up()
    return len(new.plays)


def current(club):
    return {member.player.name for member in members.members_of(club)}


@pytest.fixture
def before(club, owner):
    """The export from before two were deleted and one was archived."""
    ada, ben, cem, dora = members.add_names(club, ["Ada", "Benjamin", "Cem", "Dora"])
    played(ben, ada, cem, dora, club=club, at=day(1))
    played(dora, ada, club=club, at=day(2))
    rows = list(results_rows(club, owner))
    delete_person(ada)
    delete_person(ben)
    members.remove(cem.memberships.get(), by=owner)
    return rows


def test_in_a_new_club_the_deleted_stay_deleted_and_the_archived_archived(before, club, owner):
    rows, other = list(results_rows(club, owner)), club_with(owner, slug="new", time_zone=club.time_zone)

    assert (imported(rows, other), imported(rows, other)) == (2, 0)

    assert current(other) == {owner.name, "Dora"}
    assert list(results_rows(other, owner)) == rows
    assert {row.name for row in page_of(Board("coco", club=other), owner).rows} == {"Cem", "Dora"}
    members.bring_back(other.memberships.get(player__name="Cem"))
    assert "Cem" in current(other)


def test_an_export_of_the_first_release_makes_no_member_of_a_deleted_player(before, club, owner):
    other = club_with(owner, slug="new")
    imported([row[:13] for row in results_rows(club, owner)], other)  # its columns, up to "void"
    assert current(other) == {owner.name, "Cem", "Dora"}


def test_its_own_club_gains_nothing_from_an_export_made_before_or_after(before, club, owner):
    assert (imported(before, club), imported(list(results_rows(club, owner)), club)) == (0, 0)
    assert current(club) == {owner.name, "Dora"}
    assert not Player.objects.filter(name="Ada").exists()


def test_a_roster_cannot_name_a_deleted_player():
    report = Report({})
    assert [person.name for person in read_roster(b"name\nDora\nDeleted player (2)", report)] == ["Dora"]
    assert "Row 3" in report.fault_lines()[0]
