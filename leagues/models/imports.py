from django.db import models

from clubs.models import Club


class ImportChoices(models.Model):
    """How a club reads its files with certain headings. It names nobody, although a heading may."""

    # Questions about one row or one person are not remembered.
    TOPICS = (
        "column",
        "header",
        "game",
        "missing-game",
        "board",
        "role",
        "dates",
        "numbers",
        "wins",
        "order",
        "tables",
        "commas",
    )

    club = models.ForeignKey(Club, on_delete=models.CASCADE, related_name="import_choices")
    kind = models.CharField(max_length=10)  # "roster" or "results"
    headings = models.CharField(max_length=24)  # their digest
    answers = models.JSONField(default=dict)  # by `kept_key`
    changed_at = models.DateTimeField(auto_now=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["club", "kind", "headings"], name="one_set_of_choices")
        ]

    def __str__(self) -> str:
        return f"{self.kind} {self.headings}"
