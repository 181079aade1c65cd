from django.contrib.sessions.backends import db


class SessionStore(db.SessionStore):
    """Keep this name: stored sessions are signed with it."""

    def __init__(self, session_key: str | None = None) -> None:
        # A quoted cookie can spell a NUL, and PostgreSQL answers a query for that with an error.
        super().__init__(session_key if session_key and session_key.isprintable() else None)
