#!/bin/sh
# Double-click this. It finds Python, starts Monkey League and opens the browser.
serve="$(dirname "$0")/scripts/serve"
if [ ! -f "$serve" ]; then
    echo "This file needs the rest of its folder. Put it back, and double-click it there."
    exit 1
fi

# Where python.org's installer and Homebrew put it, for a shell that has not heard of them.
PATH="$PATH:/usr/local/bin:/opt/homebrew/bin"
# The versions that Django 5.2 supports come first.
for name in python3.14 python3.13 python3.12 python3.11 python3; do
    python=$(command -v "$name") || continue
    # Apple's own is 3.9 at best, and else a stub that asks to install the developer tools.
    [ "$python" = /usr/bin/python3 ] && [ "$(uname)" = Darwin ] && continue
    "$python" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null || continue
    # Nobody touches the laptop while the children play, and asleep it serves nothing.
    command -v caffeinate >/dev/null && caffeinate -i -w $$ &
    exec "$python" "$serve" --open "$@"
done

echo "Monkey League needs Python 3.11 or newer, which is free."
echo "Get it from https://www.python.org/downloads/ and install it."
echo "Then double-click this file again."
open "https://www.python.org/downloads/" 2>/dev/null
exit 1
