from typing import Any

from django.contrib.auth.management.commands import changepassword

from accounts.models import User


class Command(changepassword.Command):
    """Takes a name as the log-in page does. Django's own wants it letter for letter as it is stored."""

    def handle(self, *args: Any, **options: Any) -> Any:
        users = User.objects.db_manager(options["database"])
        if user := next(users.known_as(options["username"] or ""), None):
            options["username"] = user.username
        return super().handle(*args, **options)
