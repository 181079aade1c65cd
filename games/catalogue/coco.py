from django.utils.translation import gettext_lazy as _

from games.catalogue.game import CLOCK, MINUTES, BotMatch, Coach, Game, Option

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
    help=_("Notes on the coconuts"),
    shares_a_device=True,
    quick=BotMatch("standard", ("easy",)),
    guided=BotMatch("standard", ("easy",)),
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
