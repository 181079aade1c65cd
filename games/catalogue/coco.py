from django.utils.translation import gettext_lazy as _
from django.utils.translation import gettext_noop

from games.catalogue.game import CLOCK, MINUTES, BotMatch, Coach, Game, Option


def _seconds_of_play(variant: str, players: int, target: int, shared: bool) -> float:
    """Fewer decisions than a bot with no memory needs, more than one with a child's, at 3 or 4 s each."""
    return float(8 * players * target**1.4 * (4 if shared else 3))


COCO = Game(
    key="coco",
    name=_("Coco Crazy"),
    blurb=_("Remember which monkeys hide in which coconut. For 2 to 8."),
    names_in_files=("Coco Crazy",),
    variant_names={
        "standard": _("Standard"),
        "expert": _("Expert"),
        "big-table": _("Big table"),
        "big-table-expert": _("Big table, expert"),
    },
    ways={
        "standard": (_("Standard"), _("Name any colour that you like.")),
        "expert": (_("Expert"), _("Never name the same colour twice running.")),
    },
    size_hint=_("With seven or eight, five colours win instead of six."),
    options={"target": Option(_("Colours to win"), range(3, 7)), "clock": CLOCK, "minutes": MINUTES},
    for_little_ones={"target": 3, "clock": "off", "minutes": 8},
    seconds_of_play=_seconds_of_play,
    help=_("Notes on the coconuts"),
    shares_a_device=True,
    quick=BotMatch("standard", ("easy",)),
    guided=BotMatch("standard", ("easy",)),
    ladder=(
        # Translators: a robot animal that children play against. Keep it short and playful.
        gettext_noop("Fizzy Fish"),
        gettext_noop("Chirpy Chick"),
        gettext_noop("Merry Mouse"),
        gettext_noop("Happy Hippo"),
        gettext_noop("Polly Parrot"),
        gettext_noop("Clever Fox"),
        gettext_noop("Wise Owl"),
        gettext_noop("King Gorilla"),
    ),
    demo_variants=("expert",),
    length_unit=_("Rolls"),
    add_scores=_("Add monkeys"),
    refusals={
        "no-such-coconut": _("There is no coconut there."),
        "same-coconut": _("Pick two different coconuts."),
        "no-such-colour": _("There are no monkeys of that colour."),
        "banned-colour": _("You named that colour last time. Pick another."),
    },
    quiet_moves={"close": _("%(name)s closes the coconut.")},
    table="games.tables.coco",
    coach=Coach("stats.coach.coco", "stats.coach.coco_page"),
)
