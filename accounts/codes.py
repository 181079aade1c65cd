"""Addresses and codes that cannot be guessed."""

import secrets

# No letters that children mix up with digits, and no vowels, so that no code spells a word.
CODE_LETTERS = "BCDFGHJKMNPQRSTVWXZ23456789"


def new_key() -> str:
    """For links: 96 bits."""
    return secrets.token_urlsafe(12)


def new_code(length: int = 6) -> str:
    """For typing. Whatever looks one up must count misses against the limit "wrong code"."""
    return "".join(secrets.choice(CODE_LETTERS) for _ in range(length))
