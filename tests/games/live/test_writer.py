"""The writer's rounds, called by hand."""

import json
from functools import partial
from types import SimpleNamespace

import pytest
from django.db import OperationalError

from games.live import rooms, store
from games.live import writer as writers
from games.live.play import Attempt, play
from games.models import Match, Move
from tests.support.matches import live, move, prompts_of, started
from tests.support.people import people

pytestmark = pytest.mark.django_db


@pytest.fixture
def writer(monkeypatch):
    monkeypatch.setattr(rooms, "_rooms", {})
    monkeypatch.setattr(
        writers, "_reconnect", lambda: None
    )  # the test's transaction lives on this connection
    return writers.Writer()


def enter(match, seat, seen=0):
    viewer = rooms.Viewer(object(), match.pk, seat, seen)
    return viewer, json.loads(rooms.enter(viewer)[-1][1])


def look(match, seat):
    return Attempt(match.pk, seat, {"type": "look", "hour": 12}, prompts_of(match)[seat].token)


def test_one_broken_match_does_not_stop_the_others(writer, clock):
    players = people(2)
    broken, sound = started(players), started(players)
    Match.objects.filter(pk=broken.pk).update(state="{}")
    clock.advance(20_000)
    writer.play_round([], [], [])
    assert list(Move.objects.values_list("match", flat=True)) == [sound.pk]
    assert Match.objects.get(pk=broken.pk).due_at == clock.now + writers.BROKEN_MATCH_RETRY_MS


@pytest.mark.parametrize("cause", ["database or disk is full", "database is locked"])
def test_a_move_that_cannot_be_saved_is_not_shown_and_can_be_made_again(writer, monkeypatch, cause):
    match = started(people(2))
    mover, other = enter(match, 0)[0], enter(match, 1)[0]
    request, save = (look(match, 0), mover.line), store.save

    def fail(moves):
        save(moves)
        raise OperationalError(cause)

    with monkeypatch.context() as patch:
        patch.setattr(store, "save", fail)
        [(line, text)] = writer.play_round([request], [], [])
    assert (line, json.loads(text)["code"], live(match).move_count) == (mover.line, "not-saved", 0)
    assert [line for line, _ in writer.play_round([request], [], [])] == [mover.line, other.line]


def test_viewers_cost_no_queries(writer, clock, django_assert_num_queries):
    match = started(people(4))
    for seat in (0, 1, 2, 3, None, None):
        enter(match, seat)
    writer.play_round([], [], [])
    request = look(match, 0), None
    with django_assert_num_queries(5):
        assert len(writer.play_round([request], [], [])) == 6


def test_a_move_made_elsewhere_is_found_without_a_word(writer):
    match = started(people(2))
    enter(match, 0)
    play(match.pk, None, {"type": "pause"})
    [(_, text)] = writer.play_round([], [], [])
    assert [event["type"] for event in json.loads(text)["events"]] == ["pause"]


def test_a_draft_pose_is_pushed_to_nobody_else(writer):
    match = started(people(2), "dance", "duel")
    mover, _ = enter(match, 0)[0], enter(match, 1)
    draft = Attempt(match.pk, 0, {"type": "draft", "pose": [10] * 8}, prompts_of(match)[0].token)
    assert [line for line, _ in writer.play_round([(draft, mover.line)], [], [])] == [mover.line]


def test_missed_moves_are_shown_once_whatever_the_page_claims(writer):
    match = started(people(3))
    move(match, 1, "look", hour=2)
    move(match, 2, "look", hour=4)
    viewer, push = enter(match, 0)
    assert [event["hour"] for event in push["events"]] == [2, 4]
    viewer.seen = push["n"]
    assert enter(match, 0, seen=0)[1]["events"] == [], "a second tab"
    rooms.leave(viewer)
    rooms._rooms.clear()
    assert enter(match, 0, seen=0)[1]["events"] == [], "after a restart"


def test_moves_that_were_sent_into_a_dead_line_are_sent_again(writer):
    match = started(people(3))
    viewer, _ = enter(match, 0)
    writer.play_round([(look(match, 1), None), (look(match, 2), None)], [], [])
    rooms.leave(viewer)
    assert [event["seat"] for event in enter(match, 0, seen=1)[1]["events"]] == [2]


def test_a_watcher_is_never_given_earlier_moves(writer):
    match = started(people(2))
    move(match, 1, "look", hour=2)
    assert enter(match, None)[1]["events"] == []


def test_a_page_that_arrives_as_its_match_is_deleted_is_sent_away_quietly(writer, caplog):
    match, ended = started(people(2)), []
    viewer = rooms.Viewer(object(), match.pk, 0, 0)
    match.delete()
    writer._loop = SimpleNamespace(call_soon_threadsafe=lambda call: call())
    assert writer.play_round([], [(partial(rooms.enter, viewer), lambda: ended.append(viewer))], []) == []
    assert (ended, rooms.count(), caplog.messages) == ([viewer], 0, [])
