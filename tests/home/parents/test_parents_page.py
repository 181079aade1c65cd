import re
from datetime import timedelta

import pytest
from django.db import connection
from django.db.models import F
from django.test.utils import CaptureQueriesContext
from django.utils import timezone
from django.utils.html import strip_tags

from clubs import children
from games.ladder import RUNGS
from leagues.actions import evenings, recording, seasons
from leagues.models import Attendance, Round
from stats.models import Workout
from tests.support.evenings import sitting
from tests.support.parents import NAMES, Family
from tests.support.people import client_of
from tests.support.results import played

pytestmark = pytest.mark.django_db


@pytest.fixture
def family():
    return Family()


def words(response):
    return " ".join(strip_tags(response.text).split())


def words_given(family):
    return list(family.child.attendances.order_by("round__number").values_list("can_come", flat=True))


def test_it_tells_the_term_in_plain_words_and_follows_a_correction(family):
    assert "No finished match yet. Attendance No evening yet." in words(family.page())
    family.play(1)
    family.play(2, without=[family.child])
    played(family.child, RUNGS["coco"][2].bot())
    Workout.objects.create(
        player=family.child, game="coco", kind="drill", day=timezone.localdate(), answered=5, best_level=4
    )

    said = words(family.page())
    assert "Won 2 of 2 matches." in said
    assert "Came to 1 of 2 evenings." in said
    assert "Trained on 1 day." in said
    assert "Reached level 4 in training. Beat the computer at strength 3 of 8." in said
    assert "%" not in said

    recording.set_void(family.club.results.first(), True, family.owner, "A slip")
    assert "Won 1 of 1 match." in words(family.page())


def test_an_evening_held_before_the_seasons_first_day_still_counts_on_the_days_after(family):
    family.play(1)
    family.club.results.update(played_on=timezone.localdate() - timedelta(days=3))
    assert "Won 2 of 2 matches." in words(family.page())


def test_an_evening_held_after_the_seasons_last_day_still_counts_once_it_is_closed(family):
    family.play(1)
    seasons.close_season(family.season)
    today = timezone.localdate()
    family.league.seasons.update(starts_on=today - timedelta(days=30), ends_on=today - timedelta(days=10))
    assert "Won 2 of 2 matches." in words(family.page())


def test_it_names_no_other_child_even_one_who_is_logged_in_or_in_the_notice(family):
    family.club.notice = "Happy birthday, Xaver!"
    family.club.save()
    family.play(1)
    [card] = children.give_accounts(family.club, [family.others[0]])
    organiser = family.as_owner()
    organiser.post(family.url("club_member_remove", family.others[1].pk))  # leaves a message that names them

    clients = [family.parent, client_of(card.player), organiser]
    pages = [client.get(family.address) for client in clients]
    pages += [client.post(family.address, {"can_come": "no"}) for client in clients]
    seasons.close_season(family.season)
    pages.append(family.page())

    assert "Champion" in pages[-1].text
    for page in pages:
        assert [name for name in NAMES if name.lower() in page.text.lower()] == [family.child.name]
        assert not re.search(r'href="/(clubs|players|results)/', page.text)


def test_the_address_is_kept_from_other_sites_search_engines_and_caches(family):
    for response in (family.page(), family.say("no"), family.parent.get("/parent/no-such-key/")):
        assert response["Referrer-Policy"] == "strict-origin"
        assert "noindex" in response["X-Robots-Tag"]
        assert {"private", "no-store"} <= set(response["Cache-Control"].split(", "))


def test_cannot_come_reaches_the_organiser_and_the_plan(family):
    assert family.say("no").url == family.address

    assert "The organiser can see that Quillon is not coming." in words(family.page())
    assert words_given(family) == [False, False, None, None, None, None]
    first = sitting(family.season)
    assert "have said: Quillon" in words(family.as_owner().get(first.get_absolute_url()))
    evenings.start_sitting(first, in_process=True)
    seat = first.attendances.get(player=family.child)
    assert (seat.status, seat.fixture) == (Attendance.Status.EXCUSED, None)


