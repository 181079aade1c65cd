from collections.abc import Callable
from typing import Any

from django.contrib import admin, messages
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from accounts.languages import labelled
from accounts.players import viewer_of
from clubs.members import Refused
from games import lobby, reasons
from games.live.play import play
from games.live.refusals import SENTENCES
from games.models import Match
from games.rules.base import IllegalMove
from home.admin.sites import OnlyChanges
from leagues.actions import recording


class MatchAdmin(OnlyChanges):
    """No field can be typed in, and none shows the state: the owner may have a seat too."""

    fields = ["title", "players", "variant", "status", "is_void", "club", "rated", "created_at", "move_count"]
    list_display = ["title", "players", "status", "club", "created_at"]
    list_filter = ["status", "game"]
    list_select_related = ["club"]
    search_fields = ["seats__player__name", "club__name", "=code"]
    actions = ["call_off", "void", "restore"]
    view_on_site = False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def get_queryset(self, request: HttpRequest) -> QuerySet[Match]:
        return Match.objects.prefetch_related("seats__player")

    @admin.display(description=_("match"), ordering="pk")
    def title(self, match: Match) -> str:
        return f"{match.get_game_display()} {match.pk}"

    @admin.display(description=_("Players"))
    def players(self, match: Match) -> str:
        return ", ".join(seat.player.translated_name for seat in match.seats.all())

    @admin.display(description=_("void"), boolean=True)
    def is_void(self, match: Match) -> bool:
        return hasattr(match, "result") and match.result.void

    @admin.action(description=_("Call off: close a waiting table, or end a running match as void"))
    def call_off(self, request: HttpRequest, matches: QuerySet[Match]) -> None:
        self._for_each(request, matches, _call_off)

    @admin.action(description=_("Void the result"))
    def void(self, request: HttpRequest, matches: QuerySet[Match]) -> None:
        self._for_each(request, matches, lambda match: _set_void(request, match, True))

    @admin.action(description=_("Restore a voided result"))
    def restore(self, request: HttpRequest, matches: QuerySet[Match]) -> None:
        self._for_each(request, matches, lambda match: _set_void(request, match, False))

    def _for_each(self, request: HttpRequest, matches: QuerySet[Match], act: Callable[[Match], None]) -> None:
        for match in matches:
            try:
                act(match)
            except Refused as refusal:
                messages.error(request, labelled(self.title(match), refusal))
            else:
                messages.success(request, _("%(match)s: done.") % {"match": self.title(match)})


def _call_off(match: Match) -> None:
    if match.started_at is None:
        lobby.close(match)
        return
    try:
        play(match.pk, None, {"type": "void"})
    except IllegalMove as refusal:
        raise Refused(SENTENCES[refusal.code]) from refusal


def _set_void(request: HttpRequest, match: Match, void: bool) -> None:
    if match.status != Match.Status.FINISHED:
        raise Refused(_("It has no result yet."))
    recording.set_void(match.result, void, viewer_of(request), reasons.BY_THE_OWNER)
