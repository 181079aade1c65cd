from django import template

from clubs.models import Club
from home.privacy import retention

register = template.Library()


@register.inclusion_tag("home/privacy/leavers_soon.html")
def leavers_soon(club: Club) -> dict[str, object]:
    return {"club": club, "count": retention.count_with_notice(club)}
