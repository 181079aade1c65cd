import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("clubs", "0006_consents_and_leavers"),
    ]

    operations = [
        migrations.AlterModelOptions(
            name="club",
            options={"verbose_name": "club", "verbose_name_plural": "clubs"},
        ),
        migrations.AlterField(
            model_name="club",
            name="created_at",
            field=models.DateTimeField(default=django.utils.timezone.now, verbose_name="created at"),
        ),
        migrations.AlterField(
            model_name="club",
            name="slug",
            field=models.SlugField(max_length=70, unique=True, verbose_name="slug"),
        ),
    ]
