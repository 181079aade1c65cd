import re

import pytest
from django.test import Client
from django.urls import reverse

from accounts.models import Player
from games.models import Result
from stats.models import RatingStep, Slip, Tally, Workout
from stats.training.summary import Training, training_of
from stats.training.tasks import coco
from tests.support.coached import played_like
from tests.support.people import client_of, club_with, people, person
from tests.support.training import Tab

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("calendar")]
both_games = pytest.mark.parametrize("game", ["coco", "dance"])


def training(player):
    return training_of([player.pk])[player.pk]


@both_games
def test_the_puzzle_is_the_same_for_everyone_and_new_each_day(game, calendar):
    mira, jonas = people(2)
    first, second = (Tab(client_of(player), "puzzle", game) for player in (mira, jonas))
    assert first.workout.task == second.workout.task
    first.play(True)
    calendar.advance(days=1)
    assert Tab(client_of(mira), "puzzle", game).workout.task != first.workout.task


def test_a_clubs_day_begins_at_its_own_midnight():
    mira, jonas = people(2)
    club_with(mira, time_zone="Pacific/Kiritimati")
    days = [Tab(client_of(player), "puzzle", "coco").workout.day.day for player in (mira, jonas)]
    assert days[0] == 5 != days[1]


@both_games
def test_a_puzzle_counts_once_after_a_reload_and_from_two_tabs(game, calendar):
    mira = person()
    first = Tab(client_of(mira), "puzzle", game)
    calendar.advance(seconds=20)
    second = Tab(client_of(mira), "puzzle", game)
    calendar.advance(seconds=1)
    assert "data-right" not in first.answer(right=False).text
    assert "data-right" not in second.answer(right=True).text
    assert Tab(client_of(mira), "puzzle", game).is_over
    assert list(mira.workouts.values_list("answered", "right", "took_ms")) == [(1, 0, 21_000)]
    assert training(mira) == Training(days=1)


@both_games
@pytest.mark.parametrize("kind", ["puzzle", "drill"])
def test_a_page_holds_no_task_and_opening_it_starts_nothing(game, kind):
    page = client_of(person()).get(reverse(f"training:{kind}", args=[game]))
    assert not re.search("data-(look|motion|card)=", page.text)
    assert not Workout.objects.exists()


def test_a_coco_task_names_no_coconut_but_those_that_it_shows(monkeypatch):
    moves = [{"type": "turn", "hours": [2, 4, 6, 8, 10, 12]}]
    task = {"looks": [[4, 3]], "moves": moves, "colour": 3, "pace": 1}
    monkeypatch.setattr(coco, "puzzle", lambda luck: task)
    tab = Tab(client_of(person()), "puzzle", "coco")
    without_addresses = re.sub(r'(hx-post|href)="[^"#]*', "", tab.step.text)
    assert not re.search(r"\b7\b", without_addresses)
    assert set(re.findall(r"(?:gang|symbol|monkey)-(\d)", without_addresses)) == {"3"}
    assert 'data-hour="7"' in tab.answer().text


def test_nothing_but_the_monkeys_pose_tells_the_right_card_from_the_others():
    tab = Tab(client_of(person()), "puzzle", "dance")
    buttons = re.findall(r"<button.*?</button>", tab.step.text)
    assert len(buttons) == 16
    assert len({re.sub(r"\d+", "", button) for button in buttons}) == 1
    assert not re.search(r"card-\d|data-card", re.sub(r"<button.*?</button>", "", tab.step.text))


@both_games
@pytest.mark.parametrize("answer", ["", "99", "²", "\x00", "1 2 3", "9" * 5000], ids=range(6))
def test_what_is_no_answer_is_refused_and_uses_nothing_up(game, answer):
    tab = Tab(client_of(person()), "puzzle", game)
    assert tab.send(answer).status_code == 400
    assert tab.play(True).workout.right == 1


