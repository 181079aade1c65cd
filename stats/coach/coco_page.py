"""Puts the findings about Coco Crazy into kind words and pictures."""

from collections import Counter
from fractions import Fraction
from math import cos, pi, sin
from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext

from games.rules.base import Event
from games.tables.coco import COLOURS
from stats.coach.coco import SWAP_BANDS, Guess, Known, Recall, recall, recall_by_swaps
from stats.coach.trend import trend

# With fewer guesses than this, a rise or a fall is as likely to be luck.
ENOUGH_GUESSES = 8
SEEN = (
    gettext_lazy("The red monkeys had been seen, and were now at %(hour)d o'clock."),
    gettext_lazy("The orange monkeys had been seen, and were now at %(hour)d o'clock."),
    gettext_lazy("The yellow monkeys had been seen, and were now at %(hour)d o'clock."),
    gettext_lazy("The green monkeys had been seen, and were now at %(hour)d o'clock."),
    gettext_lazy("The blue monkeys had been seen, and were now at %(hour)d o'clock."),
    gettext_lazy("The purple monkeys had been seen, and were now at %(hour)d o'clock."),
)


def match_context(guesses: list[Guess]) -> dict[str, Any]:
    return {**_summary(guesses), "guesses": [_told(guess) for guess in guesses]}


def progress_context(matches: list[list[Guess]]) -> dict[str, Any]:
    half = len(matches) // 2
    earlier, later = ([g for match in part for g in match] for part in (matches[:half], matches[half:]))
    scores, change = [recall(guesses).percent for guesses in matches], _change(recall(earlier), recall(later))
    chart = trend(_("Score over time"), _("Memory score"), scores, change, percent=True)
    return {**_summary(earlier + later), "memory_trend": chart}


def kind_line(guesses: list[Guess]) -> str:
    """For the last screen of a match."""
    score = recall(guesses)
    return _cheer(score) if score.out_of else _("Brave guessing! Each match is practice.")


def _summary(guesses: list[Guess]) -> dict[str, Any]:
    score, bands = recall(guesses), recall_by_swaps(guesses)
    return {
        "recall": score,
        "cheer": _cheer(score),
        "tip": _tip(guesses),
        "counts": dict(Counter(guess.verdict for guess in guesses)),
        "bands": [(_band_name(fewest), band) for fewest, band in bands.items() if band.out_of],
    }


def _cheer(score: Recall) -> str:
    if score.percent is None:
        return _("Nothing here tested your memory: no guess could have been sure.")
    if score.remembered == score.out_of:
        return _("Not one slip. Whenever you could know, you knew!")
    if score.percent >= 60:
        return _("Good remembering! You kept track of most of the coconuts.")
    if score.remembered:
        return _("You remembered some tricky ones. The others get easier with practice.")
    return _("Those coconuts are hard to follow, for grown-ups too. Each match is practice.")


def _tip(guesses: list[Guess]) -> str:
    slips = [guess.known.lost_at if guess.known else None for guess in guesses if guess.verdict == "slip"]
    causes = Counter(lost_at.event["type"] if lost_at else "forgot" for lost_at in slips)
    tips = {
        "swap": _("Choose one coconut that you need, and follow it with a finger while the others swap."),
        "turn": _("When the board turns, keep a finger on your coconut and let it ride along."),
        "forgot": _("When a coconut opens, say its colour and its place to yourself before you close it."),
    }
    return tips[causes.most_common(1)[0][0]] if causes else ""


def _change(earlier: Recall, later: Recall) -> str:
    if min(earlier.out_of, later.out_of) < ENOUGH_GUESSES:
        return _("After a few more matches, the coach can say how your score is changing.")
    return _("You remembered %(earlier)d%% in the earlier matches, and %(later)d%% in the later ones.") % {
        "earlier": earlier.percent,
        "later": later.percent,
    }


def _band_name(fewest: int) -> str:
    above = [band for band in SWAP_BANDS if band > fewest]
    if not fewest:
        return _("No swaps")
    if not above:
        return _("%(fewest)d or more") % {"fewest": fewest}
    return _("%(fewest)d to %(most)d") % {"fewest": fewest, "most": above[0] - 1}


def _told(guess: Guess) -> dict[str, Any]:
    known = guess.known
    lost_at = known.lost_at if known else None
    said = _("You said %(colour)s at %(hour)d o'clock.") % {
        "colour": COLOURS[guess.colour].name,
        "hour": guess.hour,
    }
    return {
        "guess": guess,
        "said": said,
        "why": _why(guess),
        "ring": [(*_spot(hour), known and known.hour == hour) for hour in guess.hours],
        "picked": _spot(guess.hour),
        "lost_at": lost_at,
        "lost": _how_lost(lost_at.event) if lost_at else "",
    }


def _why(guess: Guess) -> str:
    if guess.verdict == "peek":
        return _("That colour could not win a monkey, but you got a look inside.")
    if guess.verdict == "gamble":
        words = [_("Its chance was %(odds)s.") % {"odds": _odds(guess.chance)}]
        if guess.took:
            words.append(_("It came off!"))
        elif guess.best_chance >= guess.chance * 3 / 2:
            words.append(_("The best guess had %(odds)s.") % {"odds": _odds(guess.best_chance)})
        else:
            words.append(_("Just bad luck."))
        return " ".join(words)
    if guess.known is None:
        return _("Earlier looks and guesses had ruled that out. It is easy to miss.")
    return _remembered(guess.known) if guess.verdict == "sure" else _could_have_known(guess.known)


def _remembered(known: Known) -> str:
    if known.swaps_since is None:
        return _("You never saw it, yet it could be nowhere else. Clever!")
    if not known.swaps_since:
        return _("You had seen it, and you remembered.")
    return ngettext(
        "You kept track of it through %(count)d swap.",
        "You kept track of it through %(count)d swaps.",
        known.swaps_since,
    ) % {"count": known.swaps_since}


def _could_have_known(known: Known) -> str:
    where = {"colour": COLOURS[known.colour].name, "hour": known.hour}
    if known.seen_at is None:
        return _("A tricky one: the clues left only %(hour)d o'clock for %(colour)s.") % where
    return str(SEEN[known.colour]) % where


def _how_lost(event: Event) -> str:
    if event["type"] == "turn":
        return _("They probably got away when the board turned.")
    return _("They probably got away when %(a)d and %(b)d o'clock were swapped.") % event


def _odds(chance: Fraction) -> str:
    if chance.denominator <= 6:
        return _("%(part)d in %(whole)d") % {"part": chance.numerator, "whole": chance.denominator}
    return _("about %(percent)d%%") % {"percent": round(100 * chance)}


def _spot(hour: int) -> tuple[int, int]:
    """The middle of a space, in a picture whose middle is 0, 0."""
    return round(38 * sin(hour * pi / 6)), round(-38 * cos(hour * pi / 6))
