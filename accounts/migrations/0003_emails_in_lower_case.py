from typing import Any

from django.db import migrations


def lower_emails(apps: Any, schema_editor: Any) -> None:
    """`createsuperuser` kept capitals, and a password reset looks only for lower case."""
    users = apps.get_model("accounts", "User").objects
    for pk, email in list(users.exclude(email="").values_list("pk", "email")):
        if email != email.lower():
            users.filter(pk=pk).update(email=email.lower())


class Migration(migrations.Migration):
    dependencies = [("accounts", "0002_user_locked_out_at")]

    operations = [migrations.RunPython(lower_emails, migrations.RunPython.noop)]
