"""Players that see one seat's views."""

from games.bots import coco, coco_ladder, dance, dance_ladder
from games.bots.base import Bot, Ladder

LEVELS = ("easy", "medium", "hard")
RUNG_LEVELS = tuple("12345678")
STAND_IN_LEVEL = "easy"

BOTS: dict[str, dict[str, Bot]] = {
    "coco": {"easy": coco.Easy(), "medium": coco.Medium(), "hard": coco.Hard()},
    "dance": {"easy": dance.EASY, "medium": dance.MEDIUM, "hard": dance.HARD},
}
LADDERS: dict[str, Ladder] = {"coco": coco_ladder.LADDER, "dance": dance_ladder.LADDER}


def bot_at(game: str, level: str) -> Bot:
    """For one of the three levels, or a rung of the game's ladder."""
    return BOTS[game].get(level) or LADDERS[game].rungs[RUNG_LEVELS.index(level)]
