from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction
from django.utils.translation import gettext as _

from clubs.members import Refused
from games.live import hub
from leagues.models import Round, Season


@contextmanager
def changing_season(season: Season, even_if_closed: bool = False) -> Iterator[None]:
    """One change to a season at a time, so that two organisers' phones cannot cross. Tells live pages."""
    with transaction.atomic():
        stored = Season.objects.select_for_update().filter(pk=season.pk)
        try:
            season.closed_at = stored.values_list("closed_at", flat=True).get()
        except Season.DoesNotExist:
            raise Refused(_("This season has just been deleted.")) from None
        if season.closed_at and not even_if_closed:
            raise Refused(_("This season is closed."))
        yield
        hub.announce(f"club.{season.league.club_id}")


@contextmanager
def changing_round(round_: Round) -> Iterator[None]:
    with changing_season(round_.season):
        try:
            round_.refresh_from_db(fields=["status", "deadline"])
        except Round.DoesNotExist:
            raise Refused(_("This round has just been dropped from the season.")) from None
        if round_.status == Round.Status.CLOSED:
            raise Refused(_("This round is closed."))
        yield
        hub.announce(f"round.{round_.pk}")
