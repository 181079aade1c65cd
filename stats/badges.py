"""Badges. None is stored, so a corrected result gives or takes one by itself."""

from dataclasses import dataclass

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from games.labels import GENTLE
from stats.players import Record

BIG_TABLE = 4


@dataclass(frozen=True)
class Badge:
    icon: str
    name: str
    task: str
    reached: int
    goal: int

    @property
    def earned(self) -> bool:
        return self.reached >= self.goal


def badges_of(record: Record) -> list[Badge]:
    """The earned ones first."""
    wins = [outing for outing in record.outings if outing.won]
    big_wins = sum(win.size >= BIG_TABLE for win in wins)
    games_won = len({win.game for win in wins})
    matches, variants = len(record.outings), sum(variant != GENTLE for _game, variant in record.by_variant)
    badges = [
        Badge("play", _("First swing"), _("Finish a match"), matches, 1),
        Badge("star", _("First banana"), _("Win a match"), len(wins), 1),
        Badge("people", _("Top of the tree"), _("Win at a table of four or more"), big_wins, 1),
        Badge("drum", _("All-rounder"), _("Win at both games"), games_won, 2),
        Badge("trophy", _("Hat-trick"), _("Win three in a row"), record.longest_streak, 3),
        Badge(
            "eye",
            pgettext("badge: someone who tries many variants", "Explorer"),
            _("Play five variants"),
            variants,
            5,
        ),
        Badge(
            "calendar",
            pgettext("badge: someone who comes often", "Regular"),
            _("Finish 25 matches"),
            matches,
            25,
        ),
        Badge("hand", _("Old hand"), _("Finish 100 matches"), matches, 100),
    ]
    return sorted(badges, key=lambda badge: not badge.earned)
