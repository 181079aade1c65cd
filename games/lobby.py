"""A table before its first move: opening it, taking and leaving seats, and starting."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import timedelta
from typing import Any

from django.db import transaction
from django.db.models import F, Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.codes import new_code, new_key
from accounts.faces import FACE_NAMES
from accounts.models import BOT_NAMES, Player
from accounts.names import LONGEST_NAME, fold_name
from clubs.access import clubs_of, is_member
from clubs.members import Refused
from games.access import seats_of, was_removed
from games.bots.minds import Mind, think
from games.catalogue import CATALOGUE
from games.faces import monkeys_of
from games.labels import variant_name
from games.ladder import rung_at
from games.live import clock, hosts, hub, play, store
from games.models import Match, Seat
from games.options import checked_options
from games.rules import GAMES, variant_for
from games.rules.chance import Chance

WAITS_FOR = timedelta(hours=1)
MOST_OPEN_TABLES_EACH = 20
MOST_RUNNING_TABLES_EACH = 50


def open_table(
    host: Player | None, game: str, variant: str, size: int, device: str = "", **options: Any
) -> Match:
    """Opens a table and seats its host. Other keywords are fields of `Match`, its `options` among them."""
    _check_size(game, variant, size)
    match = Match(
        game=game, variant=variant, size=size, host=host, rules_version=GAMES[game].version, **options
    )
    match.options = checked_options(game, variant, match.options)
    match.expires_at = None if match.is_fixture else timezone.now() + WAITS_FOR
    if host:
        _check_table_limits(host)
        if host.kind == Player.Kind.CHILD and not match.club_id:
            match.club = clubs_of(host).first()
    with transaction.atomic():
        match.code = _free_code(match.code)
        match.save()
        if host:
            _seat(match, host, device)
        hub.announce(*match.topics)
    return match


def open_fixture(game: str, variant: str, players: Sequence[Player], **options: Any) -> Match:
    """A league's table, with its seats in the given order. The first player starts."""
    with transaction.atomic():
        match = open_table(None, game, variant, len(players), is_fixture=True, starter=0, **options)
        Seat.objects.bulk_create(
            Seat(match=match, number=n, player=player) for n, player in enumerate(players)
        )
    return match


def play_against_bots(
    player: Player, game: str, variant: str, levels: Sequence[str], helped: bool = False, **options: Any
) -> Match:
    with transaction.atomic():
        match = open_table(player, game, variant, 1 + len(levels), **options)
        if helped:
            set_help(match, player.pk, True)
        for level in levels:
            add_bot(match, level)
        start(match)
    return match


def join(match: Match, player: Player, device: str = "") -> None:
    with _while_open(match):
        if match.seats.filter(player=player).exists():
            return
        if match.is_fixture:
            raise Refused(_("This is a league table, and its seats are given."))
        if was_removed(match, player):
            raise Refused(_("The host has removed you from this table."))
        _seat(match, player, device)


def add_bot(match: Match, level: str) -> None:
    """`level` may also be a rung of the game's ladder, from "1"."""
    with _while_open(match):
        if rung := rung_at(match.game, level):
            if not match.seats.filter(player=(bot := rung.bot())).exists():  # or this is a second tap
                _seat(match, bot)
            return
        taken = set(map(fold_name, match.seats.values_list("player__name", flat=True)))
        name = next((name for name in BOT_NAMES if fold_name(name) not in taken), BOT_NAMES[0])
        _seat(match, Player.objects.get_or_create(kind=Player.Kind.BOT, name=name, bot_level=level)[0])


def unseat(match: Match, player_id: int) -> None:
    """When the host goes, the next person takes over. When the last person goes, the table closes."""
    with _while_open(match):
        if match.is_fixture:
            raise Refused(_("This is a league table, and its seats are given."))
        match.seats.filter(player__id=player_id).delete()
        Seat.objects.filter(match__rematch=match, player__id=player_id).update(skips_rematch=True)
        _renumber(match, list(match.seats.all()))
        heir = _people_at(match).first()
        if heir is None:
            match.host, match.status = None, Match.Status.CLOSED
        elif match.host_id == player_id:
            match.host, match.host_changed, match.host_seen_at = heir.player, True, timezone.now()
        match.save()


def set_help(match: Match, player_id: int, helped: bool) -> None:
    with _while_open(match):
        if not CATALOGUE[match.game].help:
            raise Refused(_("This game has no help for a seat."))
        _people_at(match).filter(player__id=player_id).update(helped=helped)


def set_listed(match: Match, listed: bool) -> None:
    with _while_open(match):
        hub.announce(*match.topics)  # the lobby that it may be leaving
        match.listed = listed
        match.save(update_fields=["listed"])


def remove(match: Match, player_id: int) -> None:
    """The host's doing. A person cannot sit down again, or watch, until the host lets them back."""
    with _while_open(match):
        seat = match.seats.select_related("player").filter(player__id=player_id).first()
        if seat and not seat.player.is_bot and player_id != match.host_id:
            match.removals.get_or_create(player=seat.player)
            Player.objects.filter(pk=player_id).recheck_access()
        unseat(match, player_id)


