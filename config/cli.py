"""The `monkey-league` command, and manage.py: `serve`, and every management command."""

import io
import os
import sys

USAGE = """\
serve [--open] [--port P] [--demo]     serve the site; see serve --help
createsuperuser                        make the site's owner
changepassword NAME                    set someone's password
backup FILE                            write the whole site into one file
restore FILE [--replace]               bring a backup back
verify                                 replay every match, and check all figures
--version                              say which release this is
help                                   list all other commands"""


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
    if isinstance(sys.stdout, io.TextIOWrapper) and sys.stdout.errors == "strict":
        sys.stdout.reconfigure(errors="backslashreplace")  # on Windows, a pipe's encoding lacks most letters
    if sys.argv[1:] in ([], ["-h"], ["--help"]):
        print(USAGE)
    elif sys.argv[1:] in (["--version"], ["version"]):  # Django would give its own
        from config.environment import version

        print(f"Monkey League {version()}")
    elif sys.argv[1] == "serve":
        from config.serve import serve

        serve(sys.argv[2:])
    else:
        _manage()


def _manage() -> None:
    from django.core.management import execute_from_command_line
    from django.db import OperationalError, ProgrammingError

    try:
        execute_from_command_line(sys.argv)
    except (OperationalError, ProgrammingError) as error:
        if "--traceback" in sys.argv:
            raise
        cause = str(error).partition("\n")[0]
        sys.exit(f"The database cannot be used ({cause}). The command `prepare` sets it up, or says more.")


if __name__ == "__main__":
    main()