@both_games
def test_a_drill_climbs_with_success_and_ends_after_a_minute(game, calendar):
    mira = person()
    tab = Tab(client_of(mira), "drill", game)
    levels = [tab.play(right).workout.level for right in (True, True, True, True, False, True, False, False)]
    assert levels == [1, 2, 2, 3, 2, 2, 1, 1]
    calendar.advance(seconds=59)
    assert Tab(client_of(mira), "drill", game).pk == tab.pk
    assert not tab.play(False).is_over
    calendar.advance(seconds=1)
    assert tab.play(False).is_over
    assert "Level 3: your best yet!" in tab.step.text

    calendar.advance(days=40)
    later = Tab(client_of(mira), "drill", game)
    assert later.workout.level == 2
    later.play(False)
    assert training(mira) == Training(days=2, levels={game: 3})
    chart = next(c for c in client_of(mira).get(reverse("training:levels")).context["charts"] if c.rows)
    assert sorted(row[1] for row in chart.rows) == ["2", "3"]


def test_the_server_keeps_a_cards_time(calendar):
    tab = Tab(client_of(person()), "drill", "dance")
    calendar.advance(seconds=tab.workout.task["seconds"] + 1)  # a slow line
    tab.play(True)
    calendar.advance(seconds=tab.workout.task["seconds"] + 3)
    assert "data-right" not in tab.answer().text
    tab.go_on()
    assert tab.send("").context["verdict"]["picked"] is None


def test_a_repeated_request_counts_once_and_a_stale_tab_reloads():
    client = client_of(person())
    tab, stale = Tab(client, "drill", "coco"), Tab(client, "drill", "coco")
    tab.answer()
    assert "data-right" in tab.answer().text
    tab.go_on()
    task = tab.workout.task
    tab.go_on()
    assert stale.answer()["HX-Refresh"] == "true"
    assert (tab.workout.task, tab.workout.answered) == (task, 1)


@pytest.mark.parametrize(("game", "variant"), [("coco", "standard"), ("dance", "duel")])
def test_a_slip_is_mended_or_returns_after_three_days(game, variant, calendar):
    mira, jonas = people(2)
    match, client = played_like("easy", mira, jonas, game, variant), client_of(mira)

    def waiting():
        return client.get(reverse("training:home")).context["suggested"].slips

    count = waiting()
    assert count > 1
    Tab(client, "retry", match.pk).play(False).finish()
    assert (training(mira).mended, waiting()) == (count - 1, 0)

    # The answer has just been shown, so this is only practice.
    assert Tab(client, "retry", match.pk).finish().workout.right == count
    calendar.advance(days=2)
    client = client_of(mira)
    assert (training(mira).mended, waiting()) == (count - 1, 0)
    assert "No slips to try again!" in Tab(client, "slips", game).step.text

    calendar.advance(days=1)
    assert waiting() == 1
    Tab(client, "slips", game).play(True)
    assert (training(mira).mended, waiting()) == (count, 0)
    assert Slip.objects.count() == count


def test_a_match_without_a_slip_leads_on_to_the_drill():
    mira, jonas = people(2)
    tab = Tab(client_of(mira), "retry", played_like("hard", mira, jonas).pk)
    assert tab.is_over
    assert reverse("training:drill", args=["coco"]) in tab.step.text
    assert not training(mira)


def test_training_writes_nothing_that_ratings_come_from():
    mira, jonas = people(2)
    match, client = played_like("easy", mira, jonas), client_of(mira)

    def figures():
        return [list(model.objects.order_by("pk").values()) for model in (Result, Tally, RatingStep)]

    before = figures()
    Tab(client, "retry", match.pk).finish()
    Tab(client, "puzzle", "dance").finish()
    Tab(client, "drill", "coco").play(True, True)
    assert training(mira) == Training(days=1, levels={"coco": 2}, mended=3, puzzles=1)
    assert figures() == before


def test_a_guest_who_only_trains_keeps_their_session(calendar):
    client = Client()
    for _ in range(3):
        Tab(client, "puzzle", "coco").play(True)
        calendar.advance(days=120)
    assert training(Player.objects.get(kind="guest")).days == 3


def test_a_visitor_becomes_a_guest_by_beginning():
    client = Client()
    assert client.get(reverse("training:home")).status_code == 200
    Tab(client, "puzzle", "coco").play(True)
    assert training(Player.objects.get(kind="guest")).puzzles == 1
    assert "1 day played" in client.get(reverse("training:home")).text
