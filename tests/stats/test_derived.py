"""The stored figures are always those that the results give, entered in the order of play."""

import random
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from datetime import timedelta
from io import StringIO

import pytest
from django.core.management import call_command
from django.db import connection
from django.utils import timezone

from accounts.models import Player
from clubs.models import Club
from games.models import Placing, Result, ResultChange
from games.results import changing, record_results
from home.merging.actions import merge_or_ask
from stats.boards import Board, page_of
from stats.derived import catch_up, differences, rebuild, replay
from stats.derived.append import Outcome, append
from stats.derived.ledger import LeaseLost, leased
from stats.models import Ledger, RatingStep, TableTally, Tally
from stats.ratings.changes import rating_changes
from tests.support.people import club_with, people, person
from tests.support.results import bot, crowd, day, played, table

pytestmark = pytest.mark.django_db
Kind = ResultChange.Kind


def board(club=None):
    rows = page_of(Board("coco", club=club), None, as_member=True).rows
    return {row.name: (row.rating, row.rate.wins, row.rate.matches) for row in rows}


def forget_everything():
    for model in (Tally, TableTally, RatingStep):
        model.objects.all().delete()


def test_ratings_follow_the_order_of_play_and_not_of_typing():
    ann, ben, cai = crowd(3)
    story = [
        ((ann, ben), day(1), 0),
        ((ben, cai), day(2), 0),
        ((cai, ann), day(2), 1),
        ((ben, ann), day(3), 0),
    ]

    def enter(results):
        Result.objects.all().delete()
        forget_everything()
        for players, at, order in results:
            played(*players, at=at, order=order)
            catch_up()
        return board()

    in_order = enter(story)
    assert enter(story[::-1]) == in_order
    assert enter([story[0], story[2], story[1], story[3]]) == in_order
    assert enter([(players, day(9 - n), 0) for n, (players, _, _) in enumerate(story)]) != in_order


class Editor:
    """Does at random all that can be done to results."""

    def __init__(self, seed):
        self.chance, self.players, self.now = (
            random.Random(seed),
            crowd(9),
            timezone.now() - timedelta(hours=1),
        )
        self.clubs = [
            club_with(self.players[0], slug=slug, is_public=slug == "open") for slug in ("open", "shut")
        ]

    def record(self, back_dated=False):
        chance = self.chance
        self.now += timedelta(seconds=chance.choice([0, 1]))
        seated = chance.sample([*self.players, bot()], chance.randint(2, 4))
        club = chance.choice([None, *self.clubs])
        game, variant = chance.choice([("coco", "standard"), ("coco", "expert"), ("dance", "classic")])
        played(
            *seated,
            places=chance.choice([[1, 2, 3, 4], [1, 1, 3, 3], [1, 2, 2, 2]])[: len(seated)],
            at=self.some_day() if back_dated else self.now,
            club=club,
            game=game,
            variant=variant,
            length=chance.randint(1, 5),
            online=club is None or chance.random() < 0.6,
            rated=chance.random() < 0.9,
        )

    def back_date(self):
        self.record(back_dated=True)

    def some_day(self):
        return self.now - timedelta(days=self.chance.choice([1, 20, 45, 100, 400]))

    def change(self, kind):
        return changing(self.chance.choice(list(Result.objects.order_by("pk"))), kind, None, "")

    def void_or_restore(self):
        with self.change(Kind.VOIDED) as result:
            result.void = not result.void

    def correct(self):
        with self.change(Kind.CORRECTED) as result:
            for place, placing in enumerate(reversed(result.placings.all()), 1):
                Placing.objects.filter(pk=placing.pk).update(place=place, won=place == 1)

    def move(self):
        with self.change(Kind.CORRECTED) as result:
            result.played_at, result.game, result.variant = self.some_day(), "dance", "duel"

    def merge(self):
        gone, kept = self.players.pop(self.chance.randrange(1, 9)), *crowd(1)
        self.players.append(kept)
        for each in Result.objects.filter(placings__player=gone):
            with changing(each, Kind.MERGED, None, "") as result:
                result.placings.filter(player=gone).update(player=kept)
        gone.delete()

    def turn_club(self):
        club = self.chance.choice(self.clubs)
        club.is_public = not club.is_public
        club.save()


