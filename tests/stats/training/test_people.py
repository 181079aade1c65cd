"""Whose training it is: shared devices, the club's board, and a person's data."""

from datetime import date, timedelta

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from accounts.models import Player
from games.devices import device_in
from games.models import DevicePlayer, Result
from home.merging.actions import merge_or_ask
from home.merging.guests import Belongings
from home.people.deleting import delete_person
from home.people.export import data_of
from home.privacy import retention
from stats.models import Slip, Workout
from stats.training.records import faults_of_training
from stats.training.summary import Training, training_of
from tests.support.clubs import Jungle, check_in, tablet_client, tap_pin, who
from tests.support.coached import played_like
from tests.support.matches import TABLET
from tests.support.people import client_of, club_with, people, person
from tests.support.training import Tab

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("calendar")]
HOME = "/training/"


def family(*names):
    client, faces = Client(), [Player.objects.create(kind="guest", name=name) for name in names]
    client.cookies[TABLET[0]] = TABLET[1]
    for face in faces:
        face.on_devices.create(device=device_in(dict([TABLET])))
    return client, faces


def test_on_a_familys_tablet_each_face_trains_for_itself():
    client, (ada, ben) = family("Ada", "Ben")
    match = played_like("easy", ada, ben)
    for address in (HOME, reverse("training:retry", args=[match.pk]), f"{HOME}?who={person().pk}"):
        assert client.get(address).context["faces"] == [ada, ben]
    Tab(client, "retry", match.pk, ada).finish()
    Tab(client, "puzzle", "coco", ada).finish()
    assert not Tab(client, "puzzle", "coco", ben).is_over
    assert training_of([ada.pk, ben.pk]) == {ada.pk: Training(1, {}, 3, 1), ben.pk: Training()}


def test_nobody_trains_as_someone_who_is_not_at_their_device():
    mira, jonas = people(2)
    address = reverse("training:puzzle", args=["coco"], query={"who": jonas.pk})
    assert client_of(mira).post(address)["HX-Refresh"] == "true"
    assert not Workout.objects.exists()


def test_a_child_who_was_logged_out_is_not_replaced_by_a_guest():
    jungle = Jungle()
    address = reverse("training:puzzle", args=["coco"], query={"who": jungle.child.pk})
    tablet = tablet_client(jungle.club)
    assert tablet.post(address)["HX-Refresh"] == "true"
    assert tablet.get(address).url == reverse("tablet")
    assert not Workout.objects.exists()


@pytest.mark.parametrize("come_in", [tap_pin, check_in])
def test_a_visit_on_a_clubs_tablet_lasts_for_as_long_as_the_child_trains(come_in, calendar):
    jungle = Jungle()
    tablet = tablet_client(jungle.club)
    come_in(tablet, jungle.card)
    match = played_like("easy", jungle.child, jungle.member)
    tab = Tab(tablet, "retry", match.pk)
    for _ in range(3):
        calendar.advance(seconds=90)
        tab.play(True)
    assert training_of([jungle.child.pk])[jungle.child.pk].mended == 3
    calendar.advance(minutes=3)
    assert who(tablet) is None
    assert tablet.get(HOME).url == reverse("tablet")


def test_a_clubs_board_has_todays_members_with_the_quickest_first(calendar):
    slow, quick, missed, left, stranger, yesterday = people(6)
    club = club_with(slow, quick, missed, left, yesterday)
    Tab(client_of(yesterday), "puzzle", "coco").finish()
    calendar.advance(days=1)
    for player, seconds in ((slow, 30), (quick, 12.5), (missed, 1), (left, 2), (stranger, 3)):
        tab = Tab(client_of(player), "puzzle", "coco")
        calendar.advance(seconds=seconds)
        tab.play(player != missed)
    club.memberships.filter(player=left).update(left_at=calendar.now)
    page = client_of(slow).get(reverse("training:board", args=[club.slug]))
    (coco, _, played_coco), (dance, _, played_dance) = page.context["boards"]
    assert (coco.solved, coco.tried, played_coco) == ([(quick, 12.5), (slow, 30)], [missed], True)
    assert (dance.solved, dance.tried, played_dance) == ([], [], False)
    assert "12.5 s" in page.text


def test_a_child_who_has_only_checked_in_sees_the_board_of_that_club_alone():
    jungle = Jungle()
    jungle.other_club.memberships.create(player=jungle.child)
    tablet, board = tablet_client(jungle.club), jungle.url("training:board")
    assert tablet.get(board).status_code == 302
    check_in(tablet, jungle.card)
    link = f"{board}?who={jungle.child.pk}"
    assert link in Tab(tablet, "puzzle", "coco").finish().step.text
    assert link in tablet.get(HOME).text
    page = tablet.get(link)
    assert [has_played for *_, has_played in page.context["boards"]] == [True, False]
    assert "no-store" in page["Cache-Control"]
    assert tablet.get(reverse("training:board", args=[jungle.other_club.slug])).status_code == 302
    assert tablet.get(f"{board}?who={jungle.member.pk}").status_code == 302
    tablet.post(reverse("tablet_done"))
    assert tablet.get(link).status_code == 302


def test_a_face_on_a_familys_tablet_opens_no_clubs_board():
    client, (ada,) = family("Ada")
    club = club_with(person(), ada)
    assert client.get(reverse("training:board", args=[club.slug], query={"who": ada.pk})).status_code == 302


