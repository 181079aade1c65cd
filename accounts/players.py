"""Who is asking: a signed-in user's player, a guest, or nobody."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.conf import settings
from django.contrib.auth import get_user
from django.contrib.auth.views import redirect_to_login
from django.contrib.sessions.backends.base import SessionBase
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse, parse_cookie
from django.urls import reverse
from django.utils import timezone
from django.utils.functional import SimpleLazyObject
from django.utils.translation import gettext as _
from django_htmx.http import HttpResponseClientRefresh

from accounts import limits
from accounts.models import BOT_NAMES, Player, User, random_avatar
from accounts.names import GUEST_NAME, LONGEST_NAME, NAME_TAKEN, check_not_reserved, fold_name
from accounts.sessions import SessionStore

GUEST_KEY = "guest_player"
INVITATION_KEY = "invitation_address"


def player_of_user(user: Any) -> Player:
    """A user made without `create_account` may have no player until one is asked for."""
    return Player.objects.get_or_create(user_id=user.pk, defaults={"name": user.username[:LONGEST_NAME]})[0]


def _player_of(user: Any, session: SessionBase) -> Player | None:
    if user.is_authenticated:
        return player_of_user(user)
    return guest_in(session)


def guest_in(session: SessionBase) -> Player | None:
    """Who plays in this browser while nobody is logged in."""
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


def new_guest(request: HttpRequest) -> Player | None:
    """Makes a visitor an unnamed guest. None if too many have come from this address."""
    if not limits.use("new guest", limits.address_of(request)):
        return None
    return become_guest(request, GUEST_NAME, random_avatar())


def renew_guest(request: HttpRequest) -> None:
    """A session runs out counting from its last change, and a guest's matches would go with it."""
    today = timezone.now().date().isoformat()
    is_guest = GUEST_KEY in request.session and not request.user.is_authenticated
    if is_guest and request.session.get("guest_seen_on") != today:
        request.session["guest_seen_on"] = today


def remember_invitation(request: HttpRequest) -> None:
    """On an invitation's page, so that no detour on the way to an account loses it."""
    if not request.user.is_authenticated:
        request.session[INVITATION_KEY] = request.path


def check_name_is_free(name: str, own: Player | None = None) -> None:
    """Neither another account's log-in name, nor the name that it shows, nor a bot's or the site's own."""
    holders = {user.pk for user in User.objects.known_as(name)}
    if holders - {own.user_id if own else None}:
        raise ValidationError(NAME_TAKEN)
    if not holders:
        check_not_reserved(name)
        if fold_name(name) in map(fold_name, BOT_NAMES):
            raise ValidationError(_("One of the bots has this name. Try adding a letter or a number."))


def create_account(login_name: str, password: str | None, name: str = "", **player_fields: Any) -> Player:
    user = User.objects.create_user(login_name, password=password)
    return Player.objects.create(user=user, name=name or login_name, **player_fields)


View = Callable[..., HttpResponse]


def player_required(view: View) -> View:
    """Lets in users and guests, and passes the view their player after the request."""
    return _requiring(view, lambda player: True)


def with_viewer(view: View) -> View:
    """Lets in anyone, and passes the view their player, or None."""

    @wraps(view)
    def for_anyone(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        return view(request, viewer_of(request), *args, **kwargs)

    return for_anyone


def account_required(view: View) -> View:
    """Like `player_required`, without guests."""
    return _requiring(view, lambda player: player.user_id is not None)


def offering_guests_matches(log_in: View) -> View:
    """Around a view that logs in. Whoever was a guest until then is asked whether to bring their matches."""

    @wraps(log_in)
    def offering(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        guest = None if request.user.is_authenticated else guest_in(request.session)
        response = log_in(request, *args, **kwargs)
        if guest and request.user.is_authenticated and "Location" in response:
            request.session[GUEST_KEY] = guest.pk  # a card's log-in begins a new session
            response["Location"] = reverse("guest_matches", query={"next": response["Location"]})
        return response

    return offering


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
