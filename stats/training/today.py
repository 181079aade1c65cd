"""What there is to do today, and how a club has done at today's puzzles."""

from dataclasses import dataclass
from datetime import date
from itertools import product

from accounts.models import Player
from clubs.models import Club
from games.labels import GAME_NAMES
from stats.models import Workout
from stats.training import slips
from stats.training.trainers import GAMES

Kind = Workout.Kind


@dataclass(frozen=True)
class Offer:
    game: str
    kind: str
    is_done: bool
    slips: int = 0

    @property
    def route(self) -> str:
        return f"training:{self.kind}"

    @property
    def game_name(self) -> str:
        return str(GAME_NAMES[self.game])

    @property
    def is_open(self) -> bool:
        return not self.is_done and (self.kind != Kind.SLIPS or self.slips > 0)


def offers(player: Player | None, today: date) -> list[Offer]:
    """In the order in which they are suggested."""
    answered = Workout.objects.filter(player=player, day=today, answered__gt=0)
    done = set(answered.values_list("game", "kind"))
    waiting = slips.waiting(player, today) if player else {}
    found = []
    for game, kind in product(GAMES, (Kind.SLIPS, Kind.DRILL, Kind.PUZZLE)):
        count = waiting.get(game, 0) if kind == Kind.SLIPS else 0
        found.append(Offer(game, kind, (game, kind) in done and not count, count))
    return found


def suggestion(among: list[Offer], game: str = "") -> Offer | None:
    """Of that game, if it has one left. Slips come first, while the match is fresh."""
    still_open = (offer for offer in among if offer.is_open)
    return min(still_open, key=lambda offer: (offer.game != game, not offer.slips), default=None)


@dataclass(frozen=True)
class Board:
    game: str
    solved: list[tuple[Player, float]]  # with their seconds, the quickest first
    tried: list[Player]


def boards(club: Club, day: date) -> list[Board]:
    members = club.memberships.filter(left_at=None).values("player")
    puzzles = Workout.objects.filter(player__in=members, kind=Kind.PUZZLE, day=day, answered=1)
    rows = list(puzzles.select_related("player").defer("task", "verdict").order_by("took_ms", "pk"))
    return [
        Board(
            game,
            [(row.player, (row.took_ms or 0) / 1000) for row in rows if row.game == game and row.right],
            [row.player for row in rows if row.game == game and not row.right],
        )
        for game in GAMES
    ]