def test_the_levels_are_spoken_and_a_finished_day_leads_to_a_match(calendar):
    client = client_of(person())
    for game in ("coco", "dance"):
        assert "Play a match" not in client.get(HOME).text
        drill = Tab(client, "drill", game).play(True, True)
        calendar.advance(minutes=2)
        drill.finish(right=False)
        ending = Tab(client, "puzzle", game).finish().step
    assert "Play a match" in ending.text
    assert "Play a match" in client.get(HOME).text
    assert 'data-say-on-arrival="Coco Crazy: Level 2. ' in client.get(f"{HOME}levels/").text


def test_each_page_takes_as_many_queries_after_years_as_after_a_day(calendar):
    mira, *others = people(4)
    club, client = club_with(mira, *others), client_of(mira)
    played_like("easy", mira, others[0])
    Tab(client, "puzzle", "coco").finish()

    def queries():
        counts = []
        for address in (HOME, f"{HOME}levels/", f"{HOME}clubs/{club.slug}/", f"{HOME}coco/puzzle/"):
            client.get(address)  # fills the coach's cache
            with CaptureQueriesContext(connection) as made:
                assert client.get(address).status_code == 200
            counts.append(len(made))
        with CaptureQueriesContext(connection) as made:
            assert Tab(client, "puzzle", "coco").is_over
        return [*counts, len(made)]

    at_first = queries()
    played_like("easy", mira, others[1], "dance", "duel")
    for player in others:
        Tab(client_of(player), "puzzle", "coco").finish()
    Workout.objects.bulk_create(
        Workout(
            player=mira,
            game=game,
            kind="drill",
            day=date(2018, 1, 1) + timedelta(n),
            answered=5,
            best_level=9,
        )
        for n in range(500)
        for game in ("coco", "dance")
    )
    assert queries() == at_first


def test_training_is_in_the_download_and_is_deleted_with_the_person():
    mira, jonas = people(2)
    Tab(client_of(mira), "retry", played_like("easy", mira, jonas).pk).play(True, False)
    Tab(client_of(jonas), "puzzle", "coco")
    data = data_of(mira)
    assert [(each["kind"], each["answered"], each["right"]) for each in data["workouts"]] == [("slips", 2, 1)]
    assert [bool(slip["mended_on"]) for slip in data["slips"]] == [True, False, False]
    assert data["slips"][0]["result"] == Result.objects.get().pk
    assert client_of(mira).get(reverse("account_data")).status_code == 200
    delete_person(mira)
    assert (Workout.objects.get().player, Slip.objects.count()) == (jonas, 0)


def test_a_merge_keeps_both_trainings_and_the_first_answer_to_a_puzzle(calendar):
    jungle = Jungle()
    duplicate = jungle.name
    day, began = calendar.now.date(), calendar.now - timedelta(hours=1)
    duplicate.workouts.create(game="coco", kind="puzzle", day=day, answered=1, started_at=began)
    duplicate.workouts.create(game="dance", kind="puzzle", day=day - timedelta(1), answered=1, right=1)
    Tab(client_of(jungle.child), "puzzle", "coco").finish()
    merge_or_ask(jungle.membership(duplicate), jungle.membership(jungle.child), jungle.owner)
    assert training_of([jungle.child.pk])[jungle.child.pk] == Training(days=2, puzzles=1)
    assert not faults_of_training()


def test_slips_follow_their_match_when_two_accounts_are_merged():
    owner, twin, jonas = people(3)
    club = club_with(owner, twin)
    match = played_like("easy", twin, jonas)
    club.matches.add(match)
    club.results.add(match.result)
    Tab(client_of(twin), "retry", match.pk)
    merge_or_ask(club.memberships.get(player=twin), club.memberships.get(player=owner), owner)
    assert {slip.player for slip in Slip.objects.all()} == {owner}


def test_a_guest_who_has_only_trained_can_bring_that_to_an_account():
    Tab(Client(), "puzzle", "dance").finish()
    belongings = Belongings(Player.objects.get(kind="guest"), person())
    assert belongings.any()
    belongings.bring()
    assert Workout.objects.get().player == belongings.account


def test_a_guest_who_only_trains_is_not_taken_for_gone(calendar):
    long_ago = calendar.now - timedelta(days=400)
    _, (keen, gone) = family("Ada", "Ben")
    Player.objects.update(created_at=long_ago)
    DevicePlayer.objects.update(since=long_ago)
    keen.workouts.create(game="coco", kind="puzzle", day=calendar.now.date())
    retention.set_months(None, 6)
    retention.delete_who_is_due()
    assert [each.player for each in retention.who_is_next(None, 5)[0]] == [gone]


def test_verify_finds_what_cannot_be():
    mira, jonas = people(2)
    Tab(client_of(mira), "retry", played_like("easy", mira, jonas).pk).play(True, False)
    assert not faults_of_training()
    Workout.objects.update(right=3)
    Slip.objects.filter(number=1).update(due_on=None)
    Slip.objects.filter(number=2).update(task={"looks": [], "moves": [], "colour": 1})
    assert [fault.split(": ")[1] for fault in faults_of_training()] == [
        "it has more right answers than answers",
        "it must be either due or mended",
        "its task has no answer",
    ]
