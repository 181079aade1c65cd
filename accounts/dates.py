"""The ways in which the site writes a date. Each language has its own order and punctuation."""

import re
from datetime import date, time

from django.utils import dateformat
from django.utils.translation import pgettext_lazy

STYLES = {
    # Translators: "14 Sep". Dates are patterns in the letters of Django's `date` filter, such as "j. M".
    "day": pgettext_lazy("date pattern", "j M"),
    # Translators: "14 September"
    "long day": pgettext_lazy("date pattern", "j F"),
    # Translators: "14 Sep 2026"
    "date": pgettext_lazy("date pattern", "j M Y"),
    # Translators: "14 September 2026"
    "long date": pgettext_lazy("date pattern", "j F Y"),
    # Translators: "14 Sep 2026, 16:00"
    "date, time": pgettext_lazy("date pattern", "j M Y, H:i"),
    # Translators: "Mon 14 Sep"
    "weekday": pgettext_lazy("date pattern", "D j M"),
    # Translators: "Monday 14 September"
    "long weekday": pgettext_lazy("date pattern", "l j F"),
    # Translators: "Mon 14 Sep 2026"
    "weekday, year": pgettext_lazy("date pattern", "D j M Y"),
    # Translators: "Monday 14 September 2026"
    "long weekday, year": pgettext_lazy("date pattern", "l j F Y"),
    # Translators: "Mon 14 Sep, 16:00"
    "weekday, time": pgettext_lazy("date pattern", "D j M, H:i"),
    # Translators: "Monday 14 September, 16:00"
    "long weekday, time": pgettext_lazy("date pattern", "l j F, H:i"),
    # Translators: "Sep 2026"
    "month": pgettext_lazy("date pattern", "M Y"),
    # Translators: "16:00"
    "time": pgettext_lazy("date pattern", "H:i"),
}
# Translators: takes the place of "j" on the first of a month. A backslash keeps a letter as it is.
FIRST_OF_A_MONTH = pgettext_lazy("date pattern", "j")  # for "1er": Django's "S" knows only English endings


def written(when: date | time | None, style: str) -> str:
    if when is None or when == "":  # the second is what a template makes of something missing
        return ""
    pattern = str(STYLES[style])
    if isinstance(when, time):
        return dateformat.time_format(when, pattern)
    if when.day == 1:
        pattern = re.sub(r"(?<!\\)j", lambda _day: str(FIRST_OF_A_MONTH), pattern)
    return dateformat.format(when, pattern)
