import pytest
from django.urls import reverse

from accounts.models import Player
from games.live.play import play
from games.models import Result, ResultChange
from games.replay import replay
from games.results import changing
from games.rules import rules_for
from games.rules import table as tables
from games.rules.chance import StoredChance
from games.tables import parts_for
from games.tables.scene import replay_scene
from stats.history.record import company_for
from tests.support.matches import live, play_to_end, started
from tests.support.people import client_of, club_with, people, person
from tests.support.results import played

pytestmark = pytest.mark.django_db
ROUTES = ("replay", "replay_frames", "match_json", "api:moves")
GAMES = pytest.mark.parametrize(("game", "variant"), [("coco", "standard"), ("dance", "duel")])


@GAMES
@pytest.mark.parametrize("seat", [None, 1])
def test_the_frames_add_up_to_the_table_after_each_move(clock, client, game, variant, seat):
    match = play_to_end(started(people(2), game, variant), clock)
    query = {} if seat is None else {"seat": seat}
    film = client.get(reverse("replay_frames", args=[match.result.pk]), query).json()
    changes = {frame["n"]: frame["parts"] for frame in film["frames"]}
    company, shown = company_for(match, None), changes[0]

    for move, table in replay(match):
        shown |= changes.get(move.number, {})
        drawn = parts_for(replay_scene(match.rules, table, company, seat))
        assert {name: film["html"][at] for name, at in shown.items()} == drawn


def test_a_link_opens_one_move_through_one_players_eyes(clock, client):
    match = play_to_end(started(people(2)), clock)
    address, look = reverse("replay", args=[match.result.pk]), match.moves.first()

    def coconuts_shown(**query):
        return len(client.get(address, {"move": 1, **query}).context["scene"].view.shown)

    assert (coconuts_shown(seat=look.seat), coconuts_shown(seat=1 - look.seat), coconuts_shown()) == (1, 0, 6)
    assert match.key not in client.get(address).text


def test_a_move_or_a_seat_that_is_not_there_is_named(clock, client):
    match = play_to_end(started(people(2)), clock)
    for query in ("seat=2", "seat=-1", "seat=²", f"move={match.move_count + 1}", "move=" + "9" * 5000):
        response = client.get(f"{reverse('replay', args=[match.result.pk])}?{query}")
        assert response.status_code == 404
        assert ("seats 0 to 1" if "seat" in query else f"moves 0 to {match.move_count}") in response.text


@GAMES
def test_the_download_alone_is_enough_to_replay_the_match(clock, client, game, variant):
    match = play_to_end(started(people(2), game, variant, starter=None), clock)

    response = client.get(reverse("match_json", args=[match.result.pk]))

    saved = response.json()
    assert (saved["format"], saved["version"]) == ("monkey-league-match", 1)
    assert response["Content-Disposition"].startswith("attachment")
    assert saved == client.get(reverse("api:moves", args=[match.result.pk])).json()
    rules = rules_for(saved["result"]["game"], saved["rules_version"])
    holders = ["bot" if seat["bot"] else "person" for seat in saved["seats"]]
    chance = StoredChance(saved["setup_chance"])
    table = tables.set_up(rules, saved["result"]["variant"], saved["pace"], holders, saved["starter"], chance)
    for move in saved["moves"]:
        chance = StoredChance(move["chance"])
        table = tables.apply(rules, table, move["seat"], move["move"], chance, move["at"]).state
    assert table == live(match).table


def test_a_running_match_has_no_replay_even_if_a_result_points_to_it(clock):
    mira, jonas = people(2)
    match = started([mira, jonas])
    clock.wake(match)
    result = played(mira, jonas)
    Result.objects.filter(pk=result.pk).update(match=match)

    for route in ROUTES:
        assert client_of(mira).get(reverse(route, args=[result.pk])).status_code == 404
    assert client_of(mira).get(reverse("result", args=[result.pk])).context["moves"] == []


@pytest.mark.parametrize("is_public", [True, False])
def test_no_route_names_a_child_or_opens_a_private_club_to_an_outsider(clock, is_public):
    mira, pip, outsider = person(), person("Pipkin", kind=Player.Kind.CHILD), person("Otto")
    match = play_to_end(started([mira, pip], club=club_with(mira, pip, is_public=is_public)), clock)

    for route in (*ROUTES, "result", "api:match"):
        address = reverse(route, args=[match.result.pk])
        response = client_of(outsider).get(address)
        assert response.status_code == (200 if is_public else 404)
        assert "Pipkin" not in response.text
        assert "Pipkin" in client_of(mira).get(address).text
        assert client_of(mira).post(address).status_code == 405


@pytest.mark.parametrize(
    ("game", "variant", "kind", "words"),
    [("coco", "standard", "close", "closes the coconut."), ("dance", "duel", "next", "is ready to go on.")],
)
def test_each_caption_tells_its_own_move(clock, client, game, variant, kind, words):
    players = people(2)
    match = play_to_end(started(players, game, variant), clock)
    frames = client.get(reverse("replay_frames", args=[match.result.pk])).json()["frames"]
    captions = {frame["n"]: frame["words"] for frame in frames}
    quiet = next(move for move in match.moves.all() if move.move["type"] == kind and not move.events)

    assert captions[quiet.number] == f"{players[quiet.seat].name} {words}"
    assert all(captions.values())


def test_the_replay_and_the_table_say_that_the_result_was_changed(clock):
    players = people(2)
    match = play_to_end(started(players), clock)
    client = client_of(players[0])
    pages = (
        reverse("replay", args=[match.result.pk]),
        match.get_absolute_url(),
        reverse("watch", args=[match.watch_key]),
    )

    def notes():
        texts = [client.get(page).text for page in pages]
        return {
            word for word in ("voided", "corrected") if all(f"was {word} later" in text for text in texts)
        }

    assert notes() == set()
    for void, expected in ((True, {"voided"}), (False, set())):
        with changing(match.result, ResultChange.Kind.VOIDED, None, "") as result:
            result.void = void
        assert notes() == expected
    with changing(match.result, ResultChange.Kind.CORRECTED, None, "") as result:
        result.placings.update(place=1, won=True)
    assert notes() == {"corrected"}


def test_the_result_of_a_void_match_says_why(clock, client):
    match = started(people(2))
    play(match.pk, None, {"type": "call-time"})
    result = Result.objects.get(match=match)

    assert "Time was called before anyone had scored." in client.get(reverse("result", args=[result.pk])).text
    assert "later" not in client.get(reverse("replay", args=[result.pk])).text
