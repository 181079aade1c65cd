"""What people call the games, variants, paces and bots. The keys belong to the rules."""

from django.utils.translation import gettext_lazy as _

GAME_NAMES = {"coco": _("Coco Crazy"), "dance": _("Monkeys' Dance")}

VARIANT_NAMES = {
    "standard": _("Standard"),
    "expert": _("Expert"),
    "big-table": _("Big table"),
    "big-table-expert": _("Big table, expert"),
    "classic": _("Classic"),
    "classic-beginner": _("Classic, beginner"),
    "classic-professional": _("Classic, professional"),
    "duel": _("Duel"),
    "duel-beginner": _("Duel, beginner"),
    "duel-professional": _("Duel, professional"),
    "simple": _("Simple"),
}

PACE_NAMES = {"normal": _("Normal"), "relaxed": _("Relaxed")}

LEVEL_NAMES = {"easy": _("Easy"), "medium": _("Medium"), "hard": _("Hard")}
