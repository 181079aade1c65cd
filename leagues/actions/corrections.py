"""Corrections to any of a club's results, in a closed round or season too."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, nullcontext
from datetime import date
from typing import NamedTuple

from django.db.models import Max
from django.utils.translation import gettext as _

from accounts.languages import labelled
from accounts.models import Player
from clubs.members import Refused
from games import results
from games.models import Placing, Result, ResultChange
from leagues import places, variants
from leagues.actions import reseating
from leagues.actions.following import follow_standings
from leagues.actions.locking import changing_season
from leagues.actions.sheets import check_players, set_day, variant_at
from leagues.files.directory import OUTSIDERS
from leagues.files.plays import shared_places
from leagues.models import Fixture, Report, Season
from leagues.standings import results_of

Kind = ResultChange.Kind


class Correction(NamedTuple):
    placing_id: int | None  # None: a player who was forgotten
    player_id: int | None  # None: nobody sat here
    place: int | None  # None: where the score puts them
    score: int | None


class Seen(NamedTuple):
    """The ids of a result's newest change and newest dispute when a page was drawn."""

    change: int
    dispute: int

    @classmethod
    def now(cls, result: Result) -> "Seen":
        newest = Max("pk", default=0)
        return cls(*(rows.aggregate(newest=newest)["newest"] for rows in (result.changes, result.disputes)))


class ChangedMeanwhile(Refused):
    def __init__(self) -> None:
        super().__init__(_("Not saved yet: this result was changed while your page was open."))


def check_unchanged(result: Result, seen: Seen | None) -> None:
    """A move within the day's order leaves all that the result says as it was."""
    if seen and result.changes.filter(pk__gt=seen.change).exclude(kind=Kind.REORDERED).exists():
        raise ChangedMeanwhile


def correct(
    result: Result,
    corrections: Sequence[Correction],
    by: Player | None,
    reason: str,
    played_on: date | None = None,
    variant: str | None = None,
    has_winner: bool | None = None,
    seen: Seen | None = None,
    agreed: str = "",
    rated: bool | None = None,
) -> list[str]:
    """Returns sentences on what followed from it.

    Places may be given as 1, 2, 2, 3: only their order matters. `variant` is "game/variant". `agreed` is the
    key of an `AtAnotherTable` that was raised before.
    """
    club = result.club
    assert club, "only a club's results have organisers"
    check_players(club, [each.player_id for each in corrections if each.player_id], outsiders_of(result))
    fixture = reseating.table_of(result)
    with _changing(result, fixture, Kind.CORRECTED, by, reason, seen) as locked:
        before = dict(locked.placings.values_list("pk", "player"))
        notes = _rewrite(locked, corrections, variant, has_winner)
        if rated is not None:
            locked.rated = rated
        if played_on and played_on != locked.played_on:
            set_day(locked, club, played_on)
        if fixture and not locked.online:
            notes += _follow_in_round(fixture, before, corrections, by, reason, agreed)
    return notes + update_what_follows(result)


def set_void(
    result: Result, void: bool, by: Player | None, reason: str, seen: Seen | None = None
) -> list[str]:
    """Returns sentences on what followed from it."""
    fixture, notes = reseating.table_of(result), []
    former = None if void or fixture else reseating.former_table_of(result)
    with _changing(result, former, Kind.VOIDED if void else Kind.RESTORED, by, reason, seen) as locked:
        if locked.void == void:
            raise Refused(_("That has been done already."))
        if not void and locked.online and not locked.placings.filter(won=True).exists():
            raise Refused(_("This match has no winner. Correct it first, and say who won."))
        locked.void = void
        if former:
            former.refresh_from_db(fields=["match", "result"])
        if former and not reseating.put_back(locked, former, by, reason):
            message = _(
                "%(table)s has another result or other players now, so this one counts outside its round. "
                "If both are the same match, void one."
            )
            notes.append(message % {"table": former})
    return notes + update_what_follows(result)


def outsiders_of(result: Result) -> set[int]:
    """Who is in the result, and the guests and bots whom a correction took out of it."""
    states = result.changes.filter(kind=Kind.CORRECTED).values_list("before", flat=True)
    earlier = {placing["player"] for state in states if state for placing in state["placings"]}
    taken_out = Player.objects.filter(pk__in=earlier, kind__in=OUTSIDERS).values_list("pk", flat=True)
    return {*taken_out, *result.placings.values_list("player", flat=True)}


def update_what_follows(result: Result) -> list[str]:
    """Call it outside a transaction. Returns sentences on what failed: the result is stored either way."""
    failures = []
    for season in Season.objects.filter(league__club=result.club_id):
        if season.format == Season.Format.OPEN or results_of(season).filter(pk=result.pk).exists():
            try:
                follow_standings(season)
            except Refused as refusal:
                failures.append(_("Saved. %(but)s") % {"but": refusal})
    return failures


@contextmanager
def _changing(
    result: Result, fixture: Fixture | None, kind: Kind, by: Player | None, reason: str, seen: Seen | None
) -> Iterator[Result]:
    """Locks the season of `fixture` too. Settles the disputes that the organiser has seen."""
    season = changing_season(fixture.round.season, even_if_closed=True) if fixture else nullcontext()
    with season, results.changing(result, kind, by, reason) as locked:
        check_unchanged(locked, seen)
        yield locked
        waiting = locked.disputes.filter(status=Report.Status.WAITING)
        (waiting.filter(pk__lte=seen.dispute) if seen else waiting).update(status=Report.Status.ACCEPTED)


