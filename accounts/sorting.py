"""Names in the order of a register: Ömer stands among the O's, and case makes no difference.

`name_order` is the key for Python, and `NameOrder` the same for `order_by`. One order serves all languages.
"""

import re
import sqlite3
import unicodedata
from functools import lru_cache
from typing import Any

from django.db.models import Func, TextField

_ACCENTS = "[\u0300-\u036f]"
# Unicode does not take these apart into a letter and an accent.
_STROKED, _PLAIN = "øØłŁđĐðÐı", "oollddddi"
_JOINED = {"ß": "ss", "æ": "ae", "Æ": "ae", "œ": "oe", "Œ": "oe"}
_LETTERS = str.maketrans(dict(zip(_STROKED, _PLAIN, strict=True)) | _JOINED)


@lru_cache(maxsize=4096)
def name_order(name: str) -> str:
    return re.sub(_ACCENTS, "", unicodedata.normalize("NFKD", name)).translate(_LETTERS).lower()


class NameOrder(Func):
    """Neither database's own order will do: SQLite's goes by code point, and PostgreSQL's by its set-up."""

    function = "name_order"
    arity = 1
    output_field = TextField()

    def as_postgresql(self, compiler: Any, connection: Any, **context: Any) -> Any:
        connection.ensure_connection()
        if connection.connection.info.parameter_status("server_encoding") != "UTF8":  # `normalize` needs it
            return self.as_sql(compiler, connection, function="lower", **context)
        sql = f"regexp_replace(normalize(%(expressions)s, NFKD), '{_ACCENTS}', '', 'g')"
        for joined, apart in _JOINED.items():
            sql = f"replace({sql}, '{joined}', '{apart}')"
        sql = f"lower(translate({sql}, '{_STROKED}', '{_PLAIN}')) COLLATE \"C\""
        return self.as_sql(compiler, connection, template=sql, **context)


class SqliteConnection(sqlite3.Connection):
    """The settings name it as SQLite's `factory`."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.create_function("name_order", 1, lambda name: name and name_order(name), deterministic=True)
