from itertools import count
from types import SimpleNamespace

import pytest
from django.urls import reverse

from stats import pacing
from tests.support.matches import play_to_end, started
from tests.support.people import client_of, people


def rests_when_each_item_takes(seconds, monkeypatch):
    rests, ticks = [], count(step=seconds)
    monkeypatch.setattr(pacing, "time", SimpleNamespace(perf_counter=ticks.__next__, sleep=rests.append))
    return rests


def test_a_loop_rests_by_the_time_that_it_takes_and_not_by_its_items(monkeypatch):
    rests = rests_when_each_item_takes(pacing.WORK_SECONDS / 9.5, monkeypatch)
    assert list(pacing.giving_way(range(100))) == list(range(100))
    assert len(rests) == 10


@pytest.mark.django_db
def test_each_page_that_goes_through_a_whole_match_gives_way_at_each_move(clock, monkeypatch):
    mira, jonas = people(2)
    match = play_to_end(started([mira, jonas]), clock)
    addresses = [reverse(name, args=[match.result.pk]) for name in ("replay_frames", "result")]
    for address in [*addresses, reverse("coach:progress")]:
        rests = rests_when_each_item_takes(1, monkeypatch)
        assert client_of(mira).get(address).status_code == 200
        assert len(rests) >= match.move_count, address
