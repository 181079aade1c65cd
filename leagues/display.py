"""Standings as a page shows them. The figures' cells are made here: a template takes far longer."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby, pairwise

from django.urls import reverse
from django.utils.html import escape, format_html
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts.models import Player
from accounts.templatetags.art import avatar
from clubs.access import shown_name
from leagues.points import net, shown, signed
from leagues.ranking import Standing


@dataclass(slots=True)
class Row:
    player_id: int
    name: str
    rank: str
    notes: str
    figures: SafeString
    link: str = ""  # the face and the name


def by_division(
    rows: Sequence[Standing], address: str, to_member: bool, leaders: int = 0
) -> list[tuple[int, list[Row]]]:
    """A player's matches are below `address`. With `leaders`, only those of that rank or better."""
    digits, link, decided = _digits(rows), escape(address), escape(_("decided the tie"))
    some_have_enough = not all(row.too_few for row in rows)  # early on, the note would be under every name
    if leaders:
        rows = [row for row in rows if row.played and row.rank and row.rank <= leaders]

    def shown_row(row: Standing) -> Row:
        rank = str(row.rank) if row.rank and (row.scores or row.points or row.final_place) else "–"
        name, notes = shown_name(row.player, to_member), " · ".join(_notes(row, some_have_enough))
        has_page = to_member and row.player.kind != Player.Kind.DELETED
        page = reverse("player", args=[row.player_id]) if has_page else f"{address}{row.player_id}/"
        who = format_html(
            '<a class="who" href="{}">{}<bdi>{}</bdi></a>', page, avatar(row.player.avatar_id), name
        )
        return Row(row.player_id, name, rank, notes, _figures(row, digits, link, decided), who)

    return [
        (division, list(map(shown_row, group))) for division, group in groupby(rows, lambda row: row.division)
    ]


def head_to_head(row: Standing) -> str:
    return net(row.head_to_head) if row.head_to_head is not None and row.played else ""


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


def _figures(row: Standing, digits: int, link: SafeString, decided: SafeString) -> SafeString:
    """The cells of a row's figures. They hold only numbers, so there is nothing to escape."""
    cells = []
    for show, name, figure in (
        ("played", "played", str(row.played)),
        ("points", "points", shown(row.points, digits)),
        ("wins", "wins", str(row.wins)),
        ("head-to-head", "head_to_head", head_to_head(row)),
        ("opponents", "opponents_mean", shown(row.opponents_mean, digits)),
    ):
        mark = f' class="decided" title="{decided}"' if name in row.separated_by else ""
        content = figure and f'<a href="{link}{row.player_id}/?show={show}"{mark}>{figure}</a>'
        cells.append(f'<td class="{show}">{content}</td>')
    return SafeString("".join(cells))


def _notes(row: Standing, some_have_enough: bool) -> list[str]:
    notes = []
    if row.final_place:
        notes.append(_("place %(place)d in the final") % {"place": row.final_place})
    if row.moves:
        notes.append(_("▲ goes up") if row.moves < 0 else _("▼ goes down"))
    if row.withdrawn:
        notes.append(_("withdrawn"))
    if row.too_few and some_have_enough:
        notes.append(_("too few played"))
    if row.byes:
        notes.append(ngettext("%(count)d bye", "%(count)d byes", row.byes) % {"count": row.byes})
    if row.no_shows:
        notes.append(
            ngettext("%(count)d no-show", "%(count)d no-shows", row.no_shows) % {"count": row.no_shows}
        )
    if row.adjustment:
        notes.append(_("adjusted by %(points)s") % {"points": signed(row.adjustment)})
    return notes
