from django import template
from django.utils.translation import gettext as _

from games.labels import GAME_NAMES
from leagues.forms.seasons import formats_without
from leagues.models import Round

register = template.Library()
register.filter(formats_without)


@register.filter
def evening_name(round_: Round) -> str:
    return _("Evening %(number)d") % {"number": round_.evening} if round_.season.has_stations else str(round_)


@register.filter
def game_title(game: str) -> str:
    return str(GAME_NAMES[game])
