"""Compare a file's plays with a club: which are there already, and who is new."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable
from dataclasses import dataclass, field
from datetime import date, datetime, time

from django.utils.translation import gettext as _

from accounts.models import Player
from clubs.models import Club
from games.models import Placing, Result
from games.results import noon_on
from leagues.files import progress
from leagues.files.directory import OUTSIDERS, names_in
from leagues.files.names import match_names
from leagues.files.plays import MEMBER, Play, Seat, is_deleted
from leagues.files.report import KEEP, Report, digest
from leagues.files.text import name_key, quoted

ADD = "add"
# A deleted player matches any name that the club does not know, or an export from before the deletion
# would bring the name back, and each of their results a second time.
NAMELESS = -1


@dataclass
class NewResults:
    plays: dict[str, Play] = field(default_factory=dict)  # by `Result.source`
    players: dict[str, int | None] = field(default_factory=dict)  # by name key; None for someone new
    newcomers: dict[str, str] = field(default_factory=dict)  # the names of those, as first spelled
    known: int = 0  # plays that the club has already
    archived: set[str] = field(
        default_factory=set
    )  # the keys of the newcomers who go straight to the archive
    deleted: set[str] = field(
        default_factory=set
    )  # the keys of new players who have no name, and do not join


def played_at(play: Play, club: Club) -> datetime:
    if play.clock is None:
        return noon_on(play.day, club)
    return datetime.combine(play.day, play.clock, play.clock.tzinfo or club.zone).astimezone(club.zone)


def compare_results(plays: list[Play], club: Club, report: Report) -> NewResults:
    """A play is known by its source, which outlasts corrections, or else by what it says."""
    stored = set(Result.objects.filter(club=club).exclude(source="").values_list("source", flat=True))
    in_file = _by_source(plays)
    fresh = {source: play for source, play in in_file.items() if source not in stored}
    # Tables with faults are not among the plays, but their names should be asked about now as well.
    seats = [(seat.row, seat.name) for play in fresh.values() for seat in play.seats if seat.kind == MEMBER]
    players = match_names([*seats, *report.stray_names], names_in(club), report)
    unclaimed = _contents(club, fresh.values(), but=in_file.keys() & stored)
    tables_before = {source.rpartition(":")[0] for source in stored - in_file.keys() if ":table:" in source}
    new = NewResults(players=players)
    deleted = Placing.objects.filter(result__club=club, player__kind=Player.Kind.DELETED)
    nameless = set(deleted.values_list("player", flat=True))
    named = {key: None if player in nameless else player for key, player in players.items()}
    for source, play in progress.counted(_("Comparing with the club's results"), fresh.items()):
        _check_one_seat_each(play, players, report)
        if _claim(unclaimed, play, named, club):
            continue
        if source.rpartition(":")[0] in tables_before and _ask_about_change(source, play, report) == KEEP:
            continue
        new.plays[source] = play
        for seat in play.seats:
            if seat.kind == MEMBER and players[name_key(seat.name)] is None:
                _add_player(new, seat)
    new.known = len(plays) - len(new.plays)
    return new


def _add_player(new: NewResults, seat: Seat) -> None:
    key = name_key(seat.name)
    if is_deleted(key):
        new.deleted.add(key)
        return
    new.newcomers.setdefault(key, seat.name)
    if seat.archived:
        new.archived.add(key)


def _by_source(plays: list[Play]) -> dict[str, Play]:
    """A spreadsheet's source has two parts: which table it was, and how it ended."""
    seen: Counter[str] = Counter()
    found = {}
    for play in plays:
        seats = sorted((name_key(seat.name), seat.place) for seat in play.seats)
        table = digest(play.day, play.clock, play.table, play.game, *(name for name, _place in seats))
        seen[table] += 1  # The same table may play again in a later round.
        ending = digest(seen[table], play.variant, *(place for _name, place in seats))
        found[f"import:play:{digest(play.uuid)}" if play.uuid else f"import:table:{table}:{ending}"] = play
    return found


def _content(day: date, game: str, variant: str, seats: Iterable[tuple[int, int]]) -> Hashable:
    """`seats` are (player id, place), with 0 for any guest or bot."""
    return day, game, variant, tuple(sorted(seats))


def _contents(club: Club, plays: Iterable[Play], but: set[str]) -> dict[Hashable, list[datetime]]:
    """When the club's results on those days were played, by what they say."""
    days = [played_at(play, club).date() for play in plays]
    if not days:
        return {}
    results = Result.objects.filter(club=club, played_on__range=(min(days), max(days)))
    seats = defaultdict(list)
    placings = Placing.objects.filter(result__in=results).order_by()
    for result, player, kind, place in placings.values_list("result", "player", "player__kind", "place"):
        who = 0 if kind in OUTSIDERS else NAMELESS if kind == Player.Kind.DELETED else player
        seats[result].append((who, place))
    found = defaultdict(list)
    for pk, source, at, day, game, variant in results.values_list(
        "pk", "source", "played_at", "played_on", "game", "variant"
    ):
        if source not in but:
            found[_content(day, game, variant, seats[pk])].append(at.astimezone(club.zone))
    return found


def _claim(
    unclaimed: dict[Hashable, list[datetime]], play: Play, players: dict[str, int | None], club: Club
) -> bool:
    """Each stored result stands for one play at most, since a rematch can end the same way."""
    seats = [
        ((players[name_key(s.name)] or NAMELESS) if s.kind == MEMBER else 0, s.place) for s in play.seats
    ]
    when = played_at(play, club)
    times = unclaimed.get(_content(when.date(), play.game, play.variant, seats), [])
    same_minute = (at for at in times if (at.hour, at.minute) == (when.hour, when.minute))
    time_unknown = (at for at in times if time(12) in (at.time(), when.time()))
    found = next(same_minute, None) or next(time_unknown, None)
    if found:
        times.remove(found)
    return found is not None


def _ask_about_change(source: str, play: Play, report: Report) -> str | None:
    text = _("This table was imported before, with other places or another variant.")
    choices = {KEEP: _("Keep the stored result, and skip this"), ADD: _("Add this as another match")}
    return report.ask("changed", source, play.row, text, choices)


def _check_one_seat_each(play: Play, players: dict[str, int | None], report: Report) -> None:
    """Two spellings may have turned out to be one person."""
    spelled: dict[int, str] = {}
    for seat in play.seats:
        player = players[name_key(seat.name)] if seat.kind == MEMBER else None
        if player and name_key(spelled.setdefault(player, seat.name)) != name_key(seat.name):
            message = _("%(name)s and %(other)s would be one player, twice at this table.")
            report.fault(seat.row, message % {"name": quoted(seat.name), "other": quoted(spelled[player])})
