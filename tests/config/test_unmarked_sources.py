"""Unmarked words in the source: where no catalogue can reach, and in branches that no walk takes."""

import ast
import re

import pytest
from pygments.lexers.javascript import JavascriptLexer
from pygments.token import String

from tests.support.made_up_language import texts_in, untranslated
from tests.support.server import ROOT

APPS = ("accounts", "clubs", "games", "home", "leagues", "stats")
KEYS = (
    r"Enter|Escape|Tab|Home|End|Backspace|Delete|Space|Accept"  # of the keyboard, and of a request's headers
)
# Selectors and classes have small letters. What is given to the reader is found whatever its letters.
SENTENCE = re.compile(rf"(?!(?:{KEYS})$)[A-Z][a-z]+(?:[ ,.:!?…]|$)|[a-z]+(?: [a-z]+)+[.!?…]$")
SHOWN = re.compile(
    r"""(?:\.(?:textContent|innerText|innerHTML|title|alt|placeholder|ariaLabel) \+?= """
    r"""|\b(?:speak|alert|confirm)\(|"(?:aria-label|title|alt|placeholder)", )(["'`].*)"""
)
TELLS = re.compile(r"(?:\b(?:Refused|ValidationError|BadCell|add_error)|^messages\.\w+)$")
PUNCTUATION = re.compile(r"[“”„‘«»]|:(?:\s|$)")  # each language has its own
# Their lines go to a terminal, a monitor or a log.
FOR_PROGRAMS = (
    "home/health.py",
    "home/management/base.py",
    "leagues/files/command.py",
    "leagues/management/commands/plan_cup.py",
    "leagues/models/rounds.py",
    "stats/training/records.py",
)


def words_in_script(source):
    source = re.sub(r"new \w*Error\(.*\)|console\.\w+\(.*\)", "", source)  # only programmers read these
    strings = [text.strip("\"'` ") for kind, text in JavascriptLexer().get_tokens(source) if kind in String]
    shown = [re.sub(r"\$\{.*?\}", "", rest[1:]).partition(rest[0])[0] for rest in SHOWN.findall(source)]
    return [*filter(SENTENCE.match, strings), *(text for text in shown if re.search("[A-Za-z]", text))]


def words_in_style(source):
    return re.findall(r"""(?<![\w-])content:\s*["'](?:\\\w+|[^"'A-Za-z])*(?<![\\\w])[A-Za-z][^"']*""", source)


def words_in_picture(source):
    return re.findall(r"<(?:text|tspan|title|desc)\b[^>]*>[^<]*[A-Za-z][^<]*", source)


def _unmarked_in_template(source):
    blocks = (
        r"\{% (blocktranslate|comment|block body_class)\b.*?\{% end(?:blocktranslate|comment|block)\b.*?%\}"
    )
    bare = re.sub(r"\{#.*?#\}|\{%.*?%\}|\{\{.*?\}\}", "", re.sub(blocks, "", source, flags=re.DOTALL))
    return texts_in(bare)


def words_in_template(source):
    return sorted(untranslated(_unmarked_in_template(source), ("CSV", "xlsx")))


def punctuation_in_template(source):
    return list(filter(PUNCTUATION.search, _unmarked_in_template(source)))


def punctuation_in_python(source):
    """Around values, in a string with no words. One with words is either marked or for programmers."""
    found = []
    tree = ast.parse(source)
    calls = (node for node in ast.walk(tree) if isinstance(node, ast.Call))
    marked = {
        each for call in calls if re.search("^_$|gettext", ast.unparse(call.func)) for each in call.args
    }
    for node in ast.walk(tree):
        if isinstance(node, ast.JoinedStr):
            found.append(
                "".join(part.value if isinstance(part, ast.Constant) else "{}" for part in node.values)
            )
        elif isinstance(node, ast.Constant) and isinstance(node.value, str) and node not in marked:
            found.append(re.sub(r"%(?:\(\w+\))?[sd]|\{\w*\}", "{}", node.value))
    bare = (re.sub('<span class="visually-hidden">.*?</span>|<[^<>]*>', "", text) for text in found)
    return [
        text for text in bare if "{}" in text and PUNCTUATION.search(text) and not re.search("[A-Za-z]", text)
    ]


