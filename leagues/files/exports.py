"""A club's roster and results as rows, in the form that the imports read."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from datetime import time

from django.utils.translation import gettext as _

from accounts.models import Player
from accounts.sorting import name_order
from clubs.access import shown_name
from clubs.models import Club
from games.models import Placing, Result
from leagues.files import progress
from leagues.files.catalogue import GAME_NAMES
from leagues.files.directory import OUTSIDERS, names_in
from leagues.files.plays import GUEST, MEMBER
from leagues.files.writing import Value
from leagues.models import Season
from leagues.standings import results_of, standings
from leagues.timetable import timetable_of

ROSTER_HEADER: list[Value] = ["name", "role", "email"]
RESULTS_HEADER: list[Value] = ["date", "table", "game", "variant", "player", "place", "score"]
_MORE_OF_A_RESULT: list[Value] = ["won", "abandoned", "kind", "time", "rated", "void", "archived", "gentle"]


def roster_rows(club: Club) -> Iterator[list[Value]]:
    yield ROSTER_HEADER
    names = names_in(club)
    members = club.memberships.filter(left_at=None).values_list("player", "role", "contact_email")
    for player, role, email in sorted(members, key=lambda member: name_order(names[member[0]])):
        yield [names[player], role, email]


def results_rows(club: Club, viewer: Player | None) -> Iterator[list[Value]]:
    yield RESULTS_HEADER + _MORE_OF_A_RESULT
    results = Result.objects.visible_to(viewer).filter(club=club)
    in_order = list(results.in_order_played())
    names = names_in(club)
    current = set(club.memberships.filter(left_at=None).values_list("player", flat=True))
    archived: set[Value] = {name for player, name in names.items() if player not in current}
    placings: dict[int, list[list[Value]]] = defaultdict(list)
    for result_id, player, name, kind, place, score, won, abandoned in Placing.objects.filter(
        result__in=results
    ).values_list("result", "player", "player__name", "player__kind", "place", "score", "won", "abandoned"):
        seat_kind = kind if kind in OUTSIDERS else MEMBER
        placings[result_id].append(
            [names.get(player, name), place, score, _yes(won), _yes(abandoned), seat_kind]
        )
    tables: Counter[object] = Counter()
    for result in progress.counted(_("Writing the results"), in_order):
        when, seats = result.played_at.astimezone(club.zone), placings[result.pk]
        tables[when.date()] += 1
        clock = "" if when.time() == time(12) else f"{when:%H:%M:%S}"
        # A guest who has signed up since then is written as a member, but the match stays unrated.
        rated = result.rated and (not result.with_guests or any(seat[-1] == GUEST for seat in seats))
        table: list[Value] = [when.date(), tables[when.date()], GAME_NAMES[result.game], result.variant]
        for seat in seats:
            is_archived = seat[-1] == MEMBER and seat[0] in archived
            yield [
                *table,
                *seat,
                clock,
                _yes(rated),
                _yes(result.void),
                _yes(is_archived),
                _yes(result.gentle),
            ]


def standings_rows(season: Season, to_member: bool) -> Iterator[list[Value]]:
    figures = [
        "points",
        "played",
        "wins",
        "head_to_head",
        "opponents_mean",
        "byes",
        "no_shows",
        "adjustment",
        "final_place",
        "waits",
    ]
    yield ["division", "rank", "player", *(figure.replace("_", " ") for figure in figures)]
    for row in standings(season):
        yield [
            row.division,
            row.rank,
            shown_name(row.player, to_member),
            *(getattr(row, name) for name in figures),
        ]


def plan_rows(season: Season) -> Iterator[list[Value]]:
    """A row for each player in each sitting, with their place once it is played."""
    yield ["date", "evening", "sitting", "table", "game", "player", "place"]
    placings = Placing.objects.filter(result__in=results_of(season), result__void=False)
    places: dict[tuple[int | None, int], int] = {
        (result, player): place for result, player, place in placings.values_list("result", "player", "place")
    }
    for round_, tables, unseated in timetable_of(season):
        when: list[Value] = [
            round_.starts_at.astimezone(season.club.zone).date(),
            round_.evening,
            round_.sitting,
        ]
        for fixture, result, players in tables:
            table = fixture.station_name or fixture.number
            for player in players:
                yield [*when, table, GAME_NAMES[fixture.game], player.name, places.get((result, player.pk))]
        for player in unseated:
            yield [*when, "bye" if season.waiting_is_a_bye else "waiting", None, player.name, None]


def _yes(value: bool) -> str:
    return "yes" if value else "no"
