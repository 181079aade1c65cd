"""The faces that players pick from: enough for a class in which no two look alike."""

from collections import Counter
from collections.abc import Iterable, Iterator

from django.utils.translation import gettext_noop

# A face's number is stored, and names its picture in static/art/avatars.svg. So a new one goes last.
# A guest may be called by their face, aloud too: keep the names short and kind.
FACE_NAMES = (
    gettext_noop("Crown"),
    gettext_noop("Cap"),
    gettext_noop("Flower"),
    gettext_noop("Glasses"),
    gettext_noop("Pirate"),
    gettext_noop("Bow"),
    gettext_noop("Headphones"),
    gettext_noop("Explorer"),
    gettext_noop("Wizard"),
    gettext_noop("Chef"),
    gettext_noop("Astronaut"),
    gettext_noop("Banana"),
    gettext_noop("Lion"),
    gettext_noop("Bunny"),
    gettext_noop("Frog"),
    gettext_noop("Panda"),
    gettext_noop("Elephant"),
    gettext_noop("Cat"),
    gettext_noop("Bee"),
    gettext_noop("Shark"),
    gettext_noop("Unicorn"),
    gettext_noop("Dino"),
    gettext_noop("Octopus"),
    gettext_noop("Reindeer"),
    gettext_noop("Crab"),
    gettext_noop("Butterfly"),
    gettext_noop("Mushroom"),
    gettext_noop("Heart"),
    gettext_noop("Pineapple"),
    gettext_noop("Snowman"),
    gettext_noop("Rainbow"),
    gettext_noop("Star"),
    gettext_noop("Cactus"),
    gettext_noop("Rocket"),
    gettext_noop("Ice cream"),
    gettext_noop("Melon"),
    gettext_noop("Teapot"),
    gettext_noop("Train"),
    gettext_noop("Gift"),
    gettext_noop("Castle"),
)


def free_faces(taken: Iterable[int]) -> Iterator[int]:
    """Without end: first each face that nobody has, and then always one that the fewest have."""
    wearers = Counter(taken)
    while True:
        face = min(range(len(FACE_NAMES)), key=lambda face: wearers[face])
        wearers[face] += 1
        yield face
