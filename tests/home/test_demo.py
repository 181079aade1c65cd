import io
import re

import pytest
from django.contrib.auth import authenticate
from django.core.management import CommandError, call_command
from django.urls import reverse
from django.utils import timezone

from accounts.models import Player
from clubs.models import Club
from games.models import Match, Result
from games.replay import replay
from home.demo import seasons
from leagues.audit import faults_of_cups, faults_of_sittings
from leagues.models import Round, Season
from leagues.standings import standings
from stats.boards import Board, page_of
from stats.derived import differences
from stats.training.records import faults_of_training
from stats.training.summary import training_of
from tests.support.matches import live
from tests.support.people import client_of, person

pytestmark = pytest.mark.django_db


def run(*arguments):
    """Returns the log-in that was printed."""
    out = io.StringIO()
    call_command("demo", *arguments, stdout=out)
    name, password = re.search(r"name: +(\S+)\n +password: (\S+)", out.getvalue()).groups()
    return {"username": name, "password": password}


def test_the_demo_is_a_living_club_and_can_be_run_again(monkeypatch):
    monkeypatch.setattr(seasons, "ROUNDS", 4)
    login = run("--matches", "42")

    club = Club.objects.get(is_sample=True)
    assert authenticate(**login).player.memberships.get(club=club).role == "owner"
    (trained,) = training_of([authenticate(**login).player.pk]).values()
    assert trained.days > 10
    assert len(trained.levels) == 2
    assert not faults_of_training()
    current, *finished = Season.objects.filter(format="mixer")
    assert [bool(season.closed_at) for season in (current, *finished)] == [False, True, True]
    assert {round_.status for round_ in current.rounds.all()} == {Round.Status.CLOSED, Round.Status.PLANNED}
    assert all(standings(season)[0].final_place == 1 for season in finished)
    assert not Result.objects.filter(played_at__gt=timezone.now())
    assert Result.objects.filter(online=False)
    assert Result.objects.filter(club=None)
    assert all(page_of(Board(game), None).rows for game in ("coco", "dance"))
    assert differences() == []
    assert {row.played for row in standings(Season.objects.get(format="evenings"))} == {4, 5}
    assert faults_of_sittings() == faults_of_cups() == []
    assert club.parent_links.count() == 2
    assert Round.objects.filter(attendances__can_come=False)
    cup = Season.objects.get(format="cup")
    assert cup.closed_at
    assert standings(cup)[0].rank == 1
    hall = client_of(authenticate(**login).player).get(reverse("hall_of_fame", args=[club.slug]))
    assert len(hall.context["podiums"]) == 3
    assert hall.context["records"]

    assert Match.objects.count() == 42
    for match in Match.objects.all():
        *_, (last, table) = replay(match)
        assert (table, last.number) == (live(match).table, match.move_count)
        scores = dict(match.result.placings.values_list("player", "score"))
        assert tuple(scores[seat.player_id] for seat in match.seats.all()) == match.rules.scores(table.game)

    person("A visitor")
    again = run()
    assert Match.objects.count() == 42
    assert authenticate(**again)
    assert not authenticate(**login)


def test_a_site_with_real_data_is_refused():
    person()
    with pytest.raises(CommandError, match="real data"):
        run()
    assert (Player.objects.count(), Club.objects.count()) == (1, 0)


def test_a_negative_number_of_matches_is_refused():
    with pytest.raises(CommandError, match="from 0 to"):
        run("--matches=-1")
