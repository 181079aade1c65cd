"""Reads a book's rows, and writes those that differ.

The writes speak SQL: a rebuild makes most of a million rows, and the ORM would take minutes over them.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

from django.db import connection, models

from stats.derived.book import Key, Rows, Scope
from stats.models import RatingStep, TableTally, Tally


@dataclass(frozen=True)
class Sheet:
    """A table of figures: the columns that name a row within its scope, and those that hold its values."""

    model: type[models.Model]
    keys: tuple[str, ...]
    values: tuple[str, ...]
    has_game: bool = True  # or its result has it

    def columns_of(self, scope: Scope) -> dict[str, Any]:
        return {"club_id": scope.club_id} | ({"game": scope.game} if self.has_game else {})

    def rows_in(self, scope: Scope) -> models.QuerySet[Any]:
        rows = self.model._default_manager.filter(**self.columns_of(scope))
        if self.has_game:
            return rows
        rows = rows.filter(result__game=scope.game)
        return rows.filter(result__club_id=scope.club_id) if scope.club_id else rows


TALLIES = Sheet(
    Tally,
    ("variant", "period", "player_id"),
    ("matches", "wins", "luck", "all_matches", "all_wins", "all_luck", "mu", "sigma", "rated_matches"),
)
TABLES = Sheet(TableTally, ("variant", "size", "with_bots", "measure", "value"), ("matches", "wins"))
STEPS = Sheet(
    RatingStep,
    ("result_id", "player_id"),
    ("mu", "sigma", "change", "variant_mu", "variant_sigma"),
    has_game=False,
)


class Write(NamedTuple):
    sql: str
    rows: list[tuple[Any, ...]]

    def run(self) -> None:
        if self.rows:
            with connection.cursor() as cursor:
                cursor.executemany(self.sql, self.rows)

    def in_batches(self, size: int) -> Iterator["Write"]:
        for start in range(0, len(self.rows), size):
            yield Write(self.sql, self.rows[start : start + size])


class Stored:
    """What the database holds of a sheet, in one scope."""

    def __init__(self, sheet: Sheet, scope: Scope, **narrowed_to: Any) -> None:
        self.sheet, self.scope = sheet, scope
        self.rows: Rows = {}
        self._ids: dict[Key, int] = {}
        self._doubles: list[int] = []
        width = len(sheet.keys)
        found = sheet.rows_in(scope).filter(**narrowed_to).values_list(*sheet.keys, *sheet.values, "pk")
        for row in found.iterator():
            key = row[:width]
            if key in self._ids:
                self._doubles.append(row[-1])
            else:
                self.rows[key], self._ids[key] = list(row[width:-1]), row[-1]

    def copy_of_rows(self) -> Rows:
        return {key: values.copy() for key, values in self.rows.items()}

    def differences_from(self, wanted: Rows) -> Iterator[tuple[Key | str, Any, Any]]:
        """Each as the key, what is stored, and what should be."""
        for key in self.rows.keys() | wanted.keys():
            if self.rows.get(key) != wanted.get(key):
                yield key, self.rows.get(key), wanted.get(key)
        for pk in self._doubles:
            yield f"row {pk}", "twice", "once"

    def writes_for(self, wanted: Rows) -> list[Write]:
        quote = connection.ops.quote_name
        table, fixed = quote(self.sheet.model._meta.db_table), self.sheet.columns_of(self.scope)
        columns = [quote(name) for name in (*fixed, *self.sheet.keys, *self.sheet.values)]
        settings = ", ".join(f"{quote(name)} = %s" for name in self.sheet.values)
        gone = [*self._doubles, *(pk for key, pk in self._ids.items() if key not in wanted)]
        changed = [key for key, values in self.rows.items() if wanted.get(key, values) != values]
        return [
            Write(f"DELETE FROM {table} WHERE id = %s", [(pk,) for pk in gone]),
            Write(
                f"UPDATE {table} SET {settings} WHERE id = %s",
                [(*wanted[key], self._ids[key]) for key in changed],
            ),
            Write(
                f"INSERT INTO {table} ({', '.join(columns)}) VALUES ({', '.join(['%s'] * len(columns))})",
                # In the order of the indexes, which is much quicker than at random.
                [(*fixed.values(), *key, *wanted[key]) for key in sorted(wanted.keys() - self._ids.keys())],
            ),
        ]
