from pathlib import Path

import pytest
from django.contrib.staticfiles import finders
from django.urls import reverse

from accounts.models import Player
from games import lobby
from games.ladder import RUNGS, fitting_rung, highest_beaten, newly_beaten
from games.models import Match
from tests.support.people import client_of, person
from tests.support.results import bot, day, played

pytestmark = pytest.mark.django_db


def rung(number, game="coco"):
    return RUNGS[game][number - 1].bot()


def test_each_rung_has_a_name_and_a_face_of_its_own():
    rungs = [*RUNGS["coco"], *RUNGS["dance"]]
    art = Path(finders.find("art/ladder.svg")).read_text()
    assert len({each.name for each in rungs}) == len({each.face for each in rungs}) == 16
    assert all(f'id="{each.face}"' in art for each in rungs)


def test_the_highest_rung_beaten_follows_from_results_in_one_query(django_assert_num_queries):
    mira, jonas, kai = person(), person("Jonas"), person("Kai")
    played(mira, rung(3))
    played(mira, rung(1), gentle=True)
    played(mira, rung(2, "dance"), game="dance", variant="duel")
    played(rung(5), mira)
    played(mira, rung(6), void=True)
    played(mira, rung(7), places=[1, 1])
    played(jonas, kai, rung(4))
    with django_assert_num_queries(1):
        highest = highest_beaten([mira.pk, jonas.pk, kai.pk])
    assert highest == {mira.pk: {"coco": 3, "dance": 2}, jonas.pk: {"coco": 4}, kai.pk: {}}


def test_only_the_first_win_so_high_gives_a_new_rung():
    mira = person()
    results = [played(mira, rung(number), at=day(n)) for n, number in enumerate((2, 2, 1, 3))]
    assert [(new := newly_beaten(mira, result)) and new.number for result in results] == [2, None, None, 3]


@pytest.mark.parametrize(
    ("record", "fits"),
    [
        ([], 1),
        ([1, 2], 3),
        ([1, 2, -3], 3),
        ([1, 2, -3, -3], 2),
        ([1, 2, -3, -3, 2], 3),
        ([-1, -1, -1], 1),
        ([4, 1], 5),
        ([2, -8, -8], 3),
        ([8], 8),
    ],
)
def test_the_rung_that_fits_rises_with_a_win_and_sinks_after_two_losses(record, fits):
    """A loss is the rung's number with a minus."""
    mira = person()
    for n, number in enumerate(record):
        played(mira, rung(abs(number)), places=[1, 2] if number > 0 else [2, 1], at=day(n))
    assert (fitting_rung(mira, "coco").number, fitting_rung(mira, "dance").number) == (fits, 1)


def test_a_record_against_medium_counts_but_not_one_against_easy():
    mira = person()
    played(mira, bot())
    assert fitting_rung(mira, "coco").number == 1
    played(mira, Player.objects.create(kind="bot", name="Kiki", bot_level="medium"))
    assert fitting_rung(mira, "coco").number == 6


@pytest.mark.parametrize(("game", "variant"), [("coco", "standard"), ("dance", "duel")])
def test_play_now_offers_the_rung_that_fits_and_the_table_shows_it(game, variant):
    mira, third = person(), RUNGS[game][2]
    played(mira, rung(2, game), game=game, variant=variant)
    assert third.face in client_of(mira).get("/").text
    page = client_of(mira).post(reverse("play_now", args=[game]), {"rung": "fitting"}, follow=True).text
    match = Match.objects.get()
    assert (match.variant, [seat.player for seat in match.seats.all()]) == (variant, [mira, third.bot()])
    assert 'aria-label="Rung 3"' in page
    assert third.face in page


def test_any_rung_can_be_asked_for_and_nothing_else(client):
    for wrong in ("0", "9", "hard", "²"):
        assert client.post("/games/coco/play/", {"rung": wrong}).status_code == 400
    assert not Player.objects.exists()
    client.post("/games/coco/play/", {"rung": "8"})
    assert Match.objects.get().seats.get(number=1).player.name == "King Gorilla"


@pytest.mark.parametrize("address", ["/", reverse("lobby"), "/games/coco/rules/", "/coach/"])
def test_each_play_now_button_asks_for_the_rung_that_fits(address):
    page = client_of(person()).get(address, follow=True).text
    assert page.count('/play/"') == page.count('name="rung" value="fitting"') > 0


@pytest.mark.parametrize(
    ("game", "fields", "variant", "bots"),
    [
        ("coco", {}, "standard", ["easy"]),
        ("dance", {}, "classic", ["easy", "easy"]),
        ("dance", {"variant": "duel"}, "duel", ["easy"]),
        ("dance", {"variant": "classic", "rung": "2"}, "duel", ["2"]),
    ],
)
def test_only_a_post_that_names_a_rung_meets_one(game, fields, variant, bots):
    mira = person()
    played(mira, rung(5, game), game=game, variant=variant)
    client_of(mira).post(reverse("play_now", args=[game]), fields)
    match = Match.objects.get()
    assert (match.variant, [seat.player.bot_level for seat in match.seats.all()]) == (variant, ["", *bots])


def test_a_host_adds_a_rung_once_however_often_they_tap():
    mira = person()
    match = lobby.open_table(mira, "coco", "standard", 4)
    for _ in range(2):
        page = client_of(mira).post(reverse("table_add_bot", args=[match.key]), {"level": "4"}, follow=True)
    assert [seat.player.name for seat in match.seats.all()] == ["Mira", "Happy Hippo"]
    assert "Rung 4" in page.text
    assert 'id="add-4"' not in page.text


def test_the_ladder_ticks_what_is_climbed_and_offers_the_next(client):
    mira = person()
    played(mira, rung(2))
    page = client_of(mira).get("/games/coco/ladder/").text
    assert (page.count('class="tick"'), "Meet Merry Mouse" in page) == (2, True)
    assert "Meet Sleepy Snail" in client.get("/games/dance/ladder/").text
    assert client.get("/games/chess/ladder/").status_code == 404
