"""Makes every way in on a shared tablet a visit. A match ends it, and check-ins, even if the tablet slept."""

from datetime import datetime, timedelta

from django.db.models import Max
from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.utils.deprecation import MiddlewareMixin

from accounts.models import Player
from accounts.players import forget_viewer, viewer_of
from clubs import tablets
from games.listing import tables_of
from games.models import Result
from stats.training.workouts import is_training

TIME_TO_CHEER = timedelta(minutes=1)  # longer than the match's own page waits


class TabletVisitMiddleware(MiddlewareMixin):
    def process_request(self, request: HttpRequest) -> None:
        if not request.COOKIES.get(tablets.COOKIE):
            return
        tablet = tablets.device_of(request)
        if viewer_of(request) and (tablet is None or _is_over(request)):
            tablets.sign_out(request)
        for row in tablet.check_ins.select_related("player") if tablet else ():
            if _has_played(row.player, row.since):
                row.delete()
        vars(request)["_tablet_at_start"] = tablet, request.session.session_key

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        if "_tablet_at_start" not in vars(request):
            return response
        tablet, session_key = vars(request)["_tablet_at_start"]
        if tablet is None:
            if tablets.COOKIE not in response.cookies:  # unless it has just been set up again
                response.delete_cookie(tablets.COOKIE)
        # Each way in changes the session's key: a password, signing up, the admin, becoming a guest.
        elif request.session.session_key != session_key or tablets.VISIT_BEGAN not in request.session:
            forget_viewer(request)
            if player := viewer_of(request):
                tablets.begin_visit(request, tablet, player)
        return response


def _is_over(request: HttpRequest) -> bool:
    began, child = request.session.get(tablets.VISIT_BEGAN), viewer_of(request)
    if not began or child is None or child.user_id is None:  # a guest needs time to keep their results
        return False
    return _has_played(child, datetime.fromisoformat(began))


def _has_played(child: Player, since: datetime) -> bool:
    played = Result.objects.filter(placings__player=child, online=True, played_at__gte=since)
    ended_at = played.aggregate(last=Max("played_at"))["last"]
    if not ended_at or ended_at + TIME_TO_CHEER >= timezone.now():
        return False
    return not tables_of(child).exists() and not is_training(child)
