import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from stats.coach import reports
from tests.support.coached import played_like
from tests.support.matches import play_to_end, started
from tests.support.people import client_of, people

pytestmark = pytest.mark.django_db

GAMES = [("coco", "standard"), ("dance", "duel")]


def page_of(player, match):
    return client_of(player).get(f"/coach/matches/{match.key}/")


@pytest.mark.parametrize(("game", "variant"), GAMES)
def test_only_a_player_of_a_finished_match_gets_its_coaching(client, clock, game, variant):
    mira, stranger = people(2)
    match = started([mira], game, variant, bots=["hard"])
    assert page_of(mira, match).status_code == 404
    assert client_of(mira).get(f"/coach/{game}/").context["seats"] == []
    play_to_end(match, clock)
    assert page_of(mira, match).context["guesses" if game == "coco" else "rounds"]
    assert page_of(stranger, match).status_code == 404
    assert client.get(f"/coach/matches/{match.key}/").status_code == 302
    assert client_of(mira).get("/coach/").context["game"] == game


def test_the_hard_bot_has_no_slips_in_a_stored_match(clock):
    match = play_to_end(started(people(1), bots=["hard", "hard"]), clock)
    for guesses in reports.findings_for(match.seats.filter(number__gt=0)):
        assert "slip" not in [guess.verdict for guess in guesses]


def test_each_seat_gets_its_own_findings():
    mira, jonas = people(2)
    match = played_like("hard", mira, jonas)
    assert "Not one slip" in page_of(mira, match).text
    told = page_of(jonas, match).context["guesses"]
    guesses = [move.number for move in match.moves.filter(seat=1) if move.move["type"] == "guess"]
    assert [each["guess"].number for each in told] == guesses


def test_a_slip_links_to_the_move_that_lost_the_coconut():
    mira, jonas = people(2)
    match = played_like("easy", mira, jonas)
    page = page_of(mira, match)
    lost = [told["lost_at"] for told in page.context["guesses"] if told["lost_at"]]
    assert lost
    for shuffle in lost:
        assert shuffle.event in match.moves.get(number=shuffle.number).events
        assert f"/replay/?move={shuffle.number}&amp;seat=0" in page.text


def test_the_score_over_time_is_each_match_s_in_order():
    mira, jonas = people(2)
    matches = [played_like(level, mira, jonas, seed=n) for n, level in enumerate(["easy", "medium", "hard"])]
    scores = [page_of(mira, match).context["recall"] for match in matches]
    progress = client_of(mira).get("/coach/coco/").context
    assert progress["memory_trend"].rows == [[str(n), f"{s.percent}%"] for n, s in enumerate(scores, 1)]
    assert progress["recall"].out_of == sum(score.out_of for score in scores)


def test_mixed_up_cards_are_shown_as_pictures():
    mira, jonas = people(2)
    for seed in range(3):
        played_like("easy", mira, jonas, "dance", "duel", seed)
    page = client_of(mira).get("/coach/dance/")
    (first, second), _ = page.context["figures"].mix_ups[0]
    assert f'#card-{first}"' in page.text
    assert f'#card-{second}"' in page.text


@pytest.mark.parametrize(("game", "variant"), GAMES)
def test_the_page_over_time_is_bounded_in_matches_moves_and_queries(monkeypatch, game, variant):
    monkeypatch.setattr(reports, "MOST_MATCHES", 3)
    mira, jonas = people(2)
    client = client_of(mira)

    def visit():
        with CaptureQueriesContext(connection) as queries:
            seats = client.get(f"/coach/{game}/").context["seats"]
        return [seat.match for seat in seats], len(queries)

    played_like("hard", mira, jonas, game, variant)
    _, for_one = visit()
    matches = [played_like("hard", mira, jonas, game, variant, seed) for seed in range(4)]
    assert visit() == (matches[1:], for_one)
    assert visit() == (matches[1:], for_one - 2)
    monkeypatch.setattr(reports, "MOST_MOVES", matches[2].move_count + matches[3].move_count)
    assert visit()[0] == matches[2:]


@pytest.mark.parametrize(("game", "variant"), GAMES)
def test_a_match_in_which_the_player_did_nothing_still_has_its_pages(game, variant):
    mira, jonas = people(2)
    match = played_like("easy", mira, jonas, game, variant)
    match.moves.all().delete()
    assert page_of(mira, match).status_code == client_of(mira).get("/coach/").status_code == 200


def test_with_no_matches_it_says_what_to_do_and_an_unknown_game_is_not_found():
    client = client_of(people(1)[0])
    assert "Play a match of this game" in client.get("/coach/").text
    assert client.get("/coach/chess/").status_code == 404


@pytest.mark.parametrize(("game", "variant"), GAMES)
def test_a_damaged_match_closes_neither_the_coach_nor_training(clock, caplog, game, variant):
    [mira] = people(1)
    match = play_to_end(started([mira], game, variant, bots=["hard"]), clock)
    match.moves.filter(number=1).update(move={"type": "nonsense"})
    for path in ("/training/", "/coach/", f"/coach/matches/{match.key}/"):
        assert client_of(mira).get(path).status_code == 200
    assert "cannot replay" in caplog.text
