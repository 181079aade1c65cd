"""A page for a fault is drawn without a request, and must not ask the database: that may be what failed."""

from django import template

from accounts import site_name

register = template.Library()


@register.simple_tag(name="site_name", takes_context=True)
def shown(context: template.Context) -> str:
    return site_name.shown(may_query="request" in context)


@register.simple_tag(name="chosen_site_name", takes_context=True)
def chosen(context: template.Context) -> str:
    return site_name.chosen(may_query="request" in context)
