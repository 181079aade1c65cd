"""Dates as people spell them. Whether 03/04 is March or April is settled for the file as a whole."""

import re
from collections.abc import Sequence
from contextlib import suppress
from datetime import UTC, date, time, timedelta, timezone

from django.utils.timezone import now
from django.utils.translation import gettext as _

from accounts.dates import written
from leagues.files.report import BadCell, Question, Report
from leagues.files.sheet import Record
from leagues.files.text import name_key, quoted, without_accents

YEARS = range(1980, 2100)
ORDERS = ("day-first", "month-first", "year-first")

# English, German, French, Spanish, Dutch and Italian. A word names the month that alone begins with it.
_MONTHS = [
    "january januar janner janvier enero januari gennaio",
    "february februar fevrier febrero februari febbraio",
    "march marz maerz mrz mars marzo maart mrt",
    "april avril abril aprile",
    "may mai mayo mei maggio",
    "june juni juin junio giugno",
    "july juli juillet julio luglio",
    "august aout agosto augustus",
    "september septembre septiembre settembre",
    "october oktober octobre octubre ottobre",
    "november novembre noviembre",
    "december dezember decembre diciembre dicembre",
]
_TIME = re.compile(
    r"(?<![0-9:])(?P<hour>[0-9]{1,2}):(?P<minute>[0-9]{2})(?::(?P<second>[0-9]{2})(?:[.,](?P<part>[0-9]+))?)?"
    r" ?(?P<half>[ap])?(?:\.?m\.?)? ?(?:uhr|h)?(?P<zone>z|utc|gmt|[+-][0-9]{2}(?::?[0-9]{2})?)?$"
)
_RECENT = "recent"
_SPREADSHEET_EPOCH = date(1899, 12, 30)


def read_time(text: str) -> time | None:
    if not text:
        return None
    rest, clock = split_time(re.sub(r"^([0-9]{1,2})[.h]([0-9]{2})$", r"\1:\2", text))
    if rest or clock is None:
        raise BadCell(_("%s is not a time of day. Write it like 17:30.") % quoted(text))
    return clock


def split_time(text: str) -> tuple[str, time | None]:
    """Take a time of day off the end of the text."""
    text = without_accents(name_key(text))
    if match := _TIME.search(text):
        hour = int(match["hour"])
        if match["half"]:
            hour = hour % 12 + 12 * (match["half"] == "p")
        micro = int((match["part"] or "").ljust(6, "0")[:6])
        with suppress(ValueError):
            clock = time(hour, int(match["minute"]), int(match["second"] or 0), micro, _zone(match["zone"]))
            return re.sub(r"(?<=[0-9])t$", "", text[: match.start()]).strip(" ,"), clock
    return text, None


def _zone(text: str | None) -> timezone | None:
    if not text or text.isalpha():
        return UTC if text else None
    digits = text[1:].replace(":", "")
    offset = timedelta(hours=int(digits[:2]), minutes=int(digits[2:] or 0))
    return timezone(-offset if text[0] == "-" else offset)


def readings(text: str) -> dict[str, date]:
    """The date that the text means under each order of day and month that makes sense of it."""
    if re.fullmatch(r"[0-9]{5}([.,][0-9]+)?", text):
        day = _SPREADSHEET_EPOCH + timedelta(days=int(text[:5]))
        return dict.fromkeys(ORDERS, day) if day.year in YEARS else {}
    if re.fullmatch(r"[0-9]{8}", text):
        text = f"{text[:4]}-{text[4:6]}-{text[6:]}"
    numbers = re.findall(r"[0-9]+", text)
    months = [month for word in re.findall(r"[a-z]{3,}", text) if (month := _month(word))]
    if len(text) > 60 or len(numbers) + len(months[-1:]) != 3:
        return {}
    if months:  # The last one, since "mar." before a date is a Tuesday.
        day_text, year = numbers[::-1] if len(numbers[0]) == 4 else numbers
        return _valid(dict.fromkeys(ORDERS, (year, str(months[-1]), day_text)))
    a, b, c = numbers
    if len(a) == 4:
        return _valid(dict.fromkeys(ORDERS, (a, b, c)))
    found = {"day-first": (c, b, a), "month-first": (c, a, b)}
    if "-" in text and len(a) == len(c) == 2:
        found["year-first"] = (a, b, c)
    return _valid(found)


