from typing import Any

from django import template

from home import demo
from home.laptop import first_run

register = template.Library()


@register.inclusion_tag("home/laptop/bar.html", takes_context=True)
def laptop_bar(context: template.RequestContext) -> dict[str, Any]:
    """The way to the set-up, on the computer that runs the site."""
    request = context.request
    if not first_run.is_from_this_machine(request):
        return {}
    if request.user.is_superuser:
        return {"is_owner": True, "has_sample": demo.is_demo_site()}
    return {"needs_owner": not first_run.has_owner()}
