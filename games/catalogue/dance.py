from django.utils.translation import gettext_lazy as _
from django.utils.translation import gettext_noop

from games.catalogue.game import CLOCK, MINUTES, BotMatch, Coach, Game, Option, Pastime


def _seconds_of_play(variant: str, players: int, target: int, shared: bool) -> float:
    """The winner gains about a card a round, or half that with one monkey. A bend takes 35 s, the rest 30."""
    rounds, benders = (2.3 * target, 1) if variant == "simple" else (1.1 * target, players)
    return rounds * (35 * (benders if shared else 1) + 30)


DANCE = Game(
    key="dance",
    # Translators: the name on the box, such as "Affentanz", "Le roi Zongo" or "Apendans".
    name=_("Monkeys' Dance"),
    blurb=_("Bend your monkey, then race to spot the others' poses. For 2 to 4."),
    names_in_files=("Monkeys' Dance", "Monkey Dance"),
    variant_names={
        "classic": _("Classic"),
        "classic-beginner": _("Classic, beginner"),
        "classic-professional": _("Classic, professional"),
        "duel": _("Duel"),
        "duel-beginner": _("Duel, beginner"),
        "duel-professional": _("Duel, professional"),
        "simple": _("Simple"),
    },
    ways={
        "classic-beginner": (_("Beginner"), _("Rough poses count, and two rounds cost nothing.")),
        "classic": (_("Regular"), _("Everyone bends, and everyone searches.")),
        "classic-professional": (_("Professional"), _("Poses must be exact, and wrong cards cost.")),
        "simple": (_("One monkey"), _("One bends, the others search. For three or four.")),
    },
    size_hint=_("Two play a duel: find their card, then cover your own."),
    options={
        "target": Option(_("Cards to win"), range(1, 9)),
        "cards": Option(_("Cards on the table"), (9, 16, 25), printed=25),
        "clock": CLOCK,
        "minutes": MINUTES,
    },
    for_little_ones={"target": 3, "cards": 9, "clock": "off", "minutes": 8},
    seconds_of_play=_seconds_of_play,
    help=_("A ghost of the pose"),
    shares_a_device=True,
    uncovers_again=("bend",),
    quick=BotMatch("classic", ("easy", "easy")),
    guided=BotMatch("classic-beginner", ("easy", "easy")),
    ladder=(
        # Translators: a robot animal that children play against. Keep it short and playful.
        gettext_noop("Sleepy Snail"),
        gettext_noop("Tiny Turtle"),
        gettext_noop("Cosy Koala"),
        gettext_noop("Dizzy Duck"),
        gettext_noop("Party Penguin"),
        gettext_noop("Zippy Zebra"),
        gettext_noop("Turbo Tiger"),
        gettext_noop("Disco Dragon"),
    ),
    demo_variants=("duel",),
    length_unit=_("Rounds"),
    add_scores=_("Add cards"),
    last_turn=_("Last round!"),
    refusals={
        "no-such-card": _("That card is not on the table."),
        "card-covered": _("You have a coconut on that card already."),
        "bad-pose": _("A pose is eight angles."),
    },
    quiet_moves={"draft": _("%(name)s bends the monkey."), "next": _("%(name)s is ready to go on.")},
    table="games.tables.dance",
    coach=Coach("stats.coach.dance", "stats.coach.dance_page"),
    pastimes=(
        Pastime(_("Dance floor"), "drum", "floor:floor"),
        Pastime(_("Practise bending"), "hand", "dance_practice"),
    ),
)