@pytest.mark.parametrize("seed", range(3))
def test_rebuilt_equals_stored_after_random_edits(seed):
    editor = Editor(seed)
    for _ in range(12):
        editor.record()
    edits = [
        editor.back_date,
        editor.void_or_restore,
        editor.correct,
        editor.move,
        editor.merge,
        editor.turn_club,
    ]
    for edit in editor.chance.sample([*edits, editor.record, editor.record], 8):
        edit()
        if editor.chance.random() < 0.5:
            editor.record()
        assert differences() == [], edit
    assert RatingStep.objects.count() > 20
    assert not ResultChange.objects.filter(pending=True).exists()


def test_new_results_take_the_quick_way_in_batches_and_a_back_dated_one_does_not():
    ann, ben, cai, dev = crowd(4)
    record_results([table([ann, ben], at=day(number)) for number in range(15)])
    assert [append(), append()] == [Outcome.MORE, Outcome.DONE]
    played(cai, dev, at=day(1))  # old, but the first of these two
    assert append() is Outcome.DONE
    played(ben, ann, at=day(1))
    assert append() is Outcome.NEEDS_REPLAY
    assert differences() == []


def test_a_correction_rates_again_only_from_its_own_day(monkeypatch):
    ann, ben = crowd(2)
    results = [played(ann, ben, at=day(number)) for number in range(6)]
    catch_up()
    with changing(results[3], Kind.VOIDED, None, "") as result:
        result.void = True
    rated, rate = [], replay.Book._rate
    monkeypatch.setattr(
        replay.Book, "_rate", lambda book, entry: rated.append(entry.result_id) or rate(book, entry)
    )
    catch_up()
    assert rated == [results[4].pk, results[5].pk]


def test_an_idle_look_only_reads(django_assert_num_queries):
    played(*crowd(2))
    catch_up()
    with django_assert_num_queries(3) as queries:
        assert append() is Outcome.DONE
    assert all(query["sql"].startswith("SELECT") for query in queries)


def test_a_club_that_turns_private_or_is_deleted_leaves_the_sites_figures():
    ann, ben = crowd(2)
    club = club_with(ann, ben)
    played(ann, ben, club=club)
    for is_public in (False, True, False, True):
        Club.objects.update(is_public=is_public)
        catch_up()
        assert board() == (board(club) if is_public else {})
        assert len(board(club)) == 2
    Result.objects.all().delete()
    club.delete()
    catch_up()
    assert board() == {}


def test_no_organiser_can_move_the_sites_figures_by_typing():
    ann, ben = crowd(2)
    club = club_with(ann, ben, is_public=True)
    played(ben, ann, club=club, online=False)
    online = played(ann, ben, club=club)
    catch_up()
    assert board() == {ann.name: (1053, 1, 1), ben.name: (947, 0, 1)}
    with changing(online, Kind.CORRECTED, ann, "") as result:
        result.placings.update(place=1, won=True)
    catch_up()
    assert board() == {}
    assert board(club)[ben.name][1:] == (2, 2)


def test_an_organiser_who_merges_a_childs_wins_into_their_own_gains_nothing_on_the_site():
    owner, ben, pip = *people(2), person("Pip", kind=Player.Kind.CHILD)
    club = club_with(owner, ben, pip, is_public=True)
    played(pip, ben, club=club)
    catch_up()

    merge_or_ask(club.memberships.get(player=pip), club.memberships.get(player=owner), by=owner)

    assert differences() == []
    assert board(club)[owner.name] == (1053, 1, 1)
    assert owner.name not in board()


