"""Keeps secrets out of the log. An address is often a key: to a table, a child's card, a calendar."""

import logging
import re

_ADDRESS = re.compile(r"""(?P<host>\w+://[^\s/]*|(?<![\w./]))(?P<path>/[^\s'"<>]+)""")
_PASSWORD = re.compile(r"(?<=://)[^\s/]*@")
# Words and row numbers. Every key is longer than this.
_HARMLESS = re.compile(r"[-a-z._]{0,15}|v?\d{1,9}")


class WithoutSecrets(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        if 400 <= getattr(record, "status_code", 0) < 500:
            record.exc_info = None  # a refusal is no fault, and a traceback would make it look like one
        lines = super().format(record).split("\n")
        return "\n".join(line if line.lstrip(" |").startswith('File "') else masked(line) for line in lines)


def masked(text: str) -> str:
    return _ADDRESS.sub(_mask_address, _PASSWORD.sub("*@", text))


def _mask_address(found: re.Match[str]) -> str:
    path, mark, _query = found["path"].partition("?")
    if not path.startswith("/static/"):
        path = "/".join(part if _HARMLESS.fullmatch(part) else "*" for part in path.split("/"))
    return found["host"] + path + (mark and "?*")
