"""Commands that the site prints, written for this system's terminal. On Windows that is Command Prompt."""

import re
import shlex
import sys
from collections.abc import Iterable


def quote(word: str) -> str:
    if sys.platform != "win32":
        return shlex.quote(word)
    if re.fullmatch(r"[\w.:\\/-]+", word):
        return word
    # Backslashes count double before a quote, and the closing one is a quote too.
    return '"' + re.sub(r'(\\+)("|$)', r"\1\1\2", word).replace('"', '""') + '"'


def join(words: Iterable[str]) -> str:
    return " ".join(map(quote, words))


def setting(name: str, value: str) -> str:
    """What to write before a command, so that it runs with this in its environment."""
    return f'set "{name}={value}" &&' if sys.platform == "win32" else f"{name}={shlex.quote(value)}"


def required_setting(name: str, message: str) -> str:
    """What to write before a command, so that it runs only if this is in its environment."""
    if sys.platform == "win32":
        return f"set {name} >nul &&"  # which fails, and says that it is not defined
    return f'{name}="${{{name}:?{message}}}"'
