"""The games that the site offers, in the order in which it shows them."""

from games.catalogue.coco import COCO
from games.catalogue.dance import DANCE
from games.catalogue.game import Game

CATALOGUE: dict[str, Game] = {game.key: game for game in (COCO, DANCE)}
