"""The ways to a table: the lobby, a new table, a code, or straight into a match with bots."""

from typing import Any

from django.contrib import messages
from django.core.exceptions import BadRequest
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from accounts import limits
from accounts.models import Player
from accounts.pages import render_page_or_part
from accounts.players import new_guest, viewer_of, with_viewer
from clubs.access import clubs_of
from clubs.members import Refused
from games import ladder, lobby, presets
from games.catalogue import CATALOGUE
from games.devices import device_in
from games.forms import TableForm
from games.labels import GAME_NAMES
from games.listing import listed_tables, tables_of
from games.models import Match
from games.rules import GAMES, variant_for

QUICK = {key: game.quick for key, game in CATALOGUE.items()}
GUIDED = {key: game.guided for key, game in CATALOGUE.items()}
FITTING = "fitting"  # in place of a rung's number


@require_safe
def index(request: HttpRequest) -> HttpResponse:
    viewer = viewer_of(request)
    # A club's child plays only at the club's tables.
    club = clubs_of(viewer).first() if viewer and viewer.kind == Player.Kind.CHILD else None
    context = {
        "tables": listed_tables(club),
        "my_tables": tables_of(viewer, device_in(request.COOKIES)),
        "games": GAME_NAMES,
        "topic": f"club.{club.pk}" if club else "lobby",
    }
    return render_page_or_part(request, "games/lobby/index.html", "tables", context)


@require_http_methods(["GET", "HEAD", "POST"])
@with_viewer
def new_table(request: HttpRequest, player: Player | None, game: str) -> HttpResponse:
    """A visitor who opens one becomes a guest."""
    if game not in GAME_NAMES:
        raise Http404
    data = request.POST if request.method == "POST" else None
    form = TableForm(game, player, data, initial=request.GET.dict())
    if form.is_valid():
        if not (player := player or new_guest(request)):
            return limits.too_many(request)
        try:
            return redirect(lobby.open_table(player, **form.options()))
        except Refused as refusal:
            form.add_error(None, str(refusal))
    context = {"form": form, "game": game, "games": GAME_NAMES}
    return render_page_or_part(request, "games/lobby/new.html", "rules", context)


@require_POST
def play_now(request: HttpRequest, game: str, guided: bool = False) -> HttpResponse:
    """One tap, even for a visitor who cannot yet type a name. With no `rung`, the bots are easy ones."""
    if game not in GAME_NAMES:
        raise Http404
    variant, levels = (GUIDED if guided else QUICK)[game]
    if asked := request.POST.get("variant"):
        if asked not in GAMES[game].variants:
            raise BadRequest("This game has no such variant.")
        variant, levels = asked, levels[:1] * (GAMES[game].variants[asked].players[0] - 1)
    wanted = "" if guided else request.POST.get("rung", "")
    if wanted not in ("", FITTING) and not ladder.rung_at(game, wanted):
        raise BadRequest("This game's ladder has no such rung.")
    if not (player := viewer_of(request) or new_guest(request)):
        return limits.too_many(request)
    rung = ladder.fitting_rung(player, game) if wanted == FITTING else ladder.rung_at(game, wanted)
    if rung and (for_two := variant_for(game, variant, 2)):
        variant, levels = for_two, (rung.level,)
    wins = presets.wins_as_a_newcomer(player, game)
    fields: dict[str, Any] = {"variant": variant}
    if guided or wins is not None:
        fields = presets.little_ones(game, variant) | (fields if asked else {})
    if guided:
        # A lesson goes on past the rounds in which nothing is paid, however long it takes.
        fields["options"].pop("minutes", None)
        fields |= {"guided": True, "starter": 0}
    try:
        helped = bool(CATALOGUE[game].help) and (guided or wins == 0)
        match = lobby.play_against_bots(player, game, levels=levels, helped=helped, **fields)
    except Refused as refusal:
        messages.error(request, str(refusal))
        return redirect("front")
    return redirect(match)


@require_safe
def join_by_code(request: HttpRequest) -> HttpResponse:
    code = "".join(letter for letter in request.GET.get("code", "").upper() if letter.isalnum())[:20]
    if code:
        guess = limits.Guess(limits.address_of(request), "wrong code")
        if not guess.is_allowed:
            return limits.too_many(request)
        if match := Match.objects.filter(status=Match.Status.OPEN, code=code).first():
            guess.take_back()
            return redirect(match)
    return render(request, "games/lobby/code.html", {"code": code})
