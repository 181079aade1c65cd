import random
from datetime import timedelta

import pytest

from clubs.members import Refused
from games.models import Result
from leagues.actions.day_order import reorder, results_on
from leagues.log import log_of
from stats.derived import catch_up
from stats.models import RatingStep
from tests.support.leagues import entrants, owner_of, route, season_of
from tests.support.open_page import Page
from tests.support.results import LONG_AGO, played

pytestmark = pytest.mark.django_db

DAY = LONG_AGO.date()


@pytest.fixture
def season():
    return season_of(2, format="open")


def duel(season, minutes=0, turned=False, online=False):
    pair = entrants(season)[:: -1 if turned else 1]
    return played(*pair, club=season.club, online=online, at=LONG_AGO + timedelta(minutes=minutes))


def ratings(results):
    steps = RatingStep.objects.order_by("player")
    return [list(steps.filter(result=result).values_list("player", "mu")) for result in results]


def test_ratings_and_the_log_follow_a_new_order(season):
    first, second = duel(season), duel(season, 5, turned=True)
    catch_up()
    before = ratings([first, second])
    owner = owner_of(season)
    page = Page(owner, Page(owner, route("result", second.pk)).link("order of that day"))
    assert "Nothing was changed" in page.send(reason="Typed in backwards").text
    page.send({f"position_{second.pk}": 1})
    catch_up()
    assert list(results_on(season.club, DAY)) == [second, first]
    assert [sorted(mu for _, mu in steps) for steps in ratings([second, first])] == [
        sorted(mu for _, mu in steps) for steps in before
    ]
    entry = log_of(second)[0]
    assert (entry.change.made_by, entry.change.reason) == (owner, "Typed in backwards")
    assert entry.differences == [("number 2 of that day", "number 1 of that day")]


def test_an_older_page_shows_the_newer_order_and_keeps_what_was_typed(season):
    a, b, c, d = (duel(season) for _ in range(4))
    older, newer = (Page(owner_of(season), route("day_order", a.pk)) for _ in range(2))
    newer.send({f"position_{b.pk}": 1}, reason="Newer")
    older.send({f"position_{d.pk}": 3}, reason="Older")
    assert "changed while your page was open" in older.text
    assert (older.text.count("New or moved"), list(results_on(season.club, DAY))) == (2, [b, a, c, d])
    older.send()
    assert list(results_on(season.club, DAY)) == [b, a, d, c]


def test_any_real_table_goes_to_any_number_and_online_matches_keep_their_times(season):
    luck = random.Random(1)
    for _ in range(8):
        duel(season, luck.choice([0, 0, 7, 30]), online=luck.random() < 0.3)
    times = dict(Result.objects.filter(online=True).values_list("pk", "played_at"))
    for _ in range(25):
        seen = [result.pk for result in results_on(season.club, DAY)]
        moving = luck.sample([pk for pk in seen if pk not in times], luck.randint(1, 3))
        positions = dict(zip(moving, luck.sample(range(1, 9), len(moving)), strict=True))
        if any(seen.index(pk) + 1 != position for pk, position in positions.items()):
            reorder(season.club, DAY, positions, None, "Shuffled", seen)
        now = [result.pk for result in results_on(season.club, DAY)]
        assert {pk: now.index(pk) + 1 for pk in moving} == positions
        assert [pk for pk in now if pk not in moving] == [pk for pk in seen if pk not in moving]
    assert dict(Result.objects.filter(online=True).values_list("pk", "played_at")) == times
    for positions, words in (({min(times): 1}, "keeps its time"), ({now[0]: 3, now[1]: 3}, "same number")):
        with pytest.raises(Refused, match=words):
            reorder(season.club, DAY, positions, None, "Shuffled", now)
