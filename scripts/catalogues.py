"""Keeps the catalogues in locale/ in step with the source. It needs GNU gettext, which the site does not.

python -m scripts.catalogues update [LOCALE]   add new texts and drop old ones; LOCALE begins a language
python -m scripts.catalogues check             fail on a text that is missing, fuzzy or would break a page
"""

import argparse
import os
import re
import shutil
import subprocess
import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

import django
import polib

from config.languages import CATALOGUE, catalogues

ROOT = Path(__file__).resolve().parent.parent
SOURCES = ("accounts", "clubs", "config", "games", "home", "leagues", "stats", "templates")
PLACEHOLDER = re.compile(r"%(?:\(\w+\))?[-+#0.\d]*[sdfgr%]|\{[^{}\s]*\}")
COUNT = re.compile(r"%\((count|goal|number)\)[sd]")
TAG = re.compile(r"<[^<>]*>|[<>]")

Key = tuple[str | None, str, str]


def key(entry: polib.POEntry) -> Key:
    return entry.msgctxt, entry.msgid, entry.msgid_plural


def marked_texts(root: Path = ROOT) -> polib.POFile:
    """In a copy, since makemessages writes beside each template."""
    with TemporaryDirectory() as name:
        copy = Path(name)
        for folder in (folder for folder in SOURCES if (root / folder).exists()):
            shutil.copytree(root / folder, copy / folder, ignore=shutil.ignore_patterns("__pycache__"))
        (copy / "locale").mkdir()
        environment = {name: value for name, value in os.environ.items() if name != "DJANGO_SETTINGS_MODULE"}
        command = ["makemessages", "--all", "--keep-pot", "--add-location=file"]
        if subprocess.call([sys.executable, "-P", "-m", "django", *command], cwd=copy, env=environment):
            sys.exit("The texts could not be gathered. The lines above say why.")
        return polib.pofile(str(copy / "locale" / "django.pot"))


def updated(old: polib.POFile, texts: polib.POFile) -> polib.POFile:
    """In the source's order. A text that has changed starts empty: a guess would pass for a translation."""
    known = {key(entry): entry for entry in old if not entry.obsolete}
    new = polib.POFile(wrapwidth=0)
    new.header, new.metadata = old.header, old.metadata
    for text in texts:
        was = known.get(key(text), polib.POEntry())
        forms = range(plural_forms(old) if text.msgid_plural else 0)
        new.append(
            polib.POEntry(
                msgctxt=text.msgctxt,
                msgid=text.msgid,
                msgid_plural=text.msgid_plural,
                msgstr=was.msgstr,
                msgstr_plural={form: was.msgstr_plural.get(form, "") for form in forms},
                comment=text.comment,
                tcomment=was.tcomment,
                occurrences=text.occurrences,
                flags=["fuzzy"] * was.fuzzy + [flag for flag in text.flags if flag != "fuzzy"],
            )
        )
    return new


def begun(locale: str) -> polib.POFile:
    """An empty catalogue, with Django's rule for the language's plurals."""
    djangos = Path(django.__file__).parent / "conf" / "locale" / locale / CATALOGUE
    if not djangos.exists():
        sys.exit(f"Django has no language called {locale}. Name it as its folder does, such as es or pt_BR.")
    catalogue = polib.POFile()
    catalogue.metadata = {
        "Language": locale,
        "MIME-Version": "1.0",
        "Content-Type": "text/plain; charset=UTF-8",
        "Content-Transfer-Encoding": "8bit",
        "Plural-Forms": polib.pofile(str(djangos)).metadata["Plural-Forms"],
    }
    return catalogue


def plural_forms(catalogue: polib.POFile) -> int:
    return int(re.findall(r"nplurals=(\d+)", catalogue.metadata["Plural-Forms"])[0])


def gaps(catalogue: polib.POFile, texts: polib.POFile) -> Iterator[str]:
    known = {key(entry): entry for entry in catalogue if not entry.obsolete}
    for text in texts:
        entry = known.get(key(text))
        if entry is None:
            yield f"not in the catalogue: {text.msgid!r}"
        elif entry.fuzzy:
            yield f"fuzzy: {text.msgid!r}"
        elif sum(bool(form.strip()) for form in _forms(entry)) < (
            plural_forms(catalogue) if text.msgid_plural else 1
        ):
            yield f"not translated: {text.msgid!r}"


def faults(catalogue: polib.POFile) -> Iterator[str]:
    """What would raise an error, lose a name or break a page."""
    for entry in catalogue:
        english = [text for text in (entry.msgid, entry.msgid_plural) if text]
        if re.search(r"\\[uN]", entry.msgid):
            yield f"an escape that gettext does not read, so type the character itself: {entry.msgid!r}"
        for index, form in enumerate(_forms(entry)):
            allowed = english[-1:] if index else english
            # A singular may have the number or spell it out, whichever the English does.
            spelt_out = [COUNT.sub("", text, 1) for text in english if entry.msgid_plural and not index]
            if form and not any(_placeholders(form) == _placeholders(text) for text in allowed + spelt_out):
                yield f"other placeholders: {entry.msgid!r} as {form!r}"
            elif form and not any(_tags(form) == _tags(text) for text in allowed):
                yield f"other tags: {entry.msgid!r} as {form!r}"
            elif '"' in TAG.sub("", form) and '"' not in TAG.sub("", entry.msgid):
                yield f"a straight quote, which would end an attribute: {form!r}"


def _forms(entry: polib.POEntry) -> list[str]:
    return list(entry.msgstr_plural.values()) if entry.msgid_plural else [entry.msgstr]


def _placeholders(text: str) -> tuple[set[str], list[str], list[str]]:
    """Named ones may move and repeat. The others go by their order, and a stray sign breaks them all."""
    found = [each for each in PLACEHOLDER.findall(text) if each != "%%"]
    named = {each for each in found if re.match(r"%\(|\{\w", each)}
    stray = re.findall("[%{}]", PLACEHOLDER.sub("", text))
    return named, [each for each in found if each not in named], stray


def _tags(text: str) -> Counter[str]:
    return Counter(TAG.findall(text))


def update(root: Path, new_locale: str | None = None) -> None:
    texts, paths = marked_texts(root), catalogues(root / "locale")
    if new_locale:
        paths.setdefault(new_locale, root / "locale" / new_locale / CATALOGUE)
    for locale, path in paths.items():
        catalogue = updated(polib.pofile(str(path)) if path.exists() else begun(locale), texts)
        path.parent.mkdir(parents=True, exist_ok=True)
        catalogue.save(str(path), newline="\n")
        print(f"{locale}: {len(list(gaps(catalogue, texts)))} of {len(texts)} texts to translate")


def check(root: Path) -> list[str]:
    texts, found = marked_texts(root), []
    for locale, path in catalogues(root / "locale").items():
        catalogue = polib.pofile(str(path))
        found += [f"{locale}: {each}" for each in (*gaps(catalogue, texts), *faults(catalogue))]
    return found


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("action", choices=["update", "check"])
    parser.add_argument("locale", nargs="?")
    asked = parser.parse_args()
    if asked.action == "update":
        update(ROOT, asked.locale)
    elif found := check(ROOT):
        sys.exit("\n".join([*found, f"{len(found)} to mend. See docs/languages.md."]))


if __name__ == "__main__":
    main()
