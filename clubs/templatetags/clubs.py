from django import template
from django.urls import reverse
from django.utils.html import format_html
from django.utils.safestring import SafeString

from accounts.templatetags.art import icon

register = template.Library()


@register.simple_tag(takes_context=True)
def club_tab(context: template.RequestContext, route: str, icon_name: str, label: str) -> SafeString:
    """A link in the club's tabs. It is the current one on its own page, and on those below its address."""
    address, path = reverse(route, args=[context["club"].slug]), context.request.path
    is_current = path == address or (route != "club" and path.startswith(address))
    link = '<a href="{}" aria-current="page">{}{}</a>' if is_current else '<a href="{}">{}{}</a>'
    return format_html(link, address, icon(icon_name), label)
