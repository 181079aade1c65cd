from django import template
from django.conf import settings
from django.utils.html import format_html_join

register = template.Library()


@register.simple_tag
def language_names() -> str:
    """Each in its own words, for whoever cannot read the page. Django's own tag would translate them."""
    return format_html_join(" · ", '<span lang="{}">{}</span>', settings.LANGUAGES)
