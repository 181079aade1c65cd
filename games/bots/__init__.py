"""Players that see one seat's views."""

from games.bots import coco, dance
from games.bots.base import Bot

LEVELS = ("easy", "medium", "hard")
STAND_IN_LEVEL = "easy"

BOTS: dict[str, dict[str, Bot]] = {
    "coco": {"easy": coco.Easy(), "medium": coco.Medium(), "hard": coco.Hard()},
    "dance": {"easy": dance.EASY, "medium": dance.MEDIUM, "hard": dance.HARD},
}
