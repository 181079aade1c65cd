import re


def without_tokens(html):
    """A CSRF token is 64 random letters and digits, which now and then spell a short word."""
    return re.sub(r"\b[A-Za-z0-9]{64}\b", "", html)
