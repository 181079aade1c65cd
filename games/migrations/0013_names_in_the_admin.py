import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models

import games.labels


class Migration(migrations.Migration):
    dependencies = [
        ("clubs", "0007_names_in_the_admin"),
        ("games", "0012_downtime_owed"),
    ]

    operations = [
        migrations.AlterModelOptions(
            name="match",
            options={"verbose_name": "match", "verbose_name_plural": "matches"},
        ),
        migrations.AlterField(
            model_name="match",
            name="club",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="matches",
                to="clubs.club",
                verbose_name="club",
            ),
        ),
        migrations.AlterField(
            model_name="match",
            name="created_at",
            field=models.DateTimeField(default=django.utils.timezone.now, verbose_name="created at"),
        ),
        migrations.AlterField(
            model_name="match",
            name="game",
            field=models.CharField(choices=games.labels.game_choices, max_length=16, verbose_name="game"),
        ),
        migrations.AlterField(
            model_name="match",
            name="move_count",
            field=models.PositiveIntegerField(default=0, verbose_name="move count"),
        ),
        migrations.AlterField(
            model_name="match",
            name="rated",
            field=models.BooleanField(default=True, verbose_name="rated"),
        ),
        migrations.AlterField(
            model_name="match",
            name="status",
            field=models.CharField(
                choices=[
                    ("open", "waiting for players"),
                    ("running", "running"),
                    ("finished", "finished"),
                    ("closed", "closed before the start"),
                ],
                default="open",
                max_length=8,
                verbose_name="status",
            ),
        ),
        migrations.AlterField(
            model_name="match",
            name="variant",
            field=models.CharField(
                choices=games.labels.variant_choices, max_length=32, verbose_name="variant"
            ),
        ),
    ]
