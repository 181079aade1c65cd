"""What training needs of a game, and the games that have it."""

from collections.abc import Sequence
from importlib import import_module
from importlib.util import find_spec
from random import Random
from typing import Any, Protocol, cast

from games.catalogue import CATALOGUE

# Both are JSON. A task holds only what its player is shown: the answer is worked out from that.
Task = dict[str, Any]
Verdict = dict[str, Any]  # has "right"

TOP_LEVEL = 20


class BadAnswer(Exception):
    """It is no answer to this task, right or wrong."""


class Trainer(Protocol):
    def slips(self, findings: Sequence[Any]) -> list[Task]:
        """From the coach's findings for one seat. The most useful comes first."""

    def again(self, slip: Task, luck: Random) -> Task:
        """The slip as it is asked this time."""

    def drill(self, level: int, luck: Random) -> Task:
        """With "seconds", if the answer has to come in time."""

    def puzzle(self, luck: Random) -> Task: ...

    def solution(self, task: Task) -> str:
        """The right answer, as a page would send it."""

    def judge(self, task: Task, answer: str | None) -> Verdict:
        """None is no answer in time."""


GAMES = [key for key, game in CATALOGUE.items() if game.coach and find_spec(f"stats.training.tasks.{key}")]


def trainer_of(game: str) -> Trainer:
    return cast(Trainer, import_module(f"stats.training.tasks.{game}"))


def has_slips(game: str, findings: Sequence[Any]) -> bool:
    return game in GAMES and bool(trainer_of(game).slips(findings))
