"""Charts of how players are doing."""

from collections.abc import Sequence
from datetime import timedelta

from django.utils.translation import gettext as _

from accounts.models import Player
from games.labels import GAME_NAMES, variant_name
from stats.boards import BoardPage
from stats.charts.kinds import Chart, line_chart, rate_chart, thinned
from stats.players import Rating, Record, rating_history
from stats.ratings.skill import NEW, points


def board_chart(shown: BoardPage, title: str) -> Chart:
    rows = [*shown.rows, shown.mine] if shown.mine and shown.mine_is_elsewhere else shown.rows
    return rate_chart(
        title,
        [(row.name, row.rate) for row in rows],
        x_name=_("Player"),
        empty=_("After the first match, this shows who wins more often than luck would have it."),
        note=_how_to_read(),
    )


def variant_charts(record: Record, has_bots: bool = False) -> Sequence[Chart]:
    """One for each game that was played. `has_bots`: there are matches with bots that it may leave out."""
    if has_bots:
        empty = _("So far, all matches were with bots. Tick the box above to see them.")
    else:
        empty = _("After the first match, this shows in which variants the wins come.")
    charts = [
        rate_chart(
            _("Win rate by variant: %(game)s") % {"game": name},
            [(variant_name(*key), rate) for key, rate in record.by_variant.items() if key[0] == game],
            x_name=_("Variant"),
            empty=empty,
            note=_how_to_read(),
        )
        for game, name in GAME_NAMES.items()
    ]
    return [chart for chart in charts if chart.image] or [Chart(_("Win rate by variant"), empty)]


def rating_chart(player: Player, rating: Rating | None) -> Chart:
    title = _("Rating over time")
    empty = _("A rating starts with the first rated match between people. Bots and guests do not move it.")
    if rating is None:
        return Chart(title, empty)
    history = rating_history(player, rating)
    days = thinned(sorted(history))
    note = _("Everyone starts at 1000. Each point is the end of a day.")
    if len(days) < len(history):
        note += " " + _("Shown are %(shown)d of %(all)d days.") % {"shown": len(days), "all": len(history)}
    start = [(day - timedelta(days=1), points(NEW[0])) for day in days[:1]]
    line = start + [(day, history[day]) for day in days]
    return line_chart(
        title, {f"{rating.what} · {rating.where}": line}, _("Day"), _("Rating"), empty, note=note
    )


def _how_to_read() -> str:
    return _("The true win rate is very likely within the band. More matches make it narrower.")
