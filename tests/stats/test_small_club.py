"""A small club's figures, worked out without the site's code, are those of its pages, API and exports."""

import csv
import io
import math
import re
from html import unescape

import pytest
from django.urls import reverse

from leagues.models import Adjustment, Attendance, Fixture, Round, Season
from stats.derived import catch_up
from tests.support.people import client_of, club_with, people
from tests.support.results import bot, day, open_season, played

# Each table in seat order, with the places and the number of rolls.
TABLES = [
    ({"Mira": 1, "Jonas": 2, "Zoë": 3, "Léa": 4}, 180),
    ({"Jonas": 2, "Mira": 1}, 100),
    ({"Zoë": 1, "Mira": 1, "Léa": 3}, 150),
    ({"Léa": 2, "Zoë": 1, "Jonas": 2, "Mira": 4}, 190),
    ({"Jonas": 1, "Léa": 2}, 120),
    ({"Mira": 1, "Zoë": 2, "Jonas": 3}, 140),
]
# Counted by hand: wins, matches, the sum of 1 / table size, and points.
BY_HAND = {
    "Mira": (4, 5, 1 / 4 + 1 / 2 + 1 / 3 + 1 / 4 + 1 / 3, 12 + 12 + 9 + 0 + 12),
    "Zoë": (2, 4, 1 / 4 + 1 / 3 + 1 / 4 + 1 / 3, 4 + 9 + 12 + 6),
    "Jonas": (1, 5, 1 / 4 + 1 / 2 + 1 / 4 + 1 / 2 + 1 / 3, 8 + 0 + 6 + 12 + 0),
    "Léa": (0, 4, 1 / 4 + 1 / 3 + 1 / 4 + 1 / 2, 0 + 0 + 6 + 0),
}


def interval(wins, n, z=1.959964):
    p = wins / n
    reach = z * math.sqrt(p * (1 - p) / n + z * z / (4 * n * n))
    return [(p + z * z / (2 * n) + sign * reach) / (1 + z * z / n) for sign in (-1, 1)]


def rating_histories():
    """Weng and Lin's Bradley-Terry update with all pairs, from its formulas, and the damping."""
    skills, histories = dict.fromkeys(BY_HAND, (25, (25 / 3) ** 2)), {name: [1000] for name in BY_HAND}
    for places, _ in TABLES:
        before = {name: (skills[name][0], skills[name][1] + (25 / 300) ** 2) for name in places}
        for name, (mu, variance) in before.items():
            gain = shrink = 0
            for other in places.keys() - {name}:
                c = math.sqrt(variance + before[other][1] + 2 * (25 / 6) ** 2)
                expected = 1 / (1 + math.exp((before[other][0] - mu) / c))
                score = (places[name] < places[other]) + (places[name] == places[other]) / 2
                gain += variance / c * (score - expected)
                shrink += variance**1.5 / c**3 * expected * (1 - expected)
            weight, old = (len(places) - 1) ** -0.6, skills[name][1]
            skills[name] = mu + weight * gain, old + weight * (variance * (1 - shrink) - old)
            histories[name].append(round(1000 + 20 * (skills[name][0] - 25)))
    return histories


HISTORIES = rating_histories()


def rate_cells(wins, matches, luck):
    low, high = interval(wins, matches)
    return [f"{wins / matches:.0%}", f"{abs(low) * 100:.0f}–{high:.0%}", f"{luck / matches:.0%}"]


def table_after(response, mark):
    """The cells of the body of the first table after `mark`, as a reader sees them."""
    body = re.search(r"<tbody>(.*?)</tbody>", response.text.split(mark, 1)[1], re.DOTALL)[1]
    return [
        [
            " ".join(unescape(re.sub(r"<[^>]+>", " ", cell)).split())
            for cell in re.findall(r"<t[dh]\b.*?</t[dh]>", row, re.DOTALL)
        ]
        for row in body.split("</tr>")[:-1]
    ]


def sheet(response):
    return list(csv.DictReader(io.StringIO(response.getvalue().decode("utf-8-sig"))))


@pytest.fixture
def club(db):
    players = {player.name: player for player in people(4)}
    club = club_with(*players.values())
    club.players, club.season, club.results_played = players, open_season(club, players.values()), {}
    for number in (3, 0, 5, 1, 2, 4):  # not typed in order
        places, length = TABLES[number]
        seated = map(players.get, places)
        club.results_played[number] = played(
            *seated, places=places.values(), at=day(number), club=club, length=length
        )
        catch_up()
    played(players["Léa"], players["Mira"], at=day(7), club=club, void=True)
    played(players["Léa"], bot(), at=day(8), club=club)
    catch_up()
    club.get = client_of(players["Mira"]).get
    return club


