"""Who is asking: a signed-in user's player, a guest, or nobody."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.conf import settings
from django.contrib.auth import get_user
from django.contrib.auth.views import redirect_to_login
from django.contrib.sessions.backends.base import SessionBase
from django.contrib.sessions.backends.db import SessionStore
from django.core.exceptions import ValidationError
from django.db.models.functions import Lower
from django.http import HttpRequest, HttpResponse, parse_cookie
from django.utils.functional import SimpleLazyObject
from django_htmx.http import HttpResponseClientRefresh

from accounts.models import Player, User
from accounts.names import LONGEST_NAME, NAME_TAKEN, fold_name

GUEST_KEY = "guest_player"


def player_of_user(user: Any) -> Player:
    """A user made by `createsuperuser` has no player until one is asked for."""
    return Player.objects.get_or_create(user_id=user.pk, defaults={"name": user.username[:LONGEST_NAME]})[0]


def _player_of(user: Any, session: SessionBase) -> Player | None:
    if user.is_authenticated:
        return player_of_user(user)
    if GUEST_KEY in session:
        return Player.objects.filter(pk=session[GUEST_KEY], kind=Player.Kind.GUEST).first()
    return None


def viewer_of(request: HttpRequest) -> Player | None:
    if "_viewer" not in vars(request):
        vars(request)["_viewer"] = _player_of(request.user, request.session)
    viewer: Player | None = vars(request)["_viewer"]
    return viewer


def forget_viewer(request: HttpRequest) -> None:
    """After a log-out in the middle of a request."""
    vars(request).pop("_viewer", None)


def viewer_with_cookies(header: str) -> Player | None:
    """For a socket, which then need not hold on to a session and a user while it lasts."""
    request = HttpRequest()
    request.session = SessionStore(parse_cookie(header).get(settings.SESSION_COOKIE_NAME))
    return _player_of(get_user(request), request.session)


def viewer_context(request: HttpRequest) -> dict[str, Any]:
    return {"viewer": SimpleLazyObject(lambda: viewer_of(request))}


def become_guest(request: HttpRequest, name: str, avatar: int) -> Player:
    """For a visitor who is nobody yet, or a guest who had no name."""
    player = viewer_of(request) or Player(kind=Player.Kind.GUEST)
    player.name, player.avatar = name, avatar
    player.save()
    request.session.cycle_key()
    request.session[GUEST_KEY] = player.pk
    vars(request)["_viewer"] = player
    return player


def check_name_is_free(name: str, own: Player | None = None) -> None:
    """Neither another account's log-in name nor the name that it shows."""
    folded, others = fold_name(name), User.objects.exclude(player=own) if own else User.objects.all()
    # No database folds as Python does, but most people show their log-in name.
    renamed = others.filter(player__kind=Player.Kind.PERSON).exclude(username=Lower("player__name"))
    shown = renamed.values_list("player__name", flat=True)
    if others.filter(username=folded).exists() or folded in map(fold_name, shown):
        raise ValidationError(NAME_TAKEN)


def create_account(login_name: str, password: str | None, name: str = "", **player_fields: Any) -> Player:
    user = User.objects.create_user(login_name, password=password)
    return Player.objects.create(user=user, name=name or login_name, **player_fields)


View = Callable[..., HttpResponse]


def player_required(view: View) -> View:
    """Lets in users and guests, and passes the view their player after the request."""
    return _requiring(view, lambda player: True)


def account_required(view: View) -> View:
    """Like `player_required`, without guests."""
    return _requiring(view, lambda player: player.user_id is not None)


def _requiring(view: View, suffices: Callable[[Player], bool]) -> View:
    @wraps(view)
    def guarded(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        player = viewer_of(request)
        if player and suffices(player):
            return view(request, player, *args, **kwargs)
        if request.headers.get("HX-Request"):
            return HttpResponseClientRefresh()
        # After the log-in comes a GET, which an address that takes only POST would refuse.
        return redirect_to_login(request.get_full_path() if request.method == "GET" else "/")

    return guarded
