"""A player's saved dances."""

from accounts.models import Player
from games.models import SavedDance

MOST_DANCES = 30


def keep(player: Player, steps: str, tempo: int) -> bool:
    """False if the shelf is full. The same steps again only change their tempo."""
    if player.dances.filter(steps=steps).update(tempo=tempo):
        return True
    if player.dances.count() >= MOST_DANCES:
        return False
    SavedDance.objects.create(owner=player, steps=steps, tempo=tempo)
    return True
