"""The API's query parameters."""

from collections.abc import Collection
from datetime import date
from typing import Annotated, Any, Literal, Self

from pydantic import BaseModel, Field, field_validator, model_validator

from games.labels import VARIANT_NAMES
from games.rules import GAMES
from stats import periods

LARGEST_PAGE = 100

Id = Annotated[int, Field(ge=1, lt=2**63)]
Slug = Annotated[str, Field(pattern=r"^[-\w]+$", max_length=70)]  # as {1,70}, the pattern takes 7 MB


def _one_of(values: Collection[str], default: Any = ...) -> Any:
    return Field(default, description=f"One of: {', '.join(values)}.", pattern=f"^({'|'.join(values)})$")


class Paging(BaseModel):
    page: int = Field(1, ge=1, le=1_000_000, description="From 1. A page past the last is empty.")
    size: int = Field(25, ge=1, le=LARGEST_PAGE, description=f"Items on a page, {LARGEST_PAGE} at most.")

    @property
    def span(self) -> slice:
        return slice((self.page - 1) * self.size, self.page * self.size)


class InClub(Paging):
    club: Slug | None = Field(None, description="A club's slug, as in its address.")


class MatchQuestion(InClub):
    game: str | None = _one_of(GAMES, None)
    variant: str | None = _one_of(VARIANT_NAMES, None)
    season: Id | None = Field(None, description="A season's id.")
    player: Id | None = Field(None, description="A player's id.")
    opponent: Id | None = Field(None, description="The id of a second player at the table.")
    outcome: Literal["won", "lost", "abandoned", "void"] | None = Field(None, description="For `player`.")
    where: Literal["online", "in-person"] | None = None
    since: date | None = Field(None, description="The first day, as 2026-03-31.")
    until: date | None = Field(None, description="The last day.")

    @model_validator(mode="after")
    def _outcome_has_a_player(self) -> Self:
        if self.outcome and not self.player:
            raise ValueError("outcome needs a player")
        return self


class BoardQuestion(InClub):
    game: str = _one_of(GAMES)
    variant: str | None = _one_of(VARIANT_NAMES, None)
    season: Id | None = Field(None, description="A season's id.")
    period: str = Field("", description="A year, this month or last month: 2026, 2026-12. Or else all time.")
    by: Literal["rating", "wins", "rate"] = Field("rating", description="Rate: by its interval's low end.")
    bots: bool = Field(False, description="Whether matches with bots count.")

    @field_validator("period")
    @classmethod
    def _is_kept(cls, period: str) -> str:
        if period not in periods.offered() and not (len(period) == 4 and period.isdecimal()):
            raise ValueError("a period is a year, this month or last month")
        return period

    @model_validator(mode="after")
    def _has_one_span_of_time(self) -> Self:
        if self.season and self.period:
            raise ValueError("give a season or a period, not both")
        return self

    @model_validator(mode="after")
    def _variant_is_of_the_game(self) -> Self:
        if self.variant and self.variant not in GAMES[self.game].variants:
            raise ValueError(f"{self.game} has no variant {self.variant}")
        return self
