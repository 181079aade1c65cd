"""Which results belong to which figures, and reading them."""

from collections import defaultdict
from collections.abc import Collection

from django.db.models import Q, QuerySet

from clubs.models import Club
from games.labels import GENTLE
from games.models import Placing, Result, ResultChange
from stats.derived.book import Entry, Scope


def public_club_ids() -> set[int]:
    return set(Club.objects.filter(is_public=True).values_list("pk", flat=True))


def results_in(scope: Scope, public_clubs: Collection[int]) -> QuerySet[Result]:
    """The site's figures take only what everyone may see, and nothing that an organiser typed or changed."""
    results = Result.objects.filter(game=scope.game, void=False)
    if scope.club_id:
        return results.filter(club_id=scope.club_id)
    by_hand = (ResultChange.Kind.CORRECTED, ResultChange.Kind.MERGED)
    retyped = ResultChange.objects.filter(kind__in=by_hand).values("result")
    return results.filter(Q(club=None) | Q(club__in=public_clubs) & ~Q(pk__in=retyped), online=True)


def scopes_of(club_id: int | None, online: bool, game: str, public_clubs: Collection[int]) -> list[Scope]:
    """The scopes that a result may count in."""
    scopes = [Scope(club_id, game)] if club_id else []
    if online and (club_id is None or club_id in public_clubs):
        scopes.append(Scope(None, game))
    return scopes


def read_entries(results: QuerySet[Result], on_site: bool = False) -> list[Entry]:
    """In the order of play. The site leaves out shared devices, where one person can play every seat."""
    if on_site:
        results = results.filter(shared_device=False)
    placings = defaultdict(list)
    rows = Placing.objects.filter(result__in=results).order_by()
    for row in rows.values_list("result", "player", "seat", "place", "won").iterator():
        placings[row[0]].append(row[1:])
    columns = ("played_at", "order", "played_on", "length", "with_bots", "with_guests", "rated", "gentle")
    entries = []
    for result_id, variant, *facts, with_guests, rated, gentle in results.values_list(
        "pk", "variant", *columns
    ).iterator():
        if table := placings.get(result_id):
            with_bots = facts[-1]
            counts = rated and not (with_bots or with_guests or (gentle and on_site)) and len(table) > 1
            entries.append(Entry._make([result_id, GENTLE if gentle else variant, *facts, counts, table]))
    return sorted(entries, key=lambda entry: (entry.played_at, entry.order, entry.result_id))
