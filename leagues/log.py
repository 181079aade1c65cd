"""A result's changes in words. The log stores players by their ids."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date
from typing import Any

from django.utils.formats import date_format
from django.utils.translation import gettext as _

from accounts.models import Player
from games.models import Result, ResultChange
from leagues import variants


@dataclass
class LogEntry:
    change: ResultChange
    differences: list[tuple[str, str]]  # before, after

    @property
    def title(self) -> str:
        kind = ResultChange.Kind
        return {
            kind.RECORDED: _("Recorded"),
            kind.CORRECTED: _("Corrected"),
            kind.VOIDED: _("Voided"),
            kind.RESTORED: _("Restored"),
            kind.MERGED: _("Two players merged"),
        }[kind(self.change.kind)]


def log_of(result: Result) -> list[LogEntry]:
    changes = list(result.changes.select_related("made_by").order_by("-pk"))
    states = [state for change in changes for state in (change.before, change.after) if state]
    ids = {placing["player"] for state in states for placing in state["placings"]}
    names = dict(Player.objects.filter(pk__in=ids).values_list("pk", "name"))
    entries = []
    for change in changes:
        pairs = zip(_describe(change.before, names), _describe(change.after, names), strict=False)
        entries.append(LogEntry(change, [(before, after) for before, after in pairs if before != after]))
    return entries


def _describe(state: dict[str, Any] | None, names: Mapping[int, str]) -> list[str]:
    if not state:
        return []
    places = ", ".join(
        f"{each['place']}. {names.get(each['player'], _('a merged player'))}"
        + ("" if each["score"] is None else f" ({each['score']})")
        for each in state["placings"]
    )
    day = date_format(date.fromisoformat(state["played_on"]))
    return [places, variants.label(state["game"], state["variant"]), day]
