from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

from home import demo

MOST_MATCHES = 20_000


class Command(BaseCommand):
    help = "Fills an empty site with a sample club, and prints a log-in. Run again, it renews the password."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "--matches",
            type=int,
            default=demo.USUAL_MATCHES,
            metavar="K",
            help="how many matches to store with their moves (default: %(default)s)",
        )

    def handle(self, *args: Any, matches: int, **options: Any) -> None:
        if not 0 <= matches <= MOST_MATCHES:
            raise CommandError(f"--matches must be from 0 to {MOST_MATCHES}, not {matches}.")
        if demo.is_demo_site():
            self.stdout.write("The sample club is here already, so nothing was added.")
        elif demo.has_data():
            raise CommandError(
                "This site has real data, and the demo fills only an empty one. "
                "Set MONKEY_DATA_DIR to an empty folder to try it beside this site."
            )
        else:
            self._say(f"Bots are playing {matches} matches for the sample club.")
            demo.fill(matches, lambda done: self._say(f"  {done} of {matches}") if done % 50 == 0 else None)

        if password := demo.new_password():
            self._say(f"Log in as the club's owner:\n  name:     {demo.LOGIN_NAME}\n  password: {password}")
        else:
            self._say("The sample owner's account is gone. Sign up to look around.")

    def _say(self, words: str) -> None:
        self.stdout.write(words)
        self.stdout.flush()
