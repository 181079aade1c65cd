from django import template

from accounts.models import Player
from games import devices

register = template.Library()


@register.simple_tag(takes_context=True)
def checked_in(context: template.RequestContext) -> list[Player]:
    return devices.checked_in(devices.device_in(context.request.COOKIES))