def let_back(match: Match, player_id: int) -> None:
    with _while_open(match):
        match.removals.filter(player__id=player_id).delete()


@transaction.atomic
def replace_links(match: Match) -> None:
    """The link, the code and the watch link go together, since each leads to the next. So does the lobby."""
    match.refresh_from_db(from_queryset=Match.objects.select_for_update())
    hub.announce(*match.topics)
    match.former_links.create(key=match.key, watch_key=match.watch_key)
    match.key, match.watch_key, match.code, match.listed = new_key(), new_key(), _free_code(), False
    match.save(update_fields=["key", "watch_key", "code", "listed"])


def close(match: Match) -> None:
    with _while_open(match):
        match.status = Match.Status.CLOSED
        match.save()


def close_expired() -> None:
    """For the writer, which waits for no match: one that is locked is closed next time."""
    expired = Match.objects.filter(status=Match.Status.OPEN, expires_at__lt=timezone.now())
    for pk in expired.values_list("pk", flat=True):
        with transaction.atomic():
            if match := expired.select_for_update(skip_locked=True).filter(pk=pk).first():
                close(match)


def start(match: Match) -> None:
    """Starts with those who are seated, in the variant for their number."""
    clock.start_heartbeat()
    with _while_open(match):
        seats = list(match.seats.select_related("player"))
        players = [seat.player for seat in seats]
        match.size = len(players)
        match.variant = variant_for(match.game, match.variant, match.size) or match.variant
        _check_size(match.game, match.variant, match.size)

        if match.host and match.host not in players:  # a rematch that did not wait for them
            match.host = next((player for player in players if not player.is_bot), None)

        rules, chance = match.rules, Chance(play.luck)
        table = match.set_up(seats, chance)
        minds = tuple(Mind(player.bot_level) if player.is_bot else None for player in players)
        minds = think(rules, table, minds, None, (), 0, play.luck)

        match.status, match.started_at, match.expires_at = Match.Status.RUNNING, timezone.now(), None
        match.with_guests = any(player.kind == Player.Kind.GUEST for player in players)
        match.setup_chance, match.epoch = chance.draws, clock.now_ms()
        match.state, match.minds = store.dump_table(rules, table), store.dump_minds(minds)
        match.due_at = store.due_time(rules, table, minds, 0, match.epoch)
        match.save()


@transaction.atomic
def start_without_host(match: Match) -> None:
    """A bot stands in on the host's device until they are back. They have not agreed to that being rated."""
    with _while_open(match):
        if not match.host_is_away:
            raise Refused(_("The host is back, and starts the match."))
        device = match.seats.filter(player=match.host).exclude(device="").values("device")
        away = list(match.seats.filter(Q(player=match.host) | Q(device__in=device)))
        match.rated = match.rated and not away
        match.save(update_fields=["rated"])
    start(match)
    for seat in away:
        play.play(match.pk, seat.number, {"type": "leave"})


@transaction.atomic
def rematch(finished: Match, player: Player | None, device: str = "") -> Match:
    """The first to ask opens the same table again, and it starts once everyone is back.

    A device brings all its seats. Whoever asks too late gets the match that has begun without them.
    """
    finished = Match.objects.select_for_update().get(pk=finished.pk)
    own = list(_people_at(finished).filter(number__in=seats_of(finished, player, device)))
    if player and not own:
        own = [Seat(player=player)]
    match = finished.rematch
    if match is None or match.status == Match.Status.CLOSED:
        match = _open_again(finished, own[0].player)
    is_back = match.seats.filter(player__in=[seat.player for seat in own]).exists()
    if match.status == Match.Status.FINISHED and is_back:  # from a page that was left open
        return rematch(match, player, device)
    if match.status == Match.Status.OPEN:
        awaited = awaited_at(match)
        for seat in [seat for seat in own if seat.player in awaited] or ([] if is_back else own):
            join(match, seat.player, device if seat.device else "")
            match.seats.filter(player=seat.player).update(helped=seat.helped)
            if seat.player_id == match.host_id:
                hosts.note_here(match.pk, seat.player_id)
        before = dict(finished.seats.values_list("player", "number"))
        _renumber(match, sorted(match.seats.all(), key=lambda seat: before.get(seat.player_id, match.size)))
        if match.seats.count() == match.size:
            start(match)
    return match


def awaited_at(match: Match) -> list[Player]:
    """The people of the match before, if this is a rematch, for whom a seat is held."""
    missing = (
        Seat.objects.filter(match__rematch=match, skips_rematch=False)
        .exclude(player__kind__in=[Player.Kind.BOT, Player.Kind.DELETED])
        .exclude(player__in=match.seats.values("player"))
        .exclude(player__removals__match=match)
    )
    players = [seat.player for seat in missing.select_related("player").order_by("number")]
    return [player for player in players if not match.club_id or is_member(match.club_id, player)]