def _rewrite(
    locked: Result, corrections: Sequence[Correction], variant: str | None, has_winner: bool | None
) -> list[str]:
    stored = {placing.pk: placing for placing in locked.placings.all()}
    if stored.keys() != {each.placing_id for each in corrections if each.placing_id}:
        raise ChangedMeanwhile
    kept = [each for each in corrections if each.player_id]
    players_before = {placing.player_id for placing in stored.values()}
    _set_game(locked, variant, len(kept))
    placings = [
        stored.get(each.placing_id or 0) or Placing(result=locked, place=len(kept), won=False)
        for each in kept
    ]
    typed = [each.place for each in kept]
    by_score = _places_from_scores(list(stored.values()), placings, kept)
    if by_score is None and None in typed:
        raise Refused(_("Give the added player a place."))
    new_places = by_score or shared_places([place or 0 for place in typed])
    if has_winner is None:  # an imported play can have none, and must not get one from a new date or name
        is_placed_anew = any(each.pk and each.place != new for each, new in zip(placings, typed, strict=True))
        has_winner = is_placed_anew or any(each.won for each in stored.values())
    has_moved = any(each.pk and each.place != new for each, new in zip(placings, new_places, strict=True))
    _set_places(placings, new_places, has_winner)
    for placing, each in zip(placings, kept, strict=True):
        placing.player_id, placing.score = each.player_id or 0, each.score
    if stored.keys() != {placing.pk for placing in placings}:
        _number_seats(placings)
    if (players := {each.player_id for each in placings}) != players_before and not locked.online:
        kinds = set(Player.objects.filter(pk__in=players).values_list("kind", flat=True))
        locked.with_bots, locked.with_guests = Player.Kind.BOT in kinds, Player.Kind.GUEST in kinds
    results.replace_placings(locked, placings)
    return [_("The places follow the new scores.")] if by_score and has_moved else []


def _set_game(locked: Result, choice: str | None, size: int) -> None:
    if size != locked.size or choice not in (None, "", variants.head_of(locked.game, locked.variant)):
        locked.game, head = variants.split(choice) if choice else (locked.game, locked.variant)
        locked.variant = variant_at(locked.game, head, size)


def _places_from_scores(
    stored: Sequence[Placing], placings: Sequence[Placing], kept: Sequence[Correction]
) -> list[int] | None:
    """When scores are all that changed. Places that were typed, now or before, are left as they are."""
    scores = [each.score for each in kept if each.score is not None]
    rows = list(zip(placings, kept, strict=True))
    has_new_scores = any(placing.score != each.score for placing, each in rows)
    has_new_places = any(each.place not in (None, placing.pk and placing.place) for placing, each in rows)
    if len(scores) < len(kept) or has_new_places or not has_new_scores:
        return None
    return places.places_by_score(placings, scores) if places.follow_their_scores(stored) else None


def _set_places(placings: Sequence[Placing], new_places: Sequence[int], has_winner: bool) -> None:
    rows = list(zip(placings, new_places, strict=True))
    firsts = [placing for placing, new in rows if new == 1]
    winners_stand = any(each.won for each in firsts) and all(
        (each.place == 1) == (new == 1) for each, new in rows
    )
    for placing, new in rows:
        has_caught_up = any(other.pk and other.place < placing.place and at >= new for other, at in rows)
        placing.abandoned = placing.abandoned and not has_caught_up
    if has_winner and not winners_stand and all(each.abandoned for each in firsts):
        for placing in firsts:
            placing.abandoned = False
    for placing, new in rows:
        placing.place = new
        if not (has_winner and winners_stand):
            placing.won = has_winner and new == 1 and not placing.abandoned


def _number_seats(placings: Sequence[Placing]) -> None:
    """Closes the gap that a player leaves. With an added player, the order of play is no longer known."""
    seats = [placing.seat for placing in placings if placing.seat is not None]
    for placing in placings:
        is_known = placing.seat is not None and len(seats) == len(placings)
        placing.seat = sorted(seats).index(placing.seat or 0) if is_known else None


def _follow_in_round(
    fixture: Fixture,
    before: dict[int, int],
    corrections: Sequence[Correction],
    by: Player | None,
    reason: str,
    agreed: str,
) -> list[str]:
    """When a table turns out to have had other players, the round and its other tables must say so too."""
    # Rows whose player was exchanged come first, so that `came` and `gone` pair up.
    rows = [(before.get(each.placing_id or 0), each.player_id) for each in corrections]
    rows.sort(key=lambda row: None in row)
    olds, news = zip(*rows, strict=True)
    came = [player for player in news if player and player not in olds]
    gone = [player for player in olds if player and player not in news]
    moves = reseating.exchange(fixture, came, gone, agreed)
    notes = []
    for table in dict.fromkeys(move.table for move in moves):
        if table.result:
            stand_ins = {move.player.pk: move.swapped.pk if move.swapped else None for move in moves}
            _correct_other(table, table.result, stand_ins, by, reason)
        notes.append(_("%(table)s has been corrected too.") % {"table": table})
    for each in fixture.round.attendances.filter(player__in=gone, fixture=None).select_related("player"):
        notes.append(_("%(name)s is now excused from this round.") % {"name": each.player.name})
    return notes


def _correct_other(
    table: Fixture, result: Result, stand_ins: dict[int, int | None], by: Player | None, reason: str
) -> None:
    with results.changing(result, Kind.CORRECTED, by, reason) as locked:
        corrections = [
            Correction(each.pk, stand_ins.get(each.player_id, each.player_id), each.place, each.score)
            for each in locked.placings.all()
        ]
        try:
            _rewrite(locked, corrections, None, None)
        except Refused as refusal:
            raise Refused(labelled(table, refusal)) from refusal
