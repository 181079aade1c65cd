"""What the site needs to know of a game, apart from its rules and its bots."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, NamedTuple

from django.utils.translation import gettext_lazy as _

from games.rules import GAMES

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise as Text


WITH_VALUE, SWITCHED_OFF = _("%(name)s: %(value)s"), _("%(name)s: off")


class BotMatch(NamedTuple):
    variant: str
    levels: tuple[str, ...]  # one for each bot


class Option(NamedTuple):
    """A change to the rules that a match may store. The rules' `setup` takes it as a keyword."""

    name: Text
    values: Sequence[int | str]
    printed: int | str | None = None  # the value that changes nothing, and so is not stored

    def in_words(self, value: int | str) -> str:
        return str(SWITCHED_OFF if value == "off" else WITH_VALUE) % {"name": self.name, "value": value}


# For the games whose rules honour them.
CLOCK = Option(_("Clock"), ("on", "off"), printed="on")
MINUTES = Option(_("Limit in minutes"), range(1, 121))
LAST_TURN = _("Last turn!")


class Pastime(NamedTuple):
    """A page of the game that is no match. The front page links to it."""

    name: Text
    icon: str
    route: str


class Coach(NamedTuple):
    analysis: str  # a module with `analyse(moments)`
    # A module with `match_context(findings)`, `progress_context(findings of each match)` and,
    # if it has a word for the last screen of a match, `kind_line(findings)`.
    page: str


@dataclass(frozen=True, kw_only=True)
class Game:
    """Modules stand here by name, because they import the models, and the models import the catalogue."""

    key: str  # that of its rules. It also names its templates, style sheet, script and cover.
    name: Text
    blurb: Text
    # An export writes the first in every language, so that any site can read it. An import takes them all.
    names_in_files: tuple[str, ...]

    variant_names: Mapping[str, Text]
    ways: Mapping[str, tuple[Text, Text]]  # a variant of each family -> a name, and a line about it
    size_hint: Text = ""
    options: Mapping[str, Option] = field(default_factory=dict)
    for_little_ones: Mapping[str, int | str] = field(default_factory=dict)  # options
    # Of a variant, for so many players, to a target, and whether they share a device.
    seconds_of_play: Callable[[str, int, int, bool], float] | None = None
    help: Text = ""  # what one seat can be given. The rules' `setup` then takes `helped`.
    shares_a_device: bool = False  # the rules' `setup` takes `devices`
    uncovers_again: tuple[str, ...] = ()  # the prompts at which a reloaded device gets the cover back
    quick: BotMatch
    guided: BotMatch
    # The English names of its rungs, the weakest first. Each is stored as a bot's name, and names a face in
    # static/art/ladder.svg, so it never changes. Without them, "Play now" is `quick`.
    ladder: tuple[str, ...] = ()
    demo_variants: tuple[str, ...] = ()  # the sample club plays these often, beside the usual one

    length_unit: Text
    add_scores: Text  # offers to type in the scores of a real table
    last_turn: Text = LAST_TURN  # shown and spoken when a limit in minutes is reached
    refusals: Mapping[str, Text] = field(default_factory=dict)  # by the code of an `IllegalMove`
    quiet_moves: Mapping[str, Text] = field(default_factory=dict)  # a replay's words for moves with no event

    table: str  # a module that is a `games.tables.GameTable`
    coach: Coach | None = None
    pastimes: tuple[Pastime, ...] = ()

    @property
    def usual_variant(self) -> str:
        return next(iter(GAMES[self.key].variants))
