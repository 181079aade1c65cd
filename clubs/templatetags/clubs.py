from django import template
from django.db.models import QuerySet
from django.urls import reverse
from django.utils.html import format_html
from django.utils.safestring import SafeString

from accounts.pages import full_address
from accounts.players import viewer_of
from accounts.sorting import NameOrder
from accounts.templatetags.art import icon, sprite
from clubs.access import clubs_of
from clubs.card_secrets import PICTURES
from clubs.models import Club

register = template.Library()


@register.simple_tag(takes_context=True)
def club_tab(context: template.RequestContext, route: str, icon_name: str, label: str) -> SafeString:
    """A link in the club's tabs. It is the current one on its own page, and on those below its address."""
    address, path = reverse(route, args=[context["club"].slug]), context.request.path
    is_current = path == address or (route != "club" and path.startswith(address))
    link = '<a href="{}" aria-current="page">{}{}</a>' if is_current else '<a href="{}">{}{}</a>'
    return format_html(link, address, icon(icon_name), label)


@register.simple_tag(takes_context=True)
def address_of(context: template.RequestContext, path: str) -> str:
    return full_address(context.request, path)


@register.simple_tag(takes_context=True)
def clubs_with_a_notice(context: template.RequestContext) -> QuerySet[Club]:
    return clubs_of(viewer_of(context.request)).exclude(notice="").order_by(NameOrder("name"), "pk")


@register.simple_tag
def pin_picture(name: str) -> SafeString:
    picture = sprite("pin", name, "pin-picture")
    return format_html('{}<span class="visually-hidden">{}</span>', picture, PICTURES[name])