def is_date(text: str) -> bool:
    return bool(readings(split_time(text[:100])[0]))


def ask_for_date(report: Report) -> str:
    """For a file that has no dates. Until it is answered, any day lets the rest be checked."""
    days = set(readings(split_time((report.answers.get("date:") or "")[:100])[0]).values())
    answer = days.pop().isoformat() if len(days) == 1 else None
    report.questions.append(Question("date", "", None, _("On which day were these played?"), {}, answer))
    return answer or f"{YEARS[0]}-01-01"


def _month(word: str) -> int | None:
    found = [n for n, names in enumerate(_MONTHS, 1) if any(name.startswith(word) for name in names.split())]
    return found[0] if len(found) == 1 else None


def _valid(candidates: dict[str, tuple[str, str, str]]) -> dict[str, date]:
    found = {}
    for order, (year, month, day) in candidates.items():
        number = int(year)
        if len(year) == 2:
            number += 1900 if number + 1900 in YEARS else 2000
        if number in YEARS:
            with suppress(ValueError, OverflowError):
                found[order] = date(number, int(month), int(day))
    return found


def read_dates(records: Sequence[Record], report: Report) -> dict[str, tuple[date, time | None]]:
    """What each spelling in the date column means. Those that mean nothing become faults."""
    options: dict[str, dict[str, date]] = {}
    clocks: dict[str, time | None] = {}
    rows: dict[str, list[int]] = {}
    for record in records:
        text = record["date"]
        if text not in options:
            rest, clocks[text] = split_time(text[:100])
            options[text], rows[text] = readings(rest) or _with_a_year(rest, record, report), []
        rows[text].append(record.row)
        if not text:
            report.fault(record.row, _("The date is missing."))
        elif not options[text]:
            report.fault(record.row, _("%s is not a date. Write it like 2026-09-14.") % quoted(text))
    options = {text: found for text, found in options.items() if found}
    order = _settle_order(options, rows, report)
    return {text: (found.get(order) or min(found.values()), clocks[text]) for text, found in options.items()}


def _with_a_year(text: str, record: Record, report: Report) -> dict[str, date]:
    """The readings of "17 March" or "17/03". A school year spans two years, hence the last twelve months."""
    if not readings(f"{text} 2000"):
        return {}
    tomorrow = now().date() + timedelta(days=1)  # It is today somewhere.
    years = range(tomorrow.year, tomorrow.year - 4, -1)
    choices = {_RECENT: _("In the last twelve months"), **{str(year): str(year) for year in years}}
    question = _("In which year are dates such as %s?") % quoted(record["date"])
    answer = report.ask("year", "", record.row, question, choices) or _RECENT
    if answer != _RECENT:
        return readings(f"{text} {answer}")
    this_year = {order: day for order, day in readings(f"{text} {years[0]}").items() if day <= tomorrow}
    return readings(f"{text} {years[1]}") | this_year


def _settle_order(options: dict[str, dict[str, date]], rows: dict[str, list[int]], report: Report) -> str:
    orders, witness = list(ORDERS), ""
    for text, found in options.items():
        left = [order for order in orders if order in found]
        if not left:
            message = _("%(date)s has day and month the other way round from %(other)s in row %(row)d.")
            message %= {"date": quoted(text), "other": quoted(witness), "row": rows[witness][0]}
            for row in rows[text]:
                report.fault(row, message)
        elif left != orders:
            orders, witness = left, text
    for text, found in options.items():
        meanings = {order: found[order] for order in orders if order in found}
        # Where dots are used, as in 03.04.2026, the day comes first.
        if len(set(meanings.values())) > 1 and not re.search(r"[0-9]\. ?[0-9]+\.", text):
            choices = {order: written(day, "long date") for order, day in meanings.items()}
            question = _("Which day is %s? The other dates are read in the same way.") % quoted(text)
            return report.ask("dates", "", rows[text][0], question, choices) or orders[0]
    return orders[0]
