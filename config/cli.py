"""The `monkey-league` command: `serve`, and every management command."""

import os
import sys


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
    if sys.argv[1:2] == ["serve"]:
        from config.serve import serve

        serve(sys.argv[2:])
    else:
        from django.core.management import execute_from_command_line

        execute_from_command_line(["monkey-league", *sys.argv[1:]])


if __name__ == "__main__":
    main()
