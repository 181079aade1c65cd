from django import template

from accounts.players import viewer_of
from games.live.news import address_for

register = template.Library()


@register.simple_tag(takes_context=True)
def news_address(context: template.RequestContext, *topic: object) -> str:
    """`data-news="{% news_address 'club' club.pk %}"` gives an element the event `news` at each change."""
    return address_for(".".join(map(str, topic)), viewer_of(context.request))
