"""The site's pictures, for every template."""

from functools import cache

import segno
from django import template
from django.templatetags.static import static
from django.utils.html import format_html
from django.utils.safestring import SafeString

register = template.Library()


@register.simple_tag
@cache
def sprite(sheet: str, symbol: str, css_class: str = "") -> SafeString:
    """A picture from static/art/<sheet>.svg. It is decoration: the words belong beside it."""
    return format_html(
        '<svg class="{}" aria-hidden="true"><use href="{}#{}"/></svg>',
        css_class,
        static(f"art/{sheet}.svg"),
        symbol,
    )


@register.simple_tag
def icon(name: str) -> SafeString:
    return sprite("icons", name, "icon")


@register.simple_tag
def avatar(avatar_id: str) -> SafeString:
    return sprite("ladder" if avatar_id.startswith("rung-") else "avatars", avatar_id, "avatar")


@register.simple_tag
def qr_code(address: str, description: str, mask: int | None = None) -> SafeString:
    """Any mask can be read, and trying all eight takes most of the time. So a sheet of codes names one."""
    picture = segno.make(address, micro=False, mask=mask).svg_data_uri(border=3, light="#fff", omitsize=True)
    return format_html('<img class="qr" src="{}" alt="{}">', picture, description)