def match_before(match: Match) -> Match | None:
    return Match.objects.filter(rematch=match).first()


def followed_by(match: Match) -> Match | None:
    """The rematch that has begun. Not if its host has replaced its links, to which this would be a way."""
    rematch = match.rematch
    return rematch if rematch and rematch.started_at and not rematch.former_links.exists() else None


def _open_again(finished: Match, asker: Player) -> Match:
    _check_table_limits(asker)
    match = finished.rematch = open_table(None, **finished.terms)
    finished.save(update_fields=["rematch"])
    finished.seats.update(skips_rematch=False)
    match.host = finished.host if finished.host in awaited_at(match) else asker
    match.save(update_fields=["host"])
    for seat in finished.seats.filter(player__kind=Player.Kind.BOT):
        _seat(match, seat.player)
    return match


@contextmanager
def _while_open(match: Match) -> Iterator[None]:
    """Holds the table's lock, so that of two who reach for the last seat only one gets it."""
    with transaction.atomic():
        match.refresh_from_db(from_queryset=Match.objects.select_for_update())
        if match.status == Match.Status.CLOSED:
            raise Refused(_("This table has been closed."))
        if match.status != Match.Status.OPEN:
            raise Refused(_("This match has already started."))
        yield
        hub.announce(*match.topics)
        if before := match_before(match):  # its last screen shows who waits
            hub.announce(f"table.{before.pk}")


def _free_code(code: str = "") -> str:
    while not code or Match.objects.filter(status=Match.Status.OPEN, code=code).exists():
        code = new_code()
    return code


def _seat(match: Match, player: Player, device: str = "") -> None:
    if device and not CATALOGUE[match.game].shares_a_device and match.seats.filter(device=device).exists():
        raise Refused(_("In this game, each player needs a device of their own."))
    if match.club_id and not player.is_bot and not is_member(match.club_id, player):
        raise Refused(_("This table is for the members of its club."))
    if not match.club_id and player.kind == Player.Kind.CHILD:
        raise Refused(_("You can play at your club's tables, and against bots."))
    seated = [seat.player for seat in match.seats.select_related("player")]
    if len(seated) >= match.size:
        raise Refused(_("Sorry, the last seat has just been taken."))
    awaited = awaited_at(match)
    if player not in awaited and len(seated) + len(awaited) >= match.size:
        raise Refused(_("The last seats are kept for those who played the match before."))
    Seat.objects.create(match=match, number=len(seated), player=player, device=device)
    _name_after_faces([*seated, player])
    _tell_guests_apart([*seated, player])


def _people_at(match: Match) -> QuerySet[Seat]:
    return match.seats.exclude(player__kind=Player.Kind.BOT).select_related("player")


def _renumber(match: Match, seats: Sequence[Seat]) -> None:
    match.seats.update(number=F("number") + match.size)  # out of the way, or two would share a number
    for number, seat in enumerate(seats):
        match.seats.filter(pk=seat.pk).update(number=number)


def _name_after_faces(players: list[Player]) -> None:
    """Among people, a guest who has given no name is called after the monkey they wear, and keeps it."""
    monkeys = monkeys_of(players)
    for place, monkey in monkeys.items():
        if players[place].is_unnamed and len(monkeys) > 1:
            players[place].name, players[place].avatar = FACE_NAMES[monkey], monkey
            players[place].save(update_fields=["name", "avatar"])


def _tell_guests_apart(players: list[Player]) -> None:
    """A guest may call themselves anything. Beside someone of that name, they get a number."""
    taken = {fold_name(player.name) for player in players if player.kind != Player.Kind.GUEST}
    for guest in (player for player in players if player.kind == Player.Kind.GUEST):
        stem, number = guest.name[: LONGEST_NAME - 2], 1
        while fold_name(guest.name) in taken:
            number += 1
            guest.name = f"{stem} {number}"
            guest.save(update_fields=["name"])
        taken.add(fold_name(guest.name))


def _check_size(game: str, variant: str, size: int) -> None:
    legal = GAMES[game].variants[variant].players
    if size not in legal:
        family = [n for n in range(1, 9) if variant_for(game, variant, n)]
        message = _("%(variant)s needs %(fewest)d to %(most)d players, not %(size)d.")
        sizes = (
            {"fewest": family[0], "most": family[-1]}
            if size not in family
            else {"fewest": legal[0], "most": legal[-1]}
        )
        raise Refused(message % {"variant": variant_name(game, variant), "size": size, **sizes})


def _check_table_limits(host: Player) -> None:
    for status, limit in (
        (Match.Status.OPEN, MOST_OPEN_TABLES_EACH),
        (Match.Status.RUNNING, MOST_RUNNING_TABLES_EACH),
    ):
        if Match.objects.filter(host=host, status=status).count() >= limit:
            raise Refused(
                _("You have %(limit)d tables going already. Finish or leave one first.") % {"limit": limit}
            )
