import pytest
from django.utils import timezone

from clubs import members
from leagues.actions import evenings, rounds
from leagues.models import Attendance
from stats.models import Workout
from tests.support.evenings import record_all, sitting
from tests.support.leagues import accounts
from tests.support.parents import NAMES, Family

pytestmark = pytest.mark.django_db


def test_each_child_has_a_mark_for_each_evening_and_the_newest_comes_first():
    family = Family()
    excused, missing, early_leaver, _other = family.others
    family.play(1, without=[excused, missing])
    missing.attendances.filter(round__evening=1).update(status=Attendance.Status.NO_SHOW)
    first = sitting(family.season, 2)
    record_all(first)
    rounds.finish(first)
    evenings.change_attendance(family.season, 2, [], [early_leaver.pk], in_process=True)
    evenings.start_sitting(sitting(family.season, 2, 2), in_process=True)
    members.add_names(family.club, ["Newcomer"])

    page = family.as_owner().get(family.url("club_progress"))

    assert [(report.player.name, marks) for report, marks in page.context["rows"]] == [
        ("Newcomer", [None, None]),
        ("Quillon", ["came", "came"]),
        ("Wilhelmina", ["came", "came"]),
        ("Xaver", ["came", "excused"]),
        ("Ysolde", ["came", "missed"]),
        ("Zebedee", ["came", "came"]),
    ]
    assert "Won 3 of 3" in page.text
    assert page.text.count(">1/2<") == 2


def test_the_reports_are_for_all_or_for_one():
    family = Family()
    owner, address = family.as_owner(), family.url("club_reports")
    assert owner.get(address).text.count("<article") == len(NAMES)
    one = owner.get(address, {"player": family.child.pk}).text
    assert [name for name in NAMES if name in one] == [family.child.name]
    assert "nobody to report on" in owner.get(address, {"player": "0"}).text


def test_an_own_accounts_training_is_not_the_clubs_to_show():
    family, [grown_up] = Family(), accounts(1)
    members.join(family.club, grown_up)
    for player in (grown_up, family.child):
        Workout.objects.create(player=player, game="coco", kind="drill", day=timezone.localdate(), answered=1)

    rows = family.as_owner().get(family.url("club_progress")).context["rows"]

    days = {report.player: report.training.days for report, _marks in rows}
    assert (days[grown_up], days[family.child]) == (0, 1)
