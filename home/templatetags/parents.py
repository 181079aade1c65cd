"""The marks of attendance. A grid has hundreds, which would be slow to draw in a template's loop."""

from collections.abc import Sequence

from django import template
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import gettext_lazy as _

from accounts.templatetags.art import icon
from home.parents.attendance import CAME, EXCUSED, MISSED

register = template.Library()

_LOOKS = {CAME: ("check", _("came")), EXCUSED: ("minus", _("excused")), MISSED: ("cross", _("did not come"))}


@register.simple_tag
def presence_mark(mark: str, spelt_out: bool = False) -> SafeString:
    picture, word = _LOOKS[mark]
    hidden = "" if spelt_out else "visually-hidden"
    html = '<span class="presence {}">{}<span class="{}">{}</span></span>'
    return format_html(html, mark, icon(picture), hidden, word)


@register.simple_tag
def presence_days(days: Sequence[tuple[str, str]]) -> SafeString:
    drawn = {mark: presence_mark(mark) for mark in {mark for _day, mark in days}}
    return format_html_join("", "<li>{} {}</li>", ((drawn[mark], day) for day, mark in days))


@register.simple_tag
def presence_cells(marks: Sequence[str | None]) -> SafeString:
    cells = {mark: format_html("<td>{}</td>", presence_mark(mark) if mark else "") for mark in set(marks)}
    return mark_safe("".join(cells[mark] for mark in marks))