@pytest.mark.parametrize(
    ("facts", "code"),
    [
        ({"void": True}, "void"),
        ({"with_bots": True}, "bots"),
        ({"with_guests": True}, "guests"),
        ({"rated": False}, "friendly"),
    ],
)
def test_a_match_that_does_not_count_says_why(facts, code):
    played(*crowd(2), **facts)
    catch_up()
    assert not RatingStep.objects.exists()
    assert {(each.change, each.code) for each in rating_changes(Placing.objects.all()).values()} == {
        (None, code)
    }


def test_a_placing_knows_its_change_of_rating_once_it_is_counted():
    played(*crowd(2))
    assert {each.code for each in rating_changes(Placing.objects.all()).values()} == {"pending"}
    catch_up()
    changes = rating_changes(Placing.objects.all()).values()
    assert [(each.change, each.rating, each.reason) for each in changes] == [(53, 1053, ""), (-53, 947, "")]


def test_a_corrected_result_does_not_show_the_rating_change_of_its_old_places():
    winner, loser = crowd(2)
    result = played(winner, loser)
    catch_up()
    with changing(result, ResultChange.Kind.CORRECTED, None, "Upside down"):
        result.placings.filter(player=winner).update(place=2, won=False)
        result.placings.filter(player=loser).update(place=1, won=True)
    placing = result.placings.get(player=loser)
    assert rating_changes([placing])[placing.pk].code == "pending"
    catch_up()
    assert rating_changes([placing])[placing.pk].change == 53


def test_differences_names_each_wrong_missing_or_doubled_row_and_the_command_mends_them():
    played(*crowd(2))
    catch_up()
    good = board()
    Tally.objects.filter(variant="", period="", wins=1).update(wins=7)
    RatingStep.objects.first().delete()
    double = TableTally.objects.first()
    double.pk = None
    double.save()
    assert [line.split()[0] for line in differences()] == ["RatingStep", "TableTally", "Tally"]
    said = StringIO()
    call_command("rebuild_stats", stdout=said)
    assert "100%" in said.getvalue()
    assert differences() == []
    assert board() == good


def test_a_result_that_comes_in_during_a_rebuild_counts_once(monkeypatch):
    ann, ben = crowd(2)
    played(ann, ben)
    read, arrivals = replay.read_entries, [lambda: played(ann, ben)]

    def read_after_an_arrival(results, **scope):
        while arrivals:
            arrivals.pop()()
        return read(results, **scope)

    monkeypatch.setattr(replay, "read_entries", read_after_an_arrival)
    rebuild()
    catch_up()
    assert board()[ann.name][1:] == (2, 2)


def test_a_rebuild_that_dies_halfway_is_made_good(monkeypatch):
    ann, ben = crowd(2)
    played(ann, ben)
    with monkeypatch.context() as patch:
        patch.setattr(replay.Replay, "_mark_changes_done", lambda self: 1 / 0)
        with pytest.raises(ZeroDivisionError):
            rebuild()
    catch_up()
    assert board()[ann.name] == (1053, 1, 1)


def test_one_worker_at_a_time_and_a_dead_ones_lease_runs_out():
    played(*crowd(2))
    with leased() as stalled:
        assert append() is Outcome.BUSY
        Ledger.objects.update(held_until=timezone.now())
        rebuild()
        with pytest.raises(LeaseLost):
            stalled.renew()
    assert len(board()) == 2


def test_deleted_results_leave_the_figures_with_a_rebuild():
    played(*crowd(2))
    catch_up()
    Result.objects.all().delete()
    rebuild()
    assert board() == {}


@pytest.mark.django_db(transaction=True)
def test_workers_that_catch_up_at_once_count_each_result_once():
    ann, ben = crowd(2)
    record_results([table([ann, ben], at=day(number)) for number in range(40)])

    def work(action):
        with closing(connection):
            action()

    with ThreadPoolExecutor(4) as workers:
        list(workers.map(work, [catch_up, catch_up, catch_up, rebuild]))
    assert differences() == []
    assert board()[ann.name][1:] == (40, 40)
