"""A result's changes in words. The log stores players by their ids."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date
from typing import Any

from django.utils.formats import date_format
from django.utils.translation import gettext as _

from accounts.models import Player
from games import reasons
from games.models import Result, ResultChange
from games.results import summary
from leagues import variants


@dataclass
class LogEntry:
    change: ResultChange
    differences: list[tuple[str, str]]  # before, after

    @property
    def reason(self) -> str:
        return reasons.translated(self.change.reason)

    @property
    def title(self) -> str:
        kind = ResultChange.Kind
        return {
            kind.RECORDED: _("Recorded"),
            kind.CORRECTED: _("Corrected"),
            kind.VOIDED: _("Voided"),
            kind.RESTORED: _("Restored"),
            kind.MERGED: _("Two players merged"),
            kind.REORDERED: _("Moved in its day's order"),
            kind.SET_ASIDE: _("Taken off its table"),
        }[kind(self.change.kind)]


def log_of(result: Result, after: int = 0) -> list[LogEntry]:
    """The newest first. `after` is the id of the last change to leave out."""
    changes = list(result.changes.filter(pk__gt=after).select_related("made_by").order_by("-pk"))
    states = [state for change in changes for state in (change.before, change.after) if state]
    ids = {placing["player"] for state in states for placing in state["placings"]}
    names = {player.pk: player.translated_name for player in Player.objects.filter(pk__in=ids)}
    entries = []
    for change in changes:
        pairs = zip(_describe(change.before, names), _describe(change.after, names), strict=False)
        entries.append(LogEntry(change, [(before, after) for before, after in pairs if before != after]))
    return entries


def places_in_words(result: Result) -> str:
    names = {each.player_id: each.player.translated_name for each in result.placings.select_related("player")}
    return _places(summary(result), names)


def _describe(state: dict[str, Any] | None, names: Mapping[int, str]) -> list[str]:
    if not state:
        return []
    day = date_format(date.fromisoformat(state["played_on"]))
    facts = [_places(state, names), variants.label(state["game"], state["variant"]), day]
    if "rated" in state:  # release 1.0.0 did not log it
        facts.append(_("rated") if state["rated"] else _("friendly"))
    if "position" in state:
        facts.append(_("number %(position)d of that day") % state)
    return facts


def _places(state: dict[str, Any], names: Mapping[int, str]) -> str:
    def in_words(placing: dict[str, Any]) -> str:
        score = [] if placing["score"] is None else [str(placing["score"])]
        remarks = ", ".join([*score, _("left")] if placing["abandoned"] else score)
        name = names.get(placing["player"], _("a merged player"))
        return f"{placing['place']}. {name}" + (f" ({remarks})" if remarks else "")

    places = ", ".join(map(in_words, state["placings"]))
    has_winner = any(placing["won"] for placing in state["placings"])
    return places if has_winner else _("%(places)s, with no winner") % {"places": places}
