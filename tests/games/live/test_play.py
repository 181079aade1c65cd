import pytest

from games import results
from games.audit import faults_of
from games.live import store
from games.live.play import Attempt, play, play_all
from games.live.store import Played
from games.models import Match, Move, Result, ResultChange
from games.replay import replay
from games.rules.base import IllegalMove
from games.tables.scene import company_of, scene_for
from tests.support.matches import live, move, play_to_end, prompts_of, started
from tests.support.people import people

pytestmark = pytest.mark.django_db

LOOK = {"type": "look", "hour": 12}


def stored(match):
    return Match.objects.filter(pk=match.pk).values().get(), Move.objects.count()


def test_each_move_is_a_row_with_only_its_own_fields(clock):
    match = started(people(2))
    clock.advance(1500)
    move(match, 1, "look", hour=4, junk="x" * 100)
    row = Move.objects.values("number", "seat", "made_by", "at", "move", "events").get()
    assert row == {
        "number": 1,
        "seat": 1,
        "made_by": "person",
        "at": 1500,
        "move": {"type": "look", "hour": 4},
        "events": [{"type": "look", "hour": 4, "seat": 1}],
    }


def test_simultaneous_moves_all_count_and_a_repeat_does_not():
    match = started(people(4))
    token = prompts_of(match)[0].token
    answers = play_all([Attempt(match.pk, seat, LOOK, token) for seat in (0, 1, 1, 2, 3)])
    assert [isinstance(answer, Played) for answer in answers] == [True, True, False, True, True]
    assert list(Move.objects.values_list("number", "seat")) == [(1, 0), (2, 1), (3, 2), (4, 3)]


@pytest.mark.parametrize(
    ("raw", "token", "code"),
    [
        (LOOK, "look-0", "stale"),
        (LOOK, None, "stale"),
        ({"type": "look", "hour": 1}, "look-1", "no-such-coconut"),
        ({"type": "look", "hour": True}, "look-1", "malformed"),
        ({"type": "roll"}, "look-1", "wrong-phase"),
        ({"type": "clock"}, "look-1", "unknown-move"),
        ({"type": "void"}, "look-1", "unknown-move"),
        ({"type": "return"}, None, "already-done"),
    ],
)
def test_a_refused_move_changes_nothing(raw, token, code):
    match = started(people(2))
    before = stored(match)
    with pytest.raises(IllegalMove, match=code):
        play(match.pk, 0, raw, token)
    assert stored(match) == before


@pytest.mark.parametrize(("game", "variant"), [("coco", "expert"), ("dance", "classic")])
def test_a_finished_match_has_its_result_and_replays(clock, game, variant):
    match = play_to_end(started(people(2), game, variant, bots=["hard"], starter=None), clock)
    result, table = match.result, live(match).table
    assert (match.status, match.due_at, result.online, result.with_bots) == ("finished", None, True, True)
    scores = {placing.player: placing.score for placing in result.placings.all()}
    assert tuple(scores[seat.player] for seat in match.seats.all()) == match.rules.scores(table.game)
    assert result.placings.get(seat=0).player == match.seats.get(number=match.setup_chance[0]).player
    assert ResultChange.objects.get().pending
    assert list(replay(match))[-1][1] == table


