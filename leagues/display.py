"""Standings as a page shows them. Figures are made into text here: a template takes far longer over it."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby, pairwise

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from clubs.access import shown_name
from leagues.points import shown
from leagues.ranking import TIE_BREAKS, Standing


@dataclass(slots=True)
class Row:
    standing: Standing
    id: str
    name: str
    rank: str
    points: str
    played: str
    wins: str
    head_to_head: str
    opponents_mean: str
    decided: dict[str, bool]
    notes: str


def by_division(rows: Sequence[Standing], to_member: bool, leaders: int = 0) -> list[tuple[int, list[Row]]]:
    """With `leaders`, only those of that rank or better who have played."""
    digits = _digits(rows)
    if leaders:
        rows = [row for row in rows if row.played and row.rank and row.rank <= leaders]
    return [
        (division, [_row(each, to_member, digits) for each in group])
        for division, group in groupby(rows, lambda row: row.division)
    ]


def _digits(rows: Sequence[Standing]) -> int:
    """Enough that two neighbours who differ do not look level."""
    deciding = [
        (upper.points, lower.points)
        if upper.points != lower.points
        else (upper.opponents_mean, lower.opponents_mean)
        for upper, lower in pairwise(rows)
        if upper.points != lower.points or "opponents_mean" in upper.separated_by
    ]
    for digits in range(2, 6):
        if all(one == other or shown(one, digits) != shown(other, digits) for one, other in deciding):
            break
    return digits


def _row(row: Standing, to_member: bool, digits: int) -> Row:
    head_to_head = f"{row.head_to_head:+}".replace("-", "−") if row.head_to_head else "0"
    return Row(
        row,
        id=str(row.player_id),
        name=shown_name(row.player, to_member),
        rank=str(row.rank) if row.rank and (row.scores or row.points or row.final_place) else "–",
        points=shown(row.points, digits),
        played=str(row.played),
        wins=str(row.wins),
        head_to_head=head_to_head if row.head_to_head is not None and row.played else "",
        opponents_mean=shown(row.opponents_mean, digits),
        decided={name: name in row.separated_by for name in TIE_BREAKS},
        notes=" · ".join(_notes(row)),
    )


def _notes(row: Standing) -> list[str]:
    notes = []
    if row.final_place:
        notes.append(_("place %(place)d in the final") % {"place": row.final_place})
    if row.moves:
        notes.append(_("▲ goes up") if row.moves < 0 else _("▼ goes down"))
    if row.withdrawn:
        notes.append(_("withdrawn"))
    if row.too_few:
        notes.append(_("too few played"))
    if row.byes:
        notes.append(ngettext("%(count)d bye", "%(count)d byes", row.byes) % {"count": row.byes})
    if row.no_shows:
        notes.append(
            ngettext("%(count)d no-show", "%(count)d no-shows", row.no_shows) % {"count": row.no_shows}
        )
    if row.adjustment:
        notes.append(_("adjusted by %(points)s") % {"points": shown(row.adjustment)})
    return notes