def words_told_by_python(source):
    """Sentences that are given as they stand to a refusal, a message or a field."""
    given = []
    for call in (node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Call)):
        if TELLS.search(ast.unparse(call.func)):
            given += call.args
        given += [each.value for each in call.keywords if each.arg in ("label", "help_text", "empty_label")]
    given = [each.left if isinstance(each, ast.BinOp) else each for each in given]
    parts = [part for each in given for part in (each.values if isinstance(each, ast.JoinedStr) else [each])]
    strings = [str(part.value) for part in parts if isinstance(part, ast.Constant) and part.value]
    return [text for text in strings if re.search("[A-Z][a-z]|[a-z] | [a-z]", text)]


def date_patterns(source):
    """With a day's or a month's name, or an hour. `accounts.dates` has the ones that are translated."""
    given = re.findall(
        r"""(?:\|(?:date|time):|\{% now |(?:date|time)_format\([^,()]+, )["']([^"']+)""", source
    )
    named = re.findall(r"""(?:strftime\(["']|\{[\w.()]+:)[^"'}]*%[aAbB]""", source)
    return [each for each in given if not re.fullmatch(r"[cUY]|Y-m-d|[A-Z_]+_FORMAT", each)] + named


@pytest.mark.parametrize(
    ("find", "files"),
    [
        (words_in_script, "static/js/**/*.js"),
        (words_in_style, "static/css/**/*.css"),
        (words_in_picture, "static/art/*.svg"),
        *((find, "templates/**/*.*") for find in (words_in_template, punctuation_in_template, date_patterns)),
        *((punctuation_in_python, f"{app}/**/*.py") for app in APPS),
        *((find, f"{app}/**/*.py") for find in (words_told_by_python, date_patterns) for app in APPS),
    ],
)
def test_there_are_none(find, files):
    paths = [path for path in ROOT.glob(files) if path.parent.name != "migrations"]
    if find is punctuation_in_python:
        paths = [path for path in paths if path.relative_to(ROOT).as_posix() not in FOR_PROGRAMS]
    found = {str(path.relative_to(ROOT)): find(path.read_text(encoding="utf-8")) for path in paths}
    assert found
    assert not {path: words for path, words in found.items() if words}


@pytest.mark.parametrize(
    ("find", "slip"),
    [
        (words_in_script, 'show("Your turn!");'),
        (words_in_script, "show(`Wait for ${name}`);"),
        (words_in_script, 'show(late ? "Late" : "");'),
        (words_in_script, "label.textContent = `${count} cards`;"),
        (words_in_script, 'button.setAttribute("aria-label", "close");'),
        (words_in_style, '.new::after { content: " new"; }'),
        (words_in_picture, '<text x="1">Start</text>'),
        (words_in_template, "{% if rare %}<p>Oops</p>{% endif %}"),
        (words_told_by_python, 'raise Refused(f"{name} is away.")'),
        (words_told_by_python, 'messages.info(request, "Saved %s." % name)'),
        (words_told_by_python, 'forms.CharField(label="Name")'),
        (punctuation_in_template, "<p><bdi>{{ name }}</bdi>: {{ reason }}</p>"),
        (punctuation_in_template, '<b>{% translate "Wins" %}:</b>'),
        (punctuation_in_template, "<p>“{{ note }}”</p>"),
        (punctuation_in_python, 'f"{label}: {error}"'),
        (punctuation_in_python, '"%s: %s" % (label, error)'),
        (punctuation_in_python, 'format_html("<b>{}</b>: {}", label, error)'),
        (punctuation_in_python, 'f"“{club.name}”"'),
        (date_patterns, '{{ day|date:"j M" }}'),
        (date_patterns, 'date_format(day, "l j F")'),
        (date_patterns, 'f"{day:%d %B}"'),
    ],
)
def test_a_slip_is_found(find, slip):
    assert find(slip)
