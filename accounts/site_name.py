"""The name that the owner gave the site. Every page shows it, so each process reads it once and keeps it."""

from django.utils.translation import gettext as _

from accounts.models import SiteDetails

TOPIC = "site-name"  # on the hub, where a change is announced to the other workers

_kept: dict[str, str] = {}


def chosen(may_query: bool = True) -> str:
    """Empty until the owner has named the site."""
    kept = _kept  # if `forget` comes during the query, the old name goes into a dict that nobody reads
    if "name" not in kept and may_query:
        kept["name"] = SiteDetails.load().name
    return kept.get("name", "")


def shown(may_query: bool = True) -> str:
    return chosen(may_query) or _("Monkey League")


def forget() -> None:
    global _kept
    _kept = {}