def test_the_last_move_and_the_result_are_one_transaction(clock, monkeypatch):
    match = started(people(2))
    before = stored(match)
    monkeypatch.setattr(results, "record_results", lambda entries: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        play(match.pk, None, {"type": "call-time"})
    assert stored(match) == before
    assert not Result.objects.exists()


def test_a_time_out_happens_once_and_not_early(clock):
    match = started(people(2))
    clock.advance(19_999)
    assert not isinstance(play_all([Attempt(match.pk)])[0], Played)
    clock.advance(1)
    assert [isinstance(answer, Played) for answer in play_all([Attempt(match.pk)] * 2)] == [True, False]
    assert Move.objects.get().made_by == "clock"


def test_no_clock_runs_while_the_server_is_down(clock):
    match = started(people(2))
    clock.advance(15_000)
    clock.outage(3_600_000)
    assert not isinstance(play_all([Attempt(match.pk)])[0], Played)
    assert live(match).due_at - clock.now == 5_000
    assert move(match, 0, "look", hour=12).match.last_move_at == 15_000


def test_a_quiet_night_is_not_taken_for_downtime_of_the_next_match(clock):
    mira, jonas = people(2)
    play(started([mira, jonas]).pk, None, {"type": "void"})
    clock.outage(3_600_000)
    match = started([mira, jonas])
    clock.outage(1_000)
    move(match, 0, "look", hour=12)
    assert live(match).last_move_at == 1_000


def test_a_stand_in_plays_and_hands_the_seat_back(clock):
    match = started(people(2))
    play(match.pk, 0, {"type": "leave"})
    with pytest.raises(IllegalMove, match="stand-in"):
        move(match, 0, "look", hour=12)
    assert clock.wake(match).made_by == "stand-in"
    play(match.pk, 0, {"type": "return"})
    assert move(match, 0, "close").made_by == "person"


def test_a_deserted_match_is_void_after_ten_minutes(clock):
    match = started(people(2), bots=["easy"])
    for seat in (0, 1):
        play(match.pk, seat, {"type": "leave"})
    assert live(match).due_at - clock.now == 600_000
    clock.wake(match)
    assert Result.objects.get().void


@pytest.mark.parametrize("before", ["nothing", "pause", "time-outs"])
def test_leaving_bots_alone_ends_the_match_at_once(clock, before):
    match = started(people(1), bots=["easy", "easy"])
    if before == "pause":
        play(match.pk, 0, {"type": "pause"})
    while before == "time-outs" and not live(match).table.stop:
        clock.wake(match)
    play(match.pk, 0, {"type": "leave"})
    match.refresh_from_db()
    assert (match.status, match.due_at, match.result.void) == ("finished", None, True)
    assert faults_of(match) == []


@pytest.mark.parametrize(
    ("players", "bots", "ends"), [(2, ["easy"], True), (2, [], False), (3, ["easy"], False)]
)
def test_a_device_that_leaves_ends_the_match_only_against_bots_alone(players, bots, ends):
    match = started(people(players), bots=bots, sharing=(0, 1))
    if players == 3:  # who may yet come back
        play(match.pk, 2, {"type": "leave"})
    for seat in (0, 1):
        assert not Result.objects.exists()
        play_all([Attempt(match.pk, seat, {"type": "leave"}, device=(0, 1))])
    match.refresh_from_db()
    assert match.status == ("finished" if ends else "running")
    assert faults_of(match) == []


@pytest.mark.parametrize("mark", ["gentle", "shared_device"])
def test_the_audit_finds_a_result_that_has_lost_what_keeps_it_out_of_the_sites_ratings(mark):
    match = started(people(2), sharing=(0, 1), helped=(0,))
    play(match.pk, None, {"type": "call-time"})
    match.refresh_from_db()
    assert faults_of(match) == []
    Result.objects.update(**{mark: False})
    assert faults_of(match) == ["its result does not say rightly whether it was gentle or on a shared device"]


def test_a_bots_memory_is_stored_with_the_match(clock):
    match = started(people(1), bots=["hard"])
    blank = live(match).minds[1].memory
    remembered = clock.wake(match).match.minds[1].memory
    assert remembered != blank
    assert store.load([match.pk])[match.pk].minds[1].memory == remembered


def test_a_move_takes_the_same_few_queries_all_through_a_match(clock, django_assert_num_queries):
    match = started(people(2))
    token = prompts_of(match)[0].token
    with django_assert_num_queries(5):  # with the two that open and close the transaction
        play(match.pk, 0, LOOK, token)


def test_a_pause_belongs_to_the_host_for_a_minute_only(clock):
    match = started(people(2))
    play(match.pk, 0, {"type": "pause"})
    clock.advance(59_999)
    with pytest.raises(IllegalMove, match="pause-too-fresh"):
        play(match.pk, 1, {"type": "resume"})
    clock.advance(1)
    assert play(match.pk, 1, {"type": "resume"}).match.table.stop is None


def test_a_player_can_neither_pause_from_afar_nor_end_an_adjournment():
    match = started(people(2))
    play(match.pk, 0, {"type": "leave"})
    with pytest.raises(IllegalMove, match="stand-in"):
        play(match.pk, 0, {"type": "pause"})
    play(match.pk, None, {"type": "adjourn"})
    with pytest.raises(IllegalMove, match="table-stopped"):
        play(match.pk, 1, {"type": "resume"})


def view_for_seat_0(match):
    return scene_for(match.rules, live(match).table, company_of(match), 0).view


def test_a_pause_keeps_no_coconut_open():
    match = started(people(2))
    move(match, 0, "look", hour=12)
    assert view_for_seat_0(match).shown
    play(match.pk, 0, {"type": "pause"})
    assert not view_for_seat_0(match).shown


def test_a_pause_is_no_time_to_study_the_others_monkeys(clock):
    match = started(people(2), "dance", "duel")
    for seat in (0, 1):
        move(match, seat, "ready", pose=[seat] * 8)
    clock.wake(match)
    assert view_for_seat_0(match).poses[1]
    play(match.pk, 0, {"type": "pause"})
    assert not view_for_seat_0(match).poses[1]


@pytest.mark.parametrize(
    ("game", "variant", "options"),
    [
        ("coco", "standard", {"target": 3, "clock": "off"}),
        ("dance", "classic", {"target": 2, "cards": 9, "minutes": 5}),
    ],
)
def test_a_match_with_options_help_and_a_shared_device_replays(clock, game, variant, options):
    match = started(people(3), game, variant, bots=["easy"], sharing=(0, 1), helped=(1,), options=options)
    assert play_to_end(match, clock).options == options
    assert max(match.result.placings.values_list("score", flat=True)) >= options["target"]
    assert match.moves.filter(move__type="uncover").exists()
    assert faults_of(match) == []
