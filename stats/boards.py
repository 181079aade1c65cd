"""Leaderboards."""

from bisect import bisect_left
from collections.abc import Callable
from dataclasses import dataclass
from operator import itemgetter
from typing import Any

from django.core.paginator import Page, Paginator

from accounts.models import Player
from clubs.access import shown_name
from clubs.models import Club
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
    player_id: int | None  # None for a child outside their club, and for a deleted player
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
    ranked = _lines(board)
    ranked.sort(key=itemgetter(1), reverse=True)  # among equals, those with more matches come first
    ranked.sort(key=standing_of)

    page = Paginator(ranked, size).get_page(number)
    viewer_id = viewer.pk if viewer else None
    own = [line for line in ranked if line[0] == viewer_id]
    players = Player.objects.in_bulk([line[0] for line in (*page, *own)])

    def row(line: Line) -> Row:
        standing = standing_of(line)
        player_id, matches, wins, luck, mu, _ = line
        player = players[player_id]
        named = inside or player == viewer or player.kind != Player.Kind.CHILD
        return Row(
            rank=None if standing[0] == UNRATED else 1 + bisect_left(ranked, standing, key=standing_of),
            name=shown_name(player, named),
            player_id=player_id if named and player.kind != Player.Kind.DELETED else None,
            avatar_id=player.avatar_id if named else "avatar-0",
            rating=None if mu is None else points(mu),
            provisional=standing[0] == PROVISIONAL,
            rate=Rate(matches, wins, luck),
            is_viewer=player == viewer,
        )

    return BoardPage([row(line) for line in page], row(own[0]) if own else None, page)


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
    return list(tallies.order_by("player_id").values_list("player", *counts, "mu", "rated_matches"))


def first_year(club: Club | None, game: str) -> int | None:
    tallies = Tally.objects.filter(club=club, game=game, variant="", period__gt="").order_by("period")
    period = tallies.values_list("period", flat=True).first()
    return int(period[:4]) if period else None
