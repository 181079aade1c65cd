"""Head-to-head: how a player fared at the tables that they shared with each other player."""

from collections import Counter
from dataclasses import dataclass
from itertools import islice

from accounts.models import Player
from accounts.names import fold_for_search
from games.models import Placing
from stats.players import Record, visible_players

MOST_SHOWN = 8
MOST_LOOKED_UP = 100  # some of those met most often may be bots, guests or another club's children


@dataclass(slots=True)
class Rivalry:
    opponent: Player
    wins: int = 0
    their_wins: int = 0
    ahead: int = 0
    behind: int = 0
    level: int = 0


def rivalries_of(player: Player, record: Record, viewer: Player | None, name: str = "") -> list[Rivalry]:
    """At the tables of the player's record: the viewer first, then those met most often.

    Nobody whom the viewer may not know is listed or found.
    """
    own = {outing.result_id: outing for outing in record.outings}
    # The record decides what counts. Asking that again would read every result, where this reads indexes.
    sat_at = Placing.objects.filter(player=player).order_by().values("result")
    others = Placing.objects.filter(result__in=sat_at).exclude(player=player).order_by()
    meetings = [(result, pk) for result, pk in others.values_list("result", "player") if result in own]
    opponents = _opponents(Counter(pk for _, pk in meetings), viewer, name)
    met = {opponent.pk: Rivalry(opponent) for opponent in opponents}
    shared = {result for result, pk in meetings if pk in met}
    theirs = Placing.objects.filter(result__in=shared, player__in=met).order_by()
    for result, opponent, their_place, they_won in theirs.values_list("result", "player", "place", "won"):
        outing, rivalry = own[result], met[opponent]
        rivalry.wins += outing.won
        rivalry.their_wins += they_won
        rivalry.ahead += outing.place < their_place
        rivalry.behind += outing.place > their_place
        rivalry.level += outing.place == their_place
    return list(met.values())


def _opponents(meetings: Counter[int], viewer: Player | None, name: str) -> list[Player]:
    in_order = sorted(meetings, key=lambda pk: (-meetings[pk], pk))
    sought = fold_for_search(name)
    ids = in_order if sought else in_order[:MOST_LOOKED_UP]
    if viewer and viewer.pk in meetings:
        ids = [viewer.pk, *(pk for pk in ids if pk != viewer.pk)]
    names = dict(visible_players(viewer).filter(pk__in=ids).values_list("pk", "name"))
    # Not in SQL, where SQLite takes "Ë" and "ë" for different letters.
    found = (pk for pk in ids if pk in names and sought in fold_for_search(names[pk]))
    return [Player(pk=pk, name=names[pk]) for pk in islice(found, MOST_SHOWN)]
