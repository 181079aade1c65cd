"""The planner knows no Django and speaks English. This says its errors in the organiser's language."""

from django.utils.translation import gettext as _

from clubs.members import Refused
from leagues.planning import PlanError


def not_planned(error: PlanError) -> Refused:
    cause = _(error.words) % error.numbers if error.words else str(error)
    message = _("The tables were not planned. %(cause)s Saving the season's players plans them.")
    return Refused(message % {"cause": cause})
