"""How an evening fits the room's minutes: its sittings, the length of a match, and rules for that length."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import Any

from clubs.models import Club
from games import presets
from games.options import options_of
from games.rules import variant_for
from leagues import variants
from leagues.actions.evening_plans import RoomPlanner
from leagues.actions.schedule import MINUTES_TO_CHANGE_TABLES
from leagues.models import League, Room, Season, Station
from leagues.planning.request import MAX_SITTINGS
from leagues.waiting import FEW_MATCHES

MATCHES_EACH = 3  # in an evening
MINUTES_TO_ARRIVE = 5
SHORTEST_MATCH, LONGEST_MATCH = 8, 45  # of those proposed
AT_A_TABLET = 4


@dataclass(frozen=True)
class Proposal:
    players: int
    seats: int
    room_minutes: int
    sittings: int
    match_minutes: int

    @property
    def minutes(self) -> int:
        return self.sittings * (self.match_minutes + MINUTES_TO_CHANGE_TABLES) - MINUTES_TO_CHANGE_TABLES

    @property
    def matches_each(self) -> tuple[int, int]:
        """The fewest and the most, in an evening."""
        fewest, left_over = divmod(self.sittings * self.seats, self.players)
        return fewest, fewest + bool(left_over)

    @property
    def is_few(self) -> bool:
        return self.sittings * self.seats < FEW_MATCHES * self.players


def propose(
    league: League, players: Collection[int], sittings: int | None = None, match_minutes: int | None = None
) -> Proposal | None:
    """Fills in whichever of the two is not given. None if the club has no room that seats these players."""
    room = Room.objects.filter(club=league.club).first()
    seats = RoomPlanner(Season(league=league), players).seats
    if room is None or seats < 2:
        return None
    usable = room.minutes - MINUTES_TO_ARRIVE + MINUTES_TO_CHANGE_TABLES  # the last sitting needs no change
    if not sittings:
        fitting = usable // ((match_minutes or SHORTEST_MATCH) + MINUTES_TO_CHANGE_TABLES)
        sittings = max(1, min(round(MATCHES_EACH * len(players) / seats), fitting, MAX_SITTINGS))
    if not match_minutes:
        longest = min(usable // sittings - MINUTES_TO_CHANGE_TABLES, LONGEST_MATCH)
        match_minutes = max(5, longest if longest < 15 else longest - longest % 5)
    return Proposal(len(players), seats, room.minutes, sittings, match_minutes)


def games_in(club: Club) -> list[str]:
    """A rotation of those that the room has a box for, or of all if anything in it is a device."""
    boxes = set(Station.objects.filter(room__club=club).values_list("game", flat=True))
    if "" in boxes or Room.objects.filter(club=club, own_devices__isnull=False).exists():
        return variants.every_game()
    return [each for each in variants.every_game() if variants.split(each)[0] in boxes]


def proposal_of(season: Season) -> Proposal | None:
    """What its own sittings come to, in the room as it is now."""
    entrants = list(season.entries.active().values_list("player", flat=True))
    return propose(season.league, entrants, season.sittings, season.match_minutes)


def rules_that_fit(rotation: Sequence[str], minutes: int) -> dict[str, dict[str, Any]]:
    """As `own_options`: that time limit, and the highest target that the slowest table reaches in it."""
    rules = {}
    for game, head in map(variants.split, reversed(rotation)):
        known, options = options_of(game, head), {"minutes": minutes}
        if "target" in known:
            targets = sorted(map(int, known["target"].values))
            reached = [each for each in targets if _slowest(game, head, each) <= minutes]
            if (target := max(reached, default=targets[0])) != known["target"].printed:
                options["target"] = target
        rules[game] = {key: value for key, value in options.items() if key in known}
    return rules


def _slowest(game: str, head: str, target: int) -> int:
    """The minutes of a full box, or of a tablet that is passed round."""
    largest = variants.sizes_of(game, head)[-1]
    return max(
        presets.minutes_for(game, variant_for(game, head, size) or head, size, {"target": target}, shared)
        for size, shared in ((largest, False), (min(largest, AT_A_TABLET), True))
    )
