import io

import pytest
from django.core.management import CommandError, call_command
from django.db.models import F

from games.models import Match, Move, Placing, Result, ResultChange
from games.results import changing
from stats.derived import catch_up
from stats.models import Tally
from tests.support.commands import output_of
from tests.support.matches import move, play_to_end, rig, started
from tests.support.people import people


@pytest.fixture
def matches(transactional_db, clock):
    players = people(2)
    finished, running = play_to_end(started(players), clock), started(players)
    move(running, 0, "look", hour=12)
    catch_up()
    return finished, running


def test_a_sound_site_passes_also_after_a_correction(matches):
    with changing(matches[0].result, ResultChange.Kind.CORRECTED, None, "Miscounted") as result:
        result.placings.update(score=1, place=1, won=True)
    assert "Matches replayed: 2. Results counted: 1." in output_of("verify")


def swap_the_winner(finished, running):
    first, second = finished.seats.all()
    finished.seats.all().delete()
    for number, seat in enumerate([second, first]):
        finished.seats.create(number=number, player=seat.player)


DAMAGE = {
    "are not the moves 1 to": lambda finished, running: finished.moves.filter(number=3).delete(),
    "move 1 comes out otherwise": lambda finished, running: running.moves.update(events=[]),
    "cannot be replayed": lambda finished, running: Move.objects.update(move={"type": "fly"}),
    "not where its moves lead": lambda finished, running: rig(running, ring=(0,) * 6),
    "clock does not fit": lambda finished, running: Match.objects.update(due_at=None),
    "marked as running": lambda finished, running: Match.objects.update(status="running"),
    "has no result": lambda finished, running: Result.objects.update(match=None),
    "result is not what": lambda finished, running: Placing.objects.update(score=F("score") + 1),
    "is not what its moves give": swap_the_winner,
    "1 places for 2 players": lambda finished, running: Placing.objects.filter(won=False).delete(),
    "Tally": lambda finished, running: Tally.objects.update(wins=7),
}


@pytest.mark.parametrize("words", DAMAGE)
def test_each_kind_of_difference_is_found(matches, words):
    DAMAGE[words](*matches)
    output = io.StringIO()
    with pytest.raises(CommandError, match="Differences found"):
        call_command("verify", stdout=output)
    assert words in output.getvalue()
