from typing import Any

from django.core.management.base import BaseCommand

from games.tables.dance.art import pictures


class Command(BaseCommand):
    help = "Draws the cards and the cover of Monkeys' Dance again, after a change to the deck or the monkey."

    def handle(self, *args: Any, **options: Any) -> None:
        for path, picture in pictures().items():
            path.write_text(picture, encoding="utf-8")
            self.stdout.write(f"Wrote {path}")
