from typing import Any

from django import template

from accounts.players import viewer_of
from leagues.evening import rounds_to_run
from leagues.night import status_in_words

register = template.Library()
register.filter("status_in", status_in_words)


@register.inclusion_tag("leagues/evening/to_run.html", takes_context=True)
def evenings_to_run(context: template.RequestContext) -> dict[str, Any]:
    viewer = viewer_of(context.request)
    return {"rounds": rounds_to_run(viewer) if viewer and viewer.user_id else []}
