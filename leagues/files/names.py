"""Match the names in a file with a club's players, and ask about those that nearly match."""

import re
from collections.abc import Callable, Collection, Iterable

from django.utils.translation import gettext as _

from leagues.files.report import Report
from leagues.files.text import name_key, quoted, without_accents

SAME, NEW = "same", "new"


def match_names(
    names: Iterable[tuple[int, str]], players: dict[int, str], report: Report
) -> dict[str, int | None]:
    """For each name's key, the player's id, or None for someone new. `names` come with their rows."""
    exact = {name_key(name): player for player, name in players.items()}
    similar: dict[str, list[int]] = {}
    for player, name in players.items():
        for form in _slips(name) | _short_forms(name):
            similar.setdefault(form, []).append(player)
    matched: dict[str, int | None] = {}
    for row, name in names:
        key = name_key(name)
        if key in matched:
            continue
        matched[key] = exact.get(key)
        if key in exact or not similar:
            continue
        near = sorted({player for form in _slips(name) for player in similar.get(form, [])})[:5]
        if near:
            matched[key] = _ask(row, name, {player: players[player] for player in near}, report)
    return matched


def _ask(row: int, name: str, near: dict[int, str], report: Report) -> int | None:
    options = {SAME if len(near) == 1 else str(player): player for player in near}
    choices = {answer: _("It is %s") % near[player] for answer, player in options.items()}
    text = _("%(name)s is nearly the name of %(members)s. Who is it?")
    text %= {"name": quoted(name), "members": ", ".join(map(quoted, near.values()))}
    answer = report.ask("name", name_key(name), row, text, choices | {NEW: _("It is someone new")})
    return options.get(answer or NEW)


def spell_alike(
    names: Iterable[tuple[int, str]],
    known: Collection[str],
    report: Report,
    are_two: Callable[[str, str], bool] = lambda _key, _other: False,
) -> dict[str, str]:
    """Asks about new names in one file that are nearly the same.

    For the key of each later spelling of one person, it gives the first.
    `known` are the keys of the club's names, and `are_two` knows of keys that cannot be one person's.
    """
    earlier: dict[str, tuple[int, str]] = {}
    seen, merged = set(known), {}
    for row, name in names:
        key = name_key(name)
        if key in seen:
            continue
        seen.add(key)
        forms = _slips(name, but_initials=True)
        near = [
            earlier[form] for form in forms & earlier.keys() if not are_two(key, name_key(earlier[form][1]))
        ]
        if near and _is_same(row, name, *min(near), report):
            merged[key] = min(near)[1]
        else:
            for form in forms:
                earlier.setdefault(form, (row, name))
    return merged


def _is_same(row: int, name: str, other_row: int, other: str, report: Report) -> bool:
    text = _("%(name)s is nearly %(other)s, who is also new. Who is it?")
    text %= {"name": quoted(name), "other": quoted(other)}
    choices = {SAME: _("It is %s") % other, NEW: _("It is someone else")}
    return report.ask("name", f"{name_key(name)}:{other_row}", row, text, choices) == SAME


def _words(name: str) -> list[str]:
    return re.findall(r"[^\W_]+", without_accents(name_key(name)).replace("'", ""))


def _slips(name: str, but_initials: bool = False) -> set[str]:
    """The name without accents or punctuation, in sorted order, and with each letter left out in turn.

    Two names share a form if one letter is added, dropped, changed or moved. Digits are never slips.
    """
    words = _words(name)
    whole = "".join(words)
    forms = {whole, "".join(sorted(words))}
    # In one list, "Sam B." and "Sam K." were told apart on purpose.
    letters = whole[:-1] if but_initials and words and len(words[-1]) == 1 else whole
    if len(whole) > 3:
        forms |= {whole[:at] + whole[at + 1 :] for at, letter in enumerate(letters) if not letter.isdigit()}
    return forms - {""}


def _short_forms(name: str) -> set[str]:
    """What a member may be called in haste: "Mira", "Mira O." and "M. Okafor"."""
    words = _words(name)
    if len(words) < 2 or words[-1].isdigit():
        return set()
    first, last = words[0], words[-1]
    return {first, first + last[0], first[0] + last, first + last}
