"""Head-to-head: how a player fared at the tables that they shared with each other player."""

from collections import defaultdict
from dataclasses import dataclass

from accounts.models import Player
from accounts.names import fold_name
from games.models import Placing
from stats.players import results_of, visible_players

MOST_SHOWN = 8


@dataclass(slots=True)
class Rivalry:
    opponent: Player | None = None
    matches: int = 0
    wins: int = 0
    their_wins: int = 0
    ahead: int = 0
    behind: int = 0
    level: int = 0


def rivalries_of(player: Player, viewer: Player | None, bots: bool, name: str = "") -> list[Rivalry]:
    """The viewer first, then those met most often. Nobody whom the viewer may not know is listed or found."""
    placings = Placing.objects.filter(result__in=results_of(player, viewer, bots).values("pk")).order_by()
    rows = list(placings.values_list("result", "player", "place", "won"))
    own = {result: (place, won) for result, who, place, won in rows if who == player.pk}
    met: dict[int, Rivalry] = defaultdict(Rivalry)
    for result, opponent, their_place, they_won in rows:
        if opponent != player.pk:
            (place, won), rivalry = own[result], met[opponent]
            rivalry.matches += 1
            rivalry.wins += won
            rivalry.their_wins += they_won
            rivalry.ahead += place < their_place
            rivalry.behind += place > their_place
            rivalry.level += place == their_place

    known = visible_players(viewer).filter(pk__in=placings.values("player")).values_list("pk", "name")
    sought, viewer_id = fold_name(name), viewer.pk if viewer else None
    found = [pk for pk, known_as in known if pk in met and (not sought or sought in fold_name(known_as))]
    shown = sorted(found, key=lambda pk: (pk != viewer_id, -met[pk].matches, pk))[:MOST_SHOWN]
    for pk, opponent_player in Player.objects.in_bulk(shown).items():
        met[pk].opponent = opponent_player
    return [met[pk] for pk in shown]