def test_taking_it_back_gives_the_seat_back_even_after_a_new_plan(family):
    family.say("no")
    evenings.change_attendance(family.season, 1, [], [], in_process=True)
    first = sitting(family.season)
    assert first.attendances.get(player=family.child).fixture is None

    family.say("yes")
    evenings.start_sitting(first, in_process=True)
    assert first.attendances.get(player=family.child).fixture is not None


def test_a_later_evening_can_be_called_off_alone(family):
    family.say("no", family.page().context["later"][1].code)
    assert words_given(family) == [None, None, None, None, False, False]
    assert "<details open>" in family.page().text


def test_once_the_evening_has_begun_the_parent_is_sent_to_the_organiser(family):
    code = family.page().context["next"].code
    evenings.start_sitting(sitting(family.season), in_process=True)

    assert "This evening has begun." in family.page().text
    assert code not in family.page().text
    answer = family.say("no", code)
    assert (answer.status_code, "That evening has begun" in answer.text) == (409, True)
    assert set(words_given(family)) == {None}


def test_a_word_about_one_day_does_not_land_on_another(family):
    code = family.page().context["next"].code
    family.season.rounds.update(starts_at=F("starts_at") + timedelta(weeks=1))

    assert "is over or has moved" in family.say("no", code).text
    assert family.say("perhaps").status_code == 400
    assert set(words_given(family)) == {None}


def test_an_evening_that_was_never_held_is_not_the_next(family):
    Round.objects.filter(evening=1).update(starts_at=timezone.now() - timedelta(days=2))
    assert family.page().context["next"].round.evening == 2
    family.season.entries.filter(player=family.child).update(withdrawn=True)
    assert "No evening is planned yet." in family.page().text


def test_times_are_the_clubs(family):
    family.club.time_zone = "Asia/Tokyo"
    family.club.save()
    assert ", 01:00" in family.page().text  # planned for 16:00 in UTC


def test_an_earlier_term_is_one_tap_away_and_none_is_longer_than_a_year(family):
    today, now = timezone.localdate(), timezone.now()
    old = family.new_season("Long ago", today - timedelta(days=900))
    old.ends_on, old.closed_at = today - timedelta(days=100), now
    old.save()
    for days_ago in (800, 300, 200):
        played(family.others[0], family.child, club=family.club, at=now - timedelta(days=days_ago))
    family.play(1)

    assert "Won 2 of 2 matches." in words(family.page())
    assert f'href="?season={old.pk}"' in family.page().text
    assert "Played 2 matches." in words(family.page(season=old.pk))
    assert "Won 2 of 2 matches." in words(family.page(season="nonsense"))


def test_each_page_takes_as_many_queries_for_a_large_old_club_as_for_a_new_one():
    def queries(family):
        owner, counts = family.as_owner(), []
        owner.post(family.url("club_parent_links"))
        routes = ("club_progress", "club_reports", "club_parent_links", "club_parent_slips")
        for client, path in [
            (family.parent, family.address),
            *((owner, family.url(each)) for each in routes),
        ]:
            client.get(path)  # sums up the closed seasons
            with CaptureQueriesContext(connection) as asked:
                assert client.get(path).status_code == 200
            counts.append(len(asked))
        return counts

    new, old = Family(NAMES[:2], "new"), Family([f"Child {n}" for n in range(12)], "old")
    for family, terms in ((new, 1), (old, 3)):
        for number in range(terms):
            closed = family.new_season(f"Term {number}", timezone.localdate())
            family.play(1, season=closed)
            seasons.close_season(closed)
        family.season.starts_on -= timedelta(weeks=2)
        family.season.save()
        for evening in range(1, terms + 1):
            family.play(evening)
    assert queries(old) == queries(new)


def test_the_parent_reads_their_browsers_language_and_printouts_are_in_the_clubs(family):
    family.club.language = "nl"
    family.club.save()
    french, owner = {"Accept-Language": "fr"}, family.as_owner()

    page = family.parent.get(family.address, headers=french)

    assert '<html lang="fr"' in page.text
    assert re.search("lundi|mardi|mercredi|jeudi|vendredi|samedi|dimanche", page.text, re.IGNORECASE)
    for route in ("club_reports", "club_parent_slips"):
        assert '<html lang="nl"' in owner.get(family.url(route), headers=french).text
