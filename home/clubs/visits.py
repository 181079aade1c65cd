"""Ends a child's visit to a shared tablet after their match, even if it slept or left the match's page."""

from datetime import datetime, timedelta

from django.db.models import Max
from django.http import HttpRequest
from django.utils import timezone
from django.utils.deprecation import MiddlewareMixin

from accounts.players import viewer_of
from clubs import tablets
from games.listing import tables_of
from games.models import Result

TIME_TO_CHEER = timedelta(minutes=1)  # longer than the match's own page waits


class TabletVisitMiddleware(MiddlewareMixin):
    def process_request(self, request: HttpRequest) -> None:
        if tablets.COOKIE in request.COOKIES and _is_over(request):
            tablets.sign_out(request)


def _is_over(request: HttpRequest) -> bool:
    began, child = request.session.get(tablets.VISIT_BEGAN), viewer_of(request)
    if not began or child is None:
        return False
    since = datetime.fromisoformat(began)
    played = Result.objects.filter(placings__player=child, online=True, played_at__gte=since)
    ended_at = played.aggregate(last=Max("played_at"))["last"]
    return bool(ended_at and ended_at + TIME_TO_CHEER < timezone.now() and not tables_of(child).exists())
