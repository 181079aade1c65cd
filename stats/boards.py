"""Leaderboards."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import date
from typing import Any

from django.core.paginator import Page, Paginator

from accounts.models import Player
from clubs.access import shown_name
from clubs.models import Club
from games.models import Result
from leagues.models import Season
from stats.models import Tally
from stats.rates import Rate, wilson
from stats.ratings.skill import PROVISIONAL_BELOW, points
from stats.scopes import LISTED_IN_CLUB, LISTED_ON_SITE, Line, admit
from stats.seasons import season_lines

PAGE_SIZE = 25

Standing = tuple[int, float]  # the group, and the figure within it; less is better
SETTLED, PROVISIONAL, UNRATED = range(3)


@dataclass(frozen=True)
class Board:
    game: str
    variant: str = ""
    club: Club | None = None
    season: Season | None = None
    period: str = ""
    by: str = "rating"
    bots: bool = False


@dataclass(frozen=True)
class Row:
    rank: int | None  # None: has no rating, on a board by rating
    name: str
    player_id: int | None  # None for a child outside their club
    avatar_id: str
    rating: int | None
    provisional: bool
    rate: Rate
    is_viewer: bool


@dataclass(frozen=True)
class BoardPage:
    rows: list[Row]
    mine: Row | None
    page: Page[Any]

    @property
    def mine_is_elsewhere(self) -> bool:
        return self.mine is not None and self.mine not in self.rows


def page_of(
    board: Board,
    viewer: Player | None,
    number: int | str | None = 1,
    size: int = PAGE_SIZE,
    as_member: bool = False,
) -> BoardPage:
    inside = as_member or admit(board.season.club if board.season else board.club, viewer)
    standing_of = ORDERS[board.by]
    ranked = sorted((standing_of(line), -line[1], line) for line in _lines(board))
    ranks: dict[Standing, int] = {}
    for position, (standing, _, _) in enumerate(ranked, 1):
        ranks.setdefault(standing, position)

    page = Paginator(ranked, size).get_page(number)
    own = [entry for entry in ranked if entry[2][0] == viewer.pk] if viewer else []
    players = Player.objects.in_bulk([line[0] for _, _, line in (*page, *own)])

    def row(standing: Standing, line: Line) -> Row:
        player_id, matches, wins, luck, mu, _ = line
        player = players[player_id]
        named = inside or player == viewer or player.kind != Player.Kind.CHILD
        return Row(
            rank=None if standing[0] == UNRATED else ranks[standing],
            name=shown_name(player, named),
            player_id=player_id if named else None,
            avatar_id=player.avatar_id if named else "avatar-0",
            rating=None if mu is None else points(mu),
            provisional=standing[0] == PROVISIONAL,
            rate=Rate(matches, wins, luck),
            is_viewer=player == viewer,
        )

    mine = row(own[0][0], own[0][2]) if own else None
    return BoardPage([row(standing, line) for standing, _, line in page], mine, page)


def _by_rating(line: Line) -> Standing:
    if line[4] is None:
        return UNRATED, -line[2]
    return _group(line[5]), -points(line[4])


def _by_wins(line: Line) -> Standing:
    return SETTLED, -line[2]


def _by_rate(line: Line) -> Standing:
    return _group(line[1]), -wilson(line[2], line[1])[0]


def _group(matches: int) -> int:
    return PROVISIONAL if matches < PROVISIONAL_BELOW else SETTLED


ORDERS: dict[str, Callable[[Line], Standing]] = {"rating": _by_rating, "wins": _by_wins, "rate": _by_rate}


def _lines(board: Board) -> list[Line]:
    if board.season:
        return season_lines(board.season, board.game, board.variant, board.bots)
    counts = ("all_matches", "all_wins", "all_luck") if board.bots else ("matches", "wins", "luck")
    tallies = Tally.objects.filter(
        club=board.club,
        game=board.game,
        variant=board.variant,
        period=board.period,
        player__kind__in=LISTED_IN_CLUB if board.club else LISTED_ON_SITE,
        **{f"{counts[0]}__gt": 0},
    )
    return list(tallies.values_list("player", *counts, "mu", "rated_matches"))


def first_day(club: Club | None) -> date | None:
    """The day of the club's first result, or the site's."""
    if club:
        results = Result.objects.filter(club=club).order_by("played_on")
    else:
        results = Result.objects.visible_to(None).filter(online=True).order_by("played_at")
    return results.values_list("played_on", flat=True).first()
