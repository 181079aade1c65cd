from datetime import timedelta
from types import SimpleNamespace

import pytest
from django.urls import reverse
from django.utils import timezone

from accounts import limits
from clubs import children, members
from games.models import Result
from tests.support.clubs import log_in, tablet_client, tap_pin, who
from tests.support.matches import play_to_end, started


@pytest.fixture
def device(jungle):
    return tablet_client(jungle.club)


def test_the_right_pictures_log_in_for_two_hours_at_most(jungle, device):
    for _ in range(2):
        tap_pin(device, jungle.card)
        assert who(device) == jungle.child
    assert 7000 < device.session.get_expiry_age() <= 7200


def test_wrong_pictures_and_a_get_do_not(jungle, device):
    assert "Try again" in tap_pin(device, jungle.card, jungle.card.pin[:2]).text
    device.get(reverse("tablet_pin", args=[jungle.child.pk]), {"picture": jungle.card.pin})
    assert who(device) is None


def test_a_pin_works_only_on_the_tablets_of_the_childs_club(jungle, client):
    for elsewhere in (client, tablet_client(jungle.other_club)):
        assert "Quill" not in tap_pin(elsewhere, jungle.card).text
        assert who(elsewhere) is None


def test_a_removed_child_is_gone_from_the_tablet(jungle, device):
    members.remove(jungle.membership(jungle.child), jungle.owner)
    assert "Quill" not in device.get(reverse("tablet")).text
    assert tap_pin(device, jungle.card).status_code == 404


def test_a_day_of_guessing_gets_fifteen_tries_and_locks_nobody_else_out(jungle, device, monkeypatch):
    [friend] = children.add_children(jungle.club, ["Kai"])
    for minute, wrong_tries in ((0, 5), (5, 5), (10, 5), (600, 0)):
        monkeypatch.setattr(limits, "time", SimpleNamespace(time=lambda minute=minute: minute * 60))
        statuses = [tap_pin(device, jungle.card, ["no"]).status_code for _ in range(wrong_tries)]
        assert statuses == [200, 200, 200, 200, 429][:wrong_tries]
        assert tap_pin(device, jungle.card).status_code == 429
    assert who(device) is None
    assert tap_pin(device, friend).status_code == 302
    children.replace_card(jungle.card)
    assert tap_pin(device, jungle.card).status_code == 302


def test_done_logs_out_by_post_alone_and_twice_is_harmless(jungle, device):
    tap_pin(device, jungle.card)
    assert device.get(reverse("tablet_done")).status_code == 405
    assert who(device) == jungle.child
    for _ in range(2):
        assert device.post(reverse("tablet_done")).url == reverse("tablet")
    assert who(device) is None


def test_the_end_of_a_match_logs_out_on_a_tablet_but_not_at_home(jungle, device, clock):
    url = reverse("table_after", args=[play_to_end(started([jungle.child], bots=["easy"]), clock).key])
    tap_pin(device, jungle.card)
    assert reverse("tablet_done") in device.get(url).text
    assert "Play again" not in device.get(url).text
    assert reverse("tablet_done") not in log_in(jungle.card).get(url).text


def test_the_server_logs_out_after_a_match_if_the_page_does_not(jungle, device, clock, monkeypatch):
    def wait(seconds):
        later = timezone.now() + timedelta(seconds=seconds)
        monkeypatch.setattr(timezone, "now", lambda: later)

    def finish(match):
        play_to_end(match, clock)
        Result.objects.filter(match=match).update(played_at=timezone.now())

    at_home = log_in(jungle.card)
    tap_pin(device, jungle.card)
    finish(started([jungle.child], bots=["easy"]))
    wait(30)
    assert who(device) == jungle.child
    second = started([jungle.child], bots=["easy"])
    wait(60)
    assert who(device) == jungle.child  # never in the middle of a match
    finish(second)
    wait(15)
    assert who(device) == jungle.child
    wait(60)
    assert "Quill" not in device.get(reverse("front")).text
    assert (who(device), who(at_home)) == (None, jungle.child)
    tap_pin(device, jungle.card)
    wait(120)
    assert who(device) == jungle.child  # those matches were before this visit