def test_the_leaderboards_and_the_api(club):
    order = ["Mira", "Jonas", "Zoë", "Léa"]  # the last two are provisional
    rows, figures = [], []
    for rank, name in enumerate(order, 1):
        wins, matches, luck, _ = BY_HAND[name]
        mark = " new" if matches < 5 else ""
        rows.append([str(rank), name + mark, str(HISTORIES[name][-1]), f"{wins} of {matches}"])
        figures.append([name, str(wins), str(matches), *rate_cells(wins, matches, luck)])
    with_rates = [[*row, cells[3]] for row, cells in zip(rows, figures, strict=True)]
    for address in ("/clubs/jungle/statistics/", f"/clubs/jungle/statistics/seasons/{club.season.pk}/"):
        for query, plain in (("", rows), ("?by=rate&variant=standard", with_rates), ("?period=2024", rows)):
            page = club.get(address + query)
            assert table_after(page, 'class="leaderboard') == plain
            assert table_after(page, "All the statistics") == figures

    for where in ("club=jungle", f"season={club.season.pk}"):
        items = club.get(f"/api/v1/leaderboard?game=coco&{where}").json()["items"]
        assert [(item["player"]["name"], item["rating"]) for item in items] == [
            (name, HISTORIES[name][-1]) for name in order
        ]
        for item in items:
            wins, matches, luck, _ = BY_HAND[item["player"]["name"]]
            low, high = interval(wins, matches)
            expected = {"wins": wins, "matches": matches, "share": wins / matches, "low": low, "high": high}
            assert item["win_rate"] == pytest.approx(expected | {"luck": luck / matches})


def test_the_exports_and_the_standings(club):
    figures = [(name, points, matches, wins) for name, (wins, matches, _, points) in BY_HAND.items()]
    exported = sheet(club.get(reverse("files:standings", args=[club.slug, club.season.pk, "csv"])))
    answered = club.get(f"/api/v1/seasons/{club.season.pk}/standings").json()["rows"]
    assert [
        (row["player"], float(row["points"]), int(row["played"]), int(row["wins"])) for row in exported
    ] == figures
    assert [(row["player"]["name"], row["points"], row["played"], row["wins"]) for row in answered] == figures

    history = [row for row in reversed(sheet(club.get(reverse("history_csv")))) if row["outcome"] != "void"]
    assert [int(row["rating"]) for row in history] == HISTORIES["Mira"][1:]
    assert sum(int(row["rating_change"]) for row in history) == HISTORIES["Mira"][-1] - 1000
    assert [float(row["points"]) for row in history] == [12, 12, 9, 0, 12]


def test_a_players_page(club):
    front, page = (club.get(f"/players/{club.players['Mira'].pk}/{more}") for more in ("", "statistics/"))
    for each in (front, page):
        assert table_after(each, "Win rate by variant") == [
            ["Standard", "4", "5", *rate_cells(*BY_HAND["Mira"][:3])]
        ]
    assert [int(row[1]) for row in table_after(page, "Rating over time")] == HISTORIES["Mira"]
    assert table_after(page, "Head-to-head") == [
        ["Jonas", "3–0", "3", "1", "0"],
        ["Zoë", "3–2", "2", "1", "1"],
        ["Léa", "2–0", "2", "1", "0"],
    ]
    record = page.context["record"]
    assert [outing.place for outing in record.form] == [1, 1, 1, 4, 1]
    assert (record.streak, record.longest_streak, record.best_variant) == (1, 3, ("coco", "standard"))
    earned = [badge.name for badge in front.context["badges"] if badge.earned]
    assert earned == ["First swing", "First banana", "Top of the tree", "Hat-trick"]

    with_bots = club.get(f"/players/{club.players['Léa'].pk}/?bots=on")
    assert table_after(with_bots, "Win rate by variant")[0][:3] == ["Standard", "1", "5"]


def test_the_charts_of_a_variant(club):
    page = club.get("/clubs/jungle/statistics/charts/")
    wins_by_seat = {2: [1, 1], 3: [2, 1, 0], 4: [1, 1, 0, 0]}
    assert table_after(page, "Win rate by seat") == [
        [f"Seat {seat} of {size}", str(wins), "2", *rate_cells(wins, 2, 2 / size)]
        for size, seats in wins_by_seat.items()
        for seat, wins in enumerate(seats, 1)
    ]
    bars = [row for row in table_after(page, "Match length") if row[1] != "0"]
    assert bars == [[f"{low}–{low + 9}", "1"] for low in (100, 120, 140, 150, 180, 190)]
    assert "mean 146.7, median 145. Matches: 6." in page.text
    assert "mean 110.0, median 110. Matches: 2." in club.get("/clubs/jungle/statistics/charts/?size=2").text


def race_of(club, name):
    page = club.get(f"/clubs/jungle/statistics/seasons/{club.season.pk}/")
    column = page.context["races"][0].columns.index(name)
    return [float(row[column]) for row in table_after(page, "The race for points")]


@pytest.mark.parametrize(
    ("ranking", "race"),
    [
        ("sum", [0, 12, 24, 33, 33, 33, 45]),
        ("best", [0, 12, 24, 24, 24, 24, 24]),
        ("mean", [0, 12, 12, 11, 8.25, 8.25, 9]),
    ],
)
def test_the_race_counts_points_as_the_season_does(club, ranking, race):
    Season.objects.update(ranking=ranking, counted=2)
    assert race_of(club, "Mira") == race


def test_a_race_by_rounds_has_byes_and_points_given_by_hand(club):
    Season.objects.update(format=Season.Format.MIXER)
    for number in range(3):
        facts = {"number": number + 1, "starts_at": day(number), "status": Round.Status.CLOSED}
        round_ = Round.objects.create(season=club.season, **facts)
        Fixture.objects.create(round=round_, number=1, result=club.results_played[number])
    zoe = club.players["Zoë"]
    Attendance.objects.create(round=Round.objects.get(number=2), player=zoe, status=Attendance.Status.BYE)
    Adjustment.objects.create(season=club.season, player=zoe, points=-2, reason="Late")
    assert race_of(club, "Zoë") == [0, 4, 4 + 6, 4 + 6 + 9 - 2]
