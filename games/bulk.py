"""Inserts that are made ready before the transaction begins.

`bulk_create` spends most of its time in Python, and SQLite's one writer would be held all that while.
"""

from collections.abc import Iterable
from typing import Any

from django.db import connections, models


class Insert:
    def __init__(self, model: type[models.Model], objects: Iterable[models.Model]) -> None:
        self.connection = connection = connections["default"]
        self.fields = [field for field in model._meta.concrete_fields if not field.primary_key]
        self.rows = [
            [field.get_db_prep_save(field.pre_save(each, add=True), connection) for field in self.fields]
            for each in objects
        ]
        quote = connection.ops.quote_name
        columns = ", ".join(quote(str(field.column)) for field in self.fields)
        marks = ", ".join(["%s"] * len(self.fields))
        self.sql = f"INSERT INTO {quote(model._meta.db_table)} ({columns}) VALUES ({marks})"

    def run(self, **late: Iterable[Any]) -> None:
        """`late` has the ids that were not known before: for a field, one for each row."""
        for name, values in late.items():
            at = [field.name for field in self.fields].index(name)
            for row, value in zip(self.rows, values, strict=True):
                row[at] = value
        with self.connection.cursor() as cursor:
            cursor.executemany(self.sql, self.rows)
