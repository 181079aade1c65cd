import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0007_site_details"),
    ]

    operations = [
        migrations.AlterModelOptions(
            name="player",
            options={"verbose_name": "player", "verbose_name_plural": "players"},
        ),
        migrations.AlterField(
            model_name="player",
            name="created_at",
            field=models.DateTimeField(default=django.utils.timezone.now, verbose_name="created at"),
        ),
        migrations.AlterField(
            model_name="player",
            name="kind",
            field=models.CharField(
                choices=[
                    ("person", "has an account"),
                    ("child", "has an account made by a club"),
                    ("guest", "guest"),
                    ("name", "only a name in a club"),
                    ("bot", "bot"),
                    ("deleted", "deleted"),
                ],
                default="person",
                max_length=8,
                verbose_name="kind",
            ),
        ),
    ]
