"""A site with a third game. The three registrations are all that a real one adds to the shared code."""

from pathlib import Path

from games import rules
from games.bots import BOTS, LEVELS
from games.catalogue import CATALOGUE
from games.catalogue.game import BotMatch, Game, Option
from tests.games.toy.rules import Modest, Toy
from tests.settings import *  # noqa: F403
from tests.settings import DATABASES, STATICFILES_DIRS, TEMPLATES

rules.register(Toy())
BOTS["toy"] = dict.fromkeys(LEVELS, Modest())
CATALOGUE["toy"] = Game(
    key="toy",
    name="Banana Grab",
    blurb="Take the most bananas.",
    names_in_files=("Banana Grab",),
    variant_names={"standard": "Greedy"},
    ways={"standard": ("Greedy", "Take one or two.")},
    options={"bananas": Option("Bananas", (3, 5, 9))},
    quick=BotMatch("standard", ("easy",)),
    guided=BotMatch("standard", ("easy",)),
    length_unit="Grabs",
    add_scores="Add bananas",
    refusals={"no-such-card": "You cannot carry so many."},
    table="tests.games.toy.table",
)

TEMPLATES[0]["DIRS"].append(Path(__file__).parent / "templates")
STATICFILES_DIRS.append(Path(__file__).parent / "static")
if "postgresql" in DATABASES["default"]["ENGINE"]:
    DATABASES["default"]["TEST"] = {"NAME": "test_toy"}  # the other tests hold theirs meanwhile
