"""The figures of one game, in one club or on the site, as they grow from result to result."""

from collections.abc import Mapping
from datetime import date, datetime
from typing import Any, NamedTuple

from games.labels import GENTLE
from stats.models import TableTally
from stats.periods import first_month_kept, periods_of
from stats.rates import luck_at
from stats.ratings.skill import NEW, Skill, after_match, points

Key = tuple[Any, ...]
Rows = dict[Key, list[Any]]

# A tally's values, in the order of `store.TALLIES`.
MATCHES, WINS, LUCK, ALL_MATCHES, ALL_WINS, ALL_LUCK, MU, SIGMA, RATED_MATCHES = range(9)


class Scope(NamedTuple):
    club_id: int | None  # None: the site
    game: str


class Entry(NamedTuple):
    """A result, as far as the figures need it."""

    result_id: int
    variant: str
    played_at: datetime
    order: int
    played_on: date
    length: int | None
    with_bots: bool
    rated: bool
    placings: list[tuple[int, int | None, int, bool]]  # player, seat, place, won

    @property
    def players(self) -> list[int]:
        return [placing[0] for placing in self.placings]


class Book:
    def __init__(self, tallies: Rows | None = None, tables: Rows | None = None) -> None:
        self.tallies = tallies or {}
        self.tables = tables or {}
        self.steps: Rows = {}
        self._first_month = first_month_kept()

    def enter(self, entry: Entry, known_steps: Mapping[Key, list[Any]] | None = None) -> None:
        """Results come in the order of play. Ratings that `known_steps` has are not worked out again."""
        periods = periods_of(entry.played_on, self._first_month)
        self._count_wins(entry, periods)
        if entry.variant != GENTLE:  # their lengths say nothing of any one set of rules
            self._count_table(entry)
        if entry.rated:
            keys = [(entry.result_id, player) for player in entry.players]
            if known_steps and all(key in known_steps for key in keys):
                steps = [known_steps[key] for key in keys]
            else:
                steps = self._rate(entry)
            self.steps.update(zip(keys, steps, strict=True))
            for player, (mu, sigma, _, variant_mu, variant_sigma) in zip(entry.players, steps, strict=True):
                self._note_skill(player, "", periods, (mu, sigma))
                self._note_skill(player, entry.variant, periods, (variant_mu, variant_sigma))

    def _count_wins(self, entry: Entry, periods: tuple[str, ...]) -> None:
        luck = luck_at(len(entry.placings))
        keys = [(variant, period) for variant in ("", entry.variant) for period in periods]
        for player, _, _, won in entry.placings:
            for variant, period in keys:
                tally = self.tallies.setdefault((variant, period, player), [0, 0, 0, 0, 0, 0, None, None, 0])
                tally[ALL_MATCHES] += 1
                tally[ALL_WINS] += won
                tally[ALL_LUCK] += luck
                if not entry.with_bots:
                    tally[MATCHES] += 1
                    tally[WINS] += won
                    tally[LUCK] += luck

    def _count_table(self, entry: Entry) -> None:
        counts = [(TableTally.SEAT, seat, won) for _, seat, _, won in entry.placings]
        for measure, value, won in [*counts, (TableTally.LENGTH, entry.length, False)]:
            if value is not None:
                key = entry.variant, len(entry.placings), entry.with_bots, measure, value
                tally = self.tables.setdefault(key, [0, 0])
                tally[MATCHES] += 1
                tally[WINS] += won

    def _rate(self, entry: Entry) -> list[list[Any]]:
        players, places = entry.players, [placing[2] for placing in entry.placings]
        before = [self._skill(player, "") for player in players]
        in_game = after_match(before, places)
        in_variant = after_match([self._skill(player, entry.variant) for player in players], places)
        return [
            [*new, points(new[0]) - points(old[0]), *variant_skill]
            for old, new, variant_skill in zip(before, in_game, in_variant, strict=True)
        ]

    def _skill(self, player: int, variant: str) -> Skill:
        tally = self.tallies[variant, "", player]
        return NEW if tally[MU] is None else (tally[MU], tally[SIGMA])

    def _note_skill(self, player: int, variant: str, periods: tuple[str, ...], skill: Skill) -> None:
        latest = *skill, self.tallies[variant, "", player][RATED_MATCHES] + 1
        for period in periods:
            self.tallies[variant, period, player][MU:] = latest
