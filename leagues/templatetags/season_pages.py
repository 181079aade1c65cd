from django import template
from django.utils.translation import gettext as _

from games.labels import GAME_NAMES
from leagues.forms.seasons import formats_without
from leagues.models import Fixture, Round, Season

register = template.Library()
register.filter(formats_without)


@register.filter
def evening_name(round_: Round) -> str:
    return _("Evening %(number)d") % {"number": round_.evening} if round_.season.has_stations else str(round_)


@register.filter
def game_title(game: str) -> str:
    return str(GAME_NAMES[game])


@register.filter
def games_with_rules(season: Season) -> list[tuple[str, list[str]]]:
    """Each of its games, with the rules that differ from the printed ones."""
    tables = (Fixture(round=Round(season=season), plays=each) for each in season.league.rotation)
    return [(table.game_label, table.changed_rules) for table in tables]
