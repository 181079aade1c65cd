"""Read results from BoardGameGeek's list of plays, which is XML."""

from xml.etree.ElementTree import Element, ParseError

from defusedxml.ElementTree import fromstring
from django.utils.translation import gettext as _

from leagues.files import limits
from leagues.files.encoding import decode
from leagues.files.logs import LoggedPlay, LoggedSeat, read_log
from leagues.files.plays import Play
from leagues.files.report import Refused, Report
from leagues.files.text import clean, keyword


def is_list_of_plays(data: bytes) -> bool:
    start = data[:2000].replace(b"\0", b"").lstrip(b"\xef\xbb\xbf\xff\xfe \t\r\n")
    return start.startswith(b"<") and b"<plays" in start


def read_plays(data: bytes, report: Report) -> list[Play]:
    limits.check_entries(data.count(b"<"))
    try:
        plays = fromstring(decode(data, report).strip()).findall("play")
    except (ParseError, ValueError) as error:
        raise Refused(
            _("This XML file is damaged or cut short. Save it from BoardGameGeek again.")
        ) from error
    if not plays:
        raise Refused(_("The list has no plays."))
    report.recall(["BoardGameGeek"])
    if repeated := sum(_text(play, "quantity") not in ("", "0", "1") for play in plays):
        report.notes.append(_("Entries that stand for several plays, each counted once: %d.") % repeated)
    return read_log(list(map(_play, plays)), _("Plays that are marked as incomplete, left out: %d."), report)


def _play(play: Element) -> LoggedPlay:
    return LoggedPlay(
        uuid=f"bgg:{_text(play, 'id')}" if _text(play, "id") else "",
        game=_text(play.find("item"), "name"),
        when=_text(play, "date"),
        seats=list(map(_seat, play.findall("players/player"))),
        is_ignored=_text(play, "incomplete") == "1",
        has_time=False,
    )


def _seat(player: Element) -> LoggedSeat:
    name = _text(player, "name") or _text(player, "username")
    is_anonymous = not name or keyword(name) == "anonymousplayer"
    return LoggedSeat(
        None if is_anonymous else name, _text(player, "win") in ("1", "true"), _text(player, "score")
    )


def _text(element: Element | None, attribute: str) -> str:
    return "" if element is None else clean(element.get(attribute, ""))
